//! Drivers that are not people: enemy brains and the autopilot.
//!
//! Both see only a snapshot and a probe, and both answer with an ordinary command.

mod autopilot;
mod ball;
mod brain;
mod craft;
mod swarm;
mod tank;

pub use autopilot::Autopilot;
pub use brain::plugin;

use crate::{
    data::tuning::Tuning,
    sim::{Command, Probe, Scenery, Snapshot},
};

/// All that a bot knows.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    /// What moves.
    pub snapshot: &'a Snapshot,
    /// What does not.
    pub scenery: &'a std::sync::Arc<Scenery>,
    /// Lines of sight.
    pub probe: Probe<'a>,
    /// How things behave.
    pub tuning: &'a Tuning,
}

/// What an enemy does until it next thinks.
#[derive(Default)]
struct Decision {
    command: Command,
    /// How near it is to firing, from 0 to 1.
    warning: f32,
}
