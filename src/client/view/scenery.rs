//! Meshes for all that is fixed, merged by area so that a large level is a few draws.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{
    material::{Finish, Finishes},
    models,
    palette::{self, Theme},
    shaper::{Paint, Shaper, matt, neon},
};
use crate::{
    Kind,
    client::{Frame, Stage},
    data::level::{Block, Face, Ribbon, Shape, Surface},
    sim::{Id, Scenery},
};

/// The side of the squares by which scenery is merged.
const CHUNK: f32 = 48.0;
const TILE: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, rebuild.in_set(Frame::Show));
}

/// A square of the level, and whether this is its hazards or its blocks.
type ChunkKey = ([i32; 2], bool);

#[derive(Default)]
struct Built {
    round: u32,
    scenery: Arc<Scenery>,
    chunks: BTreeMap<ChunkKey, (Vec<(Id, Vec3)>, Entity)>,
}

fn rebuild(
    mut commands: Commands,
    stage: Res<Stage>,
    finishes: Res<Finishes>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Local<Built>,
) {
    if Arc::ptr_eq(&built.scenery, &stage.scenery) {
        return;
    }
    let mut wanted: BTreeMap<ChunkKey, Vec<&(Id, Block, Option<Kind>)>> = default();
    for entry @ (_, block, kind) in &stage.scenery.blocks {
        let square = (block.position.xz() / CHUNK + 0.5).floor().as_ivec2();
        wanted.entry((square.to_array(), *kind == Some(Kind::Box))).or_default().push(entry);
    }
    let same_round = std::mem::replace(&mut built.round, stage.serial) == stage.serial;
    built.scenery = stage.scenery.clone();
    built.chunks.retain(|key, (ids, entity)| {
        let unchanged =
            same_round && wanted.get(key).is_some_and(|blocks| contents(blocks) == *ids);
        if !unchanged {
            commands.entity(*entity).despawn();
        }
        unchanged
    });

    let theme = Theme::from(&*stage);
    // Tiles line up with the corner of the first block, and so with the cells of a map.
    let grid = stage
        .scenery
        .blocks
        .first()
        .and_then(|(_, block, _)| block.corners().next())
        .unwrap_or_default();
    for (key @ (_, hazards), blocks) in wanted {
        built.chunks.entry(key).or_insert_with(|| {
            let mut shaper = if hazards { Shaper::for_stripes() } else { Shaper::default() };
            for (_, block, kind) in &blocks {
                let place =
                    Transform::from_translation(block.position).with_rotation(block.rotation);
                shaper.within(place, |shaper| match (&block.shape, kind) {
                    (&Shape::Box(size), Some(kind)) => models::prop(shaper, *kind, size),
                    (&Shape::Box(size), None) if block.surface == Surface::Wall => {
                        wall(shaper, size, theme)
                    }
                    (Shape::Ribbon(ribbon), _) => track(shaper, ribbon, block.surface, theme),
                    (&Shape::Box(size), None) => floor(shaper, block, size, 1.0, grid, theme),
                    (&Shape::Ramp(size), _) => floor(shaper, block, size, -1.0, grid, theme),
                });
            }
            let material = finishes.get(if hazards { Finish::Stripes } else { Finish::Tiles });
            let entity = commands.spawn((Mesh3d(meshes.add(shaper.finish())), material)).id();
            (contents(&blocks), entity)
        });
    }
}

/// What tells one state of a chunk from another.
fn contents(blocks: &[&(Id, Block, Option<Kind>)]) -> Vec<(Id, Vec3)> {
    blocks.iter().map(|(id, block, _)| (*id, block.position)).collect()
}

fn deck(surface: Surface, theme: Theme) -> (Paint, f32) {
    match surface {
        Surface::Floor | Surface::Wall => (matt(theme.floor), TILE),
        Surface::Ice => (matt(palette::ICE).shade(0.6), TILE * 2.0),
        Surface::Mud => (matt(palette::MUD), TILE / 4.0),
    }
}

fn wall(shaper: &mut Shaper, size: Vec3, theme: Theme) {
    let stone = matt(theme.wall);
    let bevel = (size.min_element() * 0.2).min(0.14);
    shaper.bevelled(Vec3::ZERO, size, bevel, stone.shade(1.25), stone.shade(4.2));
    if size.y > 0.8 {
        shaper.brick(
            [0.0, size.y / 2.0 - 0.4, 0.0],
            (size + 0.03).with_y(0.09),
            neon(theme.trim).shade(0.8),
        );
    }
}

/// A tiled top whose near edge is at `near` times half its height: 1 for a box, -1 for a ramp.
fn floor(shaper: &mut Shaper, block: &Block, size: Vec3, near: f32, grid: Vec3, theme: Theme) {
    let mut top =
        [vec3(1.0, near, 1.0), vec3(1.0, 1.0, -1.0), vec3(-1.0, 1.0, -1.0), vec3(-1.0, near, 1.0)]
            .map(|signs| signs * size / 2.0);
    let (paint, tile) = deck(block.surface, theme);
    // What is raised is lighter, so that height reads from above.
    let raised = (block.position.y + size.y / 2.0).clamp(0.0, 1.0) * f32::from(size.y < 3.0);
    shaper.tiled(
        &top,
        top.map(|corner| (corner + block.position - grid).xz() / tile),
        paint.shade(1.0 + raised * if near < 0.0 { 0.45 } else { 0.9 }),
    );
    let bottom = |corner: Vec3| corner.with_y(-size.y / 2.0);
    shaper.hull_face(&mut top.map(bottom), Vec3::ZERO, matt(theme.wall));
    for _ in 0..4 {
        let (left, right) = (top[0], top[1]);
        let under = |corner: Vec3| corner.with_y((corner.y - 0.1).max(-size.y / 2.0));
        shaper.face(&[left, under(left), under(right), right], neon(theme.trim).shade(0.6));
        shaper.face(&[under(left), bottom(left), bottom(right), under(right)], matt(theme.wall));
        top.rotate_left(1);
    }
}

fn track(shaper: &mut Shaper, ribbon: &Ribbon, surface: Surface, theme: Theme) {
    let (paint, tile) = deck(surface, theme);
    for quad in ribbon.quads() {
        match quad.face {
            Face::Deck => shaper.tiled(&quad.corners, quad.coordinates.map(|at| at / tile), paint),
            Face::Trim => shaper.face(&quad.corners, neon(theme.trim).shade(0.8)),
            Face::Shell => shaper.face(&quad.corners, matt(theme.wall).shade(1.5)),
        }
    }
}
