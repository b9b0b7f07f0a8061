//! A replay as bytes. Replays come from strangers, so reading trusts nothing.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::{
    MAX_LENGTH, Replay, Story,
    film::{FRAMES_PER_REEL, Frame, TICKS_PER_FRAME},
    inputs::{CommandTape, StoredEdit},
};
use crate::{
    Fault,
    data::{self, file, level::MAX_PARTS, tuning::Overrides},
    sim::TICKS_PER_SECOND,
};

const MAGIC: &[u8] = b"CAROM REPLAY\n";
/// The newest version of the replay format.
pub const FORMAT: u16 = 1;
/// The largest replay file that is read.
pub const MAX_FILE_BYTES: u64 = 32 << 20;
/// The most that it may unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 96 << 20;

/// The story as JSON, the commands, and the reels.
type Body<Text, Commands, Reels> = (Text, Commands, Reels);

impl Replay {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let story = serde_json::to_string(&self.story).expect("a story is plain data");
        let body: Body<&str, &[i32], &[Vec<i32>]> = (&story, &self.commands, &self.reels);
        let mut packer =
            GzEncoder::new([MAGIC, &FORMAT.to_le_bytes()].concat(), Compression::default());
        let body = postcard::to_allocvec(&body).expect("numbers always serialise");
        packer
            .write_all(&body)
            .and_then(|()| packer.finish())
            .expect("writing to memory cannot fail")
    }

    /// Writes its file, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), Fault> {
        file::save(path, self.to_bytes())
    }

    /// Reads a replay file.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| Fault::new(path.display(), format!("cannot read it: {error}")))?;
        Self::from_bytes(&bytes).map_err(|why| Fault::new(path.display(), why))
    }

    /// Whether the file at `path` is a replay in a format that only a newer Carom reads.
    pub fn is_newer(path: &Path) -> bool {
        let mut head = [0; MAGIC.len() + 2];
        File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
            && head.starts_with(MAGIC)
            && u16::from_le_bytes([head[MAGIC.len()], head[MAGIC.len() + 1]]) > FORMAT
    }

    /// Reads the contents of a replay file, or says why not.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
        }
        let damaged =
            |why: &dyn std::fmt::Display| format!("the replay is cut short or altered ({why})");
        let rest = bytes.strip_prefix(MAGIC).ok_or("not a Carom replay")?;
        let (format, mut packed) =
            rest.split_first_chunk().ok_or_else(|| damaged(&"no version"))?;
        match u16::from_le_bytes(*format) {
            FORMAT => {}
            0 => return Err(damaged(&"format 0")),
            newer => {
                return Err(format!(
                    "replay format {newer} needs a newer Carom; this one reads format {FORMAT}"
                ));
            }
        }
        let mut body = Vec::new();
        GzDecoder::new(&mut packed)
            .take(MAX_UNPACKED_BYTES + 1)
            .read_to_end(&mut body)
            .map_err(|error| damaged(&error))?;
        if body.len() as u64 > MAX_UNPACKED_BYTES {
            return Err(format!(
                "it unpacks to more than the limit of {} MiB",
                MAX_UNPACKED_BYTES >> 20
            ));
        }
        if !packed.is_empty() {
            return Err(damaged(&"bytes follow its end"));
        }
        // The count of reels is checked before they are read, since an empty one is a single byte.
        let ((story, commands), rest): ((&str, Vec<i32>), _) =
            postcard::take_from_bytes(&body).map_err(|error| damaged(&error))?;
        let story: Story = serde_json::from_str(story).map_err(|error| damaged(&error))?;
        let (reels, _): (u64, _) =
            postcard::take_from_bytes(rest).map_err(|error| damaged(&error))?;
        if story.length > MAX_LENGTH
            || reels != u64::from(story.length.0.div_ceil(TICKS_PER_FRAME) / FRAMES_PER_REEL + 1)
        {
            return Err(damaged(&"its length is wrong"));
        }
        let replay = Self {
            story,
            commands,
            reels: postcard::from_bytes(rest).map_err(|error| damaged(&error))?,
        };
        replay.check().map_err(|why| damaged(&why))?;
        replay.setup().map_err(|fault| damaged(&fault.to_string().escape_debug()))?;
        Ok(replay)
    }

    fn check(&self) -> Result<(), &'static str> {
        let story = &self.story;
        let require = |holds: bool, why| if holds { Ok(()) } else { Err(why) };
        require(
            story.start.level_bytes() as u64 <= data::MAX_FILE_BYTES,
            "its level is too large",
        )?;

        let (mut tape, mut numbers) = (CommandTape::default(), self.commands.iter().copied());
        require(
            (0..story.length.0).all(|_| tape.unpack(&mut numbers).is_some()),
            "commands are missing",
        )?;
        let mut frames_left = story.length.0.div_ceil(TICKS_PER_FRAME) + 1;
        for reel in &self.reels {
            let (mut numbers, frames) = (reel.iter().copied(), frames_left.min(FRAMES_PER_REEL));
            (0..frames)
                .try_fold(Frame::default(), |frame, _| frame.unpack(&mut numbers))
                .ok_or("frames are missing")?;
            frames_left -= frames;
        }

        // A replay without its checksums would verify whatever it held.
        let periodic =
            (1..=story.length.0 / TICKS_PER_SECOND).map(|second| second * TICKS_PER_SECOND);
        let mut stamps = story.checksums.iter().map(|(at, _)| at.0);
        require(
            periodic.into_iter().all(|tick| stamps.next() == Some(tick)),
            "checksums are missing",
        )?;
        require(
            story.checksums.last().is_some_and(|&(at, _)| at == story.length),
            "checksums are missing",
        )?;
        require(
            story.events.is_sorted_by_key(|entry| entry.0)
                && story.edits.is_sorted_by_key(|entry| entry.0),
            "it is out of order",
        )?;

        let blocks = || story.scenery.iter().flat_map(|(_, change)| &change.new);
        require(
            blocks().count() <= 2 * MAX_PARTS && blocks().all(|(_, block, _)| block.is_sound()),
            "its scenery is out of range",
        )?;
        let mut waypoints = story.scenery.iter().flat_map(|(_, change)| &change.route.1);
        require(waypoints.all(|waypoint| waypoint.frame.is_sound()), "its route is out of range")?;
        let placed = story.edits.iter().filter(|(_, edit)| matches!(edit, StoredEdit::Place(_)));
        let sound = |(_, edit): &(_, StoredEdit)| edit.edit(&Overrides::default()).is_sound();
        require(
            placed.count() <= MAX_PARTS && story.edits.iter().all(sound),
            "an edit is out of range",
        )
    }
}
