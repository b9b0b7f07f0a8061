//! What never moves. It is reported once, and again only when it changes.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Id, Phase, Size, Tick, Track};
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
            cache.outdated = true
        })
        .add_observer(|_: On<Remove, StaticGeometry>, mut cache: ResMut<SceneryCache>| {
            cache.outdated = true
        })
        .add_systems(PostStartup, update_scenery)
        .add_systems(Tick, update_scenery.in_set(Phase::Publish));
}

/// Marks what belongs to the [`Scenery`] and not to each snapshot.
#[derive(Component)]
pub(crate) struct StaticGeometry;

/// The middle of the course, from start to end.
#[derive(Resource, Debug, Default, Deref, DerefMut, Serialize)]
pub(crate) struct Route(pub Vec<Waypoint>);

/// Everything fixed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scenery {
    /// Each fixed thing as a block, with its kind if it is an object, in the order of their ids.
    pub blocks: Vec<(Id, Block, Option<Kind>)>,
    /// The middle of the course, if there is one.
    pub route: Vec<Waypoint>,
    /// The lowest and highest corner of a box round all blocks, if there are any.
    pub bounds: Option<(Vec3, Vec3)>,
}

#[derive(Resource, Default)]
pub(super) struct SceneryCache {
    pub scenery: Arc<Scenery>,
    outdated: bool,
}

impl Scenery {
    /// Scenery of these blocks, which are in the order of their ids.
    pub fn new(blocks: Vec<(Id, Block, Option<Kind>)>, route: Vec<Waypoint>) -> Self {
        let corners = blocks.iter().flat_map(|(_, block, _)| block.corners());
        let bounds =
            corners.map(|corner| (corner, corner)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        Self { blocks, route, bounds }
    }

    /// Whether it has this very block, unchanged.
    pub(crate) fn contains(&self, entry: &(Id, Block, Option<Kind>)) -> bool {
        let index = self.blocks.binary_search_by_key(&entry.0, |other| other.0);
        index.is_ok_and(|index| self.blocks[index] == *entry)
    }

    /// The scenery of `world`. It is the same `Arc` until something fixed comes or goes.
    pub fn of(world: &World) -> &Arc<Self> {
        &world.resource::<SceneryCache>().scenery
    }
}

/// Brings the scenery up to date between two ticks.
pub(crate) fn refresh_scenery(world: &mut World) {
    world
        .run_system_cached(update_scenery)
        .expect("the survey needs only resources of its own plugin");
}

fn update_scenery(
    mut cache: ResMut<SceneryCache>,
    route: Res<Route>,
    blocks: Query<(&Id, &Block)>,
    objects: Query<(&Id, &Kind, &Transform, &Size), With<StaticGeometry>>,
) {
    if !cache.outdated {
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
    *cache =
        SceneryCache { scenery: Arc::new(Scenery::new(blocks, route.0.clone())), outdated: false };
}
