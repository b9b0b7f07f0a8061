//! `carom tuning`: the tuning in effect.

use super::{Failure, args::TuningArgs, output};
use crate::Tuning;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    tuning: TuningArgs,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let tuning = Tuning::default().with(&args.tuning.overrides()?);
    Ok(output::print_line(tuning.to_string().trim_end())?)
}
