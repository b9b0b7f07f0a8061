//! Where a tank can drive, found by asking the probe a metre at a time and remembered.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};
use pathfinding::directed::astar::astar;

use crate::{
    bots::BotView,
    data::Kind,
    sim::{Id, LayerMask, Scenery, Thing},
};

/// The highest step between neighbouring cells that is still a slope.
const STEP: f32 = 0.6;
/// A cell this near a drop or a ledge is closed.
const VERGE: f32 = 0.7;
/// The most cells that one search opens.
const SEARCH_LIMIT: u32 = 3000;
const MAX_CELLS: usize = 200_000;
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;

/// The height of the ground in each cell looked at so far; none where a tank does not fit.
#[derive(Default)]
pub(crate) struct NavGrid {
    /// By cell and by the bits of a tank's radius.
    cells: HashMap<(IVec2, u32), Option<f32>>,
    /// The scenery that the cells hold for, and the other fixed obstacles with their positions.
    surveyed: (Arc<Scenery>, Vec<(Id, Vec3)>),
    radius: f32,
}

impl NavGrid {
    /// Gets ready for questions about `tank`, forgetting all that it knew if cover has changed.
    fn attend_to(&mut self, tank: &Thing, view: BotView) {
        let things = view.snapshot.things.iter();
        let obstacles = things
            .filter(|thing| matches!(thing.kind, Kind::Brick | Kind::Bumper))
            .map(|thing| (thing.id, thing.position));
        if !Arc::ptr_eq(&self.surveyed.0, view.scenery)
            || !obstacles.clone().eq(self.surveyed.1.iter().copied())
            || self.cells.len() > MAX_CELLS
        {
            *self = Self { surveyed: (view.scenery.clone(), obstacles.collect()), ..default() };
        }
        self.radius = tank.size.x / 2.0;
    }

    fn height(&mut self, cell: IVec2, view: BotView) -> Option<f32> {
        *self
            .cells
            .entry((cell, self.radius.to_bits()))
            .or_insert_with(|| survey(cell.as_vec2(), self.radius, view))
    }

    /// Whether a tank can drive a short way in `direction`.
    pub(crate) fn is_passable(&mut self, tank: &Thing, direction: Vec2, view: BotView) -> bool {
        self.attend_to(tank, view);
        // On ice it needs the room in which to stop, too.
        let drift = tank.velocity.xz() * 0.08;
        let mut level = tank.foot().y;
        let open = [0.9, 1.7].into_iter().all(|distance| {
            let cell = (tank.position.xz() + drift + direction * distance).round().as_ivec2();
            let height =
                self.height(cell, view).filter(|height| (height - level).abs() < STEP * 1.5);
            height.inspect(|&height| level = height).is_some()
        });
        let ahead = tank.position + (direction * (self.radius + 0.8)).extend(0.0).xzy();
        open && view.spatial.raycast(tank.position, ahead, LayerMask::PROPS).is_none()
    }

    /// The way from `tank` to `goal`, or as near to it as there is one; last step first.
    pub(crate) fn path(&mut self, tank: &Thing, goal: Vec3, view: BotView) -> Vec<Vec2> {
        self.attend_to(tank, view);
        let here = tank.position.xz();
        let around =
            NEIGHBOURS.into_iter().chain([IVec2::ZERO]).map(|step| here.round().as_ivec2() + step);
        let level = around.filter(|&cell| {
            self.height(cell, view).is_some_and(|height| (height - tank.foot().y).abs() < STEP)
        });
        let Some(start) = level.min_by_key(|cell| (cell.as_vec2().distance(here) * 100.0) as u32)
        else {
            return Vec::new();
        };

        let tolls = tolls(tank, view);
        let mut goal = goal.xz().round().as_ivec2();
        // If the goal cannot be reached, the first search finds the nearest cell that can.
        for tolerance in [2 * STRAIGHT, 0] {
            let mut nearest = (u32::MAX, start);
            let mut opened = 0;
            let found = astar(
                &start,
                |&cell| {
                    opened += 1;
                    nearest = std::cmp::min_by_key(
                        nearest,
                        (octile(cell, goal), cell),
                        |&(distance, _)| distance,
                    );
                    if opened > SEARCH_LIMIT { Vec::new() } else { self.steps(cell, &tolls, view) }
                },
                |&cell| octile(cell, goal),
                |&cell| octile(cell, goal) <= tolerance,
            );
            match found {
                Some((cells, _)) => {
                    return cells.into_iter().rev().map(|cell| cell.as_vec2()).collect();
                }
                None => goal = nearest.1,
            }
        }
        Vec::new()
    }

    fn steps(
        &mut self,
        from: IVec2,
        tolls: &HashMap<IVec2, u32>,
        view: BotView,
    ) -> Vec<(IVec2, u32)> {
        let level = self.height(from, view).unwrap_or_default();
        let open = NEIGHBOURS.map(|step| {
            self.height(from + step, view).is_some_and(|height| (height - level).abs() < STEP)
        });
        // Diagonals are at odd places, between the two straight steps whose corner they cut.
        let allowed = |&index: &usize| {
            open[index] && (index % 2 == 0 || open[index - 1] && open[(index + 1) % 8])
        };
        let step = |index: usize| {
            let cell = from + NEIGHBOURS[index];
            (cell, octile(from, cell) + tolls.get(&cell).unwrap_or(&0))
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

fn octile(from: IVec2, to: IVec2) -> u32 {
    let span = (to - from).abs().as_uvec2();
    STRAIGHT * span.max_element() + (DIAGONAL - STRAIGHT) * span.min_element()
}

/// The extra cost of cells with something loose in them, so that routes change as cover does.
fn tolls(tank: &Thing, view: BotView) -> HashMap<IVec2, u32> {
    let mut tolls = HashMap::default();
    for thing in view.snapshot.things.iter().filter(|thing| thing.id != tank.id) {
        let toll = match thing.kind {
            Kind::Crate | Kind::LooseBox => 2 * STRAIGHT,
            Kind::Barrel | Kind::Enemy(_) => 4 * STRAIGHT,
            Kind::Shot(shot) if thing.side != tank.side && shot.def(view.tuning).is_prop() => {
                20 * STRAIGHT
            }
            _ => continue,
        };
        for step in NEIGHBOURS.into_iter().chain([IVec2::ZERO]) {
            *tolls.entry(thing.position.xz().round().as_ivec2() + step).or_default() += toll;
        }
    }
    tolls
}

fn survey(at: Vec2, radius: f32, view: BotView) -> Option<f32> {
    let (spatial, (low, high)) = (view.spatial.fixed_only(), view.scenery.bounds?);
    let ground = |at: Vec2| {
        spatial.raycast(at.extend(high.y + 3.0).xzy(), at.extend(low.y).xzy(), LayerMask::SCENERY)
    };
    let hit = ground(at).filter(|hit| hit.normal.y > 0.7)?;
    let even = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().all(|step| {
        ground(at + step * VERGE)
            .is_some_and(|side| (side.point - hit.point).dot(hit.normal).abs() < 0.4)
    });
    let fits = spatial
        .overlap_sphere(hit.point + hit.normal * radius, radius * 0.85, LayerMask::SCENERY)
        .is_empty();
    (even && fits).then_some(hit.point.y)
}
