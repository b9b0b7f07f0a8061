//! A CSV record of the named objects, tick by tick.

use std::io::Write;

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::Round;
use crate::sim::{Id, Seat, mechanics::Health};

/// Writes `tick,name,x,y,z,vx,vy,vz,health` rows.
pub struct Trace<W: Write> {
    rows: csv::Writer<W>,
    named: Vec<Named>,
    written: usize,
}

struct Named {
    entity: Entity,
    name: String,
    /// A player who is destroyed may come back as another entity.
    seat: Option<Seat>,
}

impl<W: Write> Trace<W> {
    /// Writes the heading, and notes which objects of `round` have names.
    pub fn new(round: &Round, output: W) -> csv::Result<Self> {
        let mut rows = csv::Writer::from_writer(output);
        rows.write_record(["tick", "name", "x", "y", "z", "vx", "vy", "vz", "health"])?;
        let mut named = Vec::new();
        if let Some(mut names) = round.world().try_query::<(Entity, &Name, &Id)>() {
            let in_order = names.iter(round.world()).sort::<&Id>();
            for (entity, name, _) in in_order {
                let seat = round.world().get(entity).copied();
                named.push(Named { entity, name: csv_text(name), seat });
            }
        }
        Ok(Self { rows, named, written: 0 })
    }

    /// Writes a row for each of them that still exists.
    pub fn record(&mut self, round: &Round) -> csv::Result<()> {
        for Named { entity, name, seat } in &mut self.named {
            if let Some(seat) = *seat
                && round.world().get_entity(*entity).is_err()
            {
                *entity = vehicle_of(round.world(), seat).unwrap_or(*entity);
            }
            let Ok(object) = round.world().get_entity(*entity) else { continue };
            let position = object.get::<Transform>().map_or(Vec3::ZERO, |pose| pose.translation);
            let velocity = object.get::<Velocity>().map_or(Vec3::ZERO, |velocity| velocity.linear);
            let health = object.get::<Health>().map(|health| health.left);
            self.rows.serialize((
                round.now().0,
                &name,
                position.to_array(),
                velocity.to_array(),
                health,
            ))?;
            self.written += 1;
        }
        Ok(())
    }

    /// Writes out what is still buffered, and says how many rows there are under the heading.
    pub fn finish(mut self) -> std::io::Result<usize> {
        self.rows.flush()?;
        Ok(self.written)
    }
}

fn vehicle_of(world: &World, seat: Seat) -> Option<Entity> {
    let mut players = world.try_query::<(Entity, &Seat)>()?;
    players.iter(world).find(|&(_, &other)| other == seat).map(|(entity, _)| entity)
}

/// `text` as a CSV field that a spreadsheet shows, and never runs as a formula.
pub(crate) fn csv_text(text: &str) -> String {
    let runs =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if runs { format!("'{text}") } else { text.to_owned() }
}
