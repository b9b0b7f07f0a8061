//! Drivers that are not people: enemy brains and the autopilot.
//!
//! Both see only a snapshot and a probe, and both answer with an ordinary command.

mod autopilot;
mod ball;
mod brain;
mod tank;

pub use autopilot::Autopilot;
pub use brain::plugin;

use crate::{
    data::tuning::Tuning,
    sim::{Probe, Scenery, Snapshot},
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
