//! Damage from hard contact with a box or a flying crate.

use bevy::prelude::*;
use serde::Serialize;

use super::Damage;
use crate::{
    data::{Kind, tuning::Tuning},
    sim::{Attribution, Cause, Clock, Ticks, physics::Contact, seconds},
};

/// Damages a vehicle that it hits, by more the faster they close along the contact normal.
#[derive(Component, Debug, Serialize)]
pub(crate) struct ImpactDamage {
    /// Up to this closing speed it does nothing.
    pub harmless_speed: f32,
    /// Damage for each m/s above that.
    pub damage: f32,
}

/// The damage that a vehicle took from its latest collision, and until when that collision lasts.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct ImpactCooldown {
    damage_taken: f32,
    until: Ticks,
}

pub(super) fn deal_impact_damage(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut contacts: MessageReader<Contact>,
    hazards: Query<(&ImpactDamage, &Kind, Option<&Attribution>)>,
    mut vehicles: Query<&mut ImpactCooldown>,
    mut damage: MessageWriter<Damage>,
) {
    for contact in contacts.read() {
        let Ok((impact, &kind, attribution)) = hazards.get(contact.this) else { continue };
        let Ok(mut cooldown) = vehicles.get_mut(contact.other) else { continue };

        // A rebound, or a second box in the same wall, is the same collision: only its excess counts.
        let damage_taken = if clock.now <= cooldown.until { cooldown.damage_taken } else { 0.0 };
        let total_damage = (contact.speed - impact.harmless_speed) * impact.damage;
        if total_damage > damage_taken {
            *cooldown = ImpactCooldown {
                damage_taken: total_damage,
                until: clock.now + seconds(tuning.combat.impact_grace),
            };
            let attribution = attribution.copied().unwrap_or_default();
            damage.write(Damage {
                target: contact.other,
                amount: total_damage - damage_taken,
                cause: Cause::Impact(kind),
                attribution,
                from: None,
            });
        }
    }
}
