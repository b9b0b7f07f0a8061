//! `carom` and `carom play`: the game in a window.

use bevy::math::UVec2;

use super::{Failure, args::RunArgs};
use crate::{
    client::{
        self, Display, Driver, Launch, Quality, Session, Watch,
        profile::{self, Settings},
    },
    data::{
        catalogue::{LEVELS, PRESETS},
        file, home,
    },
    replay::Replay,
};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
const SIDES: std::ops::RangeInclusive<u32> = 64..=8192;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

#[derive(clap::Args)]
pub struct DisplayArgs {
    /// Picture quality [default: low on a software renderer, high elsewhere]
    #[arg(long)]
    quality: Option<Quality>,
    /// Picture size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
}

impl From<DisplayArgs> for Display {
    fn from(args: DisplayArgs) -> Self {
        Self { quality: args.quality, size: args.size.unwrap_or(USUAL_SIZE) }
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or(format!(
        "expected WxH, such as 1280x720, with each from {} to {}",
        SIDES.start(),
        SIDES.end()
    ))
}

const USUAL: Display = Display { quality: None, size: USUAL_SIZE };

pub fn menu() -> Result<(), Failure> {
    Ok(client::play(Launch::default(), USUAL)?)
}

pub fn watch(replay: Replay) -> Result<(), Failure> {
    Ok(client::play(
        Launch { session: Some(Session::watch(replay.into())?), ..Launch::default() },
        USUAL,
    )?)
}

pub fn run(Args { run, display }: Args) -> Result<(), Failure> {
    let mut setup = run.setup()?.seeded(run.seed.unwrap_or(rand::random::<u32>().into()));
    if let Some(path) = &run.record {
        file::check_writable(path)?;
    }
    setup.difficulty =
        run.difficulty.unwrap_or_else(|| profile::peek::<Settings>(&home::folder()).difficulty);
    let tuning = run.tuning.tuning.as_deref().and_then(|name| PRESETS.path(name));
    let watch = Watch::new(LEVELS.path(&run.level), tuning, run.tuning.assignments());
    Ok(client::play(
        Launch { session: Some(Session::new(&setup, Driver::People)), watch, record: run.record },
        display.into(),
    )?)
}
