//! Visual effects that outlive their cause: particles, decals and the damage vignette.

mod cross_section;
mod decals;
mod events;
mod explosion;
mod particles;
mod trails;
mod vignette;
mod weapons;

use super::sprites::SpriteSet;
use bevy::prelude::*;

use crate::client::source::{Mirror, RoundScoped};

pub(crate) fn plugin(app: &mut App) {
    app.init_round_resource::<particles::Particles>()
        .init_round_resource::<decals::Decals>()
        .register_required_components::<Mirror, trails::LastTrailPoint>()
        .add_systems(
            Update,
            (
                events::spawn_effects,
                trails::spawn_trails,
                decals::draw,
                particles::draw,
                cross_section::draw,
                vignette::draw,
            )
                .chain()
                .in_set(SpriteSet::Effects),
        );
}
