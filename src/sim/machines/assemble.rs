//! Spawns a level's joints, triggers and wires, once its objects are there.

use bevy::prelude::*;
use bevy_rapier3d::prelude::RigidBody;

use super::{Anchor, Link, LinkKind, Power, Spawner, joint::spawn_joint, signal::Logic};
use crate::{
    data::level::{Layout, Receiver, Signal, Trigger},
    sim::{Id, archetypes},
};

/// The most wires that are drawn to one receiver.
const MAX_WIRES: usize = 8;

/// `objects` has the entity of each of the layout's objects, or `None` for one that was not spawned.
pub(crate) fn assemble(world: &mut World, layout: &Layout, objects: &[Option<Entity>]) {
    let joints = spawn_joints(world, layout, objects);
    let triggers: Vec<_> = layout
        .triggers
        .iter()
        .map(|_| {
            let id = Id::next(world);
            world.spawn(id).id()
        })
        .collect();
    let entity_of = |&signal: &Signal| match signal {
        Signal::Switch(index) => objects[index],
        Signal::Trigger(index) => Some(triggers[index]),
    };
    for (trigger, &entity) in layout.triggers.iter().zip(&triggers) {
        world.entity_mut(entity).insert(match trigger {
            &Trigger::Timer(schedule) => Logic::Timer(schedule),
            Trigger::All(inputs) => Logic::All(inputs.iter().filter_map(entity_of).collect()),
            Trigger::Any(inputs) => Logic::Any(inputs.iter().filter_map(entity_of).collect()),
        });
    }

    for wire in &layout.wires {
        let Some(source) = entity_of(&wire.from) else { continue };
        let (powered, at) = match wire.to {
            Receiver::Part(index) => (objects[index], layout.objects[index].position),
            Receiver::Motor(index) => (joints[index], layout.joints[index].at),
            Receiver::Spawn(index) => {
                let object = &layout.objects[index];
                let id = Id::next(world);
                world.spawn((id, Spawner::new(object.clone(), source)));
                (None, object.position)
            }
        };
        if let Some(powered) = powered {
            archetypes::apply_tuning(world.entity_mut(powered).insert(Power::from_signal(source)));
        }
        for switch in switches_of(wire.from, layout).into_iter().filter_map(|index| objects[index])
        {
            spawn_wire(world, switch, at);
        }
    }
}

fn spawn_joints(
    world: &mut World,
    layout: &Layout,
    objects: &[Option<Entity>],
) -> Vec<Option<Entity>> {
    if layout.joints.is_empty() {
        return Vec::new();
    }
    let world_body = world.spawn((RigidBody::Fixed, Transform::IDENTITY)).id();
    let mut entities = Vec::new();
    for joint in &layout.joints {
        let holder = joint.to.map(|index| objects[index]);
        // Either end may be the start of a seat that nobody took.
        let entity = match (objects[joint.body], holder) {
            (None, _) | (_, Some(None)) => None,
            (Some(body), _) => Some(spawn_joint(world, joint, body, holder.flatten(), world_body)),
        };
        entities.push(entity);
    }
    // Only now is it known which bodies are in chains.
    for &entity in entities.iter().flatten() {
        archetypes::apply_tuning(&mut world.entity_mut(entity));
    }
    entities
}

/// The switches that `signal` is, or that it combines directly.
fn switches_of(signal: Signal, layout: &Layout) -> Vec<usize> {
    let inputs = match signal {
        Signal::Switch(index) => return vec![index],
        Signal::Trigger(index) => match &layout.triggers[index] {
            Trigger::All(inputs) | Trigger::Any(inputs) => &inputs[..],
            Trigger::Timer(_) => &[],
        },
    };
    let switch =
        |&input: &Signal| if let Signal::Switch(index) = input { Some(index) } else { None };
    inputs.iter().filter_map(switch).take(MAX_WIRES).collect()
}

fn spawn_wire(world: &mut World, switch: Entity, to: Vec3) {
    let from = Anchor { thing: world.get::<Id>(switch).copied(), point: Vec3::ZERO };
    let to = Anchor { thing: None, point: to };
    let id = Id::next(world);
    world.spawn((
        id,
        Link { id, kind: LinkKind::Wire, from, to, axis: Vec3::X, length: 0.0 },
        ChildOf(switch),
    ));
}
