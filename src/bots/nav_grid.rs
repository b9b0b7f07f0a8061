//! The navigation grid for tanks and the ball, and A* pathfinding over it.
//!
//! Cells are a metre square, and each may have several floors: under a roof and on top of it. A floor
//! is sampled with raycasts when it is first needed, and cached until the scenery or a fixed obstacle
//! changes.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};
use pathfinding::directed::astar::astar;

use super::{
    BotView,
    nav_costs::{CellCosts, STRAIGHT_COST},
};
use crate::sim::{CollisionLayer, Id, LayerMask, Scenery, Thing};

/// The largest difference in height between neighbouring cells that a vehicle can drive over.
const MAX_STEP_HEIGHT: f32 = 0.6;
/// A cell this near a drop or a ledge is blocked.
const EDGE_MARGIN: f32 = 0.7;
/// Floors are looked for from heights that are multiples of this, so that the results can be cached.
const LAYER_HEIGHT: f32 = 0.5;
/// A floor is looked for this far above and below such a height.
const SAMPLE_REACH: f32 = 1.15;
/// The most cells that one A* search expands.
const SEARCH_LIMIT: u32 = 10_000;
/// The cache is cleared when it grows past this.
const MAX_CELLS: usize = 200_000;
const DIAGONAL_COST: u32 = 14;

/// A cache of the height of each floor; `None` where a vehicle does not fit.
#[derive(Default)]
pub(crate) struct NavGrid {
    /// Keyed by cell and layer, and by the bits of a vehicle's radius.
    cells: HashMap<(IVec3, u32), Option<f32>>,
    /// The scenery that the cells were sampled from.
    scenery: Arc<Scenery>,
    /// The other fixed obstacles at that time, with their positions.
    obstacles: Vec<(Id, Vec3)>,
    /// The radius of the vehicle that is being asked about.
    radius: f32,
}

/// One floor of one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    cell: IVec2,
    centimetres: i32,
}

impl Node {
    fn new(cell: IVec2, height: f32) -> Self {
        Self { cell, centimetres: (height * 100.0).round() as i32 }
    }

    fn height(self) -> f32 {
        self.centimetres as f32 / 100.0
    }

    /// The cost of the shortest path on an empty grid, and more if they are on different floors.
    fn distance(self, other: Self) -> u32 {
        let climb = (self.centimetres.abs_diff(other.centimetres) / 10).saturating_sub(6);
        octile_distance(self.cell, other.cell).max(if climb > 0 {
            2 * STRAIGHT_COST + climb
        } else {
            0
        })
    }
}

impl NavGrid {
    /// Prepares for queries about `vehicle`, and clears the cache if it is stale or too large.
    fn prepare(&mut self, vehicle: &Thing, view: BotView) {
        let things = view.snapshot.things.iter();
        let obstacles = things
            .filter(|thing| {
                thing.kind.is_obstacle()
                    && thing.mover.is_none()
                    && thing.layer() == CollisionLayer::Scenery
            })
            .map(|thing| (thing.id, thing.position));
        if !Arc::ptr_eq(&self.scenery, view.scenery)
            || !obstacles.clone().eq(self.obstacles.iter().copied())
            || self.cells.len() > MAX_CELLS
        {
            *self =
                Self { scenery: view.scenery.clone(), obstacles: obstacles.collect(), ..default() };
        }
        self.radius = vehicle.size.x / 2.0;
    }

    /// The height of the floor of `cell` that is within `max_step` of `height`.
    fn floor(&mut self, cell: IVec2, height: f32, max_step: f32, view: BotView) -> Option<f32> {
        let layer = (height / LAYER_HEIGHT).round();
        let near = cell.as_vec2().extend(layer * LAYER_HEIGHT).xzy();
        let key = (cell.extend(layer as i32), self.radius.to_bits());
        let floor = *self.cells.entry(key).or_insert_with(|| sample_floor(near, self.radius, view));
        floor.filter(|floor| (floor - height).abs() < max_step)
    }

    /// Whether a tank can drive a short way in `direction`.
    pub(crate) fn is_passable(&mut self, tank: &Thing, direction: Vec2, view: BotView) -> bool {
        self.prepare(tank, view);
        // On ice it needs the room in which to stop, too.
        let drift = tank.velocity.xz() * 0.08;
        let mut height = tank.foot().y;
        for distance in [0.9, 1.7] {
            let cell = (tank.position.xz() + drift + direction * distance).round().as_ivec2();
            match self.floor(cell, height, MAX_STEP_HEIGHT * 1.5, view) {
                Some(floor) => height = floor,
                None => return false,
            }
        }

        let ahead = tank.position + (direction * (self.radius + 0.8)).extend(0.0).xzy();
        view.spatial.raycast(tank.position, ahead, LayerMask::PROPS).is_none()
    }

    /// The A* path from `vehicle` to the floor under `goal`, or to the nearest cell that can be
    /// reached; last step first.
    pub(crate) fn path(&mut self, vehicle: &Thing, goal: Vec3, view: BotView) -> Vec<Vec2> {
        self.prepare(vehicle, view);
        let Some(start) = self.start(vehicle, view) else { return Vec::new() };
        let costs = CellCosts::new(vehicle, view);
        let above = goal + Vec3::Y * 0.5;
        let under_goal =
            view.spatial.fixed_only().raycast(above, above - Vec3::Y * 50.0, LayerMask::SCENERY);
        let goal_height =
            under_goal.filter(|hit| hit.distance > 0.0).map_or(goal.y, |hit| hit.point.y);
        let mut goal = Node::new(goal.xz().round().as_ivec2(), goal_height);

        // If the goal cannot be reached, the first search finds the nearest cell that can.
        for tolerance in [2 * STRAIGHT_COST, 0] {
            let mut nearest = start;
            let mut nearest_distance = u32::MAX;
            let mut expanded = 0;
            let found = astar(
                &start,
                |&node| {
                    expanded += 1;
                    if node.distance(goal) < nearest_distance {
                        nearest = node;
                        nearest_distance = node.distance(goal);
                    }
                    if expanded > SEARCH_LIMIT {
                        Vec::new()
                    } else {
                        self.successors(node, &costs, view)
                    }
                },
                |node| octile_distance(node.cell, goal.cell),
                |node| node.distance(goal) <= tolerance,
            );
            match found {
                Some((nodes, _)) => {
                    return nodes.into_iter().rev().map(|node| node.cell.as_vec2()).collect();
                }
                None => goal = nearest,
            }
        }
        Vec::new()
    }

    /// The nearest open floor at the height of `vehicle`, in its own cell or the eight around it.
    fn start(&mut self, vehicle: &Thing, view: BotView) -> Option<Node> {
        let here = vehicle.position.xz();
        let around =
            NEIGHBOURS.into_iter().chain([IVec2::ZERO]).map(|step| here.round().as_ivec2() + step);
        let open = around.filter_map(|cell| {
            Some(Node::new(cell, self.floor(cell, vehicle.foot().y, MAX_STEP_HEIGHT, view)?))
        });
        open.min_by_key(|node| (node.cell.as_vec2().distance(here) * 100.0) as u32)
    }

    /// The floors that can be reached in one move, each with its cost.
    fn successors(&mut self, from: Node, costs: &CellCosts, view: BotView) -> Vec<(Node, u32)> {
        let open = NEIGHBOURS.map(|step| {
            let cell = from.cell + step;
            let cost = octile_distance(from.cell, cell) + costs.extra(cell)?;
            Some((Node::new(cell, self.floor(cell, from.height(), MAX_STEP_HEIGHT, view)?), cost))
        });
        // Diagonals are at odd indices, between the two straight steps whose corner they cut.
        let cuts_no_corner = |&index: &usize| {
            index % 2 == 0 || open[index - 1].is_some() && open[(index + 1) % 8].is_some()
        };
        (0..8).filter(cuts_no_corner).filter_map(|index| open[index]).collect()
    }
}

const NEIGHBOURS: [IVec2; 8] = [
    IVec2::X,
    IVec2::ONE,
    IVec2::Y,
    IVec2::new(-1, 1),
    IVec2::NEG_X,
    IVec2::NEG_ONE,
    IVec2::NEG_Y,
    IVec2::new(1, -1),
];

/// The cost of the shortest path on an empty grid: the A* heuristic.
fn octile_distance(from: IVec2, to: IVec2) -> u32 {
    let span = (to - from).abs().as_uvec2();
    STRAIGHT_COST * span.max_element() + (DIAGONAL_COST - STRAIGHT_COST) * span.min_element()
}

/// The height of the floor just over or under `near`, if it is flat enough and has room for a vehicle.
fn sample_floor(near: Vec3, radius: f32, view: BotView) -> Option<f32> {
    let fixed = view.spatial.fixed_only();
    let floor = |near: Vec3| {
        let (from, to) = (near + Vec3::Y * SAMPLE_REACH, near - Vec3::Y * SAMPLE_REACH);
        // A bridge is made of props. A ray could slip between its planks.
        let plank = || {
            let is_bridged = !view.scenery.links.is_empty();
            is_bridged.then(|| view.spatial.sphere_cast(from, to, 0.2, LayerMask::PROPS))?
        };
        fixed.raycast(from, to, LayerMask::SCENERY).or_else(plank)
    };

    let hit = floor(near).filter(|hit| hit.normal.y > 0.7)?;
    let is_even = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(|step| {
        floor(hit.point + step * EDGE_MARGIN)
            .is_some_and(|side| (side.point - hit.point).dot(hit.normal).abs() < 0.4)
    });
    let fits = fixed
        .overlap_sphere(hit.point + hit.normal * radius, radius * 0.85, LayerMask::SCENERY)
        .is_empty();
    (is_even && fits).then_some(hit.point.y)
}
