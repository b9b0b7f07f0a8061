//! The game modes, and what each requires of a level file. Their rules are in `modes`.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, VariantNames};

use crate::data::Kind;

/// Which rules decide score and outcome.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Mode {
    /// Destroy every enemy.
    Arena,
    /// Reach the goal in time.
    Ball,
    /// Clear the wrapping field of boxes.
    Spacebox,
    /// Stop the monsters from landing.
    Invaders,
    /// Fly through waves of enemies, side-scrolling.
    Skyline,
    /// No rules; never ends.
    #[default]
    Sandbox,
}

impl Mode {
    pub(crate) fn schema(self) -> ModeSchema {
        use Category::*;
        let arcade = |vehicle| ModeSchema {
            vehicle: Some(vehicle),
            categories: &[Campaign, Endless],
            is_arcade: true,
            contest: Contest::Waves { on_pads: false },
        };
        match self {
            Self::Arena => ModeSchema {
                vehicle: Some(Kind::Tank),
                categories: &[Campaign, Endless, Versus],
                is_arcade: false,
                contest: Contest::Waves { on_pads: true },
            },
            Self::Ball => ModeSchema {
                vehicle: Some(Kind::Ball),
                categories: &[Campaign, Endless],
                is_arcade: false,
                contest: Contest::Race,
            },
            Self::Spacebox => arcade(Kind::Orb),
            Self::Invaders => arcade(Kind::Ship),
            Self::Skyline => arcade(Kind::Jet),
            Self::Sandbox => ModeSchema {
                vehicle: None,
                categories: &[Sandbox],
                is_arcade: false,
                contest: Contest::None,
            },
        }
    }

    /// What its players drive. `None` for the sandbox, which allows any vehicle.
    pub fn vehicle(self) -> Option<Kind> {
        self.schema().vehicle
    }

    /// Whether it is played in the vertical plane z = 0.
    pub fn is_arcade(self) -> bool {
        self.schema().is_arcade
    }
}

/// What a level of some mode must contain.
pub(crate) struct ModeSchema {
    pub vehicle: Option<Kind>,
    /// The values that the level's `kind` may take. The first is the default.
    pub categories: &'static [Category],
    pub is_arcade: bool,
    pub contest: Contest,
}

/// The kind of challenge that a mode sets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contest {
    /// Enemies, which may come in waves.
    Waves { on_pads: bool },
    /// A time limit, and a goal or a track that grows.
    Race,
    /// Nothing that the level has to provide.
    None,
}

/// How a level is played, within its mode.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Category {
    /// A fixed level that can be won.
    Campaign,
    /// Generated from the seed for as long as the player lasts.
    Endless,
    /// Players against each other.
    Versus,
    /// A place to experiment.
    Sandbox,
}
