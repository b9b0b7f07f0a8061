//! A small plan of a level, for choosing it by.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::{
    Kind, Level,
    client::view::palette::{self, Theme},
    data::level::{Face, Shape, Surface},
    sim::{Seat, mechanics::Field},
};

const SIZE: UVec2 = UVec2::new(300, 112);

/// Draws plans, and keeps those that it has drawn.
#[derive(SystemParam)]
pub struct Plans<'w, 's> {
    images: ResMut<'w, Assets<Image>>,
    /// By the hash of the level's text.
    drawn: Local<'s, HashMap<u64, Handle<Image>>>,
}

impl Plans<'_, '_> {
    pub fn of(&mut self, level: &Level) -> Handle<Image> {
        let key = xxhash_rust::xxh3::xxh3_64(level.source.text.as_bytes());
        self.drawn.entry(key).or_insert_with(|| self.images.add(draw(&patches(level)))).clone()
    }
}

/// A convex outline, anticlockwise or not, and its colour.
type Patch = ([Vec2; 4], Color);

fn square(centre: Vec2, size: Vec2) -> [Vec2; 4] {
    [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0)]
        .map(|signs| centre + signs * size / 2.0)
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
    let (arcade, theme) = (level.mode.is_arcade(), Theme::of(level));
    let mut patches = Vec::new();
    if arcade {
        // With no layout to show, the field and its largest wave stand for the level.
        patches.push((square(Vec2::ZERO, Field::HALF * 2.0), theme.horizon));
        let wave = level
            .waves
            .iter()
            .max_by_key(|wave| (wave.iter().any(|kind| kind.is_boss()), wave.len()));
        for (index, &kind) in
            (0u8..24).zip(wave.into_iter().flatten().rev()).filter(|(_, kind)| kind.is_hostile())
        {
            let place = if kind.is_boss() {
                vec2(12.0, 1.0)
            } else {
                vec2(f32::from(index % 8) * 5.0 - 17.5, f32::from(index / 8) * 4.0 - 10.0)
            };
            patches.push((square(place, kind.default_size().xy() * 1.2), palette::HAZARD));
        }
    }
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
    let flat = |point: Vec3| if arcade { vec2(point.x, -point.y) } else { point.xz() };
    patches.extend(level.layout.objects.iter().filter_map(|object| {
        Some((
            square(
                flat(object.position),
                flat(object.size).abs().clamp(Vec2::splat(least), Vec2::splat(4.0)),
            ),
            colour(object.kind)?,
        ))
    }));
    patches
}

fn draw(patches: &[Patch]) -> Image {
    let corners = || patches.iter().flat_map(|(corners, _)| *corners);
    let bounds = |turn: Vec2| {
        corners().fold(Rect::EMPTY, |bounds, corner| bounds.union_point(turn.rotate(corner)))
    };
    let fit =
        |turn: &Vec2| ((SIZE.as_vec2() - 4.0) / bounds(*turn).size().max(Vec2::ONE)).min_element();
    // A long course is turned to lie along the picture.
    let turns =
        (1..8u8).map(|eighth| Vec2::from_angle(f32::from(eighth) * std::f32::consts::FRAC_PI_8));
    let turn = turns
        .filter(|turn| fit(turn) > fit(&Vec2::X) * 1.15)
        .max_by(|a, b| fit(a).total_cmp(&fit(b)))
        .unwrap_or(Vec2::X);
    let (scale, centre) = (fit(&turn), bounds(turn).center());

    let extent = Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 };
    let mut pixels = vec![[0; 4]; SIZE.element_product() as usize];
    for (corners, colour) in patches {
        let corners =
            corners.map(|corner| (turn.rotate(corner) - centre) * scale + SIZE.as_vec2() / 2.0);
        let area = corners.into_iter().fold(Rect::EMPTY, |area, corner| area.union_point(corner));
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
