//! The light that a level is played in.

use strum::{EnumString, VariantNames};

/// Colours the horizon and the stone. It changes nothing in play.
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
