//! Records a round as it is played.

use std::sync::Arc;

use super::{
    Metadata, Replay, SceneryChange,
    frames::{FRAMES_PER_CHUNK, Frame, TICKS_PER_FRAME},
    inputs::{CommandCodec, Start, StoredEdit},
    size::{FileSize, SizeEstimator},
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

/// Steps and edits a round on its caller's behalf, and records it.
pub struct Recorder {
    replay: Replay,
    codec: CommandCodec,
    last_frame: Frame,
    scenery: Arc<Scenery>,
    estimator: SizeEstimator,
    /// How many of the packed command numbers the estimator has counted.
    commands_counted: usize,
    /// The reader limits this count and the next.
    objects_placed: usize,
    blocks_added: usize,
    full: bool,
}

impl Recorder {
    /// Begins with a round that has not been stepped.
    pub fn new(round: &Round) -> Self {
        Self::with_limit(round, FileSize::LIMIT)
    }

    pub(crate) fn with_limit(round: &Round, limit: FileSize) -> Self {
        let metadata = Metadata {
            game: this_game(),
            length: Ticks(0),
            start: Start::new(round.setup()),
            edits: Vec::new(),
            checksums: Vec::new(),
            entities: Default::default(),
            scenery: Vec::new(),
            match_states: Vec::new(),
            events: Vec::new(),
        };
        let mut estimator = SizeEstimator::new(limit);
        estimator.add_metadata(&metadata);
        let replay = Replay { metadata, commands: Vec::new(), chunks: Vec::new() };
        let mut recorder = Self {
            replay,
            codec: Default::default(),
            last_frame: Frame::default(),
            scenery: Arc::default(),
            estimator,
            commands_counted: 0,
            objects_placed: 0,
            blocks_added: 0,
            full: false,
        };
        recorder.record_frame(round);
        recorder
    }

    /// Steps `round`, and records the tick.
    pub fn step(&mut self, round: &mut Round, commands: &[Command; MAX_PLAYERS]) {
        round.step(commands);
        if self.full {
            return;
        }

        let now = round.now();
        let metadata = &mut self.replay.metadata;
        metadata.length = now;
        for &event in round.events() {
            self.estimator.add_metadata(&(now, event));
            metadata.events.push((now, event));
        }
        self.codec.pack(commands, &mut self.replay.commands);
        if !now.0.is_multiple_of(TICKS_PER_FRAME) {
            return;
        }

        self.record_frame(round);
        // Each count stops a tenth short of the reader's limit, to leave room for this frame.
        let too_many_parts =
            self.objects_placed * 10 > MAX_PARTS * 9 || self.blocks_added * 10 > 2 * MAX_PARTS * 9;
        self.full = self.estimator.is_nearly_full() || now >= MAX_LENGTH || too_many_parts;
        if self.full || now.0.is_multiple_of(TICKS_PER_SECOND) {
            let checksum = (now, round.checksum());
            self.estimator.add_metadata(&checksum);
            self.replay.metadata.checksums.push(checksum);
        }
    }

    /// Edits `round`, and records the edit.
    pub fn edit(&mut self, round: &mut Round, edit: &Edit) {
        let before = round.tuning().clone();
        round.edit(edit);
        if !self.full && edit.is_valid() {
            let stored = (round.now(), StoredEdit::new(edit, &before, round.tuning()));
            self.estimator.add_metadata(&stored);
            if matches!(edit, Edit::Place(_)) {
                self.objects_placed += 1;
            }
            self.replay.metadata.edits.push(stored);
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
                self.record_frame(round);
            }
            self.replay.metadata.checksums.push((round.now(), round.checksum()));
        }
        self.replay
    }

    fn record_frame(&mut self, round: &Round) {
        let snapshot = round.snapshot();
        let Replay { metadata, chunks, commands } = &mut self.replay;
        if snapshot.now.0.div_ceil(TICKS_PER_FRAME).is_multiple_of(FRAMES_PER_CHUNK) {
            chunks.push(Vec::new());
            self.last_frame = Frame::default();
        }

        let known_max_id = metadata.entities.max_id();
        let frame = Frame::of(&snapshot, &mut metadata.entities);
        for entry in metadata.entities.entries_after(known_max_id) {
            self.estimator.add_metadata(&entry);
        }

        self.estimator.add_commands(&commands[self.commands_counted..]);
        self.commands_counted = commands.len();
        if let Some(chunk) = chunks.last_mut() {
            let before = chunk.len();
            frame.pack(&self.last_frame, chunk);
            self.estimator.add_frame(&chunk[before..]);
        }
        self.last_frame = frame;

        if metadata.match_states.last().is_none_or(|(_, last)| *last != snapshot.match_state) {
            self.estimator.add_metadata(&(snapshot.now, &snapshot.match_state));
            metadata.match_states.push((snapshot.now, snapshot.match_state));
        }
        if !Arc::ptr_eq(&self.scenery, round.scenery()) {
            let change = SceneryChange::between(&self.scenery, round.scenery());
            self.estimator.add_metadata(&(snapshot.now, &change));
            self.blocks_added += change.added.len();
            metadata.scenery.push((snapshot.now, change));
            self.scenery = round.scenery().clone();
        }
    }
}

impl SceneryChange {
    fn between(old: &Scenery, new: &Scenery) -> Self {
        let dropped =
            old.route.iter().take_while(|waypoint| Some(*waypoint) != new.route.first()).count();
        let lacks = |scenery: &Scenery, id| {
            scenery.links.binary_search_by_key(&id, |link| link.id).is_err()
        };
        let removed_blocks =
            old.blocks.iter().filter(|entry| !new.contains(entry)).map(|&(id, ..)| id);
        let removed_links = old.links.iter().map(|link| link.id).filter(|&id| lacks(new, id));
        Self {
            removed: removed_blocks.chain(removed_links).collect(),
            links: new.links.iter().filter(|link| lacks(old, link.id)).copied().collect(),
            added: new.blocks.iter().filter(|entry| !old.contains(entry)).cloned().collect(),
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
    fn size_when_full(limit: FileSize) -> FileSize {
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
        let size = size_when_full(FileSize { unpacked: 1_000_000, ..FileSize::LIMIT });
        assert!((900_000..=1_000_000).contains(&size.unpacked), "{size:?}");
        let size = size_when_full(FileSize { packed: 400_000, ..FileSize::LIMIT });
        assert!((300_000..=400_000).contains(&size.packed), "{size:?}");
    }
}
