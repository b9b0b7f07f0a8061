//! The simulation: bodies, vehicles and the mechanics that all modes share.
//!
//! Nothing here asks which mode is running, reads a clock or draws.

#[deny(clippy::wildcard_enum_match_arm)]
pub(crate) mod archetypes;
mod checksum;
mod command;
mod event;
mod identity;
pub mod machines;
mod match_state;
pub mod mechanics;
pub(crate) mod physics;
mod rng;
mod scenery;
mod shot_path;
mod snapshot;
#[deny(clippy::wildcard_enum_match_arm)]
mod spawn;
mod spawn_point;
mod throw;
mod tick;
pub mod vehicles;
mod weapon_tally;
pub mod weapons;

use bevy::prelude::*;

pub use checksum::{Checksum, Track, Tracked};
pub(crate) use command::Controls;
pub use command::{Buttons, Command, SeatCommands};
pub use event::{Cause, Feat, KillCounts, KillMethod, SimEvent, SimEvents, Tally};
pub use identity::{Attribution, Firing, Id, Seat, Side, Size};
pub(crate) use match_state::undecided;
pub use match_state::{MatchState, Outcome, Reason, Verdict};
pub use physics::{CollisionLayer, Contact, Hit, LayerMask, PhysicsQuery, SpatialQuery};
pub use rng::SimRng;
pub use scenery::Scenery;
pub(crate) use scenery::{Route, StaticGeometry, refresh_scenery};
pub use shot_path::{ShotPath, ShotTracer};
pub(crate) use snapshot::SnapshotQuery;
pub use snapshot::{Snapshot, Thing};
pub use spawn::spawn;
pub(crate) use spawn::{Owner, SpawnLevel, spawn_block, spawn_owned};
pub(crate) use spawn_point::find_spawn_point;
pub use throw::{Flight, Throw, heading};
pub(crate) use throw::{fall_time, yaw_of};
pub use tick::{Clock, DT, Phase, TICKS_PER_SECOND, Tick, Ticks, seconds};
pub use weapon_tally::{WeaponTallies, WeaponTally};

/// Adds the [`Tick`] schedule and its systems, except for the mode's rules.
///
/// The app needs a [`Tuning`](crate::Tuning) and [`SimRng`].
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        tick::plugin,
        identity::plugin,
        command::plugin,
        event::plugin,
        match_state::plugin,
        archetypes::plugin,
        scenery::plugin,
        physics::plugin,
        vehicles::plugin,
        weapons::plugin,
        mechanics::plugin,
        machines::plugin,
        snapshot::plugin,
    ));
}
