//! `carom sweep`: plays levels and tunings over many seeds, on all cores, and compares them.

mod axis;
mod chart;
mod measure;
mod plan;
mod results;
mod run;
mod sheets;
mod statistics;
mod table;

use std::path::{Path, PathBuf};

use axis::SweepAxis;
use indicatif::{ProgressBar, ProgressStyle};
use measure::Choice;
use plan::{MAX_RUNS, NamedTuning, Plan, Setting, UNCHANGED};
use rayon::prelude::*;
use results::{Cell, Results};
use run::Run;

use super::{Failure, args::RunArgs, drive::DriveArgs, output, overwrite::NamedPath};
use crate::{
    data::{
        catalogue::{LEVELS, PRESETS},
        level::Category,
    },
    fault::Fault,
    sim::Outcome,
    storage,
};

const FILE_NAMES: [&str; 3] = ["sweep.csv", "summary.csv", "sweep.svg"];

#[derive(clap::Args)]
#[command(mut_arg("record", |record| record.hide(true)))]
pub(crate) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Further levels
    #[arg(value_name = "LEVEL")]
    more_levels: Vec<PathBuf>,
    /// A key and its values: KEY=A,B,C, or KEY=FROM..TO:STEPS for evenly spaced ones; give up to two
    #[arg(long, value_name = "KEY=VALUES", value_parser = SweepAxis::parse)]
    vary: Vec<SweepAxis>,
    /// Tuning files or presets, each played by itself and compared with the first. `default` changes
    /// nothing, and a single tuning is compared with that
    #[arg(long, value_name = "FILE", num_args = 1..)]
    compare: Vec<PathBuf>,
    /// What to report, separated by commas: win_rate, win_time, loss_time, time, damage, health,
    /// score, wave, respawns, kills, bank_kills, seat2_kills, gun_accuracy and the like, or the
    /// groups `seats` and `weapons`. `default` is what suits the level
    #[arg(long, value_name = "NAME", value_delimiter = ',', default_value = "default", value_parser = Choice::parse)]
    measure: Vec<Choice>,
    /// Seeds for each setting, counted up from `--seed`
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    seeds: u64,
    #[command(flatten)]
    drive: DriveArgs,
    /// Rounds to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The folder for sweep.csv, summary.csv and sweep.svg
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Args {
    fn plan(&self) -> Result<Plan, Fault> {
        let mut levels = vec![self.run.setup_without_replay()?];
        for level in &self.more_levels {
            levels.push(self.run.setup_of(level).map_err(|fault| with_list_advice(fault, level))?);
        }
        let is_list =
            |name: &&PathBuf| name.to_string_lossy().contains(',') && PRESETS.find(name).is_err();
        if let Some(list) = self.compare.iter().find(is_list) {
            return Err(Fault::new(
                list.display(),
                "no such file; separate the tunings after `--compare` with spaces",
            ));
        }
        let mut names = self.compare.clone();
        if names.len() == 1 {
            names.insert(0, UNCHANGED.into());
        }
        Ok(Plan {
            tunings: names.iter().map(|name| NamedTuning::find(name)).collect::<Result<_, _>>()?,
            assignments: self.run.tuning.assignments(),
            axes: self.vary.clone(),
            seeds: (0..self.seeds).map(|offset| levels[0].seed.wrapping_add(offset)).collect(),
            levels,
        })
    }

    /// A bad output folder must fail now, and not after the last round.
    fn check_outputs(&self, plan: &Plan) -> Result<(), Fault> {
        std::fs::create_dir_all(&self.out).map_err(|error| {
            Fault::new(self.out.display(), format!("cannot write to this folder: {error}"))
        })?;
        let mut inputs = self.drive.script.inputs();
        let levels = self.more_levels.iter().filter_map(|level| LEVELS.path(level));
        inputs.extend(levels.map(|path| NamedPath::new("the level", path)));
        let tunings = plan.tunings.iter().filter_map(|tuning| tuning.layer.as_ref()?.path.as_ref());
        inputs.extend(tunings.map(|path| NamedPath::new("the tuning", path)));
        self.run.check_outputs(
            inputs,
            FILE_NAMES.map(|name| NamedPath::new("--out", self.out.join(name))).into(),
        )
    }
}

/// A word that was meant for the option before it is taken for a further level.
fn with_list_advice(fault: Fault, level: &Path) -> Fault {
    let word = level.to_string_lossy();
    if Choice::parse(&word).is_ok() {
        Fault::new(word, "this is no level; separate the names after `--measure` with commas")
    } else if word.contains('=') && !storage::exists(level) {
        Fault::new(word, "this is no level; give `--vary` or `--set` again for each key")
    } else {
        fault
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let plan = args.plan()?;
    let drive = args.drive.read()?;
    let settings = plan.settings()?;
    args.check_outputs(&plan)?;

    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.map_or(0, usize::from))
        .build()
        .map_err(|error| Fault::new("--threads", error))?;

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rounds, {eta} left");
    let progress = ProgressBar::new(settings.len() as u64 * args.seeds)
        .with_style(style.expect("the template is valid"));
    let play = |setting: &Setting, seed: u64| {
        let mut round = plan.setup(setting, seed).start();
        drive.play(&mut round, None);
        progress.inc(1);
        Run::of(&round)
    };
    let cell = |setting| Cell::play(setting, &plan.seeds, play);
    let cells = pool.install(|| settings.into_par_iter().with_max_len(1).map(cell).collect());
    progress.finish_and_clear();
    report(&Results::new(&plan, cells, &args.measure), &args.out)
}

fn report(results: &Results, folder: &Path) -> Result<(), Failure> {
    let failures = results.failures();
    for failure in &failures {
        output::print_error(failure);
    }
    let [runs, summary, svg] = FILE_NAMES.map(|name| folder.join(name));
    storage::save_with(&runs, |file| sheets::write_runs(results, file))?;
    storage::save_with(&summary, |file| sheets::write_summary(results, file))?;
    storage::save(&svg, chart::draw(results).map_err(|error| Fault::new(svg.display(), error))?)?;
    output::print_line(table::text(results))?;
    warn(results);
    if failures.is_empty() { Ok(()) } else { Err(Failure::ProblemsFound) }
}

/// Says what would otherwise make the figures mislead.
fn warn(results: &Results) {
    let mut unfinished = 0;
    for cell in &results.cells {
        if results.plan.levels[cell.setting.level].level.category != Category::Sandbox {
            unfinished += cell.count(Outcome::Running);
        }
    }
    if unfinished > 0 {
        let total: usize = results.cells.iter().map(|cell| cell.runs.len()).sum();
        output::print_warning(format!(
            "{unfinished} of {total} rounds were stopped by `--seconds`, so they count as not won, and their `time` is cut short"
        ));
    }
    let repeated = results.cells.iter().filter(|cell| cell.is_one_round()).count();
    if repeated > 0 {
        output::print_warning(format!(
            "in {repeated} of {} settings every seed played the same round, so their intervals mean little; \
             `--set autopilot.aim_error=0.3` makes the autopilot's rounds differ",
            results.cells.len()
        ));
    }
    if results.measures.is_empty() {
        output::print_warning("no player fired a weapon, so there is nothing to report");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Setup;

    #[test]
    fn a_run_that_panics_is_named_and_the_others_are_kept() {
        let plan = Plan {
            levels: vec![Setup::find("ball-01").unwrap()],
            tunings: Vec::new(),
            assignments: Default::default(),
            axes: vec![SweepAxis::parse("world.gravity=10..20:2").unwrap()],
            seeds: vec![7, 8, 9],
        };
        let play = |setting: &Setting, seed: u64| {
            assert!(setting.values != [20.0] && seed != 8, "a broken round");
            Run::of(&plan.setup(setting, seed).start())
        };
        let cells = plan
            .settings()
            .unwrap()
            .into_iter()
            .map(|setting| Cell::play(setting, &plan.seeds, play));
        let results = Results::new(&plan, cells.collect(), &[Choice::Default]);
        let folder = tempfile::tempdir().unwrap();

        assert!(matches!(report(&results, folder.path()), Err(Failure::ProblemsFound)));
        let failures = results.failures();
        assert_eq!(failures.len(), 4);
        assert!(failures[0].contains("--seed 8 --set world.gravity=10"), "{}", failures[0]);
        assert!(failures[0].contains("a broken round"));
        let [rows, summary, svg] =
            FILE_NAMES.map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
        let seeds: Vec<_> = rows.lines().map(|row| row.split(',').nth(3).unwrap()).collect();
        assert_eq!(seeds, ["seed", "7", "9"]);
        assert!(!svg.contains("NaN") && !summary.contains("NaN"));
        assert!(table::text(&results).lines().nth(2).unwrap().ends_with("failed"));
    }
}
