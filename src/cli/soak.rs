//! `carom soak`: a soak test that looks for broken physics and for leaks over long runs.

use std::fmt;

use bevy::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use super::{Failure, args, output};
use crate::{
    Command, Crew, Level, Round, Setup, Ticks,
    data::level::{Category, MAX_PLAYERS},
    sim::{Buttons, SimRng, TICKS_PER_SECOND, physics::RapierState},
};

/// The factor by which a count may grow after warm-up.
const MAX_GROWTH: f64 = 1.05;
/// Nothing is further than this from the scenery, or from the origin if there is none.
const WORLD_MARGIN: f32 = 2100.0;
/// Ticks that the random player holds each command for.
const RANDOM_COMMAND_TICKS: u32 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Simulated seconds for each mode and each driver
    #[arg(long, value_name = "S", default_value = "3600", value_parser = args::parse_seconds)]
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
struct Growth {
    label: &'static str,
    start: usize,
    end: usize,
}

impl Growth {
    fn is_steady(&self) -> bool {
        self.end as f64 <= self.start as f64 * MAX_GROWTH
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { label, start, end } = self;
        let warning = if self.is_steady() { "" } else { " (GREW)" };
        write!(f, "{label} {start} to {end}{warning}")
    }
}

/// The process's resident memory in KiB.
fn memory_kib() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem >> 10)
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let levels: Vec<_> = Level::built_in()
        .filter(|level| level.category != Category::Campaign)
        .map(Setup::new)
        .collect();

    // Warm up, so that the allocator and the thread pool have reached their working size.
    play_all(&levels, args.seed, Ticks(args.seconds.0 / 10));
    let warm_memory = memory_kib();

    let mut all_passed = true;
    for SoakRun { setup, random_input, result } in play_all(&levels, args.seed, args.seconds) {
        all_passed &= result.is_ok();
        let (Ok(line) | Err(line)) = result;
        let driver = if random_input { "random input" } else { "autopilot" };
        output::print_line(format!("{}, {driver}: {line}", setup.level.source.name))?;
    }

    #[cfg_attr(not(feature = "client"), expect(unused_mut))]
    let mut growths =
        vec![Growth { label: "headless: KiB", start: warm_memory, end: memory_kib() }];
    #[cfg(feature = "client")]
    growths.extend(restart_in_client(args.restarts)?);
    for growth in &growths {
        output::print_line(growth)?;
    }
    if all_passed && growths.iter().all(Growth::is_steady) {
        Ok(())
    } else {
        Err(Failure::ProblemsFound)
    }
}

struct SoakRun<'a> {
    setup: &'a Setup,
    random_input: bool,
    /// The line to print, whether it passed or failed.
    result: Result<String, String>,
}

/// Plays each level in parallel, once with the autopilot and once with random input.
fn play_all(levels: &[Setup], seed: u64, length: Ticks) -> Vec<SoakRun<'_>> {
    let runs = levels.par_iter().with_max_len(1).flat_map(|setup| [(setup, false), (setup, true)]);
    runs.map(|(setup, random_input)| {
        let result = play(setup.clone().seeded(seed), random_input, length);
        SoakRun { setup, random_input, result }
    })
    .collect()
}

/// Plays round after round until `length` has passed.
fn play(mut setup: Setup, random_input: bool, length: Ticks) -> Result<String, String> {
    let mut ticks_left = length.0;
    let mut rounds = 0;
    let mut max_bodies = 0;
    let mut rng = SimRng::new(setup.seed);
    while ticks_left > 0 {
        let mut round = setup.start();
        let idle_seats = if random_input { 1 } else { 0 };
        let mut crew = Crew::new(&setup, idle_seats);
        let mut commands = [Command::default(); MAX_PLAYERS];
        while ticks_left > 0 && round.ended().is_none() {
            if ticks_left.is_multiple_of(RANDOM_COMMAND_TICKS) {
                commands[0] = random_command(&mut rng);
            }
            round.step(&crew.complete(&round, commands));
            ticks_left -= 1;
            if ticks_left.is_multiple_of(TICKS_PER_SECOND / 4) {
                check_invariants(&round).map_err(|why| {
                    format!("FAULT with seed {} at tick {}: {why}", setup.seed, round.now().0)
                })?;
                max_bodies = max_bodies.max(round.bodies());
            }
        }
        rounds += 1;
        setup.seed = setup.seed.wrapping_add(1);
    }
    Ok(format!("{rounds} rounds, at most {max_bodies} bodies"))
}

fn random_command(rng: &mut SimRng) -> Command {
    let buttons = Buttons { primary: rng.random(), secondary: rng.random(), follow: rng.random() };
    Command::default()
        .steering(rng.signed_vec3().xy())
        .aiming(rng.signed_vec3() * 25.0)
        .pressing(buttons)
}

fn check_invariants(round: &Round) -> Result<(), String> {
    let (low, high) = round.scenery().bounds.unwrap_or_default();
    let snapshot = round.snapshot();
    for thing in &snapshot.things {
        let is_finite = thing.rotation.is_finite() && thing.velocity.is_finite();
        let is_in_bounds = thing.position.cmpgt(low - WORLD_MARGIN).all()
            && thing.position.cmplt(high + WORLD_MARGIN).all();
        if !is_finite || !is_in_bounds {
            return Err(format!(
                "a {} is at {}, moving at {}",
                thing.kind.name(),
                thing.position,
                thing.velocity
            ));
        }
    }

    // Rapier keeps its own lists, and must remove the colliders of despawned entities.
    let colliders = RapierState::of(round.world()).collider_count();
    let known = snapshot.things.len() + round.scenery().blocks.len();
    if colliders > known {
        return Err(format!("Rapier holds {colliders} colliders for {known} things"));
    }
    Ok(())
}

#[cfg(feature = "client")]
fn restart_in_client(times: u32) -> Result<Vec<Growth>, Failure> {
    use crate::client::app::{DisplayOptions, restart_repeatedly};

    if times == 0 {
        return Ok(Vec::new());
    }
    let setup = Setup::new(Level::find("arena-02")?);
    let display = DisplayOptions { quality: None, size: UVec2::new(320, 180) };
    let mut warm = None;
    let mut last = None;
    restart_repeatedly(&setup, times, display, |restarts, counts| {
        last = Some((counts, memory_kib()));
        // The first fifth of the restarts are the warm-up.
        if restarts <= times.div_ceil(5) {
            warm = last;
        }
    })?;

    let Some(((warm, warm_memory), (last, last_memory))) = warm.zip(last) else {
        return Ok(Vec::new());
    };
    Ok(vec![
        Growth { label: "client: entities", start: warm.entities, end: last.entities },
        Growth { label: "client: assets", start: warm.assets, end: last.assets },
        Growth { label: "client: KiB", start: warm_memory, end: last_memory },
    ])
}
