//! Walls: dark stone, with a lit coping that runs round each group of them.

use bevy::prelude::*;

use super::site::{Beyond, Edge, Site};
use crate::{
    client::view::{
        paint::{matt, neon},
        palette::WALL,
        shaper::{Shaper, outline},
    },
    data::level::Block,
};

/// The width and the height of the coping.
const COPING: Vec2 = Vec2::new(0.3, 0.16);
/// A wall with its top above this stops grenades, and is marked to say so.
const TALL: f32 = 2.5;

pub fn wall(shaper: &mut Shaper, block: &Block, size: Vec3, site: &Site) {
    let tall = block.position.y + size.y / 2.0 > TALL;
    let stone = matt(WALL);
    shaper.brick(Vec3::ZERO, size, stone.shade(if tall { 1.5 } else { 0.9 }));
    let top = outline(Rect::from_center_size(Vec2::ZERO, size.xz()))
        .map(|at| vec3(at.x, size.y / 2.0, at.y));
    let trim = neon(site.theme.trim);
    for edge @ Edge { from, to, .. } in site.edges(block, top) {
        let span = (to - from).abs() + COPING.x;
        shaper.brick(from.midpoint(to), span.with_y(COPING.y), stone.shade(2.4));
        let over = Vec3::Y * (COPING.y / 2.0 + 0.01);
        shaper.stroke(from + over, to + over, Vec3::Y, 0.125, trim);

        let (out, height) = (edge.outward(), size.y.min(2.4));
        if edge.beyond == Beyond::Void && size.y > 1.5 {
            edge.parts(4.0)
                .for_each(|(from, to)| buttress(shaper, from.midpoint(to), out, height, site));
        }
        if tall {
            let down = out * 0.02 - Vec3::Y * 0.9;
            shaper.stroke(from + down, to + down, out, 0.16, trim.shade(0.6));
        }
        if edge.beyond == Beyond::Lower && size.y > 1.0 {
            for (from, to) in edge.parts(2.0) {
                let down = out * 0.01 - Vec3::Y * if tall { 1.9 } else { 0.65 };
                shaper.stroke(
                    from.lerp(to, 0.27) + down,
                    from.lerp(to, 0.73) + down,
                    out,
                    0.6,
                    stone.shade(2.3),
                );
            }
        }
    }
}

/// A rib on an outer wall, with a lamp.
fn buttress(shaper: &mut Shaper, top: Vec3, out: Vec3, height: f32, site: &Site) {
    let centre = top + out * 0.1 - Vec3::Y * (height / 2.0 + 0.35);
    shaper.brick(centre, [0.6, height, 0.6], matt(WALL).shade(2.0));
    let lamp = centre + out * 0.31;
    shaper.stroke(lamp, lamp - Vec3::Y * height * 0.25, out, 0.2, neon(site.theme.glow));
}
