//! Carom: a physics-driven 3D arena game on Bevy and Rapier.
//!
//! A [`Round`] is one play of one [`Level`]: a headless Bevy world that takes [`Command`]s and
//! gives back snapshots and events, 120 times a second.
//!
//! ```
//! use carom::{Command, Level, Setup, seconds};
//!
//! let mut round = Setup::new(Level::find("sandbox")?).start();
//! round.step(&[Command::fire()]);
//! round.run_for(seconds(1.3));
//! assert_eq!(round.tally().explosions, 1);
//! # Ok::<(), carom::Fault>(())
//! ```
//!
//! The [`prelude`] holds all that a test needs, and [`round::Play`] keeps one short.
//!
//! Each module imports only from those before it in this list: `storage`, [`data`], [`sim`],
//! `modes`, `bots`, [`round`], [`replay`], [`lab`], `client`, `cli`.

// Some of the crate-private code serves only the client or the command line.
#![cfg_attr(not(all(feature = "client", feature = "cli")), allow(dead_code, unused_imports))]

mod bots;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "client")]
mod client;
pub mod data;
mod fault;
pub mod lab;
mod modes;
mod panics;
pub mod prelude;
pub mod replay;
pub mod round;
pub mod sim;
mod storage;
#[cfg(test)]
#[path = "../tests/game/support.rs"]
#[allow(dead_code, reason = "the integration tests use the rest")]
mod test_support;

// Lets the support code that all tests share name this crate as the integration tests do.
#[cfg(test)]
extern crate self as carom;

pub use data::{Kind, level::Level, tuning::Tuning};
pub use fault::Fault;
pub use round::{Crew, Round, RoundPlugin, Setup};
pub use sim::{Command, Ticks, seconds};
pub use {bevy, bevy_rapier3d};
