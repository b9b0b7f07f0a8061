//! Lets a gamepad work the panel, by passing its d-pad and A on to egui as keys.

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::is_open;

/// Seconds before a held direction starts to repeat.
const REPEAT_DELAY: f32 = 0.35;
/// Seconds between repeats.
const REPEAT_INTERVAL: f32 = 0.04;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        send_pad_as_keys
            .run_if(is_open)
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

fn send_pad_as_keys(
    time: Res<Time<Real>>,
    pads: Query<&Gamepad>,
    mut input: Single<&mut EguiInput>,
    mut until_repeat: Local<f32>,
) {
    use egui::{Key, Modifiers};
    let keys = [
        (GamepadButton::DPadDown, Key::Tab, Modifiers::NONE),
        (GamepadButton::DPadUp, Key::Tab, Modifiers::SHIFT),
        (GamepadButton::DPadLeft, Key::ArrowLeft, Modifiers::NONE),
        (GamepadButton::DPadRight, Key::ArrowRight, Modifiers::NONE),
        (GamepadButton::South, Key::Enter, Modifiers::NONE),
        (GamepadButton::East, Key::Escape, Modifiers::NONE),
    ];
    *until_repeat -= time.delta_secs();
    for (button, key, modifiers) in keys {
        let just_pressed = pads.iter().any(|pad| pad.just_pressed(button));
        let repeats = matches!(key, Key::ArrowLeft | Key::ArrowRight)
            && *until_repeat <= 0.0
            && pads.iter().any(|pad| pad.pressed(button));
        if just_pressed || repeats {
            *until_repeat = if just_pressed { REPEAT_DELAY } else { REPEAT_INTERVAL };
            input.events.extend([true, false].map(|pressed| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            }));
        }
    }
}
