//! Tank AI: picks a target, then attacks and steers.
//!
//! Enemies and the autopilot differ only in their [`CombatStyle`].

mod aiming;
mod attack;
mod danger;
mod nav_grid;
mod steering;
mod style;

use bevy::prelude::*;
use serde::Serialize;

pub(crate) use nav_grid::NavGrid;
pub(crate) use style::CombatStyle;

use super::{BotView, Decision};
use crate::{
    data::{FireMode, Kind, PickupEffect},
    sim::{Command, SimRng, Thing, Ticks},
};
use attack::AttackAi;
use steering::{Engagement, Steering};

/// A tank decides twenty times a second.
pub(crate) const THINK_INTERVAL: Ticks = Ticks(6);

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
        let Some(mut target) = choose_target(me, view) else {
            let steer = wanted_pickup(me, style, view)
                .and_then(|pickup| self.steering.follow_path(me, pickup, view, nav_grid));
            return Decision {
                command: Command::default().steering(steer.unwrap_or_default()),
                warning: 0.0,
            };
        };
        if style.resourceful
            && self.steering.is_cut_off
            && let Some(wall) = wall_toward(me, target, view)
        {
            target = wall;
        }

        let attack = self.attack.attack(me, target, style, view, rng);
        let steer = match style.preferred_distance {
            Some(preferred_distance) => {
                let pickup = wanted_pickup(me, style, view);
                let engagement =
                    Engagement { target, preferred_distance, has_shot: attack.has_shot, pickup };
                self.steering.steer(me, engagement, style, view, nav_grid, rng)
            }
            None => Vec2::ZERO,
        };
        Decision { command: attack.command.steering(steer), warning: attack.warning }
    }
}

fn choose_target<'a>(me: &Thing, view: BotView<'a>) -> Option<&'a Thing> {
    let is_healer = |thing: &Thing| thing.can_fire(FireMode::Repair, view.tuning);
    let distance = |thing: &Thing| thing.position.distance(me.position);
    let opponent = view.snapshot.nearest(me, |thing| thing.opposes(me));

    if is_healer(me) {
        let is_hurt = |thing: &Thing| {
            thing.kind.is_hostile() && thing.health.is_some_and(|health| health.left < health.full)
        };
        return view.snapshot.nearest(me, is_hurt).or(opponent);
    }

    // Damage to anything else would only be repaired, so a healer comes first unless an
    // opponent is close.
    if me.kind == Kind::Tank && opponent.is_none_or(|opponent| distance(opponent) > 7.0) {
        return view
            .snapshot
            .nearest(me, |thing| distance(thing) < 16.0 && is_healer(thing))
            .or(opponent);
    }
    opponent
}

/// A pickup that is worth a detour.
fn wanted_pickup<'a>(me: &Thing, style: CombatStyle, view: BotView<'a>) -> Option<&'a Thing> {
    if !style.resourceful {
        return None;
    }
    let hurt = me.health.is_some_and(|health| health.fraction() < 0.62);
    let max_detour = |thing: &Thing| {
        let Kind::Pickup(pickup) = thing.kind else { return 0.0 };
        match pickup.def().effect {
            PickupEffect::Repair if hurt => 40.0,
            PickupEffect::Repair => 0.0,
            // A dropped weapon would replace the grenade, and the AI has no tactic for one.
            PickupEffect::Give(weapon)
                if matches!(weapon.def(view.tuning).fire_mode, FireMode::Drop(_)) =>
            {
                0.0
            }
            PickupEffect::Give(_)
            | PickupEffect::AddTime
            | PickupEffect::Shield
            | PickupEffect::Upgrade => 9.0,
        }
    };
    view.snapshot.nearest(me, |thing| thing.position.distance(me.position) < max_detour(thing))
}

/// The breakable wall that is least out of the way to `target`.
fn wall_toward<'a>(me: &Thing, target: &Thing, view: BotView<'a>) -> Option<&'a Thing> {
    let detour = |wall: &&Thing| {
        wall.position.distance(me.position) * 1.2 + wall.position.distance(target.position)
    };
    view.snapshot.all(Kind::Brick).min_by(|a, b| detour(a).total_cmp(&detour(b)))
}
