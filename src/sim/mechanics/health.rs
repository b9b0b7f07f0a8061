//! Health and shields, and the one system that applies damage.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Age, Despawning, Lifetime, attribution::LastHit};
use crate::{
    data::Kind,
    sim::{
        Attribution, Cause, Clock, Id, MatchState, Seat, Side, SimEvent, SimEvents, Tally, Ticks,
        heading, vehicles::Cannon, weapon_tally::RecentHits,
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
    pub fn fraction(self) -> f32 {
        self.left / self.full
    }
}

/// Blocks all damage except from a fall or a crush.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Shield {
    /// The first tick that it no longer covers.
    pub until: Ticks,
}

/// Blocks damage from the direction that the cannon points in, and slows the cannon's turning.
#[derive(Component, Debug, Serialize)]
pub(crate) struct FrontShield {
    /// The radians that it covers.
    pub arc: f32,
    /// The cannon's top turning speed, in radians a second.
    pub turn_rate: f32,
}

/// When its health runs out it lasts this much longer, and then expires.
#[derive(Component, Debug, Serialize)]
pub(crate) struct FuseOnDeath(pub Ticks);

/// A request to damage an entity.
#[derive(Message, Debug, Clone, Copy)]
pub struct Damage {
    /// The entity to damage. One without [`Health`] is not affected.
    pub target: Entity,
    /// The health to take away.
    pub amount: f32,
    /// How the damage was done.
    pub cause: Cause,
    /// Who gets the credit.
    pub attribution: Attribution,
    /// The point that it came from, if it has a direction.
    pub from: Option<Vec3>,
}

pub(super) fn apply_damage(
    mut commands: Commands,
    clock: Res<Clock>,
    match_state: Res<MatchState>,
    mut requests: MessageReader<Damage>,
    mut targets: Query<(
        &mut Health,
        (&mut Attribution, &mut LastHit),
        &Id,
        &Kind,
        &Transform,
        (Option<&Seat>, Option<&Side>),
        Option<&Shield>,
        Option<(&FrontShield, &Cannon)>,
        Option<(&FuseOnDeath, &Lifetime)>,
    )>,
    mut events: ResMut<SimEvents>,
    mut tally: ResMut<Tally>,
    mut recent_hits: ResMut<RecentHits>,
) {
    for &Damage { target, amount, cause, attribution, from } in requests.read() {
        let Ok((
            mut health,
            (mut target_attribution, mut last_hit),
            &id,
            &kind,
            pose,
            (seat, side),
            shield,
            front_shield,
            fuse,
        )) = targets.get_mut(target)
        else {
            continue;
        };
        let result_is_final = seat.is_some() && match_state.verdict.is_some();
        if health.left <= 0.0 || amount <= 0.0 || result_is_final {
            continue;
        }

        let at = pose.translation;
        let shielded = shield.is_some_and(|shield| clock.now < shield.until);
        // The angle is measured in 3D, so a front shield does not block a blast right overhead.
        let blocked_in_front = from.zip(front_shield).is_some_and(|(from, (shield, cannon))| {
            heading(cannon.yaw).angle_between(from - at) < shield.arc / 2.0
        });
        let ignores_shields = matches!(cause, Cause::Fall | Cause::Crush);
        if (shielded || blocked_in_front) && !ignores_shields {
            events.push(SimEvent::Deflected { id, at });
            continue;
        }

        let seat = seat.copied();
        let damage = amount.min(health.left);
        health.left -= damage;
        if attribution.by.is_some() {
            *target_attribution = attribution.passed_on();
            last_hit.0 = Some(clock.now);
        }
        events.push(SimEvent::Hit { id, kind, seat, at, damage, cause, attribution });

        let is_opponent = kind.is_vehicle() && side.copied() != attribution.side;
        if is_opponent && match_state.verdict.is_none() {
            recent_hits.count(&mut tally.weapons, attribution, damage, health.left <= 0.0);
        }
        if health.left <= 0.0 {
            events.push(SimEvent::Destroyed { id, kind, seat, at, cause, attribution });
            match fuse {
                Some((fuse, lifetime)) => commands.entity(target).insert(Age(lifetime.0 - fuse.0)),
                None => commands.entity(target).insert(Despawning::Destroyed),
            };
        }
    }
}
