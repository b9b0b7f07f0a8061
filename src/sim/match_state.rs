//! Score and outcome. A mode's rules write them; nothing else does.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::Display;

use super::{Side, Ticks, Track};
use crate::data::level::MAX_PLAYERS;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MatchState>().track::<MatchState>();
}

/// A run condition for systems that could change the result: true until there is a verdict.
pub(crate) fn undecided(match_state: Res<MatchState>) -> bool {
    match_state.verdict.is_none()
}

/// Whether a round is still running, won or lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    /// Not over yet.
    Running,
    /// The players won.
    Won,
    /// The players lost.
    Lost,
}

/// Why a round ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    /// A player reached the goal.
    Goal,
    /// No enemy is left.
    Cleared,
    /// No player is left.
    Destroyed,
    /// The countdown reached zero.
    TimeUp,
    /// A monster reached the ground.
    Overrun,
    /// A side made the kills that win a match.
    Kills,
}

/// The result of a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// Won or lost, for player one.
    pub outcome: Outcome,
    /// The side that won a match, unless it was drawn.
    pub winner: Option<Side>,
    /// What decided it.
    pub reason: Reason,
    /// The tick in which it was decided.
    pub decided: Ticks,
    /// The tick in which the round ends. It runs on for a moment to show the result.
    pub ends: Ticks,
}

/// The score, and the verdict once there is one.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MatchState {
    /// The players' points.
    pub score: u32,
    /// The score multiplier, minus one.
    pub combo: u32,
    /// Each seat's kills.
    pub kills: [u32; MAX_PLAYERS],
    /// Lives left, the present one included, where they are counted.
    pub lives: Option<u32>,
    /// Waves begun so far.
    pub wave: u32,
    /// The result. Once set, it does not change.
    pub verdict: Option<Verdict>,
}

impl MatchState {
    /// The verdict, if the round has ended by `now`.
    pub fn ended(&self, now: Ticks) -> Option<Verdict> {
        self.verdict.filter(|verdict| verdict.ends <= now)
    }
}
