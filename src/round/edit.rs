//! Live edits to a running round: retuning, and placing, moving or deleting objects.
//!
//! Like commands, edits are inputs, so a replay records them.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::Round;
use crate::{
    data::{
        Kind,
        level::{Object, is_within_reach},
        tuning::{Overrides, Tuning},
    },
    sim::{self, Id, Owner, Seat, Side, StaticGeometry, mechanics::Mover},
};

/// A change to a running round.
#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    /// Replaces the setup's tuning overrides. Existing bodies are updated in the next tick.
    Retune(Overrides),
    /// Spawns an object. A tank or a ball replaces player one's vehicle.
    Place(Object),
    /// Teleports an object, and stops it.
    Move(Id, Vec3),
    /// Despawns an object.
    Delete(Id),
}

impl Edit {
    /// Whether its numbers are finite and within a level's limits.
    pub fn is_valid(&self) -> bool {
        match self {
            Self::Place(object) => object.is_valid(),
            &Self::Move(_, position) => is_within_reach(position),
            Self::Retune(_) | Self::Delete(_) => true,
        }
    }
}

impl Round {
    /// Applies an edit between two ticks. Spatial queries see its result at once.
    ///
    /// An edit that is not [valid](Edit::is_valid) changes nothing.
    pub fn edit(&mut self, edit: &Edit) {
        if !edit.is_valid() {
            return;
        }
        match *edit {
            Edit::Retune(ref overrides) => {
                self.setup.overrides = overrides.clone();
                self.world.resource_mut::<Tuning>().set_if_neq(self.setup.tuning());
            }
            Edit::Place(ref object) => self.meddle(|world| {
                let placed = place(world, object);
                update_queries(world, Some(placed));
            }),
            Edit::Move(id, position) => self.meddle(|world| {
                let moved = find_object(world, id).map(|object| teleport(object, position));
                update_queries(world, moved);
            }),
            Edit::Delete(id) => self.meddle(|world| {
                if let Some(object) = find_object(world, id) {
                    object.despawn();
                }
                update_queries(world, None);
            }),
        }
    }
}

/// Updates the scenery and the spatial queries, after `changed` was spawned or moved.
pub(super) fn update_queries(world: &mut World, changed: Option<Entity>) {
    world.flush();
    sim::refresh_scenery(world);
    sim::physics::update_queries(world, changed);
}

fn find_object<T: Component + PartialEq>(
    world: &mut World,
    wanted: T,
) -> Option<EntityWorldMut<'_>> {
    let mut objects = world.query_filtered::<(Entity, &T), With<Kind>>();
    let (entity, _) = objects.iter(world).find(|(_, value)| **value == wanted)?;
    Some(world.entity_mut(entity))
}

pub(super) fn place(world: &mut World, object: &Object) -> Entity {
    if !object.kind.is_player() {
        return sim::spawn(world, object);
    }
    if let Some(old_vehicle) = find_object(world, Seat::One) {
        old_vehicle.despawn();
    }
    sim::spawn_owned(world, object, Owner::Player(Seat::One, Side::Team(Seat::One)))
}

fn teleport(mut object: EntityWorldMut, position: Vec3) -> Entity {
    let mut transform = object.get_mut::<Transform>().expect("every object has a transform");
    let offset = position - transform.translation;
    transform.translation = position;

    if let Some(mut mover) = object.get_mut::<Mover>() {
        mover.home.translation += Vec3A::from(offset);
    }
    if let Some(mut velocity) = object.get_mut::<Velocity>() {
        *velocity = Velocity::zero();
    }
    if object.contains::<StaticGeometry>() {
        // Inserting it again triggers the observer that invalidates the scenery cache.
        object.insert(StaticGeometry);
    }
    object.id()
}
