//! Draws the open menu page, and lets the mouse use it.

use std::ops::Range;

use bevy::{input::mouse::AccumulatedMouseScroll, prelude::*, ui::RelativeCursorPosition};

use super::{
    plan::Plans,
    theme::{self, ACCENT, MUTED, PANEL, WELL, caption, column, heading, row, text},
};
use crate::{
    client::{
        Frame,
        input::{Action, Pointer, Scheme},
        menu::{Choice, Chosen, Item, Menu, Page, Sheet},
        profile::Settings,
        view::palette::{PRIZE, TEXT, ZENITH, hex},
    },
    data::level::Medal,
};

/// Seconds that a page takes to slide in.
const ENTRANCE: f32 = 0.18;
/// The most rows of a list, and of a grid, that are shown at once.
const ROWS: (usize, usize) = (10, 5);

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

/// The items on the same leaf as the focus.
fn leaf(menu: &Menu) -> Range<usize> {
    let size = if menu.sheet.columns > 1 { menu.sheet.columns * ROWS.1 } else { ROWS.0 };
    let first = menu.focus() / size * size;
    first..menu.sheet.items.len().min(first + size)
}

fn redraw(
    mut commands: Commands,
    menu: Res<Menu>,
    settings: Res<Settings>,
    scheme: Res<Scheme>,
    mut plans: Plans,
    old: Query<Entity, With<Root>>,
    mut drawn: Local<(Sheet, Range<usize>, bool)>,
) {
    let (sheet, leaf, on_pad) = (&menu.sheet, leaf(&menu), *scheme == Scheme::Pad);
    if (&drawn.0, &drawn.1, drawn.2) == (sheet, &leaf, on_pad) {
        return;
    }
    *drawn = (sheet.clone(), leaf.clone(), on_pad);
    old.iter().for_each(|root| commands.entity(root).despawn());
    let Some(page) = menu.page() else { return };
    let title = page == Page::Title;
    let frame = Node {
        align_items: AlignItems::Center,
        justify_content: if title { JustifyContent::Start } else { JustifyContent::Center },
        padding: UiRect::left(px(if title { 48 } else { 0 })),
        ..default()
    };
    commands.spawn((Root, theme::full_screen(frame), GlobalZIndex(1))).with_children(|root| {
        root.spawn(theme::panel(column(12.0), 20.0)).with_children(|panel| {
            panel.spawn(column(0.0)).with_children(|top| {
                top.spawn(heading(&sheet.heading, if title { 70.0 } else { 36.0 }, TEXT));
                if !sheet.note.is_empty() {
                    top.spawn(text(
                        sheet.note.chars().take(90).collect::<String>(),
                        17.0,
                        if title { ACCENT } else { MUTED },
                    ));
                }
            });
            if !sheet.facts.is_empty() {
                panel.spawn(row(28.0)).with_children(|facts| draw_facts(facts, sheet));
            }
            let grid = Node {
                display: Display::Grid,
                grid_template_columns: RepeatedGridTrack::flex(sheet.columns.max(1) as u16, 1.0),
                column_gap: px(6),
                ..column(5.0)
            };
            panel.spawn(grid).with_children(|grid| {
                for index in leaf.clone() {
                    let mut slot =
                        grid.spawn((Slot(index), Button, RelativeCursorPosition::default()));
                    if sheet.columns > 1 {
                        draw_tile(&mut slot, &sheet.items[index], &mut plans)
                    } else {
                        draw_line(&mut slot, &sheet.items[index])
                    }
                }
            });
            let back = (!title).then_some((Action::Cancel, "Back"));
            let retry = sheet
                .items
                .iter()
                .any(|item| item.choice == Choice::Retry)
                .then_some((Action::Retry, "Retry"));
            panel.spawn(row(8.0)).with_children(|prompts| {
                for (action, what) in
                    [Some((Action::Confirm, "Choose")), retry, back].into_iter().flatten()
                {
                    prompts.spawn(theme::keycap(
                        settings
                            .bindings
                            .label(action, if on_pad { Scheme::Pad } else { Scheme::Keys }),
                    ));
                    prompts.spawn((
                        text(what, 14.0, MUTED),
                        Node { margin: UiRect::right(px(10)), ..default() },
                    ));
                }
                if leaf.len() < sheet.items.len() {
                    prompts.spawn(text(
                        format!(
                            "{} to {} of {}; scroll for more",
                            leaf.start + 1,
                            leaf.end,
                            sheet.items.len()
                        ),
                        14.0,
                        PRIZE,
                    ));
                }
            });
        });
    });
}

fn draw_facts(parent: &mut ChildSpawnerCommands, sheet: &Sheet) {
    if let Some(medal) = sheet.medal {
        parent.spawn(disc(medal, 84.0, medal.to_string()));
    }
    for (name, value) in &sheet.facts {
        let colour = if value.starts_with(char::is_alphabetic) { PRIZE } else { TEXT };
        parent.spawn((
            Node { min_width: px(84), ..column(0.0) },
            children![caption(name), heading(value, 26.0, colour)],
        ));
    }
}

/// A medal with words on it, so that it is not told by its colour alone.
fn disc(medal: Medal, size: f32, words: String) -> impl Bundle {
    let colour = hex(match medal {
        Medal::Gold => 0xF5C842,
        Medal::Silver => 0xCFD6E6,
        Medal::Bronze => 0xD08A52,
    });
    let node = Node {
        width: px(size),
        height: px(size),
        border: px(size / 16.0).all(),
        border_radius: BorderRadius::MAX,
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    (
        node,
        BackgroundColor(colour),
        BorderColor::all(colour.darker(0.25)),
        children![heading(words, if size > 40.0 { 16.0 } else { 13.0 }, ZENITH)],
    )
}

fn framed(node: Node) -> Node {
    Node { border: px(3).all(), border_radius: BorderRadius::all(px(9)), ..node }
}

fn draw_detail(parent: &mut ChildSpawnerCommands, item: &Item, size: f32) {
    let detail: String = item.detail.chars().take(48).collect();
    match &item.choice {
        Choice::Adjust(..) => _ = parent.spawn(text(format!("‹ {detail} ›"), size, PRIZE)),
        _ if !detail.is_empty() => _ = parent.spawn(text(detail, size - 2.0, MUTED)),
        _ => {}
    }
}

fn draw_line(slot: &mut EntityCommands, item: &Item) {
    let node = Node {
        min_width: px(290),
        padding: UiRect::axes(px(14), px(6)),
        justify_content: JustifyContent::SpaceBetween,
        ..row(28.0)
    };
    slot.insert(framed(node)).with_children(|slot| {
        slot.spawn(heading(item.label.chars().take(40).collect::<String>(), 20.0, TEXT));
        draw_detail(slot, item, 17.0);
    });
}

fn draw_tile(slot: &mut EntityCommands, item: &Item, plans: &mut Plans) {
    let node = Node {
        width: px(196),
        height: px(104),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        ..column(0.0)
    };
    slot.insert(framed(node)).with_children(|slot| {
        if let Some(tile) = &item.tile {
            slot.spawn((
                ImageNode::new(plans.of(&tile.level)),
                Node { width: px(150), height: px(56), ..default() },
            ));
            slot.spawn(Node {
                position_type: PositionType::Absolute,
                top: px(3),
                right: px(3),
                ..column(2.0)
            })
            .with_children(|awards| {
                if let Some(medal) = tile.record.medal {
                    awards.spawn(disc(medal, 24.0, medal.to_string()[..1].into()));
                }
                if tile.record.flawless {
                    awards.spawn(heading("0%", 13.0, PRIZE));
                }
            });
        }
        slot.spawn(heading(item.label.chars().take(20).collect::<String>(), 16.0, TEXT));
        draw_detail(slot, item, if item.tile.is_some() { 15.0 } else { 16.0 });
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
    buttons: Res<ButtonInput<MouseButton>>,
    scroll: Res<AccumulatedMouseScroll>,
    slots: Query<(&Slot, &RelativeCursorPosition)>,
    mut menu: ResMut<Menu>,
    mut chosen: MessageWriter<Chosen>,
) {
    if pointer.captured || !menu.is_ready() {
        return;
    }
    let leaf = leaf(&menu);
    if scroll.delta.y != 0.0 && leaf.len() < menu.sheet.items.len() {
        menu.set_focus(if scroll.delta.y < 0.0 { leaf.end } else { leaf.start.saturating_sub(1) });
    }
    let Some((slot, cursor)) =
        slots.iter().find(|(_, cursor)| cursor.cursor_over() && pointer.active)
    else {
        return;
    };
    menu.set_focus(slot.0);
    let Some(item) =
        menu.sheet.items.get(slot.0).filter(|_| buttons.just_pressed(MouseButton::Left))
    else {
        return;
    };
    chosen.write(Chosen(match item.choice {
        // A click on the far right of a dial turns it up, and one elsewhere down.
        Choice::Adjust(dial, _)
            if menu.sheet.columns <= 1 && cursor.normalized.is_some_and(|at| at.x < 0.36) =>
        {
            Choice::Adjust(dial, -1)
        }
        ref choice => choice.clone(),
    }));
}
