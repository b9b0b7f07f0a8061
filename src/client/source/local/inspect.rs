//! Picking and debug queries on a local round, for the tuning panel.

use bevy::prelude::*;

use super::LocalRound;
use crate::{
    Kind,
    data::Blast,
    sim::{Hit, Id, LayerMask, Size, physics::RapierState},
};

/// The length of the picking ray.
const PICK_DISTANCE: f32 = 2000.0;
/// A small object is picked by a ray that misses it by this much.
const PICK_TOLERANCE: f32 = 0.35;

/// An object under the pointer.
pub(crate) struct Picked {
    pub id: Id,
    pub position: Vec3,
    pub size: Vec3,
}

impl LocalRound {
    pub(crate) fn tick_ms(&self) -> f32 {
        self.tick_ms
    }

    pub(crate) fn bodies(&self) -> usize {
        self.round.bodies()
    }

    /// Rapier's colliders and contacts, for the overlays.
    pub(crate) fn rapier(&self) -> RapierState<'_> {
        RapierState::of(self.round.world())
    }

    /// The centre and the blast radius of each explosive.
    pub(crate) fn blasts(&self) -> Vec<(Vec3, f32)> {
        let world = self.round.world();
        let Some(mut explosives) = world.try_query::<(&Transform, &Blast)>() else {
            return Vec::new();
        };
        explosives.iter(world).map(|(pose, blast)| (pose.translation, blast.radius)).collect()
    }

    /// The object that `ray` hits, or else one that it nearly hits. Blocks cannot be picked.
    pub(crate) fn pick(&self, ray: Ray3d) -> Option<Picked> {
        let spatial_query = self.round.spatial_query();
        let end = ray.get_point(PICK_DISTANCE);
        let object = |hit: Option<Hit>| {
            let entity = self.round.world().get_entity(hit?.entity).ok()?;
            let (&id, _, pose, size) =
                entity.get_components::<(&Id, &Kind, &Transform, &Size)>().ok()?;
            Some(Picked { id, position: pose.translation, size: size.0 })
        };
        object(spatial_query.raycast(ray.origin, end, LayerMask::ALL)).or_else(|| {
            object(spatial_query.sphere_cast(ray.origin, end, PICK_TOLERANCE, LayerMask::ALL))
        })
    }

    /// The height of the scenery at `point`, ignoring the object that is being dragged.
    pub(crate) fn ground_height(&self, point: Vec3, dragged: Id) -> Option<f32> {
        let (from, to) = (point + Vec3::Y * 20.0, point - Vec3::Y * 20.0);
        let spatial_query = self.round.spatial_query();
        let mut hit = spatial_query.raycast(from, to, LayerMask::SCENERY)?;
        if self.round.world().get::<Id>(hit.entity) == Some(&dragged) {
            hit = spatial_query.without(hit.entity).raycast(from, to, LayerMask::SCENERY)?;
        }
        Some(hit.point.y)
    }
}
