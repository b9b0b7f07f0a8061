//! Delta encoding of snapshots. A replay stores twenty frames a second.
//!
//! A frame is its countdown (or -1) and the number of things. Then for each thing, in the order of
//! their ids: how much its id exceeds the last, a mask of the channels that changed, and those
//! changes. A thing that was not in the frame before changes from zeros, and so does everything in
//! the first frame of a chunk, its keyframe.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::channels::{self, CHANNELS, EntityInfo, Row};
use crate::{
    Ticks,
    data::{Weapon, level::MAX_PARTS},
    sim::{Id, Snapshot},
};

pub(crate) const TICKS_PER_FRAME: u32 = 6;
/// Two seconds: the most that a seek has to unpack.
pub(crate) const FRAMES_PER_CHUNK: u32 = 40;
const MAX_THINGS: usize = 2 * MAX_PARTS;

/// What the ids and the weapon numbers in the frames stand for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EntityTable {
    #[serde(rename = "roles")]
    by_id: BTreeMap<u32, EntityInfo>,
    weapons: Vec<Weapon>,
}

impl EntityTable {
    pub(crate) fn max_id(&self) -> u32 {
        self.by_id.last_key_value().map_or(0, |(&id, _)| id)
    }

    pub(crate) fn entries_after(&self, id: u32) -> impl Iterator<Item = (&u32, &EntityInfo)> {
        self.by_id.range(id + 1..)
    }
}

/// The rows of one frame, in the order of their ids.
#[derive(Debug, Clone, Default)]
pub(crate) struct Frame {
    countdown: i32,
    rows: Vec<(u32, Row)>,
}

impl Frame {
    pub(crate) fn of(snapshot: &Snapshot, entities: &mut EntityTable) -> Self {
        let EntityTable { by_id, weapons } = entities;
        let mut weapon_number = |weapon| {
            if !weapons.contains(&weapon) {
                weapons.push(weapon);
            }
            weapons.iter().take_while(|&&other| other != weapon).count() as i32 + 1
        };
        let rows = snapshot.things.iter().map(|thing| {
            by_id.entry(thing.id.0).or_insert_with(|| thing.into());
            (thing.id.0, channels::encode(thing, snapshot.now, &mut weapon_number))
        });
        Self {
            countdown: snapshot.countdown.map_or(-1, |left| left.0 as i32),
            rows: rows.collect(),
        }
    }

    /// All zeros if the thing is not in this frame.
    fn row(&self, id: u32) -> Row {
        self.rows
            .binary_search_by_key(&id, |&(id, _)| id)
            .map_or([0; CHANNELS], |index| self.rows[index].1)
    }

    pub(crate) fn pack(&self, before: &Self, out: &mut Vec<i32>) {
        out.extend([self.countdown, self.rows.len() as i32]);
        let mut last_id = 0;
        for (id, row) in &self.rows {
            let old = before.row(*id);
            let changed = || (0..CHANNELS).filter(|&channel| row[channel] != old[channel]);
            let mask = changed().map(|channel| 1 << channel).sum();
            out.extend([(id - last_id) as i32, mask]);
            last_id = *id;
            out.extend(changed().map(|channel| row[channel].wrapping_sub(old[channel])));
        }
    }

    /// The next frame of a chunk, unless the numbers run out or make no sense.
    pub(crate) fn unpack(&self, numbers: &mut impl Iterator<Item = i32>) -> Option<Self> {
        let countdown = numbers.next()?;
        let count = usize::try_from(numbers.next()?).ok().filter(|&count| count <= MAX_THINGS)?;

        let mut rows = Vec::new();
        let mut id: u32 = 0;
        for _ in 0..count {
            let id_gap = u32::try_from(numbers.next()?).ok().filter(|&gap| gap > 0)?;
            id = id.checked_add(id_gap)?;
            let mask = numbers.next()?;
            let mut row = self.row(id);
            for (channel, value) in row.iter_mut().enumerate() {
                if mask >> channel & 1 == 1 {
                    *value = value.wrapping_add(numbers.next()?);
                }
            }
            rows.push((id, row));
        }
        Some(Self { countdown, rows })
    }

    pub(crate) fn snapshot(&self, now: Ticks, entities: &EntityTable) -> Snapshot {
        let thing = |(id, row): &(u32, Row)| {
            Some(channels::decode(Id(*id), *entities.by_id.get(id)?, row, now, &entities.weapons))
        };
        Snapshot {
            now,
            things: self.rows.iter().filter_map(thing).collect(),
            countdown: u32::try_from(self.countdown).ok().map(Ticks),
            ..Default::default()
        }
    }
}
