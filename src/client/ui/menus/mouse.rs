//! Lets the mouse use the open page.

use bevy::{prelude::*, ui::RelativeCursorPosition};

use super::{Slot, items::DialValue, leaf};
use crate::client::{
    input::Pointer,
    menu::{Choice, Chosen, Menu},
};

pub fn use_mouse(
    pointer: Res<Pointer>,
    buttons: Res<ButtonInput<MouseButton>>,
    slots: Query<(&Slot, &RelativeCursorPosition, &Children)>,
    dials: Query<&RelativeCursorPosition, With<DialValue>>,
    mut menu: ResMut<Menu>,
    mut chosen: MessageWriter<Chosen>,
) {
    if pointer.captured || !menu.is_ready() {
        return;
    }
    let leaf = leaf(&menu);
    if pointer.scroll != 0 && leaf.len() < menu.sheet.items.len() {
        menu.set_focus(if pointer.scroll < 0 { leaf.end } else { leaf.start.saturating_sub(1) });
    }
    let Some((slot, _, parts)) =
        slots.iter().find(|(_, cursor, _)| cursor.cursor_over() && pointer.active)
    else {
        return;
    };
    menu.set_focus(slot.0);
    let Some(item) =
        menu.sheet.items.get(slot.0).filter(|_| buttons.just_pressed(MouseButton::Left))
    else {
        return;
    };
    // A click turns a dial the way of the nearer of its arrows.
    let is_left = |cursor: &RelativeCursorPosition| cursor.normalized.is_some_and(|at| at.x < 0.0);
    chosen.write(Chosen(match item.choice {
        Choice::Adjust(dial, _) if dials.iter_many(parts).any(is_left) => Choice::Adjust(dial, -1),
        ref choice => choice.clone(),
    }));
}
