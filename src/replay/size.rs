//! Estimates the size of a replay's file while it is recorded, so that it stops within the limits.

use std::io::{self, Sink, Write};

use flate2::{Compression, write::DeflateEncoder};
use serde::Serialize;

use super::file::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES};

/// The fraction of a limit that is kept free, since the estimate is not exact.
const MARGIN: f64 = 0.03;
/// The most that the three encoders buffer before they write, in bytes.
const MAX_BUFFERED_BYTES: u64 = 3 * (32 << 10);

/// The size of a replay, in bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct FileSize {
    pub packed: u64,
    pub unpacked: u64,
}

impl FileSize {
    /// The largest that the reader accepts.
    pub(crate) const LIMIT: Self = Self { packed: MAX_FILE_BYTES, unpacked: MAX_UNPACKED_BYTES };
}

/// Serialises and compresses all that is recorded, as the file will, and counts the bytes.
pub(crate) struct SizeEstimator {
    limit: FileSize,
    /// One encoder for each part of the file, since similar data compresses best together.
    metadata: DeflateEncoder<Sink>,
    commands: DeflateEncoder<Sink>,
    frames: DeflateEncoder<Sink>,
    /// The size at the last frame.
    last: FileSize,
    /// The most unpacked bytes that one frame has added.
    largest_step: u64,
}

impl SizeEstimator {
    pub(crate) fn new(limit: FileSize) -> Self {
        let encoder = || DeflateEncoder::new(io::sink(), Compression::default());
        Self {
            limit,
            metadata: encoder(),
            commands: encoder(),
            frames: encoder(),
            last: FileSize::default(),
            largest_step: 0,
        }
    }

    pub(crate) fn add_metadata(&mut self, entry: &impl Serialize) {
        let mut json = serde_json::to_vec(entry).expect("metadata is plain data");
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
        let encoders = [&self.metadata, &self.commands, &self.frames];
        let size = FileSize {
            packed: encoders.iter().map(|encoder| encoder.total_out()).sum(),
            unpacked: encoders.iter().map(|encoder| encoder.total_in()).sum(),
        };
        self.largest_step = self.largest_step.max(size.unpacked - self.last.unpacked);
        self.last = size;

        let is_near = |bytes: u64, step: u64, limit: u64| {
            (bytes + step) as f64 > limit as f64 * (1.0 - MARGIN)
        };
        // A frame compresses to half or less.
        is_near(size.unpacked, 2 * self.largest_step, self.limit.unpacked)
            || is_near(size.packed + MAX_BUFFERED_BYTES, self.largest_step, self.limit.packed)
    }
}

fn add_numbers(encoder: &mut DeflateEncoder<Sink>, numbers: &[i32]) {
    let bytes = postcard::to_allocvec(numbers).expect("numbers always serialise");
    encoder.write_all(&bytes).expect("a sink takes anything");
}
