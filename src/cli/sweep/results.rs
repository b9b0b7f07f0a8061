//! The rounds of a sweep, and the estimates and comparisons that are made from them.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{
    Plan, Setting,
    measure::{Choice, Measure},
    run::Run,
    statistics::Estimate,
};
use crate::{panics, sim::Outcome};

/// All the seeds of one setting.
pub(crate) struct Cell {
    pub setting: Setting,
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
        setting: Setting,
        seeds: &[u64],
        play: impl Fn(&Setting, u64) -> Run + Sync,
    ) -> Self {
        let attempt = |&seed| panics::catch(|| play(&setting, seed));
        let attempts: Vec<_> = seeds.par_iter().with_max_len(1).map(attempt).collect();
        let mut cell = Self { setting, runs: Vec::new(), failures: Vec::new() };
        for (&seed, attempt) in seeds.iter().zip(attempts) {
            match attempt {
                Ok(run) => cell.runs.push(run),
                Err(message) => cell.failures.push(PanickedRun { seed, message }),
            }
        }
        cell
    }

    /// Whether its seeds all played the same round, as on a level that leaves nothing to chance.
    pub(crate) fn is_one_round(&self) -> bool {
        self.runs.len() > 1 && self.runs.iter().all(|run| run.repeats(&self.runs[0]))
    }

    pub(crate) fn count(&self, outcome: Outcome) -> usize {
        self.runs.iter().filter(|run| run.outcome == outcome).count()
    }
}

pub(crate) struct Results<'a> {
    pub plan: &'a Plan,
    pub measures: Vec<Measure>,
    /// In the order of the plan's settings, so those of one level are together.
    pub cells: Vec<Cell>,
}

impl<'a> Results<'a> {
    pub(crate) fn new(plan: &'a Plan, cells: Vec<Cell>, choices: &[Choice]) -> Self {
        let mut measures = Vec::new();
        for choice in choices {
            for level in cells.chunk_by(|a, b| a.setting.level == b.setting.level) {
                let runs = level.iter().flat_map(|cell| &cell.runs);
                for measure in choice.expand(&plan.levels[level[0].setting.level], runs) {
                    if !measures.contains(&measure) {
                        measures.push(measure);
                    }
                }
            }
        }
        Self { plan, measures, cells }
    }

    /// How many settings each level has.
    pub(crate) fn cells_per_level(&self) -> usize {
        self.cells.len() / self.plan.levels.len()
    }

    /// The first setting of the same level, unless the cell at `index` is that one.
    pub(crate) fn baseline(&self, index: usize) -> Option<&Cell> {
        let first = index - index % self.cells_per_level();
        (first != index).then(|| &self.cells[first])
    }

    /// How the cell at `index` differs from its baseline, seed by seed.
    pub(crate) fn difference(&self, index: usize, measure: Measure) -> Option<Estimate> {
        let by_seed: HashMap<_, _> =
            self.baseline(index)?.runs.iter().map(|run| (run.seed, run)).collect();
        let pairs: Vec<_> = self.cells[index]
            .runs
            .iter()
            .filter_map(|run| Some([*by_seed.get(&run.seed)?, run]))
            .collect();
        let mut difference = measure.difference(&pairs)?;
        // One round repeated shows nothing of how far the least change can throw a round.
        if self.baseline(index)?.is_one_round() && self.cells[index].is_one_round() {
            difference.interval = None;
        }
        Some(difference)
    }

    /// A line for each run that failed, with the options that repeat it in `carom sim`.
    pub(crate) fn failures(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for cell in &self.cells {
            for PanickedRun { seed, message } in &cell.failures {
                let options = self.plan.options(&cell.setting, *seed);
                lines.push(format!("the run with {options} failed, and is left out: {message}"));
            }
        }
        lines
    }
}
