//! `carom replay`: shows a replay, or verifies it.

use std::{fmt, path::PathBuf};

use serde::Serialize;

use super::{Failure, output};
use crate::{
    Fault, Ticks,
    replay::{Replay, Rerun},
    round::Report,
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
