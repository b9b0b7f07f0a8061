//! What a shot does when it touches something.

use bevy::prelude::*;
use serde::Serialize;

use super::{Damage, Fate};
use crate::{
    data::Kind,
    sim::{Blame, Cause, Controls, physics::Contact},
};

/// A shot. The collision table has already ruled out its own side.
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub enum Projectile {
    /// Bounces off everything but a vehicle.
    Bouncing,
    /// Hurts the first thing that it touches.
    Striking {
        /// By this much.
        damage: f32,
    },
}

pub(super) fn strike(
    mut commands: Commands,
    mut contacts: MessageReader<Contact>,
    shots: Query<(&Projectile, &Kind, &Blame)>,
    vehicles: Query<(), With<Controls>>,
    mut damage: MessageWriter<Damage>,
) {
    let mut spent = Vec::new();
    for contact in contacts.read() {
        let Ok((&projectile, &kind, &blame)) = shots.get(contact.this) else { continue };
        match projectile {
            Projectile::Bouncing if !vehicles.contains(contact.other) => continue,
            _ if spent.contains(&contact.this) => continue,
            Projectile::Bouncing => {}
            Projectile::Striking { damage: amount } => {
                damage.write(Damage {
                    target: contact.other,
                    amount,
                    cause: Cause::Impact(kind),
                    blame,
                });
            }
        }
        spent.push(contact.this);
        commands.entity(contact.this).insert(Fate::Spent);
    }
}
