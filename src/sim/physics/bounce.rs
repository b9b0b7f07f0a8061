//! Corrects a grenade's bounces on a floor after each step, and adds rolling resistance.
//!
//! Rapier starts a rebound at the end of the step, from wherever the body has sunk to, and its CCD
//! shortens a fall without slowing it. Its friction knows only the part of the impulse that fell
//! within the step. So the height of a bounce would vary by up to a quarter with the moment of impact,
//! and the roll with it. Rapier has no rolling resistance.

use bevy::prelude::*;
use bevy_rapier3d::{
    prelude::{
        RapierColliderHandle, RapierContextColliders, RapierContextSimulation, RapierRigidBodySet,
        Velocity,
    },
    rapier::prelude::{ColliderHandle, ColliderSet, NarrowPhase, RigidBody, RigidBodySet},
};

use crate::{
    data::{Projectile, tuning::Tuning},
    sim::{DT, mechanics::is_wall, throw::substep},
};

/// A solid sphere's moment of inertia, over its mass and the square of its radius.
const SPHERE_INERTIA: f32 = 0.4;
/// A body that moved this many metres less than in free flight was stopped by CCD.
const MIN_CCD_SHORTFALL: f32 = 0.002;

/// A contact is steady if it takes up no more speed than a fall of this many seconds gives.
const MAX_RESTING_FALL: f32 = 3.0 * DT;

/// Where a body is and how it moves.
#[derive(Clone, Copy)]
pub(super) struct BodyState {
    pub position: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
}

impl BodyState {
    pub(super) fn of(body: &RigidBody) -> Self {
        Self { position: body.translation(), velocity: body.linvel(), spin: body.angvel() }
    }
}

/// The parts of a Rapier world that has just been stepped.
pub(super) struct SteppedWorld<'a> {
    pub narrow_phase: &'a NarrowPhase,
    pub colliders: &'a ColliderSet,
    pub bodies: &'a mut RigidBodySet,
}

/// The floor that a sphere pressed on in the step.
struct Floor {
    point: Vec3,
    normal: Vec3,
    friction: f32,
    restitution: f32,
    /// Whether its surface stands still, and the sphere touched nothing else.
    is_plain: bool,
}

/// Runs between the step and the write-back, while the components are still those before the step.
pub(super) fn correct_grenades(
    tuning: Res<Tuning>,
    context: Single<(&RapierContextSimulation, &RapierContextColliders, &mut RapierRigidBodySet)>,
    shots: Query<(&Projectile, &RapierColliderHandle, &Transform, &Velocity)>,
) {
    let (simulation, colliders, mut bodies) = context.into_inner();
    let mut world = SteppedWorld {
        narrow_phase: &simulation.narrow_phase,
        colliders: &colliders.colliders,
        bodies: &mut bodies.bodies,
    };
    for (projectile, collider, pose, velocity) in &shots {
        if matches!(projectile, Projectile::Bouncing(_)) {
            let before = BodyState {
                position: pose.translation,
                velocity: velocity.linear,
                spin: velocity.angular,
            };
            world.correct(collider.0, before, &tuning);
        }
    }
}

impl SteppedWorld<'_> {
    /// Corrects the step that the sphere `collider` has taken from `before`.
    pub(super) fn correct(&mut self, collider: ColliderHandle, before: BodyState, tuning: &Tuning) {
        let sphere = &self.colliders[collider];
        let (Some(handle), Some(ball)) = (sphere.parent(), sphere.shape().as_ball()) else {
            return;
        };
        let body = &self.bodies[handle];
        if body.is_sleeping() {
            return;
        }
        let gravity = Vec3::NEG_Y * tuning.world.gravity * body.gravity_scale();
        let step = Step { before, after: BodyState::of(body), gravity, substep: substep(tuning) };

        let (contacts, floor) = self.find_floor(collider);
        if contacts == 0
            && let Some(velocity) = step.velocity_where_stopped()
        {
            self.bodies[handle].set_linvel(velocity, false);
        }
        let Some(floor) = floor else { return };

        let body = &mut self.bodies[handle];
        if floor.is_plain
            && let Some(rebound) = step.exact_rebound(&floor, ball.radius)
        {
            body.set_translation(rebound.position, false);
            body.set_linvel(rebound.velocity / (1.0 + body.linear_damping() * DT), false);
            body.set_angvel(rebound.spin / (1.0 + body.angular_damping() * DT), false);
        }

        // The torque follows the normal force, so a bouncing grenade slows as a rolling one does.
        let push = (body.linvel() - before.velocity - gravity * DT).dot(floor.normal).max(0.0);
        let braking = tuning.grenade.rolling_resistance * push / (SPHERE_INERTIA * ball.radius);
        let unused = (braking - body.angvel().length()).max(0.0) * SPHERE_INERTIA * ball.radius;
        body.set_angvel(body.angvel().move_towards(Vec3::ZERO, braking), false);

        // Once it has all but stopped turning, static friction passes the rest of the torque on.
        let slide = body.linvel().reject_from_normalized(floor.normal);
        let is_steady = push <= gravity.length() * MAX_RESTING_FALL;
        if floor.is_plain && is_steady && slide.length() < braking * ball.radius {
            let held = slide.clamp_length_max(unused.min(floor.friction * push));
            body.set_linvel(body.linvel() - held, false);
        }
    }

    /// How many colliders pushed on `collider`, and the floor among them.
    fn find_floor(&self, collider: ColliderHandle) -> (usize, Option<Floor>) {
        let mut contacts = 0;
        let mut floor = None;
        for pair in self.narrow_phase.contact_pairs_with(collider) {
            if !pair.has_any_active_contact() || pair.total_impulse_magnitude() <= 0.0 {
                continue;
            }
            contacts += 1;
            let Some((manifold, contact)) = pair.find_deepest_contact() else { continue };
            let (other, part, local_point, normal) = if pair.collider1 == collider {
                (pair.collider2, manifold.subshape_pos2(), contact.local_p2, -manifold.data.normal)
            } else {
                (pair.collider1, manifold.subshape_pos1(), contact.local_p1, manifold.data.normal)
            };
            if normal.y > 0.0 && !is_wall(normal) {
                let other = &self.colliders[other];
                let point =
                    *other.position() * part.map_or(local_point, |part| *part * local_point);
                let data = &manifold.data;
                let is_belt = data
                    .solver_contacts
                    .iter()
                    .any(|contact| contact.tangent_velocity != Vec3::ZERO);
                let is_plain = other.parent().is_none() && !is_belt;
                floor = Some(Floor {
                    point,
                    normal,
                    friction: data.friction,
                    restitution: data.restitution,
                    is_plain,
                });
            }
        }
        if let Some(floor) = &mut floor {
            floor.is_plain &= contacts == 1;
        }
        (contacts, floor)
    }
}

/// One tick of one body, as Rapier took it.
struct Step {
    before: BodyState,
    after: BodyState,
    gravity: Vec3,
    substep: f32,
}

impl Step {
    /// Rapier's integrator moves a body as if its velocity were this much more.
    fn velocity_bias(&self) -> Vec3 {
        self.gravity * self.substep / 2.0
    }

    /// If CCD cut the step short, the velocity that the body had by then.
    fn velocity_where_stopped(&self) -> Option<Vec3> {
        let Self { before, after, gravity, .. } = *self;
        let free = (before.velocity + self.velocity_bias() + gravity * DT / 2.0).length() * DT;
        let moved = after.position.distance(before.position);
        (free - moved > MIN_CCD_SHORTFALL)
            .then(|| before.velocity.lerp(after.velocity, moved / free))
    }

    /// If the sphere struck the floor, its state had it rebounded at the very moment that it did.
    fn exact_rebound(&self, floor: &Floor, radius: f32) -> Option<BodyState> {
        let Self { before, after, gravity, .. } = *self;
        let Floor { normal, friction, restitution, .. } = *floor;
        let fall = -gravity.dot(normal);
        let approach = -(before.velocity + self.velocity_bias()).dot(normal);
        // It is negative if the sphere had sunk in, and the impact is then in the past.
        let gap = (before.position - floor.point).dot(normal) - radius;
        let impact_speed = (approach * approach + 2.0 * fall * gap).max(0.0).sqrt();
        // A hop that would end within the next tick is no hop.
        let hops = after.velocity.dot(normal) > 0.0 && impact_speed * restitution > fall * 1.5 * DT;
        if approach <= 0.0 || !hops && impact_speed <= fall * MAX_RESTING_FALL {
            return None;
        }
        let rebound_speed = if hops { impact_speed * restitution } else { 0.0 };

        // Friction stops the slip at the point of contact, as far as Coulomb's law lets it.
        let slide = (before.velocity + gravity * DT).reject_from_normalized(normal);
        let slip = slide + before.spin.cross(-normal * radius);
        let grip = (-slip * SPHERE_INERTIA / (1.0 + SPHERE_INERTIA))
            .clamp_length_max(friction * (impact_speed + rebound_speed));

        let since_impact = DT - (2.0 * gap / (approach + impact_speed)).clamp(-DT, DT);
        // It stays within its radius of where Rapier left it, and so is never put through a wall.
        let height =
            ((rebound_speed - fall * since_impact / 2.0) * since_impact).clamp(0.0, radius);
        let position = before.position + slide * DT + grip * since_impact + normal * (height - gap);
        let speed = (rebound_speed * rebound_speed - 2.0 * fall * height).max(0.0).sqrt();
        let shift = (position - after.position).reject_from_normalized(normal);
        Some(BodyState {
            position: position - shift + shift.clamp_length_max(radius / 2.0),
            velocity: slide + grip + normal * (speed - self.velocity_bias().dot(normal)),
            spin: before.spin + grip.cross(normal) / (SPHERE_INERTIA * radius),
        })
    }
}
