//! Drives a tank. Enemies and the autopilot differ only in their [`CombatStyle`].

mod aiming;
mod attack;
mod danger;
mod nav_grid;
mod steering;
mod style;

use crate::data::{Delivery, PickupEffect};
use bevy::prelude::*;
use serde::Serialize;

pub(crate) use nav_grid::NavGrid;
pub(crate) use style::CombatStyle;

use super::{BotView, Decision};
use crate::{
    data::Kind,
    sim::{Command, SimRng, Thing, Ticks},
};
use attack::AttackAi;
use steering::Steering;

/// A pilot decides twenty times a second.
pub(crate) const THINK: Ticks = Ticks(6);

/// What a tank's driver remembers.
#[derive(Default, Serialize)]
pub(crate) struct TankAi {
    steering: Steering,
    attack: AttackAi,
}

impl TankAi {
    pub(super) fn think(
        &mut self,
        me: &Thing,
        style: CombatStyle,
        view: BotView,
        nav_grid: &mut NavGrid,
        rng: &mut SimRng,
    ) -> Decision {
        let Some(target) = choose_target(me, view) else {
            let errand = errand(me, style, view)
                .and_then(|pickup| self.steering.follow_path(me, pickup, view, nav_grid));
            return Decision {
                command: Command::default().steering(errand.unwrap_or_default()),
                warning: 0.0,
            };
        };
        let wall = (style.resourceful && self.steering.is_cut_off)
            .then(|| wall_toward(me, target, view))
            .flatten();
        let target = wall.unwrap_or(target);

        let attack = self.attack.attack(me, target, style, view, rng);
        let steer = style.keep.map_or(Vec2::ZERO, |keep| {
            let stance = steering::Stance {
                target,
                keep,
                has_shot: attack.has_shot,
                errand: errand(me, style, view),
            };
            self.steering.steer(me, stance, style, view, nav_grid, rng)
        });
        Decision { command: attack.command.steering(steer), warning: attack.warning }
    }
}

fn choose_target<'a>(me: &Thing, view: BotView<'a>) -> Option<&'a Thing> {
    let is_healer = |thing: &Thing| thing.can_fire(Delivery::Mend, view.tuning);
    let distance = |thing: &Thing| thing.position.distance(me.position);
    let opponent = view.snapshot.nearest(me, |thing| thing.opposes(me));
    if is_healer(me) {
        let is_hurt = |thing: &Thing| {
            thing.kind.is_hostile() && thing.health.is_some_and(|health| health.left < health.full)
        };
        return view.snapshot.nearest(me, is_hurt).or(opponent);
    }
    // Damage to anything else would only be repaired, so a healer comes first unless an opponent is close.
    if me.kind == Kind::Tank && opponent.is_none_or(|opponent| distance(opponent) > 7.0) {
        return view
            .snapshot
            .nearest(me, |thing| distance(thing) < 16.0 && is_healer(thing))
            .or(opponent);
    }
    opponent
}

/// A pickup that is worth a detour.
fn errand<'a>(me: &Thing, style: CombatStyle, view: BotView<'a>) -> Option<&'a Thing> {
    let hurt = me.health.is_some_and(|health| health.share() < 0.62);
    let worth = |thing: &Thing| {
        let Kind::Pickup(pickup) = thing.kind else { return 0.0 };
        match pickup.def().effect {
            PickupEffect::Repair if hurt => 40.0,
            PickupEffect::Repair => 0.0,
            // What is dropped would take the grenade's slot, and it has no tactic for that.
            PickupEffect::Give(weapon)
                if matches!(weapon.def(view.tuning).delivery, Delivery::Drop(_)) =>
            {
                0.0
            }
            PickupEffect::Give(_)
            | PickupEffect::AddTime
            | PickupEffect::Shield
            | PickupEffect::Upgrade => 9.0,
        }
    };
    view.snapshot.nearest(me, |thing| {
        style.resourceful && thing.position.distance(me.position) < worth(thing)
    })
}

/// The breakable wall that is least out of the way to `target`.
fn wall_toward<'a>(me: &Thing, target: &Thing, view: BotView<'a>) -> Option<&'a Thing> {
    let detour = |wall: &&Thing| {
        wall.position.distance(me.position) * 1.2 + wall.position.distance(target.position)
    };
    view.snapshot.all(Kind::Brick).min_by(|a, b| detour(a).total_cmp(&detour(b)))
}
