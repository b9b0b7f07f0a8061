//! The navigation grid for tanks, and A* pathfinding over it.
//!
//! Cells are a metre square. Each is sampled with raycasts when it is first needed, and cached
//! until the scenery or a fixed obstacle changes.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};
use pathfinding::directed::astar::astar;

use crate::{
    bots::BotView,
    data::Kind,
    sim::{Id, LayerMask, Scenery, Thing},
};

/// The largest difference in height between neighbouring cells that a tank can drive over.
const MAX_STEP_HEIGHT: f32 = 0.6;
/// A cell this near a drop or a ledge is blocked.
const EDGE_MARGIN: f32 = 0.7;
/// The most cells that one A* search expands.
const SEARCH_LIMIT: u32 = 3000;
/// The cache is cleared when it grows past this.
const MAX_CELLS: usize = 200_000;
/// The cost of a move to a neighbouring cell, in tenths of a metre.
const STRAIGHT_COST: u32 = 10;
const DIAGONAL_COST: u32 = 14;

/// A cache of the ground's height in each cell; `None` where a tank does not fit.
#[derive(Default)]
pub(crate) struct NavGrid {
    /// Keyed by cell and by the bits of a tank's radius.
    cells: HashMap<(IVec2, u32), Option<f32>>,
    /// The scenery that the cells were sampled from.
    scenery: Arc<Scenery>,
    /// The other fixed obstacles at that time, with their positions.
    obstacles: Vec<(Id, Vec3)>,
    /// The radius of the tank that is being asked about.
    radius: f32,
}

impl NavGrid {
    /// Prepares for queries about `tank`, and clears the cache if it is stale or too large.
    fn prepare(&mut self, tank: &Thing, view: BotView) {
        let things = view.snapshot.things.iter();
        let obstacles = things
            .filter(|thing| matches!(thing.kind, Kind::Brick | Kind::Bumper))
            .map(|thing| (thing.id, thing.position));
        if !Arc::ptr_eq(&self.scenery, view.scenery)
            || !obstacles.clone().eq(self.obstacles.iter().copied())
            || self.cells.len() > MAX_CELLS
        {
            *self =
                Self { scenery: view.scenery.clone(), obstacles: obstacles.collect(), ..default() };
        }
        self.radius = tank.size.x / 2.0;
    }

    fn height(&mut self, cell: IVec2, view: BotView) -> Option<f32> {
        *self
            .cells
            .entry((cell, self.radius.to_bits()))
            .or_insert_with(|| sample_ground(cell.as_vec2(), self.radius, view))
    }

    /// Whether a tank can drive a short way in `direction`.
    pub(crate) fn is_passable(&mut self, tank: &Thing, direction: Vec2, view: BotView) -> bool {
        self.prepare(tank, view);
        // On ice it needs the room in which to stop, too.
        let drift = tank.velocity.xz() * 0.08;
        let mut last_height = tank.foot().y;
        for distance in [0.9, 1.7] {
            let cell = (tank.position.xz() + drift + direction * distance).round().as_ivec2();
            match self.height(cell, view) {
                Some(height) if (height - last_height).abs() < MAX_STEP_HEIGHT * 1.5 => {
                    last_height = height
                }
                _ => return false,
            }
        }

        let ahead = tank.position + (direction * (self.radius + 0.8)).extend(0.0).xzy();
        view.spatial.raycast(tank.position, ahead, LayerMask::PROPS).is_none()
    }

    /// The A* path from `tank` to `goal`, or to the nearest reachable cell; last step first.
    pub(crate) fn path(&mut self, tank: &Thing, goal: Vec3, view: BotView) -> Vec<Vec2> {
        self.prepare(tank, view);
        let Some(start) = self.start_cell(tank, view) else { return Vec::new() };
        let extra_costs = extra_costs(tank, view);
        let mut goal = goal.xz().round().as_ivec2();

        // If the goal cannot be reached, the first search finds the nearest cell that can.
        for tolerance in [2 * STRAIGHT_COST, 0] {
            let mut nearest = start;
            let mut nearest_distance = u32::MAX;
            let mut expanded = 0;
            let found = astar(
                &start,
                |&cell| {
                    expanded += 1;
                    let distance = octile_distance(cell, goal);
                    if distance < nearest_distance {
                        nearest = cell;
                        nearest_distance = distance;
                    }
                    if expanded > SEARCH_LIMIT {
                        Vec::new()
                    } else {
                        self.successors(cell, &extra_costs, view)
                    }
                },
                |&cell| octile_distance(cell, goal),
                |&cell| octile_distance(cell, goal) <= tolerance,
            );
            match found {
                Some((cells, _)) => {
                    return cells.into_iter().rev().map(|cell| cell.as_vec2()).collect();
                }
                None => goal = nearest,
            }
        }
        Vec::new()
    }

    /// The nearest open cell at the height of `tank`, among its own and the eight around it.
    fn start_cell(&mut self, tank: &Thing, view: BotView) -> Option<IVec2> {
        let here = tank.position.xz();
        let around =
            NEIGHBOURS.into_iter().chain([IVec2::ZERO]).map(|step| here.round().as_ivec2() + step);
        let open = around.filter(|&cell| {
            self.height(cell, view)
                .is_some_and(|height| (height - tank.foot().y).abs() < MAX_STEP_HEIGHT)
        });
        open.min_by_key(|cell| (cell.as_vec2().distance(here) * 100.0) as u32)
    }

    /// The cells that can be reached in one move, each with its cost.
    fn successors(
        &mut self,
        from: IVec2,
        extra_costs: &HashMap<IVec2, u32>,
        view: BotView,
    ) -> Vec<(IVec2, u32)> {
        let from_height = self.height(from, view).unwrap_or_default();
        let open = NEIGHBOURS.map(|step| {
            self.height(from + step, view)
                .is_some_and(|height| (height - from_height).abs() < MAX_STEP_HEIGHT)
        });
        // Diagonals are at odd indices, between the two straight steps whose corner they cut.
        let allowed = |&index: &usize| {
            open[index] && (index % 2 == 0 || open[index - 1] && open[(index + 1) % 8])
        };
        let step = |index: usize| {
            let cell = from + NEIGHBOURS[index];
            (cell, octile_distance(from, cell) + extra_costs.get(&cell).unwrap_or(&0))
        };
        (0..8).filter(allowed).map(step).collect()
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

/// The extra cost of cells with something loose in them, so that routes change as cover does.
fn extra_costs(tank: &Thing, view: BotView) -> HashMap<IVec2, u32> {
    let mut extra_costs = HashMap::default();
    for thing in view.snapshot.things.iter().filter(|thing| thing.id != tank.id) {
        let cost = match thing.kind {
            Kind::Crate | Kind::LooseBox => 2 * STRAIGHT_COST,
            Kind::Barrel | Kind::Enemy(_) => 4 * STRAIGHT_COST,
            Kind::Shot(shot) if thing.side != tank.side && shot.def(view.tuning).is_prop() => {
                20 * STRAIGHT_COST
            }
            _ => continue,
        };
        for step in NEIGHBOURS.into_iter().chain([IVec2::ZERO]) {
            *extra_costs.entry(thing.position.xz().round().as_ivec2() + step).or_default() += cost;
        }
    }
    extra_costs
}

/// The height of the ground at `at`, if it is flat enough and has room for a tank.
fn sample_ground(at: Vec2, radius: f32, view: BotView) -> Option<f32> {
    let spatial = view.spatial.fixed_only();
    let (low, high) = view.scenery.bounds?;
    let ground = |at: Vec2| {
        spatial.raycast(at.extend(high.y + 3.0).xzy(), at.extend(low.y).xzy(), LayerMask::SCENERY)
    };

    let hit = ground(at).filter(|hit| hit.normal.y > 0.7)?;
    let is_even = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().all(|step| {
        ground(at + step * EDGE_MARGIN)
            .is_some_and(|side| (side.point - hit.point).dot(hit.normal).abs() < 0.4)
    });
    let fits = spatial
        .overlap_sphere(hit.point + hit.normal * radius, radius * 0.85, LayerMask::SCENERY)
        .is_empty();
    (is_even && fits).then_some(hit.point.y)
}
