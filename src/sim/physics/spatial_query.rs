//! Raycasts, shape casts and overlap tests.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{
    parry::query::ShapeCastOptions,
    prelude::*,
    rapier::prelude::{self as rapier, Ball, Pose, QueryPipeline, Ray},
};

use super::LayerMask;

/// Raycasts, shape casts and overlap tests, on a round's colliders or on a client's copy of them.
#[derive(Clone, Copy)]
pub struct SpatialQuery<'a> {
    pipeline: QueryPipeline<'a>,
    /// For [`SpatialQuery::without`]. A client's colliders have no entities.
    handles: Option<&'a HashMap<Entity, rapier::ColliderHandle>>,
}

/// A point on a collider's surface, found by a query.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    /// The collider's entity.
    pub entity: Entity,
    /// The point, in world space.
    pub point: Vec3,
    /// The outward normal there.
    pub normal: Vec3,
    /// The distance from the query's origin; negative if that is inside the collider.
    pub distance: f32,
}

type ContextParts = (
    &'static RapierContextSimulation,
    &'static RapierRigidBodySet,
    &'static RapierContextColliders,
);

/// Read-only access to a round's Rapier state.
#[derive(Clone, Copy)]
pub(crate) struct RapierState<'a> {
    pub(super) simulation: &'a RapierContextSimulation,
    pub(super) bodies: &'a RapierRigidBodySet,
    pub(super) colliders: &'a RapierContextColliders,
}

/// Gives a system a [`SpatialQuery`].
#[derive(SystemParam)]
pub struct PhysicsQuery<'w, 's> {
    context: Single<'w, 's, ContextParts>,
}

impl PhysicsQuery<'_, '_> {
    /// Rapier's state as of the last step.
    pub(crate) fn state(&self) -> RapierState<'_> {
        let (simulation, bodies, colliders) = *self.context;
        RapierState { simulation, bodies, colliders }
    }

    /// Queries on the colliders as of the last step.
    pub fn spatial_query(&self) -> SpatialQuery<'_> {
        self.state().spatial_query()
    }
}

impl<'a> RapierState<'a> {
    /// The state in a round's world.
    pub(crate) fn of(world: &'a World) -> Self {
        let context = world.entity(world.resource::<super::RapierContextEntity>().0);
        let (simulation, bodies, colliders) = context.components::<ContextParts>();
        Self { simulation, bodies, colliders }
    }

    fn spatial_query(self) -> SpatialQuery<'a> {
        let pipeline = self.simulation.broad_phase.as_query_pipeline(
            self.simulation.narrow_phase.query_dispatcher(),
            &self.bodies.bodies,
            &self.colliders.colliders,
            default(),
        );
        SpatialQuery { pipeline, handles: Some(self.colliders.entity2collider()) }
    }

    /// What `entity` was touching at the last step.
    pub(crate) fn touching(self, entity: Entity) -> impl Iterator<Item = Entity> {
        let handle = self.colliders.entity2collider().get(&entity).copied();
        handle.into_iter().flat_map(move |handle| {
            let pairs = self.simulation.narrow_phase.contact_pairs_with(handle);
            pairs.filter(|pair| pair.has_any_active_contact()).filter_map(move |pair| {
                self.colliders.collider_entity(if pair.collider1 == handle {
                    pair.collider2
                } else {
                    pair.collider1
                })
            })
        })
    }

    /// The sensors that `entity` was inside at the last step or, if it is a sensor, what was inside it.
    pub(crate) fn overlapping(self, entity: Entity) -> impl Iterator<Item = Entity> {
        let handle = self.colliders.entity2collider().get(&entity).copied();
        handle.into_iter().flat_map(move |handle| {
            let pairs = self.simulation.narrow_phase.intersection_pairs_with(handle);
            pairs.filter(|&(.., intersecting)| intersecting).filter_map(move |(a, b, _)| {
                self.colliders.collider_entity(if a == handle { b } else { a })
            })
        })
    }
}

impl<'a> SpatialQuery<'a> {
    /// Queries on colliders whose `user_data` holds the bits of an entity, or of a placeholder.
    pub(crate) fn new(pipeline: QueryPipeline<'a>) -> Self {
        Self { pipeline, handles: None }
    }

    /// Queries on a round's world.
    pub fn of(world: &'a World) -> Self {
        RapierState::of(world).spatial_query()
    }

    /// Excludes every body that can move.
    #[must_use]
    pub fn fixed_only(mut self) -> Self {
        self.pipeline.filter.flags = QueryFilterFlags::ONLY_FIXED;
        self
    }

    /// The friction coefficient of the collider that a query found.
    pub(crate) fn friction_at(self, hit: Hit) -> Option<f32> {
        let &handle = self.handles?.get(&hit.entity)?;
        Some(self.pipeline.colliders.get(handle)?.friction())
    }

    /// Excludes one entity.
    #[must_use]
    pub fn without(mut self, entity: Entity) -> Self {
        self.pipeline.filter.exclude_collider =
            self.handles.and_then(|handles| handles.get(&entity).copied());
        self
    }

    pub(super) fn pipeline(self, layers: LayerMask) -> QueryPipeline<'a> {
        let groups = CollisionGroups::new(Group::ALL, layers.0);
        QueryPipeline { filter: self.pipeline.filter.groups(groups.into()), ..self.pipeline }
    }

    fn entity(self, handle: rapier::ColliderHandle) -> Option<Entity> {
        self.pipeline.colliders.get(handle).map(RapierContextColliders::entity_from_collider)
    }

    /// The first surface on the straight line between two points.
    pub fn raycast(self, from: Vec3, to: Vec3, layers: LayerMask) -> Option<Hit> {
        let (direction, length) = Dir3::new_and_length(to - from).ok()?;
        let ray = Ray::new(from, *direction);
        let (handle, hit) = self.pipeline(layers).cast_ray_and_get_normal(&ray, length, true)?;
        Some(Hit {
            entity: self.entity(handle)?,
            point: ray.point_at(hit.time_of_impact),
            normal: hit.normal,
            distance: hit.time_of_impact,
        })
    }

    /// Whether no scenery stands between `from` and `target`, whose centre is at `to`.
    pub fn has_line_of_sight(self, from: Vec3, to: Vec3, target: Entity) -> bool {
        self.raycast(from, to, LayerMask::SCENERY).is_none_or(|hit| hit.entity == target)
    }

    /// The first surface that a sphere meets on its way between two points.
    pub fn sphere_cast(self, from: Vec3, to: Vec3, radius: f32, layers: LayerMask) -> Option<Hit> {
        let (direction, length) = Dir3::new_and_length(to - from).ok()?;
        let options = ShapeCastOptions {
            max_time_of_impact: length,
            stop_at_penetration: false,
            ..default()
        };
        let pipeline = self.pipeline(layers);
        let (handle, hit) = pipeline.cast_shape(
            &Pose::from_translation(from),
            *direction,
            &Ball::new(radius),
            options,
        )?;
        let collider = pipeline.colliders.get(handle)?;
        Some(Hit {
            entity: self.entity(handle)?,
            point: hit.witness1,
            normal: refined_normal(
                collider.shape(),
                collider.position(),
                from + direction * hit.time_of_impact,
                hit.normal1,
            ),
            distance: hit.time_of_impact,
        })
    }

    /// The entities whose bounding boxes come within `radius` of `centre` on each axis.
    pub(crate) fn near(self, centre: Vec3, radius: f32, layers: LayerMask) -> Vec<Entity> {
        let aabb = rapier::Aabb::from_half_extents(centre, Vec3::splat(radius));
        let pipeline = self.pipeline(layers);
        let colliders = pipeline.intersect_aabb_conservative(aabb);
        colliders
            .map(|(_, collider)| RapierContextColliders::entity_from_collider(collider))
            .collect()
    }

    /// The nearest point of each collider within `radius` of `centre`.
    pub fn overlap_sphere(self, centre: Vec3, radius: f32, layers: LayerMask) -> Vec<Hit> {
        let aabb = rapier::Aabb::from_half_extents(centre, Vec3::splat(radius));
        let pipeline = self.pipeline(layers);
        pipeline
            .intersect_aabb_conservative(aabb)
            .map(|(_, collider)| {
                let NearestPoint { point, normal, distance } = nearest_point(collider, centre);
                let entity = RapierContextColliders::entity_from_collider(collider);
                Hit { entity, point, normal, distance }
            })
            .filter(|hit| hit.distance < radius)
            .collect()
    }
}

/// The normal where a sphere with this `centre` touches `shape`. A shape cast's own is only within a
/// degree on a round surface, which is 20 cm at the end of a bank shot.
pub(crate) fn refined_normal(
    shape: &dyn rapier::Shape,
    pose: &Pose,
    centre: Vec3,
    rough: Vec3,
) -> Vec3 {
    if !shape.is_convex() {
        return rough;
    }
    let projection = shape.project_point(pose, centre, true);
    if projection.is_inside { rough } else { (centre - projection.point).normalize_or(rough) }
}

/// A [`Hit`] on a collider that may belong to no entity.
pub(super) struct NearestPoint {
    pub point: Vec3,
    pub normal: Vec3,
    pub distance: f32,
}

/// The point of `collider`'s surface that is nearest to `from`.
pub(super) fn nearest_point(collider: &rapier::Collider, from: Vec3) -> NearestPoint {
    let projection = collider.shape().project_point(collider.position(), from, false);
    let sign = if projection.is_inside { -1.0 } else { 1.0 };
    let offset = from - projection.point;
    let length = offset.length();
    // On the surface itself, the offset is only rounding error.
    let normal = if length > 1e-4 { offset / length * sign } else { Vec3::Y };
    NearestPoint { point: projection.point, normal, distance: length * sign }
}
