//! Physics: steps Rapier once a tick.
//!
//! Bodies are ordinary `bevy_rapier3d` components, and writing to them works as it always does.
//! Only the plugin's systems that a round needs are run, and results are copied back for awake
//! bodies alone.

mod block_collider;
mod bounce;
mod ccd;
mod contact;
mod debug;
mod ground_contact;
mod hooks;
mod joint_load;
mod layer;
mod prediction;
mod seams;
mod sleep;
mod spatial_query;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_rapier3d::{
    plugin::systems as rapier_systems,
    prelude::*,
    rapier::prelude::{CCDSolver, IntegrationParameters, Pose, RigidBodyHandle},
};

pub(crate) use block_collider::block_collider;
pub(crate) use ccd::SweptWhenFast;
pub use contact::Contact;
pub(crate) use ground_contact::{GroundContact, GroundSet};
pub(crate) use joint_load::JointLoad;
pub use layer::{CollisionLayer, LayerMask};
pub(crate) use seams::Solid;
pub use spatial_query::{Hit, PhysicsQuery, SpatialQuery};
pub(crate) use spatial_query::{RapierState, refined_normal};

use super::{DT, Phase, Tick, Track, tick::strict_schedule};
use crate::data::{Kind, tuning::Tuning};

/// Syncs new bodies, changed colliders and despawns to Rapier. Changes to bodies wait for [`Step`]:
/// an impulse that was applied early would be lost when a vehicle then sets its velocity.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct SyncToRapier;

/// Steps Rapier once and writes the results back to components.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct Step;

/// The entity that holds Rapier's state.
#[derive(Resource)]
struct RapierContextEntity(Entity);

pub(super) fn plugin(app: &mut App) {
    let mut sync = strict_schedule(SyncToRapier);
    sync.add_systems(
        (
            propagate_transforms,
            // For entities that were despawned between ticks.
            rapier_systems::sync_removals,
            rapier_systems::init_rigid_bodies,
            rapier_systems::init_colliders,
            rapier_systems::apply_collider_user_changes,
            rapier_systems::init_joints,
            seams::index_solids,
        )
            .chain(),
    );

    let mut step = strict_schedule(Step);
    step.add_systems(
        (
            rapier_systems::apply_rigid_body_user_changes,
            (rapier_systems::apply_joint_user_changes, joint_load::wake_changed_joints)
                .chain()
                .run_if(any_with_component::<ImpulseJoint>),
            configure_rapier,
            joint_load::record_velocities.run_if(any_with_component::<JointLoad>),
            rapier_systems::step_simulation::<hooks::ContactHooks>,
            joint_load::measure_loads.run_if(any_with_component::<JointLoad>),
            contact::report_contacts,
            bounce::correct_grenades,
            sleep::keep_creeping_bodies_awake,
            write_back,
        )
            .chain(),
    );

    // The plugin inserts its messages without registering them, so they would never be cleared.
    app.add_message::<CollisionEvent>()
        .add_message::<ContactForceEvent>()
        .add_message::<MassModifiedMessage>()
        .add_message::<Contact>()
        .add_message::<ccd::PredictedImpact>()
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().with_default_system_setup(false))
        .init_resource::<Time>()
        .init_resource::<seams::SeamIndex>()
        .add_schedule(sync)
        .add_schedule(step)
        .add_plugins(ground_contact::plugin)
        .track::<Transform>()
        .track::<JointLoad>()
        .track_by(|velocity: &Velocity| (velocity.linear, velocity.angular))
        .track_by(|impulse: &ExternalImpulse| (impulse.impulse, impulse.torque_impulse))
        .add_systems(PostStartup, (find_context, settle))
        .add_systems(
            Tick,
            (ccd::find_impacts, sync_and_step, ccd::stop_at_impacts).chain().in_set(Phase::Physics),
        )
        .add_systems(Tick, rapier_systems::sync_removals.in_set(Phase::Publish));
}

fn find_context(mut commands: Commands, context: Single<Entity, With<DefaultRapierContext>>) {
    commands.insert_resource(RapierContextEntity(*context));
}

/// Takes a step of zero length, so that queries see what has been spawned.
pub(crate) fn settle(world: &mut World) {
    world.insert_resource(TimestepMode::Fixed { dt: 0.0, substeps: 1 });
    sync_and_step(world);
    world.insert_resource(TimestepMode::Fixed { dt: DT, substeps: 1 });
}

/// Makes queries see that `placed` has been spawned or moved, and that anything has been despawned,
/// without taking a step.
pub(crate) fn update_queries(world: &mut World, placed: Option<Entity>) {
    world.run_schedule(SyncToRapier);
    if let Some(placed) = placed {
        world.run_system_cached_with(update_collider_aabb, placed).expect("Rapier has its context");
    }
}

fn update_collider_aabb(
    In(placed): In<Entity>,
    context: Single<(
        &mut RapierContextSimulation,
        &RapierRigidBodySet,
        &mut RapierContextColliders,
    )>,
    things: Query<(&RapierColliderHandle, &Transform)>,
) {
    let Ok((handle, pose)) = things.get(placed) else { return };
    let (simulation, bodies, mut colliders) = context.into_inner();
    let RapierContextSimulation { broad_phase, integration_parameters, .. } =
        simulation.into_inner();
    let collider = &mut colliders.colliders[handle.0];
    collider.set_position(Pose::from_parts(pose.translation, pose.rotation));
    let bounds = collider.compute_broad_phase_aabb(integration_parameters, &bodies.bodies);
    broad_phase.set_aabb(integration_parameters, handle.0, bounds);
}

fn sync_and_step(world: &mut World) {
    world.run_schedule(SyncToRapier);
    world.run_schedule(Step);
}

/// Bodies have no parents, so this is all the transform propagation that they need.
fn propagate_transforms(
    mut moved: Query<(&Transform, &mut GlobalTransform, Has<Solid>), Changed<Transform>>,
    mut seams: ResMut<seams::SeamIndex>,
) {
    for (&local, mut global, is_solid) in &mut moved {
        *global = local.into();
        seams.dirty |= is_solid;
    }
}

fn integration_parameters(tuning: &Tuning) -> IntegrationParameters {
    IntegrationParameters {
        dt: DT,
        num_solver_iterations: tuning.world.solver_iterations as usize,
        ..default()
    }
}

fn configure_rapier(
    tuning: Res<Tuning>,
    context: Single<(
        &mut RapierConfiguration,
        &mut RapierContextSimulation,
        &mut RapierRigidBodySet,
    )>,
    added: Query<(&RapierRigidBodyHandle, &Kind), Added<RapierRigidBodyHandle>>,
) {
    let (mut configuration, mut simulation, mut bodies) = context.into_inner();
    // The CCD solver's list of fixed targets goes stale if one is removed while nothing moves fast.
    simulation.ccd_solver = CCDSolver::new();

    for (handle, kind) in &added {
        // Rapier limits spin to 45° a step, which would cap a grenade's backspin and a ball's speed.
        // In the step of no length that starts a round, it would stop any spin.
        let body = &mut bodies.bodies[handle.0];
        if matches!(kind, Kind::Ball | Kind::Shot(_) | Kind::Sphere) || body.angvel() != Vec3::ZERO
        {
            body.set_allow_fast_rotation(true);
        }
    }

    if !tuning.is_changed() {
        return;
    }
    // `write_back` bypasses change detection, so any change to a transform is a teleport.
    configuration.force_update_from_transform_changes = true;
    simulation.integration_parameters = integration_parameters(&tuning);
    let gravity = Vec3::NEG_Y * tuning.world.gravity;
    if configuration.gravity != gravity {
        configuration.gravity = gravity;
        for (_, body) in bodies.bodies.iter_mut() {
            body.wake_up(true);
        }
    }
}

fn write_back(
    context: Single<(&RapierContextSimulation, &RapierRigidBodySet)>,
    mut things: Query<(&mut Transform, &mut Velocity)>,
    mut were_awake: Local<Vec<RigidBodyHandle>>,
) {
    let (simulation, bodies) = *context;

    // A body that fell asleep in this step is written once more, at rest.
    were_awake.retain(|&handle| bodies.bodies.get(handle).is_some_and(|body| body.is_sleeping()));
    let fell_asleep_count = were_awake.len();
    were_awake.extend(simulation.islands.active_bodies());

    for body in were_awake.iter().filter_map(|&handle| bodies.bodies.get(handle)) {
        if let Ok((mut pose, mut velocity)) =
            things.get_mut(Entity::from_bits(body.user_data as u64))
        {
            let pose = pose.bypass_change_detection();
            pose.translation = body.translation();
            pose.rotation = *body.rotation();
            *velocity.bypass_change_detection() =
                Velocity { linear: body.linvel(), angular: body.angvel() };
        }
    }

    were_awake.drain(..fell_asleep_count);
}
