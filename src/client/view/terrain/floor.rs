//! Meshes for floors, decks and ramps: tiles, painted lines, and the kerbs round pits.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;

use super::neighbours::{Beyond, Edge, Neighbours};
use crate::{
    client::view::{
        mesh_builder::{FlatMeshBuilder, rect_corners},
        paint::{Paint, emissive, matte},
        palette::{FLOOR, HAZARD, ICE, MUD, RUBBER, TEXT, WALL},
    },
    data::level::{Block, Shape, Surface},
    sim::SimRng,
};

const TILE_SIZE: f32 = 2.0;
/// The most quads along one side of a floor. On a larger floor, each spans several tiles.
const MAX_PATCHES: f32 = 32.0;
/// Markings lie this far over the tiles, to avoid z-fighting, and under any decals.
const MARKING_OFFSET: Vec3 = Vec3::new(0.0, 0.008, 0.0);
const KERB_WIDTH: f32 = 0.34;

/// The paint of a surface, and the size of its tiles.
pub(crate) fn tiling(surface: Surface) -> (Paint, f32) {
    match surface {
        Surface::Floor | Surface::Wall => (matte(FLOOR), TILE_SIZE),
        Surface::Ice => (matte(ICE).shade(0.55), TILE_SIZE * 2.0),
        Surface::Mud => (matte(MUD), TILE_SIZE / 4.0),
    }
}

pub(crate) fn floor(
    builder: &mut FlatMeshBuilder,
    block: &Block,
    size: Vec3,
    neighbours: &Neighbours,
) {
    let half = size / 2.0;
    let slope = if matches!(block.shape, Shape::Ramp(_)) { size.y / size.z } else { 0.0 };
    let on_top = |at: Vec2| vec3(at.x, half.y - slope * (at.y + half.z), at.y);
    let extent = Rect::from_center_size(Vec2::ZERO, size.xz());
    let (paint, tile) = tiling(block.surface);
    let paint_at = |corner: &Vec3| {
        let at = block.position + block.rotation * *corner;
        // A thin raised floor is lighter, so that its height shows from above.
        let height_shade = if size.y < 3.0 { 1.0 + 0.8 * at.y.clamp(0.0, 1.0) } else { 1.0 };
        paint.shade(neighbours.light(at) * height_shade)
    };

    let offset = (block.position - neighbours.grid_origin).xz();
    let mut rng = SimRng::new(offset.element_product().to_bits().into());
    let columns = patch_boundaries(half.x, offset.x);
    let rows = patch_boundaries(half.z, offset.y);
    // Four patches share each joint, and its light takes several raycasts, so it is computed once.
    let joints: Vec<Vec<Paint>> = rows
        .iter()
        .map(|&z| columns.iter().map(|&x| paint_at(&on_top(vec2(x, z)))).collect())
        .collect();

    for z in 1..rows.len() {
        for x in 1..columns.len() {
            let patch = Rect::new(columns[x - 1], rows[z - 1], columns[x], rows[z]);
            let corners = rect_corners(patch).map(on_top);
            let wear = rng.random_range(0.94..1.06);
            let paints = [joints[z][x], joints[z - 1][x], joints[z - 1][x - 1], joints[z][x - 1]];
            builder.polygon(
                &corners,
                corners.map(|corner| (corner.xz() + offset) / tile),
                paints.map(|paint| paint.shade(wear)),
            );
            if slope == 0.0 && patch.size().min_element() > TILE_SIZE * 0.9 {
                let centre = on_top(patch.center()) + MARKING_OFFSET;
                surface_detail(builder, centre, block.surface, paint_at(&centre), &mut rng);
            }
        }
    }

    if neighbours.theme.look().is_stadium && slope == 0.0 && block.rotation == Quat::IDENTITY {
        let paint = paint.tinted(TEXT, 0.12);
        let shift = neighbours.area.center() - block.position.xz();
        for [from, to] in
            court_lines(neighbours).filter_map(|line| clip(line.map(|end| end + shift), extent))
        {
            builder.stroke(
                on_top(from) + MARKING_OFFSET * 1.5,
                on_top(to) + MARKING_OFFSET * 1.5,
                Vec3::Y,
                0.15,
                paint,
            );
        }
    }

    let top = rect_corners(extent).map(on_top);
    sides_and_bottom(builder, top, -half.y);
    for edge in neighbours.edges(block, top) {
        border(builder, &edge, neighbours);
    }
}

fn sides_and_bottom(builder: &mut FlatMeshBuilder, top: [Vec3; 4], bottom: f32) {
    builder.hull_face(&mut top.map(|corner| corner.with_y(bottom)), Vec3::ZERO, matte(WALL));

    let light = matte(WALL).shade(2.2);
    let dark = matte(WALL).shade(0.6);
    for (index, &from) in top.iter().enumerate() {
        let to = top[(index + 1) % 4];
        builder.gradient_face([
            (from, light),
            (from.with_y(bottom), dark),
            (to.with_y(bottom), dark),
            (to, light),
        ]);
    }
}

/// Where a span from `-half` to `half` crosses the joints of tiles, and its ends.
fn patch_boundaries(half: f32, offset: f32) -> Vec<f32> {
    let step = TILE_SIZE * (2.0 * half / TILE_SIZE / MAX_PATCHES).ceil();
    let first = step - (offset - half).rem_euclid(step) - half;
    let joints =
        (0u8..).map(|index| first + step * f32::from(index)).take_while(|&at| at < half - 0.01);
    [-half].into_iter().chain(joints.filter(|&at| at > 0.01 - half)).chain([half]).collect()
}

/// Sometimes adds a grille, a glint or a puddle, to break up a wide floor.
fn surface_detail(
    builder: &mut FlatMeshBuilder,
    centre: Vec3,
    surface: Surface,
    paint: Paint,
    rng: &mut SimRng,
) {
    let near = centre + rng.signed_vec3().with_y(0.0) * 0.35;
    match surface {
        Surface::Floor if rng.random_bool(0.045) => {
            for slat in [-0.45, -0.15, 0.15, 0.45] {
                let [from, to] = [-0.5, 0.5].map(|x| centre + vec3(x, 0.0, slat));
                builder.stroke(from, to, Vec3::Y, 0.13, paint.shade(0.55));
            }
        }
        Surface::Ice if rng.random_bool(0.45) => {
            for (shift, length) in [(0.0, 0.4), (0.3, 0.2)] {
                let [from, to] = [-length, length].map(|run| near + vec3(shift + run, 0.0, -run));
                builder.stroke(from, to, Vec3::Y, 0.07, paint.shade(1.6));
            }
        }
        Surface::Mud if rng.random_bool(0.7) => {
            let radius = rng.random_range(0.3..0.6);
            builder.lathe(near, 7, &[(radius, 0.0), (radius * 0.8, 0.006)], paint.shade(0.55));
        }
        _ => {}
    }
}

/// Two rings and two halfway lines about the middle of an arena. Each level has its own shape.
fn court_lines(neighbours: &Neighbours) -> impl Iterator<Item = [Vec2; 2]> + use<> {
    let sides = [4u8, 6, 8, 32][neighbours.theme.rng().random_range(0..4)];
    let half = neighbours.area.half_size();
    let outer = half.min_element() * 0.52;
    let ring = move |radius: f32| {
        (0..sides).map(move |side| {
            [side, side + 1]
                .map(|end| Vec2::from_angle(TAU * f32::from(end) / f32::from(sides)) * radius)
        })
    };
    let halves = [-1.0, 1.0]
        .map(|side| [vec2(side * outer, 0.0), vec2(side * (half.x - 3.0).max(outer), 0.0)]);
    ring(outer).chain(ring(outer * 0.4)).chain(halves)
}

/// The part of a line that lies in `area`.
fn clip([from, to]: [Vec2; 2], area: Rect) -> Option<[Vec2; 2]> {
    let (a, b) = ((area.min - from) / (to - from), (area.max - from) / (to - from));
    let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
    (leave - enter > 1e-3).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}

fn border(builder: &mut FlatMeshBuilder, edge: &Edge, neighbours: &Neighbours) {
    let inward = -edge.outward();
    if edge.beyond == Beyond::Void && neighbours.theme.look().striped_edges {
        // A fall kills here, so the edge is striped like any other hazard.
        let [near, far] = [MARKING_OFFSET * 2.0, MARKING_OFFSET * 2.0 + inward * KERB_WIDTH];
        for ((from, to), paint) in edge
            .parts(0.5)
            .zip([matte(HAZARD).with_emission(0.45), matte(RUBBER)].into_iter().cycle())
        {
            builder.face(&[from + near, to + near, to + far, from + far], paint);
        }
    } else {
        builder.stroke(
            edge.from + MARKING_OFFSET * 2.0,
            edge.to + MARKING_OFFSET * 2.0,
            Vec3::Y,
            0.12,
            emissive(neighbours.theme.trim).shade(0.7),
        );
    }
}
