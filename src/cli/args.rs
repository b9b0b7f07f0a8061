//! Arguments that several subcommands share.

use std::path::{Path, PathBuf};

use clap::{ValueEnum, builder::PossibleValue};

use super::overwrite::{self, NamedPath};
use crate::{
    data::{
        catalogue::{LEVELS, PRESETS},
        level::{Category, MAX_PLAYERS},
        tuning::{Difficulty, Overrides, TuningLayer},
    },
    fault::Fault,
    round::Setup,
    sim::{Ticks, seconds},
};

/// The longest that a round may be simulated for: a day.
const MAX_SECONDS: f32 = 86_400.0;

#[derive(clap::Args)]
pub(crate) struct TuningArgs {
    /// A tuning file, or the name of a preset such as `moon`; may be repeated, and later ones win
    #[arg(long, value_name = "FILE")]
    tuning: Vec<PathBuf>,
    /// Change one tuning key; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = Overrides::assignment)]
    set: Vec<Overrides>,
}

impl TuningArgs {
    /// The `--set` layer.
    pub(crate) fn assignments(&self) -> Overrides {
        self.set.iter().flat_map(Overrides::iter).collect()
    }

    /// The `--tuning` layers, in order.
    pub(crate) fn layers(&self) -> Result<Vec<TuningLayer>, Fault> {
        self.tuning.iter().map(|name| TuningLayer::find(name)).collect()
    }

    /// Those layers, then the `--set` layer.
    pub(crate) fn overrides(&self) -> Result<Overrides, Fault> {
        let layers = self.layers()?;
        Ok(layers
            .iter()
            .flat_map(|layer| layer.overrides.iter())
            .chain(self.assignments().iter())
            .collect())
    }

    /// The tunings that are files.
    pub(crate) fn inputs(&self) -> Vec<NamedPath> {
        let paths = self.tuning.iter().filter_map(|name| PRESETS.path(name));
        paths.map(|path| NamedPath::new("the tuning", path)).collect()
    }
}

#[derive(clap::Args)]
pub(crate) struct RunArgs {
    /// A built-in level's id (see `carom levels`), or a level file
    pub level: PathBuf,
    /// The seed for all that is left to chance
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write the round's replay to this file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// How many play; in a versus match, bots take the other seats
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    players: u8,
    /// Play a versus match as seats 1 and 3 against 2 and 4
    #[arg(long)]
    teams: bool,
    /// How good the enemies are [default: normal]
    #[arg(long)]
    pub difficulty: Option<Difficulty>,
    #[command(flatten)]
    pub tuning: TuningArgs,
}

impl RunArgs {
    /// The level's file, unless it is built in.
    pub(crate) fn level_file(&self) -> Option<PathBuf> {
        LEVELS.path(&self.level)
    }

    /// Checks that `--record` and the command's own outputs can be written, and replace neither each
    /// other, the level, the tuning nor the command's own inputs.
    pub(crate) fn check_outputs(
        &self,
        mut inputs: Vec<NamedPath>,
        mut outputs: Vec<NamedPath>,
    ) -> Result<(), Fault> {
        inputs.extend(self.level_file().map(|path| NamedPath::new("the level", path)));
        inputs.extend(self.tuning.inputs());
        outputs.extend(self.record.iter().map(|path| NamedPath::new("--record", path)));
        overwrite::check(&inputs, &outputs)
    }

    /// The setup, for a command that plays many rounds and so has no one replay to write.
    pub(crate) fn setup_without_replay(&self) -> Result<Setup, Fault> {
        match self.record {
            Some(_) => Err(Fault::new(
                "--record",
                "this command plays many rounds; record one with `carom sim`",
            )),
            None => self.setup(),
        }
    }

    pub(crate) fn setup(&self) -> Result<Setup, Fault> {
        self.setup_of(&self.level)
    }

    /// The same options on another level.
    pub(crate) fn setup_of(&self, level: &Path) -> Result<Setup, Fault> {
        let setup = Setup::find(level)?.seeded(self.seed.unwrap_or(0));
        let players = self.players.into();
        let setup = Setup {
            overrides: self.tuning.overrides()?,
            players,
            teams: self.teams,
            difficulty: self.difficulty.unwrap_or_default(),
            ..setup
        };

        if players > setup.seats().max(1) {
            return Err(Fault::new(
                "--players",
                format!("{} has starts for only {}", setup.level.source.name, setup.seats()),
            ));
        }
        if self.teams && setup.level.category != Category::Versus {
            return Err(Fault::new(
                "--teams",
                format!("{} is not a versus level", setup.level.source.name),
            ));
        }
        Ok(setup)
    }
}

impl ValueEnum for Difficulty {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Easy, Self::Normal, Self::Hard]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Easy => PossibleValue::new("easy").help("Slow to notice, and wide of the mark"),
            Self::Normal => PossibleValue::new("normal").help("As the levels were designed"),
            Self::Hard => PossibleValue::new("hard").help("Quick and accurate"),
        })
    }
}

pub(crate) fn parse_seconds(text: &str) -> Result<Ticks, String> {
    let time = text.parse().ok().filter(|time| (0.0..=MAX_SECONDS).contains(time));
    time.map(seconds)
        .ok_or(format!("expected seconds from 0 to {MAX_SECONDS}, with a point for decimals"))
}
