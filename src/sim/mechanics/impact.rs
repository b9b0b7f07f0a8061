//! Damage from hard contact: with a box, or with anything heavy and fast.

use bevy::prelude::*;
use serde::Serialize;

use super::{Damage, Health, LastHit, attribution::is_thrown};
use crate::{
    data::{Kind, tuning::Tuning},
    sim::{Attribution, Cause, Clock, Side, Ticks, physics::Contact, seconds, vehicles::TankDrive},
};

/// Whose speed counts in an impact, and what it hurts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Striker {
    /// Hurts vehicles, by the speed at which the two close.
    Hazard,
    /// Hurts anything, by its own speed. So driving into a boulder is safe.
    Prop,
    /// The same, but only while it has been thrown.
    ThrownTank,
}

/// Damages what it hits, by more the faster it goes along the contact normal.
#[derive(Component, Debug, Serialize)]
pub(crate) struct ImpactDamage {
    pub striker: Striker,
    /// Up to this speed it does nothing.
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
    strikers: Query<(&ImpactDamage, &Kind, Option<&Attribution>, Option<(&TankDrive, &LastHit)>)>,
    mut victims: Query<(Option<&mut ImpactCooldown>, Option<&Side>), With<Health>>,
    mut damage: MessageWriter<Damage>,
) {
    for contact in contacts.read() {
        let Ok((impact, &kind, attribution, tank)) = strikers.get(contact.this) else { continue };
        let Ok((cooldown, side)) = victims.get_mut(contact.other) else { continue };

        let own_speed = contact.speed.min(-contact.velocity.dot(contact.normal));
        let speed = match impact.striker {
            Striker::Hazard if cooldown.is_some() => contact.speed,
            Striker::Prop => own_speed,
            Striker::ThrownTank
                if tank.is_some_and(|(drive, hit)| is_thrown(drive, hit, contact.velocity)) =>
            {
                own_speed
            }
            Striker::Hazard | Striker::ThrownTank => continue,
        };
        let attribution = attribution.copied().unwrap_or_default();
        let is_friendly = impact.striker != Striker::Hazard
            && side.is_some()
            && side.copied() == attribution.side;
        let share = if is_friendly { tuning.combat.friendly_damage } else { 1.0 };
        let total_damage = (speed - impact.harmless_speed) * impact.damage * share;

        // A rebound, or a second box in the same wall, is the same collision: only its excess counts.
        let damage_taken = match &cooldown {
            Some(cooldown) if clock.now <= cooldown.until => cooldown.damage_taken,
            _ => 0.0,
        };
        if total_damage <= damage_taken {
            continue;
        }
        if let Some(mut cooldown) = cooldown {
            let until = clock.now + seconds(tuning.combat.impact_grace);
            *cooldown = ImpactCooldown { damage_taken: total_damage, until };
        }
        damage.write(Damage {
            target: contact.other,
            amount: total_damage - damage_taken,
            cause: Cause::Impact(kind),
            attribution,
            from: None,
        });
    }
}
