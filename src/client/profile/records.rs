//! Records: the best time and score on each level, and how a round ranks against them.

use std::{cell::Cell, collections::BTreeMap};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use xxhash_rust::xxh3::xxh3_64;

use super::{Document, ReplayFolder, ReplayStore, SaveFolder};
use crate::{
    Level, Setup,
    client::{
        common::Notice,
        source::{LocalRound, RoundSource, ViewState},
    },
    data::{catalogue::LEVELS, tuning::Difficulty},
    modes::Ranking,
    round::Record,
    sim::Outcome,
    storage,
};

#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Records {
    /// The level that "Continue" starts.
    pub next: Option<String>,
    /// By [`Records::key`].
    pub levels: BTreeMap<String, Record>,
}

impl Document for Records {
    const FILE: &str = storage::RECORDS;
    const FORMAT: u32 = 1;
}

impl Records {
    /// What records of `setup` are filed under. It is safe as a file's name.
    ///
    /// Other numbers of players have records of their own, and so do other difficulties where there
    /// are enemies, and each version of a level that is not built in.
    pub(crate) fn key(setup: &Setup) -> String {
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
    pub(crate) fn of(&self, setup: &Setup) -> Record {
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

/// How a decided round compares with the record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rank {
    /// It was tuned or assisted, or its level keeps no records.
    Unranked,
    /// There has been a better run.
    NotBest,
    /// It is the new record.
    Best,
    /// It would be the new record, had the file been saved.
    BestUnsaved,
}

/// The rank of the round on screen, once it is decided.
#[derive(Resource, Default)]
pub(crate) struct RoundRank(pub Option<Rank>);

/// Saves a round's record as soon as it is decided, since the player may leave before its result.
pub(crate) fn save_result(
    save_folder: Res<SaveFolder>,
    replay_store: Res<ReplayStore>,
    view: Res<ViewState>,
    mut source: ResMut<RoundSource>,
    mut rank: ResMut<RoundRank>,
    mut records: ResMut<Records>,
    mut notice: ResMut<Notice>,
) {
    let Some(verdict) = view.latest.match_state.verdict else { return };
    if rank.0.is_some() {
        return;
    }
    let run = match source.local().and_then(LocalRound::record) {
        Some(run) if view.mode.ranking != Ranking::None => run,
        _ => {
            rank.0 = Some(Rank::Unranked);
            return;
        }
    };

    let setup = source.setup();
    let level = &*view.level;
    let next = if !is_built_in(level) {
        None
    } else if verdict.outcome == Outcome::Won {
        level.next_id()
    } else {
        Some(level.source.name.as_str())
    };
    // If the records were lost, the best replay still shows what there is to beat.
    let has_record = records.of(setup).beats(Record::default(), level);
    let recovered = if has_record { None } else { replay_store.best_record(setup) };

    // Another copy of the game may have set a better record since this one read the file.
    let is_best = Cell::new(true);
    let saved = save_folder.change(&mut *records, &mut notice, |records: &mut Records| {
        let mut record = records.of(setup);
        record.merge(recovered.unwrap_or_default());
        is_best.set(is_best.get() && run.beats(record, level));
        record.merge(run);
        records.set(setup, record);
        if let Some(next) = next {
            records.next = Some(next.into());
        }
    });

    rank.0 = Some(match (is_best.get(), saved) {
        (false, _) => Rank::NotBest,
        (true, true) => Rank::Best,
        (true, false) => Rank::BestUnsaved,
    });
    if is_best.get()
        && let Some(round) = source.local_mut()
    {
        replay_store.save_when_finished(round, &[ReplayFolder::Recent, ReplayFolder::Best]);
    }
}
