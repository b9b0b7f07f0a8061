//! One client entity for each thing in the snapshot. Models and effects add their components to it.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{RoundScoped, ViewState, view_state};
use crate::{
    client::common::FrameSet,
    sim::{Id, Thing},
};

pub(super) fn plugin(app: &mut App) {
    app.init_round_resource::<MirrorIndex>()
        .add_systems(Update, sync.after(view_state::interpolate).in_set(FrameSet::Sync));
}

/// A thing as this frame draws it. Its entity also has its [`Id`], and is despawned with it.
#[derive(Component, Deref)]
#[require(Transform)]
pub(crate) struct Mirror(Thing);

/// Finds the mirror of a thing that an event names.
#[derive(Resource, Default)]
pub(crate) struct MirrorIndex(BTreeMap<Id, Entity>);

impl MirrorIndex {
    pub(crate) fn get(&self, id: Id) -> Option<Entity> {
        self.0.get(&id).copied()
    }
}

fn sync(
    mut commands: Commands,
    view: Res<ViewState>,
    mut index: ResMut<MirrorIndex>,
    mut mirrors: Query<(Entity, &mut Mirror, &mut Transform)>,
) {
    for (entity, mut mirror, mut transform) in &mut mirrors {
        if let Some(&thing) = view.interpolated.thing(mirror.id) {
            mirror.0 = thing;
            transform.set_if_neq(Transform::from_translation(thing.position));
        } else {
            index.0.remove(&mirror.id);
            commands.entity(entity).despawn();
        }
    }

    for &thing in &view.interpolated.things {
        index.0.entry(thing.id).or_insert_with(|| {
            let transform = Transform::from_translation(thing.position);
            commands.spawn((thing.id, Mirror(thing), transform, view.scope())).id()
        });
    }
}
