//! A tank's cannon: it turns and pitches toward the aim, whichever way the hull faces, and fires.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::{Deserialize, Serialize};

use super::turn_between;
use crate::{
    data::{Kind, Shot, level::Object, tuning::Tuning},
    sim::{
        Blame, CannonView, Clock, Controls, DT, Event, Events, Id, Owner, Seat, Side, Size, Throw,
        Ticks, heading, seconds, spawn_owned, yaw_of,
    },
};

/// A press is kept this long while the cannon turns or finishes reloading.
const PATIENCE: Ticks = Ticks(20);
/// With no aim, a throw goes this share of its range.
const RESTING_REACH: f32 = 0.55;

/// What the primary and the secondary button fire.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Weapons {
    pub primary: Shot,
    pub secondary: Shot,
}

/// The state of a cannon.
#[derive(Component, Debug, Serialize)]
pub struct Cannon {
    yaw: f32,
    pitch: f32,
    triggers: [Trigger; 2],
    /// How near an enemy is to firing, from 0 to 1. Its brain shows this as a warning.
    pub warning: f32,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
struct Trigger {
    held: bool,
    pressed: Option<Ticks>,
    fired: Option<Ticks>,
}

impl Trigger {
    fn loaded(self, shot: Shot, now: Ticks, tuning: &Tuning) -> f32 {
        let reload = seconds(match shot {
            Shot::Grenade => tuning.grenade.reload,
            Shot::Bullet => tuning.bullet.reload,
        });
        self.fired.map_or(1.0, |fired| ((now - fired).0 as f32 / reload.0 as f32).min(1.0))
    }

    /// Whether a shot is wanted: the button is held, or was pressed a moment ago in vain.
    fn pull(&mut self, held: bool, now: Ticks) -> bool {
        if held && !self.held {
            self.pressed = Some(now);
        }
        self.held = held;
        held || self.pressed.is_some_and(|pressed| now - pressed <= PATIENCE)
    }
}

impl Cannon {
    pub(in crate::sim) fn new(yaw: f32) -> Self {
        Self { yaw, pitch: 0.0, triggers: default(), warning: 0.0 }
    }

    pub(in crate::sim) fn view(&self, weapons: Weapons, now: Ticks, tuning: &Tuning) -> CannonView {
        let [primary, secondary] = self.triggers;
        CannonView {
            yaw: self.yaw,
            pitch: self.pitch,
            weapons,
            loaded: [
                primary.loaded(weapons.primary, now, tuning),
                secondary.loaded(weapons.secondary, now, tuning),
            ],
            warning: self.warning,
        }
    }
}

/// Where the shots of a tank start: inside its own body, so never inside or beyond a wall.
pub fn muzzle(centre: Vec3, size: Vec3) -> Vec3 {
    centre + Vec3::Y * size.y * 0.1
}

pub(super) fn aim_and_fire(
    mut commands: Commands,
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut events: ResMut<Events>,
    mut tanks: Query<(
        &mut Cannon,
        &Weapons,
        &Controls,
        &Transform,
        &Size,
        &Id,
        &Side,
        Option<&Seat>,
    )>,
) {
    for (mut cannon, weapons, controls, pose, size, &id, &side, seat) in &mut tanks {
        let origin = muzzle(pose.translation, size.0);
        let foot = pose.translation - Vec3::Y * size.radius();
        let resting = || foot + heading(cannon.yaw) * tuning.grenade.range * RESTING_REACH;
        let target = controls.aim().unwrap_or_else(resting);
        let turn = turn_between(cannon.yaw, yaw_of(target - origin));
        let limit = tuning.tank.cannon_turn_rate.to_radians() * DT;
        cannon.yaw = turn_between(0.0, cannon.yaw + turn.clamp(-limit, limit));

        let throw = Throw { yaw: cannon.yaw, ..Throw::solve(origin, target, &tuning) };
        // A straight shot passes over the aim at the height that it left at.
        let straight = || {
            let slope = (target.y - foot.y) / (target - origin).xz().length().max(4.0);
            (heading(throw.yaw) + Vec3::Y * slope).normalize()
        };
        let raised = if controls.buttons.secondary { weapons.secondary } else { weapons.primary };
        cannon.pitch = match raised {
            Shot::Grenade => throw.pitch,
            Shot::Bullet => ops::asin(straight().y),
        };

        let pulls = [
            (weapons.primary, controls.buttons.primary),
            (weapons.secondary, controls.buttons.secondary),
        ];
        for (trigger, (shot, held)) in cannon.triggers.iter_mut().zip(pulls) {
            let wanted = trigger.pull(held, clock.now);
            if !wanted || turn.abs() > limit || trigger.loaded(shot, clock.now, &tuning) < 1.0 {
                continue;
            }
            (trigger.pressed, trigger.fired) = (None, Some(clock.now));
            let velocity = match shot {
                Shot::Grenade => throw.velocity(&tuning),
                Shot::Bullet => Velocity::linear(straight() * tuning.bullet.speed),
            };
            let seat = seat.copied();
            let firer = Owner::Firer(Blame { by: Some(id), seat, side: Some(side), ..default() });
            let object =
                Object { velocity: velocity.linear, ..Object::new(Kind::Shot(shot), origin) };
            commands.queue(move |world: &mut World| {
                let entity = spawn_owned(world, &object, firer);
                world.entity_mut(entity).insert(velocity);
            });
            events.push(Event::Fired { id, seat, shot, at: origin, velocity: velocity.linear });
        }
    }
}
