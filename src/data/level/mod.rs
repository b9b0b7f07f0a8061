//! Levels: their types, and their parsing and validation.

mod amount;
mod assembly;
mod block;
mod joint;
mod layout;
mod legend;
mod lint;
mod lint_machines;
mod map;
#[deny(clippy::wildcard_enum_match_arm)]
mod mode;
mod motion;
mod names;
mod object;
mod order;
mod parse;
mod prefab;
mod properties;
mod ribbon;
mod sky;
mod spans;
mod terrain;
mod track;
mod trigger;
mod validate;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

pub use amount::Amount;
pub use block::{Block, Shape, Surface};
pub use joint::{Joint, JointKind, JointSettings};
pub use layout::Layout;
pub(crate) use mode::Contest;
pub use mode::{Category, Mode};
pub(crate) use motion::smooth_step;
pub use motion::{Gait, Motion};
pub use object::Object;
pub(crate) use parse::read_format;
pub use properties::{Look, Properties, Property};
pub(crate) use ribbon::RibbonFace;
pub use ribbon::{Profile, Ribbon, TrackFrame};
pub use sky::Sky;
pub use track::Waypoint;
pub(crate) use track::{Piece, RiseCurve, TrackBuilder};
pub use trigger::{Receiver, Schedule, Signal, Trigger, Wire};

use super::{Kind, Source, catalogue::LEVELS, reader, tuning::Overrides};
use crate::fault::Fault;

/// The newest version of the level and tuning formats.
pub const FORMAT: u32 = 1;
/// The most blocks and objects that a level may hold.
pub const MAX_PARTS: usize = 100_000;
/// The most joints and triggers that a level may hold.
pub const MAX_JOINTS: usize = 10_000;
/// The most players in a round.
pub const MAX_PLAYERS: usize = 4;

/// Whether a round could reach `point`. An endless course runs far past a level file's limit.
pub fn is_within_reach(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(200_000.0)).all()
}

/// The help that a level gives a new player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum TutorialKind {
    /// A tip when the player makes a common mistake.
    Tips,
    /// Tips, and the controls stay on screen.
    Full,
}

/// An award for a quick win.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    /// Third.
    Bronze,
    /// Second.
    Silver,
    /// First.
    Gold,
}

/// A parsed and validated level.
#[derive(Debug, Clone)]
pub struct Level {
    /// The text it was read from.
    pub source: Source,
    /// The name shown to players.
    pub name: String,
    /// One line of advice, shown as it starts.
    pub hint: Option<String>,
    /// Its position among the levels of its mode, in the menu and for "Next level".
    pub order: Option<u32>,
    /// The help that it gives a new player.
    pub tutorial: Option<TutorialKind>,
    /// The colours of its sky.
    pub sky: Sky,
    /// The game mode, which decides the rules.
    pub mode: Mode,
    /// Campaign, endless, versus or sandbox: the file's `kind`.
    pub category: Category,
    /// Seconds on the countdown.
    pub time_limit: Option<f32>,
    /// The slowest winning times for gold, silver and bronze.
    pub medals: Option<[f32; 3]>,
    /// Its blocks, objects and route.
    pub layout: Layout,
    /// The enemies that arrive, a wave at a time, once those before them are gone.
    pub waves: Vec<Vec<Kind>>,
    /// Its overrides of the built-in tuning.
    pub tuning: Overrides,
}

impl Level {
    /// Parses and validates a level.
    pub fn parse(source: Source) -> Result<Self, Fault> {
        let level = Self::parse_recorded(source)?;
        validate::check_extent(&level)?;
        Ok(level)
    }

    /// Parses the level in a replay. It skips the distance limits, so the replay stays watchable.
    pub(crate) fn parse_recorded(source: Source) -> Result<Self, Fault> {
        reader::read(&source, |file| parse::read_level(file, &source))
    }

    /// Parses and validates a level written out in a program or a test.
    pub fn from_toml(text: &str) -> Result<Self, Fault> {
        Self::parse(Source::new("level", text))
    }

    /// The built-in level with this id, or else the file at this path.
    pub fn find(name: impl AsRef<std::path::Path>) -> Result<Self, Fault> {
        Self::parse(LEVELS.find(name.as_ref())?)
    }

    /// Every built-in level, in the order of their ids.
    pub fn built_in() -> impl Iterator<Item = Self> {
        LEVELS.ids().into_iter().map(|id| Self::find(id).expect("built-in levels are valid"))
    }

    /// Whether `source` is meant as a level, not as a tuning.
    pub fn is_level(source: &Source) -> Result<bool, Fault> {
        reader::read(source, |file| Ok(parse::has_level_keys(file)))
    }

    /// Whether enemies are there from the start, before any wave arrives.
    pub fn opens_with_enemies(&self) -> bool {
        self.layout.objects.iter().any(|object| object.kind.is_hostile())
    }

    /// Whether it has any enemy at any time, so that the difficulty matters.
    pub fn has_enemies(&self) -> bool {
        let generates_waves = self.category == Category::Endless
            && matches!(self.mode.schema().contest, Contest::Waves { .. });
        generates_waves
            || self.opens_with_enemies()
            || self.waves.iter().flatten().any(|kind| kind.is_hostile())
    }

    /// An error on the line that contains byte `offset` of its file.
    fn fault_at(&self, offset: usize, message: impl ToString) -> Fault {
        self.source.fault(offset, "", message)
    }

    /// The medal for a win in `seconds`.
    pub fn medal(&self, seconds: f32) -> Option<Medal> {
        let mut times = self.medals?.into_iter().zip([Medal::Gold, Medal::Silver, Medal::Bronze]);
        times.find(|&(time, _)| seconds <= time).map(|(_, medal)| medal)
    }
}
