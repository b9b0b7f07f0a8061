//! Floors, decks and ramps: tiles, the lines painted on them, and the kerbs round pits.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;

use super::surroundings::{Beyond, Edge, Surroundings};
use crate::{
    client::view::{
        mesh_builder::{MeshBuilder, outline},
        paint::{Paint, matt, neon},
        palette::{FLOOR, HAZARD, ICE, MUD, RUBBER, TEXT, WALL},
    },
    data::level::{Block, Shape, Surface},
    sim::SimRng,
};

const TILE: f32 = 2.0;
/// A larger floor is lit in patches of several tiles.
const MAX_PATCHES: f32 = 32.0;
/// Paint lies this far over the tiles, under the marks that play leaves.
const COAT: Vec3 = Vec3::new(0.0, 0.008, 0.0);
const KERB: f32 = 0.34;

/// The paint of a surface, and the size of its tiles.
pub(crate) fn tiling(surface: Surface) -> (Paint, f32) {
    match surface {
        Surface::Floor | Surface::Wall => (matt(FLOOR), TILE),
        Surface::Ice => (matt(ICE).shade(0.55), TILE * 2.0),
        Surface::Mud => (matt(MUD), TILE / 4.0),
    }
}

pub(crate) fn floor(
    builder: &mut MeshBuilder,
    block: &Block,
    size: Vec3,
    surroundings: &Surroundings,
) {
    let half = size / 2.0;
    let slope = f32::from(matches!(block.shape, Shape::Ramp(_))) * size.y / size.z;
    let lift = |at: Vec2| vec3(at.x, half.y - slope * (at.y + half.z), at.y);
    let extent = Rect::from_center_size(Vec2::ZERO, size.xz());
    let (paint, tile) = tiling(block.surface);
    // What is raised is lighter, so that height reads from above.
    let paint_at = |corner: &Vec3| {
        let at = block.position + block.rotation * *corner;
        paint.shade(
            surroundings.light(at) * (1.0 + 0.8 * at.y.clamp(0.0, 1.0) * f32::from(size.y < 3.0)),
        )
    };

    let offset = (block.position - surroundings.grid).xz();
    let mut rng = SimRng::new(offset.element_product().to_bits().into());
    let (columns, rows) = (cuts(half.x, offset.x), cuts(half.z, offset.y));
    // Four patches share each joint, whose light takes several rays to find.
    let joints: Vec<Vec<Paint>> = rows
        .iter()
        .map(|&z| columns.iter().map(|&x| paint_at(&lift(vec2(x, z)))).collect())
        .collect();
    for (x, z) in (1..rows.len()).flat_map(|z| (1..columns.len()).map(move |x| (x, z))) {
        let patch = Rect::new(columns[x - 1], rows[z - 1], columns[x], rows[z]);
        let (corners, wear) = (outline(patch).map(lift), rng.random_range(0.94..1.06));
        let paints = [joints[z][x], joints[z - 1][x], joints[z - 1][x - 1], joints[z][x - 1]];
        builder.polygon(
            &corners,
            corners.map(|corner| (corner.xz() + offset) / tile),
            paints.map(|paint| paint.shade(wear)),
        );
        if slope == 0.0 && patch.size().min_element() > TILE * 0.9 {
            let centre = lift(patch.center()) + COAT;
            blemish(builder, centre, block.surface, paint_at(&centre), &mut rng);
        }
    }
    if surroundings.theme.look().is_stadium && slope == 0.0 && block.rotation == Quat::IDENTITY {
        let paint = paint.tinted(TEXT, 0.12);
        let shift = surroundings.area.center() - block.position.xz();
        for [from, to] in
            court_lines(surroundings).filter_map(|line| clip(line.map(|end| end + shift), extent))
        {
            builder.stroke(lift(from) + COAT * 1.5, lift(to) + COAT * 1.5, Vec3::Y, 0.15, paint);
        }
    }

    let top = outline(extent).map(lift);
    builder.hull_face(&mut top.map(|corner| corner.with_y(-half.y)), Vec3::ZERO, matt(WALL));
    for (index, &from) in top.iter().enumerate() {
        let (to, [light, dark]) =
            (top[(index + 1) % 4], [2.2, 0.6].map(|shade| matt(WALL).shade(shade)));
        builder.blended([
            (from, light),
            (from.with_y(-half.y), dark),
            (to.with_y(-half.y), dark),
            (to, light),
        ]);
    }
    surroundings.edges(block, top).iter().for_each(|edge| border(builder, edge, surroundings));
}

/// Where a span from `-half` to `half` crosses the joints of tiles, and its ends.
fn cuts(half: f32, offset: f32) -> Vec<f32> {
    let step = TILE * (2.0 * half / TILE / MAX_PATCHES).ceil();
    let first = step - (offset - half).rem_euclid(step) - half;
    let joints =
        (0u8..).map(|index| first + step * f32::from(index)).take_while(|&at| at < half - 0.01);
    [-half].into_iter().chain(joints.filter(|&at| at > 0.01 - half)).chain([half]).collect()
}

/// What breaks up a wide floor: a grille, a glint or a puddle.
fn blemish(
    builder: &mut MeshBuilder,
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
fn court_lines(surroundings: &Surroundings) -> impl Iterator<Item = [Vec2; 2]> + use<> {
    let sides = [4u8, 6, 8, 32][surroundings.theme.rng().random_range(0..4)];
    let half = surroundings.area.half_size();
    let outer = half.min_element() * 0.52;
    let ring = move |radius: f32| {
        (0..sides).map(move |side| {
            [side, side + 1]
                .map(|end| Vec2::from_angle(TAU * f32::from(end) / f32::from(sides)) * radius)
        })
    };
    let halves =
        [-1.0, 1.0].map(|way| [vec2(way * outer, 0.0), vec2(way * (half.x - 3.0).max(outer), 0.0)]);
    ring(outer).chain(ring(outer * 0.4)).chain(halves)
}

/// The part of a line that lies in `area`.
fn clip([from, to]: [Vec2; 2], area: Rect) -> Option<[Vec2; 2]> {
    let (a, b) = ((area.min - from) / (to - from), (area.max - from) / (to - from));
    let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
    (leave - enter > 1e-3).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}

fn border(builder: &mut MeshBuilder, edge: &Edge, surroundings: &Surroundings) {
    let inward = -edge.outward();
    if edge.beyond == Beyond::Void && surroundings.theme.look().striped_edges {
        // A fall kills here, so the edge is striped like any other hazard.
        let [near, far] = [COAT * 2.0, COAT * 2.0 + inward * KERB];
        for ((from, to), paint) in
            edge.parts(0.5).zip([matt(HAZARD).glowing(0.45), matt(RUBBER)].into_iter().cycle())
        {
            builder.face(&[from + near, to + near, to + far, from + far], paint);
        }
    } else {
        builder.stroke(
            edge.from + COAT * 2.0,
            edge.to + COAT * 2.0,
            Vec3::Y,
            0.12,
            neon(surroundings.theme.trim).shade(0.7),
        );
    }
}
