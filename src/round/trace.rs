//! Writes a CSV trace of the named objects: position, velocity and health at each tick.

use std::io::Write;

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::Round;
use crate::sim::{Id, Seat, SimEvent, mechanics::Health};

/// Writes `tick,name,x,y,z,vx,vy,vz,health` rows.
pub struct Trace<W: Write> {
    writer: csv::Writer<W>,
    objects: Vec<TracedObject>,
    /// The highest id among them.
    newest: Id,
    row_count: usize,
}

struct TracedObject {
    entity: Entity,
    name: String,
    /// Finds a player again after a respawn, which makes a new entity.
    seat: Option<Seat>,
}

impl<W: Write> Trace<W> {
    /// Writes the header row, and collects the named objects of `round`.
    pub fn new(round: &Round, output: W) -> csv::Result<Self> {
        let mut writer = csv::Writer::from_writer(output);
        writer.write_record(["tick", "name", "x", "y", "z", "vx", "vy", "vz", "health"])?;
        let mut trace = Self { writer, objects: Vec::new(), newest: Id(0), row_count: 0 };
        trace.add_new_objects(round);
        Ok(trace)
    }

    fn add_new_objects(&mut self, round: &Round) {
        let Some(mut names) = round.world().try_query::<(Entity, &Name, &Id)>() else { return };
        for (entity, name, &id) in names.iter(round.world()).sort::<&Id>() {
            let seat = round.world().get(entity).copied();
            // A player who has come back is already there.
            if id > self.newest
                && (seat.is_none() || self.objects.iter().all(|object| object.seat != seat))
            {
                self.objects.push(TracedObject { entity, name: escape_csv_formula(name), seat });
                self.newest = id;
            }
        }
    }

    /// Writes a row for each traced object that still exists.
    pub fn record(&mut self, round: &Round) -> csv::Result<()> {
        if round.events().iter().any(|event| matches!(event, SimEvent::Spawned { .. })) {
            self.add_new_objects(round);
        }
        for TracedObject { entity, name, seat } in &mut self.objects {
            if let Some(seat) = *seat
                && round.world().get_entity(*entity).is_err()
            {
                *entity = vehicle_of(round.world(), seat).unwrap_or(*entity);
            }
            let Ok(object) = round.world().get_entity(*entity) else { continue };
            let position =
                object.get::<Transform>().map_or(Vec3::ZERO, |transform| transform.translation);
            let velocity = object.get::<Velocity>().map_or(Vec3::ZERO, |velocity| velocity.linear);
            let health = object.get::<Health>().map(|health| health.left);
            self.writer.serialize((
                round.now().0,
                &name,
                position.to_array(),
                velocity.to_array(),
                health,
            ))?;
            self.row_count += 1;
        }
        Ok(())
    }

    /// Flushes the output, and returns the number of rows without the header.
    pub fn finish(mut self) -> std::io::Result<usize> {
        self.writer.flush()?;
        Ok(self.row_count)
    }
}

fn vehicle_of(world: &World, seat: Seat) -> Option<Entity> {
    let mut players = world.try_query::<(Entity, &Seat)>()?;
    players.iter(world).find(|&(_, &other)| other == seat).map(|(entity, _)| entity)
}

/// Escapes `text` against CSV injection, so that a spreadsheet never runs it as a formula.
pub(crate) fn escape_csv_formula(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}
