//! Keeps a body awake while it is falling or sliding, however slowly.
//!
//! Rapier puts a body to sleep once it has been slower than 0.1 m/s for half a second. Under weak
//! gravity, or on a gentle slope, a body takes longer than that to gather so much speed.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{data::tuning::Tuning, sim::DT};

/// A body that is about to sleep must be slower than gravity would make it in this many seconds.
const REST_FALL_TIME: f32 = 0.0004;
/// The lower limit of that speed, for weak or no gravity, in metres a second.
const MIN_REST_SPEED: f32 = 1e-5;
/// A body is checked this many seconds before Rapier would put it to sleep.
const CHECK_LEAD_TIME: f32 = 3.0 * DT;

/// Runs between the step and the write-back, while `Transform` is still that before the step.
pub(super) fn keep_creeping_bodies_awake(
    tuning: Res<Tuning>,
    context: Single<(&RapierContextSimulation, &mut RapierRigidBodySet)>,
    poses: Query<&Transform>,
) {
    let (simulation, mut body_set) = context.into_inner();
    let max_rest_distance = (tuning.world.gravity * REST_FALL_TIME).max(MIN_REST_SPEED) * DT;
    for handle in simulation.islands.active_bodies() {
        let body = &body_set.bodies[handle];
        let activation = body.activation();
        // A resting body's velocity keeps a residue from the solver, so compare positions instead.
        if activation.time_since_can_sleep + CHECK_LEAD_TIME > activation.time_until_sleep
            && let Ok(before) = poses.get(Entity::from_bits(body.user_data as u64))
            && before.translation.distance(body.translation()) > max_rest_distance
        {
            body_set.bodies[handle].activation_mut().time_since_can_sleep -= CHECK_LEAD_TIME;
        }
    }
}
