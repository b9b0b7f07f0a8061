//! Kill credit: whoever last hit or pushed a thing is credited with what it does and what happens to
//! it. The credit passes on to whatever that thing sets moving, by a contact or a joint.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{ImpulseJoint, Velocity};
use serde::Serialize;

use super::{Age, Health, Proximity};
use crate::{
    data::{Blast, Projectile, tuning::Tuning},
    sim::{
        Attribution, Clock, Contact, Id, PhysicsQuery, Seat, Side, Size, Ticks,
        physics::GroundContact, seconds, vehicles::TankDrive,
    },
};

/// No point of a thing that is at rest moves faster than this.
const REST_SPEED: f32 = 0.2;
/// A tank that is this much faster than it can drive has been thrown.
const THROWN_MARGIN: f32 = 0.5;

/// When a thing's [`Attribution`] was last set by a hit, or when the push that reached it began.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct LastHit(pub Option<Ticks>);

/// Someone has pushed `target`, or set it going, whether or not that hurt it.
#[derive(Message, Debug, Clone, Copy)]
pub(crate) struct Credit {
    pub target: Entity,
    pub attribution: Attribution,
}

fn is_moving(velocity: &Velocity, size: &Size) -> bool {
    velocity.linear.length() + velocity.angular.length() * size.0.max_element() / 2.0 > REST_SPEED
}

/// Whether a tank moves because it was hit, and not under its own power.
pub(super) fn is_thrown(drive: &TankDrive, last_hit: &LastHit, velocity: Vec3) -> bool {
    last_hit.0.is_some() && velocity.length() > drive.speed + THROWN_MARGIN
}

/// A shot credits its firer with what it knocks, and a player with what they drive into.
pub(super) fn credit_pushes(
    physics: PhysicsQuery,
    mut contacts: MessageReader<Contact>,
    shots: Query<&Attribution, With<Projectile>>,
    players: Query<(Entity, &Id, &Seat, &Side, &Transform, &Velocity)>,
    loose: Query<&Transform, (With<LastHit>, With<Velocity>, Without<Seat>)>,
    mut credit: MessageWriter<Credit>,
) {
    for contact in contacts.read() {
        if let Ok(&attribution) = shots.get(contact.this)
            && loose.contains(contact.other)
        {
            credit.write(Credit { target: contact.other, attribution });
        }
    }
    for (player, &id, &seat, &side, pose, velocity) in &players {
        for target in physics.state().touching(player) {
            if let Ok(other) = loose.get(target)
                && velocity.linear.dot((other.translation - pose.translation).normalize_or_zero())
                    > REST_SPEED
            {
                credit.write(Credit { target, attribution: Attribution::of(id, Some(seat), side) });
            }
        }
    }
}

/// A mine stays with whoever laid it, until it is hurt.
pub(super) fn apply_credit(
    clock: Res<Clock>,
    mut credits: MessageReader<Credit>,
    mut things: Query<(&mut Attribution, &mut LastHit, Option<&Health>), Without<Proximity>>,
) {
    for &Credit { target, attribution } in credits.read() {
        if let Ok((mut own, mut last_hit, health)) = things.get_mut(target)
            && attribution.by.is_some()
            // A lit barrel stays with whoever lit it.
            && health.is_none_or(|health| health.left > 0.0)
        {
            *own = attribution.passed_on();
            last_hit.0 = Some(clock.now);
        }
    }
}

/// Each credited body passes its credit to the moving ones that it touches or is joined to, unless
/// theirs is as new. It goes one body further in each tick.
pub(super) fn spread_credit(
    physics: PhysicsQuery,
    joints: Query<(&ImpulseJoint, &ChildOf)>,
    mut bodies: Query<
        (Entity, &mut Attribution, &mut LastHit, &Velocity, &Size, Option<&TankDrive>, Has<Seat>),
        Without<Proximity>,
    >,
) {
    let mut pushes = Vec::new();
    for (entity, _, last_hit, velocity, _, drive, is_player) in &bodies {
        let passes_on = match drive {
            Some(drive) => is_thrown(drive, last_hit, velocity.linear),
            None => last_hit.0.is_some() && !is_player,
        };
        if passes_on {
            pushes.extend(physics.state().touching(entity).map(|other| [entity, other]));
        }
    }
    for (joint, body) in &joints {
        pushes.extend([[joint.parent, body.parent()], [body.parent(), joint.parent]]);
    }

    for pair in pushes {
        if let Ok(
            [(_, source, source_hit, ..), (_, mut attribution, mut last_hit, velocity, size, ..)],
        ) = bodies.get_many_mut(pair)
            && source_hit.0 > last_hit.0
            && is_moving(velocity, size)
        {
            *attribution = source.passed_on();
            last_hit.0 = source_hit.0;
        }
    }
}

pub(super) fn expire_attribution(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut things: Query<(
        &mut LastHit,
        &mut Attribution,
        Option<&Health>,
        Option<&GroundContact>,
        Option<(&Velocity, &Size)>,
        Has<Side>,
        (Has<Age>, Has<Blast>),
    )>,
) {
    let limit = seconds(tuning.combat.credit_time);
    for (
        mut last_hit,
        mut attribution,
        health,
        ground_contact,
        body,
        has_side,
        (has_age, has_blast),
    ) in &mut things
    {
        if last_hit.0.is_none_or(|hit| clock.now - hit <= limit) {
            continue;
        }
        // Credit does not expire during a long fall, while a prop rolls on or while a fuse burns.
        let is_in_motion = match ground_contact {
            Some(contact) => contact.ground.is_none(),
            None => !has_side && body.is_some_and(|(velocity, size)| is_moving(velocity, size)),
        };
        let is_lit = has_age && has_blast || health.is_some_and(|health| health.left <= 0.0);
        if !is_in_motion && !is_lit {
            last_hit.0 = None;
            *attribution = Attribution::default();
        }
    }
}
