//! Level thumbnails for level select, rasterised on the CPU.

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
    client::view::{Theme, icon_triangles, palette, rect_corners},
    data::level::{Category, RibbonFace, Shape, Surface},
    sim::Seat,
};

const SIZE: UVec2 = UVec2::new(372, 140);

/// Draws thumbnails, and caches them.
#[derive(SystemParam)]
pub(crate) struct Thumbnails<'w, 's> {
    images: ResMut<'w, Assets<Image>>,
    /// Keyed by the hash of the level's text.
    cache: Local<'s, HashMap<u64, Handle<Image>>>,
}

impl Thumbnails<'_, '_> {
    pub(crate) fn of(&mut self, level: &Level) -> Handle<Image> {
        let key = xxhash_rust::xxh3::xxh3_64(level.source.text.as_bytes());
        self.cache.entry(key).or_insert_with(|| self.images.add(draw(&patches(level)))).clone()
    }
}

/// A convex quadrilateral of one colour, with either winding.
struct Patch {
    corners: [Vec2; 4],
    colour: Color,
}

impl Patch {
    /// An invisible rectangle. The image is fitted to all patches, so this leaves a margin.
    fn margin(centre: Vec2, size: Vec2) -> Self {
        Self { corners: rectangle(centre, size), colour: Color::NONE }
    }
}

fn rectangle(centre: Vec2, size: Vec2) -> [Vec2; 4] {
    rect_corners(Rect::from_center_size(centre, size))
}

fn bounds(points: impl IntoIterator<Item = Vec2>) -> Rect {
    points.into_iter().fold(Rect::EMPTY, |bounds, point| bounds.union_point(point))
}

fn kind_colour(kind: Kind) -> Option<Color> {
    Some(match kind {
        kind if kind.is_player() => palette::seat(Seat::One),
        Kind::Crate => palette::WOOD,
        Kind::Brick => palette::BRICK,
        Kind::Sphere | Kind::Slab | Kind::Cylinder => palette::STONE,
        Kind::Plate | Kind::Target => palette::HEAL,
        Kind::Bunker | Kind::Boost => palette::HEAL,
        Kind::Goal | Kind::Pickup(_) => palette::GOLD,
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
        infinity_sign(Theme::of(level).trim)
    } else if level.mode.is_arcade() {
        portraits(level)
    } else {
        top_down_map(level)
    }
}

/// Stands for a level that is generated as it is played.
fn infinity_sign(colour: Color) -> Vec<Patch> {
    let curve = |step: f32| {
        let (sin, cos) = ops::sin_cos(TAU * step / 64.0);
        vec2(cos, sin * cos) * 20.0 / (1.0 + sin * sin)
    };
    let half_width = |step: f32| (curve(step + 0.1) - curve(step - 0.1)).perp().normalize() * 1.6;
    let edges = |step: f32| [curve(step) + half_width(step), curve(step) - half_width(step)];

    let mut patches = vec![Patch::margin(Vec2::ZERO, vec2(60.0, 26.0))];
    for step in (0..64u8).map(f32::from) {
        let [from_left, from_right] = edges(step);
        let [to_left, to_right] = edges(step + 1.0);
        patches.push(Patch { corners: [from_left, from_right, to_right, to_left], colour });
    }
    patches
}

/// An arcade level has no layout to show, so its craft and its last few kinds of enemy stand for it.
fn portraits(level: &Level) -> Vec<Patch> {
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

    let mut patches = Vec::new();
    let mut left = 0.0;
    for kind in kinds {
        let triangles = icon_triangles(kind);
        let bounds = bounds(triangles.iter().flat_map(|(corners, _)| *corners));
        let scale = if kind.is_boss() { 5.5 } else { 3.0 } / bounds.size().max_element();
        let centre = vec2(left + bounds.width() * scale / 2.0, 0.0);
        let place = |corner: Vec2| centre + (corner - bounds.center()) * vec2(scale, -scale);
        for ([a, b, c], colour) in triangles {
            patches.push(Patch { corners: [a, b, c, c].map(place), colour });
        }
        left += bounds.width() * scale + 0.8;
    }
    patches.insert(0, Patch::margin(vec2(left / 2.0 - 0.4, -0.5), vec2(left.max(15.0), 5.6)));
    patches
}

fn top_down_map(level: &Level) -> Vec<Patch> {
    let theme = Theme::of(level);
    let mut patches = Vec::new();
    let mut blocks: Vec<_> = level.layout.blocks.iter().collect();
    blocks.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    for block in blocks {
        let colour = match block.surface {
            Surface::Floor if matches!(block.shape, Shape::Ribbon(_)) => theme.trim.darker(0.15),
            Surface::Floor => {
                palette::FLOOR.lighter(block.position.y.clamp(-0.6, 0.0) * 0.2 + 0.12)
            }
            Surface::Wall => theme.trim.darker(0.15),
            Surface::Ice => palette::ICE,
            Surface::Mud => palette::MUD,
        };
        let to_map = |corner: Vec3| (block.position + block.rotation * corner).xz();
        match &block.shape {
            Shape::Box(size) | Shape::Ramp(size) => {
                let corners =
                    rectangle(Vec2::ZERO, size.xz()).map(|corner| to_map(corner.extend(0.0).xzy()));
                patches.push(Patch { corners, colour });
            }
            Shape::Ribbon(ribbon) => {
                for quad in ribbon.quads().iter().filter(|quad| quad.face == RibbonFace::Deck) {
                    patches.push(Patch { corners: quad.corners.map(to_map), colour });
                }
            }
        }
    }

    let min_size = if level.layout.route.is_empty() { 1.4 } else { 3.0 };
    for object in &level.layout.objects {
        if let Some(colour) = kind_colour(object.kind) {
            let size = object.size.xz().clamp(Vec2::splat(min_size), Vec2::splat(4.0));
            patches.push(Patch { corners: rectangle(object.position.xz(), size), colour });
        }
    }
    patches
}

fn draw(patches: &[Patch]) -> Image {
    let corners = || patches.iter().flat_map(|patch| patch.corners);
    let rotated_bounds = |rotation: Vec2| bounds(corners().map(|corner| rotation.rotate(corner)));
    let scale_to_fit = |rotation: &Vec2| {
        ((SIZE.as_vec2() - 4.0) / rotated_bounds(*rotation).size().max(Vec2::ONE)).min_element()
    };
    // A long course is rotated to lie along the image.
    let rotation = (1..8u8)
        .map(|eighth| Vec2::from_angle(f32::from(eighth) * TAU / 16.0))
        .filter(|rotation| scale_to_fit(rotation) > scale_to_fit(&Vec2::X) * 1.15)
        .max_by(|a, b| scale_to_fit(a).total_cmp(&scale_to_fit(b)))
        .unwrap_or(Vec2::X);
    let scale = scale_to_fit(&rotation);
    let centre = rotated_bounds(rotation).center();

    let mut pixels = vec![[0; 4]; SIZE.element_product() as usize];
    for patch in patches {
        let corners = patch
            .corners
            .map(|corner| (rotation.rotate(corner) - centre) * scale + SIZE.as_vec2() / 2.0);
        fill_quad(&mut pixels, corners, patch.colour);
    }
    Image::new(
        Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        pixels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// Sets each pixel whose centre is on the same side of all four edges.
fn fill_quad(pixels: &mut [[u8; 4]], corners: [Vec2; 4], colour: Color) {
    let area = bounds(corners);
    let min = area.min.floor().as_uvec2();
    let max = area.max.ceil().as_uvec2().min(SIZE);
    let rgba = colour.to_srgba().to_u8_array();
    for y in min.y..max.y {
        for x in min.x..max.x {
            let sides = [0, 1, 2, 3].map(|index| {
                (corners[(index + 1) % 4] - corners[index])
                    .perp_dot(UVec2::new(x, y).as_vec2() + 0.5 - corners[index])
            });
            if sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0) {
                pixels[(y * SIZE.x + x) as usize] = rgba;
            }
        }
    }
}
