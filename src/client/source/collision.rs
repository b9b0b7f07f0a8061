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
        archetypes::{MaterialComponents, block_material, collider_of},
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
    /// Holds only the two bodies below, which are the parents of objects' colliders. They never
    /// move, and only let a query filter tell blocks, fixed objects and moving ones apart.
    bodies: RigidBodySet,
    fixed_body: RigidBodyHandle,
    moving_body: RigidBodyHandle,
    /// The colliders of the scenery.
    fixed: BTreeMap<Id, ColliderEntry>,
    /// The colliders of the snapshot's things.
    things: BTreeMap<Id, ColliderEntry>,
    /// What the colliders were last made from.
    scenery: Arc<Scenery>,
    tuning: Option<Tuning>,
}

struct ColliderEntry {
    handle: ColliderHandle,
    material: MaterialSource,
}

/// What decides a collider's friction and restitution.
#[derive(Clone, Copy)]
enum MaterialSource {
    Block(Surface),
    Object(Kind),
    /// A sphere, a slab or a cylinder that is scenery.
    FixedPart,
}

impl MaterialSource {
    fn coefficients(self, tuning: &Tuning) -> (Friction, Restitution) {
        match self {
            Self::Block(surface) => block_material(surface, tuning),
            Self::FixedPart => block_material(Surface::Wall, tuning),
            Self::Object(kind) => {
                let body = MaterialComponents::of(kind, kind.default_size(), &default(), tuning);
                (body.friction, body.restitution)
            }
        }
    }
}

impl Default for CollisionWorld {
    fn default() -> Self {
        let mut bodies = RigidBodySet::new();
        Self {
            fixed_body: bodies.insert(RigidBodyBuilder::fixed()),
            moving_body: bodies.insert(RigidBodyBuilder::kinematic_position_based()),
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
    /// Spatial queries against all that is solid. A hit has no entity.
    pub(crate) fn query(&self) -> SpatialQuery<'_> {
        self.filtered(QueryFilter::default())
    }

    /// Spatial queries against floors, walls and tracks alone, which outlast any object.
    pub(crate) fn blocks(&self) -> SpatialQuery<'_> {
        self.filtered(
            QueryFilter::from(QueryFilterFlags::ONLY_FIXED).exclude_rigid_body(self.fixed_body),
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
        for old_block @ (id, ..) in &old.blocks {
            if !scenery.contains(old_block)
                && let Some(entry) = self.fixed.remove(id)
            {
                self.remove(entry);
            }
        }
        for (id, block, kind) in &scenery.blocks {
            if !self.fixed.contains_key(id)
                && let Some(entry) = self.insert_fixed(block, *kind, tuning)
            {
                self.fixed.insert(*id, entry);
            }
        }

        let leaves = self
            .colliders
            .iter()
            .map(|(handle, collider)| (bvh_index(handle) as usize, collider.compute_aabb()));
        self.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    }

    fn insert_fixed(
        &mut self,
        block: &Block,
        kind: Option<Kind>,
        tuning: &Tuning,
    ) -> Option<ColliderEntry> {
        let pose = Pose::from_parts(block.position, block.rotation);
        let (Some(kind), &Shape::Box(size)) = (kind, &block.shape) else {
            let material = MaterialSource::Block(block.surface);
            return Some(self.insert(block_collider(&block.shape), material, pose, None, tuning));
        };
        if !is_solid(kind) {
            return None;
        }
        let (shape, _) = collider_of(kind, size, tuning);
        Some(self.insert(shape, MaterialSource::Object(kind), pose, Some(self.fixed_body), tuning))
    }

    fn set_things(&mut self, snapshot: &Snapshot, tuning: &Tuning) {
        let despawned: Vec<_> =
            self.things.extract_if(.., |&id, _| snapshot.thing(id).is_none()).collect();
        for (_, entry) in despawned {
            self.remove(entry);
        }

        for thing in snapshot.things.iter().filter(|thing| is_solid(thing.kind)) {
            let pose = Pose::from_parts(thing.position, thing.rotation);
            let handle = match self.things.get(&thing.id) {
                Some(entry) if *self.colliders[entry.handle].position() == pose => continue,
                Some(entry) => entry.handle,
                None => self.insert_thing(thing, pose, tuning),
            };
            let collider = &mut self.colliders[handle];
            collider.set_position(pose);
            self.bvh.remove(bvh_index(handle));
            self.bvh.insert(collider.compute_aabb(), bvh_index(handle));
        }
    }

    fn insert_thing(&mut self, thing: &Thing, pose: Pose, tuning: &Tuning) -> ColliderHandle {
        let moves = thing.mover.is_some() || thing.layer() == CollisionLayer::Prop;
        let body = if moves { self.moving_body } else { self.fixed_body };
        let (shape, _) = collider_of(thing.kind, thing.size, tuning);
        let material = match thing.part {
            Some(part) if part.is_fixed => MaterialSource::FixedPart,
            _ => MaterialSource::Object(thing.kind),
        };
        let entry = self.insert(shape, material, pose, Some(body), tuning);
        let handle = entry.handle;
        self.things.insert(thing.id, entry);
        handle
    }

    fn insert(
        &mut self,
        shape: Collider,
        material: MaterialSource,
        pose: Pose,
        body: Option<RigidBodyHandle>,
        tuning: &Tuning,
    ) -> ColliderEntry {
        let layer = match material {
            MaterialSource::Block(_) | MaterialSource::FixedPart => CollisionLayer::Scenery,
            MaterialSource::Object(kind) => CollisionLayer::of_kind(kind, None),
        };
        let collider = ColliderBuilder::new(shape.raw)
            .position(pose)
            .collision_groups(layer.groups().into())
            .user_data(Entity::PLACEHOLDER.to_bits().into());
        let handle = match body {
            Some(body) => self.colliders.insert_with_parent(collider, body, &mut self.bodies),
            None => self.colliders.insert(collider),
        };
        let entry = ColliderEntry { handle, material };
        entry.apply_tuning(&mut self.colliders, tuning);
        entry
    }

    fn remove(&mut self, entry: ColliderEntry) {
        self.bvh.remove(bvh_index(entry.handle));
        self.colliders.remove(entry.handle, &mut IslandManager::new(), &mut self.bodies, false);
    }
}

impl ColliderEntry {
    /// The aim arc bounces off these colliders, so they need the real coefficients.
    fn apply_tuning(&self, colliders: &mut ColliderSet, tuning: &Tuning) {
        let (friction, restitution) = self.material.coefficients(tuning);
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

/// Rapier's queries expect the data of a BVH leaf to be its collider's index.
fn bvh_index(handle: ColliderHandle) -> u32 {
    handle.into_raw_parts().0
}

fn sync(view: Res<ViewState>, mut world: ResMut<CollisionWorld>) {
    let world = &mut *world;
    if world.tuning.as_ref() != Some(&view.tuning) {
        world.tuning = Some(view.tuning.clone());
        for entry in world.fixed.values().chain(world.things.values()) {
            entry.apply_tuning(&mut world.colliders, &view.tuning);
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
