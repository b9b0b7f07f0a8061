//! What a sweep keeps of each round.

use serde::Serialize;
use strum::IntoEnumIterator;

use crate::{
    Round,
    data::{Weapon, level::MAX_PLAYERS},
    round::Report,
    sim::{KillCounts, Outcome, Reason, Seat, WeaponTally},
};

pub(crate) const RUN_COLUMNS: [&str; 9] =
    ["seed", "outcome", "reason", "ticks", "seconds", "score", "health", "damage", "checksum"];

/// One round. Serialised, it is in the order of [`RUN_COLUMNS`].
#[derive(Serialize)]
pub(crate) struct Run {
    pub seed: u64,
    pub outcome: Outcome,
    reason: Option<Reason>,
    ticks: u32,
    pub seconds: f32,
    pub score: u32,
    pub health: f32,
    pub damage: f32,
    checksum: String,
    #[serde(skip)]
    pub details: Details,
}

/// What only some measures need.
#[derive(PartialEq)]
pub(crate) struct Details {
    pub wave: u32,
    pub respawns: u32,
    pub kills_by: KillCounts,
    pub seats: [Option<SeatResult>; MAX_PLAYERS],
    /// The weapons that were fired.
    pub weapons: Box<[(Weapon, WeaponTally)]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SeatResult {
    pub has_won: bool,
    pub kills: u32,
    pub damage: f32,
}

impl Run {
    /// Whether the two went alike, to the tick. Checksums would differ by their seeds alone.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        let figures = |run: &Self| (run.outcome, run.ticks, run.score, run.health, run.damage);
        figures(self) == figures(other) && self.details == other.details
    }

    pub(crate) fn of(round: &Round) -> Self {
        let Report {
            seed,
            outcome,
            reason,
            ticks,
            seconds,
            score,
            health,
            damage,
            checksum,
            wave,
            kills,
            tally,
            ..
        } = round.report();
        let setup = round.setup();
        let winner = round.ended().and_then(|verdict| verdict.winner);
        let mut seats = [None; MAX_PLAYERS];
        for seat in Seat::iter().take(setup.seats()) {
            seats[seat.index()] = Some(SeatResult {
                has_won: winner.map_or(outcome == Outcome::Won, |side| side == setup.side_of(seat)),
                kills: kills[seat.index()],
                damage: tally.damage[seat.index()],
            });
        }
        let weapons = Weapon::iter().map(|weapon| (weapon, tally.weapons.of(weapon)));
        let details = Details {
            wave,
            respawns: tally.respawns,
            kills_by: tally.kills_by,
            seats,
            weapons: weapons.filter(|(_, tally)| tally.shots > 0).collect(),
        };
        Self {
            seed,
            outcome,
            reason,
            ticks: ticks.0,
            seconds,
            score,
            health,
            damage,
            checksum,
            details,
        }
    }
}
