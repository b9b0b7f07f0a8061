//! A replay as bytes. Replays come from strangers, so reading trusts nothing.

use std::{
    io::{Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::{
    MAX_LENGTH, Metadata, Replay,
    frames::{FRAMES_PER_CHUNK, Frame, TICKS_PER_FRAME},
    inputs::{CommandCodec, StoredEdit},
};
use crate::{
    Fault,
    data::{self, level::MAX_PARTS, tuning::Overrides},
    sim::TICKS_PER_SECOND,
    storage,
};

const MAGIC: &[u8] = b"CAROM REPLAY\n";
/// The newest version of the replay format.
pub const FORMAT: u16 = 1;
/// The largest replay file that is read.
pub const MAX_FILE_BYTES: u64 = 32 << 20;
/// The most that it may unpack to.
pub(crate) const MAX_UNPACKED_BYTES: u64 = 96 << 20;

/// The story as JSON, the commands, and the reels.
type Body<Text, Commands, Reels> = (Text, Commands, Reels);

impl Replay {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let metadata = serde_json::to_string(&self.metadata).expect("a story is plain data");
        let body: Body<&str, &[i32], &[Vec<i32>]> = (&metadata, &self.commands, &self.chunks);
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
        storage::save(path, self.to_bytes())
    }

    /// Reads a replay file.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let bytes = storage::read(path, MAX_FILE_BYTES)
            .map_err(|error| Fault::new(path.display(), format!("cannot read it: {error}")))?;
        Self::from_bytes(&bytes).map_err(|why| Fault::new(path.display(), why))
    }

    /// Whether the file at `path` is a replay in a format that only a newer Carom reads.
    pub fn is_newer(path: &Path) -> bool {
        let head = storage::read(path, MAGIC.len() as u64 + 2).unwrap_or_default();
        let format = head.strip_prefix(MAGIC).and_then(|rest| rest.first_chunk());
        format.is_some_and(|&format| u16::from_le_bytes(format) > FORMAT)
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
        let ((metadata, commands), rest): ((&str, Vec<i32>), _) =
            postcard::take_from_bytes(&body).map_err(|error| damaged(&error))?;
        let metadata: Metadata = serde_json::from_str(metadata).map_err(|error| damaged(&error))?;
        let (chunks, _): (u64, _) =
            postcard::take_from_bytes(rest).map_err(|error| damaged(&error))?;
        if metadata.length > MAX_LENGTH
            || chunks
                != u64::from(metadata.length.0.div_ceil(TICKS_PER_FRAME) / FRAMES_PER_CHUNK + 1)
        {
            return Err(damaged(&"its length is wrong"));
        }
        let replay = Self {
            metadata,
            commands,
            chunks: postcard::from_bytes(rest).map_err(|error| damaged(&error))?,
        };
        replay.check().map_err(|why| damaged(&why))?;
        replay.setup().map_err(|fault| damaged(&fault.to_string().escape_debug()))?;
        Ok(replay)
    }

    fn check(&self) -> Result<(), &'static str> {
        let metadata = &self.metadata;
        let require = |holds: bool, why| if holds { Ok(()) } else { Err(why) };
        require(
            metadata.start.level_bytes() as u64 <= data::MAX_FILE_BYTES,
            "its level is too large",
        )?;

        let (mut codec, mut numbers) = (CommandCodec::default(), self.commands.iter().copied());
        require(
            (0..metadata.length.0).all(|_| codec.unpack(&mut numbers).is_some()),
            "commands are missing",
        )?;
        let mut frames_left = metadata.length.0.div_ceil(TICKS_PER_FRAME) + 1;
        for chunk in &self.chunks {
            let (mut numbers, frames) = (chunk.iter().copied(), frames_left.min(FRAMES_PER_CHUNK));
            (0..frames)
                .try_fold(Frame::default(), |frame, _| frame.unpack(&mut numbers))
                .ok_or("frames are missing")?;
            frames_left -= frames;
        }

        // A replay without its checksums would verify whatever it held.
        let periodic =
            (1..=metadata.length.0 / TICKS_PER_SECOND).map(|second| second * TICKS_PER_SECOND);
        let mut stamps = metadata.checksums.iter().map(|(at, _)| at.0);
        require(
            periodic.into_iter().all(|tick| stamps.next() == Some(tick)),
            "checksums are missing",
        )?;
        require(
            metadata.checksums.last().is_some_and(|&(at, _)| at == metadata.length),
            "checksums are missing",
        )?;
        require(
            metadata.events.is_sorted_by_key(|entry| entry.0)
                && metadata.edits.is_sorted_by_key(|entry| entry.0),
            "it is out of order",
        )?;

        let blocks = || metadata.scenery.iter().flat_map(|(_, change)| &change.new);
        require(
            blocks().count() <= 2 * MAX_PARTS && blocks().all(|(_, block, _)| block.is_valid()),
            "its scenery is out of range",
        )?;
        let mut waypoints = metadata.scenery.iter().flat_map(|(_, change)| &change.route.1);
        require(waypoints.all(|waypoint| waypoint.frame.is_valid()), "its route is out of range")?;
        let placed = metadata.edits.iter().filter(|(_, edit)| matches!(edit, StoredEdit::Place(_)));
        let sound = |(_, edit): &(_, StoredEdit)| edit.edit(&Overrides::default()).is_valid();
        require(
            placed.count() <= MAX_PARTS && metadata.edits.iter().all(sound),
            "an edit is out of range",
        )
    }
}
