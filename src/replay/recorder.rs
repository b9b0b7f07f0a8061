//! Records a round as it is played.

use std::sync::Arc;

use super::{
    Replay, SceneryChange, Story,
    film::{FRAMES_PER_REEL, Frame, TICKS_PER_FRAME},
    inputs::{CommandTape, Start, StoredEdit},
    size::{FileSize, Meter},
    this_game,
};
use crate::{
    Command, Round, Ticks,
    data::level::{MAX_PARTS, MAX_PLAYERS},
    round::Edit,
    sim::{Scenery, TICKS_PER_SECOND},
};

/// The longest replay: an hour.
pub const MAX_LENGTH: Ticks = Ticks(3600 * TICKS_PER_SECOND);

/// Steps and edits a round on its caller's behalf, and notes all of it.
pub struct Recorder {
    replay: Replay,
    tape: CommandTape,
    last_frame: Frame,
    scenery: Arc<Scenery>,
    meter: Meter,
    /// How many commands the meter has seen.
    metered: usize,
    /// Objects placed, and blocks added to the scenery: the reader limits both.
    placed: usize,
    blocks: usize,
    full: bool,
}

impl Recorder {
    /// Begins with a round that has not been stepped.
    pub fn new(round: &Round) -> Self {
        Self::with_limit(round, FileSize::LIMIT)
    }

    pub(crate) fn with_limit(round: &Round, limit: FileSize) -> Self {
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
        let mut meter = Meter::new(limit);
        meter.add_to_story(&story);
        let replay = Replay { story, commands: Vec::new(), reels: Vec::new() };
        let mut recorder = Self {
            replay,
            tape: Default::default(),
            last_frame: Frame::default(),
            scenery: Arc::default(),
            meter,
            metered: 0,
            placed: 0,
            blocks: 0,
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
        for &event in round.events() {
            self.meter.add_to_story(&(now, event));
            story.events.push((now, event));
        }
        self.tape.pack(commands, &mut self.replay.commands);
        if !now.0.is_multiple_of(TICKS_PER_FRAME) {
            return;
        }
        self.shoot(round);
        // Each count stops a tenth short of what is read, which leaves room for the frame in hand.
        let is_crowded = self.placed * 10 > MAX_PARTS * 9 || self.blocks * 10 > 2 * MAX_PARTS * 9;
        self.full = self.meter.is_nearly_full() || now >= MAX_LENGTH || is_crowded;
        if self.full || now.0.is_multiple_of(TICKS_PER_SECOND) {
            let checksum = (now, round.checksum());
            self.meter.add_to_story(&checksum);
            self.replay.story.checksums.push(checksum);
        }
    }

    /// Edits `round`.
    pub fn edit(&mut self, round: &mut Round, edit: &Edit) {
        let before = round.tuning().clone();
        round.edit(edit);
        if !self.full && edit.is_sound() {
            let stored = (round.now(), StoredEdit::new(edit, &before, round.tuning()));
            self.meter.add_to_story(&stored);
            self.placed += usize::from(matches!(edit, Edit::Place(_)));
            self.replay.story.edits.push(stored);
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
        let (snapshot, Replay { story, reels, commands }) = (round.snapshot(), &mut self.replay);
        if snapshot.now.0.div_ceil(TICKS_PER_FRAME).is_multiple_of(FRAMES_PER_REEL) {
            reels.push(Vec::new());
            self.last_frame = Frame::default();
        }
        let newest = story.cast.newest();
        let frame = Frame::of(&snapshot, &mut story.cast);
        for role in story.cast.roles_after(newest) {
            self.meter.add_to_story(&role);
        }
        self.meter.add_commands(&commands[self.metered..]);
        self.metered = commands.len();
        if let Some(reel) = reels.last_mut() {
            let before = reel.len();
            frame.pack(&self.last_frame, reel);
            self.meter.add_frame(&reel[before..]);
        }
        self.last_frame = frame;

        if story.standings.last().is_none_or(|(_, last)| *last != snapshot.standing) {
            self.meter.add_to_story(&(snapshot.now, &snapshot.standing));
            story.standings.push((snapshot.now, snapshot.standing));
        }
        if !Arc::ptr_eq(&self.scenery, round.scenery()) {
            let change = SceneryChange::between(&self.scenery, round.scenery());
            self.meter.add_to_story(&(snapshot.now, &change));
            self.blocks += change.new.len();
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

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::{Crew, Level, Setup};

    /// The size of the file of a survival round that was recorded until it was full.
    fn filled(limit: FileSize) -> FileSize {
        let setup = Setup::new(Level::find("invaders-endless").unwrap());
        let (mut round, mut crew) = (setup.start(), Crew::new(&setup, 0));
        let mut recorder = Recorder::with_limit(&round, limit);
        while !recorder.is_full() {
            let commands = crew.complete(&round, Default::default());
            recorder.step(&mut round, &commands);
        }
        let bytes = recorder.finish(&round).to_bytes();
        let replay = Replay::from_bytes(&bytes).unwrap();
        assert_eq!(replay.rerun(replay.length()).unwrap().mismatch, None);
        let mut body = Vec::new();
        flate2::read::GzDecoder::new(&bytes[15..]).read_to_end(&mut body).unwrap();
        FileSize { packed: bytes.len() as u64, unpacked: body.len() as u64 }
    }

    #[test]
    fn a_recording_fills_the_limit_and_stays_within_it() {
        let size = filled(FileSize { unpacked: 1_000_000, ..FileSize::LIMIT });
        assert!((900_000..=1_000_000).contains(&size.unpacked), "{size:?}");
        let size = filled(FileSize { packed: 400_000, ..FileSize::LIMIT });
        assert!((300_000..=400_000).contains(&size.packed), "{size:?}");
    }
}
