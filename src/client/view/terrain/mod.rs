//! Meshes for all that is fixed, merged by area so that a large level is a few draws. An area is
//! built when the camera first turns to it, and hidden while it is lost in the fog.

mod floor;
mod stands;
mod surroundings;
mod track;
mod wall;

use crate::client::source::{CollisionWorld, RoundScoped};
use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

use self::surroundings::Surroundings;
use super::{
    material::{FOG, MaterialKind, Materials},
    mesh_builder::MeshBuilder,
    models,
};
use crate::{
    Kind,
    client::{camera::CameraRig, common::FrameSet, source::ViewState},
    data::level::{Block, Shape, Surface},
    sim::{Id, Scenery},
};

/// The side of the squares by which scenery is merged.
const CHUNK: f32 = 48.0;
/// What is this far out of sight may still cast a shadow into it.
const MARGIN: f32 = 16.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(stands::plugin)
        .init_round_resource::<Chunks>()
        .add_systems(Update, (survey, reveal).chain().in_set(FrameSet::Show));
}

/// A square of the level, and whether this is its hazards or its blocks.
type ChunkKey = ([i32; 2], bool);

#[derive(Resource, Default)]
struct Chunks {
    scenery: Arc<Scenery>,
    all: BTreeMap<ChunkKey, Chunk>,
}

struct Chunk {
    blocks: Vec<(Id, Block, Option<Kind>)>,
    bounds: Aabb3d,
    built: Option<Entity>,
}

/// Sorts the scenery into chunks whenever it changes, and keeps the meshes of those that have not.
fn survey(mut commands: Commands, view: Res<ViewState>, mut chunks: ResMut<Chunks>) {
    if Arc::ptr_eq(&chunks.scenery, &view.scenery) {
        return;
    }
    let mut all: BTreeMap<ChunkKey, Chunk> = default();
    for entry @ (_, block, kind) in &view.scenery.blocks {
        let square = (block.position.xz() / CHUNK + 0.5).floor().as_ivec2();
        let bounds = bounds(block);
        let chunk = all.entry((square.to_array(), *kind == Some(Kind::Box))).or_insert(Chunk {
            blocks: Vec::new(),
            bounds,
            built: None,
        });
        chunk.bounds = chunk.bounds.merge(&bounds);
        chunk.blocks.push(entry.clone());
    }
    let places = |chunk: &Chunk| {
        chunk.blocks.iter().map(|(id, block, _)| (*id, block.position)).collect::<Vec<_>>()
    };
    for (key, old) in &chunks.all {
        match all.get_mut(key).filter(|new| places(new) == places(old)) {
            Some(new) => new.built = old.built,
            None => old.built.into_iter().for_each(|entity| commands.entity(entity).despawn()),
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

fn reveal(
    mut commands: Commands,
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    materials: Res<Materials>,
    mut chunks: ResMut<Chunks>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut visibilities: Query<&mut Visibility>,
) {
    let eye = rig.pose.translation;
    for (&(_, hazards), chunk) in &mut chunks.all {
        let near =
            eye.distance(chunk.bounds.closest_point(eye).into()) < rig.distance + FOG.1 + MARGIN;
        let sphere = chunk.bounds.bounding_sphere();
        if let Some(mut visibility) =
            chunk.built.and_then(|entity| visibilities.get_mut(entity).ok())
        {
            visibility.set_if_neq(if near { Visibility::Inherited } else { Visibility::Hidden });
        } else if near && rig.may_see(sphere.center.into(), sphere.radius() + MARGIN) {
            let surroundings = Surroundings::new(&view, &collision);
            let mut builder =
                if hazards { MeshBuilder::for_stripes() } else { MeshBuilder::default() };
            chunk
                .blocks
                .iter()
                .for_each(|(_, block, kind)| shape(&mut builder, block, *kind, &surroundings));
            let material =
                materials.get(if hazards { MaterialKind::Stripes } else { MaterialKind::Tiles });
            chunk.built = Some(
                commands.spawn((Mesh3d(meshes.add(builder.finish())), material, view.scope())).id(),
            );
        }
    }
}

fn shape(
    builder: &mut MeshBuilder,
    block: &Block,
    kind: Option<Kind>,
    surroundings: &Surroundings,
) {
    let place = Transform::from_translation(block.position).with_rotation(block.rotation);
    builder.within(place, |builder| match (&block.shape, kind) {
        (&Shape::Box(size), Some(kind)) => models::prop(builder, kind, size),
        (&Shape::Box(size), None) if block.surface == Surface::Wall => {
            wall::wall(builder, block, size, surroundings)
        }
        (&Shape::Box(size) | &Shape::Ramp(size), _) => {
            floor::floor(builder, block, size, surroundings)
        }
        (Shape::Ribbon(ribbon), _) => track::track(builder, ribbon, block, surroundings),
    });
}
