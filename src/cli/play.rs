//! `carom` and `carom play`: the game in a window.

use bevy::math::UVec2;

use super::{Failure, args::RunArgs};
use crate::client::{self, Display, Driver, Quality, Session, Watch};
use crate::data::catalogue::{LEVELS, PRESETS};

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

pub fn menu() -> Result<(), Failure> {
    Ok(client::play(None, Watch::default(), Display { quality: None, size: USUAL_SIZE })?)
}

pub fn run(args: Args) -> Result<(), Failure> {
    let setup = args.run.setup()?.seeded(args.run.seed.unwrap_or(rand::random::<u32>().into()));
    let tuning = args.run.tuning.tuning.as_deref().and_then(|name| PRESETS.path(name));
    let watch = Watch::new(LEVELS.path(&args.run.level), tuning, args.run.tuning.assignments());
    Ok(client::play(Some(Session::new(&setup, Driver::People)), watch, args.display.into())?)
}
