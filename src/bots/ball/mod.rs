//! The autopilot for the ball race. It simulates a few hundred plans for the next two seconds, and
//! follows the best until it replans.

mod forecast;
mod obstacle;
mod route;

use bevy::prelude::*;

use super::{BotView, NavGrid, handicap::Delay};
use crate::{
    data::Kind,
    sim::{Command, Thing, Ticks},
};
use forecast::{BallState, Forecast, Intent, Plan};
use route::RouteView;

/// It corrects its steering forty times a second.
pub(crate) const THINK_INTERVAL: Ticks = Ticks(3);
const REPLAN_INTERVAL: Ticks = Ticks(12);

/// Between searches for a path, where there is no track.
const PATH_INTERVAL: Ticks = Ticks(60);

/// Positions across the track, as fractions of its usable half-width.
const LANES: [f32; 9] = [0.0, -0.25, 0.25, -0.47, 0.47, -0.72, 0.72, -1.0, 1.0];
/// Fractions of the ball's top speed.
const SPEEDS: [f32; 5] = [1.0, 0.72, 0.5, 0.28, 0.0];

#[derive(Default)]
pub(crate) struct BallAi {
    /// The latest plan.
    plan: Plan,
    /// Plans, and velocities along a path, take effect only after the reaction time.
    plans: Delay<Plan>,
    velocities: Delay<Vec2>,
    next_replan: Ticks,
    /// The way to the goal of a level without a track, last step first.
    path: Vec<Vec2>,
}

impl BallAi {
    pub(crate) fn think(&mut self, me: &Thing, view: BotView, nav_grid: &mut NavGrid) -> Command {
        if view.scenery.route.is_empty() {
            return self.head_for_goal(me, view, nav_grid);
        }
        let route = RouteView(&view.scenery.route);
        let ball = BallState::observe(me, route, view);
        if view.snapshot.now >= self.next_replan {
            self.plan = best_plan(&Forecast::new(me, &ball, route, view), ball, self.plan);
            self.plans.push(view.snapshot.now, self.plan);
            self.next_replan = view.snapshot.now + REPLAN_INTERVAL;
        }
        let plan = *self.plans.get(view.snapshot.now, view.tuning).unwrap_or(&self.plan);
        ball.command(plan.first, plan.jumps, route, view.tuning)
    }

    /// On a level without a track it follows the navigation grid, and slows for each turn.
    fn head_for_goal(&mut self, me: &Thing, view: BotView, nav_grid: &mut NavGrid) -> Command {
        let Some(goal) = view.snapshot.all(Kind::Goal).next() else { return Command::default() };
        let here = me.position.xz();
        if view.snapshot.now >= self.next_replan && me.ground.is_some() {
            self.path = nav_grid.path(me, goal.foot(), view);
            self.next_replan = view.snapshot.now + PATH_INTERVAL;
        }
        while self.path.last().is_some_and(|next| next.distance(here) < 1.3) {
            self.path.pop();
        }

        // Past the path's end, a jump or a drop may still lead there.
        let ahead = |steps: usize| {
            let point = self.path.iter().rev().nth(steps).copied().unwrap_or(goal.position.xz());
            (point - here).normalize_or_zero()
        };
        let straightness =
            [2, 4, 7].map(|steps| ahead(0).dot(ahead(steps))).into_iter().fold(1.0, f32::min);
        let speed = view.tuning.ball.top_speed * if straightness > 0.9 { 0.6 } else { 0.28 };
        let wanted = ahead(0) * speed;
        self.velocities.push(view.snapshot.now, wanted);
        let wanted = *self.velocities.get(view.snapshot.now, view.tuning).unwrap_or(&wanted);
        Command::default().steering(wanted - me.velocity.xz())
    }
}

fn best_plan(forecast: &Forecast, ball: BallState, current: Plan) -> Plan {
    // The current plan is scored first and favoured a little, so that the ball does not dither.
    let mut best = current;
    let mut best_cost = forecast.cost(ball, current, f32::INFINITY) - 0.3;
    let mut consider = |plan| {
        let cost = forecast.cost(ball, plan, best_cost);
        if cost < best_cost {
            best = plan;
            best_cost = cost;
        }
    };

    let jump_options: &[bool] = if forecast.has_gap() { &[false, true] } else { &[false] };
    for speed in SPEEDS {
        for lane in LANES {
            let first = Intent { lane, speed };
            let swerves = [0.0, -0.8, 0.8].map(|lane| Intent { lane, speed });
            let stop_or_go = Intent { lane, speed: if speed > 0.0 { 0.0 } else { 0.72 } };
            for second in [first, stop_or_go].into_iter().chain(swerves) {
                for &jumps in jump_options {
                    consider(Plan { first, second, jumps });
                }
            }
        }
    }
    best
}
