//! Where to drive: toward a shot, round the target, and out of harm's way.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{Chart, Style, danger::dangers, foot};
use crate::{
    bots::Sight,
    sim::{Dice, Thing, Ticks, heading, seconds},
};

const DIRECTIONS: u8 = 12;
/// How far ahead a direction is judged.
const STRIDE: f32 = 2.2;
/// How much more a danger counts than a wish.
const CAUTION: f32 = 7.0;
const REPLAN: f32 = 0.9;
/// A tank that has been trying for this many seconds, and is still within a metre, is stuck.
const STUCK: f32 = 1.5;

/// How a tank stands to its target.
#[derive(Clone, Copy)]
pub struct Stance<'a> {
    pub target: &'a Thing,
    pub keep: f32,
    pub has_shot: bool,
}

#[derive(Default, Serialize)]
pub struct Footwork {
    /// The way to the target, last step first.
    path: Vec<Vec2>,
    replan: Ticks,
    /// Which way it circles its target, and until when.
    circling: (f32, Ticks),
    /// Where it last made progress, and when.
    anchor: (Vec2, Ticks),
    /// A direction to break free in, and until when.
    escape: (Vec2, Ticks),
}

impl Footwork {
    pub fn steer(
        &mut self,
        me: &Thing,
        stance: Stance,
        style: Style,
        sight: Sight,
        chart: &mut Chart,
        dice: &mut Dice,
    ) -> Vec2 {
        let (now, here) = (sight.snapshot.now, me.position.xz());
        let toward = (stance.target.position.xz() - here).normalize_or_zero();
        let excess = here.distance(stance.target.position.xz()) - stance.keep;
        if now >= self.circling.1 {
            self.circling = (
                if dice.random() { 1.0 } else { -1.0 },
                now + seconds(dice.random_range(1.2..3.0)),
            );
        }
        if here.distance(self.anchor.0) > 1.0 {
            self.anchor = (here, now);
        } else if now - self.anchor.1 > seconds(STUCK) {
            self.anchor = (here, now);
            self.escape = (heading(dice.random_range(0.0..TAU)).xz(), now + seconds(0.7));
        }

        let too_close = excess < -stance.keep * 0.6;
        let fighting = too_close || stance.has_shot && excess < 2.0;
        let travel = (!fighting && now >= self.escape.1)
            .then(|| self.follow_path(me, stance.target, sight, chart))
            .flatten();
        let wish = match travel {
            Some(direction) => direction,
            None if now < self.escape.1 => self.escape.0,
            None => (toward.perp() * self.circling.0 + toward * (excess / 3.0).clamp(-1.5, 1.0))
                .normalize_or_zero(),
        };

        let dangers = dangers(me, style, sight);
        let risk = |point: Vec2| dangers.iter().map(|danger| danger.at(point)).sum::<f32>();
        if travel.is_some() && risk(here + wish * STRIDE) < 0.2 {
            return wish;
        }
        let mut best = (-CAUTION * risk(here), Vec2::ZERO);
        for index in 0..DIRECTIONS {
            let direction = heading(TAU * f32::from(index) / f32::from(DIRECTIONS)).xz();
            let risk =
                risk(here + direction * STRIDE / 2.0).midpoint(risk(here + direction * STRIDE));
            let momentum = direction.dot(me.velocity.xz().normalize_or_zero());
            let merit = direction.dot(wish) + 0.25 * momentum - CAUTION * risk;
            if merit > best.0 && chart.is_passable(me, direction, sight) {
                best = (merit, direction);
            }
        }
        // Where no way looks passable the tank is off the chart, and any way is better than none.
        if best.1 == Vec2::ZERO && now < self.escape.1 { wish } else { best.1 }
    }

    fn follow_path(
        &mut self,
        me: &Thing,
        target: &Thing,
        sight: Sight,
        chart: &mut Chart,
    ) -> Option<Vec2> {
        let (now, here) = (sight.snapshot.now, me.position.xz());
        if now >= self.replan || self.path.last().is_some_and(|next| next.distance(here) > 3.0) {
            self.path = chart.path(me, foot(target), sight);
            self.replan = now + seconds(REPLAN);
        }
        while self.path.last().is_some_and(|next| next.distance(here) < 0.9) {
            self.path.pop();
        }
        self.path.last().map(|&next| (next - here).normalize_or_zero())
    }
}
