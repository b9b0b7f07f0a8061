//! `carom shot`: a picture of the autopilot's run.

use std::path::PathBuf;

use super::{Failure, args, overwrite::Role, play::DisplayArgs};
use crate::{Ticks, client, data::file};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: args::RunArgs,
    /// Seconds into the run
    #[arg(long, value_name = "S", value_parser = args::duration, allow_negative_numbers = true)]
    at: Ticks,
    /// Where to write the picture
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    #[command(flatten)]
    display: DisplayArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let setup = args.run.setup()?;
    args.run.check_outputs(Vec::new(), vec![Role::new("--out", &args.out)])?;
    let png = client::photograph(&setup, args.at, args.display.into())?;
    super::sim::record(&args.run, args.at)?;
    Ok(file::save(&args.out, png)?)
}
