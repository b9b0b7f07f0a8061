//! Draws the open menu page.

mod items;
mod logo;
mod mouse;
mod thumbnail;

use std::ops::Range;

use bevy::prelude::*;

use self::thumbnail::Thumbnails;
use super::theme::{
    self, FOCUS, MUTED, PANEL, WELL, caption, column, heading, paragraph, row, set_text, text,
    truncated,
};
use crate::client::{
    bindings::{Action, ControlScheme},
    camera::CameraRig,
    common::FrameSet,
    menu::{Choice, Menu, Page, PageContent, Stat, Tone},
    profile::Settings,
    view::palette::{FIRE, GOLD, TEXT},
};

/// Seconds that a page takes to slide in.
const SLIDE_IN_SECONDS: f32 = 0.18;
/// The most rows of a list that are shown at once.
const LIST_ROWS: usize = 10;
/// The most rows of a grid that are shown at once.
const GRID_ROWS: usize = 5;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(mouse::focus_on_hover).add_observer(mouse::choose_on_press).add_systems(
        Update,
        (
            mouse::scroll.before(FrameSet::Flow),
            (redraw, avoid_tuning_panel, highlight_focus, update_help, slide_in, logo::bounce)
                .chain()
                .in_set(FrameSet::Show),
        ),
    );
}

#[derive(Component)]
struct MenuRoot;

/// The node of the item with this index.
#[derive(Component)]
#[require(Button, Pickable)]
struct ItemNode(usize);

/// Shows the focused item's help.
#[derive(Component)]
struct HelpText;

/// The items on screen. A long page is shown one screenful at a time.
fn visible_items(menu: &Menu) -> Range<usize> {
    let size = if menu.content.columns > 1 { menu.content.columns * GRID_ROWS } else { LIST_ROWS };
    let first = menu.focus() / size * size;
    first..menu.content.items.len().min(first + size)
}

/// What is on screen, kept so that the nodes are respawned only when it changes.
#[derive(Default, PartialEq)]
struct DrawnPage {
    page: Option<Page>,
    content: PageContent,
    visible: Range<usize>,
    on_pad: bool,
}

fn redraw(
    mut commands: Commands,
    menu: Res<Menu>,
    settings: Res<Settings>,
    scheme: Res<ControlScheme>,
    mut thumbnails: Thumbnails,
    old: Query<Entity, With<MenuRoot>>,
    mut drawn: Local<DrawnPage>,
) {
    let content = &menu.content;
    let visible = visible_items(&menu);
    let on_pad = *scheme == ControlScheme::Pad;
    let wanted =
        DrawnPage { page: menu.page(), content: content.clone(), visible: visible.clone(), on_pad };
    if *drawn == wanted {
        return;
    }
    *drawn = wanted;
    for root in &old {
        commands.entity(root).despawn();
    }

    let Some(page) = menu.page() else { return };
    let aside = menu.is_side_panel();
    let frame = Node {
        align_items: AlignItems::Center,
        justify_content: if aside { JustifyContent::Start } else { JustifyContent::Center },
        padding: UiRect::left(px(if aside { 40 } else { 0 })),
        ..default()
    };
    commands.spawn((MenuRoot, theme::full_screen(frame), GlobalZIndex(1))).with_children(|root| {
        root.spawn(theme::panel(column(10.0), 18.0)).with_children(|panel| {
            draw_header(panel, page, content);
            if !content.stats.is_empty() {
                panel.spawn(row(28.0)).with_children(|stats| draw_stats(stats, content));
            }
            draw_items(panel, content, &visible, &mut thumbnails);
            let key_label = |action| {
                settings
                    .bindings
                    .label(action, if on_pad { ControlScheme::Pad } else { ControlScheme::Keys })
            };
            panel
                .spawn(row(8.0))
                .with_children(|prompts| draw_prompts(prompts, page, content, &visible, key_label));
        });
    });
}

fn draw_header(panel: &mut ChildSpawnerCommands, page: Page, content: &PageContent) {
    if page == Page::Title {
        logo::draw(panel, content);
        return;
    }

    let colour = match content.tone {
        Tone::Plain => TEXT,
        Tone::Victory => GOLD,
        Tone::Defeat => FIRE,
    };
    let title =
        heading(&content.heading, if content.tone == Tone::Plain { 36.0 } else { 48.0 }, colour);
    if content.columns > 1 {
        let help = (
            HelpText,
            paragraph("", 16.0, MUTED),
            TextLayout::new(Justify::Right, LineBreak::NoWrap),
        );
        let space_between = Node { justify_content: JustifyContent::SpaceBetween, ..row(24.0) };
        panel.spawn((space_between, children![title, help]));
    } else {
        panel.spawn(column(0.0)).with_children(|header| {
            header.spawn(title);
            for line in content.note.lines() {
                header.spawn(text(truncated(line, 70), 17.0, MUTED));
            }
        });
    }
}

fn draw_items(
    panel: &mut ChildSpawnerCommands,
    content: &PageContent,
    visible: &Range<usize>,
    thumbnails: &mut Thumbnails,
) {
    let is_grid = content.columns > 1;
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::flex(content.columns.max(1) as u16, 1.0),
        column_gap: px(6),
        ..column(5.0)
    };
    panel.spawn(grid).with_children(|grid| {
        for index in visible.clone() {
            let entity = &mut grid.spawn(ItemNode(index));
            if is_grid {
                items::draw_tile(entity, &content.items[index], thumbnails);
            } else {
                items::draw_row(entity, &content.items[index]);
            }
        }
    });

    // A grid has its help beside the heading.
    if !is_grid && content.items.iter().any(|item| !item.help.is_empty()) {
        panel.spawn((
            HelpText,
            paragraph("", 15.0, MUTED),
            Node { width: px(items::MIN_ROW_WIDTH), height: px(38), ..default() },
        ));
    }
}

fn draw_stats(parent: &mut ChildSpawnerCommands, content: &PageContent) {
    if let Some(medal) = content.medal {
        parent.spawn(items::medal_badge(medal, 84.0, medal.to_string()));
    }
    for Stat { name, value } in &content.stats {
        let colour = if value.starts_with(char::is_alphabetic) { GOLD } else { TEXT };
        parent.spawn((
            Node { min_width: px(84), ..column(0.0) },
            children![caption(name), heading(value, 26.0, colour)],
        ));
    }
}

fn draw_prompts(
    parent: &mut ChildSpawnerCommands,
    page: Page,
    content: &PageContent,
    visible: &Range<usize>,
    key_label: impl Fn(Action) -> String,
) {
    let retry = content
        .items
        .iter()
        .any(|item| item.choice == Choice::Retry)
        .then_some((Action::Retry, "Retry"));
    let back = (page != Page::Title).then_some((Action::Cancel, "Back"));
    for (action, description) in
        [Some((Action::Confirm, "Choose")), retry, back].into_iter().flatten()
    {
        parent.spawn(theme::keycap(key_label(action)));
        parent.spawn((
            text(description, 14.0, MUTED),
            Node { margin: UiRect::right(px(10)), ..default() },
        ));
    }

    if visible.len() < content.items.len() {
        let first = visible.start + 1;
        let last = visible.end;
        let count = content.items.len();
        let advice = if last < count { "; scroll for more" } else { "" };
        parent.spawn(text(format!("{first} to {last} of {count}{advice}"), 14.0, GOLD));
    }
}

fn avoid_tuning_panel(rig: Res<CameraRig>, root: Single<&mut Node, With<MenuRoot>>) {
    let mut padding = root.into_inner().map_unchanged(|root| &mut root.padding.right);
    padding.set_if_neq(percent(rig.covered_fraction * 100.0));
}

fn update_help(menu: Res<Menu>, mut help: Single<&mut Text, With<HelpText>>) {
    set_text(&mut help, menu.content.items.get(menu.focus()).map_or("", |item| &item.help));
}

/// The focused item is outlined as well as lit, so that it stands out without colour too.
fn highlight_focus(
    menu: Res<Menu>,
    mut nodes: Query<(&ItemNode, &mut BackgroundColor, &mut BorderColor)>,
) {
    for (node, mut background, mut border) in &mut nodes {
        let focused = node.0 == menu.focus();
        background.set_if_neq(BackgroundColor(if focused { FOCUS } else { WELL.mix(&PANEL, 0.3) }));
        border.set_if_neq(BorderColor::all(if focused { TEXT } else { Color::NONE }));
    }
}

fn slide_in(menu: Res<Menu>, mut root: Single<&mut UiTransform, With<MenuRoot>>) {
    let remaining = (1.0 - menu.age / SLIDE_IN_SECONDS).max(0.0);
    root.set_if_neq(UiTransform::from_translation(Val2::px(0.0, 36.0 * remaining * remaining)));
}
