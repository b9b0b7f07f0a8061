//! Draws the open menu page.

mod items;
mod logo;
mod mouse;
mod thumbnail;

use std::ops::Range;

use bevy::prelude::*;

use self::thumbnail::Thumbnails;
use super::theme::{
    self, FOCUS, MUTED, PANEL, WELL, caption, clipped, column, heading, paragraph, row, set_text,
    text,
};
use crate::client::{
    bindings::{Action, Scheme},
    common::FrameSet,
    menu::{Choice, Menu, Page, PageContent, Tone},
    profile::Settings,
    view::palette::{FIRE, PRIZE, TEXT},
};

/// Seconds that a page takes to slide in.
const ENTRANCE: f32 = 0.18;
/// The most rows of a list, and of a grid, that are shown at once.
const ROWS: (usize, usize) = (10, 5);

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(mouse::focus_on_hover).add_observer(mouse::choose_on_press).add_systems(
        Update,
        (
            mouse::scroll.before(FrameSet::Flow),
            (redraw, mark_focus, explain, slide_in, logo::bounce).chain().in_set(FrameSet::Show),
        ),
    );
}

#[derive(Component)]
struct Root;

/// The node of the item with this index.
#[derive(Component)]
#[require(Button, Pickable)]
struct ItemNode(usize);

/// The line about the focused item.
#[derive(Component)]
struct About;

/// The items on the same leaf as the focus.
fn leaf(menu: &Menu) -> Range<usize> {
    let size = if menu.content.columns > 1 { menu.content.columns * ROWS.1 } else { ROWS.0 };
    let first = menu.focus() / size * size;
    first..menu.content.items.len().min(first + size)
}

fn redraw(
    mut commands: Commands,
    menu: Res<Menu>,
    settings: Res<Settings>,
    scheme: Res<Scheme>,
    mut thumbnails: Thumbnails,
    old: Query<Entity, With<Root>>,
    mut drawn: Local<(PageContent, Range<usize>, bool)>,
) {
    let (content, leaf, on_pad) = (&menu.content, leaf(&menu), *scheme == Scheme::Pad);
    if (&drawn.0, &drawn.1, drawn.2) == (content, &leaf, on_pad) {
        return;
    }
    *drawn = (content.clone(), leaf.clone(), on_pad);
    old.iter().for_each(|root| commands.entity(root).despawn());
    let Some(page) = menu.page() else { return };
    let (aside, tiled) = (menu.stands_aside(), content.columns > 1);
    let frame = Node {
        align_items: AlignItems::Center,
        justify_content: if aside { JustifyContent::Start } else { JustifyContent::Center },
        padding: UiRect::left(px(if aside { 40 } else { 0 })),
        ..default()
    };
    commands.spawn((Root, theme::full_screen(frame), GlobalZIndex(1))).with_children(|root| {
        root.spawn(theme::panel(column(10.0), 18.0)).with_children(|panel| {
            draw_top(panel, page, content);
            if !content.facts.is_empty() {
                panel.spawn(row(28.0)).with_children(|facts| draw_facts(facts, content));
            }
            let grid = Node {
                display: Display::Grid,
                grid_template_columns: RepeatedGridTrack::flex(content.columns.max(1) as u16, 1.0),
                column_gap: px(6),
                ..column(5.0)
            };
            panel.spawn(grid).with_children(|grid| {
                for index in leaf.clone() {
                    let slot = &mut grid.spawn(ItemNode(index));
                    match tiled {
                        true => items::tile(slot, &content.items[index], &mut thumbnails),
                        false => items::line(slot, &content.items[index]),
                    }
                }
            });
            if !tiled && content.items.iter().any(|item| !item.about.is_empty()) {
                panel.spawn((
                    About,
                    paragraph("", 15.0, MUTED),
                    Node { width: px(items::LINE), height: px(38), ..default() },
                ));
            }
            let keys = |action| {
                settings.bindings.label(action, if on_pad { Scheme::Pad } else { Scheme::Keys })
            };
            panel
                .spawn(row(8.0))
                .with_children(|prompts| draw_prompts(prompts, page, content, &leaf, keys));
        });
    });
}

fn draw_top(panel: &mut ChildSpawnerCommands, page: Page, content: &PageContent) {
    if page == Page::Title {
        return logo::draw(panel, content);
    }
    let colour = match content.tone {
        Tone::Plain => TEXT,
        Tone::Triumph => PRIZE,
        Tone::Defeat => FIRE,
    };
    let title =
        heading(&content.heading, if content.tone == Tone::Plain { 36.0 } else { 48.0 }, colour);
    if content.columns > 1 {
        let about =
            (About, paragraph("", 16.0, MUTED), TextLayout::new(Justify::Right, LineBreak::NoWrap));
        let spread = Node { justify_content: JustifyContent::SpaceBetween, ..row(24.0) };
        panel.spawn((spread, children![title, about]));
    } else {
        panel.spawn(column(0.0)).with_children(|top| {
            top.spawn(title);
            content
                .note
                .lines()
                .for_each(|line| _ = top.spawn(text(clipped(line, 70), 17.0, MUTED)));
        });
    }
}

fn draw_facts(parent: &mut ChildSpawnerCommands, content: &PageContent) {
    if let Some(medal) = content.medal {
        parent.spawn(items::disc(medal, 84.0, medal.to_string()));
    }
    for (name, value) in &content.facts {
        let colour = if value.starts_with(char::is_alphabetic) { PRIZE } else { TEXT };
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
    leaf: &Range<usize>,
    key: impl Fn(Action) -> String,
) {
    let retry = content
        .items
        .iter()
        .any(|item| item.choice == Choice::Retry)
        .then_some((Action::Retry, "Retry"));
    let back = (page != Page::Title).then_some((Action::Cancel, "Back"));
    for (action, what) in [Some((Action::Confirm, "Choose")), retry, back].into_iter().flatten() {
        parent.spawn(theme::keycap(key(action)));
        parent
            .spawn((text(what, 14.0, MUTED), Node { margin: UiRect::right(px(10)), ..default() }));
    }
    if leaf.len() < content.items.len() {
        let (first, last, count) = (leaf.start + 1, leaf.end, content.items.len());
        parent.spawn(text(format!("{first} to {last} of {count}; scroll for more"), 14.0, PRIZE));
    }
}

fn explain(menu: Res<Menu>, mut about: Single<&mut Text, With<About>>) {
    set_text(&mut about, menu.content.items.get(menu.focus()).map_or("", |item| &item.about));
}

/// The focused item is outlined as well as lit, so that it stands out without colour too.
fn mark_focus(
    menu: Res<Menu>,
    mut slots: Query<(&ItemNode, &mut BackgroundColor, &mut BorderColor)>,
) {
    for (slot, mut background, mut border) in &mut slots {
        let focused = slot.0 == menu.focus();
        background.set_if_neq(BackgroundColor(if focused { FOCUS } else { WELL.mix(&PANEL, 0.3) }));
        border.set_if_neq(BorderColor::all(if focused { TEXT } else { Color::NONE }));
    }
}

fn slide_in(menu: Res<Menu>, mut root: Single<&mut UiTransform, With<Root>>) {
    let left = (1.0 - menu.age / ENTRANCE).max(0.0);
    root.set_if_neq(UiTransform::from_translation(Val2::px(0.0, 36.0 * left * left)));
}
