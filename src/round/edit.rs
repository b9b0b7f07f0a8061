//! Changes made to a round from outside while it runs. Like commands, they are inputs.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::Round;
use crate::{
    data::{
        Kind,
        level::{Object, is_within_reach},
        tuning::{Overrides, Tuning},
    },
    sim,
    sim::{Id, Owner, Seat, Side, StaticGeometry, mechanics::Mover},
};

/// One change.
#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    /// Replaces the changes to the level's tuning. Existing bodies take it up in the next tick.
    Retune(Overrides),
    /// Adds an object. A tank or a ball replaces player one's vehicle.
    Place(Object),
    /// Puts an object somewhere else, at rest.
    Move(Id, Vec3),
    /// Takes an object away.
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
    /// Makes a change between two ticks. The probe sees a placement, a move or a deletion at once.
    ///
    /// An edit that is not [sound](Edit::is_sound) changes nothing.
    pub fn edit(&mut self, edit: &Edit) {
        if !edit.is_valid() {
            return;
        }
        match *edit {
            Edit::Retune(ref overrides) => {
                self.setup.overrides = overrides.clone();
                self.world.resource_mut::<Tuning>().set_if_neq(self.setup.tuning());
            }
            Edit::Place(ref object) => self.rearrange(|world| Some(place(world, object))),
            Edit::Move(id, position) => {
                self.rearrange(|world| Some(shift(find(world, id)?, position)));
            }
            Edit::Delete(id) => self.rearrange(|world| {
                find(world, id)?.despawn();
                None
            }),
        }
    }

    /// Runs `change`, which returns the entity that it spawned or moved, and updates the scenery and the probe.
    fn rearrange(&mut self, change: impl FnOnce(&mut World) -> Option<Entity>) {
        let placed = self.meddle(change);
        self.meddle(|world| {
            sim::refresh_scenery(world);
            sim::physics::update_queries(world, placed);
        });
    }
}

fn find<T: Component + PartialEq>(world: &mut World, wanted: T) -> Option<EntityWorldMut<'_>> {
    let mut objects = world.query_filtered::<(Entity, &T), With<Kind>>();
    let (entity, _) = objects.iter(world).find(|(_, value)| **value == wanted)?;
    Some(world.entity_mut(entity))
}

fn place(world: &mut World, object: &Object) -> Entity {
    if !object.kind.is_player() {
        return sim::spawn(world, object);
    }
    find(world, Seat::One).into_iter().for_each(EntityWorldMut::despawn);
    sim::spawn_owned(world, object, Owner::Player(Seat::One, Side::Team(Seat::One)))
}

fn shift(mut object: EntityWorldMut, position: Vec3) -> Entity {
    let mut pose = object.get_mut::<Transform>().expect("every object has a transform");
    let offset = position - std::mem::replace(&mut pose.translation, position);
    if let Some(mut mover) = object.get_mut::<Mover>() {
        mover.home.translation += Vec3A::from(offset);
    }
    if let Some(mut velocity) = object.get_mut::<Velocity>() {
        *velocity = Velocity::zero();
    }
    if object.contains::<StaticGeometry>() {
        object.insert(StaticGeometry);
    }
    object.id()
}
