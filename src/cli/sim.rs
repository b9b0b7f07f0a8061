//! `carom sim`: one round with no window.

use std::{convert::Infallible, path::PathBuf};

use super::{Failure, args, output};
use crate::{
    Crew,
    data::{file::write_whole, level::Category},
    round::{Round, Trace},
    sim::Ticks,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: args::RunArgs,
    #[command(flatten)]
    drive: Drive,
    /// Write the named objects' positions after each tick, as CSV
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Who plays a headless round, and for how long.
#[derive(clap::Args, Clone, Copy)]
pub struct Drive {
    /// Who plays
    #[arg(long, default_value = "bot")]
    driver: Driver,
    /// Stop after this many simulated seconds
    #[arg(long, value_name = "S", default_value = "600", value_parser = args::duration, allow_negative_numbers = true)]
    seconds: Ticks,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Driver {
    /// The autopilot
    Bot,
    /// Nobody
    Idle,
}

impl Drive {
    /// Plays `round` to its end.
    pub fn play(self, round: &mut Round) {
        let Ok(()) = self.watch(round, |_| Ok::<_, Infallible>(()));
    }

    fn watch<E>(
        self,
        round: &mut Round,
        mut after_tick: impl FnMut(&Round) -> Result<(), E>,
    ) -> Result<(), E> {
        // In a match, the other seats are bots whoever is in the first.
        let setup = round.setup();
        let rivals = setup.level.category == Category::Versus;
        let idle = if self.driver == Driver::Bot {
            0
        } else if rivals {
            setup.players
        } else {
            setup.seats()
        };
        let mut crew = Crew::new(setup, idle);
        while round.now() < self.seconds && round.ended().is_none() {
            round.step(&crew.complete(round, Default::default()));
            after_tick(round)?;
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut round = args.run.setup()?.start();
    match &args.trace {
        Some(path) => write_whole(path, |file| {
            let mut trace = Trace::new(&round, file)?;
            args.drive.watch(&mut round, |round| trace.record(round))?;
            trace.finish()
        })?,
        None => args.drive.play(&mut round),
    }
    Ok(output::print(&round.report(), args.json)?)
}
