//! Joints: turns a level's joints into Rapier's, with their limits and motors, and breaks them.
//!
//! Each is a child entity of the body that it holds, since an entity has only one `ImpulseJoint`.

use bevy::prelude::*;
use bevy_rapier3d::{prelude::*, rapier::prelude::SpringCoefficients};
use serde::Serialize;

use super::{Anchor, Link, LinkKind, Power};
use crate::{
    data::{
        level::{Amount, Joint, JointKind, JointSettings},
        tuning::Tuning,
    },
    sim::{Id, SimEvent, SimEvents, physics::JointLoad},
};

/// Extra solver passes for bodies that are joined to each other. Without them a bridge sags three
/// times as far, and never sleeps.
const CHAIN_ITERATIONS: usize = 12;
/// The natural frequency of their joints, in hertz for each solver pass. Rapier's default is rigid,
/// and a whipping chain of rigid joints gains energy until it flies apart.
const CHAIN_FREQUENCY: f32 = 20.0;
const CHAIN_DAMPING_RATIO: f32 = 2.0;
/// How quickly a motor corrects its speed, per second. Only its force limit holds it back.
const MOTOR_GAIN: f32 = 1e4;
/// The force or torque of a motor that was given none.
const DEFAULT_MOTOR_FORCE: f32 = 50_000.0;

/// Marks a body that has, or once had, a joint.
#[derive(Component)]
pub(crate) struct Jointed;

/// What Rapier's joint is made from, whenever the tuning or the power changes.
#[derive(Component, Debug, Serialize)]
pub(crate) struct JointState {
    kind: JointKind,
    settings: JointSettings,
    length: f32,
    /// Its frame on the far end and on the body. The X axis of each is the joint's axis.
    frames: [Isometry3d; 2],
    /// The body at the far end, which may be the world's.
    #[serde(skip)]
    far_body: Entity,
    /// The object at the far end. The joint goes when that does.
    #[serde(skip)]
    holder: Option<Entity>,
}

/// Spawns `joint` between the object `body` and `holder`. `world_body` is fixed at the origin.
pub(super) fn spawn_joint(
    world: &mut World,
    joint: &Joint,
    body: Entity,
    holder: Option<Entity>,
    world_body: Entity,
) -> Entity {
    let moving_holder = holder.filter(|&holder| world.entity(holder).contains::<RigidBody>());
    let far_body = moving_holder.unwrap_or(world_body);
    let basis = Quat::from_rotation_arc(Vec3::X, joint.axis);
    let frame = |entity: Entity, point: Vec3| {
        let pose = world.get::<Transform>(entity).copied().unwrap_or_default();
        pose.to_isometry().inverse_mul(Isometry3d::new(point, basis))
    };
    let frames = [frame(far_body, joint.at), frame(body, joint.tie)];
    let anchor = |entity, frame: Isometry3d| Anchor {
        thing: world.get::<Id>(entity).copied(),
        point: frame.translation.into(),
    };
    let (from, to) = (anchor(far_body, frames[0]), anchor(body, frames[1]));

    let is_chain = world.get::<RigidBody>(far_body) == Some(&RigidBody::Dynamic);
    mark_jointed(&mut world.entity_mut(body), is_chain);
    if is_chain {
        mark_jointed(&mut world.entity_mut(far_body), is_chain);
    }

    let Joint { kind, settings, length, .. } = *joint;
    let id = Id::next(world);
    let link = Link {
        id,
        kind: LinkKind::Joint(kind),
        from,
        to,
        axis: frames[1].rotation * Vec3::X,
        length,
    };
    let state = JointState { kind, settings, length, frames, far_body, holder };
    world.spawn((id, link, state, ChildOf(body))).id()
}

fn mark_jointed(body: &mut EntityWorldMut, is_chain: bool) {
    body.insert(Jointed);
    if is_chain {
        body.insert(AdditionalSolverIterations(CHAIN_ITERATIONS));
    }
    // An arcade field's lock to its plane would fight the joint.
    if body.get::<LockedAxes>() == Some(&LockedAxes::TRANSLATION_LOCKED_Z) {
        body.insert(LockedAxes::empty());
    }
}

/// Makes Rapier's joint for an entity that has a [`JointState`], unless it has that one already.
pub(crate) fn apply_joint_tuning(entity: &mut EntityWorldMut, tuning: &Tuning) {
    let Some(state) = entity.get::<JointState>() else { return };
    let mut data = state.rapier_joint(Power::is_on(entity.get()), tuning);
    let body = entity.get::<ChildOf>().map(ChildOf::parent);
    if body.is_some_and(|body| entity.world().entity(body).contains::<AdditionalSolverIterations>())
    {
        let passes = tuning.world.solver_iterations as usize + CHAIN_ITERATIONS;
        data.raw.softness =
            SpringCoefficients::new(CHAIN_FREQUENCY * passes as f32, CHAIN_DAMPING_RATIO);
    }
    let joint = ImpulseJoint::new(state.far_body, TypedJoint::GenericJoint(data));
    let can_break = state.settings.strength.is_some();
    if entity.get::<ImpulseJoint>() != Some(&joint) {
        entity.insert(joint);
    }
    if can_break {
        entity.insert_if_new(JointLoad::default());
    }
}

impl JointState {
    fn rapier_joint(&self, has_power: bool, tuning: &Tuning) -> GenericJoint {
        let value = |amount: Option<Amount>| amount.map(|amount| amount.get(tuning));
        let mut joint = match self.kind {
            JointKind::Hinge => self.on_axis(
                JointAxesMask::LOCKED_REVOLUTE_AXES,
                JointAxis::AngX,
                has_power,
                tuning,
            ),
            JointKind::Slider => self.on_axis(
                JointAxesMask::LOCKED_PRISMATIC_AXES,
                JointAxis::LinX,
                has_power,
                tuning,
            ),
            JointKind::Weld => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
            JointKind::Rope => RopeJoint::new(self.length).data,
            JointKind::Spring => {
                let stiffness = value(self.settings.stiffness).unwrap_or(100.0);
                SpringJoint::new(
                    self.length,
                    stiffness,
                    value(self.settings.damping).unwrap_or(0.0),
                )
                .data
            }
        };
        let [far, near] = self.frames;
        joint
            .set_local_basis1(far.rotation)
            .set_local_basis2(near.rotation)
            .set_local_anchor1(far.translation.into())
            .set_local_anchor2(near.translation.into())
            .set_contacts_enabled(self.kind.has_length());
        joint
    }

    /// A hinge or a slider, with its limits and its motor or spring on the `free` axis.
    fn on_axis(
        &self,
        locked: JointAxesMask,
        free: JointAxis,
        has_power: bool,
        tuning: &Tuning,
    ) -> GenericJoint {
        let value = |amount: Option<Amount>| amount.map(|amount| amount.get(tuning));
        let JointSettings { limits, stiffness, damping, motor, motor_off, motor_force, .. } =
            self.settings;
        let unit = if self.kind == JointKind::Hinge { 1f32.to_radians() } else { 1.0 };

        let mut joint = GenericJoint::new(locked);
        if let Some(limits) = limits {
            joint.set_limits(free, limits.map(|limit| limit * unit));
        }
        if let Some(speed) = value(motor) {
            // Without power, what has limits runs back, as a door shuts. Anything else stops.
            let off_speed = value(motor_off).unwrap_or(if limits.is_some() { -speed } else { 0.0 });
            joint
                .set_motor_velocity(
                    free,
                    if has_power { speed } else { off_speed } * unit,
                    MOTOR_GAIN,
                )
                .set_motor_max_force(free, value(motor_force).unwrap_or(DEFAULT_MOTOR_FORCE));
        } else {
            let (stiffness, damping) =
                (value(stiffness).unwrap_or(0.0), value(damping).unwrap_or(0.0));
            if stiffness + damping > 0.0 {
                joint
                    .set_motor_model(free, MotorModel::ForceBased)
                    .set_motor_position(free, 0.0, stiffness, damping);
            }
        }
        joint
    }
}

/// Despawns the joints that bear more than their strength, and those whose far end is gone.
pub(super) fn break_joints(
    mut commands: Commands,
    tuning: Res<Tuning>,
    joints: Query<(Entity, &JointState, &ChildOf, Option<&JointLoad>)>,
    objects: Query<&Transform>,
    mut events: ResMut<SimEvents>,
) {
    for (entity, state, body, load) in &joints {
        if state.holder.is_some_and(|holder| !objects.contains(holder)) {
            commands.entity(entity).despawn();
        } else if let (Some(load), Some(strength)) = (load, state.settings.strength)
            && load.force > strength.get(&tuning)
            && let Ok(pose) = objects.get(body.parent())
        {
            events.push(SimEvent::Snapped {
                at: pose.transform_point(state.frames[1].translation.into()),
            });
            commands.entity(entity).despawn();
        }
    }
}
