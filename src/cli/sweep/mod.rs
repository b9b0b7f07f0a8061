//! `carom sweep`: plays a grid of tunings over many seeds, on all cores.

mod axis;
mod chart;
mod results;

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::{Failure, args::RunArgs, output, sim::Drive};
use crate::{
    data::{Fault, file},
    round::Setup,
};
use axis::Axis;
use results::{Cell, Results, Run};

/// The most rounds in one sweep.
const MAX_RUNS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// A key and the evenly spaced values that it takes; give one or two
    #[arg(long, required = true, value_name = "KEY=FROM..TO:STEPS", value_parser = Axis::parse)]
    vary: Vec<Axis>,
    /// Seeds for each tuning, counted up from `--seed`
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    seeds: u64,
    #[command(flatten)]
    drive: Drive,
    /// Rounds to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The folder for sweep.csv and sweep.svg
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<(), Failure> {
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
    // Found out now, and not after the last round.
    std::fs::create_dir_all(&args.out).and_then(|()| tempfile::tempfile_in(&args.out)).map_err(
        |error| Fault::new(args.out.display(), format!("cannot write to this folder: {error}")),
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
        let mut round =
            Setup { overrides, seed: setup.seed.wrapping_add(seed), ..setup.clone() }.start();
        args.drive.play(&mut round, None);
        progress.inc(1);
        Run::from(round.report())
    };
    let cell = |values: Vec<f32>| {
        let seeds = (0..args.seeds as usize).into_par_iter().with_max_len(1);
        Cell { runs: seeds.map(|seed| play(&values, seed as u64)).collect(), values }
    };
    let cells = pool.install(|| grid.into_par_iter().with_max_len(1).map(cell).collect());
    progress.finish_and_clear();

    let results = Results { level: &setup.level, axes: &args.vary, cells };
    file::write_whole(&args.out.join("sweep.csv"), |file| results.write_csv(file))?;
    let svg = args.out.join("sweep.svg");
    file::save(&svg, chart::draw(&results).map_err(|error| Fault::new(svg.display(), error))?)?;
    Ok(output::say(results)?)
}
