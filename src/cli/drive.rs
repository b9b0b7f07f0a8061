//! Who plays a round that has no window, and for how long.

use std::{convert::Infallible, path::PathBuf};

use super::{args, overwrite::NamedPath};
use crate::{Crew, Fault, Round, Ticks, data::level::Category, replay::Recorder, round::Script};

#[derive(clap::Args)]
pub(crate) struct DriveArgs {
    /// Who plays
    #[arg(long, default_value = "bot")]
    driver: DriverKind,
    #[command(flatten)]
    pub script: ScriptArg,
    /// Stop after this many simulated seconds
    #[arg(long, value_name = "S", default_value = "600", value_parser = args::parse_seconds, allow_negative_numbers = true)]
    seconds: Ticks,
}

#[derive(clap::Args)]
pub(crate) struct ScriptArg {
    /// A file of timed commands that plays seat one, in place of the autopilot
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub(crate) enum DriverKind {
    /// The autopilot
    Bot,
    /// Nobody
    Idle,
}

impl ScriptArg {
    pub(crate) fn read(&self) -> Result<Option<Script>, Fault> {
        self.script.as_ref().map(Script::open).transpose()
    }

    pub(crate) fn inputs(&self) -> Vec<NamedPath> {
        self.script.iter().map(|path| NamedPath::new("the script", path)).collect()
    }
}

impl DriveArgs {
    pub(crate) fn read(&self) -> Result<Drive, Fault> {
        Ok(Drive { driver: self.driver, script: self.script.read()?, seconds: self.seconds })
    }
}

/// The same, with the script read.
pub(crate) struct Drive {
    pub driver: DriverKind,
    pub script: Option<Script>,
    pub seconds: Ticks,
}

impl Drive {
    /// Whether the autopilot has seat one.
    pub(crate) fn is_autopilot(&self) -> bool {
        self.driver == DriverKind::Bot && self.script.is_none()
    }

    /// Plays `round` to its end.
    pub(crate) fn play(&self, round: &mut Round, recorder: Option<&mut Recorder>) {
        let Ok(()) = self.play_with(round, recorder, |_| Ok::<_, Infallible>(()));
    }

    /// The same, calling `after_tick` after each tick and stopping at its first error.
    pub(crate) fn play_with<E>(
        &self,
        round: &mut Round,
        mut recorder: Option<&mut Recorder>,
        mut after_tick: impl FnMut(&Round) -> Result<(), E>,
    ) -> Result<(), E> {
        // In a match, the seats beyond the players' have bots, whatever the driver.
        let setup = round.setup();
        let is_versus = setup.level.category == Category::Versus;
        let idle_seats = if self.driver == DriverKind::Bot {
            0
        } else if is_versus {
            setup.players
        } else {
            setup.seats()
        };
        let mut crew = Crew::new(setup, idle_seats);
        if let Some(script) = &self.script {
            crew.set_script(script.clone());
        }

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
