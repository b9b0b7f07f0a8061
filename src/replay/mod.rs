//! Replays. One file holds both a round's inputs and what was seen of it.
//!
//! Watching needs only what was seen, and so works in any later release. Verifying and taking over
//! simulate the inputs again.

mod channels;
mod file;
mod film;
mod inputs;
mod playback;
mod recorder;
mod rerun;
mod size;

use serde::{Deserialize, Serialize};

pub use file::{FORMAT, MAX_FILE_BYTES};
pub use playback::Playback;
pub use recorder::{MAX_LENGTH, Recorder};
pub use rerun::{Mismatch, Rerun};
#[cfg(all(test, feature = "client"))]
pub(crate) use size::FileSize;

use crate::{
    Fault, Setup,
    data::level::{Block, Waypoint},
    sim::{Checksum, Event, Id, Standing, Ticks},
};

/// The build that is running: the release, a hash of the simulation's source, and the platform.
pub fn this_game() -> String {
    use std::env::consts::{ARCH, OS};
    format!("{} ({}, {ARCH} {OS})", env!("CARGO_PKG_VERSION"), env!("CAROM_SIMULATION"))
}

/// A recorded round.
#[derive(Debug, Clone, PartialEq)]
pub struct Replay {
    story: Story,
    /// Each seat's commands, packed by `inputs`.
    commands: Vec<i32>,
    /// The snapshots, packed by `film`. Each reel starts with a keyframe.
    reels: Vec<Vec<i32>>,
}

/// The part of a replay that is stored as JSON, where names keep their meaning between releases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Story {
    game: String,
    length: Ticks,
    start: inputs::Start,
    /// Each is made after the tick that it is stamped with.
    edits: Vec<(Ticks, inputs::StoredEdit)>,
    checksums: Vec<(Ticks, Checksum)>,
    cast: film::Cast,
    scenery: Vec<(Ticks, SceneryChange)>,
    standings: Vec<(Ticks, Standing)>,
    events: Vec<(Ticks, Event)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SceneryChange {
    gone: Vec<Id>,
    new: Vec<(Id, Block, Option<crate::Kind>)>,
    /// How many waypoints are dropped from the start of the route, and those added at its end.
    route: (usize, Vec<Waypoint>),
}

impl Replay {
    /// The build that recorded it, as [`this_game`] gave it.
    pub fn game(&self) -> &str {
        &self.story.game
    }

    /// How many ticks it holds.
    pub fn length(&self) -> Ticks {
        self.story.length
    }

    /// What the round was started from.
    pub fn setup(&self) -> Result<Setup, Fault> {
        self.story.start.setup()
    }

    /// The score and the verdict at its end.
    pub fn standing(&self) -> Standing {
        self.story.standings.last().map(|(_, standing)| standing.clone()).unwrap_or_default()
    }

    /// All that happened, in order.
    pub fn events(&self) -> &[(Ticks, Event)] {
        &self.story.events
    }
}
