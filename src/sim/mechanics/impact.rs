//! Damage from hard contact with a box or a flying crate.

use bevy::prelude::*;
use serde::Serialize;

use super::Damage;
use crate::{
    data::{Kind, tuning::Tuning},
    sim::{Attribution, Cause, Clock, Ticks, physics::Contact, seconds},
};

/// Hurts a vehicle that it meets, the more the faster they close along the contact normal.
#[derive(Component, Debug, Serialize)]
pub(crate) struct ImpactDamage {
    /// Up to this closing speed it does nothing.
    pub harmless_speed: f32,
    /// Damage for each m/s above that.
    pub damage: f32,
}

/// What a vehicle has paid for its latest collision.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct ImpactCooldown {
    paid: f32,
    until: Ticks,
}

pub(super) fn bruise(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut contacts: MessageReader<Contact>,
    hazards: Query<(&ImpactDamage, &Kind, Option<&Attribution>)>,
    mut vehicles: Query<&mut ImpactCooldown>,
    mut damage: MessageWriter<Damage>,
) {
    for contact in contacts.read() {
        let (Ok((harmful, &kind, attribution)), Ok(mut bruise)) =
            (hazards.get(contact.this), vehicles.get_mut(contact.other))
        else {
            continue;
        };
        // A rebound, or a second box in the same wall, is the same collision: only its excess counts.
        let paid = if clock.now <= bruise.until { bruise.paid } else { 0.0 };
        let cost = (contact.speed - harmful.harmless_speed) * harmful.damage;
        if cost > paid {
            *bruise = ImpactCooldown {
                paid: cost,
                until: clock.now + seconds(tuning.combat.impact_grace),
            };
            let attribution = attribution.copied().unwrap_or_default();
            damage.write(Damage {
                target: contact.other,
                amount: cost - paid,
                cause: Cause::Impact(kind),
                attribution,
                from: None,
            });
        }
    }
}
