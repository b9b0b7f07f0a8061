//! The one timer for everything that expires: fuses, bullets, lit barrels and debris.

use bevy::prelude::*;
use serde::Serialize;

use super::Despawning;
use crate::sim::Ticks;

/// How long a thing lasts once it has an [`Age`].
#[derive(Component, Debug, Serialize)]
pub(crate) struct Lifetime(pub Ticks);

/// How much of its [`Lifetime`] a thing has used.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct Age(pub Ticks);

pub(super) fn tick_lifetimes(
    mut commands: Commands,
    mut things: Query<(Entity, &mut Age, &Lifetime)>,
) {
    for (entity, mut age, lifetime) in &mut things {
        age.0 = age.0 + Ticks(1);
        if age.0 >= lifetime.0 {
            commands.entity(entity).insert_if_new(Despawning::Expired);
        }
    }
}
