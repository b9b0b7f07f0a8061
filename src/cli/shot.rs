//! `carom shot`: a screenshot of a run by the autopilot or a script.

use std::path::PathBuf;

use super::{
    Failure, args,
    drive::{Drive, DriverKind, ScriptArg},
    overwrite::NamedPath,
    play::DisplayArgs,
};
use crate::{Ticks, client, replay::Recorder, storage};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    run: args::RunArgs,
    #[command(flatten)]
    script: ScriptArg,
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
    let script = args.script.read()?;
    args.run.check_outputs(args.script.inputs(), vec![NamedPath::new("--out", &args.out)])?;
    let png = client::app::screenshot(&setup, script.clone(), args.at, args.display.into())?;
    if let Some(path) = &args.run.record {
        let mut round = setup.start();
        let mut recorder = Recorder::new(&round);
        Drive { driver: DriverKind::Bot, script, seconds: args.at }
            .play(&mut round, Some(&mut recorder));
        super::sim::save_replay(path, recorder, &round)?;
    }
    Ok(storage::save(&args.out, png)?)
}
