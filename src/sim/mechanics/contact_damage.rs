//! Contact damage: vehicles that hurt opponents by touching them, and the ward that counters it.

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

/// A one-use shield that destroys the first opponent to touch it, and blocks that contact's damage.
#[derive(Component, Debug)]
pub(crate) struct Ward;

pub(super) fn deal_contact_damage(
    mut commands: Commands,
    tuning: Res<Tuning>,
    mut contacts: MessageReader<Contact>,
    vehicles: Query<
        (&Id, &Kind, &Side, Option<&Seat>, Option<&ContactDamage>, Has<Ward>),
        With<Controls>,
    >,
    mut damage: MessageWriter<Damage>,
) {
    // Removing a `Ward` is deferred, so the query still shows those that were used in this tick.
    let mut used_wards = Vec::new();
    for contact in contacts.read() {
        let Ok([attacker, target]) = vehicles.get_many([contact.this, contact.other]) else {
            continue;
        };
        let (&id, &kind, &side, seat, contact_damage, has_ward) = attacker;
        let (_, _, &target_side, _, _, target_has_ward) = target;
        if side == target_side || target_has_ward {
            continue;
        }

        let amount = if has_ward && !used_wards.contains(&contact.this) {
            used_wards.push(contact.this);
            commands.entity(contact.this).remove::<Ward>();
            tuning.orb.ward_damage
        } else if let Some(contact_damage) = contact_damage {
            contact_damage.0
        } else {
            continue;
        };
        let attribution = Attribution::of(id, seat.copied(), side);
        damage.write(Damage {
            target: contact.other,
            amount,
            cause: Cause::Impact(kind),
            attribution,
            from: None,
        });
    }
}
