//! Learns the player's keyboard layout, for prompts. A key's label is only reported as it is pressed.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use crate::client::{
    common::Notice,
    profile::{SaveFolder, Settings},
};

pub(crate) fn learn_key_labels(
    mut presses: MessageReader<KeyboardInput>,
    held: Res<ButtonInput<KeyCode>>,
    save_folder: Res<SaveFolder>,
    mut settings: ResMut<Settings>,
    mut notice: ResMut<Notice>,
) {
    use KeyCode::*;
    let modifier_held =
        held.any_pressed([ShiftLeft, ShiftRight, AltLeft, AltRight, ControlLeft, ControlRight])
            || held.any_just_released([ShiftLeft, ShiftRight, AltRight]);
    for press in presses.read().filter(|press| press.state.is_pressed() && !modifier_held) {
        if let Key::Character(character) = &press.logical_key
            && settings.bindings.is_new_key_label(press.key_code, character)
        {
            save_folder.change(&mut *settings, &mut notice, |settings: &mut Settings| {
                settings.bindings.set_key_label(press.key_code, character)
            });
        }
    }
}
