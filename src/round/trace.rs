//! Writes a CSV trace of objects: position, velocity and health at each tick.

use std::io::Write;

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::Round;
use crate::{
    data::Kind,
    sim::{Id, Seat, SimEvent, Thing, Ticks},
};

const COLUMNS: [&str; 9] = ["tick", "name", "x", "y", "z", "vx", "vy", "vz", "health"];
const FURTHER_COLUMNS: [&str; 10] =
    ["id", "kind", "qx", "qy", "qz", "qw", "wx", "wy", "wz", "mass"];

/// What a trace follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TraceScope {
    /// The objects that have a name.
    Named,
    /// Those and all that can move, with further columns for rotation, spin and mass.
    All,
}

/// Writes `tick,name,x,y,z,vx,vy,vz,health` rows.
pub struct Trace<W: Write> {
    writer: csv::Writer<W>,
    scope: TraceScope,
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
        Self::with_scope(round, TraceScope::Named, output)
    }

    /// The same for any scope.
    pub fn with_scope(round: &Round, scope: TraceScope, output: W) -> csv::Result<Self> {
        let mut writer = csv::Writer::from_writer(output);
        let further = if scope == TraceScope::All { &FURTHER_COLUMNS[..] } else { &[] };
        writer.write_record(COLUMNS.iter().chain(further))?;
        let mut trace = Self { writer, scope, objects: Vec::new(), newest: Id(0), row_count: 0 };
        trace.add_new_objects(round.world());
        Ok(trace)
    }

    fn add_new_objects(&mut self, world: &World) {
        let Some(mut objects) = world.try_query_filtered::<(Entity, &Id), With<Kind>>() else {
            return;
        };
        let mut new: Vec<_> = objects.iter(world).filter(|&(_, &id)| id > self.newest).collect();
        new.sort_unstable_by_key(|&(_, &id)| id);
        for (entity, &id) in new {
            self.newest = id;
            let seat = world.get(entity).copied();
            // A player who has come back is already there.
            if seat.is_some() && self.objects.iter().any(|object| object.seat == seat) {
                continue;
            }
            let moves = self.scope == TraceScope::All && world.get::<Velocity>(entity).is_some();
            let name = match (world.get::<Name>(entity), Thing::of(world, entity)) {
                (Some(name), _) => escape_csv_formula(name),
                (None, Some(thing)) if moves => default_name(&thing),
                _ => continue,
            };
            self.objects.push(TracedObject { entity, name, seat });
        }
    }

    /// Writes a row for each traced object that still exists.
    pub fn record(&mut self, round: &Round) -> csv::Result<()> {
        let world = round.world();
        let has_spawned =
            round.events().iter().any(|event| matches!(event, SimEvent::Spawned { .. }));
        if has_spawned || self.scope == TraceScope::All {
            self.add_new_objects(world);
        }
        let mut objects = std::mem::take(&mut self.objects);
        objects.retain(|object| object.seat.is_some() || world.get_entity(object.entity).is_ok());
        for TracedObject { entity, name, seat } in &mut objects {
            if let Some(seat) = *seat
                && world.get_entity(*entity).is_err()
            {
                *entity = vehicle_of(world, seat).unwrap_or(*entity);
            }
            if let Some(thing) = Thing::of(world, *entity) {
                self.write_row(round.now(), name, &thing, Some(thing.angular_velocity))?;
            }
        }
        self.objects = objects;
        Ok(())
    }

    /// Writes the row of a thing from a replay's stored frames, which hold no spin.
    pub(crate) fn record_stored(
        &mut self,
        now: Ticks,
        name: Option<&str>,
        thing: &Thing,
    ) -> csv::Result<()> {
        let moves = thing.kind.is_loose() || thing.mover.is_some() || thing.velocity != Vec3::ZERO;
        match name {
            Some(name) => self.write_row(now, &escape_csv_formula(name), thing, None),
            None if moves && self.scope == TraceScope::All => {
                self.write_row(now, &default_name(thing), thing, None)
            }
            None => Ok(()),
        }
    }

    fn write_row(
        &mut self,
        now: Ticks,
        name: &str,
        thing: &Thing,
        spin: Option<Vec3>,
    ) -> csv::Result<()> {
        self.row_count += 1;
        let health = thing.health.map(|health| health.left);
        let usual = (now.0, name, thing.position.to_array(), thing.velocity.to_array(), health);
        if self.scope == TraceScope::Named {
            return self.writer.serialize(usual);
        }
        let spin = [0, 1, 2].map(|axis| spin.map(|spin| spin[axis].to_degrees()));
        let further = (thing.id.0, thing.kind.name(), thing.rotation.to_array(), spin, thing.mass);
        self.writer.serialize((usual, further))
    }

    /// Flushes the output, and returns the number of rows without the header.
    pub fn finish(mut self) -> std::io::Result<usize> {
        self.writer.flush()?;
        Ok(self.row_count)
    }
}

/// `player#1`, or a kind with an id such as `grenade#57`.
fn default_name(thing: &Thing) -> String {
    match thing.seat {
        Some(seat) => format!("player#{}", seat.index() + 1),
        None => format!("{}#{}", thing.kind.name(), thing.id.0),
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
