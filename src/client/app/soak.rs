//! Restarts a level again and again in the whole client, to find entity and asset leaks.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use serde::Serialize;

use super::{DisplayOptions, RoundSource, launch};
use crate::{Fault, Setup, client::source::Driver};

/// Frames that each round is played for, at a tenth of a second each.
const FRAMES_PER_ROUND: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct ObjectCounts {
    pub entities: usize,
    /// Meshes and images.
    pub assets: usize,
}

/// Calls `measure` with the number of restarts so far, after each of them.
pub(crate) fn restart_repeatedly(
    setup: &Setup,
    times: u32,
    display: DisplayOptions,
    mut measure: impl FnMut(u32, ObjectCounts),
) -> Result<(), Fault> {
    let mut app = launch::off_screen(Some(RoundSource::start(setup, Driver::Autopilot)), display)?;
    app.finish();
    app.cleanup();
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(12));

    for restarts in 0..=times {
        for _ in 0..FRAMES_PER_ROUND {
            app.update();
        }
        let world = app.world_mut();
        let assets =
            world.resource::<Assets<Mesh>>().len() + world.resource::<Assets<Image>>().len();
        let entities = world.entities().count_spawned() as usize;
        measure(restarts, ObjectCounts { entities, assets });
        world.resource_mut::<RoundSource>().restart();
    }
    Ok(())
}
