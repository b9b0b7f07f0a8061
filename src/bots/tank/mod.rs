//! Tank AI: picks a target, then attacks and steers.
//!
//! Enemies and the autopilot differ only in their [`CombatStyle`].

mod aiming;
mod attack;
mod danger;
mod opportunity;
mod steering;
mod style;

use bevy::prelude::*;
use serde::Serialize;

pub(crate) use style::CombatStyle;

use super::{BotView, Decision, NavGrid, nav_costs::is_in_the_way};
use crate::{
    data::{FireMode, Kind, PickupEffect},
    sim::{CollisionLayer, Command, SimRng, Thing, Ticks},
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
        // With no enemy about, a switch may be what brings one.
        let idle_switch =
            || if style.resourceful { self.switch_to_try(me, style, view) } else { None };
        let target = choose_target(me, view)
            .or_else(|| idle_switch().filter(|switch| switch.kind == Kind::Target));
        let Some(mut target) = target else {
            let steer = wanted_pickup(me, style, view)
                .filter(|pickup| Some(pickup.id) != self.steering.out_of_reach)
                .or_else(idle_switch)
                .and_then(|pickup| self.steering.follow_path(me, pickup, view, nav_grid));
            return Decision {
                command: Command::default().steering(steer.unwrap_or_default()),
                warning: 0.0,
            };
        };
        let mut plate = None;
        if self.steering.is_cut_off
            && view.snapshot.things.iter().any(|thing| thing.kind.is_switch())
        {
            self.steering.look_for_opening(me, target, view, nav_grid);
        }
        if self.steering.is_cut_off {
            match self.switch_to_try(me, style, view) {
                Some(switch) if switch.kind == Kind::Plate => plate = Some(switch),
                Some(switch) => target = switch,
                None => target = wall_toward(me, target, style, view).unwrap_or(target),
            }
        }

        let attack = self.attack.attack(me, target, style, view, rng);
        let steer = match style.preferred_distance {
            Some(preferred_distance) => {
                let pickup = plate.or_else(|| wanted_pickup(me, style, view));
                let engagement =
                    Engagement { target, preferred_distance, has_shot: attack.has_shot, pickup };
                self.steering.steer(me, engagement, style, view, nav_grid, rng)
            }
            None => Vec2::ZERO,
        };
        Decision { command: attack.command.steering(steer), warning: attack.warning }
    }

    /// The nearest switch that is off, and that this tank could work.
    fn switch_to_try<'a>(
        &self,
        me: &Thing,
        style: CombatStyle,
        view: BotView<'a>,
    ) -> Option<&'a Thing> {
        // A flipper's or a spring pad's plate lies on the machine, and only throws what presses it.
        let is_on_machine = |plate: &Thing| {
            view.snapshot
                .things
                .iter()
                .any(|part| part.part.is_some() && part.position.distance(plate.position) < 1.2)
        };
        view.snapshot.nearest(me, |thing| {
            let can_work = match thing.kind {
                Kind::Plate => !is_on_machine(thing),
                Kind::Target => style.resourceful,
                _ => false,
            };
            can_work && !thing.is_on && Some(thing.id) != self.steering.out_of_reach
        })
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
fn wall_toward<'a>(
    me: &Thing,
    target: &Thing,
    style: CombatStyle,
    view: BotView<'a>,
) -> Option<&'a Thing> {
    let detour = |wall: &&Thing| {
        wall.position.distance(me.position) * 1.2 + wall.position.distance(target.position)
    };
    let is_breakable_wall = |thing: &&Thing| {
        // Enemies leave brick walls standing, as the player's cover.
        (style.resourceful || thing.part.is_some())
            && thing.health.is_some()
            && thing.layer() == CollisionLayer::Scenery
            && is_in_the_way(thing, me)
    };
    view.snapshot
        .things
        .iter()
        .filter(is_breakable_wall)
        .min_by(|a, b| detour(a).total_cmp(&detour(b)))
}
