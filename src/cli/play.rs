//! `carom` and `carom play`: the game in a window.

use bevy::math::UVec2;
use clap::{ValueEnum, builder::PossibleValue};

use super::{Failure, args::RunArgs, overwrite::NamedPath};
use crate::{
    client,
    client::{
        app::{DisplayOptions, LaunchOptions},
        flow::WatchedFiles,
        profile,
        profile::{Quality, Settings},
        source::{Driver, RoundSource},
    },
    replay::Replay,
    storage,
};

const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);
const DEFAULT_DISPLAY: DisplayOptions = DisplayOptions { quality: None, size: DEFAULT_SIZE };
/// The widths and heights that `--size` accepts, in pixels.
const SIDE_RANGE: std::ops::RangeInclusive<u32> = 64..=8192;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

#[derive(clap::Args)]
pub(crate) struct DisplayArgs {
    /// Picture quality [default: low on a software renderer, high elsewhere]
    #[arg(long)]
    quality: Option<Quality>,
    /// Picture size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
}

impl From<DisplayArgs> for DisplayOptions {
    fn from(args: DisplayArgs) -> Self {
        Self { quality: args.quality, size: args.size.unwrap_or(DEFAULT_SIZE) }
    }
}

impl ValueEnum for Quality {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Low, Self::Medium, Self::High]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Low => PossibleValue::new("low")
                .help("Flat lighting that a software renderer can keep up with"),
            Self::Medium => {
                PossibleValue::new("medium").help("Adds shadow maps, lights from blasts, and bloom")
            }
            Self::High => PossibleValue::new("high").help("Adds multisampling and finer shadows"),
        })
    }
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDE_RANGE.contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or(format!(
        "expected WxH, such as 1280x720, with each from {} to {}",
        SIDE_RANGE.start(),
        SIDE_RANGE.end()
    ))
}

pub(crate) fn menu() -> Result<(), Failure> {
    Ok(client::app::play(LaunchOptions::default(), DEFAULT_DISPLAY)?)
}

pub(crate) fn watch(replay: Replay) -> Result<(), Failure> {
    let source = RoundSource::watch(replay.into())?;
    let options = LaunchOptions { source: Some(source), ..LaunchOptions::default() };
    Ok(client::app::play(options, DEFAULT_DISPLAY)?)
}

pub(crate) fn run(Args { run, display }: Args) -> Result<(), Failure> {
    let mut setup = run.setup()?.seeded(run.seed.unwrap_or(rand::random::<u32>().into()));
    let folder = storage::home();
    let saves = vec![
        NamedPath::new("your settings", folder.join(storage::SETTINGS)),
        NamedPath::new("your records", folder.join(storage::RECORDS)),
    ];
    run.check_outputs(saves, Vec::new())?;
    setup.difficulty =
        run.difficulty.unwrap_or_else(|| profile::peek::<Settings>(&folder).difficulty);

    let watched_files =
        WatchedFiles::new(run.level_file(), run.tuning.layers()?, run.tuning.assignments());
    let options = LaunchOptions {
        source: Some(RoundSource::start(&setup, Driver::Human)),
        watched_files,
        record: run.record,
    };
    Ok(client::app::play(options, display.into())?)
}
