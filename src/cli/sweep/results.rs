//! What a sweep found, as a table and as CSV.

use std::{fmt, io};

use rayon::prelude::*;
use serde::Serialize;

use super::SweepAxis;
use crate::{
    Level, panics,
    round::{Report, escape_csv_formula},
    sim::{Outcome, Reason},
};

const RUN_COLUMNS: [&str; 9] =
    ["seed", "outcome", "reason", "ticks", "seconds", "score", "health", "damage", "checksum"];

/// A figure whose mean is shown for each tuning.
pub(crate) struct Measure {
    pub title: &'static str,
    pub value: fn(&Run) -> f32,
}

pub(crate) const MEASURES: [Measure; 3] = [
    Measure {
        title: "win rate (%)",
        value: |run| if run.outcome == Outcome::Won { 100.0 } else { 0.0 },
    },
    Measure { title: "mean time (s)", value: |run| run.seconds },
    Measure { title: "mean damage", value: |run| run.damage },
];

/// One round, in the order of [`RUN_COLUMNS`].
#[derive(Serialize)]
pub(crate) struct Run {
    seed: u64,
    outcome: Outcome,
    reason: Option<Reason>,
    ticks: u32,
    seconds: f32,
    score: u32,
    health: f32,
    damage: f32,
    checksum: String,
}

impl From<Report> for Run {
    fn from(report: Report) -> Self {
        let Report {
            seed, outcome, reason, ticks, seconds, score, health, damage, checksum, ..
        } = report;
        Self { seed, outcome, reason, ticks: ticks.0, seconds, score, health, damage, checksum }
    }
}

/// All the seeds of one tuning.
pub(crate) struct Cell {
    pub values: Vec<f32>,
    pub runs: Vec<Run>,
    failures: Vec<PanickedRun>,
}

struct PanickedRun {
    seed: u64,
    message: String,
}

impl Cell {
    /// Plays the seeds in parallel. A run that panics does not stop the others.
    pub(crate) fn play(
        values: Vec<f32>,
        seeds: &[u64],
        play: impl Fn(&[f32], u64) -> Run + Sync,
    ) -> Self {
        let attempt = |&seed| panics::catch(|| play(&values, seed));
        let attempts: Vec<_> = seeds.par_iter().with_max_len(1).map(attempt).collect();
        let mut cell = Self { values, runs: Vec::new(), failures: Vec::new() };
        for (&seed, attempt) in seeds.iter().zip(attempts) {
            match attempt {
                Ok(run) => cell.runs.push(run),
                Err(message) => cell.failures.push(PanickedRun { seed, message }),
            }
        }
        cell
    }

    /// How many seeds were tried.
    pub(crate) fn seeds(&self) -> usize {
        self.runs.len() + self.failures.len()
    }

    /// None if every run failed.
    pub(crate) fn mean(&self, measure: fn(&Run) -> f32) -> Option<f32> {
        let sum: f64 = self.runs.iter().map(|run| f64::from(measure(run))).sum();
        (!self.runs.is_empty()).then(|| (sum / self.runs.len() as f64) as f32)
    }
}

pub(crate) struct Results<'a> {
    pub level: &'a Level,
    pub axes: &'a [SweepAxis],
    pub cells: Vec<Cell>,
}

impl Results<'_> {
    /// A line for each run that failed, with the options that repeat it in `carom sim`.
    pub(crate) fn failures(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for cell in &self.cells {
            for PanickedRun { seed, message } in &cell.failures {
                let mut options = format!("--seed {seed}");
                for (axis, value) in self.axes.iter().zip(&cell.values) {
                    options += &format!(" --set {}={value}", axis.key.name);
                }
                lines.push(format!("the run with {options} failed, and is left out: {message}"));
            }
        }
        lines
    }

    pub(crate) fn write_csv(&self, output: impl io::Write) -> io::Result<()> {
        let mut rows = csv::WriterBuilder::new().has_headers(false).from_writer(output);
        let keys = self.axes.iter().map(|axis| axis.key.name.as_str());
        rows.write_record(["level", "name"].into_iter().chain(keys).chain(RUN_COLUMNS))?;
        let (id, name) =
            (escape_csv_formula(&self.level.source.name), escape_csv_formula(&self.level.name));
        for cell in &self.cells {
            for run in &cell.runs {
                rows.serialize((&id, &name, &cell.values, run))?;
            }
        }
        rows.flush()
    }
}

impl fmt::Display for Results<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = self.axes.iter().map(|axis| axis.key.name.as_str());
        let headings: Vec<_> = keys.chain(MEASURES.map(|measure| measure.title)).collect();
        f.write_str(&headings.join("  "))?;
        for cell in &self.cells {
            let means = MEASURES.map(|measure| {
                cell.mean(measure.value).map_or("failed".into(), |mean| format!("{mean:.1}"))
            });
            let entries = cell.values.iter().map(f32::to_string).chain(means);
            let padded = entries
                .zip(&headings)
                .map(|(entry, heading)| format!("{entry:>0$}", heading.len()));
            write!(f, "\n{}", padded.collect::<Vec<_>>().join("  "))?;
        }
        Ok(())
    }
}
