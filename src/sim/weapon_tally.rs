//! What each of the players' weapons has done: shots, hits, damage and kills.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Attribution, Firing, Seat};
use crate::data::Weapon;

/// How many firings are remembered, so that one which hits again is not counted again.
const REMEMBERED_HITS: usize = 512;

/// The totals of one weapon, over all players. What a shot sets off or knocks over counts for it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct WeaponTally {
    /// How often it was fired.
    pub shots: u32,
    /// How many of those hurt an opponent.
    pub hits: u32,
    /// The health that it took from opponents.
    pub damage: f32,
    /// The opponents that it destroyed.
    pub kills: u32,
}

impl WeaponTally {
    /// Hits over shots, if it was fired.
    pub fn accuracy(self) -> Option<f32> {
        (self.shots > 0).then(|| self.hits as f32 / self.shots as f32)
    }
}

/// A [`WeaponTally`] for each weapon that a player has fired, by its name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WeaponTallies(BTreeMap<String, WeaponTally>);

impl WeaponTallies {
    /// The totals of `weapon`.
    pub fn of(&self, weapon: Weapon) -> WeaponTally {
        self.0.get(<&str>::from(weapon)).copied().unwrap_or_default()
    }

    pub(super) fn entry(&mut self, weapon: Weapon) -> &mut WeaponTally {
        self.0.entry(<&str>::from(weapon).to_owned()).or_default()
    }
}

/// The latest firings that have hit.
#[derive(Resource, Debug, Default, Serialize)]
pub(crate) struct RecentHits(VecDeque<(Seat, Firing)>);

impl RecentHits {
    /// Counts `damage` that was done to an opponent of whoever is credited with it.
    pub(super) fn count(
        &mut self,
        tallies: &mut WeaponTallies,
        attribution: Attribution,
        damage: f32,
        is_kill: bool,
    ) {
        let Some(hit @ (_, firing)) = attribution.seat.zip(attribution.firing) else { return };
        let tally = tallies.entry(firing.weapon);
        tally.damage += damage;
        tally.kills += u32::from(is_kill);
        if !self.0.contains(&hit) {
            tally.hits += 1;
            self.0.push_front(hit);
            self.0.truncate(REMEMBERED_HITS);
        }
    }
}
