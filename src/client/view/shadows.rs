//! Shadows that need no shadow map: a blob shadow straight beneath each thing, which shows its
//! height, and at low quality a flat quad beside each wall.

use super::sprites::SpriteSet;
use std::sync::Arc;

use bevy::prelude::*;

use super::{
    material::MOON_DIRECTION,
    models::shot_look,
    sprite_style::SpriteStyle,
    sprites::{DECAL_OFFSET, Sprites},
};
use crate::{
    Kind,
    client::{
        profile::Quality,
        source::{CollisionWorld, ViewState},
    },
    data::level::{Shape, Surface},
    sim::{CollisionLayer, LayerMask, Scenery, SpatialQuery, Thing},
};

/// The length of the raycast from a thing down to its shadow.
const MAX_SHADOW_DISTANCE: f32 = 25.0;
/// A wall's shadow is drawn in segments this long, each only where there is floor under it.
const SEGMENT_LENGTH: f32 = 2.0;
const MAX_SEGMENTS: usize = 1500;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (draw_blob_shadows, draw_wall_shadows.run_if(resource_equals(Quality::Low)))
            .in_set(SpriteSet::Shadows),
    );
}

fn draw_blob_shadows(
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    mut sprites: ResMut<Sprites>,
) {
    for thing in &view.interpolated.things {
        draw_blob_shadow(&mut sprites, thing, collision.query());
    }
}

fn draw_blob_shadow(sprites: &mut Sprites, thing: &Thing, spatial_query: SpatialQuery) {
    let scale = match thing.kind {
        Kind::Tank | Kind::Enemy(_) | Kind::Crate | Kind::LooseBox => 0.92,
        Kind::Shot(shot) => shot_look(shot).shadow,
        Kind::Ball | Kind::Barrel | Kind::Debris => 0.72,
        Kind::Box => 0.62,
        Kind::Sphere | Kind::Cylinder if thing.layer() == CollisionLayer::Prop => 0.62,
        Kind::Slab if thing.layer() == CollisionLayer::Prop && thing.size.y > 0.5 => {
            return draw_slab_shadow(sprites, thing, spatial_query);
        }
        Kind::Pickup(_) => 0.4,
        _ => return,
    };

    let spatial_query =
        if thing.mover.is_some() { spatial_query.fixed_only() } else { spatial_query };
    let Some(hit) = spatial_query
        .raycast(thing.position, thing.position - Vec3::Y * MAX_SHADOW_DISTANCE, LayerMask::SCENERY)
        .filter(|hit| hit.normal.y > 0.3)
    else {
        return;
    };

    let style = SpriteStyle::alpha(Color::BLACK, 0.3 + 0.45 / (1.0 + hit.distance * 0.3));
    if thing.mover.is_some() {
        let half = |axis: Vec3| thing.rotation * axis * (thing.size.dot(axis) * scale + 0.2);
        sprites.ellipse(hit.point + hit.normal * DECAL_OFFSET, half(Vec3::X), half(Vec3::Z), style);
    } else {
        sprites.decal(hit.point, hit.normal, thing.size.x * scale, style);
    }
}

/// An ellipse under a slab's two widest axes, as seen from above.
fn draw_slab_shadow(sprites: &mut Sprites, slab: &Thing, spatial_query: SpatialQuery) {
    let below = slab.position - Vec3::Y * MAX_SHADOW_DISTANCE;
    let Some(hit) = spatial_query.raycast(slab.position, below, LayerMask::SCENERY) else { return };
    let mut axes = Vec3::AXES
        .map(|axis| (slab.rotation * axis).with_y(0.0) * (slab.size.dot(axis) * 0.65 + 0.25));
    axes.sort_by(|a, b| b.length().total_cmp(&a.length()));
    sprites.ellipse(
        hit.point + hit.normal * DECAL_OFFSET,
        axes[0],
        axes[1],
        SpriteStyle::alpha(Color::BLACK, 0.55),
    );
}

#[derive(Default)]
struct WallShadowCache {
    /// The scenery that `quads` was computed from.
    scenery: Arc<Scenery>,
    quads: Vec<[Vec3; 4]>,
}

fn draw_wall_shadows(
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    mut sprites: ResMut<Sprites>,
    mut cache: Local<WallShadowCache>,
) {
    if !Arc::ptr_eq(&cache.scenery, &view.scenery) {
        cache.scenery = view.scenery.clone();
        cache.quads = wall_shadows(&view.scenery, collision.query().fixed_only());
    }
    for corners in &cache.quads {
        sprites.fan(
            corners.map(|corner| (corner, Vec2::ZERO)),
            SpriteStyle::alpha(Color::BLACK, 0.42),
        );
    }
}

fn wall_shadows(scenery: &Scenery, spatial_query: SpatialQuery) -> Vec<[Vec3; 4]> {
    let mut shadows = Vec::new();
    for (_, block, _) in &scenery.blocks {
        if block.surface != Surface::Wall || block.rotation != Quat::IDENTITY {
            continue;
        }
        let Shape::Box(size) = block.shape else { continue };

        // The two top edges that face away from the moon meet at this corner.
        let corner = block.position + size / 2.0 * vec3(1.0, 1.0, -1.0);
        for (edge, outward) in [(Vec3::Z * size.z, Vec3::X), (Vec3::NEG_X * size.x, Vec3::NEG_Z)] {
            let segments = (edge.length() / SEGMENT_LENGTH).ceil();
            for index in 0..segments as u16 {
                if shadows.len() == MAX_SEGMENTS {
                    return shadows;
                }
                let from = corner + edge * f32::from(index) / segments;
                let to = corner + edge * f32::from(index + 1) / segments;
                shadows.extend(segment_shadow(from, to, outward, size.y, spatial_query));
            }
        }
    }
    shadows
}

/// The shadow of one segment of a wall's top edge, if there is level floor for it to fall on.
fn segment_shadow(
    from: Vec3,
    to: Vec3,
    outward: Vec3,
    wall_height: f32,
    spatial_query: SpatialQuery,
) -> Option<[Vec3; 4]> {
    let beside = from.midpoint(to) + outward * 0.1;
    let floor = spatial_query
        .raycast(
            beside + Vec3::Y * 0.05,
            beside - Vec3::Y * (wall_height + 0.05),
            LayerMask::SCENERY,
        )
        .filter(|hit| hit.distance > 0.3 && hit.normal.y > 0.99)?;
    let height = floor.point.y + DECAL_OFFSET;
    let offset = MOON_DIRECTION * (from.y - floor.point.y) / MOON_DIRECTION.y;

    // The floor must reach the far end of the shadow too.
    let tip = (from.midpoint(to) - offset * 0.9).with_y(height);
    spatial_query.raycast(tip + Vec3::Y * 0.1, tip - Vec3::Y * 0.1, LayerMask::SCENERY)?;

    Some([from, to, to - offset, from - offset].map(|point| point.with_y(height)))
}
