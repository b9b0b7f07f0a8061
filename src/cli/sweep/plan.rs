//! What a sweep plays: every combination of its levels, its tunings and its keys' values.

use std::path::Path;

use super::axis::{self, SweepAxis};
use crate::{
    Fault, Setup,
    data::tuning::{Overrides, TuningLayer},
};

pub(crate) const MAX_RUNS: u64 = 1_000_000;
/// In `--compare`, the tuning that changes nothing.
pub(crate) const UNCHANGED: &str = "default";

pub(crate) struct Plan {
    /// Each with the `--tuning` and `--set` layers.
    pub levels: Vec<Setup>,
    /// Empty without `--compare`.
    pub tunings: Vec<NamedTuning>,
    /// The `--set` layer, which stays on top of those.
    pub assignments: Overrides,
    pub axes: Vec<SweepAxis>,
    pub seeds: Vec<u64>,
}

pub(crate) struct NamedTuning {
    pub name: String,
    pub layer: Option<TuningLayer>,
}

impl NamedTuning {
    pub(crate) fn find(name: &Path) -> Result<Self, Fault> {
        let layer = (name != Path::new(UNCHANGED)).then(|| TuningLayer::find(name)).transpose()?;
        Ok(Self { name: name.display().to_string(), layer })
    }
}

/// One combination: indices into the plan, and a value for each axis.
#[derive(Debug, Clone)]
pub(crate) struct Setting {
    pub level: usize,
    pub tuning: usize,
    pub values: Vec<f32>,
}

impl Plan {
    /// Such as "8 seeds".
    pub(crate) fn seed_count(&self) -> String {
        match self.seeds.len() {
            1 => "1 seed".into(),
            count => format!("{count} seeds"),
        }
    }

    /// Every setting, with the level changing slowest and the last axis fastest.
    pub(crate) fn settings(&self) -> Result<Vec<Setting>, Fault> {
        let grid = axis::grid(&self.axes).map_err(|why| Fault::new("--vary", why))?;
        let tunings = self.tunings.len().max(1);
        let counts = [self.levels.len(), tunings, grid.len(), self.seeds.len()];
        let runs: u128 = counts.into_iter().map(|count| count as u128).product();
        if runs > MAX_RUNS.into() {
            return Err(Fault::new(
                "sweep",
                format!("{runs} runs is more than the limit of {MAX_RUNS}"),
            ));
        }

        let mut settings = Vec::new();
        for level in 0..self.levels.len() {
            for tuning in 0..tunings {
                settings.extend(grid.iter().map(|values| Setting {
                    level,
                    tuning,
                    values: values.clone(),
                }));
            }
        }
        Ok(settings)
    }

    fn layer(&self, setting: &Setting) -> Option<&TuningLayer> {
        self.tunings.get(setting.tuning)?.layer.as_ref()
    }

    pub(crate) fn setup(&self, setting: &Setting, seed: u64) -> Setup {
        let setup = &self.levels[setting.level];
        let compared = self.layer(setting).into_iter().flat_map(|layer| layer.overrides.iter());
        let varied = self.axes.iter().map(|axis| axis.key).zip(setting.values.iter().copied());
        let overrides =
            setup.overrides.iter().chain(compared).chain(self.assignments.iter()).chain(varied);
        Setup { overrides: overrides.collect(), seed, ..setup.clone() }
    }

    pub(crate) fn level_id(&self, setting: &Setting) -> &str {
        &self.levels[setting.level].level.source.name
    }

    pub(crate) fn tuning_name(&self, setting: &Setting) -> Option<&str> {
        self.tunings.get(setting.tuning).map(|tuning| tuning.name.as_str())
    }

    /// The level and the tuning of `setting`, as far as they tell it from the others.
    pub(crate) fn labels(&self, setting: &Setting) -> Vec<String> {
        let is_level_needed =
            self.levels.len() > 1 || self.tunings.is_empty() && self.axes.is_empty();
        let level = is_level_needed.then(|| self.level_id(setting));
        level.into_iter().chain(self.tuning_name(setting)).map(printable).collect()
    }

    /// What `carom sim` needs, beyond the sweep's own options, to repeat a run.
    pub(crate) fn options(&self, setting: &Setting, seed: u64) -> String {
        let mut options = format!("{} --seed {seed}", self.level_id(setting));
        if let (Some(_), Some(name)) = (self.layer(setting), self.tuning_name(setting)) {
            options += &format!(" --tuning {name}");
        }
        for (axis, value) in self.axes.iter().zip(&setting.values) {
            options += &format!(" --set {}={value}", axis.key.name);
        }
        options
    }
}

/// A terminal would obey control characters, and XML has no way to write most of them.
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .filter(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'))
        .take(100)
        .collect()
}
