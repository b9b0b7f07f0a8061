//! Draws the open menu page, and lets the mouse use it.

use bevy::prelude::*;

use super::theme::{self, ACCENT, MUTED, PANEL, WELL, caption, column, heading, row, text};
use crate::{
    client::{
        Frame,
        input::{Action, Bindings, Pointer, Scheme},
        menu::{Choice, Chosen, Item, Menu, Page, Sheet},
        view::palette::{PRIZE, TEXT, ZENITH, hex},
    },
    data::level::Medal,
};

/// Seconds that a page takes to slide in.
const ENTRANCE: f32 = 0.18;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (use_mouse.before(Frame::Flow), (redraw, mark_focus, slide_in).chain().in_set(Frame::Show)),
    );
}

#[derive(Component)]
struct Root;

/// The node of the item with this index.
#[derive(Component)]
struct Slot(usize);

fn redraw(
    mut commands: Commands,
    menu: Res<Menu>,
    bindings: Res<Bindings>,
    scheme: Res<Scheme>,
    old: Query<Entity, With<Root>>,
    mut drawn: Local<Sheet>,
) {
    if *drawn == menu.sheet && !scheme.is_changed() {
        return;
    }
    drawn.clone_from(&menu.sheet);
    old.iter().for_each(|root| commands.entity(root).despawn());
    let (Some(page), sheet) = (menu.page(), &menu.sheet) else { return };
    let title = page == Page::Title;
    let frame = Node {
        align_items: AlignItems::Center,
        justify_content: if title { JustifyContent::Start } else { JustifyContent::Center },
        padding: UiRect::left(px(if title { 48 } else { 0 })),
        ..default()
    };
    commands.spawn((Root, theme::full_screen(frame), GlobalZIndex(1))).with_children(|root| {
        root.spawn(theme::panel(column(16.0), 24.0)).with_children(|panel| {
            panel.spawn(column(2.0)).with_children(|top| {
                top.spawn(heading(&sheet.heading, if title { 70.0 } else { 38.0 }, TEXT));
                if !sheet.note.is_empty() {
                    top.spawn(text(&sheet.note, 18.0, if title { ACCENT } else { MUTED }));
                }
            });
            if !sheet.facts.is_empty() {
                panel.spawn(row(28.0)).with_children(|facts| draw_facts(facts, sheet));
            }
            let grid = Node {
                display: Display::Grid,
                grid_template_columns: RepeatedGridTrack::flex(sheet.columns.max(1) as u16, 1.0),
                column_gap: px(8),
                ..column(8.0)
            };
            panel.spawn(grid).with_children(|grid| {
                sheet
                    .items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| draw_item(grid, index, item, sheet.columns > 1));
            });
            let back = (!title).then_some((Action::Cancel, "Back"));
            let retry =
                matches!(page, Page::Pause | Page::Result).then_some((Action::Retry, "Retry"));
            panel.spawn(row(8.0)).with_children(|prompts| {
                for (action, what) in
                    [Some((Action::Confirm, "Choose")), retry, back].into_iter().flatten()
                {
                    prompts.spawn(theme::keycap(bindings.label(action, *scheme)));
                    prompts.spawn((
                        text(what, 14.0, MUTED),
                        Node { margin: UiRect::right(px(10)), ..default() },
                    ));
                }
            });
        });
    });
}

fn draw_facts(parent: &mut ChildSpawnerCommands, sheet: &Sheet) {
    if let Some(medal) = sheet.medal {
        let disc = Node {
            width: px(84),
            height: px(84),
            border: px(5).all(),
            border_radius: BorderRadius::MAX,
            justify_content: JustifyContent::Center,
            ..row(0.0)
        };
        let colour = medal_colour(medal);
        parent.spawn((
            disc,
            BackgroundColor(colour),
            BorderColor::all(colour.darker(0.25)),
            children![heading(medal.to_string(), 16.0, ZENITH)],
        ));
    }
    for (name, value) in &sheet.facts {
        let colour = if value.starts_with(char::is_alphabetic) { PRIZE } else { TEXT };
        parent.spawn((column(0.0), children![caption(name), heading(value, 26.0, colour)]));
    }
}

fn medal_colour(medal: Medal) -> Color {
    hex(match medal {
        Medal::Gold => 0xF5C842,
        Medal::Silver => 0xCFD6E6,
        Medal::Bronze => 0xD08A52,
    })
}

fn draw_item(parent: &mut ChildSpawnerCommands, index: usize, item: &Item, tile: bool) {
    let node = Node {
        min_width: px(if tile { 176 } else { 290 }),
        padding: UiRect::axes(px(14), px(8)),
        border: px(3).all(),
        border_radius: BorderRadius::all(px(9)),
        justify_content: if tile { JustifyContent::Center } else { JustifyContent::SpaceBetween },
        ..if tile {
            Node { flex_direction: FlexDirection::ColumnReverse, ..default() }
        } else {
            row(20.0)
        }
    };
    parent.spawn((Slot(index), Button, node)).with_children(|slot| {
        slot.spawn(heading(&item.label, if tile { 16.0 } else { 21.0 }, TEXT));
        match &item.choice {
            Choice::Adjust(..) => _ = slot.spawn(text(format!("‹ {} ›", item.detail), 17.0, PRIZE)),
            _ if !item.detail.is_empty() => _ = slot.spawn(caption(&item.detail)),
            _ => {}
        }
    });
}

/// The focused item is outlined as well as lit, so that it stands out without colour too.
fn mark_focus(menu: Res<Menu>, mut slots: Query<(&Slot, &mut BackgroundColor, &mut BorderColor)>) {
    for (slot, mut background, mut border) in &mut slots {
        let focused = slot.0 == menu.focus();
        background.set_if_neq(BackgroundColor(if focused {
            hex(0x27608C)
        } else {
            WELL.mix(&PANEL, 0.3)
        }));
        border.set_if_neq(BorderColor::all(if focused { TEXT } else { Color::NONE }));
    }
}

fn slide_in(menu: Res<Menu>, mut root: Single<&mut UiTransform, With<Root>>) {
    let left = (1.0 - menu.age / ENTRANCE).max(0.0);
    root.set_if_neq(UiTransform::from_translation(Val2::px(0.0, 36.0 * left * left)));
}

fn use_mouse(
    pointer: Res<Pointer>,
    slots: Query<(&Slot, Ref<Interaction>)>,
    mut menu: ResMut<Menu>,
    mut chosen: MessageWriter<Chosen>,
) {
    for (slot, interaction) in slots
        .iter()
        .filter(|(_, interaction)| **interaction != Interaction::None && !pointer.captured)
    {
        if pointer.active {
            menu.set_focus(slot.0);
        }
        let clicked =
            *interaction == Interaction::Pressed && interaction.is_changed() && menu.is_ready();
        chosen.write_batch(
            menu.sheet
                .items
                .get(slot.0)
                .filter(|_| clicked)
                .map(|item| Chosen(item.choice.clone())),
        );
    }
}
