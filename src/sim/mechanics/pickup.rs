//! Things that a player collects by touching them.

use crate::data::PickupEffect;
use bevy::prelude::*;
use serde::Serialize;

use super::{Countdown, Despawning, Health, Shield};
use crate::{
    data::{Pickup, tuning::Tuning},
    sim::{
        Clock, Seat, SimEvent, SimEvents,
        physics::{Contact, PhysicsQuery},
        seconds,
        weapons::WeaponSlots,
    },
};

/// Gives its gift to the first player to touch it.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Collectible(pub Pickup);

pub(super) fn collect(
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
    // One that was passed within a step has only a contact; one that was left underfoot has none.
    let touched = contacts.read().map(|contact| (contact.this, contact.other));
    let underfoot = seated.iter().flat_map(|player| {
        physics.state().sensors_around(player).map(move |sensor| (sensor, player))
    });
    let mut taken = Vec::new();
    for (token, player) in touched.chain(underfoot) {
        let (Ok((&Collectible(pickup), pose)), Ok((&seat, mut health, slots))) =
            (pickups.get(token), players.get_mut(player))
        else {
            continue;
        };
        if taken.contains(&token) {
            continue;
        }
        match pickup.def().effect {
            PickupEffect::AddTime => {
                if let Some(countdown) = &mut countdown {
                    countdown.0 = countdown.0 + seconds(tuning.pickup.time);
                }
            }
            // It is left for when it is needed.
            PickupEffect::Repair if health.left >= health.full => continue,
            PickupEffect::Repair => {
                health.left = (health.left + tuning.pickup.repair).min(health.full)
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
        taken.push(token);
        commands.entity(token).insert(Despawning::Silent);
        events.push(SimEvent::PickedUp { seat, pickup, at: pose.translation });
    }
}
