//! Lets the mouse use the open page.

use bevy::{input::mouse::AccumulatedMouseScroll, prelude::*, ui::RelativeCursorPosition};

use super::{Slot, leaf};
use crate::client::{
    input::Pointer,
    menu::{Choice, Chosen, Menu},
};

pub fn use_mouse(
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
