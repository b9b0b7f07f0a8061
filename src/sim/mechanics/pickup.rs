//! Things that a player collects by touching them.

use bevy::prelude::*;
use serde::Serialize;

use super::{Countdown, Fate, Health, Shield};
use crate::{
    data::{Pickup, tuning::Tuning},
    sim::{
        Clock, Event, Events, Seat,
        physics::{Contact, Space},
        seconds,
        weapons::Armament,
    },
};

/// Gives its gift to the first player to touch it.
#[derive(Component, Debug, Serialize)]
pub struct Collectible(pub Pickup);

pub(super) fn collect(
    mut commands: Commands,
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    space: Space,
    mut contacts: MessageReader<Contact>,
    seated: Query<Entity, With<Seat>>,
    pickups: Query<(&Collectible, &Transform)>,
    mut players: Query<(&Seat, &mut Health, Option<&mut Armament>)>,
    mut countdown: Option<ResMut<Countdown>>,
    mut events: ResMut<Events>,
) {
    // One that was passed within a step has only a contact; one that was left underfoot has none.
    let touched = contacts.read().map(|contact| (contact.this, contact.other));
    let underfoot = seated.iter().flat_map(|player| {
        space.probe().sensors_around(player).map(move |sensor| (sensor, player))
    });
    let mut taken = Vec::new();
    for (token, player) in touched.chain(underfoot) {
        let (Ok((&Collectible(pickup), pose)), Ok((&seat, mut health, armament))) =
            (pickups.get(token), players.get_mut(player))
        else {
            continue;
        };
        if taken.contains(&token) {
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
                    .entity(player)
                    .insert(Shield { until: clock.now + seconds(tuning.pickup.shield) });
            }
            _ => match (armament, pickup.weapon()) {
                (Some(mut armament), Some(weapon)) => armament.stock(weapon, &tuning),
                (Some(mut armament), None) => armament.upgrade(),
                // A ball has no use for it, and leaves it.
                (None, _) => continue,
            },
        }
        taken.push(token);
        commands.entity(token).insert(Fate::Vanished);
        events.push(Event::PickedUp { seat, pickup, at: pose.translation });
    }
}
