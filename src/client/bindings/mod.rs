//! Which key or button does what.

mod action;
mod device;

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

pub(crate) use action::{Action, Actions};
pub(crate) use device::{Device, Scheme};

/// A key, by its place on the keyboard, or a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
}

/// The player's changes to the usual bindings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bindings {
    changed: BTreeMap<Action, Vec<Binding>>,
    /// What the player's keyboard layout has on each key that is not as on a US one.
    engraved: BTreeMap<String, String>,
}

/// Five taps of Shift open Windows' Sticky Keys dialog, so prompts show this key, which does the same.
const INSTEAD_OF_SHIFT: Binding = Binding::Key(KeyCode::KeyF);

fn usual(action: Action) -> &'static [Binding] {
    use Binding::*;
    use GamepadButton as Button;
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
            Pad(Button::RightTrigger2),
            Pad(Button::RightTrigger),
        ],
        Action::Shoot => &[
            Mouse(MouseButton::Right),
            INSTEAD_OF_SHIFT,
            Key(ShiftLeft),
            Key(ShiftRight),
            Pad(Button::LeftTrigger2),
            Pad(Button::LeftTrigger),
        ],
        Action::Jump => {
            &[Key(Space), Mouse(MouseButton::Right), Pad(Button::South), Pad(Button::RightTrigger2)]
        }
        Action::Brake => &[
            INSTEAD_OF_SHIFT,
            Key(ShiftLeft),
            Key(ShiftRight),
            Mouse(MouseButton::Middle),
            Pad(Button::LeftTrigger2),
            Pad(Button::West),
        ],
        Action::Pull => &[Mouse(MouseButton::Left)],
        Action::LookLeft => &[Key(KeyQ)],
        Action::LookRight => &[Key(KeyE)],
        Action::Retry => &[Key(KeyR), Pad(Button::North)],
        Action::Panel => &[Key(F1), Key(Backquote), Pad(Button::Select)],
        Action::Pause => &[Key(Escape), Pad(Button::Start)],
        Action::MenuUp => &[Key(ArrowUp), Key(KeyW), Pad(Button::DPadUp)],
        Action::MenuDown => &[Key(ArrowDown), Key(KeyS), Pad(Button::DPadDown)],
        Action::MenuLeft => &[Key(ArrowLeft), Key(KeyA), Pad(Button::DPadLeft)],
        Action::MenuRight => &[Key(ArrowRight), Key(KeyD), Pad(Button::DPadRight)],
        Action::Confirm => &[Key(Enter), Key(NumpadEnter), Key(Space), Pad(Button::South)],
        Action::Cancel => &[Key(Escape), Key(Backspace), Pad(Button::East)],
        Action::SeekBack => &[Key(ArrowLeft), Pad(Button::DPadLeft)],
        Action::SeekOn => &[Key(ArrowRight), Pad(Button::DPadRight)],
        Action::Faster => &[Key(ArrowUp), Pad(Button::DPadUp)],
        Action::Slower => &[Key(ArrowDown), Pad(Button::DPadDown)],
        Action::StepBack => &[Key(Comma), Pad(Button::LeftTrigger)],
        Action::StepOn => &[Key(Period), Pad(Button::RightTrigger)],
        Action::FreeCamera => &[Key(KeyC), Pad(Button::West)],
        Action::LookUp => &[Key(KeyR)],
        Action::LookDown => &[Key(KeyF)],
        Action::MoveStick | Action::AimStick => &[],
    }
}

impl Binding {
    /// Whether it is on a gamepad.
    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

impl Bindings {
    /// The bindings of `action`, most usual first. Those of the menus cannot be changed.
    pub(crate) fn of(&self, action: Action) -> Vec<Binding> {
        if action.title().is_none() {
            return usual(action).to_vec();
        }
        if let Some(own) = self.changed.get(&action) {
            return own.clone();
        }
        // Settings from before that key had a use may have given it to something else.
        let is_taken = self
            .changed
            .iter()
            .any(|(&other, own)| action.goes_with(other) && own.contains(&INSTEAD_OF_SHIFT));
        let is_free = |binding: &Binding| *binding != INSTEAD_OF_SHIFT || !is_taken;
        usual(action).iter().copied().filter(is_free).collect()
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

    /// Puts the pad's bindings, or those of keyboard and mouse, back as they were.
    pub(crate) fn restore(&mut self, pad: bool) {
        self.changed.retain(|&action, bindings| {
            bindings.retain(|binding| binding.is_pad() != pad);
            bindings.extend(usual(action).iter().filter(|binding| binding.is_pad() == pad));
            bindings.len() != usual(action).len()
                || !bindings.iter().all(|binding| usual(action).contains(binding))
        });
    }

    /// Another action that shares a binding with `action`, and is wanted at the same time.
    pub(crate) fn conflict(&self, action: Action, pad: bool) -> Option<Action> {
        let shares = |other: Action| {
            self.of(action)
                .iter()
                .any(|binding| binding.is_pad() == pad && self.of(other).contains(binding))
        };
        Action::iter().find(|&other| other != action && action.goes_with(other) && shares(other))
    }

    /// Whether a press of `key` that types `character` tells something new of the layout.
    pub(crate) fn is_news(&self, key: KeyCode, character: &str) -> bool {
        self.name(Binding::Key(key)) != character.to_uppercase()
    }

    pub(crate) fn engrave(&mut self, key: KeyCode, character: &str) {
        self.engraved.insert(format!("{key:?}"), character.to_uppercase());
    }

    /// The map for one device. A pad's map is tied to that pad, and holds nothing of any other.
    pub(crate) fn input_map(&self, device: Device, dead_zone: f32) -> InputMap<Action> {
        let mut map = InputMap::default();
        for (action, binding) in Action::iter()
            .flat_map(|action| self.of(action).into_iter().map(move |binding| (action, binding)))
        {
            match (binding, device) {
                (Binding::Key(key), Device::Keyboard) => map.insert(action, key),
                (Binding::Mouse(button), Device::Keyboard) => map.insert(action, button),
                (Binding::Pad(button), Device::Pad(_)) => map.insert(action, button),
                _ => continue,
            };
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
    pub(crate) fn label(&self, action: Action, scheme: Scheme) -> String {
        let fits = |binding: &&Binding| match binding {
            Binding::Key(_) => scheme != Scheme::Pad,
            Binding::Mouse(_) => scheme == Scheme::Mouse,
            Binding::Pad(_) => scheme == Scheme::Pad,
        };
        self.of(action).iter().find(fits).map_or("?".into(), |&binding| self.name(binding))
    }

    /// What the player would call `binding`.
    pub(crate) fn name(&self, binding: Binding) -> String {
        use GamepadButton::*;
        let known = match binding {
            Binding::Key(KeyCode::Escape) => "Esc",
            Binding::Key(KeyCode::ShiftLeft) => "Shift",
            Binding::Key(KeyCode::ShiftRight) => "Right Shift",
            Binding::Key(key) => {
                let code = format!("{key:?}");
                let marks = [
                    ("Comma", ","),
                    ("Period", "."),
                    ("Backquote", "`"),
                    ("Key", ""),
                    ("Digit", ""),
                    ("Arrow", ""),
                ];
                return self.engraved.get(&code).cloned().unwrap_or_else(|| {
                    marks.into_iter().fold(code, |name, (from, to)| name.replace(from, to))
                });
            }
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
        known.into()
    }
}
