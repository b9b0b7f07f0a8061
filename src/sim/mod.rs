//! The simulation: bodies, vehicles and the mechanics that all modes share.
//!
//! Nothing here asks which mode is running, reads a clock or draws.

mod checksum;
mod command;
mod event;
mod fit;
mod identity;
pub mod mechanics;
pub mod physics;
mod scenery;
mod snapshot;
mod spawn;
mod spawn_point;
mod standing;
mod throw;
mod tick;
pub mod vehicles;
pub mod weapons;

use bevy::prelude::*;

pub use checksum::{Checksum, Track, Tracked};
pub use command::{Buttons, Command, Controls, Seats};
pub use event::{Cause, Event, Events, Feat, Tally};
pub use identity::{Blame, Id, Seat, Side, Size};
pub use physics::{Hit, Layer, Layers, Probe};
pub use scenery::{Fixed, Route, Scenery, resurvey};
pub use snapshot::{Observer, Snapshot, Thing};
pub use spawn::{Owner, Populate, spawn, spawn_block, spawn_owned};
pub use spawn_point::find_spawn_point;
pub use standing::{Outcome, Reason, Standing, Verdict, undecided};
pub use throw::{Flight, Lob, Throw, fall_time, heading, yaw_of};
pub use tick::{Clock, DT, Dice, Phase, TICKS_PER_SECOND, Tick, Ticks, seconds};

/// Adds the [`Tick`] schedule and all that runs in it, short of any mode's rules.
///
/// The app needs a [`Tuning`](crate::Tuning) and [`Dice`].
pub fn plugin(app: &mut App) {
    app.add_plugins((
        tick::plugin,
        identity::plugin,
        command::plugin,
        event::plugin,
        standing::plugin,
        fit::plugin,
        scenery::plugin,
        physics::plugin,
        vehicles::plugin,
        weapons::plugin,
        mechanics::plugin,
    ));
}
