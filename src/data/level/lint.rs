//! Lints a valid level for likely mistakes, such as buried objects or a track that hits itself.

use std::collections::{BTreeMap, HashSet};

use bevy::prelude::*;
use bevy_rapier3d::parry::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
};

use super::{Layout, Level, Object, Profile, Shape, Waypoint, lint_machines};
use crate::{
    data::{Kind, tuning::Tuning},
    fault::Fault,
};

const MAX_WARNINGS: usize = 50;
/// Caps the results of each BVH query, so that a pile of overlapping parts is not quadratic.
pub(super) const MAX_NEIGHBOURS: usize = 200;
/// A ball passes under a track whose deck is this far above its own.
const HEADROOM: f32 = 1.6;

/// Two decks this close in height count as one surface.
const FLUSH_TOLERANCE: f32 = 0.02;

impl Level {
    /// Likely mistakes that do not stop it loading, with at most one for each place in the file.
    pub fn warnings(&self) -> Vec<Fault> {
        let tuning = Tuning::default().with(&self.tuning);
        let mut by_offset = self.object_warnings(&tuning);
        let Layout { route, spans, .. } = &self.layout;
        for index in self_intersections(route) {
            let at = route[index].frame.position.round();
            let warning = format!("the track runs into itself at {at}; part the two with `rise`");
            by_offset.entry(spans.route[index]).or_insert(warning);
        }

        for (offset, warning) in lint_machines::warnings(&self.layout, &tuning) {
            by_offset.entry(offset).or_insert(warning);
        }

        let hidden = by_offset.len().saturating_sub(MAX_WARNINGS);
        let shown = by_offset.into_iter().take(MAX_WARNINGS);
        let mut warnings: Vec<_> =
            shown.map(|(offset, message)| self.fault_at(offset, message)).collect();
        if hidden > 0 {
            warnings.push(Fault::new(&self.source.name, format!("{hidden} more are not shown")));
        }
        warnings
    }

    /// Warnings about objects, keyed by byte offset in the file.
    fn object_warnings(&self, tuning: &Tuning) -> BTreeMap<usize, String> {
        let Layout { objects, spans, .. } = &self.layout;
        let solids = Solids::new(&self.layout);
        let world = tuning.world;
        let kill_height = solids.bottom() - world.fall_depth;
        let has_gravity = world.gravity > 0.0;
        let needs_floor = has_gravity && self.mode.vehicle().is_some() && !self.mode.is_arcade();

        let mut by_offset = BTreeMap::new();
        let mut vehicle_positions = HashSet::new();
        for (object, &offset) in objects.iter().zip(&spans.objects) {
            let name = object.kind.name();
            let warning = if let Some((what, centre)) = solids.enclosing(object) {
                format!("the {name} is inside the {what} at {centre}")
            } else if needs_floor && rests_on_floor(object) && !solids.any_below(object.position) {
                format!("there is no floor under the {name} at {}", object.position)
            } else if self.mode.is_arcade() && is_off_the_plane(object) {
                format!("the {name} is at z = {}, but this mode plays at z = 0", object.position.z)
            } else if object.kind.is_vehicle()
                && !vehicle_positions.insert(decimetres(object.position))
            {
                format!(
                    "the {name} is in the same place as another vehicle, at {}",
                    object.position
                )
            } else if object.kind == Kind::Goal && object.position.y + object.size.y < kill_height {
                format!(
                    "the goal at {} is so far under the level that a ball is lost first",
                    object.position
                )
            } else if let Some(centre) = solids.block_in(object) {
                format!("the {name} is sunk into the block at {centre}, which will push it out")
            } else if object.velocity != Vec3::ZERO && ignores_velocity(object) {
                format!("a {name} ignores `velocity`")
            } else {
                continue;
            };
            by_offset.entry(offset).or_insert(warning);
        }
        by_offset
    }
}

fn decimetres(position: Vec3) -> IVec3 {
    (position * 10.0).round().as_ivec3()
}

fn rests_on_floor(object: &Object) -> bool {
    let is_ground_vehicle = matches!(object.kind, Kind::Tank | Kind::Ball | Kind::Enemy(_));
    object.kind == Kind::Pad || (is_ground_vehicle && object.velocity == Vec3::ZERO)
}

fn is_off_the_plane(object: &Object) -> bool {
    let is_interactive = object.kind.is_vehicle() || matches!(object.kind, Kind::Pickup(_));
    is_interactive && object.position.z.abs() > object.size.z / 2.0
}

fn ignores_velocity(object: &Object) -> bool {
    !object.is_loose() && !matches!(object.kind, Kind::Pickup(_))
}

/// A BVH of a level's solids. Its leaves are the blocks, and then the objects that can be stood on.
struct Solids<'a> {
    layout: &'a Layout,
    objects: Vec<&'a Object>,
    bvh: Bvh,
}

impl<'a> Solids<'a> {
    fn new(layout: &'a Layout) -> Self {
        let is_solid = |object: &&Object| {
            matches!(object.kind, Kind::Box | Kind::Platform | Kind::Brick) || object.kind.is_part()
        };
        let objects: Vec<_> = layout.objects.iter().filter(is_solid).collect();
        let block_bounds = layout.blocks.iter().map(|block| Aabb::from_points(block.corners()));
        let object_bounds = objects.iter().map(|object| {
            let [start, end] = object.path_ends();
            let radius = object.size.length() / 2.0;
            Aabb::new(start.min(end) - radius, start.max(end) + radius)
        });
        let bounds: Vec<_> = block_bounds.chain(object_bounds).collect();
        Self { layout, objects, bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds) }
    }

    /// The name and centre of the static solid that encloses `object`.
    fn enclosing(&self, object: &Object) -> Option<(&'static str, Vec3)> {
        use Kind::*;
        // Scenery may be sunk into a floor, and a marker works as long as its top sticks out.
        let point = match object.kind {
            Box | Platform | Brick | Bumper | Ruler | Target => return None,
            _ if object.properties.is_fixed => return None,
            Boost | Checkpoint | Gate | Goal | Pad | Plate | Pickup(_) => {
                object.position + Vec3::Y * object.size.y / 2.0
            }
            _ => object.position,
        };
        let query = Aabb::new(point, point);
        self.bvh.intersect_aabb(&query).take(MAX_NEIGHBOURS).find_map(|leaf| {
            let blocks = &self.layout.blocks;
            let Some(index) = (leaf as usize).checked_sub(blocks.len()) else {
                let block = &blocks[leaf as usize];
                return block.contains(point).then_some(("block", block.position));
            };
            // A brick wall can be broken to free what is inside.
            let solid = self.objects[index];
            let is_permanent = matches!(solid.kind, Box | Platform) && solid.motion.is_none();
            let encloses = is_permanent && solid.contains(point);
            encloses.then_some((solid.kind.name(), solid.position))
        })
    }

    /// The centre of a block that a loose slab reaches into. A machine that is jammed there shakes.
    fn block_in(&self, object: &Object) -> Option<Vec3> {
        if object.kind != Kind::Slab || !object.is_loose() {
            return None;
        }
        for corner in Shape::Box((object.size - 0.1).max(Vec3::ZERO)).corners() {
            let point = object.position + object.rotation * corner;
            let query = Aabb::new(point, point);
            let mut blocks = self
                .bvh
                .intersect_aabb(&query)
                .take(MAX_NEIGHBOURS)
                .filter_map(|leaf| self.layout.blocks.get(leaf as usize));
            if let Some(block) = blocks.find(|block| block.contains(point)) {
                return Some(block.position);
            }
        }
        None
    }

    /// The height of the lowest solid, or `f32::MIN` if there is none.
    fn bottom(&self) -> f32 {
        if self.bvh.is_empty() { f32::MIN } else { self.bvh.root_aabb().mins.y }
    }

    fn any_below(&self, point: Vec3) -> bool {
        let column = Aabb::new(point.with_y(f32::MIN), point);
        self.bvh.intersect_aabb(&column).next().is_some()
    }
}

/// The indices of the waypoints at which a track runs into an earlier stretch of itself.
fn self_intersections(route: &[Waypoint]) -> Vec<usize> {
    let bounds = |Waypoint { frame, .. }: &Waypoint| {
        Aabb::from_half_extents(frame.position, Vec3::splat(frame.width / 2.0).with_y(HEADROOM))
    };
    let leaves: Vec<_> = route.iter().map(bounds).collect();
    let bvh = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);

    let mut indices = Vec::new();
    for (index, waypoint) in route.iter().enumerate() {
        if waypoint.surface.is_none() {
            continue;
        }
        let query = Aabb::new(waypoint.frame.position, waypoint.frame.position);
        let mut nearby = bvh.intersect_aabb(&query).take(MAX_NEIGHBOURS);
        if nearby.any(|leaf| obstructs(&route[leaf as usize], waypoint)) {
            indices.push(index);
        }
    }
    indices
}

/// Whether the track at `earlier` is in the way of a ball at `later`, given that they are close.
fn obstructs(earlier: &Waypoint, later: &Waypoint) -> bool {
    let offset = later.frame.position - earlier.frame.position;
    let width = earlier.frame.width;
    // Two open decks at one height make a crossroads.
    let is_crossroads = offset.y.abs() < FLUSH_TOLERANCE
        && earlier.profile == Profile::Open
        && later.profile == Profile::Open;
    earlier.surface.is_some()
        && later.frame.distance - earlier.frame.distance > 2.0 * width + 2.0
        && offset.xz().length() < width / 2.0
        && !is_crossroads
}
