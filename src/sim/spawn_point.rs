//! Finds a spawn point for a vehicle: on solid floor, in free space and apart from others.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Clock, Controls, Hit, LayerMask, Size, SpatialQuery,
    machines::{Crumbles, PartInfo},
    mechanics::{Field, Mover},
};
use crate::data::{Kind, level::Block};

/// Metres between candidate points.
const SPACING: f32 = 0.5;
/// How many rings of candidates are tried round an anchor.
const RINGS: u8 = 24;
/// The length of the downward raycast for floor.
const FLOOR_RAY_LENGTH: f32 = 200.0;
/// Floor that is further below an anchor than this is a lower deck, and counts as further away.
const SAME_DECK_DEPTH: f32 = 3.0;
/// The gap left beneath the vehicle.
const FLOOR_GAP: f32 = 0.05;
/// How many poses are sampled along the path of a moving solid.
const PATH_SAMPLES: u8 = 48;
/// A point in the path of a moving box must stay clear for this many seconds.
const LOOK_AHEAD: f32 = 0.6;

/// What a spawn point must satisfy.
#[derive(Clone, Copy)]
struct Requirements {
    /// How flat the floor must be.
    min_normal_y: f32,
    /// How far the floor must reach on each side, in radii.
    margin: f32,
    /// The gap to any prop, hazard or other vehicle.
    clearance: f32,
    /// Whether the floor must be fixed, and out of the path of everything that moves.
    static_only: bool,
}

const STATIC_FLOOR: Requirements =
    Requirements { min_normal_y: 0.995, margin: 1.4, clearance: 0.4, static_only: true };
const MOVING_FLOOR: Requirements = Requirements { static_only: false, ..STATIC_FLOOR };
/// The fallback, for levels that have only a slope or a plank.
const ANY_FLOOR: Requirements =
    Requirements { min_normal_y: 0.7, margin: 0.0, clearance: 0.0, static_only: false };

/// A position for the centre of a vehicle of this `radius`, near the first anchor that has room.
/// `vehicle` is the vehicle itself, if it is already in the world.
pub(crate) fn find_spawn_point(
    world: &mut World,
    anchors: &[Vec3],
    radius: f32,
    vehicle: Option<Entity>,
) -> Option<Vec3> {
    // Spatial queries do not yet see vehicles that respawned in this same tick.
    let other_vehicles = world
        .query_filtered::<(Entity, &Transform, &Size), With<Controls>>()
        .iter(world)
        .filter(|&(other, ..)| Some(other) != vehicle)
        .map(|(_, pose, size)| OtherVehicle { centre: pose.translation, radius: size.radius() })
        .collect();
    let movers = world.query::<(&Mover, &Size, &Kind)>();
    let now = world.resource::<Clock>().now.as_seconds();
    let mut search = Search {
        world,
        spatial: SpatialQuery::of(world),
        now,
        radius,
        other_vehicles,
        movers: Vec::new(),
    };

    for &anchor in anchors {
        let in_range = |&MovingSolid { mover, size, .. }: &MovingSolid| {
            let reach = SPACING * f32::from(RINGS) + mover.motion.travel.length() + size.length();
            mover.home.translation.xz().distance(anchor.xz()) < reach + radius
        };
        search.movers = movers
            .iter_manual(world)
            .map(|(mover, size, &kind)| MovingSolid { mover, size: size.0, kind })
            .filter(in_range)
            .collect();

        let carried = search.carried_anchor(anchor);
        let attempts = [(anchor, STATIC_FLOOR), (carried, MOVING_FLOOR), (carried, ANY_FLOOR)];
        for (centre, required) in attempts {
            if let Some(place) = search.nearest(centre, required) {
                return Some(place);
            }
        }
    }
    None
}

/// The bounding sphere of another vehicle.
struct OtherVehicle {
    centre: Vec3,
    radius: f32,
}

struct Search<'a> {
    world: &'a World,
    spatial: SpatialQuery<'a>,
    /// Seconds into the round.
    now: f32,
    radius: f32,
    other_vehicles: Vec<OtherVehicle>,
    /// Those within reach of the current anchor.
    movers: Vec<MovingSolid<'a>>,
}

#[derive(Clone, Copy)]
struct MovingSolid<'a> {
    mover: &'a Mover,
    size: Vec3,
    kind: Kind,
}

impl Search<'_> {
    /// Where `anchor` is now, if a moving platform lay under it when the round began.
    fn carried_anchor(&self, anchor: Vec3) -> Vec3 {
        for &MovingSolid { mover, size, kind } in &self.movers {
            let local = mover.pose(0.0).inverse_transform_point(anchor);
            let is_over = local.xz().abs().cmple(size.xz() / 2.0).all()
                && (0.0..SAME_DECK_DEPTH).contains(&(local.y - size.y / 2.0));
            if kind == Kind::Platform && is_over {
                return mover.pose(self.now).transform_point(local).into();
            }
        }
        anchor
    }

    /// Searches outward from `anchor` in rings, until no further ring can beat the best point.
    fn nearest(&self, anchor: Vec3, required: Requirements) -> Option<Vec3> {
        let field = self.world.get_resource::<Field>();
        let mut best = None;
        let mut best_cost = f32::INFINITY;
        for ring in 0..=RINGS {
            let distance = f32::from(ring) * SPACING;
            let count = (u16::from(ring) * 8).max(1);
            for index in 0..count {
                if best_cost <= distance {
                    return best;
                }

                let offset = Vec2::from_angle(TAU * f32::from(index) / f32::from(count)) * distance;
                let place = match field {
                    Some(field) => {
                        let place = anchor + offset.extend(0.0);
                        field.player_area.contains(place.xy()).then_some(place)
                    }
                    None => self.on_floor(anchor, anchor + offset.extend(0.0).xzy(), required),
                };
                let Some(place) = place else { continue };

                let cost = distance + (anchor.y - place.y - SAME_DECK_DEPTH).max(0.0);
                if cost < best_cost && self.is_free(place, required) {
                    best = Some(place);
                    best_cost = cost;
                }
            }
        }
        best
    }

    /// The centre of a vehicle that stands under `above`, if there is floor to stand on.
    fn on_floor(&self, anchor: Vec3, above: Vec3, required: Requirements) -> Option<Vec3> {
        let is_block = |hit: &Hit| self.world.get::<Block>(hit.entity).is_some();
        let wall = self.spatial.raycast(anchor, above, LayerMask::SCENERY);
        if wall.is_some_and(|hit| hit.distance > 0.0 && is_block(&hit)) {
            return None;
        }

        let floor_under = |point: Vec3| {
            let below = point - Vec3::Y * FLOOR_RAY_LENGTH;
            let hit = self.spatial.raycast(point, below, LayerMask::SCENERY)?;
            let is_platform = self.world.get(hit.entity) == Some(&Kind::Platform)
                || self.is_lasting_part(hit.entity);
            let moves = self.world.get::<Mover>(hit.entity).is_some();
            let is_floor = is_block(&hit) || is_platform && !(moves && required.static_only);
            (is_floor && hit.distance > 0.0).then_some(hit)
        };
        let floor = floor_under(above).filter(|floor| floor.normal.y > required.min_normal_y)?;
        let centre = floor.point + floor.normal * (self.radius + FLOOR_GAP);
        let is_wide = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(|side| {
            floor_under(centre + side * self.radius * required.margin)
                .is_some_and(|edge| (edge.point.y - floor.point.y).abs() < self.radius / 2.0)
        });
        is_wide.then_some(centre)
    }

    fn is_free(&self, place: Vec3, required: Requirements) -> bool {
        let clear_radius = self.radius + required.clearance;
        let is_in_the_way = |hit: &Hit| match self.world.get::<Kind>(hit.entity) {
            None | Some(Kind::Platform) => hit.distance < self.radius,
            Some(_) if self.is_lasting_part(hit.entity) => hit.distance < self.radius,
            Some(_) => true,
        };
        let is_threatened = || {
            if required.static_only {
                self.is_in_mover_path(place, clear_radius)
            } else {
                self.is_about_to_be_hit(place)
            }
        };
        let solids = self.spatial.overlap_sphere(place, clear_radius, LayerMask::SOLIDS);
        let is_clear_of =
            |other: &OtherVehicle| other.centre.distance(place) > other.radius + clear_radius;
        !solids.iter().any(is_in_the_way)
            && self.other_vehicles.iter().all(is_clear_of)
            && !is_threatened()
    }

    /// Whether `entity` is a fixed part that will not crumble, and so can serve as a floor.
    fn is_lasting_part(&self, entity: Entity) -> bool {
        self.world.get::<PartInfo>(entity).is_some_and(|part| part.is_fixed)
            && self.world.get::<Crumbles>(entity).is_none()
    }

    fn is_about_to_be_hit(&self, place: Vec3) -> bool {
        let mut boxes = self.movers.iter().filter(|solid| solid.kind == Kind::Box);
        boxes.any(|&MovingSolid { mover, size, .. }| {
            (0..=PATH_SAMPLES).any(|sample| {
                let time = self.now + LOOK_AHEAD * f32::from(sample) / f32::from(PATH_SAMPLES);
                let local = mover.pose(time).inverse_transform_point(place).into();
                distance_to_cuboid(local, size) < self.radius
            })
        })
    }

    fn is_in_mover_path(&self, place: Vec3, clear_radius: f32) -> bool {
        self.movers.iter().any(|&MovingSolid { mover, size, .. }| {
            (0..=PATH_SAMPLES).any(|sample| {
                let travelled = mover.motion.travel * f32::from(sample) / f32::from(PATH_SAMPLES);
                let local = Vec3::from(mover.home.inverse_transform_point(place - travelled));
                let distance = if mover.motion.spin == 0.0 {
                    distance_to_cuboid(local, size)
                } else {
                    // What spins sweeps out a cylinder, whose section through `local` is a rectangle.
                    let section = vec3(size.xz().length(), size.y, 0.0);
                    distance_to_cuboid(vec3(local.xz().length(), local.y, 0.0), section)
                };
                distance < clear_radius
            })
        })
    }
}

/// The distance from `point` to a cuboid of this `size` at the origin; zero inside it.
fn distance_to_cuboid(point: Vec3, size: Vec3) -> f32 {
    (point.abs() - size / 2.0).max(Vec3::ZERO).length()
}
