//! The summary of a round that `carom sim` prints.

use std::fmt;

use serde::Serialize;

use super::{Record, Round};
use crate::{
    data::level::{MAX_PLAYERS, Medal, Mode},
    sim::{Outcome, Reason, Seat, Side, Tally, Ticks},
};

/// A summary of a round so far. Serialised, this is the output of `--json`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Report {
    /// The level's id or path.
    pub level: String,
    /// Its mode.
    pub mode: Mode,
    /// The RNG seed.
    pub seed: u64,
    /// Ticks simulated.
    pub ticks: Ticks,
    /// Seconds until the round was decided, or so far.
    pub seconds: f32,
    /// Running, won or lost.
    pub outcome: Outcome,
    /// Why it ended.
    pub reason: Option<Reason>,
    /// The award for a quick win.
    pub medal: Option<Medal>,
    /// Points scored.
    pub score: u32,
    /// Player one's health.
    pub health: f32,
    /// All the damage that player one took.
    pub damage: f32,
    /// Lives left, where they are counted.
    pub lives: Option<u32>,
    /// Waves begun.
    pub wave: u32,
    /// Each seat's kills.
    pub kills: [u32; MAX_PLAYERS],
    /// The first seat, from 1, of the side that won a match.
    pub winner: Option<usize>,
    /// Rigid bodies in the world.
    pub bodies: usize,
    /// Running totals of events.
    pub tally: Tally,
    /// The value of [`Round::checksum`].
    pub checksum: String,
}

impl Round {
    /// The record of this run. Records are player one's.
    pub(crate) fn record(&self) -> Record {
        Record::of_run(
            self.match_state(),
            self.tally().damage[Seat::One.index()],
            &self.setup.level,
        )
    }

    /// Summarises the round so far.
    pub fn report(&self) -> Report {
        let snapshot = self.snapshot();
        let level = &self.setup.level;
        let seconds = self.ended().map_or(self.now(), |verdict| verdict.decided).as_seconds();
        Report {
            level: level.source.name.clone(),
            mode: level.mode,
            seed: self.setup.seed,
            ticks: self.now(),
            seconds,
            outcome: self.outcome(),
            reason: self.ended().map(|verdict| verdict.reason),
            medal: if self.outcome() == Outcome::Won { level.medal(seconds) } else { None },
            score: snapshot.match_state.score,
            health: snapshot
                .player(Seat::One)
                .and_then(|player| player.health)
                .map_or(0.0, |health| health.left),
            damage: self.tally().damage[Seat::One.index()],
            lives: snapshot.match_state.lives,
            wave: snapshot.match_state.wave,
            kills: snapshot.match_state.kills,
            winner: match self.ended().and_then(|verdict| verdict.winner) {
                Some(Side::Team(seat)) => Some(seat.index() + 1),
                _ => None,
            },
            bodies: self.bodies(),
            tally: self.tally().clone(),
            checksum: self.checksum().to_string(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, seed, outcome, seconds, score, health, checksum, .. } = self;
        write!(f, "{level}, seed {seed}: {outcome}")?;
        if let Some(reason) = self.reason {
            write!(f, " ({reason})")?;
        }
        write!(f, " after {seconds:.2} s; score {score}, health {health:.1}, checksum {checksum}")
    }
}
