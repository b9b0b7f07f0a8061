//! Saves and loads replay files. They may come from anyone, so loading validates everything.

use std::{
    fmt::Display,
    io::{Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::{
    MAX_LENGTH, Metadata, Replay, SceneryChange,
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
/// The most that a file may decompress to.
pub(crate) const MAX_UNPACKED_BYTES: u64 = 96 << 20;

impl Replay {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let metadata = serde_json::to_string(&self.metadata).expect("metadata is plain data");
        let body = (&metadata, &self.commands, &self.chunks);
        let mut encoder =
            GzEncoder::new([MAGIC, &FORMAT.to_le_bytes()].concat(), Compression::default());
        let body = postcard::to_allocvec(&body).expect("numbers always serialise");
        encoder
            .write_all(&body)
            .and_then(|()| encoder.finish())
            .expect("writing to memory cannot fail")
    }

    /// Writes its file atomically.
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
        let body = decompress(bytes)?;

        // The count of chunks is checked before they are read, since an empty one is a single byte.
        let ((metadata, commands), rest): ((&str, Vec<i32>), _) =
            postcard::take_from_bytes(&body).map_err(damaged)?;
        let metadata: Metadata = serde_json::from_str(metadata).map_err(damaged)?;
        let (chunk_count, _): (u64, _) = postcard::take_from_bytes(rest).map_err(damaged)?;
        let expected = metadata.length.0.div_ceil(TICKS_PER_FRAME) / FRAMES_PER_CHUNK + 1;
        if metadata.length > MAX_LENGTH || chunk_count != u64::from(expected) {
            return Err(damaged("its length is wrong"));
        }

        let replay =
            Self { metadata, commands, chunks: postcard::from_bytes(rest).map_err(damaged)? };
        replay.validate().map_err(damaged)?;
        replay.setup().map_err(|fault| damaged(fault.to_string().escape_debug()))?;
        Ok(replay)
    }

    fn validate(&self) -> Result<(), &'static str> {
        let metadata = &self.metadata;
        require(
            metadata.start.level_bytes() as u64 <= data::MAX_FILE_BYTES,
            "its level is too large",
        )?;
        self.validate_commands()?;
        self.validate_frames()?;
        metadata.validate_checksums()?;
        require(
            metadata.events.is_sorted_by_key(|&(at, _)| at)
                && metadata.edits.is_sorted_by_key(|&(at, _)| at),
            "it is out of order",
        )?;
        metadata.validate_scenery()?;
        metadata.validate_edits()
    }

    fn validate_commands(&self) -> Result<(), &'static str> {
        let mut codec = CommandCodec::default();
        let mut numbers = self.commands.iter().copied();
        for _ in 0..self.metadata.length.0 {
            codec.unpack(&mut numbers).ok_or("commands are missing")?;
        }
        Ok(())
    }

    fn validate_frames(&self) -> Result<(), &'static str> {
        let mut frames_left = self.metadata.length.0.div_ceil(TICKS_PER_FRAME) + 1;
        for chunk in &self.chunks {
            let count = frames_left.min(FRAMES_PER_CHUNK);
            let mut numbers = chunk.iter().copied();
            let mut frame = Frame::default();
            for _ in 0..count {
                frame = frame.unpack(&mut numbers).ok_or("frames are missing")?;
            }
            frames_left -= count;
        }
        Ok(())
    }
}

impl Metadata {
    /// A replay without its checksums would verify whatever it held.
    fn validate_checksums(&self) -> Result<(), &'static str> {
        let mut ticks = self.checksums.iter().map(|(at, _)| at.0);
        let has_periodic = (1..=self.length.0 / TICKS_PER_SECOND)
            .all(|second| ticks.next() == Some(second * TICKS_PER_SECOND));
        let has_final = self.checksums.last().is_some_and(|&(at, _)| at == self.length);
        require(has_periodic && has_final, "checksums are missing")
    }

    fn validate_scenery(&self) -> Result<(), &'static str> {
        let blocks = || self.scenery.iter().flat_map(|(_, change)| &change.added);
        require(
            blocks().count() <= 2 * MAX_PARTS && blocks().all(|(_, block, _)| block.is_valid()),
            "its scenery is out of range",
        )?;
        let mut waypoints = self
            .scenery
            .iter()
            .flat_map(|(_, SceneryChange { route: (_, appended), .. })| appended);
        require(waypoints.all(|waypoint| waypoint.frame.is_valid()), "its route is out of range")
    }

    fn validate_edits(&self) -> Result<(), &'static str> {
        let placed = self.edits.iter().filter(|(_, edit)| matches!(edit, StoredEdit::Place(_)));
        let is_valid = |(_, edit): &(_, StoredEdit)| edit.to_edit(&Overrides::default()).is_valid();
        require(
            placed.count() <= MAX_PARTS && self.edits.iter().all(is_valid),
            "an edit is out of range",
        )
    }
}

/// Checks a file's size and header, and decompresses the body that follows.
fn decompress(bytes: &[u8]) -> Result<Vec<u8>, String> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
    }

    let rest = bytes.strip_prefix(MAGIC).ok_or("not a Carom replay")?;
    let (format, mut packed) = rest.split_first_chunk().ok_or_else(|| damaged("no version"))?;
    match u16::from_le_bytes(*format) {
        FORMAT => {}
        0 => return Err(damaged("format 0")),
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
        .map_err(damaged)?;
    if body.len() as u64 > MAX_UNPACKED_BYTES {
        return Err(format!(
            "it unpacks to more than the limit of {} MiB",
            MAX_UNPACKED_BYTES >> 20
        ));
    }
    if !packed.is_empty() {
        return Err(damaged("bytes follow its end"));
    }
    Ok(body)
}

fn damaged(why: impl Display) -> String {
    format!("the replay is cut short or altered ({why})")
}

fn require(holds: bool, why: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(why) }
}
