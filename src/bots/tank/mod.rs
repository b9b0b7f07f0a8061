//! Drives a tank. Enemies and the autopilot differ only in their [`Style`].

mod chart;
mod danger;
mod footwork;
mod gunnery;
mod solution;
mod style;

use bevy::prelude::*;
use serde::Serialize;

pub use chart::Chart;
pub use style::Style;

use super::{Decision, Sight};
use crate::{
    data::{Enemy, Kind, Pickup},
    sim::{Command, Dice, Thing, Ticks},
};
use footwork::Footwork;
use gunnery::Gunnery;

/// A pilot decides twenty times a second.
pub const THINK: Ticks = Ticks(6);

/// What a tank's driver remembers.
#[derive(Default, Serialize)]
pub struct Pilot {
    footwork: Footwork,
    gunnery: Gunnery,
}

impl Pilot {
    pub(super) fn think(
        &mut self,
        me: &Thing,
        style: Style,
        sight: Sight,
        chart: &mut Chart,
        dice: &mut Dice,
    ) -> Decision {
        let Some(target) = choose_target(me, sight) else {
            let errand = errand(me, style, sight)
                .and_then(|pickup| self.footwork.follow_path(me, pickup, sight, chart));
            return Decision {
                command: Command::default().steering(errand.unwrap_or_default()),
                warning: 0.0,
            };
        };
        let wall = (style.resourceful && self.footwork.is_cut_off)
            .then(|| wall_toward(me, target, sight))
            .flatten();
        let target = wall.unwrap_or(target);

        let attack = self.gunnery.attack(me, target, style, sight, dice);
        let steer = style.keep.map_or(Vec2::ZERO, |keep| {
            let stance = footwork::Stance {
                target,
                keep,
                has_shot: attack.has_shot,
                errand: errand(me, style, sight),
            };
            self.footwork.steer(me, stance, style, sight, chart, dice)
        });
        Decision { command: attack.command.steering(steer), warning: attack.warning }
    }
}

fn choose_target<'a>(me: &Thing, sight: Sight<'a>) -> Option<&'a Thing> {
    let nearest = |wanted: &dyn Fn(&Thing) -> bool| sight.snapshot.nearest(me, wanted);
    let opponent = || nearest(&|thing| thing.opposes(me));
    let is_hurt = |thing: &Thing| {
        thing.kind.is_hostile() && thing.health.is_some_and(|health| health.left < health.full)
    };
    match me.kind {
        Kind::Enemy(Enemy::Mender) => nearest(&is_hurt).or_else(opponent),
        // Damage to anything else would only be undone.
        Kind::Tank => nearest(&|thing| {
            thing.kind == Kind::Enemy(Enemy::Mender) && thing.position.distance(me.position) < 16.0
        })
        .filter(|_| opponent().is_none_or(|opponent| opponent.position.distance(me.position) > 7.0))
        .or_else(opponent),
        _ => opponent(),
    }
}

/// A pickup that is worth a detour.
fn errand<'a>(me: &Thing, style: Style, sight: Sight<'a>) -> Option<&'a Thing> {
    let hurt = me.health.is_some_and(|health| health.share() < 0.62);
    let worth = |thing: &Thing| match thing.kind {
        Kind::Pickup(Pickup::Repair) if hurt => 40.0,
        Kind::Pickup(Pickup::Repair | Pickup::Mines) => 0.0,
        Kind::Pickup(_) => 9.0,
        _ => 0.0,
    };
    sight.snapshot.nearest(me, |thing| {
        style.resourceful && thing.position.distance(me.position) < worth(thing)
    })
}

/// The breakable wall that is least out of the way to `target`.
fn wall_toward<'a>(me: &Thing, target: &Thing, sight: Sight<'a>) -> Option<&'a Thing> {
    let detour = |wall: &&Thing| {
        wall.position.distance(me.position) * 1.2 + wall.position.distance(target.position)
    };
    sight.snapshot.all(Kind::Brick).min_by(|a, b| detour(a).total_cmp(&detour(b)))
}
