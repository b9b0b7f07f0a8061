//! Levels and tuning: their types, how they are read from TOML, and the built-in ones.

mod arms;
pub mod catalogue;
mod fault;
pub mod file;
mod foes;
pub mod home;
mod kind;
pub mod level;
mod reader;
mod source;
mod suggest;
pub mod tuning;

pub use arms::{Pickup, Shot, Weapon};
pub use fault::Fault;
pub use foes::{Enemy, Flyer};
pub use kind::Kind;
pub use source::{MAX_FILE_BYTES, Source};
