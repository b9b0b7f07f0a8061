//! Meshes for walls: dark stone, with a cap and an emissive line round the top of each group.

use bevy::prelude::*;

use super::neighbours::{Beyond, Edge, Neighbours};
use crate::{
    client::view::{
        mesh_builder::{FlatMeshBuilder, rect_corners},
        paint::{emissive, matte},
        palette::WALL,
    },
    data::level::Block,
};

/// The width and the height of the cap.
const CAP_SIZE: Vec2 = Vec2::new(0.3, 0.16);
/// A wall with its top above this stops grenades, and is marked to say so.
const TALL_WALL_HEIGHT: f32 = 2.5;

pub(crate) fn wall(
    builder: &mut FlatMeshBuilder,
    block: &Block,
    size: Vec3,
    neighbours: &Neighbours,
) {
    let tall = block.position.y + size.y / 2.0 > TALL_WALL_HEIGHT;
    let stone = matte(WALL);
    builder.cuboid(Vec3::ZERO, size, stone.shade(if tall { 1.5 } else { 0.9 }));
    let top = rect_corners(Rect::from_center_size(Vec2::ZERO, size.xz()))
        .map(|at| vec3(at.x, size.y / 2.0, at.y));
    let trim = emissive(neighbours.theme.trim);
    for edge @ Edge { from, to, .. } in neighbours.edges(block, top) {
        let span = (to - from).abs() + CAP_SIZE.x;
        builder.cuboid(from.midpoint(to), span.with_y(CAP_SIZE.y), stone.shade(2.4));
        let over = Vec3::Y * (CAP_SIZE.y / 2.0 + 0.01);
        builder.stroke(from + over, to + over, Vec3::Y, 0.125, trim);

        let outward = edge.outward();
        if edge.beyond == Beyond::Void && size.y > 1.5 && size.xz().max_element() > 1.0 {
            for (from, to) in edge.parts(4.0) {
                buttress(builder, from.midpoint(to), outward, size.y.min(2.4), neighbours);
            }
        }
        if tall && size.y > 1.0 {
            let down = outward * 0.02 - Vec3::Y * 0.9;
            builder.stroke(from + down, to + down, outward, 0.16, trim.shade(0.6));
        }
        if edge.beyond == Beyond::Lower && size.y > 1.0 {
            for (from, to) in edge.parts(2.0) {
                let down = outward * 0.01 - Vec3::Y * if tall { 1.9 } else { 0.65 };
                builder.stroke(
                    from.lerp(to, 0.27) + down,
                    from.lerp(to, 0.73) + down,
                    outward,
                    0.6,
                    stone.shade(2.3),
                );
            }
        }
    }
}

/// A rib on an outer wall, with a lamp.
fn buttress(
    builder: &mut FlatMeshBuilder,
    top: Vec3,
    outward: Vec3,
    height: f32,
    neighbours: &Neighbours,
) {
    let centre = top + outward * 0.1 - Vec3::Y * (height / 2.0 + 0.35);
    builder.cuboid(centre, [0.6, height, 0.6], matte(WALL).shade(2.0));
    let lamp = centre + outward * 0.31;
    builder.stroke(
        lamp,
        lamp - Vec3::Y * height * 0.25,
        outward,
        0.2,
        emissive(neighbours.theme.glow),
    );
}
