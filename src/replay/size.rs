//! How large a recording's file would be, kept up as the recording grows.

use std::io::{self, Sink, Write};

use flate2::{Compression, write::DeflateEncoder};
use serde::Serialize;

use super::file::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES};

/// The share of a limit that is kept free, since the file is not laid out exactly as it is counted.
const SLACK: f64 = 0.03;
/// The most that the three packers hold back, in bytes.
const HELD_BACK: u64 = 3 * (32 << 10);

/// The size of a replay, in bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct FileSize {
    pub packed: u64,
    pub unpacked: u64,
}

impl FileSize {
    /// The largest that is read.
    pub(crate) const LIMIT: Self = Self { packed: MAX_FILE_BYTES, unpacked: MAX_UNPACKED_BYTES };
}

/// Encodes and packs all that is recorded, as the file will, and keeps only the counts.
pub(crate) struct SizeEstimator {
    limit: FileSize,
    /// Like data packs best together, as it lies in the file.
    metadata: DeflateEncoder<Sink>,
    commands: DeflateEncoder<Sink>,
    frames: DeflateEncoder<Sink>,
    /// The size at the last frame, and the most that one frame has added.
    last: FileSize,
    largest_step: u64,
}

impl SizeEstimator {
    pub(crate) fn new(limit: FileSize) -> Self {
        let packer = || DeflateEncoder::new(io::sink(), Compression::default());
        Self {
            limit,
            metadata: packer(),
            commands: packer(),
            frames: packer(),
            last: FileSize::default(),
            largest_step: 0,
        }
    }

    pub(crate) fn add_metadata(&mut self, entry: &impl Serialize) {
        let mut json = serde_json::to_vec(entry).expect("a story is plain data");
        json.push(b',');
        self.metadata.write_all(&json).expect("a sink takes anything");
    }

    pub(crate) fn add_commands(&mut self, numbers: &[i32]) {
        add_numbers(&mut self.commands, numbers);
    }

    pub(crate) fn add_frame(&mut self, numbers: &[i32]) {
        add_numbers(&mut self.frames, numbers);
    }

    /// Whether another frame, twice as large as any so far, could take the file past its limit.
    /// Call it once for each frame.
    pub(crate) fn is_nearly_full(&mut self) -> bool {
        let packers = [&self.metadata, &self.commands, &self.frames];
        let size = FileSize {
            packed: packers.iter().map(|packer| packer.total_out()).sum(),
            unpacked: packers.iter().map(|packer| packer.total_in()).sum(),
        };
        self.largest_step = self.largest_step.max(size.unpacked - self.last.unpacked);
        self.last = size;
        let is_near = |bytes: u64, step: u64, limit: u64| {
            (bytes + step) as f64 > limit as f64 * (1.0 - SLACK)
        };
        // A frame packs to half or less.
        is_near(size.unpacked, 2 * self.largest_step, self.limit.unpacked)
            || is_near(size.packed + HELD_BACK, self.largest_step, self.limit.packed)
    }
}

fn add_numbers(packer: &mut DeflateEncoder<Sink>, numbers: &[i32]) {
    let bytes = postcard::to_allocvec(numbers).expect("numbers always serialise");
    packer.write_all(&bytes).expect("a sink takes anything");
}
