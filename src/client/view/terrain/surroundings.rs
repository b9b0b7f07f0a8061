//! What a block needs to know of its surroundings, so that neighbours look like one piece.

use crate::{
    client::source::{CollisionWorld, ViewState},
    sim::SpatialQuery,
};
use bevy::prelude::*;

use crate::{
    client::view::Theme,
    data::level::{Block, Shape},
    sim::{Hit, LayerMask},
};

/// An edge is surveyed in pieces this long, and in at most this many.
const PIECE: (f32, f32) = (1.0, 128.0);
/// Ground further down than this is as good as none.
const DROP: f32 = 6.0;

pub(crate) struct Surroundings<'a> {
    pub theme: Theme,
    /// A corner of a tile. Tiles line up with the first block, and so with the cells of a map.
    pub grid: Vec3,
    pub area: Rect,
    /// Bricks and boxes are left out, since they may be gone long before the mesh is.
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

/// A stretch of the outline of a block's top, anticlockwise from above, in the block's own space.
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

    /// The ends of its equal parts, which are about `length` long, or longer on a huge block.
    pub(crate) fn parts(&self, length: f32) -> impl Iterator<Item = (Vec3, Vec3)> + use<> {
        let Self { from, to, .. } = *self;
        let count = (from.distance(to) / length).round().clamp(1.0, 256.0);
        (0..count as u16)
            .map(f32::from)
            .map(move |index| (from.lerp(to, index / count), from.lerp(to, (index + 1.0) / count)))
    }
}

impl<'a> Surroundings<'a> {
    pub(crate) fn new(view: &ViewState, collision: &'a CollisionWorld) -> Self {
        let scenery = &view.scenery;
        let (low, high) = scenery.bounds.unwrap_or_default();
        Self {
            theme: Theme::of(&view.level),
            grid: scenery
                .blocks
                .iter()
                .take(1)
                .filter(|(_, block, _)| !matches!(block.shape, Shape::Ribbon(_)))
                .find_map(|(_, block, _)| block.corners().next())
                .unwrap_or_default(),
            area: Rect::from_corners(low.xz(), high.xz()),
            blocks: collision.blocks(),
        }
    }

    /// The stretches round `top` that can be seen.
    pub(crate) fn edges(&self, block: &Block, top: [Vec3; 4]) -> Vec<Edge> {
        let mut edges: Vec<Edge> = Vec::new();
        for (index, &from) in top.iter().enumerate() {
            let side = Edge { from, to: top[(index + 1) % 4], beyond: Beyond::Flush };
            let past = |point: Vec3| {
                self.beyond(block.position + block.rotation * (point + side.outward() * 0.12))
            };
            let length = from.distance(side.to);
            // The ends are looked at too, since a neighbour may cover only a corner.
            let [start, end] = [from.move_towards(side.to, 0.1), side.to.move_towards(from, 0.1)];
            let stops = side
                .parts(PIECE.0.max(length / PIECE.1))
                .map(|(from, to)| from.midpoint(to))
                .chain([end]);
            let (mut edge, mut last) = (Edge { beyond: past(start), ..side }, start);
            for stop in stops {
                let beyond = past(stop);
                if beyond != edge.beyond {
                    let change = boundary(last, stop, |point| past(point) == beyond);
                    edges.push(Edge { to: change, ..edge });
                    edge = Edge { from: change, beyond, ..side };
                }
                last = stop;
            }
            edges.push(edge);
        }
        edges.retain(|edge| edge.beyond != Beyond::Flush);
        edges
    }

    /// What is level with a point, or beneath it.
    pub(crate) fn beyond(&self, point: Vec3) -> Beyond {
        match self.raycast(point + Vec3::Y * 0.1, point - Vec3::Y * DROP) {
            Some(hit) if hit.distance < 0.3 => Beyond::Flush,
            Some(_) => Beyond::Lower,
            None => Beyond::Void,
        }
    }

    fn raycast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.blocks.raycast(from, to, LayerMask::SCENERY)
    }

    /// How much light reaches a point of the floor: most in the middle, and least between walls.
    pub(crate) fn light(&self, point: Vec3) -> f32 {
        let walled = |offset: &Vec2| {
            let at = point + offset.extend(0.6).xzy();
            self.raycast(at, at + Vec3::Y * 0.05).is_some()
        };
        let around = [vec2(0.3, 0.3), vec2(0.3, -0.3), vec2(-0.3, 0.3), vec2(-0.3, -0.3)];
        let walls = around.iter().filter(|offset| walled(offset)).count() as f32;
        let outward = (point.xz() - self.area.center()) / self.area.half_size().max(Vec2::ONE);
        (1.12 - 0.22 * outward.length_squared()) * (1.0 - 0.2 * walls.sqrt())
    }
}

/// Where, on the way from `before` to `after`, a test begins to hold.
fn boundary(mut before: Vec3, mut after: Vec3, holds: impl Fn(Vec3) -> bool) -> Vec3 {
    for _ in 0..7 {
        let middle = before.midpoint(after);
        *(if holds(middle) { &mut after } else { &mut before }) = middle;
    }
    after
}
