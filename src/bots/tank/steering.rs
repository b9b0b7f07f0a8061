//! Tank steering: following a path, circling the target, avoiding danger and getting unstuck.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{
    CombatStyle, NavGrid,
    danger::{Danger, dangers},
};
use crate::{
    bots::BotView,
    data::Kind,
    sim::{Id, LayerMask, SimRng, Thing, Ticks, heading, seconds},
};

const DIRECTIONS: u8 = 12;
/// How far ahead a direction is scored, in metres.
const LOOKAHEAD: f32 = 2.2;
/// The weight of danger in a direction's score, where matching the desired direction is worth 1.
const DANGER_WEIGHT: f32 = 7.0;
/// The weight, on the same scale, of each side on which there is a drop.
const EDGE_WEIGHT: f32 = 1.4;
/// Seconds between two path searches.
const REPLAN_INTERVAL: f32 = 0.9;
/// A tank that has moved less than a metre in this many seconds is stuck.
const STUCK_TIME: f32 = 1.5;
/// Ticks after which a tank that is shooting through a wall looks again for a path around it.
const WALL_RETRY_INTERVAL: u32 = 480;

/// The fight that a tank is steering for.
#[derive(Clone, Copy)]
pub(crate) struct Engagement<'a> {
    pub target: &'a Thing,
    pub preferred_distance: f32,
    pub has_shot: bool,
    /// A pickup to fetch on the way.
    pub pickup: Option<&'a Thing>,
}

#[derive(Default, Serialize)]
pub(crate) struct Steering {
    /// The path to the target, last step first.
    path: Vec<Vec2>,
    next_replan: Ticks,
    /// Whether it has neither a path to the last vehicle that it made for, nor a shot at it.
    pub is_cut_off: bool,
    /// A pickup that there is no path to.
    out_of_reach: Option<Id>,
    /// Which way it circles its target: 1 or -1.
    circle_sign: f32,
    circle_until: Ticks,
    /// Where it last made progress.
    progress_position: Vec2,
    progress_time: Ticks,
    /// The direction in which it drives to get unstuck.
    escape_direction: Vec2,
    escape_until: Ticks,
}

impl Steering {
    pub(crate) fn steer(
        &mut self,
        me: &Thing,
        engagement: Engagement,
        style: CombatStyle,
        view: BotView,
        nav_grid: &mut NavGrid,
        rng: &mut SimRng,
    ) -> Vec2 {
        let Engagement { target, preferred_distance, has_shot, pickup } = engagement;
        let now = view.snapshot.now;
        let here = me.position.xz();
        self.update_circling(now, rng);
        self.escape_if_stuck(here, now, rng);
        let escaping = now < self.escape_until;

        let excess = here.distance(target.position.xz()) - preferred_distance;
        let too_close = excess < -preferred_distance * 0.6;
        let fighting = too_close || (has_shot && excess < 2.0 && preferred_distance > 0.0);
        let path_direction = if escaping {
            None
        } else if let Some(pickup) = pickup
            && Some(pickup.id) != self.out_of_reach
        {
            self.follow_path(me, pickup, view, nav_grid)
        } else if fighting {
            None
        } else {
            self.follow_path(me, target, view, nav_grid)
        };

        // A target that is not a vehicle is a wall in the way.
        self.is_cut_off &= if target.kind.is_vehicle() {
            !has_shot
        } else {
            now.0 % WALL_RETRY_INTERVAL >= super::THINK_INTERVAL.0
        };

        let desired = if let Some(direction) = path_direction {
            direction
        } else if escaping {
            self.escape_direction
        } else {
            let toward = (target.position.xz() - here).normalize_or_zero();
            (toward.perp() * self.circle_sign + toward * (excess / 3.0).clamp(-1.5, 1.0))
                .normalize_or_zero()
        };

        let dangers = dangers(me, style, view);
        if path_direction.is_some() && risk_at(here + desired * LOOKAHEAD, &dangers) < 0.2 {
            return desired;
        }
        let avoids_edges = style.resourceful && path_direction.is_none();
        let best = best_direction(me, desired, &dangers, avoids_edges, view, nav_grid);
        // If no direction is passable the tank is off the grid, and any is better than none.
        if best == Vec2::ZERO && escaping { desired } else { best }
    }

    fn update_circling(&mut self, now: Ticks, rng: &mut SimRng) {
        if now >= self.circle_until {
            self.circle_sign = if rng.random() { 1.0 } else { -1.0 };
            self.circle_until = now + seconds(rng.random_range(1.2..3.0));
        }
    }

    fn escape_if_stuck(&mut self, here: Vec2, now: Ticks, rng: &mut SimRng) {
        if here.distance(self.progress_position) > 1.0 {
            self.progress_position = here;
            self.progress_time = now;
        } else if now - self.progress_time > seconds(STUCK_TIME) {
            self.progress_position = here;
            self.progress_time = now;
            self.escape_direction = heading(rng.random_range(0.0..TAU)).xz();
            self.escape_until = now + seconds(0.7);
        }
    }

    /// The direction of the next step toward `target`. Searches for a new path when one is due.
    pub(crate) fn follow_path(
        &mut self,
        me: &Thing,
        target: &Thing,
        view: BotView,
        nav_grid: &mut NavGrid,
    ) -> Option<Vec2> {
        let now = view.snapshot.now;
        let here = me.position.xz();
        let is_off_path = self.path.last().is_some_and(|next| next.distance(here) > 3.0);
        if now >= self.next_replan || is_off_path {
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
            self.next_replan = now + seconds(REPLAN_INTERVAL);
        }

        while self.path.last().is_some_and(|next| next.distance(here) < 0.9) {
            self.path.pop();
        }
        self.path.last().map(|&next| (next - here).normalize_or_zero())
    }
}

/// The passable direction with the best score, or zero if standing still scores better.
fn best_direction(
    me: &Thing,
    desired: Vec2,
    dangers: &[Danger],
    avoids_edges: bool,
    view: BotView,
    nav_grid: &mut NavGrid,
) -> Vec2 {
    let here = me.position.xz();
    let edge_cost = |point: Vec2| {
        if avoids_edges {
            count_drops(point, me.position.y, view) as f32 * EDGE_WEIGHT
        } else {
            0.0
        }
    };

    let mut best = Vec2::ZERO;
    let mut best_score = -DANGER_WEIGHT * risk_at(here, dangers) - edge_cost(here);
    for index in 0..DIRECTIONS {
        let direction = heading(TAU * f32::from(index) / f32::from(DIRECTIONS)).xz();
        let halfway = here + direction * LOOKAHEAD / 2.0;
        let ahead = here + direction * LOOKAHEAD;
        let risk = risk_at(halfway, dangers).midpoint(risk_at(ahead, dangers));
        let momentum = direction.dot(me.velocity.xz().normalize_or_zero());
        let score =
            direction.dot(desired) + 0.25 * momentum - DANGER_WEIGHT * risk - edge_cost(ahead);
        if score > best_score && nav_grid.is_passable(me, direction, view) {
            best = direction;
            best_score = score;
        }
    }
    best
}

fn risk_at(point: Vec2, dangers: &[Danger]) -> f32 {
    dangers.iter().map(|danger| danger.at(point)).sum()
}

/// How many of the four sides of `point` have no ground. A blast could push a tank off there.
fn count_drops(point: Vec2, height: f32, view: BotView) -> usize {
    let is_drop = |side: &Vec2| {
        let above = (point + *side * LOOKAHEAD).extend(height + 4.0).xzy();
        view.spatial.raycast(above, above - Vec3::Y * 8.0, LayerMask::SCENERY).is_none()
    };
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().filter(is_drop).count()
}
