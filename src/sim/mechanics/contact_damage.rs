//! Vehicles that hurt their opponents by touching them, and the ward that answers that.

use bevy::prelude::*;
use serde::Serialize;

use super::Damage;
use crate::{
    data::{Kind, tuning::Tuning},
    sim::{Attribution, Cause, Controls, Id, Seat, Side, physics::Contact},
};

/// The damage done to each opponent touched.
#[derive(Component, Debug, Serialize)]
pub(crate) struct ContactDamage(pub f32);

/// Destroys the first opponent that touches it, takes nothing from that touch, and is then gone.
#[derive(Component, Debug)]
pub(crate) struct Ward;

pub(super) fn ram(
    mut commands: Commands,
    tuning: Res<Tuning>,
    mut contacts: MessageReader<Contact>,
    vehicles: Query<
        (&Id, &Kind, &Side, Option<&Seat>, Option<&ContactDamage>, Has<Ward>),
        With<Controls>,
    >,
    mut damage: MessageWriter<Damage>,
) {
    let mut spent = Vec::new();
    for contact in contacts.read() {
        let Ok([(&id, &kind, &side, seat, ram, warded), (_, _, &other_side, _, _, other_warded)]) =
            vehicles.get_many([contact.this, contact.other])
        else {
            continue;
        };
        let amount = match ram {
            _ if side == other_side || other_warded => continue,
            _ if warded && !spent.contains(&contact.this) => {
                spent.push(contact.this);
                commands.entity(contact.this).remove::<Ward>();
                tuning.orb.ward_damage
            }
            Some(ram) => ram.0,
            None => continue,
        };
        let attribution =
            Attribution { by: Some(id), seat: seat.copied(), side: Some(side), ..default() };
        damage.write(Damage {
            target: contact.other,
            amount,
            cause: Cause::Impact(kind),
            attribution,
            from: None,
        });
    }
}
