//! `carom bench`: the benchmarks, and the statistics that they print.

mod boxes;
#[cfg(feature = "client")]
mod frames;
mod machines;
mod storm;

use std::{fmt, time::Instant};

use serde::Serialize;

use super::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum Benchmark {
    /// Time the tick under a steady rain of grenades
    Storm(storm::Args),
    /// Time loading and ticking a ball level with many boxes
    Boxes(boxes::Args),
    /// Time the tick of a level full of machines
    Machines(machines::Args),
    /// Time drawn frames while the autopilot plays in real time
    #[cfg(feature = "client")]
    Frames(frames::Args),
}

pub(crate) fn run(benchmark: Benchmark) -> Result<(), Failure> {
    match benchmark {
        Benchmark::Storm(args) => storm::run(args),
        Benchmark::Boxes(args) => boxes::run(args),
        Benchmark::Machines(args) => machines::run(args),
        #[cfg(feature = "client")]
        Benchmark::Frames(args) => frames::run(args),
    }
}

/// A summary of many durations.
#[derive(Serialize)]
struct Timing {
    samples: usize,
    mean_ms: f64,
    p50_ms: f64,
    p99_ms: f64,
    max_ms: f64,
}

impl Timing {
    fn of(mut milliseconds: Vec<f64>) -> Self {
        milliseconds.sort_by(f64::total_cmp);
        let samples = milliseconds.len();
        let nth = |index: usize| milliseconds.get(index).copied().unwrap_or_default();
        Self {
            samples,
            mean_ms: milliseconds.iter().sum::<f64>() / samples.max(1) as f64,
            p50_ms: nth(samples / 2),
            p99_ms: nth(samples * 99 / 100),
            max_ms: nth(samples.saturating_sub(1)),
        }
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { samples, mean_ms, p50_ms, p99_ms, max_ms } = self;
        write!(
            f,
            "mean {mean_ms:.3} ms, median {p50_ms:.3}, p99 {p99_ms:.3}, worst {max_ms:.3}, of {samples}"
        )
    }
}

/// Returns the result of `work`, and the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}
