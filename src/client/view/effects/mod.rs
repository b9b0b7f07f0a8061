//! Effects that outlive their cause. Each has a life, fades, and is removed, and their number is capped.

mod decals;
mod events;
mod explosion;
mod particles;
mod trails;
mod vignette;
mod weapons;

use crate::client::source::{Mirror, RoundScoped};
use bevy::prelude::*;

use crate::client::common::FrameSet;

pub(crate) fn plugin(app: &mut App) {
    app.init_round_resource::<particles::Particles>()
        .init_round_resource::<decals::Decals>()
        .register_required_components::<Mirror, trails::LastTrailPoint>()
        .add_systems(
            Update,
            (events::react, trails::leave, decals::draw, particles::draw, vignette::draw)
                .chain()
                .in_set(FrameSet::Show),
        );
}
