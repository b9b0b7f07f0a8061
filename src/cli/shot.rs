//! `carom shot`: a screenshot of the autopilot's run.

use std::path::PathBuf;

use super::{Failure, args, overwrite::NamedPath, play::DisplayArgs};
use crate::{Ticks, client, storage};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    run: args::RunArgs,
    /// Seconds into the run
    #[arg(long, value_name = "S", value_parser = args::parse_seconds, allow_negative_numbers = true)]
    at: Ticks,
    /// Where to write the picture
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    #[command(flatten)]
    display: DisplayArgs,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let setup = args.run.setup()?;
    args.run.check_outputs(Vec::new(), vec![NamedPath::new("--out", &args.out)])?;
    let png = client::app::screenshot(&setup, args.at, args.display.into())?;
    super::sim::record_autopilot(&args.run, args.at)?;
    Ok(storage::save(&args.out, png)?)
}
