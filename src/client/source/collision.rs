//! The client's own collision world, for the raycasts of aim, camera, shadows and effects.
//!
//! It holds the scenery and the solid things of the latest snapshot, and is never stepped.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::{
        partitioning::{Bvh, BvhBuildStrategy},
        query::DefaultQueryDispatcher,
    },
    prelude::{Collider, Friction, Restitution},
    rapier::prelude::{
        ColliderBuilder, ColliderHandle, ColliderSet, IslandManager, Pose, QueryFilter,
        QueryFilterFlags, QueryPipeline, RigidBodyBuilder, RigidBodyHandle, RigidBodySet,
    },
};

use super::{RoundScoped, ViewState, view_state};
use crate::{
    Kind, Tuning,
    client::common::FrameSet,
    data::level::{Block, Shape, Surface},
    sim::{
        CollisionLayer, Id, Scenery, Snapshot, SpatialQuery, Thing,
        archetypes::{Body, block_material},
        physics::block_collider,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_round_resource::<CollisionWorld>()
        .add_systems(Update, sync.after(view_state::interpolate).in_set(FrameSet::Sync));
}

#[derive(Resource)]
pub(crate) struct CollisionWorld {
    colliders: ColliderSet,
    bvh: Bvh,
    /// Holds only the two bodies below. They never move, and only let queries tell colliders apart.
    bodies: RigidBodySet,
    fixed_objects: RigidBodyHandle,
    moving_objects: RigidBodyHandle,
    /// The colliders of the scenery, and those of the snapshot's things.
    fixed: BTreeMap<Id, Solid>,
    things: BTreeMap<Id, Solid>,
    /// What the colliders were last made from.
    scenery: Arc<Scenery>,
    tuning: Option<Tuning>,
}

struct Solid {
    handle: ColliderHandle,
    made_of: MadeOf,
}

/// What decides a collider's friction and restitution.
#[derive(Clone, Copy)]
enum MadeOf {
    Block(Surface),
    Object(Kind),
}

impl MadeOf {
    fn coefficients(self, tuning: &Tuning) -> (Friction, Restitution) {
        match self {
            Self::Block(surface) => block_material(surface, tuning),
            Self::Object(kind) => {
                let body = Body::of(kind, kind.default_size(), tuning);
                (body.friction, body.restitution)
            }
        }
    }
}

impl Default for CollisionWorld {
    fn default() -> Self {
        let mut bodies = RigidBodySet::new();
        Self {
            fixed_objects: bodies.insert(RigidBodyBuilder::fixed()),
            moving_objects: bodies.insert(RigidBodyBuilder::kinematic_position_based()),
            bodies,
            colliders: ColliderSet::new(),
            bvh: Bvh::new(),
            fixed: default(),
            things: default(),
            scenery: default(),
            tuning: None,
        }
    }
}

impl CollisionWorld {
    /// Queries on all that is solid. A hit has no entity.
    pub(crate) fn query(&self) -> SpatialQuery<'_> {
        self.filtered(QueryFilter::default())
    }

    /// Queries on floors, walls and tracks alone, which outlast any object.
    pub(crate) fn blocks(&self) -> SpatialQuery<'_> {
        self.filtered(
            QueryFilter::from(QueryFilterFlags::ONLY_FIXED).exclude_rigid_body(self.fixed_objects),
        )
    }

    fn filtered<'a>(&'a self, filter: QueryFilter<'a>) -> SpatialQuery<'a> {
        SpatialQuery::new(QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.bvh,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter,
        })
    }

    /// Keeps the colliders of the blocks that have not changed, since a track's are slow to make.
    fn set_scenery(&mut self, scenery: &Arc<Scenery>, tuning: &Tuning) {
        let old = std::mem::replace(&mut self.scenery, scenery.clone());
        for entry in old.blocks.iter().filter(|entry| !scenery.contains(entry)) {
            if let Some(solid) = self.fixed.remove(&entry.0) {
                self.remove(solid);
            }
        }
        for (id, block, kind) in &scenery.blocks {
            if !self.fixed.contains_key(id)
                && let Some(solid) = self.insert_fixed(block, *kind, tuning)
            {
                self.fixed.insert(*id, solid);
            }
        }
        let leaves = self
            .colliders
            .iter()
            .map(|(handle, collider)| (leaf(handle) as usize, collider.compute_aabb()));
        self.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    }

    fn insert_fixed(
        &mut self,
        block: &Block,
        kind: Option<Kind>,
        tuning: &Tuning,
    ) -> Option<Solid> {
        let pose = Pose::from_parts(block.position, block.rotation);
        let (Some(kind), &Shape::Box(size)) = (kind, &block.shape) else {
            let made_of = MadeOf::Block(block.surface);
            return Some(self.insert(block_collider(&block.shape), made_of, pose, None, tuning));
        };
        is_solid(kind).then(|| {
            self.insert(
                Body::of(kind, size, tuning).collider,
                MadeOf::Object(kind),
                pose,
                Some(self.fixed_objects),
                tuning,
            )
        })
    }

    fn set_things(&mut self, snapshot: &Snapshot, tuning: &Tuning) {
        let gone: Vec<_> =
            self.things.extract_if(.., |&id, _| snapshot.thing(id).is_none()).collect();
        for (_, solid) in gone {
            self.remove(solid);
        }
        for thing in snapshot.things.iter().filter(|thing| is_solid(thing.kind)) {
            let pose = Pose::from_parts(thing.position, thing.rotation);
            let handle = match self.things.get(&thing.id) {
                Some(solid) if *self.colliders[solid.handle].position() == pose => continue,
                Some(solid) => solid.handle,
                None => self.insert_thing(thing, pose, tuning),
            };
            let collider = &mut self.colliders[handle];
            collider.set_position(pose);
            self.bvh.remove(leaf(handle));
            self.bvh.insert(collider.compute_aabb(), leaf(handle));
        }
    }

    fn insert_thing(&mut self, thing: &Thing, pose: Pose, tuning: &Tuning) -> ColliderHandle {
        let moves = thing.mover.is_some()
            || CollisionLayer::of_kind(thing.kind, None) == CollisionLayer::Prop;
        let body = if moves { self.moving_objects } else { self.fixed_objects };
        let shape = Body::of(thing.kind, thing.size, tuning).collider;
        let solid = self.insert(shape, MadeOf::Object(thing.kind), pose, Some(body), tuning);
        let handle = solid.handle;
        self.things.insert(thing.id, solid);
        handle
    }

    fn insert(
        &mut self,
        shape: Collider,
        made_of: MadeOf,
        pose: Pose,
        body: Option<RigidBodyHandle>,
        tuning: &Tuning,
    ) -> Solid {
        let layer = match made_of {
            MadeOf::Block(_) => CollisionLayer::Scenery,
            MadeOf::Object(kind) => CollisionLayer::of_kind(kind, None),
        };
        let collider = ColliderBuilder::new(shape.raw)
            .position(pose)
            .collision_groups(layer.groups().into())
            .user_data(Entity::PLACEHOLDER.to_bits().into());
        let handle = match body {
            Some(body) => self.colliders.insert_with_parent(collider, body, &mut self.bodies),
            None => self.colliders.insert(collider),
        };
        let solid = Solid { handle, made_of };
        solid.apply_tuning(&mut self.colliders, tuning);
        solid
    }

    fn remove(&mut self, solid: Solid) {
        self.bvh.remove(leaf(solid.handle));
        self.colliders.remove(solid.handle, &mut IslandManager::new(), &mut self.bodies, false);
    }
}

impl Solid {
    /// The aim arc bounces off these colliders, so they need the real coefficients.
    fn apply_tuning(&self, colliders: &mut ColliderSet, tuning: &Tuning) {
        let (friction, restitution) = self.made_of.coefficients(tuning);
        let collider = &mut colliders[self.handle];
        collider.set_friction(friction.coefficient);
        collider.set_friction_combine_rule(friction.combine_rule.into());
        collider.set_restitution(restitution.coefficient);
        collider.set_restitution_combine_rule(restitution.combine_rule.into());
    }
}

fn is_solid(kind: Kind) -> bool {
    matches!(CollisionLayer::of_kind(kind, None), CollisionLayer::Scenery | CollisionLayer::Prop)
}

/// Rapier's queries take a leaf of the BVH for the index of a collider.
fn leaf(handle: ColliderHandle) -> u32 {
    handle.into_raw_parts().0
}

fn sync(view: Res<ViewState>, mut world: ResMut<CollisionWorld>) {
    let world = &mut *world;
    if world.tuning.as_ref() != Some(&view.tuning) {
        world.tuning = Some(view.tuning.clone());
        for solid in world.fixed.values().chain(world.things.values()) {
            solid.apply_tuning(&mut world.colliders, &view.tuning);
        }
    }
    if !Arc::ptr_eq(&world.scenery, &view.scenery) {
        world.set_scenery(&view.scenery, &view.tuning);
    }
    world.set_things(&view.latest, &view.tuning);
    // Only a step would empty these lists of changes.
    world.colliders.take_modified();
    world.colliders.take_removed();
}
