//! What a sweep found, as a table and as CSV.

use std::{fmt, io};

use serde::Serialize;

use super::Axis;
use crate::{
    Level,
    round::{Report, csv_text},
    sim::{Outcome, Reason},
};

const RUN_COLUMNS: [&str; 9] =
    ["seed", "outcome", "reason", "ticks", "seconds", "score", "health", "damage", "checksum"];

/// The measures that are shown for each tuning, and how each is taken from one run.
pub const MEASURES: [(&str, fn(&Run) -> f32); 3] = [
    ("win rate (%)", |run| f32::from(run.outcome == Outcome::Won) * 100.0),
    ("mean time (s)", |run| run.seconds),
    ("mean damage", |run| run.damage),
];

/// One round, in the order of [`RUN_COLUMNS`].
#[derive(Serialize)]
pub struct Run {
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
pub struct Cell {
    pub values: Vec<f32>,
    pub runs: Vec<Run>,
}

impl Cell {
    pub fn mean(&self, measure: fn(&Run) -> f32) -> f32 {
        (self.runs.iter().map(|run| f64::from(measure(run))).sum::<f64>() / self.runs.len() as f64)
            as f32
    }
}

pub struct Results<'a> {
    pub level: &'a Level,
    pub axes: &'a [Axis],
    pub cells: Vec<Cell>,
}

impl Results<'_> {
    pub fn write_csv(&self, output: impl io::Write) -> io::Result<()> {
        let mut rows = csv::WriterBuilder::new().has_headers(false).from_writer(output);
        let keys = self.axes.iter().map(|axis| axis.key.name.as_str());
        rows.write_record(["level", "name"].into_iter().chain(keys).chain(RUN_COLUMNS))?;
        let (id, name) = (csv_text(&self.level.source.name), csv_text(&self.level.name));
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
        let headings: Vec<_> = keys.chain(MEASURES.map(|(name, _)| name)).collect();
        f.write_str(&headings.join("  "))?;
        for cell in &self.cells {
            let means = MEASURES.map(|(_, measure)| format!("{:.1}", cell.mean(measure)));
            let entries = cell.values.iter().map(f32::to_string).chain(means);
            let padded = entries
                .zip(&headings)
                .map(|(entry, heading)| format!("{entry:>0$}", heading.len()));
            write!(f, "\n{}", padded.collect::<Vec<_>>().join("  "))?;
        }
        Ok(())
    }
}
