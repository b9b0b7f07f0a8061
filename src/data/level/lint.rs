//! Finds what a valid level holds that its author cannot have meant.

use std::collections::{BTreeMap, HashSet};

use bevy::prelude::*;
use bevy_rapier3d::parry::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
};

use super::{Layout, Level, Object, Profile, Waypoint};
use crate::{
    data::{Kind, tuning::Tuning},
    fault::Fault,
};

/// The most warnings for one level.
const MOST_WARNINGS: usize = 50;
/// How many overlapping parts are tried for each one, so that a heap of them takes no longer than a level.
const MOST_NEIGHBOURS: usize = 200;
/// A ball passes under a track whose deck is this far above its own.
const HEADROOM: f32 = 1.6;
/// Two decks this near in height roll as one.
const SAME_HEIGHT: f32 = 0.02;

impl Level {
    /// What loads but cannot be meant, with at most one warning for each place in the file.
    pub fn warnings(&self) -> Vec<Fault> {
        let mut found = BTreeMap::new();
        let Layout { objects, route, spans, .. } = &self.layout;
        let solids = Solids::of(&self.layout);
        let world = Tuning::default().with(&self.tuning).world;
        let (has_gravity, lowest) = (world.gravity > 0.0, solids.bottom() - world.fall_depth);
        let needs_floor = has_gravity && self.mode.vehicle().is_some() && !self.mode.is_arcade();
        let mut vehicles = HashSet::new();
        for (object, &origin) in objects.iter().zip(&spans.objects) {
            let name = object.kind.name();
            let warning = if let Some((what, centre)) = solids.around(object) {
                format!("the {name} is inside the {what} at {centre}")
            } else if needs_floor && stands_on_floor(object) && !solids.any_under(object.position) {
                format!("there is no floor under the {name} at {}", object.position)
            } else if self.mode.is_arcade() && is_off_the_plane(object) {
                format!("the {name} is at z = {}, but this mode plays at z = 0", object.position.z)
            } else if object.kind.is_vehicle() && !vehicles.insert(decimetres(object.position)) {
                format!(
                    "the {name} is in the same place as another vehicle, at {}",
                    object.position
                )
            } else if object.kind == Kind::Goal && object.position.y + object.size.y < lowest {
                format!(
                    "the goal at {} is so far under the level that a ball is lost first",
                    object.position
                )
            } else if object.velocity != Vec3::ZERO && ignores_velocity(object.kind) {
                format!("a {name} ignores `velocity`")
            } else {
                continue;
            };
            found.entry(origin).or_insert(warning);
        }
        for index in crossings(route) {
            let at = route[index].frame.position.round();
            let warning = format!("the track runs into itself at {at}; part the two with `rise`");
            found.entry(spans.route[index]).or_insert(warning);
        }

        let more = found.len().saturating_sub(MOST_WARNINGS);
        let first = found.into_iter().take(MOST_WARNINGS);
        let mut warnings: Vec<_> = first.map(|(at, why)| self.fault_at(at, why)).collect();
        if more > 0 {
            warnings.push(Fault::new(&self.source.name, format!("{more} more are not shown")));
        }
        warnings
    }
}

fn decimetres(position: Vec3) -> IVec3 {
    (position * 10.0).round().as_ivec3()
}

fn stands_on_floor(object: &Object) -> bool {
    let drives = matches!(object.kind, Kind::Tank | Kind::Ball | Kind::Enemy(_));
    object.kind == Kind::Pad || drives && object.velocity == Vec3::ZERO
}

fn is_off_the_plane(object: &Object) -> bool {
    let is_met = object.kind.is_vehicle() || matches!(object.kind, Kind::Pickup(_));
    is_met && object.position.z.abs() > object.size.z / 2.0
}

fn ignores_velocity(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Box | Platform | Brick | Bumper | Boost | Checkpoint | Gate | Goal | Ruler | Pad)
}

/// A level's blocks, and then the objects that can be stood on.
struct Solids<'a> {
    layout: &'a Layout,
    objects: Vec<&'a Object>,
    tree: Bvh,
}

impl<'a> Solids<'a> {
    fn of(layout: &'a Layout) -> Self {
        let is_solid =
            |object: &&Object| matches!(object.kind, Kind::Box | Kind::Platform | Kind::Brick);
        let objects: Vec<_> = layout.objects.iter().filter(is_solid).collect();
        let block_bounds = layout.blocks.iter().map(|block| Aabb::from_points(block.corners()));
        let object_bounds = objects.iter().map(|object| {
            let ([start, end], radius) = (object.ends(), object.size.length() / 2.0);
            Aabb::new(start.min(end) - radius, start.max(end) + radius)
        });
        let bounds: Vec<_> = block_bounds.chain(object_bounds).collect();
        Self { layout, objects, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds) }
    }

    /// The name and centre of the fixed solid that buries `object`.
    fn around(&self, object: &Object) -> Option<(&'static str, Vec3)> {
        use Kind::*;
        // Scenery may be sunk into a floor, and a marker counts for as long as its top stands out.
        let point = match object.kind {
            Box | Platform | Brick | Bumper | Ruler => return None,
            Boost | Checkpoint | Gate | Goal | Pad | Pickup(_) => {
                object.position + Vec3::Y * object.size.y / 2.0
            }
            _ => object.position,
        };
        let place = Aabb::new(point, point);
        self.tree.intersect_aabb(&place).take(MOST_NEIGHBOURS).find_map(|leaf| {
            let blocks = &self.layout.blocks;
            let Some(index) = (leaf as usize).checked_sub(blocks.len()) else {
                let block = &blocks[leaf as usize];
                return block.contains(point).then_some(("block", block.position));
            };
            // A brick wall can be broken to free what is inside.
            let solid = self.objects[index];
            let buries = solid.kind != Brick && solid.motion.is_none() && solid.contains(point);
            buries.then_some((solid.kind.name(), solid.position))
        })
    }

    /// The height of the lowest solid, or a height under everything if there is none.
    fn bottom(&self) -> f32 {
        if self.tree.is_empty() { f32::MIN } else { self.tree.root_aabb().mins.y }
    }

    fn any_under(&self, point: Vec3) -> bool {
        let column = Aabb::new(point.with_y(f32::MIN), point);
        self.tree.intersect_aabb(&column).next().is_some()
    }
}

/// The waypoints at which a track meets an earlier stretch of itself, and a ball cannot get by.
fn crossings(route: &[Waypoint]) -> Vec<usize> {
    let bounds = |Waypoint { frame, .. }: &Waypoint| {
        Aabb::from_half_extents(frame.position, Vec3::splat(frame.width / 2.0).with_y(HEADROOM))
    };
    let leaves: Vec<_> = route.iter().map(bounds).collect();
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
    let blocks = |earlier: &Waypoint, later: &Waypoint| {
        let offset = later.frame.position - earlier.frame.position;
        let width = earlier.frame.width;
        // Two open decks at one height make a crossroads.
        let is_crossroads =
            offset.y.abs() < SAME_HEIGHT && [earlier.profile, later.profile] == [Profile::Open; 2];
        earlier.surface.is_some()
            && later.frame.distance - earlier.frame.distance > 2.0 * width + 2.0
            && offset.xz().length() < width / 2.0
            && !is_crossroads
    };
    let mut crossings = Vec::new();
    for (index, later) in route.iter().enumerate().filter(|(_, later)| later.surface.is_some()) {
        let place = Aabb::new(later.frame.position, later.frame.position);
        let mut near = tree.intersect_aabb(&place).take(MOST_NEIGHBOURS);
        if near.any(|leaf| blocks(&route[leaf as usize], later)) {
            crossings.push(index);
        }
    }
    crossings
}
