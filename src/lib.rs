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
//! Each module imports only from those before it in this list: [`data`], [`sim`], [`modes`],
//! [`bots`], [`round`], [`replay`], `client`, [`cli`].

pub mod bots;
pub mod cli;
#[cfg(feature = "client")]
pub mod client;
pub mod data;
pub mod modes;
mod panics;
pub mod replay;
pub mod round;
pub mod sim;

pub use data::{Fault, Kind, level::Level, tuning::Tuning};
pub use round::{Crew, Round, RoundPlugin, Setup};
pub use sim::{Command, Ticks, seconds};
