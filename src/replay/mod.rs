//! Replays. One file holds both a round's inputs and its snapshots.
//!
//! Watching needs only the snapshots, and so works in any later release. Verifying and taking over
//! simulate the inputs again.

mod channels;
mod file;
mod frames;
mod inputs;
mod playback;
mod recorder;
mod rerun;
mod size;
mod trace;

use serde::{Deserialize, Serialize};

pub use file::{FORMAT, MAX_FILE_BYTES};
pub use playback::Playback;
pub use recorder::{MAX_LENGTH, Recorder};
pub use rerun::{Mismatch, Rerun};
#[cfg(all(test, feature = "client"))]
pub(crate) use size::FileSize;

use crate::{
    Fault, Setup,
    data::level::{Block, Level, Waypoint},
    round::Record,
    sim::{Checksum, Id, MatchState, Seat, SimEvent, Ticks, machines::Link},
};

/// The build that is running: the release, a hash of the simulation's source, and the platform.
pub fn this_game() -> String {
    use std::env::consts::{ARCH, OS};
    format!("{} ({}, {ARCH} {OS})", env!("CARGO_PKG_VERSION"), env!("CAROM_SIMULATION"))
}

/// A recorded round.
#[derive(Debug, Clone, PartialEq)]
pub struct Replay {
    metadata: Metadata,
    /// Each seat's commands, packed by `inputs`.
    commands: Vec<i32>,
    /// The snapshots, packed by `frames`. Each chunk starts with a keyframe.
    chunks: Vec<Vec<i32>>,
}

/// The part of a replay that is stored as JSON, where names keep their meaning between releases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Metadata {
    game: String,
    length: Ticks,
    start: inputs::Start,
    /// Each is made after the tick that it is stamped with.
    edits: Vec<(Ticks, inputs::StoredEdit)>,
    checksums: Vec<(Ticks, Checksum)>,
    #[serde(rename = "cast")]
    entities: frames::EntityTable,
    scenery: Vec<(Ticks, SceneryChange)>,
    #[serde(rename = "standings")]
    match_states: Vec<(Ticks, MatchState)>,
    events: Vec<(Ticks, SimEvent)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SceneryChange {
    #[serde(rename = "gone")]
    removed: Vec<Id>,
    #[serde(rename = "new")]
    added: Vec<(Id, Block, Option<crate::Kind>)>,
    /// How many waypoints are dropped from the start of the route, and those added at its end.
    /// A tuple, because the file holds it as a JSON array.
    route: (usize, Vec<Waypoint>),
    /// Joints and wires. Their ids are in `removed` when they go.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<Link>,
}

impl Replay {
    /// The build that recorded it, as [`this_game`] gave it.
    pub fn game(&self) -> &str {
        &self.metadata.game
    }

    /// How many ticks it holds.
    pub fn length(&self) -> Ticks {
        self.metadata.length
    }

    /// What the round was started from.
    pub fn setup(&self) -> Result<Setup, Fault> {
        self.metadata.start.setup()
    }

    /// The score and the verdict at its end.
    pub fn match_state(&self) -> MatchState {
        self.metadata
            .match_states
            .last()
            .map(|(_, match_state)| match_state.clone())
            .unwrap_or_default()
    }

    /// The record of the run, judged by the medals of `level`. Records are player one's.
    pub(crate) fn record(&self, level: &Level) -> Record {
        let mut damage_taken = 0.0;
        for &(_, event) in self.events() {
            if let SimEvent::Hit { seat: Some(Seat::One), damage, .. } = event {
                damage_taken += damage;
            }
        }
        Record::of_run(&self.match_state(), damage_taken, level)
    }

    /// Every event with its tick, in order.
    pub fn events(&self) -> &[(Ticks, SimEvent)] {
        &self.metadata.events
    }
}
