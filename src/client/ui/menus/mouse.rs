//! Mouse input for the menus: hover, click and scroll, through Bevy's picking.

use bevy::prelude::*;

use super::{ItemNode, items::SettingValue, visible_items};
use crate::client::{
    input::MouseState,
    menu::{Choice, Chosen, Menu},
};

pub(crate) fn scroll(mouse: Res<MouseState>, mut menu: ResMut<Menu>) {
    let visible = visible_items(&menu);
    if mouse.scroll != 0
        && !mouse.captured
        && menu.is_ready()
        && visible.len() < menu.content.items.len()
    {
        menu.set_focus(if mouse.scroll < 0 {
            visible.end
        } else {
            visible.start.saturating_sub(1)
        });
    }
}

/// Only a move takes the focus, so that a resting mouse does not fight the keys.
pub(crate) fn focus_on_hover(
    moved: On<Pointer<Move>>,
    items: Query<&ItemNode>,
    mouse: Res<MouseState>,
    mut menu: ResMut<Menu>,
) {
    if let Ok(item) = items.get(moved.entity)
        && mouse.active
        && !mouse.captured
        && menu.is_ready()
    {
        menu.set_focus(item.0);
    }
}

pub(crate) fn choose_on_press(
    press: On<Pointer<Press>>,
    items: Query<(&ItemNode, &Children)>,
    values: Query<&UiGlobalTransform, With<SettingValue>>,
    window: Single<&Window>,
    mouse: Res<MouseState>,
    mut menu: ResMut<Menu>,
    mut chosen: MessageWriter<Chosen>,
) {
    let Ok((&ItemNode(index), children)) = items.get(press.entity) else { return };
    if press.button != PointerButton::Primary || mouse.captured || !menu.is_ready() {
        return;
    }
    menu.set_focus(index);
    let Some(item) = menu.content.items.get(index) else { return };
    // A click steps a setting in the direction of the nearer of its arrows.
    let x = press.pointer_location.position.x * window.scale_factor();
    let on_left = values.iter_many(children).any(|value| x < value.translation.x);
    chosen.write(Chosen(match item.choice {
        Choice::Adjust(setting, _) if on_left => Choice::Adjust(setting, -1),
        ref choice => choice.clone(),
    }));
}
