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
struct Measured {
    load_ms: f64,
    #[serde(flatten)]
    tick: Timing,
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "loaded in {:.1} ms; a tick: {}", self.load_ms, self.tick)
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let text = field(args.boxes);
    let (round, load_ms) = timed(|| Ok::<_, Fault>(Setup::new(Level::from_toml(&text)?).start()));
    let mut round = round?;
    let down_an_aisle = [Command::default().steering(Vec2::X)];
    let ticks = (0..TIMED_TICKS).map(|_| timed(|| round.step(&down_an_aisle)).1).collect();
    Ok(output::print(&Measured { load_ms, tick: Timing::of(ticks) }, args.json)?)
}

fn field(boxes: u32) -> String {
    let side = boxes.isqrt() + 1;
    let object = |kind: &str, x: f32, z: f32| {
        format!("[[object]]\nkind = \"{kind}\"\nposition = [{x}, 0.7, {z}]\n")
    };
    let hazard = |index: u32| {
        object("box", (index % side) as f32 * SPACING, (index / side) as f32 * SPACING)
    };
    let head = "format = 1\nname = \"Boxes\"\nmode = \"ball\"\ntime_limit = 600\n";
    let floor = "[[block]]\nposition = [0, -0.5, 0]\nsize = [3000, 1, 3000]\n";
    let ends = object("ball", 0.0, SPACING / 2.0) + &object("goal", -20.0, 0.0);
    [head, floor, &ends].concat() + &(0..boxes).map(hazard).collect::<String>()
}
