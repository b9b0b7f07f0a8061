//! Raycasts round a block to find its exposed edges and its ambient occlusion, so that neighbouring
//! blocks look like one piece.

use bevy::prelude::*;

use crate::{
    client::{
        source::{CollisionWorld, ViewState},
        view::Theme,
    },
    data::level::{Block, Shape},
    sim::{Hit, LayerMask, SpatialQuery},
};

/// Metres between the raycasts along an edge.
const SAMPLE_SPACING: f32 = 1.0;
const MAX_SAMPLES: f32 = 128.0;
/// Ground further down than this counts as [`Beyond::Void`].
const VOID_DEPTH: f32 = 6.0;

pub(crate) struct Neighbours<'a> {
    pub theme: Theme,
    /// A corner of a tile. Tiles line up with the first block, and so with the cells of a map.
    pub grid_origin: Vec3,
    /// The level's bounds in X and Z.
    pub area: Rect,
    /// Leaves out bricks and boxes, since they may be destroyed long before the mesh is rebuilt.
    blocks: SpatialQuery<'a>,
}

/// What lies just past an edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Beyond {
    /// Ground as high or higher, which hides the edge.
    Flush,
    Lower,
    Void,
}

/// A segment of the outline of a block's top, anticlockwise from above, in local space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Edge {
    pub from: Vec3,
    pub to: Vec3,
    pub beyond: Beyond,
}

impl Edge {
    pub(crate) fn outward(&self) -> Vec3 {
        (self.to - self.from).cross(Vec3::Y).normalize_or_zero()
    }

    /// Splits it into equal parts, about `length` long, or longer on a huge block.
    pub(crate) fn parts(&self, length: f32) -> impl Iterator<Item = (Vec3, Vec3)> + use<> {
        let Self { from, to, .. } = *self;
        let count = (from.distance(to) / length).round().clamp(1.0, 256.0);
        (0..count as u16)
            .map(f32::from)
            .map(move |index| (from.lerp(to, index / count), from.lerp(to, (index + 1.0) / count)))
    }
}

impl<'a> Neighbours<'a> {
    pub(crate) fn new(view: &ViewState, collision: &'a CollisionWorld) -> Self {
        let scenery = &view.scenery;
        let (low, high) = scenery.bounds.unwrap_or_default();
        let grid_origin = match scenery.blocks.first() {
            Some((_, block, _)) if !matches!(block.shape, Shape::Ribbon(_)) => {
                block.corners().next().unwrap_or_default()
            }
            _ => Vec3::ZERO,
        };
        Self {
            theme: Theme::of(&view.level),
            grid_origin,
            area: Rect::from_corners(low.xz(), high.xz()),
            blocks: collision.blocks(),
        }
    }

    /// The segments of the outline `top` that no neighbour hides.
    pub(crate) fn edges(&self, block: &Block, top: [Vec3; 4]) -> Vec<Edge> {
        let mut edges: Vec<Edge> = Vec::new();
        for (index, &from) in top.iter().enumerate() {
            let side = Edge { from, to: top[(index + 1) % 4], beyond: Beyond::Flush };
            let past = |point: Vec3| {
                self.beyond(block.position + block.rotation * (point + side.outward() * 0.12))
            };
            let length = from.distance(side.to);
            // The ends are sampled too, since a neighbour may cover only a corner.
            let start = from.move_towards(side.to, 0.1);
            let end = side.to.move_towards(from, 0.1);
            let samples = side
                .parts(SAMPLE_SPACING.max(length / MAX_SAMPLES))
                .map(|(from, to)| from.midpoint(to))
                .chain([end]);

            let mut edge = Edge { beyond: past(start), ..side };
            let mut last = start;
            for sample in samples {
                let beyond = past(sample);
                if beyond != edge.beyond {
                    let change = bisect(last, sample, |point| past(point) == beyond);
                    edges.push(Edge { to: change, ..edge });
                    edge = Edge { from: change, beyond, ..side };
                }
                last = sample;
            }
            edges.push(edge);
        }
        edges.retain(|edge| edge.beyond != Beyond::Flush);
        edges
    }

    /// What is level with a point, or beneath it.
    pub(crate) fn beyond(&self, point: Vec3) -> Beyond {
        match self.raycast(point + Vec3::Y * 0.1, point - Vec3::Y * VOID_DEPTH) {
            Some(hit) if hit.distance < 0.3 => Beyond::Flush,
            Some(_) => Beyond::Lower,
            None => Beyond::Void,
        }
    }

    fn raycast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.blocks.raycast(from, to, LayerMask::SCENERY)
    }

    /// The brightness of a point on the floor: highest in the level's middle, and lower beside
    /// walls.
    pub(crate) fn light(&self, point: Vec3) -> f32 {
        let is_in_wall = |offset: &Vec2| {
            let at = point + offset.extend(0.6).xzy();
            self.raycast(at, at + Vec3::Y * 0.05).is_some()
        };
        let offsets = [vec2(0.3, 0.3), vec2(0.3, -0.3), vec2(-0.3, 0.3), vec2(-0.3, -0.3)];
        let walls = offsets.iter().filter(|offset| is_in_wall(offset)).count() as f32;
        let outward = (point.xz() - self.area.center()) / self.area.half_size().max(Vec2::ONE);
        (1.12 - 0.22 * outward.length_squared()) * (1.0 - 0.2 * walls.sqrt())
    }
}

/// Finds the point between `before` and `after` at which `holds` becomes true.
fn bisect(mut before: Vec3, mut after: Vec3, holds: impl Fn(Vec3) -> bool) -> Vec3 {
    for _ in 0..7 {
        let middle = before.midpoint(after);
        if holds(middle) {
            after = middle;
        } else {
            before = middle;
        }
    }
    after
}
