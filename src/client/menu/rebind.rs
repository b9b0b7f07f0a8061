//! Key rebinding: waits for the key or button that an action is to be bound to.

use bevy::prelude::*;

use super::{Menu, Page};
use crate::client::{
    bindings::Binding,
    common::Notice,
    profile::{SaveFolder, Settings},
};

/// Seconds before it gives up, so that a device with nothing to press on this page is not stuck.
const TIMEOUT: f32 = 6.0;

pub(crate) fn capture_binding(
    time: Res<Time<Real>>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    pads: Query<&Gamepad>,
    save_folder: Res<SaveFolder>,
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    mut notice: ResMut<Notice>,
) {
    let Some(Page::Bindings { pad }) = menu.page() else { return };
    let Some(rebinding) = &mut menu.rebinding else { return };
    rebinding.seconds_waited += time.delta_secs();
    let action = rebinding.action;
    let timed_out = rebinding.seconds_waited > TIMEOUT;

    let on_pads = pads.iter().flat_map(|pad| pad.get_just_pressed().copied().map(Binding::Pad));
    let pressed = keys
        .get_just_pressed()
        .copied()
        .map(Binding::Key)
        .chain(mouse.get_just_pressed().copied().map(Binding::Mouse))
        .chain(on_pads)
        .find(|&binding| cancels(binding) || binding.is_pad() == pad);
    if pressed.is_none() && !timed_out {
        return;
    }

    if let Some(binding) = pressed
        && !cancels(binding)
    {
        save_folder.change(&mut *settings, &mut notice, |settings: &mut Settings| {
            settings.bindings.bind(action, binding)
        });
    }
    menu.rebinding = None;
    menu.needs_rebuild = true;
    menu.input_consumed = true;
}

fn cancels(binding: Binding) -> bool {
    matches!(
        binding,
        Binding::Key(KeyCode::Escape | KeyCode::Unidentified(_))
            | Binding::Pad(GamepadButton::Start)
    )
}
