//! `carom bench machines`: a level's tick with many built-in machines, at work or at rest.

use std::fmt::Write;

use super::{Timing, timed};
use crate::{
    Level, Setup,
    cli::{Failure, output},
    seconds,
};

const SPACING: f32 = 14.0;
const WARM_UP_SECONDS: f32 = 3.0;
const TIMED_TICKS: usize = 1200;

/// Prefabs that keep moving, each with where a loose sphere is put for it to work on. A timer works
/// those that otherwise wait for a switch.
const MOVING: [(&str, Option<[f32; 2]>); 8] = [
    ("wrecking_ball", None),
    ("deflector", None),
    ("flipper", None),
    ("belt", Some([-0.5, 0.0])),
    ("turntable", Some([1.0, 0.0])),
    ("spring_pad", Some([0.0, 0.0])),
    ("door", None),
    ("fan", Some([2.0, 0.0])),
];
const RESTING: [&str; 8] =
    ["see_saw", "swing_gate", "flipper", "spring_pad", "door", "dominoes", "tower", "boulder"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many machines
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(0..=5000))]
    machines: u32,
    /// Use machines that stand still until they are touched
    #[arg(long)]
    resting: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut round = Setup::new(Level::from_toml(&level_toml(&args))?).start();
    round.run_for(seconds(WARM_UP_SECONDS));
    let ticks = (0..TIMED_TICKS).map(|_| timed(|| round.step(&[])).1).collect();
    Ok(output::print(&Timing::of(ticks), args.json)?)
}

fn level_toml(args: &Args) -> String {
    let mut text = String::from(
        "format = 1\nname = \"Machines\"\nmode = \"sandbox\"\n\
         [[block]]\nposition = [0, -0.5, 0]\nsize = [3000, 1, 3000]\n\
         [[trigger]]\nkind = \"timer\"\nname = \"clock\"\nevery = 1\n",
    );
    let mut add = |kind: &str, position: [f32; 3], more: &str| {
        writeln!(text, "[[object]]\nkind = \"{kind}\"\nposition = {position:?}\n{more}")
            .expect("a string takes anything");
    };
    let side = args.machines.isqrt() + 1;
    for index in 0..args.machines {
        let (x, z) = ((index % side) as f32 * SPACING, (index / side) as f32 * SPACING);
        if args.resting {
            add(RESTING[index as usize % RESTING.len()], [x, 0.0, z], "");
            continue;
        }
        let (kind, load) = MOVING[index as usize % MOVING.len()];
        let waits = matches!(kind, "flipper" | "spring_pad" | "door" | "belt" | "fan");
        add(kind, [x, 0.0, z], if waits { "power = \"clock\"" } else { "" });
        if let Some([dx, dz]) = load {
            add("sphere", [x + dx, 0.6, z + dz], "");
        }
    }
    text
}
