//! Finds a place where a vehicle can come back: on solid floor, in free space and apart from others.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Clock, Controls, Hit, LayerMask, Size, SpatialQuery,
    mechanics::{Field, Mover},
};
use crate::data::{Kind, level::Block};

/// Metres between the places that are tried.
const SPACING: f32 = 0.5;
/// How many rings of them are tried round an anchor.
const RINGS: u8 = 24;
/// How far under an anchor floor is looked for.
const DEPTH: f32 = 200.0;
/// Floor that is no further down than this is the anchor's own, and not a lower deck.
const OWN_FLOOR: f32 = 3.0;
/// The gap left beneath the vehicle.
const DROP: f32 = 0.05;
/// How many poses of a moving solid stand for its whole path.
const PATH_SAMPLES: u8 = 48;
/// Seconds for which no moving box may reach a place that is in its path.
const LOOK_AHEAD: f32 = 0.6;

/// What is asked of a place.
#[derive(Clone, Copy)]
struct Standard {
    /// The least upward part of the floor's normal.
    level: f32,
    /// How far the floor must reach on each side, in radii.
    margin: f32,
    /// The gap to any prop, hazard or other vehicle.
    clearance: f32,
    /// Whether the floor must be fixed, and out of the path of everything that moves.
    still: bool,
}

const FIXED: Standard = Standard { level: 0.995, margin: 1.4, clearance: 0.4, still: true };
const MOVING: Standard = Standard { still: false, ..FIXED };
/// For levels that have no better than a slope or a plank.
const ANY: Standard = Standard { level: 0.7, margin: 0.0, clearance: 0.0, still: false };

/// The place for the centre of a vehicle of this `radius`, as near to the first anchor as there is
/// one, or else to the next. `vehicle` is the vehicle itself, if it is already in the world.
pub(crate) fn find_spawn_point(
    world: &mut World,
    anchors: &[Vec3],
    radius: f32,
    vehicle: Option<Entity>,
) -> Option<Vec3> {
    // The probe does not yet see vehicles that came back in this same tick.
    let others = world
        .query_filtered::<(Entity, &Transform, &Size), With<Controls>>()
        .iter(world)
        .filter(|&(other, ..)| Some(other) != vehicle)
        .map(|(_, pose, size)| Obstacle { centre: pose.translation, radius: size.radius() })
        .collect();
    let movers = world.query::<(&Mover, &Size, &Kind)>();
    let now = world.resource::<Clock>().now.as_seconds();
    let mut search =
        Search { world, spatial: SpatialQuery::of(world), now, radius, others, movers: Vec::new() };
    for &anchor in anchors {
        let in_range = |(mover, size, _): &(&Mover, &Size, &Kind)| {
            let reach = SPACING * f32::from(RINGS) + mover.motion.travel.length() + size.0.length();
            mover.home.translation.xz().distance(anchor.xz()) < reach + radius
        };
        search.movers = movers.iter_manual(world).filter(in_range).collect();
        let carried = search.carried(anchor);
        let tries = [(anchor, FIXED), (carried, MOVING), (carried, ANY)];
        if let Some(place) = tries.into_iter().find_map(|(at, asked)| search.nearest(at, asked)) {
            return Some(place);
        }
    }
    None
}

struct Obstacle {
    centre: Vec3,
    radius: f32,
}

struct Search<'a> {
    world: &'a World,
    spatial: SpatialQuery<'a>,
    now: f32,
    radius: f32,
    others: Vec<Obstacle>,
    movers: Vec<(&'a Mover, &'a Size, &'a Kind)>,
}

impl Search<'_> {
    /// Where `anchor` is now, if a moving platform lay under it when the round began.
    fn carried(&self, anchor: Vec3) -> Vec3 {
        for &(mover, size, &kind) in &self.movers {
            let local = mover.pose(0.0).inverse_transform_point(anchor);
            let is_over = local.xz().abs().cmple(size.0.xz() / 2.0).all()
                && (0.0..OWN_FLOOR).contains(&(local.y - size.0.y / 2.0));
            if kind == Kind::Platform && is_over {
                return mover.pose(self.now).transform_point(local).into();
            }
        }
        anchor
    }

    fn nearest(&self, anchor: Vec3, asked: Standard) -> Option<Vec3> {
        let field = self.world.get_resource::<Field>();
        let mut best: Option<(f32, Vec3)> = None;
        for ring in 0..=RINGS {
            let distance = f32::from(ring) * SPACING;
            let count = (u16::from(ring) * 8).max(1);
            for index in 0..count {
                if let Some((cost, place)) = best
                    && cost <= distance
                {
                    return Some(place);
                }
                let offset = Vec2::from_angle(TAU * f32::from(index) / f32::from(count)) * distance;
                let place = match field {
                    Some(field) => Some(anchor + offset.extend(0.0))
                        .filter(|place| field.pen.contains(place.xy())),
                    None => self.on_floor(anchor, anchor + offset.extend(0.0).xzy(), asked),
                };
                let Some(place) = place else { continue };
                let cost = distance + (anchor.y - place.y - OWN_FLOOR).max(0.0);
                if best.is_none_or(|(least, _)| cost < least) && self.is_free(place, asked) {
                    best = Some((cost, place));
                }
            }
        }
        best.map(|(_, place)| place)
    }

    /// The centre of a vehicle that stands under `above`, if there is floor to stand on.
    fn on_floor(&self, anchor: Vec3, above: Vec3, asked: Standard) -> Option<Vec3> {
        let is_block = |hit: &Hit| self.world.get::<Block>(hit.entity).is_some();
        let wall = self.spatial.raycast(anchor, above, LayerMask::SCENERY);
        if wall.is_some_and(|hit| hit.distance > 0.0 && is_block(&hit)) {
            return None;
        }
        let floor_under = |point: Vec3| {
            let hit = self.spatial.raycast(point, point - Vec3::Y * DEPTH, LayerMask::SCENERY)?;
            let is_platform = self.world.get(hit.entity) == Some(&Kind::Platform);
            let moves = self.world.get::<Mover>(hit.entity).is_some();
            let holds = is_block(&hit) || is_platform && !(moves && asked.still);
            (holds && hit.distance > 0.0).then_some(hit)
        };
        let floor = floor_under(above).filter(|floor| floor.normal.y > asked.level)?;
        let centre = floor.point + floor.normal * (self.radius + DROP);
        let is_wide = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(|side| {
            floor_under(centre + side * self.radius * asked.margin)
                .is_some_and(|edge| (edge.point.y - floor.point.y).abs() < self.radius / 2.0)
        });
        is_wide.then_some(centre)
    }

    fn is_free(&self, place: Vec3, asked: Standard) -> bool {
        let room = self.radius + asked.clearance;
        let is_in_the_way = |hit: &Hit| match self.world.get::<Kind>(hit.entity) {
            None | Some(Kind::Platform) => hit.distance < self.radius,
            Some(_) => true,
        };
        let is_threatened = || {
            if asked.still {
                self.is_in_a_path(place, room)
            } else {
                self.is_about_to_be_hit(place)
            }
        };
        !self.spatial.overlap_sphere(place, room, LayerMask::SOLIDS).iter().any(is_in_the_way)
            && self.others.iter().all(|other| other.centre.distance(place) > other.radius + room)
            && !is_threatened()
    }

    fn is_about_to_be_hit(&self, place: Vec3) -> bool {
        self.movers.iter().filter(|(.., kind)| **kind == Kind::Box).any(|&(mover, size, _)| {
            (0..=PATH_SAMPLES).any(|sample| {
                let then = self.now + LOOK_AHEAD * f32::from(sample) / f32::from(PATH_SAMPLES);
                let local = mover.pose(then).inverse_transform_point(place).into();
                distance_to_cuboid(local, size.0) < self.radius
            })
        })
    }

    fn is_in_a_path(&self, place: Vec3, room: f32) -> bool {
        self.movers.iter().any(|&(mover, size, _)| {
            (0..=PATH_SAMPLES).any(|sample| {
                let travelled = mover.motion.travel * f32::from(sample) / f32::from(PATH_SAMPLES);
                let local = Vec3::from(mover.home.inverse_transform_point(place - travelled));
                let distance = if mover.motion.spin == 0.0 {
                    distance_to_cuboid(local, size.0)
                } else {
                    // What spins sweeps out a cylinder, whose section through `local` is a rectangle.
                    let section = vec3(size.0.xz().length(), size.0.y, 0.0);
                    distance_to_cuboid(vec3(local.xz().length(), local.y, 0.0), section)
                };
                distance < room
            })
        })
    }
}

/// From `point` to a cuboid of this `size` at the origin; zero inside it.
fn distance_to_cuboid(point: Vec3, size: Vec3) -> f32 {
    (point.abs() - size / 2.0).max(Vec3::ZERO).length()
}
