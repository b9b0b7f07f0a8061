//! Debug rendering of Rapier's colliders and contacts, for the tuning panel's overlays.

use bevy::prelude::*;
use bevy_rapier3d::rapier::pipeline::{
    DebugColor, DebugRenderBackend, DebugRenderMode, DebugRenderObject, DebugRenderPipeline,
};

use super::{CollisionLayer, RapierState};

/// Contact points that are further apart than this are not drawn.
const TOUCH_DISTANCE: f32 = 0.02;

/// Passes the edges of colliders within `radius` of `centre` to `draw`.
struct OutlineBackend<F> {
    centre: Vec3,
    radius: f32,
    draw: F,
}

impl<F: FnMut(Vec3, Vec3, CollisionLayer)> DebugRenderBackend for OutlineBackend<F> {
    fn filter_object(&self, object: DebugRenderObject) -> bool {
        let DebugRenderObject::Collider(_, collider) = object else { return false };
        let bounds = collider.compute_aabb();
        self.centre.clamp(bounds.mins, bounds.maxs).distance(self.centre) < self.radius
    }

    fn draw_line(&mut self, object: DebugRenderObject, from: Vec3, to: Vec3, _: DebugColor) {
        if let DebugRenderObject::Collider(_, collider) = object
            && let Some(layer) = CollisionLayer::of(collider.collision_groups().memberships.bits())
        {
            (self.draw)(from, to, layer);
        }
    }
}

impl RapierState<'_> {
    /// Calls `draw` with each edge of each collider within `radius` of `centre`.
    pub(crate) fn draw_collider_edges(
        self,
        centre: Vec3,
        radius: f32,
        draw: impl FnMut(Vec3, Vec3, CollisionLayer),
    ) {
        let mut pipeline = DebugRenderPipeline::new(default(), DebugRenderMode::COLLIDER_SHAPES);
        pipeline.render_colliders(
            &mut OutlineBackend { centre, radius, draw },
            &self.bodies.bodies,
            &self.colliders.colliders,
        );
    }

    pub(crate) fn collider_count(self) -> usize {
        self.colliders.colliders.len()
    }

    /// The point and the normal of each contact.
    pub(crate) fn contacts(self) -> Vec<(Vec3, Vec3)> {
        let mut contacts = Vec::new();
        for pair in self.simulation.narrow_phase.contact_pairs() {
            let Some(collider) = self.colliders.colliders.get(pair.collider1) else { continue };
            for manifold in &pair.manifolds {
                for point in &manifold.points {
                    if point.dist < TOUCH_DISTANCE {
                        contacts
                            .push((*collider.position() * point.local_p1, manifold.data.normal));
                    }
                }
            }
        }
        contacts
    }
}
