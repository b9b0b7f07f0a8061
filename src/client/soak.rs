//! Restarts a level again and again in the whole client, to show that nothing piles up.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use serde::Serialize;

use super::{Display, Driver, Session, launch};
use crate::{Fault, Setup};

/// Frames that each round is played for, at a tenth of a second each.
const FRAMES_PER_ROUND: usize = 6;

/// How much the client holds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Holdings {
    /// Entities in its world.
    pub entities: usize,
    /// Meshes and images.
    pub assets: usize,
}

/// Calls `measure` with the number of restarts so far, after each of them.
pub fn restart(
    setup: &Setup,
    times: u32,
    display: Display,
    mut measure: impl FnMut(u32, Holdings),
) -> Result<(), Fault> {
    let mut app = launch::off_screen(Some(Session::new(setup, Driver::Autopilot)), display)?;
    app.finish();
    app.cleanup();
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(12));
    for restarts in 0..=times {
        (0..FRAMES_PER_ROUND).for_each(|_| app.update());
        let world = app.world_mut();
        let assets =
            world.resource::<Assets<Mesh>>().len() + world.resource::<Assets<Image>>().len();
        measure(restarts, Holdings { entities: world.entities().count_spawned() as usize, assets });
        let mut session = world.resource_mut::<Session>();
        *session = session.again();
    }
    Ok(())
}
