//! What was seen, at any tick of a replay. Nothing is simulated.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Replay,
    film::{FRAMES_PER_REEL, Frame, TICKS_PER_FRAME},
};
use crate::{
    Ticks,
    sim::{Event, Scenery, Snapshot},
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
        let story = &self.replay.story;
        let Some((_, [before, after], _)) = &self.frames else { return Snapshot::default() };
        let (from, to) = (
            Ticks(number.saturating_sub(1) * TICKS_PER_FRAME),
            Ticks(number * TICKS_PER_FRAME).min(story.length),
        );
        let mut snapshot = after.snapshot(now, &story.cast);
        if now < to {
            // What comes or goes between two frames does so at the second.
            let mut earlier = before.snapshot(now, &story.cast);
            earlier.blend_toward(
                &snapshot,
                (now - from).as_seconds() / (to - from).as_seconds(),
                to - from,
            );
            snapshot = earlier;
        }
        let standing =
            story.standings[..story.standings.partition_point(|&(at, _)| at <= now)].last();
        Snapshot {
            standing: standing.map(|(_, standing)| standing.clone()).unwrap_or_default(),
            ..snapshot
        }
    }

    fn wind_to(&mut self, number: u32) {
        let earliest = number.saturating_sub(1) / FRAMES_PER_REEL * FRAMES_PER_REEL;
        self.frames.take_if(|(at, ..)| *at > number || *at < earliest);
        while self.frames.as_ref().is_none_or(|&(at, ..)| at < number) {
            let (next, last, mut read) = self
                .frames
                .take()
                .map_or((earliest, Frame::default(), 0), |(at, [_, last], read)| {
                    (at + 1, last, read)
                });
            let keyframe = next.is_multiple_of(FRAMES_PER_REEL);
            if keyframe {
                read = 0;
            }
            let reel = self
                .replay
                .reels
                .get((next / FRAMES_PER_REEL) as usize)
                .map_or(&[][..], |reel| &reel[read..]);
            let mut numbers = reel.iter().copied().inspect(|_| read += 1);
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
        let changes = &self.replay.story.scenery;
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

    /// What happened in the tick `now`.
    pub fn events(&self, now: Ticks) -> impl Iterator<Item = Event> {
        let events = self.replay.events();
        events[events.partition_point(|&(at, _)| at < now)..]
            .iter()
            .take_while(move |&&(at, _)| at == now)
            .map(|&(_, event)| event)
    }
}
