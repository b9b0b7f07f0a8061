//! `carom sweep`: plays a grid of tunings over many seeds, on all cores.

mod axis;
mod chart;
mod results;

use std::path::{Path, PathBuf};

use axis::SweepAxis;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use results::{Cell, Results, Run};

use super::{Failure, args::RunArgs, output, overwrite::NamedPath, sim::DriveArgs};
use crate::{fault::Fault, round::Setup, storage};

const MAX_RUNS: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(mut_arg("record", |record| record.hide(true)))]
pub(crate) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// A key and the evenly spaced values that it takes; give one or two
    #[arg(long, required = true, value_name = "KEY=FROM..TO:STEPS", value_parser = SweepAxis::parse)]
    vary: Vec<SweepAxis>,
    /// Seeds for each tuning, counted up from `--seed`
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    seeds: u64,
    #[command(flatten)]
    drive: DriveArgs,
    /// Rounds to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The folder for sweep.csv and sweep.svg
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let setup = args.run.setup_without_replay()?;
    let grid = axis::grid(&args.vary).map_err(|why| Fault::new("--vary", why))?;
    let runs = grid.len() as u64 * args.seeds;
    if runs > MAX_RUNS {
        return Err(Fault::new(
            "--vary",
            format!("{runs} runs is more than the limit of {MAX_RUNS}"),
        )
        .into());
    }

    // A bad output folder must fail now, and not after the last round.
    std::fs::create_dir_all(&args.out).map_err(|error| {
        Fault::new(args.out.display(), format!("cannot write to this folder: {error}"))
    })?;
    let csv = args.out.join("sweep.csv");
    let svg = args.out.join("sweep.svg");
    args.run.check_outputs(
        Vec::new(),
        vec![NamedPath::new("--out", &csv), NamedPath::new("--out", &svg)],
    )?;

    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.map_or(0, usize::from))
        .build()
        .map_err(|error| Fault::new("--threads", error))?;

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rounds, {eta} left");
    let progress = ProgressBar::new(runs).with_style(style.expect("the template is valid"));
    let play = |values: &[f32], seed: u64| {
        let varied = args.vary.iter().map(|axis| axis.key).zip(values.iter().copied());
        let overrides = setup.overrides.iter().chain(varied).collect();
        let mut round = Setup { overrides, seed, ..setup.clone() }.start();
        args.drive.play(&mut round, None);
        progress.inc(1);
        Run::from(round.report())
    };
    let seeds: Vec<_> = (0..args.seeds).map(|seed| setup.seed.wrapping_add(seed)).collect();
    let cell = |values| Cell::play(values, &seeds, play);
    let cells = pool.install(|| grid.into_par_iter().with_max_len(1).map(cell).collect());
    progress.finish_and_clear();
    report(&Results { level: &setup.level, axes: &args.vary, cells }, &csv, &svg)
}

fn report(results: &Results, csv: &Path, svg: &Path) -> Result<(), Failure> {
    let failures = results.failures();
    for failure in &failures {
        output::print_error(failure);
    }
    storage::save_with(csv, |file| results.write_csv(file))?;
    storage::save(svg, chart::draw(results).map_err(|error| Fault::new(svg.display(), error))?)?;
    output::print_line(results)?;
    if failures.is_empty() { Ok(()) } else { Err(Failure::ProblemsFound) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Level;

    #[test]
    fn a_run_that_panics_is_named_and_the_others_are_kept() {
        let setup = Setup::new(Level::find("ball-01").unwrap());
        let play = |values: &[f32], seed: u64| {
            assert!(values != [20.0] && (values, seed) != (&[10.0], 8), "a broken round");
            Run::from(setup.clone().seeded(seed).start().report())
        };
        let axes = [SweepAxis::parse("world.gravity=10..20:2").unwrap()];
        let cells = [10.0, 20.0].map(|value| Cell::play(vec![value], &[7, 8, 9], play)).into();
        let results = Results { level: &setup.level, axes: &axes, cells };
        let folder = tempfile::tempdir().unwrap();
        let [csv, svg] = ["a.csv", "a.svg"].map(|name| folder.path().join(name));

        assert!(matches!(report(&results, &csv, &svg), Err(Failure::ProblemsFound)));
        let failures = results.failures();
        assert_eq!(failures.len(), 4);
        assert!(failures[0].contains("--seed 8 --set world.gravity=10"), "{}", failures[0]);
        assert!(failures[0].contains("a broken round"));
        let rows = std::fs::read_to_string(csv).unwrap();
        let seeds: Vec<_> = rows.lines().map(|row| row.split(',').nth(3).unwrap()).collect();
        assert_eq!(seeds, ["seed", "7", "9"]);
        assert!(!std::fs::read_to_string(svg).unwrap().contains("NaN"));
        assert!(results.to_string().ends_with("failed"));
    }
}
