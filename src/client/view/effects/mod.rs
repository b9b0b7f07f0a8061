//! Effects that outlive their cause. Each has a life, fades, and is removed, and their number is capped.

mod blast;
mod bursts;
mod marks;
mod particles;
mod vignette;
mod wakes;
mod weapons;

use bevy::prelude::*;

use crate::client::{Frame, stage::Opened};

pub fn plugin(app: &mut App) {
    app.init_resource::<particles::Particles>()
        .init_resource::<marks::Marks>()
        .init_resource::<wakes::Wakes>()
        .add_systems(
            Update,
            (
                clear.run_if(on_message::<Opened>),
                bursts::react,
                wakes::leave,
                marks::draw,
                particles::draw,
                vignette::draw,
            )
                .chain()
                .in_set(Frame::Show),
        );
}

fn clear(
    mut particles: ResMut<particles::Particles>,
    mut marks: ResMut<marks::Marks>,
    mut wakes: ResMut<wakes::Wakes>,
) {
    (*particles, *marks, *wakes) = default();
}
