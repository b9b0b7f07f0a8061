//! The mechanics that machines are made of: joints, triggers, belts, force fields and what breaks.

mod assemble;
mod force_field;
mod fragile;
mod joint;
mod link;
mod signal;
mod spawner;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use assemble::assemble;
pub use force_field::{FieldKind, ForceField};
pub(crate) use fragile::{Crumbles, Shatters};
pub(crate) use joint::{JointState, Jointed, apply_joint_tuning};
pub use link::{Anchor, Link, LinkKind};
pub(crate) use signal::{Power, SignalState, Switch};
pub(crate) use spawner::Spawner;

use super::{Phase, Tick, Track, mechanics::MechanicSet, physics::GroundSet};
use crate::data::level::{Look, Properties};

pub(super) fn plugin(app: &mut App) {
    app.track::<Properties>()
        .track::<PartInfo>()
        .track::<Conveyor>()
        .track::<ForceField>()
        .track::<Shatters>()
        .track::<JointState>()
        .track::<Link>()
        .track::<Power>()
        .track::<SignalState>()
        .track::<Switch>()
        .track::<signal::Logic>()
        .track::<Spawner>()
        .add_systems(
            Tick,
            (
                (signal::run_logic, signal::switch_power, spawner::spawn_on_signal)
                    .chain_ignore_deferred()
                    .in_set(Phase::Animate)
                    .before(MechanicSet(Phase::Animate)),
                force_field::apply_force_fields.in_set(Phase::Sense).after(GroundSet),
                (
                    fragile::start_crumbling,
                    fragile::shatter,
                    signal::sense_switches,
                    signal::credit_belt_loads,
                    joint::break_joints,
                )
                    .chain_ignore_deferred()
                    .in_set(Phase::Touch)
                    .after(MechanicSet(Phase::Touch)),
            ),
        );
}

/// What a snapshot tells of a sphere, a slab or a cylinder.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct PartInfo {
    /// How it looks and sounds.
    pub look: Look,
    /// Whether it is scenery, which nothing can push.
    pub is_fixed: bool,
    /// The speed of its surface while it has power.
    pub conveyor: f32,
    /// Its wind or pull while it has power.
    pub field: Option<ForceField>,
}

/// Moves what lies on it along its own X axis, at this speed. It is removed while it has no power.
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub(crate) struct Conveyor(pub f32);

impl Conveyor {
    pub(crate) fn velocity(self, rotation: Quat) -> Vec3 {
        rotation * Vec3::X * self.0
    }
}
