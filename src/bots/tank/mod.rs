//! Drives a tank. Enemies and the autopilot differ only in their [`Style`].

mod chart;
mod danger;
mod footwork;
mod gunnery;
mod style;

use bevy::prelude::*;
use serde::Serialize;

pub use chart::Chart;
pub use style::Style;

use super::Sight;
use crate::sim::{Command, Dice, Thing, Ticks};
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

#[derive(Default)]
pub struct Decision {
    pub command: Command,
    /// How near it is to firing, from 0 to 1.
    pub warning: f32,
}

impl Pilot {
    pub fn think(
        &mut self,
        me: &Thing,
        style: Style,
        sight: Sight,
        chart: &mut Chart,
        dice: &mut Dice,
    ) -> Decision {
        let hostile = |thing: &&Thing| {
            thing.health.is_some() && thing.side.is_some() && thing.side != me.side
        };
        let distance = |thing: &Thing| thing.position.distance_squared(me.position);
        let nearest = sight
            .snapshot
            .things
            .iter()
            .filter(hostile)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(target) = nearest else { return Decision::default() };

        let attack = self.gunnery.attack(me, target, style, sight, dice);
        let steer = match style.keep {
            Some(keep) => {
                let stance = footwork::Stance { target, keep, has_shot: attack.has_shot };
                self.footwork.steer(me, stance, style, sight, chart, dice)
            }
            None => Vec2::ZERO,
        };
        Decision { command: attack.command.steering(steer), warning: attack.warning }
    }
}

/// The point on the ground beneath a thing.
fn foot(thing: &Thing) -> Vec3 {
    thing.position - Vec3::Y * thing.size.y / 2.0
}
