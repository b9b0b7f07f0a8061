//! `carom soak`: long runs that show whether anything breaks, strays or piles up.

use crate::sim::physics::RapierState;
use std::fmt;

use bevy::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use super::{Failure, args, output};
use crate::{
    Command, Crew, Level, Round, Setup, Ticks,
    data::level::{Category, MAX_PLAYERS},
    sim::{Buttons, SimRng, TICKS_PER_SECOND},
};

/// How much a count may grow after warm-up.
const TOLERANCE: f64 = 1.05;
/// Nothing is further than this from the scenery, or from the origin if there is none.
const WORLD_MARGIN: f32 = 2100.0;
/// Ticks that the random player holds each command for.
const WHIM: u32 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Simulated seconds for each mode and each driver
    #[arg(long, value_name = "S", default_value = "3600", value_parser = args::duration)]
    seconds: Ticks,
    /// How many times to restart a level in the client
    #[cfg(feature = "client")]
    #[arg(long, value_name = "N", default_value_t = 1000)]
    restarts: u32,
    /// The first round's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// A count after warm-up, and at the end.
struct Growth(&'static str, usize, usize);

impl Growth {
    fn is_steady(&self) -> bool {
        self.2 as f64 <= self.1 as f64 * TOLERANCE
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} to {}{}",
            self.0,
            self.1,
            self.2,
            if self.is_steady() { "" } else { " (GREW)" }
        )
    }
}

/// The process's resident memory in KiB.
fn memory() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem >> 10)
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let levels: Vec<_> = Level::built_in()
        .filter(|level| level.category != Category::Campaign)
        .map(Setup::new)
        .collect();
    let play_all = |length| -> Vec<_> {
        let runs =
            levels.par_iter().with_max_len(1).flat_map(|setup| [(setup, false), (setup, true)]);
        runs.map(|(setup, random)| {
            (setup, random, play(setup.clone().seeded(args.seed), random, length))
        })
        .collect()
    };
    play_all(Ticks(args.seconds.0 / 10));
    let warm = memory();
    let mut sound = true;
    for (setup, random, result) in play_all(args.seconds) {
        sound &= result.is_ok();
        let (Ok(line) | Err(line)) = result;
        output::say(format!(
            "{}, {}: {line}",
            setup.level.source.name,
            if random { "random input" } else { "autopilot" }
        ))?;
    }
    #[cfg_attr(not(feature = "client"), expect(unused_mut))]
    let mut growths = vec![Growth("headless: KiB", warm, memory())];
    #[cfg(feature = "client")]
    growths.extend(restart_in_client(args.restarts)?);
    growths.iter().try_for_each(output::say)?;
    if sound && growths.iter().all(Growth::is_steady) { Ok(()) } else { Err(Failure::Found) }
}

/// Plays round after round until `length` has passed.
fn play(mut setup: Setup, random: bool, length: Ticks) -> Result<String, String> {
    let (mut left, mut rounds, mut most) = (length.0, 0, 0);
    let mut rng = SimRng::new(setup.seed);
    while left > 0 {
        let (mut round, mut crew) = (setup.start(), Crew::new(&setup, usize::from(random)));
        let mut commands = [Command::default(); MAX_PLAYERS];
        while left > 0 && round.ended().is_none() {
            if left.is_multiple_of(WHIM) {
                let buttons = Buttons {
                    primary: rng.random(),
                    secondary: rng.random(),
                    follow: rng.random(),
                };
                commands[0] = Command::default()
                    .steering(rng.signed_vec3().xy())
                    .aiming(rng.signed_vec3() * 25.0)
                    .pressing(buttons);
            }
            round.step(&crew.complete(&round, commands));
            left -= 1;
            if left.is_multiple_of(TICKS_PER_SECOND / 4) {
                inspect(&round).map_err(|why| {
                    format!("FAULT with seed {} at tick {}: {why}", setup.seed, round.now().0)
                })?;
                most = most.max(round.bodies());
            }
        }
        (rounds, setup.seed) = (rounds + 1, setup.seed.wrapping_add(1));
    }
    Ok(format!("{rounds} rounds, at most {most} bodies"))
}

fn inspect(round: &Round) -> Result<(), String> {
    let (low, high) = round.scenery().bounds.unwrap_or_default();
    let snapshot = round.snapshot();
    for thing in &snapshot.things {
        if !(thing.rotation.is_finite()
            && thing.velocity.is_finite()
            && thing.position.cmpgt(low - WORLD_MARGIN).all()
            && thing.position.cmplt(high + WORLD_MARGIN).all())
        {
            return Err(format!(
                "a {} is at {}, moving at {}",
                thing.kind.name(),
                thing.position,
                thing.velocity
            ));
        }
    }
    // Rapier keeps its own lists, and must let go of what the world has.
    let (colliders, known) = (
        RapierState::of(round.world()).collider_count(),
        snapshot.things.len() + round.scenery().blocks.len(),
    );
    if colliders > known {
        return Err(format!("Rapier holds {colliders} colliders for {known} things"));
    }
    Ok(())
}

#[cfg(feature = "client")]
fn restart_in_client(times: u32) -> Result<Vec<Growth>, Failure> {
    use crate::client::app::{DisplayOptions, restart};
    let (mut warm, mut last) = (None, None);
    if times > 0 {
        let display = DisplayOptions { quality: None, size: UVec2::new(320, 180) };
        restart(&Setup::new(Level::find("arena-02")?), times, display, |restarts, holdings| {
            last = Some((holdings, memory()));
            if restarts <= times.div_ceil(5) {
                warm = last;
            }
        })?;
    }
    Ok(warm.zip(last).map_or(Vec::new(), |((warm, warm_memory), (last, last_memory))| {
        vec![
            Growth("client: entities", warm.entities, last.entities),
            Growth("client: assets", warm.assets, last.assets),
            Growth("client: KiB", warm_memory, last_memory),
        ]
    }))
}
