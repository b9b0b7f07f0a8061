//! Read-only questions about space.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{
    parry::query::ShapeCastOptions,
    prelude::*,
    rapier::prelude::{self as rapier, Ball, Pose, QueryPipeline, Ray},
};

use super::Layers;

/// Asks Rapier what is where, and can change nothing.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub(super) simulation: &'a RapierContextSimulation,
    pub(super) bodies: &'a RapierRigidBodySet,
    pub(super) colliders: &'a RapierContextColliders,
    filter: rapier::QueryFilter<'a>,
}

/// A place on a collider's surface.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    /// Whose surface.
    pub entity: Entity,
    /// The place.
    pub point: Vec3,
    /// The outward normal there.
    pub normal: Vec3,
    /// How far from where the question was asked; negative inside.
    pub distance: f32,
}

type ContextParts = (
    &'static RapierContextSimulation,
    &'static RapierRigidBodySet,
    &'static RapierContextColliders,
);

/// Gives a system a [`Probe`].
#[derive(SystemParam)]
pub struct Space<'w, 's> {
    context: Single<'w, 's, ContextParts>,
}

impl Space<'_, '_> {
    /// The probe.
    pub fn probe(&self) -> Probe<'_> {
        let (simulation, bodies, colliders) = *self.context;
        Probe { simulation, bodies, colliders, filter: default() }
    }
}

impl<'a> Probe<'a> {
    /// The probe for a round's world.
    pub fn of(world: &'a World) -> Self {
        let context = world.entity(world.resource::<super::Context>().0);
        let (simulation, bodies, colliders) = context.components::<ContextParts>();
        Self { simulation, bodies, colliders, filter: default() }
    }

    /// A probe that sees only what never moves.
    #[must_use]
    pub fn fixed_only(self) -> Self {
        Self {
            filter: rapier::QueryFilter { flags: QueryFilterFlags::ONLY_FIXED, ..self.filter },
            ..self
        }
    }

    /// A probe that sees through one entity.
    #[must_use]
    pub fn without(self, entity: Entity) -> Self {
        let exclude_collider = self.colliders.entity2collider().get(&entity).copied();
        Self { filter: rapier::QueryFilter { exclude_collider, ..self.filter }, ..self }
    }

    pub(super) fn pipeline(self, layers: Layers) -> QueryPipeline<'a> {
        let groups = CollisionGroups::new(Group::ALL, layers.0);
        self.simulation.broad_phase.as_query_pipeline(
            self.simulation.narrow_phase.query_dispatcher(),
            &self.bodies.bodies,
            &self.colliders.colliders,
            self.filter.groups(groups.into()),
        )
    }

    /// The first surface on the straight line between two points.
    pub fn ray(self, from: Vec3, to: Vec3, layers: Layers) -> Option<Hit> {
        let (direction, length) = Dir3::new_and_length(to - from).ok()?;
        let ray = Ray::new(from, *direction);
        let (handle, hit) = self.pipeline(layers).cast_ray_and_get_normal(&ray, length, true)?;
        Some(Hit {
            entity: self.colliders.collider_entity(handle)?,
            point: ray.point_at(hit.time_of_impact),
            normal: hit.normal,
            distance: hit.time_of_impact,
        })
    }

    /// Whether no scenery stands between `from` and `target`, whose centre is at `to`.
    pub fn reaches(self, from: Vec3, to: Vec3, target: Entity) -> bool {
        self.ray(from, to, Layers::SCENERY).is_none_or(|hit| hit.entity == target)
    }

    /// The first surface that a sphere meets on its way between two points.
    pub fn sweep(self, from: Vec3, to: Vec3, radius: f32, layers: Layers) -> Option<Hit> {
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
        Some(Hit {
            entity: self.colliders.collider_entity(handle)?,
            point: hit.witness1,
            normal: hit.normal1,
            distance: hit.time_of_impact,
        })
    }

    /// The nearest point of each collider within `radius` of `centre`.
    pub fn near(self, centre: Vec3, radius: f32, layers: Layers) -> Vec<Hit> {
        let reach = rapier::Aabb::from_half_extents(centre, Vec3::splat(radius));
        let pipeline = self.pipeline(layers);
        pipeline
            .intersect_aabb_conservative(reach)
            .map(|(_, collider)| {
                let Nearest { point, normal, distance } = nearest_point(collider, centre);
                let entity = RapierContextColliders::entity_from_collider(collider);
                Hit { entity, point, normal, distance }
            })
            .filter(|hit| hit.distance < radius)
            .collect()
    }

    /// The sensors that `entity` was inside at the last step.
    pub fn sensors_around(self, entity: Entity) -> impl Iterator<Item = Entity> {
        let own = self.colliders.entity2collider().get(&entity).copied();
        own.into_iter().flat_map(move |own| {
            let pairs = self.simulation.narrow_phase.intersection_pairs_with(own);
            pairs.filter(|&(.., inside)| inside).filter_map(move |(a, b, _)| {
                self.colliders.collider_entity(if a == own { b } else { a })
            })
        })
    }
}

/// A [`Hit`] on a collider that may belong to no entity.
pub(super) struct Nearest {
    pub point: Vec3,
    pub normal: Vec3,
    pub distance: f32,
}

/// The point of `collider`'s surface that is nearest to `from`.
pub(super) fn nearest_point(collider: &rapier::Collider, from: Vec3) -> Nearest {
    let projection = collider.shape().project_point(collider.position(), from, false);
    let outward = if projection.is_inside { -1.0 } else { 1.0 };
    let offset = from - projection.point;
    let length = offset.length();
    // On the surface itself, the offset is only rounding error.
    let normal = if length > 1e-4 { offset / length * outward } else { Vec3::Y };
    Nearest { point: projection.point, normal, distance: length * outward }
}
