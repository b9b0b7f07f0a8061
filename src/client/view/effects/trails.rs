//! What moving and damaged things leave behind: trails, track marks, smoke and sparks.

use crate::client::{
    source::{CollisionWorld, Mirror},
    view::models::shot_look,
};
use bevy::prelude::*;
use rand::RngExt;

use super::{
    decals::Decals,
    particles::{Form, Particle, Particles},
};
use crate::{
    Kind,
    client::view::{
        palette,
        palette::{FIRE, FLAME, RUBBER},
        sprite_style::SpriteStyle,
        sprites::LIFT,
    },
    sim::{Id, LayerMask, SpatialQuery, Thing},
};

/// Metres between the prints of a track, and between the pieces of a trail.
const STRIDE: f32 = 0.36;
/// A thing that has come further than this in a frame was moved, and leaves nothing on the way.
const LEAP: f32 = 4.0;
/// A faster ball leaves a trail.
const TRAIL_SPEED: f32 = 17.0;

/// Where a thing last left a trail or a print.
#[derive(Component, Default)]
pub(crate) struct LastTrailPoint(Option<Vec3>);

pub(crate) fn leave(
    time: Res<Time>,

    collision: Res<CollisionWorld>,
    mut mirrors: Query<(&Id, &Mirror, &mut LastTrailPoint)>,
    mut particles: ResMut<Particles>,
    mut decals: ResMut<Decals>,
) {
    // In the order of their ids, so that each gets the same random numbers in every run.
    for (_, thing, mut last) in mirrors.iter_mut().sort::<&Id>() {
        if thing.side.is_none() && !thing.burning && !matches!(thing.kind, Kind::Shot(_)) {
            continue;
        }
        let at = thing.position;
        let damage = thing.health.map_or(0.0, |health| 1.0 - health.share());
        if particles.rng.random::<f32>() < (damage - 0.4) * 22.0 * time.delta_secs() {
            particles.scatter(1, |way, vary| match thing.kind {
                Kind::Ball | Kind::Orb | Kind::Flyer(_) => Particle::new(
                    Form::Spark,
                    at + way * 0.3,
                    0.4 * vary,
                    [0.04, 0.02],
                    SpriteStyle::light(FIRE, 3.0),
                )
                .moving(
                    thing.velocity * 0.7 + way * 4.0 + Vec3::Y * 3.0,
                    1.0,
                    14.0,
                ),
                _ => Particle::new(
                    Form::Puff,
                    at + Vec3::Y * 0.4,
                    0.9 * vary,
                    [0.1, 0.4],
                    SpriteStyle::cover(RUBBER.lighter(0.02), 0.8),
                )
                .moving(way * 0.5 + Vec3::Y * 2.0, 0.5, 0.0),
            });
        }

        if thing.burning && particles.rng.random::<f32>() < 16.0 * time.delta_secs() {
            particles.scatter(1, |way, vary| {
                let style = SpriteStyle::light(FLAME, 1.6).edged(0.8);
                Particle::new(
                    Form::Facing,
                    at + (way * 0.35 + Vec3::Y * 0.3) * thing.size,
                    0.5 * vary,
                    [0.45, 0.15],
                    style,
                )
                .cooling(SpriteStyle::light(palette::ALARM, 1.2))
                .moving(Vec3::Y * 2.0, 0.0, -5.0)
            });
        }

        let last = last.0.get_or_insert(at);
        let travelled = last.distance(at);
        if travelled > LEAP {
            *last = at;
        } else if travelled > STRIDE {
            let trail = |life, width, strength| {
                Particle::new(
                    Form::Line(*last),
                    at,
                    life,
                    [width, width * 0.3],
                    SpriteStyle::light(palette::side(thing.side), strength),
                )
            };
            match thing.kind {
                Kind::Shot(shot) if shot_look(shot).trail => particles.add(trail(0.3, 0.2, 0.9)),
                Kind::Ball if thing.velocity.length() > TRAIL_SPEED => {
                    particles.add(trail(0.25, thing.size.x * 0.4, 0.5))
                }
                Kind::Orb => particles.add(trail(0.45, thing.size.x * 0.45, 0.45)),
                Kind::Tank | Kind::Enemy(_) if thing.ground.is_some() => {
                    print_treads(thing, *last, collision.query(), &mut decals)
                }
                _ => {}
            }
            *last = at;
        }
    }
}

fn print_treads(tank: &Thing, from: Vec3, spatial: SpatialQuery, decals: &mut Decals) {
    let prints = (from.distance(tank.position) / STRIDE) as u8;
    for (print, side) in (0..prints).flat_map(|print| [(print, -1.0), (print, 1.0)]) {
        let right = tank.rotation * Vec3::X * tank.size.x;
        let over =
            tank.position.lerp(from, f32::from(print) / f32::from(prints)) + right * side * 0.41;
        if let Some(hit) = spatial.fixed_only().raycast(
            over,
            over - Vec3::Y * tank.size.y * 0.7,
            LayerMask::SCENERY,
        ) {
            let across = right.reject_from_normalized(hit.normal) * 0.125;
            let along = hit.normal.cross(across) * 0.45;
            decals.tread(
                [across + along, along - across, -across - along, across - along]
                    .map(|offset| hit.point + hit.normal * LIFT + offset),
            );
        }
    }
}
