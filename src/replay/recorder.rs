//! Records a round as it is played.

use std::sync::Arc;

use super::{
    Replay, SceneryChange, Story,
    film::{FRAMES_PER_REEL, Frame, TICKS_PER_FRAME},
    inputs::{CommandTape, Start, StoredEdit},
    this_game,
};
use crate::{
    Command, Round, Ticks,
    data::level::MAX_PLAYERS,
    round::Edit,
    sim::{Scenery, TICKS_PER_SECOND},
};

/// The longest replay: an hour.
pub const MAX_LENGTH: Ticks = Ticks(3600 * TICKS_PER_SECOND);
/// Recording also stops at about this many bytes, well before a file would be too large to read.
const MAX_WEIGHT: usize = 60 << 20;
/// Rough bytes in the file for a packed number, an event or edit, and a block.
const WEIGHTS: (usize, usize, usize) = (4, 300, 3000);

/// Steps and edits a round on its caller's behalf, and notes all of it.
pub struct Recorder {
    replay: Replay,
    tape: CommandTape,
    last_frame: Frame,
    scenery: Arc<Scenery>,
    weight: usize,
    full: bool,
}

impl Recorder {
    /// Begins with a round that has not been stepped.
    pub fn new(round: &Round) -> Self {
        let story = Story {
            game: this_game(),
            length: Ticks(0),
            start: Start::new(round.setup()),
            edits: Vec::new(),
            checksums: Vec::new(),
            cast: Default::default(),
            scenery: Vec::new(),
            standings: Vec::new(),
            events: Vec::new(),
        };
        let replay = Replay { story, commands: Vec::new(), reels: Vec::new() };
        let mut recorder = Self {
            replay,
            tape: Default::default(),
            last_frame: Frame::default(),
            scenery: Arc::default(),
            weight: 0,
            full: false,
        };
        recorder.shoot(round);
        recorder
    }

    /// Steps `round`.
    pub fn step(&mut self, round: &mut Round, commands: &[Command; MAX_PLAYERS]) {
        round.step(commands);
        if self.full {
            return;
        }
        let (now, story) = (round.now(), &mut self.replay.story);
        story.length = now;
        story.events.extend(round.events().iter().map(|&event| (now, event)));
        self.weight += round.events().len() * WEIGHTS.1;
        self.tape.pack(commands, &mut self.replay.commands);
        if now.0.is_multiple_of(TICKS_PER_FRAME) {
            self.shoot(round);
        }
        if now.0.is_multiple_of(TICKS_PER_SECOND) {
            self.replay.story.checksums.push((now, round.checksum()));
            self.full = now >= MAX_LENGTH || self.weight > MAX_WEIGHT;
        }
    }

    /// Edits `round`.
    pub fn edit(&mut self, round: &mut Round, edit: &Edit) {
        let before = round.tuning().clone();
        round.edit(edit);
        if !self.full {
            self.replay
                .story
                .edits
                .push((round.now(), StoredEdit::new(edit, &before, round.tuning())));
            self.weight += WEIGHTS.1;
        }
    }

    /// Whether the round has outgrown what a replay holds, which then ends early.
    pub fn is_full(&self) -> bool {
        self.full
    }

    /// The replay up to now, wherever the round has got to.
    pub fn finish(mut self, round: &Round) -> Replay {
        if !self.full {
            if !round.now().0.is_multiple_of(TICKS_PER_FRAME) {
                self.shoot(round);
            }
            self.replay.story.checksums.push((round.now(), round.checksum()));
        }
        self.replay
    }

    fn shoot(&mut self, round: &Round) {
        let (snapshot, Replay { story, reels, .. }) = (round.snapshot(), &mut self.replay);
        if snapshot.now.0.div_ceil(TICKS_PER_FRAME).is_multiple_of(FRAMES_PER_REEL) {
            reels.push(Vec::new());
            self.last_frame = Frame::default();
        }
        let frame = Frame::of(&snapshot, &mut story.cast);
        if let Some(reel) = reels.last_mut() {
            let before = reel.len();
            frame.pack(&self.last_frame, reel);
            self.weight += (reel.len() - before) * WEIGHTS.0;
        }
        self.last_frame = frame;

        if story.standings.last().is_none_or(|(_, last)| *last != snapshot.standing) {
            story.standings.push((snapshot.now, snapshot.standing));
        }
        if !Arc::ptr_eq(&self.scenery, round.scenery()) {
            let change = SceneryChange::between(&self.scenery, round.scenery());
            self.weight += change.new.len().min(100) * WEIGHTS.2;
            story.scenery.push((snapshot.now, change));
            self.scenery = round.scenery().clone();
        }
    }
}

impl SceneryChange {
    fn between(old: &Scenery, new: &Scenery) -> Self {
        let lacks = |scenery: &Scenery, entry: &(_, _, _)| {
            let index = scenery.blocks.binary_search_by_key(&entry.0, |other| other.0);
            !index.is_ok_and(|index| scenery.blocks[index] == *entry)
        };
        let dropped =
            old.route.iter().take_while(|waypoint| Some(*waypoint) != new.route.first()).count();
        Self {
            gone: old
                .blocks
                .iter()
                .filter(|entry| lacks(new, entry))
                .map(|entry| entry.0)
                .collect(),
            new: new.blocks.iter().filter(|entry| lacks(old, entry)).cloned().collect(),
            route: (dropped, new.route.iter().skip(old.route.len() - dropped).copied().collect()),
        }
    }
}
