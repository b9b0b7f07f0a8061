//! Key and button bindings: the defaults, rebinding, and their names in prompts.

mod action;
mod device;

use std::collections::BTreeMap;

pub(crate) use action::{Action, ActionSet};
use bevy::prelude::*;
pub(crate) use device::{ControlScheme, Device};
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

/// A key, by its place on the keyboard, or a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
}

/// The player's changes to the default bindings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bindings {
    changed: BTreeMap<Action, Vec<Binding>>,
    /// Key labels by key code, where the player's keyboard layout differs from the US one.
    engraved: BTreeMap<String, String>,
}

/// Five taps of Shift open Windows' Sticky Keys dialog, so prompts show this key, which does the same.
const SHIFT_ALTERNATIVE: Binding = Binding::Key(KeyCode::KeyF);

fn default_bindings(action: Action) -> &'static [Binding] {
    use Binding::*;
    use GamepadButton as PadButton;
    use KeyCode::*;
    match action {
        Action::Forward => &[Key(KeyW)],
        Action::Back => &[Key(KeyS)],
        Action::Left => &[Key(KeyA)],
        Action::Right => &[Key(KeyD)],
        Action::AimUp => &[Key(ArrowUp)],
        Action::AimDown => &[Key(ArrowDown)],
        Action::AimLeft => &[Key(ArrowLeft)],
        Action::AimRight => &[Key(ArrowRight)],
        Action::Throw => &[
            Mouse(MouseButton::Left),
            Key(Space),
            Pad(PadButton::RightTrigger2),
            Pad(PadButton::RightTrigger),
        ],
        Action::Shoot => &[
            Mouse(MouseButton::Right),
            SHIFT_ALTERNATIVE,
            Key(ShiftLeft),
            Key(ShiftRight),
            Pad(PadButton::LeftTrigger2),
            Pad(PadButton::LeftTrigger),
        ],
        Action::Jump => &[
            Key(Space),
            Mouse(MouseButton::Right),
            Pad(PadButton::South),
            Pad(PadButton::RightTrigger2),
        ],
        Action::Brake => &[
            SHIFT_ALTERNATIVE,
            Key(ShiftLeft),
            Key(ShiftRight),
            Mouse(MouseButton::Middle),
            Pad(PadButton::LeftTrigger2),
            Pad(PadButton::West),
        ],
        Action::Pull => &[Mouse(MouseButton::Left)],
        Action::LookLeft => &[Key(KeyQ)],
        Action::LookRight => &[Key(KeyE)],
        Action::Retry => &[Key(KeyR), Pad(PadButton::North)],
        Action::Panel => &[Key(F1), Key(Backquote), Pad(PadButton::Select)],
        Action::Pause => &[Key(Escape), Pad(PadButton::Start)],
        Action::MenuUp => &[Key(ArrowUp), Key(KeyW), Pad(PadButton::DPadUp)],
        Action::MenuDown => &[Key(ArrowDown), Key(KeyS), Pad(PadButton::DPadDown)],
        Action::MenuLeft => &[Key(ArrowLeft), Key(KeyA), Pad(PadButton::DPadLeft)],
        Action::MenuRight => &[Key(ArrowRight), Key(KeyD), Pad(PadButton::DPadRight)],
        Action::Confirm => &[Key(Enter), Key(NumpadEnter), Key(Space), Pad(PadButton::South)],
        Action::Cancel => &[Key(Escape), Key(Backspace), Pad(PadButton::East)],
        Action::SeekBack => &[Key(ArrowLeft), Pad(PadButton::DPadLeft)],
        Action::SeekOn => &[Key(ArrowRight), Pad(PadButton::DPadRight)],
        Action::Faster => &[Key(ArrowUp), Pad(PadButton::DPadUp)],
        Action::Slower => &[Key(ArrowDown), Pad(PadButton::DPadDown)],
        Action::StepBack => &[Key(Comma), Pad(PadButton::LeftTrigger)],
        Action::StepOn => &[Key(Period), Pad(PadButton::RightTrigger)],
        Action::FreeCamera => &[Key(KeyC), Pad(PadButton::West)],
        Action::LookUp => &[Key(KeyR)],
        Action::LookDown => &[Key(KeyF)],
        Action::SideView => &[Key(KeyC), Pad(PadButton::RightThumb)],
        Action::PinAim => &[Key(KeyP), Pad(PadButton::LeftThumb)],
        Action::MoveStick | Action::AimStick => &[],
    }
}

impl Binding {
    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

impl Bindings {
    /// The bindings of `action`, the main one first. Those of the menus cannot be changed.
    pub(crate) fn of(&self, action: Action) -> Vec<Binding> {
        if matches!(action, Action::SideView | Action::PinAim) {
            // These give way to whatever the player has bound to their keys.
            let is_free =
                |binding: &Binding| self.changed.values().all(|custom| !custom.contains(binding));
            return default_bindings(action).iter().copied().filter(is_free).collect();
        }
        if action.title().is_none() {
            return default_bindings(action).to_vec();
        }
        if let Some(custom) = self.changed.get(&action) {
            return custom.clone();
        }
        // Settings from before that key had a use may have given it to something else.
        let is_taken = self.changed.iter().any(|(&other, custom)| {
            action.can_conflict_with(other) && custom.contains(&SHIFT_ALTERNATIVE)
        });
        let is_free = |binding: &Binding| *binding != SHIFT_ALTERNATIVE || !is_taken;
        default_bindings(action).iter().copied().filter(is_free).collect()
    }

    /// Makes `binding` the only key, the only mouse button or the only pad button for `action`.
    pub(crate) fn bind(&mut self, action: Action, binding: Binding) {
        let others = self
            .of(action)
            .into_iter()
            .filter(|old| std::mem::discriminant(old) != std::mem::discriminant(&binding));
        let bindings = [binding].into_iter().chain(others).collect();
        self.changed.insert(action, bindings);
    }

    /// Resets the pad's bindings, or those of keyboard and mouse, to the defaults.
    pub(crate) fn restore(&mut self, pad: bool) {
        self.changed.retain(|&action, bindings| {
            bindings.retain(|binding| binding.is_pad() != pad);
            bindings
                .extend(default_bindings(action).iter().filter(|binding| binding.is_pad() == pad));
            bindings.len() != default_bindings(action).len()
                || !bindings.iter().all(|binding| default_bindings(action).contains(binding))
        });
    }

    /// Another action that shares a binding with `action`, and is used in the same rounds.
    pub(crate) fn conflict(&self, action: Action, pad: bool) -> Option<Action> {
        let shares = |other: Action| {
            self.of(action)
                .iter()
                .any(|binding| binding.is_pad() == pad && self.of(other).contains(binding))
        };
        Action::iter()
            .find(|&other| other != action && action.can_conflict_with(other) && shares(other))
    }

    /// Whether `character`, which `key` has just typed, differs from the label known for it.
    pub(crate) fn is_new_key_label(&self, key: KeyCode, character: &str) -> bool {
        self.name(Binding::Key(key)) != character.to_uppercase()
    }

    pub(crate) fn set_key_label(&mut self, key: KeyCode, character: &str) {
        self.engraved.insert(format!("{key:?}"), character.to_uppercase());
    }

    /// The input map for one device. A pad's map listens to that pad alone.
    pub(crate) fn input_map(&self, device: Device, dead_zone: f32) -> InputMap<Action> {
        let mut map = InputMap::default();
        for action in Action::iter() {
            for binding in self.of(action) {
                match (binding, device) {
                    (Binding::Key(key), Device::Keyboard) => map.insert(action, key),
                    (Binding::Mouse(button), Device::Keyboard) => map.insert(action, button),
                    (Binding::Pad(button), Device::Pad(_)) => map.insert(action, button),
                    _ => continue,
                };
            }
        }
        if let Device::Pad(pad) = device {
            map.insert_dual_axis(
                Action::MoveStick,
                GamepadStick::LEFT.with_circle_deadzone(dead_zone),
            )
            .insert_dual_axis(Action::AimStick, GamepadStick::RIGHT.with_circle_deadzone(dead_zone))
            .set_gamepad(pad);
        }
        map
    }

    /// What to press for `action` in `scheme`, for a prompt.
    pub(crate) fn label(&self, action: Action, scheme: ControlScheme) -> String {
        let in_scheme = |binding: &&Binding| match binding {
            Binding::Key(_) => scheme != ControlScheme::Pad,
            Binding::Mouse(_) => scheme == ControlScheme::Mouse,
            Binding::Pad(_) => scheme == ControlScheme::Pad,
        };
        self.of(action).iter().find(in_scheme).map_or("?".into(), |&binding| self.name(binding))
    }

    /// What the player would call `binding`.
    pub(crate) fn name(&self, binding: Binding) -> String {
        use GamepadButton::*;
        let name = match binding {
            Binding::Key(KeyCode::Escape) => "Esc",
            Binding::Key(KeyCode::ShiftLeft) => "Shift",
            Binding::Key(KeyCode::ShiftRight) => "Right Shift",
            Binding::Key(key) => return self.key_label(key),
            Binding::Mouse(button) => return format!("{button:?} click"),
            Binding::Pad(South) => "A",
            Binding::Pad(East) => "B",
            Binding::Pad(West) => "X",
            Binding::Pad(North) => "Y",
            Binding::Pad(LeftTrigger) => "LB",
            Binding::Pad(RightTrigger) => "RB",
            Binding::Pad(LeftTrigger2) => "LT",
            Binding::Pad(RightTrigger2) => "RT",
            Binding::Pad(other) => return format!("{other:?}").replace("DPad", ""),
        };
        name.into()
    }

    fn key_label(&self, key: KeyCode) -> String {
        let code = format!("{key:?}");
        if let Some(label) = self.engraved.get(&code) {
            return label.clone();
        }
        let replacements = [
            ("Comma", ","),
            ("Period", "."),
            ("Backquote", "`"),
            ("Key", ""),
            ("Digit", ""),
            ("Arrow", ""),
        ];
        replacements.into_iter().fold(code, |name, (from, to)| name.replace(from, to))
    }
}
