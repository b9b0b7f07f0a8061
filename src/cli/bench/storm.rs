//! `carom bench storm`: a sandbox's tick with a steady number of live grenades. It has physics,
//! fuses, blasts and events, but no rules, vehicles, AI or snapshot.
//!
//! A walled floor holds 100 stacks of five crates. Grenades are thrown at an even rate over all of
//! it, and each explodes when its fuse ends.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Timing, timed};
use crate::{
    Kind, Level, Round, Setup,
    cli::{Failure, output},
    data::{Shot, level::Object},
    sim::{seconds, spawn},
};

const CRATES: u16 = 500;
const WARM_UP_TICKS: usize = 240;
const TIMED_TICKS: usize = 600;

const SCENE: &str = r#"
format = 1
name = "Storm"
mode = "sandbox"
block = [
  { position = [0, -0.5, 0], size = [80, 1, 60] },
  { position = [-40.5, 10, 0], size = [1, 20, 62] },
  { position = [0, 10, -30.5], size = [80, 20, 1] },
  { position = [40.5, 10, 0], size = [1, 20, 62] },
  { position = [0, 10, 30.5], size = [80, 20, 1] },
]
"#;

/// Rapier's own defaults for the bodies, and blasts that look for targets but do nothing to them.
const PLAIN_PHYSICS: &str = "
[tuning]
world.gravity = 9.81
grenade = { radius = 0.15, restitution = 0.6, friction = 0.5, mass = 0.014, blast_damage = 0, blast_impulse = 0 }
crates = { mass = 1, friction = 0.5, restitution = 0 }
";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many grenades are live at once
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(0..=100_000))]
    grenades: u32,
    /// Use the game's own tuning, with full blasts, and keep dropping barrels into it
    #[arg(long)]
    blasts: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let level = Level::from_toml(&[SCENE, if args.blasts { "" } else { PLAIN_PHYSICS }].concat())?;
    let mut round = Setup::new(level).start();
    round.meddle(|world| {
        for index in 0..CRATES {
            spawn(world, &stacked_crate(index));
        }
    });

    let fuse_ticks = seconds(round.tuning().grenade.fuse).0 as usize;
    for tick in 0..WARM_UP_TICKS {
        throw_and_step(&mut round, &args, fuse_ticks, tick);
    }
    let times = (WARM_UP_TICKS..WARM_UP_TICKS + TIMED_TICKS)
        .map(|tick| timed(|| throw_and_step(&mut round, &args, fuse_ticks, tick)).1);
    Ok(output::print(&Timing::of(times.collect()), args.json)?)
}

/// Throws grenades as fast as they explode, so that the number of live ones stays the same.
fn throw_and_step(round: &mut Round, args: &Args, fuse_ticks: usize, tick: usize) {
    let live = args.grenades as usize;
    round.meddle(|world| {
        for index in live * tick / fuse_ticks..live * (tick + 1) / fuse_ticks {
            spawn(world, &grenade(index));
            if args.blasts && index % 10 == 0 {
                let position = grenade(index + live).position.with_y(1.0);
                spawn(world, &Object::new(Kind::Barrel, position));
            }
        }
    });
    round.step(&[]);
}

fn stacked_crate(index: u16) -> Object {
    let cell = Vec3::from_array([index / 5 % 10, index % 5, index / 50].map(f32::from));
    let position = cell * Vec3::new(7.0, 1.0, 5.0) + Vec3::new(-31.5, 0.5, -22.5);
    Object { size: Vec3::ONE, ..Object::new(Kind::Crate, position) }
}

/// Multiples of irrational numbers spread the throws evenly without an RNG.
fn grenade(index: usize) -> Object {
    let [x, z, turn] =
        [0.618_034, 0.754_877_7, 0.569_840_3].map(|step: f64| (index as f64 * step).fract() as f32);
    let velocity = (Vec2::from_angle(turn * TAU) * 12.0).extend(-6.0).xzy();
    Object {
        velocity,
        ..Object::new(Kind::Shot(Shot::Grenade), Vec3::new(x * 76.0 - 38.0, 6.0, z * 56.0 - 28.0))
    }
}
