//! The input actions, for leafwing, and a bit set of them.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};
use strum::EnumIter;

/// One thing that a key, a button or a stick can be bound to.
#[derive(
    Actionlike,
    Reflect,
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    EnumIter,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Forward,
    Back,
    Left,
    Right,
    AimUp,
    AimDown,
    AimLeft,
    AimRight,
    Throw,
    Shoot,
    Jump,
    Brake,
    /// Rolls the ball toward the pointer.
    Pull,
    LookLeft,
    LookRight,
    Retry,
    Pause,
    /// Opens the tuning panel.
    Panel,
    MenuUp,
    MenuDown,
    MenuLeft,
    MenuRight,
    Confirm,
    Cancel,
    SeekBack,
    SeekOn,
    StepBack,
    StepOn,
    Faster,
    Slower,
    FreeCamera,
    LookUp,
    LookDown,
    /// In a sandbox, switches the camera between the side and above.
    SideView,
    /// Pins the aim, while the tuning panel is open.
    PinAim,
    #[actionlike(DualAxis)]
    MoveStick,
    #[actionlike(DualAxis)]
    AimStick,
}

impl Action {
    /// Its name in the menus, if it can be rebound. What the menus themselves need cannot.
    pub(crate) fn title(self) -> Option<&'static str> {
        Some(match self {
            Self::Forward => "Forward",
            Self::Back => "Back up",
            Self::Left => "Left",
            Self::Right => "Right",
            Self::AimUp => "Aim up",
            Self::AimDown => "Aim down",
            Self::AimLeft => "Aim left",
            Self::AimRight => "Aim right",
            Self::Throw => "First weapon",
            Self::Shoot => "Second weapon",
            Self::Jump => "Jump",
            Self::Brake => "Brake",
            Self::Pull => "Roll to pointer",
            Self::LookLeft => "Look left",
            Self::LookRight => "Look right",
            Self::Retry => "Retry",
            Self::Panel => "Tuning panel",
            _ => return None,
        })
    }

    /// Whether both can be used in the same round, so that sharing a key is a conflict.
    pub(crate) fn can_conflict_with(self, other: Self) -> bool {
        let is_weapon = |action| matches!(action, Self::Throw | Self::Shoot);
        let is_ball_control = |action| {
            matches!(
                action,
                Self::Jump | Self::Brake | Self::Pull | Self::LookLeft | Self::LookRight
            )
        };
        let in_play = other.title().is_some() || other == Self::Pause;
        in_play
            && !(is_weapon(self) && is_ball_control(other)
                || is_ball_control(self) && is_weapon(other))
    }
}

/// A set of actions, with one bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ActionSet(pub u64);

impl ActionSet {
    pub(crate) fn has(self, action: Action) -> bool {
        self.0 & 1 << action as u32 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<Action> for ActionSet {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |set, action| set | 1 << action as u32))
    }
}
