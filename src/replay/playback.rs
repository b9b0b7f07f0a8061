//! What was seen, at any tick of a replay. Nothing is simulated.

use crate::{data::tuning::Overrides, round::Edit};
use std::{collections::BTreeMap, sync::Arc};

use super::{
    Replay,
    frames::{FRAMES_PER_CHUNK, Frame, TICKS_PER_FRAME},
};
use crate::{
    Ticks,
    sim::{Scenery, SimEvent, Snapshot},
};

/// Reads a replay at any place, and quickly at the places just after the last.
pub struct Playback {
    replay: Arc<Replay>,
    /// The two frames last unpacked with the later one's number, and how far into its reel it ends.
    frames: Option<(u32, [Frame; 2], usize)>,
    /// The scenery after this many of its changes.
    scenery: (usize, Arc<Scenery>),
}

impl Playback {
    /// Ready to read `replay`.
    pub fn new(replay: Arc<Replay>) -> Self {
        Self { replay, frames: None, scenery: Default::default() }
    }

    /// What is being read.
    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// The round at `now`, between the two frames around it.
    pub fn snapshot(&mut self, now: Ticks) -> Snapshot {
        let now = now.min(self.replay.length());
        let number = now.0.div_ceil(TICKS_PER_FRAME);
        self.wind_to(number);
        let metadata = &self.replay.metadata;
        let Some((_, [before, after], _)) = &self.frames else { return Snapshot::default() };
        let (from, to) = (
            Ticks(number.saturating_sub(1) * TICKS_PER_FRAME),
            Ticks(number * TICKS_PER_FRAME).min(metadata.length),
        );
        let mut snapshot = after.snapshot(now, &metadata.entities);
        if now < to {
            // What comes or goes between two frames does so at the second.
            let mut earlier = before.snapshot(now, &metadata.entities);
            earlier.blend_toward(
                &snapshot,
                (now - from).as_seconds() / (to - from).as_seconds(),
                to - from,
            );
            snapshot = earlier;
        }
        let match_state =
            metadata.standings[..metadata.standings.partition_point(|&(at, _)| at <= now)].last();
        Snapshot {
            match_state: match_state
                .map(|(_, match_state)| match_state.clone())
                .unwrap_or_default(),
            ..snapshot
        }
    }

    fn wind_to(&mut self, number: u32) {
        let earliest = number.saturating_sub(1) / FRAMES_PER_CHUNK * FRAMES_PER_CHUNK;
        self.frames.take_if(|(at, ..)| *at > number || *at < earliest);
        while self.frames.as_ref().is_none_or(|&(at, ..)| at < number) {
            let (next, last, mut read) = self
                .frames
                .take()
                .map_or((earliest, Frame::default(), 0), |(at, [_, last], read)| {
                    (at + 1, last, read)
                });
            let keyframe = next.is_multiple_of(FRAMES_PER_CHUNK);
            if keyframe {
                read = 0;
            }
            let chunk = self
                .replay
                .chunks
                .get((next / FRAMES_PER_CHUNK) as usize)
                .map_or(&[][..], |chunk| &chunk[read..]);
            let mut numbers = chunk.iter().copied().inspect(|_| read += 1);
            let frame = if keyframe {
                Frame::default().unpack(&mut numbers)
            } else {
                last.unpack(&mut numbers)
            };
            self.frames = Some((next, [last, frame.unwrap_or_default()], read));
        }
    }

    /// What was fixed at `now`. It is the same `Arc` until that changes.
    pub fn scenery(&mut self, now: Ticks) -> &Arc<Scenery> {
        let changes = &self.replay.metadata.scenery;
        let due = changes.partition_point(|&(at, _)| at <= now);
        if due != self.scenery.0 {
            let (mut blocks, mut route) = (BTreeMap::new(), std::collections::VecDeque::new());
            for (_, change) in &changes[..due] {
                change.gone.iter().for_each(|id| _ = blocks.remove(id));
                blocks.extend(change.new.iter().map(|entry| (entry.0, entry)));
                route.drain(..change.route.0.min(route.len()));
                route.extend(&change.route.1);
            }
            self.scenery = (
                due,
                Arc::new(Scenery::new(blocks.into_values().cloned().collect(), route.into())),
            );
        }
        &self.scenery.1
    }

    /// The changes to the level's tuning that are in effect at `now`, given those at the start.
    pub(crate) fn overrides(&self, start: &Overrides, now: Ticks) -> Overrides {
        let mut overrides = start.clone();
        for (_, edit) in self.replay.metadata.edits.iter().take_while(|&&(at, _)| at <= now) {
            if let Edit::Retune(changed) = edit.edit(&overrides) {
                overrides = changed;
            }
        }
        overrides
    }

    /// Whether the round was edited after the tick `now`.
    pub(crate) fn was_edited(&self, now: Ticks) -> bool {
        self.replay.metadata.edits.binary_search_by_key(&now, |&(at, _)| at).is_ok()
    }

    /// What happened in the tick `now`.
    pub fn events(&self, now: Ticks) -> impl Iterator<Item = SimEvent> {
        let events = self.replay.events();
        events[events.partition_point(|&(at, _)| at < now)..]
            .iter()
            .take_while(move |&&(at, _)| at == now)
            .map(|&(_, event)| event)
    }
}
