//! The static geometry of a round. It is kept out of snapshots, and cached until it changes.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Id, Phase, Size, Tick, Track, machines::Link};
use crate::data::{
    Kind,
    level::{Block, Waypoint},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SceneryCache>()
        .init_resource::<Route>()
        .track::<Route>()
        .track::<Block>()
        .add_observer(|_: On<Insert, StaticGeometry>, mut cache: ResMut<SceneryCache>| {
            cache.dirty = true
        })
        .add_observer(|_: On<Remove, StaticGeometry>, mut cache: ResMut<SceneryCache>| {
            cache.dirty = true
        })
        .add_observer(|_: On<Insert, Link>, mut cache: ResMut<SceneryCache>| cache.dirty = true)
        .add_observer(|_: On<Remove, Link>, mut cache: ResMut<SceneryCache>| cache.dirty = true)
        .add_systems(PostStartup, update_scenery)
        .add_systems(Tick, update_scenery.in_set(Phase::Publish));
}

/// Marks an entity that is listed in the [`Scenery`] and left out of snapshots.
#[derive(Component)]
pub(crate) struct StaticGeometry;

/// The centre line of the course, from start to end.
#[derive(Resource, Debug, Default, Deref, DerefMut, Serialize)]
pub(crate) struct Route(pub Vec<Waypoint>);

/// All the static geometry of a round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scenery {
    /// Each fixed thing as a block, with its kind if it is an object, in the order of their ids.
    pub blocks: Vec<(Id, Block, Option<Kind>)>,
    /// The centre line of the course, if there is one.
    pub route: Vec<Waypoint>,
    /// The joints and wires, in the order of their ids.
    #[serde(default)]
    pub links: Vec<Link>,
    /// The minimum and maximum corners of the bounding box of all blocks, if there are any.
    pub bounds: Option<(Vec3, Vec3)>,
}

#[derive(Resource, Default)]
pub(super) struct SceneryCache {
    pub scenery: Arc<Scenery>,
    dirty: bool,
}

impl Scenery {
    /// Scenery of these blocks, which are in the order of their ids.
    pub fn new(blocks: Vec<(Id, Block, Option<Kind>)>, route: Vec<Waypoint>) -> Self {
        let corners = blocks.iter().flat_map(|(_, block, _)| block.corners());
        let bounds = corners
            .map(|corner| (corner, corner))
            .reduce(|(min, max), (corner, _)| (min.min(corner), max.max(corner)));
        Self { blocks, route, bounds, links: Vec::new() }
    }

    /// Whether it has this block, unchanged.
    pub(crate) fn contains(&self, entry: &(Id, Block, Option<Kind>)) -> bool {
        let (id, ..) = entry;
        let index = self.blocks.binary_search_by_key(id, |&(id, ..)| id);
        index.is_ok_and(|index| self.blocks[index] == *entry)
    }

    /// The scenery of `world`. It is the same `Arc` until static geometry or a link is added or removed.
    pub fn of(world: &World) -> &Arc<Self> {
        &world.resource::<SceneryCache>().scenery
    }
}

/// Brings the scenery up to date between two ticks.
pub(crate) fn refresh_scenery(world: &mut World) {
    world
        .run_system_cached(update_scenery)
        .expect("`update_scenery` needs only resources of its own plugin");
}

fn update_scenery(
    mut cache: ResMut<SceneryCache>,
    route: Res<Route>,
    blocks: Query<(&Id, &Block)>,
    objects: Query<(&Id, &Kind, &Transform, &Size), With<StaticGeometry>>,
    links: Query<&Link>,
) {
    if !cache.dirty {
        return;
    }

    let as_block = |(&id, &kind, pose, size): (&Id, &Kind, &Transform, &Size)| {
        let block =
            Block { rotation: pose.rotation, ..Block::cuboid(pose.translation, size.0, default()) };
        (id, block, Some(kind))
    };
    let blocks = blocks.iter().map(|(&id, block)| (id, block.clone(), None));
    let mut blocks: Vec<_> = blocks.chain(objects.iter().map(as_block)).collect();
    blocks.sort_unstable_by_key(|&(id, ..)| id);
    let mut links: Vec<_> = links.iter().copied().collect();
    links.sort_unstable_by_key(|link| link.id);
    let scenery = Scenery { links, ..Scenery::new(blocks, route.0.clone()) };
    *cache = SceneryCache { scenery: Arc::new(scenery), dirty: false };
}
