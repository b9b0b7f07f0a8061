//! Waits for the key or button that an action is to be bound to.

use bevy::prelude::*;

use super::{Menu, Page};
use crate::client::{
    bindings::Binding,
    common::Notice,
    profile::{SaveFolder, Settings},
};

/// Seconds before it gives up, so that a device with nothing to press on this page is not stuck.
const PATIENCE: f32 = 6.0;

pub(crate) fn listen(
    time: Res<Time<Real>>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    pads: Query<&Gamepad>,
    home: Res<SaveFolder>,
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    mut notice: ResMut<Notice>,
) {
    let (Some(Page::Bindings { pad }), Some((action, waited))) = (menu.page(), &mut menu.listening)
    else {
        return;
    };
    *waited += time.delta_secs();
    let (action, gave_up) = (*action, *waited > PATIENCE);
    let on_pads = pads.iter().flat_map(|pad| pad.get_just_pressed().copied().map(Binding::Pad));
    let mut pressed = keys
        .get_just_pressed()
        .copied()
        .map(Binding::Key)
        .chain(mouse.get_just_pressed().copied().map(Binding::Mouse))
        .chain(on_pads);
    let cancels = |binding: &Binding| {
        matches!(
            binding,
            Binding::Key(KeyCode::Escape | KeyCode::Unidentified(_))
                | Binding::Pad(GamepadButton::Start)
        )
    };
    match pressed.find(|binding| cancels(binding) || binding.is_pad() == pad) {
        Some(binding) if !cancels(&binding) => {
            home.change(&mut *settings, &mut notice, |settings: &mut Settings| {
                settings.bindings.bind(action, binding)
            });
        }
        None if !gave_up => return,
        _ => {}
    }
    (menu.listening, menu.outdated, menu.deaf) = (None, true, true);
}
