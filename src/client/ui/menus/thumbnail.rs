//! A small plan of a level, for choosing it by.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::{
    Kind, Level,
    client::view::{Theme, outline, palette, portrait},
    data::level::{Category, Face, Shape, Surface},
    sim::Seat,
};

const SIZE: UVec2 = UVec2::new(372, 140);

/// Draws plans, and keeps those that it has drawn.
#[derive(SystemParam)]
pub(crate) struct Thumbnails<'w, 's> {
    images: ResMut<'w, Assets<Image>>,
    /// By the hash of the level's text.
    drawn: Local<'s, HashMap<u64, Handle<Image>>>,
}

impl Thumbnails<'_, '_> {
    pub(crate) fn of(&mut self, level: &Level) -> Handle<Image> {
        let key = xxhash_rust::xxh3::xxh3_64(level.source.text.as_bytes());
        self.drawn.entry(key).or_insert_with(|| self.images.add(draw(&patches(level)))).clone()
    }
}

/// A convex outline, anticlockwise or not, and its colour.
type Patch = ([Vec2; 4], Color);

fn square(centre: Vec2, size: Vec2) -> [Vec2; 4] {
    outline(Rect::from_center_size(centre, size))
}

fn bounds(points: impl IntoIterator<Item = Vec2>) -> Rect {
    points.into_iter().fold(Rect::EMPTY, |bounds, point| bounds.union_point(point))
}

fn colour(kind: Kind) -> Option<Color> {
    Some(match kind {
        kind if kind.is_player() => palette::seat(Seat::One),
        Kind::Crate => palette::WOOD,
        Kind::Brick => palette::BRICK,
        Kind::Bunker | Kind::Boost => palette::MEND,
        Kind::Goal | Kind::Pickup(_) => palette::PRIZE,
        Kind::Platform | Kind::Bumper => palette::TEXT,
        Kind::Pad | Kind::Checkpoint | Kind::Gate | Kind::Ruler => return None,
        _ => palette::HAZARD,
    })
}

/// Back to front.
fn patches(level: &Level) -> Vec<Patch> {
    // An endless arena still has a fixed floor to show.
    let is_generated = level.mode.is_arcade() || !level.layout.route.is_empty();
    if level.category == Category::Endless && is_generated {
        endless(Theme::of(level).trim)
    } else if level.mode.is_arcade() {
        cast(level)
    } else {
        layout(level)
    }
}

/// The sign for infinity, for a level that is made up as it goes.
fn endless(colour: Color) -> Vec<Patch> {
    let along = |step: f32| {
        let (sin, cos) = ops::sin_cos(TAU * step / 64.0);
        vec2(cos, sin * cos) * 20.0 / (1.0 + sin * sin)
    };
    let piece = |step: u8| {
        let [from, to] = [0.0, 1.0].map(|on| {
            let at = f32::from(step) + on;
            (along(at), (along(at + 0.1) - along(at - 0.1)).perp().normalize() * 1.6)
        });
        ([from.0 + from.1, from.0 - from.1, to.0 - to.1, to.0 + to.1], colour)
    };
    // Clear corners leave a margin round it.
    [(square(Vec2::ZERO, vec2(60.0, 26.0)), Color::NONE)]
        .into_iter()
        .chain((0..64).map(piece))
        .collect()
}

/// An arcade level has no layout to show, so its craft and its last few kinds of enemy stand for it.
fn cast(level: &Level) -> Vec<Patch> {
    let mut kinds: Vec<Kind> = level
        .layout
        .objects
        .iter()
        .map(|object| object.kind)
        .filter(|kind| kind.is_player())
        .take(1)
        .collect();
    let mut enemies: Vec<_> =
        level.waves.iter().flatten().rev().filter(|kind| kind.is_hostile()).collect();
    enemies.sort_by_key(|kind| !kind.is_boss());
    for &kind in enemies {
        if !kinds.contains(&kind) && kinds.len() < 4 {
            kinds.push(kind);
        }
    }
    let (mut patches, mut left) = (Vec::new(), 0.0);
    for kind in kinds {
        let facets = portrait(kind);
        let bounds = bounds(facets.iter().flat_map(|(corners, _)| *corners));
        let scale = if kind.is_boss() { 5.5 } else { 3.0 } / bounds.size().max_element();
        let centre = vec2(left + bounds.width() * scale / 2.0, 0.0);
        let place = |corner: Vec2| centre + (corner - bounds.center()) * vec2(scale, -scale);
        patches.extend(
            facets.into_iter().map(|([a, b, c], colour)| ([a, b, c, c].map(place), colour)),
        );
        left += bounds.width() * scale + 0.8;
    }
    patches
        .insert(0, (square(vec2(left / 2.0 - 0.4, -0.5), vec2(left.max(15.0), 5.6)), Color::NONE));
    patches
}

fn layout(level: &Level) -> Vec<Patch> {
    let (mut patches, theme) = (Vec::new(), Theme::of(level));
    let mut blocks: Vec<_> = level.layout.blocks.iter().collect();
    blocks.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    for block in blocks {
        let paint = match block.surface {
            Surface::Floor if matches!(block.shape, Shape::Ribbon(_)) => theme.trim.darker(0.15),
            Surface::Floor => {
                palette::FLOOR.lighter(block.position.y.clamp(-0.6, 0.0) * 0.2 + 0.12)
            }
            Surface::Wall => theme.trim.darker(0.15),
            Surface::Ice => palette::ICE,
            Surface::Mud => palette::MUD,
        };
        let flat = |corner: Vec3| (block.position + block.rotation * corner).xz();
        match &block.shape {
            Shape::Box(size) | Shape::Ramp(size) => patches.push((
                square(Vec2::ZERO, size.xz()).map(|corner| flat(corner.extend(0.0).xzy())),
                paint,
            )),
            Shape::Ribbon(ribbon) => patches.extend(
                ribbon
                    .quads()
                    .iter()
                    .filter(|quad| quad.face == Face::Deck)
                    .map(|quad| (quad.corners.map(flat), paint)),
            ),
        }
    }
    let least = if level.layout.route.is_empty() { 1.4 } else { 3.0 };

    patches.extend(level.layout.objects.iter().filter_map(|object| {
        Some((
            square(
                object.position.xz(),
                object.size.xz().clamp(Vec2::splat(least), Vec2::splat(4.0)),
            ),
            colour(object.kind)?,
        ))
    }));
    patches
}

fn draw(patches: &[Patch]) -> Image {
    let corners = || patches.iter().flat_map(|(corners, _)| *corners);
    let turned = |turn: Vec2| bounds(corners().map(|corner| turn.rotate(corner)));
    let fit =
        |turn: &Vec2| ((SIZE.as_vec2() - 4.0) / turned(*turn).size().max(Vec2::ONE)).min_element();
    // A long course is turned to lie along the picture.
    let turns = (1..8u8).map(|eighth| Vec2::from_angle(f32::from(eighth) * TAU / 16.0));
    let turn = turns
        .filter(|turn| fit(turn) > fit(&Vec2::X) * 1.15)
        .max_by(|a, b| fit(a).total_cmp(&fit(b)))
        .unwrap_or(Vec2::X);
    let (scale, centre) = (fit(&turn), turned(turn).center());

    let extent = Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 };
    let mut pixels = vec![[0; 4]; SIZE.element_product() as usize];
    for (corners, colour) in patches {
        let corners =
            corners.map(|corner| (turn.rotate(corner) - centre) * scale + SIZE.as_vec2() / 2.0);
        let area = bounds(corners);
        let (low, high, colour) = (
            area.min.floor().as_uvec2(),
            area.max.ceil().as_uvec2().min(SIZE),
            colour.to_srgba().to_u8_array(),
        );
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let sides = [0, 1, 2, 3].map(|index| {
                (corners[(index + 1) % 4] - corners[index])
                    .perp_dot(UVec2::new(x, y).as_vec2() + 0.5 - corners[index])
            });
            if sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0) {
                pixels[(y * SIZE.x + x) as usize] = colour;
            }
        }
    }
    Image::new(
        extent,
        TextureDimension::D2,
        pixels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
