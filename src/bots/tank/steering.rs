//! Where to drive: toward a shot, round the target, and out of harm's way.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{CombatStyle, NavGrid, danger::dangers};
use crate::{
    bots::BotView,
    data::Kind,
    sim::{Id, LayerMask, SimRng, Thing, Ticks, heading, seconds},
};

const DIRECTIONS: u8 = 12;
/// How far ahead a direction is judged.
const STRIDE: f32 = 2.2;
/// How much more a danger counts than a wish.
const CAUTION: f32 = 7.0;
/// How much each side on which there is a drop counts, beside a wish.
const BRINK: f32 = 1.4;
const REPLAN: f32 = 0.9;
/// A tank that has been trying for this many seconds, and is still within a metre, is stuck.
const STUCK: f32 = 1.5;

/// How a tank stands to its target.
#[derive(Clone, Copy)]
pub(crate) struct Stance<'a> {
    pub target: &'a Thing,
    pub keep: f32,
    pub has_shot: bool,
    /// Something to fetch on the way.
    pub errand: Option<&'a Thing>,
}

#[derive(Default, Serialize)]
pub(crate) struct Steering {
    /// The way to the target, last step first.
    path: Vec<Vec2>,
    replan: Ticks,
    /// Whether there was no way to the last vehicle that it made for, nor a shot at it.
    pub is_cut_off: bool,
    /// A pickup that there is no way to.
    out_of_reach: Option<Id>,
    /// Which way it circles its target, and until when.
    circling: (f32, Ticks),
    /// Where it last made progress, and when.
    anchor: (Vec2, Ticks),
    /// A direction to break free in, and until when.
    escape: (Vec2, Ticks),
}

impl Steering {
    pub(crate) fn steer(
        &mut self,
        me: &Thing,
        stance: Stance,
        style: CombatStyle,
        view: BotView,
        nav_grid: &mut NavGrid,
        rng: &mut SimRng,
    ) -> Vec2 {
        let (now, here) = (view.snapshot.now, me.position.xz());
        let toward = (stance.target.position.xz() - here).normalize_or_zero();
        let excess = here.distance(stance.target.position.xz()) - stance.keep;
        if now >= self.circling.1 {
            self.circling =
                (if rng.random() { 1.0 } else { -1.0 }, now + seconds(rng.random_range(1.2..3.0)));
        }
        if here.distance(self.anchor.0) > 1.0 {
            self.anchor = (here, now);
        } else if now - self.anchor.1 > seconds(STUCK) {
            self.anchor = (here, now);
            self.escape = (heading(rng.random_range(0.0..TAU)).xz(), now + seconds(0.7));
        }

        let too_close = excess < -stance.keep * 0.6;
        let fighting = too_close || stance.has_shot && excess < 2.0 && stance.keep > 0.0;
        let errand = stance.errand.filter(|pickup| Some(pickup.id) != self.out_of_reach);
        let goal = errand.or((!fighting).then_some(stance.target)).filter(|_| now >= self.escape.1);
        let travel = goal.and_then(|goal| self.follow_path(me, goal, view, nav_grid));
        // Each spell at a wall ends with a fresh look for a way round.
        self.is_cut_off &= if stance.target.kind.is_vehicle() {
            !stance.has_shot
        } else {
            now.0 % 480 >= super::THINK.0
        };
        let wish = match travel {
            Some(direction) => direction,
            None if now < self.escape.1 => self.escape.0,
            None => (toward.perp() * self.circling.0 + toward * (excess / 3.0).clamp(-1.5, 1.0))
                .normalize_or_zero(),
        };

        let dangers = dangers(me, style, view);
        let risk = |point: Vec2| dangers.iter().map(|danger| danger.at(point)).sum::<f32>();
        if travel.is_some() && risk(here + wish * STRIDE) < 0.2 {
            return wish;
        }
        // Any blast could push a tank over an edge that it stands near.
        let brink = |point: Vec2| {
            let is_void = |side: &Vec2| {
                let over = (point + *side * STRIDE).extend(me.position.y + 4.0).xzy();
                view.spatial.raycast(over, over - Vec3::Y * 8.0, LayerMask::SCENERY).is_none()
            };
            let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
            if style.resourceful && travel.is_none() {
                sides.into_iter().filter(is_void).count() as f32 * BRINK
            } else {
                0.0
            }
        };
        let mut best = (-CAUTION * risk(here) - brink(here), Vec2::ZERO);
        for index in 0..DIRECTIONS {
            let direction = heading(TAU * f32::from(index) / f32::from(DIRECTIONS)).xz();
            let risk =
                risk(here + direction * STRIDE / 2.0).midpoint(risk(here + direction * STRIDE));
            let momentum = direction.dot(me.velocity.xz().normalize_or_zero());
            let merit = direction.dot(wish) + 0.25 * momentum
                - CAUTION * risk
                - brink(here + direction * STRIDE);
            if merit > best.0 && nav_grid.is_passable(me, direction, view) {
                best = (merit, direction);
            }
        }
        // Where no way looks passable the tank is off the chart, and any way is better than none.
        if best.1 == Vec2::ZERO && now < self.escape.1 { wish } else { best.1 }
    }

    pub(crate) fn follow_path(
        &mut self,
        me: &Thing,
        target: &Thing,
        view: BotView,
        nav_grid: &mut NavGrid,
    ) -> Option<Vec2> {
        let (now, here) = (view.snapshot.now, me.position.xz());
        if now >= self.replan || self.path.last().is_some_and(|next| next.distance(here) > 3.0) {
            self.path = nav_grid.path(me, target.foot(), view);
            let falls_short =
                self.path.first().is_some_and(|end| end.distance(target.position.xz()) > 3.0);
            match target.kind {
                Kind::Pickup(_) if falls_short => self.out_of_reach = Some(target.id),
                kind if kind.is_vehicle() => self.is_cut_off = falls_short,
                _ => {}
            }
            if !falls_short {
                self.path.insert(0, target.position.xz());
            }
            self.replan = now + seconds(REPLAN);
        }
        while self.path.last().is_some_and(|next| next.distance(here) < 0.9) {
            self.path.pop();
        }
        self.path.last().map(|&next| (next - here).normalize_or_zero())
    }
}
