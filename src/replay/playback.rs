//! Replay playback: seeks to any tick and interpolates the stored frames. Nothing is simulated.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use super::{
    Replay,
    frames::{FRAMES_PER_CHUNK, Frame, TICKS_PER_FRAME},
};
use crate::{
    Ticks,
    data::tuning::Overrides,
    round::Edit,
    sim::{Scenery, SimEvent, Snapshot},
};

/// Reads a replay at any tick. Reading forward is fastest.
pub struct Playback {
    replay: Arc<Replay>,
    cursor: Option<FrameCursor>,
    /// The cached scenery, after `scenery_changes` of its changes.
    scenery: Arc<Scenery>,
    scenery_changes: usize,
}

/// The last two frames that were unpacked.
struct FrameCursor {
    /// The number of `current`, counted from the start of the replay.
    number: u32,
    previous: Frame,
    current: Frame,
    /// Where `current` ends in its chunk.
    offset: usize,
}

impl Playback {
    /// Starts at the beginning of `replay`.
    pub fn new(replay: Arc<Replay>) -> Self {
        Self { replay, cursor: None, scenery: Arc::default(), scenery_changes: 0 }
    }

    /// The replay that is being played.
    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// The round at `now`, interpolated between the two frames around it.
    pub fn snapshot(&mut self, now: Ticks) -> Snapshot {
        let now = now.min(self.replay.length());
        let number = now.0.div_ceil(TICKS_PER_FRAME);
        self.seek(number);
        let Some(cursor) = &self.cursor else { return Snapshot::default() };

        let metadata = &self.replay.metadata;
        let from = Ticks(number.saturating_sub(1) * TICKS_PER_FRAME);
        let to = Ticks(number * TICKS_PER_FRAME).min(metadata.length);
        let mut snapshot = cursor.current.snapshot(now, &metadata.entities);
        if now < to {
            // What spawns or despawns between two frames does so at the second.
            let mut earlier = cursor.previous.snapshot(now, &metadata.entities);
            let fraction = (now - from).as_seconds() / (to - from).as_seconds();
            earlier.blend_toward(&snapshot, fraction, to - from);
            snapshot = earlier;
        }

        let due = metadata.match_states.partition_point(|&(at, _)| at <= now);
        let latest = metadata.match_states[..due].last();
        snapshot.match_state = latest.map(|(_, state)| state.clone()).unwrap_or_default();
        snapshot
    }

    /// Moves the cursor to frame `number`, by way of a keyframe unless it is just short of there.
    fn seek(&mut self, number: u32) {
        // The frame before `number` is needed too, and it may be in the chunk before.
        let keyframe = number.saturating_sub(1) / FRAMES_PER_CHUNK * FRAMES_PER_CHUNK;
        let mut cursor = match self.cursor.take() {
            Some(cursor) if (keyframe..=number).contains(&cursor.number) => cursor,
            _ => self.unpack_frame(keyframe, Frame::default(), 0),
        };
        while cursor.number < number {
            cursor = self.unpack_frame(cursor.number + 1, cursor.current, cursor.offset);
        }
        self.cursor = Some(cursor);
    }

    /// Unpacks frame `number`, given the frame before it and where that one ends in its chunk.
    fn unpack_frame(&self, number: u32, previous: Frame, previous_end: usize) -> FrameCursor {
        let is_keyframe = number.is_multiple_of(FRAMES_PER_CHUNK);
        let start = if is_keyframe { 0 } else { previous_end };
        let chunk = self.replay.chunks.get((number / FRAMES_PER_CHUNK) as usize);
        let unread = chunk.map_or(&[][..], |chunk| &chunk[start..]);

        let mut numbers = unread.iter().copied();
        let base = if is_keyframe { &Frame::default() } else { &previous };
        let current = base.unpack(&mut numbers).unwrap_or_default();
        let offset = start + unread.len() - numbers.len();
        FrameCursor { number, previous, current, offset }
    }

    /// The scenery at `now`. It is the same `Arc` until the scenery changes.
    pub fn scenery(&mut self, now: Ticks) -> &Arc<Scenery> {
        let changes = &self.replay.metadata.scenery;
        let due = changes.partition_point(|&(at, _)| at <= now);
        if due != self.scenery_changes {
            let mut blocks = BTreeMap::new();
            let mut links = BTreeMap::new();
            let mut route = VecDeque::new();
            for (_, change) in &changes[..due] {
                for id in &change.removed {
                    blocks.remove(id);
                    links.remove(id);
                }
                links.extend(change.links.iter().map(|&link| (link.id, link)));
                for entry @ (id, ..) in &change.added {
                    blocks.insert(*id, entry);
                }
                let (dropped, appended) = &change.route;
                route.drain(..route.len().min(*dropped));
                route.extend(appended);
            }
            let scenery = Scenery::new(blocks.into_values().cloned().collect(), route.into());
            self.scenery = Arc::new(Scenery { links: links.into_values().collect(), ..scenery });
            self.scenery_changes = due;
        }
        &self.scenery
    }

    /// The changes to the level's tuning that are in effect at `now`, given those at the start.
    pub(crate) fn overrides(&self, start: &Overrides, now: Ticks) -> Overrides {
        let mut overrides = start.clone();
        for (_, edit) in self.replay.metadata.edits.iter().take_while(|&&(at, _)| at <= now) {
            if let Edit::Retune(changed) = edit.to_edit(&overrides) {
                overrides = changed;
            }
        }
        overrides
    }

    /// Whether the round was edited after the tick `now`.
    pub(crate) fn was_edited(&self, now: Ticks) -> bool {
        self.replay.metadata.edits.binary_search_by_key(&now, |&(at, _)| at).is_ok()
    }

    /// The events of the tick `now`.
    pub fn events(&self, now: Ticks) -> impl Iterator<Item = SimEvent> {
        let events = self.replay.events();
        events[events.partition_point(|&(at, _)| at < now)..]
            .iter()
            .take_while(move |&&(at, _)| at == now)
            .map(|&(_, event)| event)
    }
}
