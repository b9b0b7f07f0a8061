//! Game data: levels, tuning and the kinds of object, with their TOML parsing and validation.

pub mod catalogue;
#[deny(clippy::wildcard_enum_match_arm)]
mod kinds;
pub mod level;
pub(crate) mod reader;
mod source;
pub(crate) mod suggest;
pub mod tuning;

pub(crate) use kinds::{
    Banking, Blast, BodyMaterial, Burst, Dodges, EndlessEntry, Escort, FireMode, FlightPattern,
    Gravity, PickupEffect, Projectile, ShotDef, ShotShape, ShotTrigger, Threat, ThreatArea, Volley,
};
pub use kinds::{Enemy, Flyer, Kind, Lob, Pickup, Shot, Weapon};
pub(crate) use source::MAX_FILE_BYTES;
pub use source::Source;
