//! Best times and scores.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Document, Home, Shelf};
use crate::{
    Setup,
    client::{Notice, Session},
    data::{
        catalogue::LEVELS,
        level::{Category, Medal, Mode},
        tuning::Difficulty,
    },
    round::Report,
    sim::Outcome,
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
    const FILE: &str = "records.toml";
    const FORMAT: i64 = 1;
}

impl Records {
    /// What records of `setup` are filed under. It is safe as a file's name.
    ///
    /// Other difficulties and numbers of players have records of their own, and so has each version
    /// of a level that is not built in.
    pub fn key(setup: &Setup) -> String {
        let source = &setup.level.source;
        let mut key = match LEVELS.get(&source.name) {
            Some(built_in) if built_in == *source => source.name.clone(),
            _ => format!("own-{:016x}", xxh3_64(source.text.as_bytes())),
        };
        if setup.difficulty != Difficulty::Normal {
            key += &format!("-{}", setup.difficulty);
        }
        if setup.players > 1 {
            key += &format!("-{}p", setup.players);
        }
        key
    }

    /// The record for `setup`.
    pub fn of(&self, setup: &Setup) -> Record {
        self.levels.get(&Self::key(setup)).copied().unwrap_or_default()
    }
}

impl Record {
    fn of(report: &Report) -> Self {
        let won = report.outcome == Outcome::Won;
        Self {
            score: report.score,
            ticks: won.then(|| crate::seconds(report.seconds).0),
            medal: report.medal,
            flawless: won && report.damage == 0.0,
        }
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
    fn beats(self, old: Self, setup: &Setup) -> bool {
        match (setup.level.mode, setup.level.category) {
            (Mode::Ball, Category::Campaign) => {
                self.ticks.is_some_and(|ticks| old.ticks.is_none_or(|old| ticks < old))
            }
            _ => self.score > old.score,
        }
    }
}

/// Files the round that has just ended.
pub fn enter_result(
    home: Res<Home>,
    mut session: ResMut<Session>,
    mut records: ResMut<Records>,
    mut notice: ResMut<Notice>,
) {
    let (setup, report) = (session.round.setup().clone(), session.round.report());
    let (key, run) = (Records::key(&setup), Record::of(&report));
    if !session.is_standard()
        || !matches!(setup.level.category, Category::Campaign | Category::Endless)
    {
        return session.hand_in(None);
    }
    let next = match report.outcome {
        Outcome::Won => LEVELS.after(&report.level),
        _ => LEVELS.get(&report.level).map(|_| report.level.as_str()),
    };
    // Another copy of the game may have set a better record since this one read the file.
    let beaten = std::cell::Cell::new(true);
    home.change(&mut *records, &mut notice, |records: &mut Records| {
        let record = records.levels.entry(key.clone()).or_default();
        beaten.set(beaten.get() && run.beats(*record, &setup));
        record.merge(run);
        records.next = next.map(str::to_owned);
    });
    session.set_record = beaten.get();
    session.hand_in(beaten.get().then_some(Shelf::Best));
}
