//! What moving and damaged things leave behind: trails, tread marks, smoke, sparks and flames.

use bevy::prelude::*;
use rand::RngExt;

use super::{
    decals::Decals,
    particles::{Particle, ParticleShape, Particles},
};
use crate::{
    Kind,
    client::{
        source::{CollisionWorld, Mirror},
        view::{
            models::shot_look,
            palette::{self, FIRE, FLAME, RUBBER},
            sprite_style::SpriteStyle,
            sprites::DECAL_OFFSET,
        },
    },
    sim::{Id, LayerMask, SpatialQuery, Thing},
};

/// Metres between tread marks, and between the segments of a trail.
const SPACING: f32 = 0.36;
/// A thing that moves further than this in a frame was teleported, and leaves no trail.
const TELEPORT_DISTANCE: f32 = 4.0;
const MIN_BALL_TRAIL_SPEED: f32 = 17.0;

/// Where a thing last left a trail segment or a tread mark.
#[derive(Component, Default)]
pub(crate) struct LastTrailPoint(Option<Vec3>);

pub(crate) fn spawn_trails(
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

        let damage = thing.health.map_or(0.0, |health| 1.0 - health.fraction());
        if particles.rng.random::<f32>() < (damage - 0.4) * 22.0 * time.delta_secs() {
            particles.emit(1, |jitter, variation| damage_particle(thing, jitter, variation));
        }
        if thing.burning && particles.rng.random::<f32>() < 16.0 * time.delta_secs() {
            particles.emit(1, |jitter, variation| flame_particle(thing, jitter, variation));
        }

        let last = last.0.get_or_insert(thing.position);
        let travelled = last.distance(thing.position);
        if travelled > TELEPORT_DISTANCE {
            *last = thing.position;
        } else if travelled > SPACING {
            if let Some(segment) = trail_segment(thing, *last) {
                particles.add(segment);
            }
            if matches!(thing.kind, Kind::Tank | Kind::Enemy(_)) && thing.ground.is_some() {
                add_tread_marks(thing, *last, collision.query(), &mut decals);
            }
            *last = thing.position;
        }
    }
}

/// A spark or a puff of smoke from a badly damaged thing.
fn damage_particle(thing: &Thing, jitter: Vec3, variation: f32) -> Particle {
    let at = thing.position;
    if matches!(thing.kind, Kind::Ball | Kind::Orb | Kind::Flyer(_)) {
        let style = SpriteStyle::additive(FIRE, 3.0);
        let velocity = thing.velocity * 0.7 + jitter * 4.0 + Vec3::Y * 3.0;
        Particle::new(ParticleShape::Spark, at + jitter * 0.3, 0.4 * variation, [0.04, 0.02], style)
            .moving(velocity, 1.0, 14.0)
    } else {
        let style = SpriteStyle::alpha(RUBBER.lighter(0.02), 0.8);
        let velocity = jitter * 0.5 + Vec3::Y * 2.0;
        Particle::new(ParticleShape::Puff, at + Vec3::Y * 0.4, 0.9 * variation, [0.1, 0.4], style)
            .moving(velocity, 0.5, 0.0)
    }
}

fn flame_particle(thing: &Thing, jitter: Vec3, variation: f32) -> Particle {
    let at = thing.position + (jitter * 0.35 + Vec3::Y * 0.3) * thing.size;
    let style = SpriteStyle::additive(FLAME, 1.6).feathered(0.8);
    Particle::new(ParticleShape::Billboard, at, 0.5 * variation, [0.45, 0.15], style)
        .fading_to(SpriteStyle::additive(palette::ALARM, 1.2))
        .moving(Vec3::Y * 2.0, 0.0, -5.0)
}

/// A line from `from` to the thing, if it leaves a trail.
fn trail_segment(thing: &Thing, from: Vec3) -> Option<Particle> {
    let (lifetime, width, strength) = match thing.kind {
        Kind::Shot(shot) if shot_look(shot).trail => (0.3, 0.2, 0.9),
        Kind::Ball if thing.velocity.length() > MIN_BALL_TRAIL_SPEED => {
            (0.25, thing.size.x * 0.4, 0.5)
        }
        Kind::Orb => (0.45, thing.size.x * 0.45, 0.45),
        _ => return None,
    };
    let style = SpriteStyle::additive(
        palette::banked(palette::owner(thing.firer, thing.side), thing.banks),
        strength,
    );
    Some(Particle::new(
        ParticleShape::Line(from),
        thing.position,
        lifetime,
        [width, width * 0.3],
        style,
    ))
}

fn add_tread_marks(tank: &Thing, from: Vec3, spatial_query: SpatialQuery, decals: &mut Decals) {
    let count = (from.distance(tank.position) / SPACING) as u8;
    let right = tank.rotation * Vec3::X * tank.size.x;
    for index in 0..count {
        let centre = tank.position.lerp(from, f32::from(index) / f32::from(count));
        for side in [-1.0, 1.0] {
            let above = centre + right * side * 0.41;
            let below = above - Vec3::Y * tank.size.y * 0.7;
            let Some(hit) = spatial_query.fixed_only().raycast(above, below, LayerMask::SCENERY)
            else {
                continue;
            };

            let across = right.reject_from_normalized(hit.normal) * 0.125;
            let along = hit.normal.cross(across) * 0.45;
            decals.add_tread(
                [across + along, along - across, -across - along, across - along]
                    .map(|offset| hit.point + hit.normal * DECAL_OFFSET + offset),
            );
        }
    }
}
