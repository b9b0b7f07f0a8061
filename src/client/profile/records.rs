//! Best times and scores.

use std::{cell::Cell, collections::BTreeMap};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use xxhash_rust::xxh3::xxh3_64;

use super::{Archive, Document, Home};
use crate::{
    Level, Setup,
    client::{Notice, Session},
    data::{
        catalogue::LEVELS,
        home,
        level::{Category, Medal, Mode},
        tuning::Difficulty,
    },
    replay::Replay,
    sim::{Event, Outcome, Seat, Standing},
};

/// All records.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    /// The level that "Continue" starts.
    pub next: Option<String>,
    /// By [`Records::key`].
    pub levels: BTreeMap<String, Record>,
}

/// The best that has been done on one level. Each figure may come from another run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// The highest score.
    pub score: u32,
    /// The quickest win, in ticks.
    pub ticks: Option<u32>,
    /// The best medal.
    pub medal: Option<Medal>,
    /// Whether it has been won without damage.
    pub flawless: bool,
}

impl Document for Records {
    const FILE: &str = home::RECORDS;
    const FORMAT: u32 = 1;
}

impl Records {
    /// What records of `setup` are filed under. It is safe as a file's name.
    ///
    /// Other numbers of players have records of their own, and so do other difficulties where there
    /// are enemies, and each version of a level that is not built in.
    pub fn key(setup: &Setup) -> String {
        Self::keys(setup).swap_remove(0)
    }

    /// [`Records::key`], and then the keys under which release 0.1 split a level with no enemies by difficulty.
    pub(super) fn keys(setup: &Setup) -> Vec<String> {
        let source = &setup.level.source;
        let level = if is_built_in(&setup.level) {
            source.name.clone()
        } else {
            format!("own-{:016x}", xxh3_64(source.text.as_bytes()))
        };
        let players =
            if setup.players > 1 { format!("-{}p", setup.players) } else { String::new() };
        let key = |difficulty| match difficulty {
            Difficulty::Normal => format!("{level}{players}"),
            other => format!("{level}-{other}{players}"),
        };
        if setup.level.has_enemies() {
            return vec![key(setup.difficulty)];
        }
        let others = Difficulty::iter().filter(|&other| other != Difficulty::Normal);
        [Difficulty::Normal].into_iter().chain(others).map(key).collect()
    }

    /// The record for `setup`.
    pub fn of(&self, setup: &Setup) -> Record {
        let mut record = Record::default();
        for found in Self::keys(setup).iter().filter_map(|key| self.levels.get(key)) {
            record.merge(*found);
        }
        record
    }

    fn set(&mut self, setup: &Setup, record: Record) {
        for key in Self::keys(setup) {
            self.levels.remove(&key);
        }
        self.levels.insert(Self::key(setup), record);
    }
}

fn is_built_in(level: &Level) -> bool {
    LEVELS.get(&level.source.name).is_some_and(|built_in| built_in == level.source)
}

/// Whether the best run of `level` is the quickest, and not the highest scoring.
fn is_race(level: &Level) -> bool {
    (level.mode, level.category) == (Mode::Ball, Category::Campaign)
}

impl Record {
    /// The record of one run, in which player one took `damage`.
    fn of(standing: &Standing, damage: f32, level: &Level) -> Self {
        let won = standing.verdict.filter(|verdict| verdict.outcome == Outcome::Won);
        let time = won.map(|verdict| verdict.decided);
        Self {
            score: standing.score,
            ticks: time.map(|time| time.0),
            medal: time.and_then(|time| level.medal(time.as_seconds())),
            flawless: won.is_some() && damage == 0.0,
        }
    }

    pub(super) fn of_replay(replay: &Replay, level: &Level) -> Self {
        let damage = replay.events().iter().map(|(_, event)| match *event {
            Event::Hit { seat: Some(Seat::One), damage, .. } => damage,
            _ => 0.0,
        });
        Self::of(&replay.standing(), damage.sum(), level)
    }

    fn merge(&mut self, other: Self) {
        *self = Self {
            score: self.score.max(other.score),
            ticks: self.ticks.into_iter().chain(other.ticks).min(),
            medal: self.medal.max(other.medal),
            flawless: self.flawless || other.flawless,
        };
    }

    /// Whether this run is the one to keep: the quickest in a race, and otherwise the highest scoring.
    pub(super) fn beats(self, old: Self, level: &Level) -> bool {
        if is_race(level) {
            self.ticks.is_some_and(|ticks| old.ticks.is_none_or(|old| ticks < old))
        } else {
            self.score > old.score
        }
    }
}

/// How a decided round compares with the record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    /// It was tuned or assisted, or its level keeps no records.
    Unranked,
    /// There has been a better run.
    NotBest,
    /// It is the new record.
    Best,
    /// It would be the new record, had the file been saved.
    BestUnsaved,
}

/// Files a round as soon as it is decided, since the player may leave before its result is shown.
pub fn file_result(
    home: Res<Home>,
    archive: Res<Archive>,
    mut session: ResMut<Session>,
    mut records: ResMut<Records>,
    mut notice: ResMut<Notice>,
) {
    let round = &session.round;
    let Some(verdict) = round.standing().verdict.filter(|_| session.rank.is_none()) else { return };
    let (setup, level) = (round.setup(), &round.setup().level);
    if !session.is_standard() || !matches!(level.category, Category::Campaign | Category::Endless) {
        session.rank = Some(Rank::Unranked);
        return;
    }
    let run = Record::of(round.standing(), round.tally().damage[Seat::One.index()], level);
    let next = match verdict.outcome {
        _ if !is_built_in(level) => None,
        Outcome::Won => LEVELS.after(&level.source.name),
        _ => Some(level.source.name.as_str()),
    };
    // If the records were lost, the best replay still shows what there is to beat.
    let has_record = records.of(setup).beats(Record::default(), level);
    let recovered = if has_record { None } else { archive.best_record(setup) };
    // Another copy of the game may have set a better record since this one read the file.
    let is_best = Cell::new(true);
    let saved = home.change(&mut *records, &mut notice, |records: &mut Records| {
        let mut record = records.of(setup);
        record.merge(recovered.unwrap_or_default());
        is_best.set(is_best.get() && run.beats(record, level));
        record.merge(run);
        records.set(setup, record);
        if let Some(next) = next {
            records.next = Some(next.into());
        }
    });
    session.rank = Some(match (is_best.get(), saved) {
        (false, _) => Rank::NotBest,
        (true, true) => Rank::Best,
        (true, false) => Rank::BestUnsaved,
    });
}
