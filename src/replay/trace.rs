//! Traces a replay: exactly if it verifies, and otherwise from its stored frames.

use std::{
    collections::HashMap,
    io::{self, Write},
    sync::Arc,
};

use bevy::prelude::*;

use super::{Playback, Replay};
use crate::{
    Round, Ticks,
    round::Trace,
    sim::{Id, Snapshot, Thing},
};

/// A stored position is within this many metres of the real one.
const STORED_PRECISION: f32 = 0.02;

impl Replay {
    /// Simulates it again. The rows are those that the recorded round would have given.
    pub(crate) fn trace_simulated(&self, trace: &mut Trace<impl Write>) -> io::Result<()> {
        let mut written = Ok(());
        let rerun = self.rerun_with(self.length(), |round| {
            if written.is_ok() {
                written = trace.record(round);
            }
        });
        rerun.map_err(io::Error::other)?;
        Ok(written?)
    }

    /// Reads its frames. `start` is its round at tick 0, which has the names.
    pub(crate) fn trace_stored(
        &self,
        start: &Round,
        trace: &mut Trace<impl Write>,
    ) -> io::Result<()> {
        let mut playback = Playback::new(Arc::new(self.clone()));
        let names = stored_names(start.world(), &playback.snapshot(Ticks(0)));
        let mut seat_names = HashMap::new();
        for now in (1..=self.length().0).map(Ticks) {
            for thing in &playback.snapshot(now).things {
                let mut name = names.get(&thing.id).copied();
                // A player who comes back has a new id.
                if let Some(seat) = thing.seat {
                    name = *seat_names.entry(seat).or_insert(name);
                }
                trace.record_stored(now, name, thing)?;
            }
        }
        Ok(())
    }
}

/// Another version may have given other ids, so objects are matched by kind and place.
fn stored_names<'a>(world: &'a World, first_frame: &Snapshot) -> HashMap<Id, &'a str> {
    let mut names = HashMap::new();
    let Some(mut named) = world.try_query::<(Entity, &Name)>() else { return names };
    for (entity, name) in named.iter(world) {
        let Some(object) = Thing::of(world, entity) else { continue };
        let is_same = |thing: &&Thing| {
            thing.kind == object.kind && thing.position.distance(object.position) < STORED_PRECISION
        };
        let stored = first_frame
            .thing(object.id)
            .filter(is_same)
            .or_else(|| first_frame.things.iter().find(is_same));
        if let Some(thing) = stored {
            names.insert(thing.id, name.as_str());
        }
    }
    names
}
