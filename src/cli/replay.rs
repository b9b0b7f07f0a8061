//! `carom replay`: shows a replay, or verifies or traces it.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    Failure, output,
    overwrite::{self, NamedPath},
    sim::TraceArgs,
};
use crate::{
    Fault, Ticks,
    replay::{Replay, Rerun},
    round::{Report, Trace},
    storage,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A replay file
    file: PathBuf,
    /// Simulate it again with no window, and compare
    #[arg(long)]
    verify: bool,
    /// Print the result of `--verify` as JSON
    #[arg(long, requires = "verify")]
    json: bool,
    #[command(flatten)]
    trace: TraceArgs,
}

#[derive(Serialize)]
struct Verification<'a> {
    #[serde(flatten)]
    report: Report,
    verified: bool,
    differs_at: Option<Ticks>,
    recorded_by: &'a str,
}

impl fmt::Display for Verification<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {}",
            if self.verified { "verified" } else { "not verified" },
            self.report.to_string().escape_debug()
        )
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let replay = Replay::open(&args.file)?;
    overwrite::check(&[NamedPath::new("the replay", &args.file)], &args.trace.outputs())?;
    if let Some(path) = &args.trace.trace {
        write_trace(&replay, path, &args.trace)?;
        if !args.verify {
            return Ok(());
        }
    }
    if !args.verify {
        #[cfg(feature = "client")]
        return super::play::watch(replay);
        #[cfg(not(feature = "client"))]
        return Err(
            Fault::new("replay", "built without the `client` feature; use `--verify`").into()
        );
    }

    let Rerun { round, mismatch, .. } = replay.rerun(replay.length())?;
    let verification = Verification {
        report: round.report(),
        verified: mismatch.is_none(),
        differs_at: mismatch.as_ref().map(|mismatch| mismatch.at),
        recorded_by: replay.game(),
    };
    output::print(&verification, args.json)?;
    if let Some(mismatch) = mismatch {
        output::print_error(Fault::new(args.file.display(), mismatch));
        return Err(Failure::ProblemsFound);
    }
    Ok(())
}

fn write_trace(replay: &Replay, path: &Path, args: &TraceArgs) -> Result<(), Fault> {
    let Rerun { round, mismatch, .. } = replay.rerun(replay.length())?;
    let start = replay.setup()?.start();
    let rows = storage::save_with(path, |file| {
        let mut trace = Trace::with_scope(&start, args.scope(), file)?;
        match mismatch {
            None => replay.trace_simulated(&mut trace)?,
            Some(_) => replay.trace_stored(&start, &mut trace)?,
        }
        trace.finish()
    })?;
    if let Some(mismatch) = mismatch {
        output::print_warning(format!(
            "the replay {mismatch}. So the trace is from its stored frames: 20 a second, \
 interpolated and rounded, with no spin or mass"
        ));
    }
    if rows == 0 {
        args.warn_empty(&round);
    }
    Ok(())
}
