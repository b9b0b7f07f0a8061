//! The light that a level is played in.

use strum::{EnumString, VariantNames};

/// Chooses the colours of the sky, and the land beneath a race. It changes nothing in play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Sky {
    /// The mode's own.
    #[default]
    Night,
    /// Green.
    Aurora,
    /// Violet.
    Dusk,
    /// Red.
    Ember,
}
