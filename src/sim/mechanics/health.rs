//! The one path for damage.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Age, Fate};
use crate::{
    data::Kind,
    sim::{Blame, Cause, Clock, Event, Events, Id, Seat, Ticks},
};

/// How much more damage a thing can take.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Health {
    /// What is left.
    pub left: f32,
    /// What it started with.
    pub full: f32,
}

impl Health {
    /// What is left, from 0 to 1.
    pub fn share(self) -> f32 {
        self.left / self.full
    }
}

/// Stops all damage but that of a fall or a crushing.
#[derive(Component, Debug, Serialize)]
pub struct Shield {
    /// The first tick that it no longer covers.
    pub until: Ticks,
}

/// When its health runs out it is not destroyed, but starts to use up its lifetime.
#[derive(Component, Debug)]
pub struct Volatile;

/// Asks for a thing to be hurt.
#[derive(Message, Debug, Clone, Copy)]
pub struct Damage {
    /// Which thing. One without health is not affected.
    pub target: Entity,
    /// By how much.
    pub amount: f32,
    /// By what.
    pub cause: Cause,
    /// By whom.
    pub blame: Blame,
}

pub(super) fn take_damage(
    mut commands: Commands,
    clock: Res<Clock>,
    mut damage: MessageReader<Damage>,
    mut targets: Query<(
        &mut Health,
        &mut Blame,
        &Id,
        &Kind,
        &Transform,
        Option<&Seat>,
        Option<&Shield>,
        Has<Volatile>,
    )>,
    mut events: ResMut<Events>,
) {
    for &Damage { target, amount, cause, blame } in damage.read() {
        let Ok((mut health, mut last, &id, &kind, pose, seat, shield, volatile)) =
            targets.get_mut(target)
        else {
            continue;
        };
        if health.left <= 0.0 || amount <= 0.0 {
            continue;
        }
        let (at, seat) = (pose.translation, seat.copied());
        let shielded = shield.is_some_and(|shield| clock.now < shield.until);
        if shielded && !matches!(cause, Cause::Fall | Cause::Crush) {
            events.push(Event::Deflected { id, at });
            continue;
        }
        let damage = amount.min(health.left);
        health.left -= damage;
        if blame.by.is_some() {
            *last = blame.passed_on();
        }
        events.push(Event::Hit { id, kind, seat, at, damage, cause, blame });
        if health.left <= 0.0 {
            events.push(Event::Destroyed { id, kind, seat, at, cause, blame });
            match volatile {
                true => commands.entity(target).insert(Age::default()),
                false => commands.entity(target).insert(Fate::Destroyed),
            };
        }
    }
}
