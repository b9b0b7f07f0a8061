//! Meshes for the static scenery, merged into chunks so that a large level takes few draw calls. A
//! chunk is built when it first comes into view, and hidden while it is beyond the fog.

mod floor;
mod neighbours;
mod stands;
mod track;
mod wall;

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

use self::neighbours::Neighbours;
use super::{
    material::{FOG_END, MaterialKind, Materials},
    mesh_builder::FlatMeshBuilder,
    models,
};
use crate::{
    Kind,
    client::{
        camera::CameraRig,
        common::FrameSet,
        source::{CollisionWorld, RoundScoped, ViewState},
    },
    data::level::{Block, Shape, Surface},
    sim::{Id, Scenery},
};

/// The side of a chunk, in metres.
const CHUNK_SIZE: f32 = 48.0;
/// A chunk this far out of view may still cast a shadow into it.
const SHADOW_MARGIN: f32 = 16.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(stands::plugin)
        .init_round_resource::<Chunks>()
        .add_systems(Update, (assign_chunks, build_and_cull_chunks).chain().in_set(FrameSet::Show));
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ChunkKey {
    square: [i32; 2],
    /// Hazards use another material than blocks, so they have chunks of their own.
    hazards: bool,
}

#[derive(Resource, Default)]
struct Chunks {
    scenery: Arc<Scenery>,
    all: BTreeMap<ChunkKey, Chunk>,
}

struct Chunk {
    blocks: Vec<(Id, Block, Option<Kind>)>,
    bounds: Aabb3d,
    /// `None` until its mesh is built.
    entity: Option<Entity>,
}

impl Chunk {
    fn block_positions(&self) -> impl Iterator<Item = (Id, Vec3)> {
        self.blocks.iter().map(|(id, block, _)| (*id, block.position))
    }
}

/// Sorts the scenery into chunks whenever it changes. Unchanged chunks keep their meshes.
fn assign_chunks(mut commands: Commands, view: Res<ViewState>, mut chunks: ResMut<Chunks>) {
    if Arc::ptr_eq(&chunks.scenery, &view.scenery) {
        return;
    }

    let mut all: BTreeMap<ChunkKey, Chunk> = default();
    for entry @ (_, block, kind) in &view.scenery.blocks {
        let square = (block.position.xz() / CHUNK_SIZE + 0.5).floor().as_ivec2();
        let bounds = bounds(block);
        let key = ChunkKey { square: square.to_array(), hazards: *kind == Some(Kind::Box) };
        let chunk = all.entry(key).or_insert(Chunk { blocks: Vec::new(), bounds, entity: None });
        chunk.bounds = chunk.bounds.merge(&bounds);
        chunk.blocks.push(entry.clone());
    }

    for (key, old) in &chunks.all {
        if let Some(new) = all.get_mut(key)
            && new.block_positions().eq(old.block_positions())
        {
            new.entity = old.entity;
        } else if let Some(entity) = old.entity {
            commands.entity(entity).despawn();
        }
    }
    *chunks = Chunks { scenery: view.scenery.clone(), all };
}

fn bounds(block: &Block) -> Aabb3d {
    match &block.shape {
        Shape::Box(size) | Shape::Ramp(size) => Aabb3d::new(Vec3::ZERO, *size / 2.0),
        Shape::Ribbon(ribbon) => {
            let widest = ribbon.frames.iter().map(|frame| frame.width).fold(0.0, f32::max);
            Aabb3d::from_point_cloud(
                Isometry3d::IDENTITY,
                ribbon.frames.iter().map(|frame| frame.position),
            )
            .grow(Vec3::splat(widest))
        }
    }
    .transformed_by(block.position, block.rotation)
}

fn build_and_cull_chunks(
    mut commands: Commands,
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    materials: Res<Materials>,
    mut chunks: ResMut<Chunks>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut visibilities: Query<&mut Visibility>,
) {
    let camera = rig.pose.translation;
    for (key, chunk) in &mut chunks.all {
        let near = camera.distance(chunk.bounds.closest_point(camera).into())
            < rig.distance + FOG_END + SHADOW_MARGIN;
        let sphere = chunk.bounds.bounding_sphere();

        if let Some(entity) = chunk.entity
            && let Ok(mut visibility) = visibilities.get_mut(entity)
        {
            visibility.set_if_neq(if near { Visibility::Inherited } else { Visibility::Hidden });
        } else if near && rig.may_see(sphere.center.into(), sphere.radius() + SHADOW_MARGIN) {
            let neighbours = Neighbours::new(&view, &collision);
            let (mut builder, material) = if key.hazards {
                (FlatMeshBuilder::for_stripes(), MaterialKind::Stripes)
            } else {
                (FlatMeshBuilder::default(), MaterialKind::Tiles)
            };
            for (_, block, kind) in &chunk.blocks {
                add_block(&mut builder, block, *kind, &neighbours);
            }
            let mesh = Mesh3d(meshes.add(builder.finish()));
            chunk.entity = Some(commands.spawn((mesh, materials.get(material), view.scope())).id());
        }
    }
}

fn add_block(
    builder: &mut FlatMeshBuilder,
    block: &Block,
    kind: Option<Kind>,
    neighbours: &Neighbours,
) {
    let transform = Transform::from_translation(block.position).with_rotation(block.rotation);
    builder.with_transform(transform, |builder| match (&block.shape, kind) {
        (&Shape::Box(size), Some(kind)) => models::prop(builder, kind, size),
        (&Shape::Box(size), None) if block.surface == Surface::Wall => {
            wall::wall(builder, block, size, neighbours)
        }
        (&Shape::Box(size) | &Shape::Ramp(size), _) => {
            floor::floor(builder, block, size, neighbours)
        }
        (Shape::Ribbon(ribbon), _) => track::track(builder, ribbon, block, neighbours),
    });
}
