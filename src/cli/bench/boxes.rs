//! `carom bench boxes`: a ball rolling through a large field of fixed boxes.

use std::fmt;

use bevy::math::Vec2;
use serde::Serialize;

use super::{Timing, timed};
use crate::{
    Command, Fault, Level, Setup,
    cli::{Failure, output},
};

const SPACING: f32 = 4.0;
const TIMED_TICKS: usize = 1200;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many boxes
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=90_000))]
    boxes: u32,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct BoxesReport {
    load_ms: f64,
    #[serde(flatten)]
    tick: Timing,
}

impl fmt::Display for BoxesReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "loaded in {:.1} ms; a tick: {}", self.load_ms, self.tick)
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let text = level_toml(args.boxes);
    let (round, load_ms) = timed(|| Ok::<_, Fault>(Setup::new(Level::from_toml(&text)?).start()));
    let mut round = round?;
    let roll_between_rows = [Command::default().steering(Vec2::X)];
    let ticks = (0..TIMED_TICKS).map(|_| timed(|| round.step(&roll_between_rows)).1).collect();
    Ok(output::print(&BoxesReport { load_ms, tick: Timing::of(ticks) }, args.json)?)
}

fn level_toml(boxes: u32) -> String {
    let side = boxes.isqrt() + 1;
    let object = |kind: &str, x: f32, z: f32| {
        format!("[[object]]\nkind = \"{kind}\"\nposition = [{x}, 0.7, {z}]\n")
    };
    let nth_box = |index: u32| {
        object("box", (index % side) as f32 * SPACING, (index / side) as f32 * SPACING)
    };
    let header = "format = 1\nname = \"Boxes\"\nmode = \"ball\"\ntime_limit = 600\n";
    let floor = "[[block]]\nposition = [0, -0.5, 0]\nsize = [3000, 1, 3000]\n";
    let ball_and_goal = object("ball", 0.0, SPACING / 2.0) + &object("goal", -20.0, 0.0);
    [header, floor, &ball_and_goal].concat() + &(0..boxes).map(nth_box).collect::<String>()
}
