//! Measures the force on joints that can break, and wakes the bodies of joints that have changed.
//!
//! Rapier reports only the impulse of a step's last substep, which misses the jerk of a rope or a
//! blast. So the force is also found by Newton's second law: it is what changed the body's momentum,
//! apart from gravity and contacts.

use bevy::prelude::*;
use bevy_rapier3d::{prelude::*, rapier::prelude as rapier};
use serde::Serialize;

use crate::{data::tuning::Tuning, sim::DT};

/// The share of each tick's force in the running average, which spans about 30 ms.
const SMOOTHING: f32 = 0.25;

/// The force that a joint bears.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct JointLoad {
    /// In newtons, averaged over the last few ticks.
    pub force: f32,
    /// Its body's velocity as the step began, with any blast's impulse in it.
    velocity_before: Vec3,
}

/// The plugin does not wake them, so a door would sleep through its motor's start.
pub(super) fn wake_changed_joints(
    context: Single<(&RapierContextJoints, &mut RapierRigidBodySet)>,
    changed: Query<&RapierImpulseJointHandle, Changed<ImpulseJoint>>,
) {
    let (joints, mut bodies) = context.into_inner();
    for handle in &changed {
        let Some(joint) = joints.impulse_joints.get(handle.0) else { continue };
        for body in [joint.body1(), joint.body2()] {
            if let Some(body) = bodies.bodies.get_mut(body).filter(|body| body.is_dynamic()) {
                body.wake_up(true);
            }
        }
    }
}

/// Runs just before the step.
pub(super) fn record_velocities(
    context: Single<(&RapierContextJoints, &RapierRigidBodySet)>,
    mut loads: Query<(&RapierImpulseJointHandle, &mut JointLoad)>,
) {
    let (joints, bodies) = *context;
    for (handle, mut load) in &mut loads {
        if let Some(joint) = joints.impulse_joints.get(handle.0) {
            load.velocity_before = bodies.bodies[joint.body2()].linvel();
        }
    }
}

/// Runs just after the step.
pub(super) fn measure_loads(
    tuning: Res<Tuning>,
    context: Single<(&RapierContextSimulation, &RapierContextJoints, &RapierRigidBodySet)>,
    mut loads: Query<(&RapierImpulseJointHandle, &mut JointLoad)>,
) {
    let (simulation, joints, bodies) = *context;
    for (handle, mut load) in &mut loads {
        let Some(joint) = joints.impulse_joints.get(handle.0) else { continue };
        let body = &bodies.bodies[joint.body2()];
        if body.is_sleeping() {
            continue;
        }

        let fall = Vec3::NEG_Y * tuning.world.gravity * body.gravity_scale() * DT;
        let mut impulse = (body.linvel() - load.velocity_before - fall) * body.mass();
        for &collider in body.colliders() {
            for pair in simulation.narrow_phase.contact_pairs_with(collider) {
                let sign = if pair.collider2 == collider { 1.0 } else { -1.0 };
                impulse -= pair.total_impulse() * sign;
            }
        }

        // Joints that pull against each other cancel in that sum, and only Rapier's figure shows them.
        let joint_count = joints.impulse_joints.attached_joints(joint.body2()).count();
        let mut force = impulse.length() / DT / joint_count as f32;
        if joint_count > 1 {
            let substeps =
                tuning.world.solver_iterations as usize + body.additional_solver_iterations();
            force = force.max(last_substep_impulse(joint) * substeps as f32 / DT);
        }
        load.force = load.force.lerp(force, SMOOTHING);
    }
}

/// Along the locked axes, at a limit such as a rope's, and from a spring or a motor.
fn last_substep_impulse(joint: &rapier::ImpulseJoint) -> f32 {
    let along_axis = joint.data.limits[0].impulse + joint.data.motors[0].impulse;
    Vec3::new(joint.impulses[0] + along_axis, joint.impulses[1], joint.impulses[2]).length()
}
