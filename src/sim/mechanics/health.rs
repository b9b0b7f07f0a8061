//! The one path for damage.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Age, Despawning, Lifetime, attribution::LastHit};
use crate::{
    data::Kind,
    sim::{
        Attribution, Cause, Clock, Id, MatchState, Seat, SimEvent, SimEvents, Ticks, heading,
        vehicles::Cannon,
    },
};

/// How much more damage a thing can take.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[require(LastHit)]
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
pub(crate) struct Shield {
    /// The first tick that it no longer covers.
    pub until: Ticks,
}

/// Stops damage from the way that the cannon points, and slows the cannon's turning.
#[derive(Component, Debug, Serialize)]
pub(crate) struct FrontShield {
    /// The radians that it covers.
    pub arc: f32,
    /// Radians a second.
    pub turn_rate: f32,
}

/// When its health runs out it lasts this much longer, and then expires.
#[derive(Component, Debug, Serialize)]
pub(crate) struct FuseOnDeath(pub Ticks);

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
    pub attribution: Attribution,
    /// From where, if it has a direction.
    pub from: Option<Vec3>,
}

pub(super) fn take_damage(
    mut commands: Commands,
    clock: Res<Clock>,
    match_state: Res<MatchState>,
    mut damage: MessageReader<Damage>,
    mut targets: Query<(
        &mut Health,
        (&mut Attribution, &mut LastHit),
        &Id,
        &Kind,
        &Transform,
        Option<&Seat>,
        Option<&Shield>,
        Option<(&FrontShield, &Cannon)>,
        Option<(&FuseOnDeath, &Lifetime)>,
    )>,
    mut events: ResMut<SimEvents>,
) {
    for &Damage { target, amount, cause, attribution, from } in damage.read() {
        let Ok((
            mut health,
            (mut last, mut last_hit),
            &id,
            &kind,
            pose,
            seat,
            shield,
            guard,
            volatile,
        )) = targets.get_mut(target)
        else {
            continue;
        };
        let result_is_final = seat.is_some() && match_state.verdict.is_some();
        if health.left <= 0.0 || amount <= 0.0 || result_is_final {
            continue;
        }
        let (at, seat) = (pose.translation, seat.copied());
        let shielded = shield.is_some_and(|shield| clock.now < shield.until);
        // A blast right overhead is in front of nothing.
        let in_front = |(from, (guard, cannon)): (Vec3, (&FrontShield, &Cannon))| {
            heading(cannon.yaw).angle_between(from - at) < guard.arc / 2.0
        };
        if (shielded || from.zip(guard).is_some_and(in_front))
            && !matches!(cause, Cause::Fall | Cause::Crush)
        {
            events.push(SimEvent::Deflected { id, at });
            continue;
        }
        let damage = amount.min(health.left);
        health.left -= damage;
        if attribution.by.is_some() {
            *last = attribution.passed_on();
            last_hit.0 = Some(clock.now);
        }
        events.push(SimEvent::Hit { id, kind, seat, at, damage, cause, attribution });
        if health.left <= 0.0 {
            events.push(SimEvent::Destroyed { id, kind, seat, at, cause, attribution });
            match volatile {
                Some((fuse, lifetime)) => commands.entity(target).insert(Age(lifetime.0 - fuse.0)),
                None => commands.entity(target).insert(Despawning::Destroyed),
            };
        }
    }
}
