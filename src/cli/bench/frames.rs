//! `carom bench frames`: how long drawn frames take.

use std::time::Duration;

use super::Timing;
use crate::{
    Ticks,
    cli::{Failure, args, output, play::DisplayArgs},
    client,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    run: args::RunArgs,
    #[command(flatten)]
    display: DisplayArgs,
    /// How long to measure for
    #[arg(long, value_name = "S", default_value = "10", value_parser = args::parse_seconds)]
    seconds: Ticks,
    /// Draw in a real window, and not off screen
    #[arg(long)]
    window: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let duration = Duration::from_secs_f32(args.seconds.as_seconds());
    let frames = client::app::time_frames(
        &args.run.setup_without_replay()?,
        duration,
        args.display.into(),
        args.window,
    )?;
    Ok(output::print(&Timing::of(frames), args.json)?)
}
