//! Shadows that need no shadow map: a soft one straight beneath each thing, which is how the eye
//! judges height, and at low quality a flat one beside each wall.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    ink::Ink,
    material::MOON,
    sprites::{LIFT, Sprites},
};
use crate::{
    Kind,
    client::{Frame, Quality, Session, Stage},
    data::{
        Shot,
        level::{Shape, Surface},
    },
    sim::{Layers, Probe, Scenery, Thing},
};

/// How far below a thing its shadow is looked for.
const DROP: f32 = 25.0;
/// A wall's shadow is laid in pieces this long, each only where there is floor for it.
const PIECE: f32 = 2.0;
const MAX_PIECES: usize = 1500;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (beneath_things, beside_walls.run_if(resource_equals(Quality::Low))).in_set(Frame::Show),
    );
}

fn beneath_things(stage: Res<Stage>, session: Res<Session>, mut sprites: ResMut<Sprites>) {
    stage.shown.things.iter().for_each(|thing| beneath(&mut sprites, thing, session.round.probe()));
}

fn beneath(sprites: &mut Sprites, thing: &Thing, probe: Probe) {
    let breadth = match thing.kind {
        Kind::Tank | Kind::Enemy(_) | Kind::Crate | Kind::LooseBox | Kind::Shot(Shot::Grenade) => {
            0.92
        }
        Kind::Ball | Kind::Barrel | Kind::Debris | Kind::Shot(_) => 0.72,
        Kind::Box => 0.62,
        Kind::Pickup(_) => 0.4,
        _ => return,
    };
    let probe = if thing.mover.is_some() { probe.fixed_only() } else { probe };
    let Some(hit) = probe
        .ray(thing.position, thing.position - Vec3::Y * DROP, Layers::SCENERY)
        .filter(|hit| hit.normal.y > 0.3)
    else {
        return;
    };
    let ink = Ink::cover(Color::BLACK, 0.3 + 0.45 / (1.0 + hit.distance * 0.3));
    if thing.mover.is_some() {
        let half = |axis: Vec3| thing.rotation * axis * (thing.size.dot(axis) * breadth + 0.2);
        sprites.ellipse(hit.point + hit.normal * LIFT, half(Vec3::X), half(Vec3::Z), ink);
    } else {
        sprites.flat(hit.point, hit.normal, thing.size.x * breadth, ink);
    }
}

fn beside_walls(
    stage: Res<Stage>,
    session: Res<Session>,
    mut sprites: ResMut<Sprites>,
    mut cast: Local<(Arc<Scenery>, Vec<[Vec3; 4]>)>,
) {
    if !Arc::ptr_eq(&cast.0, &stage.scenery) {
        *cast = (
            stage.scenery.clone(),
            wall_shadows(&stage.scenery, session.round.probe().fixed_only()),
        );
    }
    for corners in &cast.1 {
        sprites.fan(corners.map(|corner| (corner, Vec2::ZERO)), Ink::cover(Color::BLACK, 0.42));
    }
}

fn wall_shadows(scenery: &Scenery, probe: Probe) -> Vec<[Vec3; 4]> {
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
                let floor = probe
                    .ray(
                        beside + Vec3::Y * 0.05,
                        beside - Vec3::Y * (size.y + 0.05),
                        Layers::SCENERY,
                    )
                    .filter(|hit| hit.distance > 0.3 && hit.normal.y > 0.99)?;
                let (height, drop) =
                    (floor.point.y + LIFT, MOON * (corner.y - floor.point.y) / MOON.y);
                let tip = (from.midpoint(to) - drop * 0.9).with_y(height);
                probe.ray(tip + Vec3::Y * 0.1, tip - Vec3::Y * 0.1, Layers::SCENERY)?;
                Some([from, to, to - drop, from - drop].map(|point| point.with_y(height)))
            };
            shadows.extend((0..pieces as u16).filter_map(piece).take(MAX_PIECES - shadows.len()));
        }
    }
    shadows
}
