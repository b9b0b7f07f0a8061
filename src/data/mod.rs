//! Levels and tuning: their types, how they are read from TOML, and the built-in ones.

pub mod catalogue;
mod fault;
pub mod file;
pub mod home;
mod kind;
pub mod level;
mod reader;
mod source;
pub mod tuning;

pub use fault::Fault;
pub use kind::{Enemy, Kind, Pickup, Shot};
pub use source::{MAX_FILE_BYTES, Source};
