//! High scores: the best results on a level, and how two runs are compared.

use serde::{Deserialize, Serialize};

use crate::{
    data::level::{Level, Medal},
    modes::{self, Ranking},
    sim::{MatchState, Outcome},
};

/// The best results on one level. Each field may come from a different run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Record {
    pub score: u32,
    /// The quickest win, in ticks.
    pub ticks: Option<u32>,
    pub medal: Option<Medal>,
    /// Whether it has been won without damage.
    pub flawless: bool,
}

impl Record {
    /// The record of one run, in which the player took `damage`.
    pub(crate) fn of_run(match_state: &MatchState, damage: f32, level: &Level) -> Self {
        let win = match_state.verdict.filter(|verdict| verdict.outcome == Outcome::Won);
        let time = win.map(|verdict| verdict.decided);
        Self {
            score: match_state.score,
            ticks: time.map(|time| time.0),
            medal: time.and_then(|time| level.medal(time.as_seconds())),
            flawless: win.is_some() && damage == 0.0,
        }
    }

    /// Keeps the better value of each field.
    pub(crate) fn merge(&mut self, other: Self) {
        self.score = self.score.max(other.score);
        self.ticks = [self.ticks, other.ticks].into_iter().flatten().min();
        self.medal = self.medal.max(other.medal);
        self.flawless |= other.flawless;
    }

    /// Whether this run is better than `old`, by the ranking of the level's mode.
    pub(crate) fn beats(self, old: Self, level: &Level) -> bool {
        match modes::info(level).ranking {
            Ranking::Time => {
                self.ticks.is_some_and(|ticks| old.ticks.is_none_or(|old| ticks < old))
            }
            Ranking::Score => self.score > old.score,
            Ranking::None => false,
        }
    }
}
