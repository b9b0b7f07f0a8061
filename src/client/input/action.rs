//! Everything that a player can ask for.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use strum::EnumIter;

/// One thing that a key, a button or a stick can be bound to.
#[derive(Actionlike, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, EnumIter)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Action {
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
    #[actionlike(DualAxis)]
    MoveStick,
    #[actionlike(DualAxis)]
    AimStick,
}

/// A set of actions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Actions(pub u64);

impl Actions {
    pub fn has(self, action: Action) -> bool {
        self.0 & 1 << action as u32 != 0
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |set, action| set | 1 << action as u32))
    }
}
