//! `carom sim`: one round with no window.

use std::{
    convert::Infallible,
    path::{Path, PathBuf},
};

use super::{Failure, args, drive::DriveArgs, output, overwrite::NamedPath, stall::StallDetector};
use crate::{
    Fault,
    data::level::Category,
    replay::Recorder,
    round::{Round, Trace, TraceScope},
    sim::Ticks,
    storage,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    run: args::RunArgs,
    #[command(flatten)]
    drive: DriveArgs,
    #[command(flatten)]
    trace: TraceArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(crate) struct TraceArgs {
    /// Write the named objects' positions after each tick, as CSV
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Trace everything that moves, players and shots too, with rotation, spin and mass
    #[arg(long, requires = "trace")]
    trace_all: bool,
}

impl TraceArgs {
    pub(crate) fn scope(&self) -> TraceScope {
        if self.trace_all { TraceScope::All } else { TraceScope::Named }
    }

    pub(crate) fn outputs(&self) -> Vec<NamedPath> {
        self.trace.iter().map(|path| NamedPath::new("--trace", path)).collect()
    }

    /// Says why the trace of `round` has no rows.
    pub(crate) fn warn_empty(&self, round: &Round) {
        let objects = &round.setup().level.layout.objects;
        let why = if round.now() == Ticks(0)
            && (self.trace_all || objects.iter().any(|object| object.name.is_some()))
        {
            "no tick was simulated; raise `--seconds`"
        } else if self.trace_all {
            "nothing in this level moves"
        } else if objects.iter().all(|object| object.name.is_none()) {
            "only named objects are traced, and this level has none; give an [[object]] a `name`, or add `--trace-all`"
        } else {
            "each named object is gone by the first tick, was never spawned, or is the start of a seat that nobody took"
        };
        if let Some(path) = &self.trace {
            output::print_warning(format!("{}: the trace is empty: {why}", path.display()));
        }
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let setup = args.run.setup()?;
    let drive = args.drive.read()?;
    args.run.check_outputs(args.drive.script.inputs(), args.trace.outputs())?;

    let mut round = setup.start();
    let mut recorder = args.run.record.as_ref().map(|_| Recorder::new(&round));
    let mut stall = StallDetector::default();
    match &args.trace.trace {
        Some(path) => {
            let rows = storage::save_with(path, |file| {
                let mut trace = Trace::with_scope(&round, args.trace.scope(), file)?;
                drive.play_with(&mut round, recorder.as_mut(), |round| {
                    stall.observe(round);
                    trace.record(round)
                })?;
                trace.finish()
            })?;
            if rows == 0 {
                args.trace.warn_empty(&round);
            }
        }
        None => {
            let Ok(()) = drive.play_with(&mut round, recorder.as_mut(), |round| {
                stall.observe(round);
                Ok::<_, Infallible>(())
            });
        }
    }
    if drive.is_autopilot()
        && setup.level.category != Category::Sandbox
        && let Some(warning) = stall.warning(&round)
    {
        output::print_warning(warning);
    }

    if let Some((path, recorder)) = args.run.record.as_ref().zip(recorder) {
        save_replay(path, recorder, &round)?;
    }
    Ok(output::print(&round.report(), args.json)?)
}

pub(super) fn save_replay(path: &Path, recorder: Recorder, round: &Round) -> Result<(), Fault> {
    let is_full = recorder.is_full();
    let replay = recorder.finish(round);
    if is_full && replay.length() < round.now() {
        output::print_warning(format!(
            "{}: a replay holds no more than the first {} s of this round",
            path.display(),
            replay.length().as_seconds()
        ));
    }
    replay.save(path)
}
