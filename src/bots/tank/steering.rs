//! Tank steering: following a path, circling the target, avoiding danger and getting unstuck.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{
    CombatStyle,
    danger::{Danger, dangers},
};
use crate::{
    bots::{BotView, NavGrid, nav_costs::swing_of},
    data::Kind,
    sim::{Id, LayerMask, SimRng, Thing, Ticks, heading, seconds},
};

const DIRECTIONS: u8 = 12;
/// How far ahead a direction is scored, in metres.
const LOOKAHEAD: f32 = 2.2;
/// The weight of danger in a direction's score, where matching the desired direction is worth 1.
const DANGER_WEIGHT: f32 = 7.0;

/// Ground with less friction than this is slippery.
const MIN_FRICTION: f32 = 0.25;

/// Seconds between two path searches.
const REPLAN_INTERVAL: f32 = 0.9;
/// A tank that has moved less than a metre in this many seconds is stuck.
const STUCK_TIME: f32 = 1.5;
/// Ticks after which a tank that is shooting through a wall looks again for a path around it.
const WALL_RETRY_INTERVAL: u32 = 480;

/// Ticks after which a tank that is making for a switch looks whether it still needs to.
const OPENING_CHECK_INTERVAL: u32 = 48;

/// Seconds for which a tank waits at a swinging load, and for which it then runs.
const MAX_WAIT_TIME: f32 = 2.5;
const DASH_TIME: f32 = 2.0;

/// The fight that a tank is steering for.
#[derive(Clone, Copy)]
pub(crate) struct Engagement<'a> {
    pub target: &'a Thing,
    pub preferred_distance: f32,
    pub has_shot: bool,
    /// A pickup to fetch on the way, or a plate to drive onto.
    pub pickup: Option<&'a Thing>,
}

#[derive(Default, Serialize)]
pub(crate) struct Steering {
    /// The path to the target, last step first.
    path: Vec<Vec2>,
    next_replan: Ticks,
    /// Whether it has neither a path to the last vehicle that it made for, nor a shot at it.
    pub is_cut_off: bool,
    /// A pickup or a plate that there is no path to.
    pub out_of_reach: Option<Id>,
    /// Which way it circles its target: 1 or -1.
    circle_sign: f32,
    circle_until: Ticks,
    /// Where it last made progress.
    progress_position: Vec2,
    progress_time: Ticks,
    /// The direction in which it drives to get unstuck.
    escape_direction: Vec2,
    escape_until: Ticks,
    /// How long a swinging load has held it back.
    waited: Ticks,
    dash_until: Ticks,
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
        if path_direction.is_some()
            && (risk_at(here + desired * LOOKAHEAD, &dangers) < 0.2
                || self.makes_a_dash(me, desired, view))
        {
            return desired;
        }

        let (edge_weight, ice_weight) = if path_direction.is_some() {
            (0.0, 0.0)
        } else {
            (style.edge_caution, style.ice_caution)
        };
        let ground_cost = |point: Vec2| {
            let mut cost = 0.0;
            if edge_weight > 0.0 {
                cost += count_drops(point, me.position.y, view) * edge_weight;
            }
            if ice_weight > 0.0 && is_slippery(point.extend(me.position.y).xzy(), view) {
                cost += ice_weight;
            }
            cost
        };
        let best = best_direction(me, desired, &dangers, ground_cost, view, nav_grid);
        // If no direction is passable the tank is off the grid, and any is better than none.
        if best == Vec2::ZERO && escaping { desired } else { best }
    }

    /// Whether to run past a swinging load, because there has been no way round it. It goes just as the
    /// load swings away.
    fn makes_a_dash(&mut self, me: &Thing, direction: Vec2, view: BotView) -> bool {
        let now = view.snapshot.now;
        let ahead = me.position.xz() + direction * LOOKAHEAD;
        let load = view.scenery.links.iter().find_map(|link| {
            let (swing, radius) = swing_of(link, view)?;
            let is_near = swing.closest_point(ahead).distance(ahead) < radius + me.size.x + 1.0;
            is_near.then(|| view.snapshot.thing(link.to.thing?))?
        });
        if let Some(load) = load
            && now >= self.dash_until
        {
            self.waited = self.waited + super::THINK_INTERVAL;
            if self.waited > seconds(MAX_WAIT_TIME)
                && load.velocity.dot(load.position - me.position) > 0.0
            {
                self.waited = Ticks(0);
                self.dash_until = now + seconds(DASH_TIME);
            }
        }
        now < self.dash_until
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

    /// Looks now and then whether a way to `target` has opened, as when a switch has worked a door.
    pub(crate) fn look_for_opening(
        &mut self,
        me: &Thing,
        target: &Thing,
        view: BotView,
        nav_grid: &mut NavGrid,
    ) {
        let now = view.snapshot.now;
        if now.0 % OPENING_CHECK_INTERVAL < super::THINK_INTERVAL.0
            && !falls_short(&nav_grid.path(me, target.foot(), view), target)
        {
            self.is_cut_off = false;
            self.next_replan = now;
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
            let falls_short = falls_short(&self.path, target);
            match target.kind {
                Kind::Pickup(_) | Kind::Plate if falls_short => self.out_of_reach = Some(target.id),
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

fn falls_short(path: &[Vec2], target: &Thing) -> bool {
    path.first().is_some_and(|end| end.distance(target.position.xz()) > 3.0)
}

/// The passable direction with the best score, or zero if standing still scores better.
fn best_direction(
    me: &Thing,
    desired: Vec2,
    dangers: &[Danger],
    ground_cost: impl Fn(Vec2) -> f32,
    view: BotView,
    nav_grid: &mut NavGrid,
) -> Vec2 {
    let here = me.position.xz();

    let mut best = Vec2::ZERO;
    let mut best_score = -DANGER_WEIGHT * risk_at(here, dangers) - ground_cost(here);
    for index in 0..DIRECTIONS {
        let direction = heading(TAU * f32::from(index) / f32::from(DIRECTIONS)).xz();
        let halfway = here + direction * LOOKAHEAD / 2.0;
        let ahead = here + direction * LOOKAHEAD;
        let risk = risk_at(halfway, dangers).midpoint(risk_at(ahead, dangers));
        let momentum = direction.dot(me.velocity.xz().normalize_or_zero());
        let score = direction.dot(desired) + 0.25 * momentum - DANGER_WEIGHT * risk;
        // The raycasts come last, for the few directions that could still be best.
        if score <= best_score || !nav_grid.is_passable(me, direction, view) {
            continue;
        }
        let score = score - ground_cost(ahead);
        if score > best_score {
            best = direction;
            best_score = score;
        }
    }
    best
}

fn risk_at(point: Vec2, dangers: &[Danger]) -> f32 {
    dangers.iter().map(|danger| danger.at(point)).sum()
}

/// How many of the four sides of `point` have no ground, within the distance that a blast throws a
/// tank. A drop that is further off counts for less.
fn count_drops(point: Vec2, height: f32, view: BotView) -> f32 {
    let mut count = 0.0;
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let is_drop_at =
            |distance: f32| is_drop((point + side * distance).extend(height).xzy(), view);
        if is_drop_at(LOOKAHEAD) {
            count += 1.0;
        } else if is_drop_at(2.0 * LOOKAHEAD) {
            count += 0.4;
        }
    }
    count
}

/// Whether there is nothing under `point` to land on.
pub(super) fn is_drop(point: Vec3, view: BotView) -> bool {
    view.spatial.raycast(point + Vec3::Y, point - Vec3::Y * 5.0, LayerMask::SOLIDS).is_none()
}

/// Whether the ground under `point` gives too little grip to dodge on.
fn is_slippery(point: Vec3, view: BotView) -> bool {
    let ground = view.spatial.raycast(point, point - Vec3::Y * 3.0, LayerMask::SCENERY);
    ground
        .and_then(|hit| view.spatial.friction_at(hit))
        .is_some_and(|friction| friction < MIN_FRICTION)
}
