//! Meshes for all that is fixed, merged by area so that a large level is a few draws.

mod floor;
mod site;
mod stands;
mod track;
mod wall;

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use self::site::Site;
use super::{
    material::{Finish, Finishes},
    models,
    shaper::Shaper,
};
use crate::{
    Kind,
    client::{Frame, Session, Stage},
    data::level::{Block, Shape, Surface},
    sim::{Id, Scenery},
};

/// The side of the squares by which scenery is merged.
const CHUNK: f32 = 48.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(stands::plugin).add_systems(Update, rebuild.in_set(Frame::Show));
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
    session: Res<Session>,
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

    let site = Site::new(&stage.scenery, &session);
    for (key @ (_, hazards), blocks) in wanted {
        built.chunks.entry(key).or_insert_with(|| {
            let mut shaper = if hazards { Shaper::for_stripes() } else { Shaper::default() };
            blocks.iter().for_each(|(_, block, kind)| shape(&mut shaper, block, *kind, &site));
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

fn shape(shaper: &mut Shaper, block: &Block, kind: Option<Kind>, site: &Site) {
    let place = Transform::from_translation(block.position).with_rotation(block.rotation);
    shaper.within(place, |shaper| match (&block.shape, kind) {
        (&Shape::Box(size), Some(kind)) => models::prop(shaper, kind, size),
        (&Shape::Box(size), None) if block.surface == Surface::Wall => {
            wall::wall(shaper, block, size, site)
        }
        (&Shape::Box(size) | &Shape::Ramp(size), _) => floor::floor(shaper, block, size, site),
        (Shape::Ribbon(ribbon), _) => track::track(shaper, ribbon, block.surface, site.theme),
    });
}
