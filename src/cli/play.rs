//! `carom` and `carom play`: the game in a window.

use bevy::math::UVec2;

use super::{Failure, args::RunArgs, overwrite::Role};
use crate::{
    client::{
        self, Display, Driver, Launch, Quality, Session, Watch,
        profile::{self, Settings},
    },
    data::home,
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
    let folder = home::folder();
    let saves = vec![
        Role::new("your settings", folder.join(home::SETTINGS)),
        Role::new("your records", folder.join(home::RECORDS)),
    ];
    run.check_outputs(saves, Vec::new())?;
    setup.difficulty =
        run.difficulty.unwrap_or_else(|| profile::peek::<Settings>(&folder).difficulty);
    let watch = Watch::new(run.level_file(), run.tuning_file(), run.tuning.assignments());
    Ok(client::play(
        Launch { session: Some(Session::new(&setup, Driver::People)), watch, record: run.record },
        display.into(),
    )?)
}
