//! Lets a body roll, slide or bounce across the join of two flush surfaces as if they were one.
//!
//! Just before a join, the next block's edge is within Rapier's prediction distance, with a
//! normal that leans back toward the body. Solved as a contact, that throws the body into the
//! air. But the edge lies in the plane that already holds the body up, so it cannot really be
//! hit, and its contact is dropped.

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::partitioning::{Bvh, BvhBuildStrategy},
    prelude::*,
    rapier::prelude::{self as rapier, Aabb, ColliderHandle, ColliderSet},
};

use super::spatial_query::nearest_point;
use crate::sim::mechanics::Mover;

/// A step no higher than this counts as flush.
const FLUSH_TOLERANCE: f32 = 0.006;
/// Normals with a larger dot product are the same: within a tenth of a degree.
const PARALLEL_COS: f32 = 0.999_998;
/// A solid that goes on this far above a plane is a wall that stands on it.
const MIN_WALL_HEIGHT: f32 = 0.02;
/// How far along a contact's normal another surface is looked for, for a body that is not a sphere.
const SEARCH_DISTANCE: f32 = 0.2;

/// Marks a collider of the scenery layer.
///
/// The hook also stops Rapier from reusing contacts between steps. A reused contact keeps its lever
/// arm while a platform turns, which slides the load outward.
#[derive(Component, Default)]
#[require(ActiveHooks::MODIFY_SOLVER_CONTACTS)]
pub(crate) struct Solid;

/// A BVH of the space that each solid can occupy. A contact hook cannot query Rapier's own broad
/// phase, which is borrowed during the step.
#[derive(Resource, Default)]
pub(super) struct SeamIndex {
    tree: Bvh,
    /// Indexed by BVH leaf. The collider of a despawned solid is no longer found in the set.
    solids: Vec<ColliderHandle>,
    /// Whether a solid has been spawned or moved since it was built.
    pub dirty: bool,
}

pub(super) fn index_solids(
    mut index: ResMut<SeamIndex>,
    colliders: Single<&RapierContextColliders>,
    solids: Query<(&RapierColliderHandle, Option<&Mover>), With<Solid>>,
) {
    if !index.dirty {
        return;
    }
    *index = SeamIndex::new(solids.iter().map(|(handle, mover)| {
        let collider = &colliders.colliders[handle.0];
        let bounds = match mover {
            Some(Mover { home, motion }) => {
                let radius = collider.shape().compute_local_bounding_sphere().radius;
                let start = Vec3::from(home.translation);
                let end = start + motion.travel;
                Aabb::new(start.min(end) - radius, start.max(end) + radius)
            }
            None => collider.compute_aabb(),
        };
        (handle.0, bounds)
    }));
}

impl SeamIndex {
    pub(super) fn new(solids: impl IntoIterator<Item = (ColliderHandle, Aabb)>) -> Self {
        let (solids, bounds): (Vec<_>, Vec<_>) = solids.into_iter().unzip();
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds), solids, dirty: false }
    }

    /// Drops those of a manifold's contacts that are with the buried edge of a solid.
    pub(super) fn drop_seam_contacts(&self, contacts: &mut rapier::ContactModificationContext) {
        let colliders = contacts.colliders;
        let [first, second] =
            [contacts.collider1, contacts.collider2].map(|handle| &colliders[handle]);
        let is_dynamic = |collider: &rapier::Collider| {
            collider.parent().is_some_and(|body| contacts.bodies[body].is_dynamic())
        };
        let body_is_first = is_dynamic(first);
        let (body, solid, normal) = match (body_is_first, is_dynamic(second)) {
            (true, false) => (first, second, -*contacts.normal),
            (false, true) => (second, first, *contacts.normal),
            _ => return,
        };

        // Most contacts are with a level floor, and need no search.
        if normal.y > PARALLEL_COS {
            return;
        }
        contacts.solver_contacts.retain(|contact| {
            let point = if body_is_first { contact.anchor2 } else { contact.anchor1 };
            let outside = match body.shape().as_ball() {
                Some(_) => body.translation(),
                None => point + normal * SEARCH_DISTANCE,
            };
            !self.is_seam(point, normal, outside, solid, colliders)
        });
    }

    /// Whether `point` on `solid` lies in the plane of a surface that is nearer to `outside`.
    fn is_seam(
        &self,
        point: Vec3,
        normal: Vec3,
        outside: Vec3,
        solid: &rapier::Collider,
        colliders: &ColliderSet,
    ) -> bool {
        let reach = point.distance(outside) + 1e-6;
        let around = Aabb::from_half_extents(outside, Vec3::splat(reach));
        self.tree.intersect_aabb(&around).any(|leaf| {
            let Some(other) = colliders.get(self.solids[leaf as usize]) else { return false };
            // A convex solid hides none of its own edges.
            if std::ptr::eq(other, solid) && solid.shape().is_convex() {
                return false;
            }
            let plane = nearest_point(other, outside);
            plane.distance < reach
                && normal.dot(plane.normal) < PARALLEL_COS
                && (point - plane.point).dot(plane.normal) < FLUSH_TOLERANCE
                && nearest_point(solid, point + plane.normal * MIN_WALL_HEIGHT).distance
                    > MIN_WALL_HEIGHT / 4.0
        })
    }
}

/// For a world that has no other hooks.
impl rapier::PhysicsHooks for SeamIndex {
    fn modify_solver_contacts(&self, contacts: &mut rapier::ContactModificationContext) {
        self.drop_seam_contacts(contacts);
    }
}
