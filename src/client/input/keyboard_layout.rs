//! Learns what is engraved on the player's keys. No platform will say, except as a key is pressed.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use crate::client::{
    common::Notice,
    profile::{SaveFolder, Settings},
};

pub(crate) fn learn(
    mut presses: MessageReader<KeyboardInput>,
    held: Res<ButtonInput<KeyCode>>,
    home: Res<SaveFolder>,
    mut settings: ResMut<Settings>,
    mut notice: ResMut<Notice>,
) {
    use KeyCode::*;
    let modified =
        held.any_pressed([ShiftLeft, ShiftRight, AltLeft, AltRight, ControlLeft, ControlRight])
            || held.any_just_released([ShiftLeft, ShiftRight, AltRight]);
    for press in presses.read().filter(|press| press.state.is_pressed() && !modified) {
        if let Key::Character(character) = &press.logical_key
            && settings.bindings.is_news(press.key_code, character)
        {
            home.change(&mut *settings, &mut notice, |settings: &mut Settings| {
                settings.bindings.engrave(press.key_code, character)
            });
        }
    }
}
