//! The state that says which screen is up. `flow` and `menu` move between them.

use bevy::prelude::*;

/// What the player is looking at.
#[derive(States, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// The menus, over the autopilot's play.
    Title,
    /// A round.
    Playing,
    /// A replay.
    Watching,
    /// The pause menu, over a round or a replay.
    Paused,
    /// A round that has ended, under its result.
    Result,
}
