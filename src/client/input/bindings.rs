//! Which key or button does what.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::{Action, Device, Scheme};

const DEAD_ZONE: f32 = 0.2;

/// A key, by its place on the keyboard, or a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
}

/// The bindings of all actions, most usual first.
#[derive(Resource, Debug, Clone)]
pub struct Bindings(Vec<(Action, Binding)>);

impl Default for Bindings {
    fn default() -> Self {
        use {Action::*, Binding::*, GamepadButton as Button, KeyCode::*};
        let table: [(Action, &[Binding]); _] = [
            (Forward, &[Key(KeyW)]),
            (Back, &[Key(KeyS)]),
            (Left, &[Key(KeyA)]),
            (Right, &[Key(KeyD)]),
            (AimUp, &[Key(ArrowUp)]),
            (AimDown, &[Key(ArrowDown)]),
            (AimLeft, &[Key(ArrowLeft)]),
            (AimRight, &[Key(ArrowRight)]),
            (
                Throw,
                &[
                    Mouse(MouseButton::Left),
                    Key(Space),
                    Pad(Button::RightTrigger2),
                    Pad(Button::RightTrigger),
                ],
            ),
            (
                Shoot,
                &[
                    Mouse(MouseButton::Right),
                    Key(ShiftLeft),
                    Key(ShiftRight),
                    Pad(Button::LeftTrigger2),
                    Pad(Button::LeftTrigger),
                ],
            ),
            (
                Jump,
                &[
                    Key(Space),
                    Mouse(MouseButton::Right),
                    Pad(Button::South),
                    Pad(Button::RightTrigger2),
                ],
            ),
            (
                Brake,
                &[
                    Key(ShiftLeft),
                    Key(ShiftRight),
                    Mouse(MouseButton::Middle),
                    Pad(Button::LeftTrigger2),
                    Pad(Button::West),
                ],
            ),
            (Pull, &[Mouse(MouseButton::Left)]),
            (LookLeft, &[Key(KeyQ)]),
            (LookRight, &[Key(KeyE)]),
            (Retry, &[Key(KeyR), Pad(Button::North)]),
            (Action::Pause, &[Key(Escape), Key(KeyP), Pad(Button::Start)]),
            (Panel, &[Key(F1), Key(Backquote), Pad(Button::Select)]),
            (MenuUp, &[Key(ArrowUp), Key(KeyW), Pad(Button::DPadUp)]),
            (MenuDown, &[Key(ArrowDown), Key(KeyS), Pad(Button::DPadDown)]),
            (MenuLeft, &[Key(ArrowLeft), Key(KeyA), Pad(Button::DPadLeft)]),
            (MenuRight, &[Key(ArrowRight), Key(KeyD), Pad(Button::DPadRight)]),
            (Confirm, &[Key(Enter), Key(NumpadEnter), Key(Space), Pad(Button::South)]),
            (Cancel, &[Key(Escape), Key(Backspace), Pad(Button::East)]),
        ];
        Self(
            table
                .iter()
                .flat_map(|&(action, bindings)| {
                    bindings.iter().map(move |&binding| (action, binding))
                })
                .collect(),
        )
    }
}

impl Bindings {
    /// The map for one device. A pad's map is tied to that pad, and holds nothing of any other.
    pub(super) fn input_map(&self, device: Device) -> InputMap<Action> {
        let mut map = InputMap::default();
        for &(action, binding) in &self.0 {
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
                GamepadStick::LEFT.with_circle_deadzone(DEAD_ZONE),
            )
            .insert_dual_axis(Action::AimStick, GamepadStick::RIGHT.with_circle_deadzone(DEAD_ZONE))
            .set_gamepad(pad);
        }
        map
    }

    /// What to press for `action` in `scheme`, for a prompt.
    pub fn label(&self, action: Action, scheme: Scheme) -> String {
        let fits = |binding: &Binding| match binding {
            Binding::Key(_) => scheme != Scheme::Pad,
            Binding::Mouse(_) => scheme == Scheme::Mouse,
            Binding::Pad(_) => scheme == Scheme::Pad,
        };
        let mut bound =
            self.0.iter().filter(|(bound, _)| *bound == action).map(|&(_, binding)| binding);
        bound.find(fits).map_or("?".into(), Binding::label)
    }
}

impl Binding {
    fn label(self) -> String {
        match self {
            Self::Key(KeyCode::Escape) => "Esc".into(),
            Self::Key(KeyCode::ShiftLeft) => "Shift".into(),
            Self::Key(key) => {
                format!("{key:?}").replace("Key", "").replace("Digit", "").replace("Arrow", "")
            }
            Self::Mouse(button) => format!("{button:?} click"),
            Self::Pad(button) => match button {
                GamepadButton::South => "A".into(),
                GamepadButton::East => "B".into(),
                GamepadButton::West => "X".into(),
                GamepadButton::North => "Y".into(),
                GamepadButton::LeftTrigger => "LB".into(),
                GamepadButton::RightTrigger => "RB".into(),
                GamepadButton::LeftTrigger2 => "LT".into(),
                GamepadButton::RightTrigger2 => "RT".into(),
                other => format!("{other:?}"),
            },
        }
    }
}
