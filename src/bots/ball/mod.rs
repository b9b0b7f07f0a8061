//! Races a ball along the route: it imagines a few dozen ways to take the next two seconds, and
//! follows the best until it looks again.

mod forecast;
mod route;

use bevy::prelude::*;

use super::BotView;
use crate::{
    data::Kind,
    sim::{Command, Thing, Ticks},
};
use forecast::{BallState, Forecast, Intent, Plan};
use route::RouteView;

/// A racer corrects its steering forty times a second.
pub(crate) const THINK: Ticks = Ticks(3);
const REPLAN: Ticks = Ticks(12);

/// Places across the track, as shares of its usable half-width.
const LANES: [f32; 9] = [0.0, -0.25, 0.25, -0.47, 0.47, -0.72, 0.72, -1.0, 1.0];
/// Speeds, as shares of the ball's top speed.
const PACES: [f32; 5] = [1.0, 0.72, 0.5, 0.28, 0.0];

/// What a ball's driver remembers.
#[derive(Default)]
pub(crate) struct BallAi {
    plan: Plan,
    replan: Ticks,
}

impl BallAi {
    pub(crate) fn think(&mut self, me: &Thing, view: BotView) -> Command {
        if view.scenery.route.is_empty() {
            return head_for_goal(me, view);
        }
        let route = RouteView(&view.scenery.route);
        let ball = BallState::observe(me, route, view);
        if view.snapshot.now >= self.replan {
            self.plan = best_plan(&Forecast::new(me, &ball, route, view), ball, self.plan);
            self.replan = view.snapshot.now + REPLAN;
        }
        ball.command(self.plan.first, self.plan.leaps, route, view.tuning)
    }
}

fn best_plan(forecast: &Forecast, ball: BallState, held: Plan) -> Plan {
    // The plan in hand is judged first and favoured a little, so that the ball does not dither.
    let mut best = (forecast.cost(ball, held, f32::INFINITY) - 0.3, held);
    let mut consider = |plan| {
        let cost = forecast.cost(ball, plan, best.0);
        if cost < best.0 {
            best = (cost, plan);
        }
    };
    for pace in PACES {
        for lane in LANES {
            let first = Intent { lane, pace };
            let swerves = [0.0, -0.8, 0.8].map(|lane| Intent { lane, pace });
            let stop_or_go = Intent { lane, pace: if pace > 0.0 { 0.0 } else { 0.72 } };
            for then in [first, stop_or_go].into_iter().chain(swerves) {
                for &leaps in if forecast.has_gap() { &[false, true][..] } else { &[false] } {
                    consider(Plan { first, then, leaps });
                }
            }
        }
    }
    best.1
}

/// On a level without a track, the straight line is the only hint there is.
fn head_for_goal(me: &Thing, view: BotView) -> Command {
    let Some(goal) = view.snapshot.all(Kind::Goal).next() else { return Command::default() };
    let wanted =
        (goal.position - me.position).xz().normalize_or_zero() * view.tuning.ball.top_speed * 0.7;
    Command::default().steering(wanted - me.velocity.xz())
}
