//! The bridge to Rapier.
//!
//! Bodies are ordinary `bevy_rapier3d` components, and writing to them works as it always does.
//! Only the plugin's systems that a round needs are run, and results are copied back for awake
//! bodies alone.

mod contact;
mod footing;
mod layer;
mod outline;
mod probe;
mod rehearsal;
mod seams;
mod substance;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_rapier3d::{
    plugin::systems as rapier_systems,
    prelude::*,
    rapier::prelude::{CCDSolver, IntegrationParameters, RigidBodyHandle},
};

pub use contact::Contact;
pub use footing::{Footing, Ground};
pub use layer::{Layer, Layers};
pub use probe::{Hit, Probe, Space};
pub use substance::{Substance, block_collider};

use super::{DT, Phase, Tick, Track, tick::strict_schedule};
use crate::data::tuning::Tuning;

/// One step of Rapier, with the copying to and from it.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct Step;

/// The entity that holds Rapier's state.
#[derive(Resource)]
struct Context(Entity);

pub(super) fn plugin(app: &mut App) {
    let mut step = strict_schedule(Step);
    step.add_systems(
        (
            place_moved,
            // What was removed between ticks.
            rapier_systems::sync_removals,
            rapier_systems::init_rigid_bodies,
            rapier_systems::init_colliders,
            rapier_systems::apply_collider_user_changes,
            rapier_systems::apply_rigid_body_user_changes,
            configure,
            rapier_systems::step_simulation::<seams::Seams>,
            contact::report,
            write_back,
        )
            .chain(),
    );
    // The plugin inserts its messages without registering them, so they would never be cleared.
    app.add_message::<CollisionEvent>()
        .add_message::<ContactForceEvent>()
        .add_message::<MassModifiedMessage>()
        .add_message::<Contact>()
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().with_default_system_setup(false))
        .init_resource::<Time>()
        .add_schedule(step)
        .add_plugins(footing::plugin)
        .track::<Transform>()
        .track_by(|velocity: &Velocity| (velocity.linear, velocity.angular))
        .track_by(|push: &ExternalImpulse| (push.impulse, push.torque_impulse))
        .add_systems(PostStartup, (find_context, settle))
        .add_systems(Tick, advance.in_set(Phase::Physics))
        .add_systems(Tick, rapier_systems::sync_removals.in_set(Phase::Publish));
}

fn find_context(mut commands: Commands, context: Single<Entity, With<DefaultRapierContext>>) {
    commands.insert_resource(Context(*context));
}

/// Takes a step of no length, so that queries see what has been spawned.
pub fn settle(world: &mut World) {
    world.insert_resource(TimestepMode::Fixed { dt: 0.0, substeps: 1 });
    world.run_schedule(Step);
    world.insert_resource(TimestepMode::Fixed { dt: DT, substeps: 1 });
}

fn advance(world: &mut World) {
    world.run_schedule(Step);
}

/// Bodies have no parents, so this is all the transform propagation that they need.
fn place_moved(mut moved: Query<(&Transform, &mut GlobalTransform), Changed<Transform>>) {
    for (&local, mut global) in &mut moved {
        *global = local.into();
    }
}

fn parameters(tuning: &Tuning) -> IntegrationParameters {
    IntegrationParameters {
        dt: DT,
        num_solver_iterations: tuning.world.solver_iterations as usize,
        ..default()
    }
}

fn configure(
    tuning: Res<Tuning>,
    context: Single<(
        &mut RapierConfiguration,
        &mut RapierContextSimulation,
        &mut RapierRigidBodySet,
    )>,
) {
    let (mut configuration, mut simulation, mut bodies) = context.into_inner();
    // The solver's list of fixed targets goes stale if one is removed while nothing moves fast.
    simulation.ccd_solver = CCDSolver::new();
    if tuning.is_changed() {
        configuration.gravity = Vec3::NEG_Y * tuning.world.gravity;
        // `write_back` hides its own writes, so any change to a transform is a teleport.
        configuration.force_update_from_transform_changes = true;
        simulation.integration_parameters = parameters(&tuning);
        bodies.bodies.iter_mut().for_each(|(_, body)| body.wake_up(true));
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
    let asleep = were_awake.len();
    were_awake.extend(simulation.islands.active_bodies());
    for body in were_awake.iter().filter_map(|&handle| bodies.bodies.get(handle)) {
        if let Ok((mut pose, mut velocity)) =
            things.get_mut(Entity::from_bits(body.user_data as u64))
        {
            let pose = pose.bypass_change_detection();
            (pose.translation, pose.rotation) = (body.translation(), *body.rotation());
            *velocity.bypass_change_detection() =
                Velocity { linear: body.linvel(), angular: body.angvel() };
        }
    }
    were_awake.drain(..asleep);
}
