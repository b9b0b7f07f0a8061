//! `carom sim`: one round with no window.

use std::{
    convert::Infallible,
    path::{Path, PathBuf},
};

use super::{Failure, args, output, overwrite::NamedPath, stall::StallDetector};
use crate::{
    Crew, Fault,
    data::level::Category,
    replay::Recorder,
    round::{Round, Trace},
    sim::Ticks,
    storage,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    run: args::RunArgs,
    #[command(flatten)]
    drive: DriveArgs,
    /// Write the named objects' positions after each tick, as CSV
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Who plays a headless round, and for how long.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct DriveArgs {
    /// Who plays
    #[arg(long, default_value = "bot")]
    driver: DriverArg,
    /// Stop after this many simulated seconds
    #[arg(long, value_name = "S", default_value = "600", value_parser = args::parse_seconds, allow_negative_numbers = true)]
    seconds: Ticks,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum DriverArg {
    /// The autopilot
    Bot,
    /// Nobody
    Idle,
}

impl DriveArgs {
    /// Plays `round` to its end.
    pub(crate) fn play(self, round: &mut Round, recorder: Option<&mut Recorder>) {
        let Ok(()) = self.play_with(round, recorder, |_| Ok::<_, Infallible>(()));
    }

    /// The same, calling `after_tick` after each tick and stopping at its first error.
    fn play_with<E>(
        self,
        round: &mut Round,
        mut recorder: Option<&mut Recorder>,
        mut after_tick: impl FnMut(&Round) -> Result<(), E>,
    ) -> Result<(), E> {
        // In a match, the seats beyond the players' have bots, whatever the driver.
        let setup = round.setup();
        let is_versus = setup.level.category == Category::Versus;
        let idle_seats = if self.driver == DriverArg::Bot {
            0
        } else if is_versus {
            setup.players
        } else {
            setup.seats()
        };
        let mut crew = Crew::new(setup, idle_seats);

        while round.now() < self.seconds && round.ended().is_none() {
            let commands = crew.complete(round, Default::default());
            match &mut recorder {
                Some(recorder) => recorder.step(round, &commands),
                None => round.step(&commands),
            }
            after_tick(round)?;
        }
        Ok(())
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let setup = args.run.setup()?;
    let trace = args.trace.iter().map(|path| NamedPath::new("--trace", path));
    args.run.check_outputs(Vec::new(), trace.collect())?;

    let mut round = setup.start();
    let mut recorder = args.run.record.as_ref().map(|_| Recorder::new(&round));
    let mut stall = StallDetector::default();
    match &args.trace {
        Some(path) => {
            let rows = storage::save_with(path, |file| {
                let mut trace = Trace::new(&round, file)?;
                args.drive.play_with(&mut round, recorder.as_mut(), |round| {
                    stall.observe(round);
                    trace.record(round)
                })?;
                trace.finish()
            })?;
            if rows == 0 {
                output::print_warning(format!(
                    "{}: the trace is empty: {}",
                    path.display(),
                    why_empty(&round)
                ));
            }
        }
        None => {
            let Ok(()) = args.drive.play_with(&mut round, recorder.as_mut(), |round| {
                stall.observe(round);
                Ok::<_, Infallible>(())
            });
        }
    }
    if args.drive.driver == DriverArg::Bot
        && setup.level.category != Category::Sandbox
        && let Some(warning) = stall.warning(&round)
    {
        output::print_warning(warning);
    }

    if let Some((path, recorder)) = args.run.record.as_ref().zip(recorder) {
        save_replay(path, recorder, &round)?;
    }
    Ok(output::print(&round.report(), args.json)?)
}

fn why_empty(round: &Round) -> &'static str {
    if round.setup().level.layout.objects.iter().all(|object| object.name.is_none()) {
        "only named objects are traced, and this level has none; give an [[object]] a `name`"
    } else if round.now() == Ticks(0) {
        "no tick was simulated; raise `--seconds`"
    } else {
        "each named object is gone by the first tick, was never spawned, or is the start of a seat that nobody took"
    }
}

fn save_replay(path: &Path, recorder: Recorder, round: &Round) -> Result<(), Fault> {
    let is_full = recorder.is_full();
    let replay = recorder.finish(round);
    if is_full && replay.length() < round.now() {
        output::print_warning(format!(
            "{}: a replay holds no more than the first {} s of this round",
            path.display(),
            replay.length().as_seconds()
        ));
    }
    replay.save(path)
}

/// Writes the replay of the autopilot's first `seconds`, if `run` asks for one.
#[cfg(feature = "client")]
pub(crate) fn record_autopilot(run: &args::RunArgs, seconds: Ticks) -> Result<(), Fault> {
    let Some(path) = &run.record else { return Ok(()) };
    let mut round = run.setup()?.start();
    let mut recorder = Recorder::new(&round);
    DriveArgs { driver: DriverArg::Bot, seconds }.play(&mut round, Some(&mut recorder));
    save_replay(path, recorder, &round)
}
