//! Changes made to a round from outside while it runs. Like commands, they are inputs.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::Round;
use crate::{
    data::{
        Kind,
        level::Object,
        tuning::{Overrides, Tuning},
    },
    sim::{self, Fixed, Id, Owner, Scenery, Seat, Side, mechanics::Mover},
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

impl Round {
    /// Makes a change between two ticks.
    pub fn edit(&mut self, edit: &Edit) {
        match edit {
            Edit::Retune(overrides) => {
                self.setup.overrides = overrides.clone();
                self.world.resource_mut::<Tuning>().set_if_neq(self.setup.tuning());
            }
            Edit::Place(object) => self.meddle(|world| place(world, object)),
            &Edit::Move(id, position) => self.meddle(|world| {
                find(world, id).into_iter().for_each(|object| shift(object, position))
            }),
            &Edit::Delete(id) => {
                self.meddle(|world| find(world, id).into_iter().for_each(EntityWorldMut::despawn))
            }
        }
        self.meddle(sim::resurvey);
    }

    /// Empties the round of all but `scenery`, which makes it a set for the probe to look at while a
    /// replay is watched.
    pub fn keep_only(&mut self, scenery: &Scenery) {
        self.meddle(|world| {
            let everything: Vec<_> =
                world.query_filtered::<Entity, With<Id>>().iter(world).collect();
            everything.into_iter().for_each(|entity| _ = world.despawn(entity));
            let solid = scenery
                .blocks
                .iter()
                .filter(|(.., kind)| !matches!(kind, Some(Kind::Ruler | Kind::Pad)));
            solid.for_each(|(_, block, _)| _ = sim::spawn_block(world, block.clone()));
            sim::physics::settle(world);
        });
    }
}

fn find<T: Component + PartialEq>(world: &mut World, wanted: T) -> Option<EntityWorldMut<'_>> {
    let mut objects = world.query_filtered::<(Entity, &T), With<Kind>>();
    let (entity, _) = objects.iter(world).find(|(_, value)| **value == wanted)?;
    Some(world.entity_mut(entity))
}

fn place(world: &mut World, object: &Object) {
    if !object.kind.is_player() {
        sim::spawn(world, object);
        return;
    }
    find(world, Seat::One).into_iter().for_each(EntityWorldMut::despawn);
    sim::spawn_owned(world, object, Owner::Player(Seat::One, Side::Team(Seat::One)));
}

fn shift(mut object: EntityWorldMut, position: Vec3) {
    let Some(mut pose) = object.get_mut::<Transform>() else { return };
    let offset = position - std::mem::replace(&mut pose.translation, position);
    if let Some(mut mover) = object.get_mut::<Mover>() {
        mover.home.translation += Vec3A::from(offset);
    }
    if let Some(mut velocity) = object.get_mut::<Velocity>() {
        *velocity = Velocity::zero();
    }
    if object.contains::<Fixed>() {
        object.insert(Fixed);
    }
}
