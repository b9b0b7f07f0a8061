//! How a round's inputs are stored: its start, its edits and its commands.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Command, Fault, Level, Setup, Tuning,
    data::{
        Source,
        level::{MAX_PLAYERS, Object},
        tuning::{Difficulty, Key, Overrides},
    },
    round::Edit,
    sim::Id,
};

/// Tuning values by name.
type TuningValues = BTreeMap<String, f32>;

fn values_by_name(overrides: &Overrides) -> TuningValues {
    overrides.iter().map(|(key, value)| (key.name.clone(), value)).collect()
}

/// A key that this release no longer has is left out. The round then plays, but may not verify.
fn known_keys(values: &TuningValues) -> impl Iterator<Item = (&'static Key, f32)> {
    Key::all().filter_map(|key| Some((key, *values.get(&key.name)?)))
}

/// A [`Setup`] as the file stores it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Start {
    level: Source,
    /// Every key, so that a change to the built-in tuning does not change the round.
    tuning: TuningValues,
    seed: u64,
    players: usize,
    teams: bool,
    difficulty: Difficulty,
}

impl Start {
    pub(crate) fn new(setup: &Setup) -> Self {
        let Setup { seed, players, teams, difficulty, .. } = *setup;
        let tuning = setup.tuning();
        let tuning = Key::all().map(|key| (key.name.clone(), key.get(&tuning))).collect();
        Self { level: setup.level.source.clone(), tuning, seed, players, teams, difficulty }
    }

    pub(crate) fn setup(&self) -> Result<Setup, Fault> {
        let Self { seed, players, teams, difficulty, .. } = *self;
        let setup = Setup::new(Level::parse_recorded(self.level.clone())?);
        let tuning = Tuning::default().with(&known_keys(&self.tuning).collect());
        Ok(Setup {
            overrides: tuning.changes_from(&setup.tuning()),
            seed,
            players: players.clamp(1, MAX_PLAYERS),
            teams,
            difficulty,
            ..setup
        })
    }

    pub(crate) fn level_bytes(&self) -> usize {
        self.level.text.len()
    }
}

/// An [`Edit`] as the file stores it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum StoredEdit {
    /// The keys that it changed.
    Retune(TuningValues),
    Place(Object),
    Move(Id, Vec3),
    Delete(Id),
}

impl StoredEdit {
    pub(crate) fn new(edit: &Edit, before: &Tuning, after: &Tuning) -> Self {
        match edit {
            Edit::Retune(_) => Self::Retune(values_by_name(&after.changes_from(before))),
            Edit::Place(object) => Self::Place(object.clone()),
            &Edit::Move(id, to) => Self::Move(id, to),
            &Edit::Delete(id) => Self::Delete(id),
        }
    }

    /// The edit for a round whose overrides are `current`.
    pub(crate) fn to_edit(&self, current: &Overrides) -> Edit {
        match self {
            Self::Retune(values) => {
                Edit::Retune(current.iter().chain(known_keys(values)).collect())
            }
            Self::Place(object) => Edit::Place(object.clone()),
            &Self::Move(id, to) => Edit::Move(id, to),
            &Self::Delete(id) => Edit::Delete(id),
        }
    }
}

/// Delta encoding of commands. Each tick is stored as a mask of the seats whose command changed,
/// and then those changes.
#[derive(Default)]
pub(crate) struct CommandCodec {
    /// Each seat's command in the last tick that was packed or unpacked.
    previous: [[i32; Command::NUMBERS]; MAX_PLAYERS],
}

impl CommandCodec {
    pub(crate) fn pack(&mut self, commands: &[Command; MAX_PLAYERS], out: &mut Vec<i32>) {
        let mask_index = out.len();
        out.push(0);
        for (seat, (last, next)) in
            self.previous.iter_mut().zip(commands.map(Command::to_numbers)).enumerate()
        {
            if *last != next {
                out[mask_index] |= 1 << seat;
                out.extend(next.iter().zip(*last).map(|(next, last)| next.wrapping_sub(last)));
                *last = next;
            }
        }
    }

    pub(crate) fn unpack(
        &mut self,
        numbers: &mut impl Iterator<Item = i32>,
    ) -> Option<[Command; MAX_PLAYERS]> {
        let mask = numbers.next()?;
        for (seat, last) in self.previous.iter_mut().enumerate() {
            if mask >> seat & 1 == 1 {
                for number in last {
                    *number = number.wrapping_add(numbers.next()?);
                }
            }
        }
        Some(self.previous.map(Command::from_numbers))
    }
}
