//! Pickups, which a player collects by touching them.

use bevy::prelude::*;
use serde::Serialize;

use super::{Countdown, Despawning, Health, Shield};
use crate::{
    data::{Pickup, PickupEffect, tuning::Tuning},
    sim::{
        Clock, Seat, SimEvent, SimEvents,
        physics::{Contact, PhysicsQuery},
        seconds,
        weapons::WeaponSlots,
    },
};

/// Applies its effect to the first player to touch it.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Collectible(pub Pickup);

pub(super) fn collect_pickups(
    mut commands: Commands,
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    physics: PhysicsQuery,
    mut contacts: MessageReader<Contact>,
    seated: Query<Entity, With<Seat>>,
    pickups: Query<(&Collectible, &Transform)>,
    mut players: Query<(&Seat, &mut Health, Option<&mut WeaponSlots>)>,
    mut countdown: Option<ResMut<Countdown>>,
    mut events: ResMut<SimEvents>,
) {
    // A pickup that was crossed within one step has a contact but no overlap. One that the player
    // could not use at first, and still overlaps, has no new contact.
    let touched = contacts.read().map(|contact| (contact.this, contact.other));
    let overlapping = seated
        .iter()
        .flat_map(|player| physics.state().overlapping(player).map(move |sensor| (sensor, player)));

    let mut collected = Vec::new();
    for (collectible, player) in touched.chain(overlapping) {
        let Ok((&Collectible(pickup), pose)) = pickups.get(collectible) else { continue };
        let Ok((&seat, mut health, slots)) = players.get_mut(player) else { continue };
        if collected.contains(&collectible) {
            continue;
        }

        match pickup.def().effect {
            PickupEffect::AddTime => {
                if let Some(countdown) = &mut countdown {
                    countdown.0 = countdown.0 + seconds(tuning.pickup.time);
                }
            }
            // A player at full health leaves it for later.
            PickupEffect::Repair if health.left >= health.full => continue,
            PickupEffect::Repair => {
                health.left = (health.left + tuning.pickup.repair).min(health.full);
            }
            PickupEffect::Shield => {
                commands
                    .entity(player)
                    .insert(Shield { until: clock.now + seconds(tuning.pickup.shield) });
            }
            // A ball has no weapons, and leaves these.
            PickupEffect::Give(weapon) => {
                let Some(mut slots) = slots else { continue };
                slots.stock(weapon, &tuning);
            }
            PickupEffect::Upgrade => {
                let Some(mut slots) = slots else { continue };
                slots.upgrade();
            }
        }

        collected.push(collectible);
        commands.entity(collectible).insert(Despawning::Silent);
        events.push(SimEvent::PickedUp { seat, pickup, at: pose.translation });
    }
}
