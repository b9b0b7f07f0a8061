//! The one way out of the world.

use bevy::prelude::*;
use serde::Serialize;

/// Marks a thing for removal at the end of this tick. Until then, other mechanics react to it.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Despawning {
    /// Its lifetime ran out.
    Expired,
    /// It hit what it was meant to.
    Spent,
    /// Its health ran out.
    Destroyed,
    /// It goes without a trace: it left the world, or was collected or deleted.
    Silent,
}

pub(super) fn despawn_marked(mut commands: Commands, fated: Query<Entity, With<Despawning>>) {
    for entity in &fated {
        commands.entity(entity).despawn();
    }
}
