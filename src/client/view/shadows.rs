//! Shadows that need no shadow map: a soft one straight beneath each thing, which is how the eye
//! judges height, and at low quality a flat one beside each wall.

use super::models::shot_look;
use crate::client::source::CollisionWorld;
use std::sync::Arc;

use bevy::prelude::*;

use super::{
    material::MOON,
    sprite_style::SpriteStyle,
    sprites::{LIFT, Sprites},
};
use crate::{
    Kind,
    client::{common::FrameSet, profile::Quality, source::ViewState},
    data::level::{Shape, Surface},
    sim::{LayerMask, Scenery, SpatialQuery, Thing},
};

/// How far below a thing its shadow is looked for.
const DROP: f32 = 25.0;
/// A wall's shadow is laid in pieces this long, each only where there is floor for it.
const PIECE: f32 = 2.0;
const MAX_PIECES: usize = 1500;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (beneath_things, beside_walls.run_if(resource_equals(Quality::Low))).in_set(FrameSet::Show),
    );
}

fn beneath_things(
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    mut sprites: ResMut<Sprites>,
) {
    view.interpolated
        .things
        .iter()
        .for_each(|thing| beneath(&mut sprites, thing, collision.query()));
}

fn beneath(sprites: &mut Sprites, thing: &Thing, spatial: SpatialQuery) {
    let breadth = match thing.kind {
        Kind::Tank | Kind::Enemy(_) | Kind::Crate | Kind::LooseBox => 0.92,
        Kind::Shot(shot) => shot_look(shot).shadow,
        Kind::Ball | Kind::Barrel | Kind::Debris => 0.72,
        Kind::Box => 0.62,
        Kind::Pickup(_) => 0.4,
        _ => return,
    };
    let spatial = if thing.mover.is_some() { spatial.fixed_only() } else { spatial };
    let Some(hit) = spatial
        .raycast(thing.position, thing.position - Vec3::Y * DROP, LayerMask::SCENERY)
        .filter(|hit| hit.normal.y > 0.3)
    else {
        return;
    };
    let style = SpriteStyle::cover(Color::BLACK, 0.3 + 0.45 / (1.0 + hit.distance * 0.3));
    if thing.mover.is_some() {
        let half = |axis: Vec3| thing.rotation * axis * (thing.size.dot(axis) * breadth + 0.2);
        sprites.ellipse(hit.point + hit.normal * LIFT, half(Vec3::X), half(Vec3::Z), style);
    } else {
        sprites.flat(hit.point, hit.normal, thing.size.x * breadth, style);
    }
}

fn beside_walls(
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    mut sprites: ResMut<Sprites>,
    mut cast: Local<(Arc<Scenery>, Vec<[Vec3; 4]>)>,
) {
    if !Arc::ptr_eq(&cast.0, &view.scenery) {
        *cast = (view.scenery.clone(), wall_shadows(&view.scenery, collision.query().fixed_only()));
    }
    for corners in &cast.1 {
        sprites.fan(
            corners.map(|corner| (corner, Vec2::ZERO)),
            SpriteStyle::cover(Color::BLACK, 0.42),
        );
    }
}

fn wall_shadows(scenery: &Scenery, spatial: SpatialQuery) -> Vec<[Vec3; 4]> {
    let mut shadows = Vec::new();
    for (_, block, _) in scenery
        .blocks
        .iter()
        .filter(|(_, block, _)| block.surface == Surface::Wall && block.rotation == Quat::IDENTITY)
    {
        let Shape::Box(size) = block.shape else { continue };
        // The two top edges that face away from the moon meet at this corner.
        let corner = block.position + size / 2.0 * vec3(1.0, 1.0, -1.0);
        for (along, out) in [(Vec3::Z * size.z, Vec3::X), (Vec3::NEG_X * size.x, Vec3::NEG_Z)] {
            let pieces = (along.length() / PIECE).ceil();
            let piece = |index: u16| {
                let [from, to] =
                    [index, index + 1].map(|step| corner + along * f32::from(step) / pieces);
                let beside = from.midpoint(to) + out * 0.1;
                let floor = spatial
                    .raycast(
                        beside + Vec3::Y * 0.05,
                        beside - Vec3::Y * (size.y + 0.05),
                        LayerMask::SCENERY,
                    )
                    .filter(|hit| hit.distance > 0.3 && hit.normal.y > 0.99)?;
                let (height, drop) =
                    (floor.point.y + LIFT, MOON * (corner.y - floor.point.y) / MOON.y);
                let tip = (from.midpoint(to) - drop * 0.9).with_y(height);
                spatial.raycast(tip + Vec3::Y * 0.1, tip - Vec3::Y * 0.1, LayerMask::SCENERY)?;
                Some([from, to, to - drop, from - drop].map(|point| point.with_y(height)))
            };
            shadows.extend((0..pieces as u16).filter_map(piece).take(MAX_PIECES - shadows.len()));
        }
    }
    shadows
}
