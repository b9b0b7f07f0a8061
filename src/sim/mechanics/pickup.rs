//! Things that a player collects by touching them.

use bevy::prelude::*;
use serde::Serialize;

use super::{Countdown, Fate, Health, Shield};
use crate::{
    data::{Pickup, tuning::Tuning},
    sim::{Clock, Event, Events, Seat, physics::Contact, seconds, weapons::Armament},
};

/// Gives its gift to the first player to touch it.
#[derive(Component, Debug, Serialize)]
pub struct Collectible(pub Pickup);

pub(super) fn collect(
    mut commands: Commands,
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut contacts: MessageReader<Contact>,
    pickups: Query<(&Collectible, &Transform)>,
    mut players: Query<(&Seat, &mut Health, Option<&mut Armament>)>,
    mut countdown: Option<ResMut<Countdown>>,
    mut events: ResMut<Events>,
) {
    let mut taken = Vec::new();
    for contact in contacts.read() {
        let (Ok((&Collectible(pickup), pose)), Ok((&seat, mut health, armament))) =
            (pickups.get(contact.this), players.get_mut(contact.other))
        else {
            continue;
        };
        if taken.contains(&contact.this) {
            continue;
        }
        match pickup {
            Pickup::Time => {
                if let Some(countdown) = &mut countdown {
                    countdown.0 = countdown.0 + seconds(tuning.pickup.time);
                }
            }
            // It is left for when it is needed.
            Pickup::Repair if health.left >= health.full => continue,
            Pickup::Repair => health.left = (health.left + tuning.pickup.repair).min(health.full),
            Pickup::Shield => {
                commands
                    .entity(contact.other)
                    .insert(Shield { until: clock.now + seconds(tuning.pickup.shield) });
            }
            _ => match (armament, pickup.weapon()) {
                (Some(mut armament), Some(weapon)) => armament.stock(weapon, &tuning),
                (Some(mut armament), None) => armament.upgrade(),
                // A ball has no use for it, and leaves it.
                (None, _) => continue,
            },
        }
        taken.push(contact.this);
        commands.entity(contact.this).insert(Fate::Vanished);
        events.push(Event::PickedUp { seat, pickup, at: pose.translation });
    }
}
