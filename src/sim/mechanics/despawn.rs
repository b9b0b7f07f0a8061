//! Deferred despawning: an entity is marked with a reason, and despawned at the end of the tick.

use bevy::prelude::*;
use serde::Serialize;

/// Marks an entity to despawn at the end of this tick. Until then, other mechanics react to it.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Despawning {
    /// Its lifetime ran out.
    Expired,
    /// It is a shot that hit something or was triggered.
    Spent,
    /// Its health ran out.
    Destroyed,
    /// No blast, burst or debris: it left the world, or was collected or deleted.
    Silent,
}

pub(super) fn despawn_marked(mut commands: Commands, marked: Query<Entity, With<Despawning>>) {
    for entity in &marked {
        commands.entity(entity).despawn();
    }
}
