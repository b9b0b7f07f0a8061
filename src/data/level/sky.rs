//! A level's choice of sky.

use strum::{EnumString, VariantNames};

/// Chooses the colours of the sky, and the land beneath a race. It does not affect gameplay.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Sky {
    /// The mode's default colours.
    #[default]
    Night,
    /// Green.
    Aurora,
    /// Violet.
    Dusk,
    /// Red.
    Ember,
}
