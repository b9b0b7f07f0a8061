//! Bots: the enemy AI, and the autopilot that plays in place of a person.
//!
//! Both see only a [`BotView`], and both answer with an ordinary [`Command`].

mod arcade_autopilot;
mod autopilot;
mod ball;
mod enemy_ai;
mod flyer_ai;
mod handicap;
mod nav_costs;
mod nav_grid;
mod tank;

pub(crate) use autopilot::Autopilot;
pub(crate) use enemy_ai::plugin;
use nav_grid::NavGrid;

use crate::{
    data::tuning::Tuning,
    sim::{Command, Scenery, Snapshot, SpatialQuery},
};

/// All that a bot knows.
#[derive(Clone, Copy)]
pub(crate) struct BotView<'a> {
    /// The moving objects.
    pub snapshot: &'a Snapshot,
    /// The static geometry and the route.
    pub scenery: &'a std::sync::Arc<Scenery>,
    /// For raycasts and shape casts.
    pub spatial: SpatialQuery<'a>,
    pub tuning: &'a Tuning,
}

/// What an enemy does until it next thinks.
#[derive(Default)]
struct Decision {
    command: Command,
    /// How near it is to firing, from 0 to 1.
    warning: f32,
}
