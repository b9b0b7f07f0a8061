//! Drivers that are not people: enemy brains and the autopilot.
//!
//! Both see only a snapshot and a probe, and both answer with an ordinary command.

mod autopilot;
mod ball;
mod craft;
mod enemy_ai;
mod flyer_ai;
mod tank;

pub(crate) use autopilot::Autopilot;
pub(crate) use enemy_ai::plugin;

use crate::{
    data::tuning::Tuning,
    sim::{Command, Scenery, Snapshot, SpatialQuery},
};

/// All that a bot knows.
#[derive(Clone, Copy)]
pub(crate) struct BotView<'a> {
    /// What moves.
    pub snapshot: &'a Snapshot,
    /// What does not.
    pub scenery: &'a std::sync::Arc<Scenery>,
    /// Lines of sight.
    pub spatial: SpatialQuery<'a>,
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
