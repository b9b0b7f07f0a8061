//! Score and outcome. A mode's rules write them; nothing else does.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::Display;

use super::{Ticks, Track};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Standing>().track::<Standing>();
}

/// How a round stands.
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
}

/// The decision of a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// What decided it.
    pub reason: Reason,
    /// When.
    pub decided: Ticks,
    /// When the round ends, having played on to show it.
    pub ends: Ticks,
}

impl Verdict {
    /// Won or lost.
    pub fn outcome(self) -> Outcome {
        match self.reason {
            Reason::Goal | Reason::Cleared => Outcome::Won,
            Reason::Destroyed | Reason::TimeUp => Outcome::Lost,
        }
    }
}

/// The score, and the verdict once there is one.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The players' points.
    pub score: u32,
    /// The first verdict stands.
    pub verdict: Option<Verdict>,
}

impl Standing {
    /// The verdict, if the round has ended by `now`.
    pub fn ended(&self, now: Ticks) -> Option<Verdict> {
        self.verdict.filter(|verdict| verdict.ends <= now)
    }
}
