//! All integration tests, in one binary: each further one would link all of Bevy again.

mod arcade;
mod ball;
mod blasts;
mod campaign;
mod cli;
#[cfg(feature = "client")]
mod client;
mod collisions;
mod course;
mod determinism;
mod docs;
mod enemies;
mod files;
mod flight;
mod replays;
mod scenes;
mod support;
mod sweep;
mod tank;
mod tuning;
mod weapons;
