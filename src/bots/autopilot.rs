//! The autopilot: plays a seat from outside the round, through the same commands as a person.
//!
//! It knows more than a person does. By default it has no reaction time and no aim error, it reads
//! exact positions and velocities, and it computes where moving hazards will be.

use bevy::prelude::*;

use super::{
    BotView, NavGrid, arcade_autopilot,
    ball::{self, BallAi},
    handicap::{Delay, Drift, extrapolate},
    tank::{self, CombatStyle, TankAi},
};
use crate::{
    data::Kind,
    sim::{Command, Seat, SimRng, Snapshot, Thing, Ticks},
};

/// Its own place is judged better than a far target's.
const OWN_ERROR_SHARE: f32 = 0.6;

/// A stand-in for a player.
pub(crate) struct Autopilot {
    seat: Seat,
    rng: SimRng,
    tank_ai: TankAi,
    nav_grid: NavGrid,
    ball_ai: BallAi,
    drift: Drift,
    seen: Delay<Snapshot>,
    held: Command,
    next_decision: Ticks,
}

impl Autopilot {
    /// An autopilot for `seat`, with an RNG of its own.
    pub(crate) fn new(seat: Seat, seed: u64) -> Self {
        Self {
            seat,
            rng: SimRng::new(!seed ^ seat.index() as u64),
            tank_ai: TankAi::default(),
            nav_grid: NavGrid::default(),
            ball_ai: BallAi::default(),
            drift: Drift::default(),
            seen: Delay::default(),
            held: Command::default(),
            next_decision: Ticks(0),
        }
    }

    /// The command that it is still holding at `now`, unless it is time to decide again.
    pub(crate) fn held_command(&self, now: Ticks) -> Option<Command> {
        (now < self.next_decision).then_some(self.held)
    }

    /// Decides on a command to hold for the next few ticks.
    pub(crate) fn decide(&mut self, view: BotView) -> Command {
        let (command, hold) = match view.snapshot.player(self.seat) {
            Some(me) if me.kind == Kind::Ball => {
                let error = self.error(view) * OWN_ERROR_SHARE;
                let me = Thing { position: me.position + error.extend(0.0).xzy(), ..*me };
                (self.ball_ai.think(&me, view, &mut self.nav_grid), ball::THINK_INTERVAL)
            }
            Some(me) if me.kind != Kind::Tank => {
                (self.fly(me, view), arcade_autopilot::THINK_INTERVAL)
            }
            Some(me) => {
                let decision = self.tank_ai.think(
                    me,
                    CombatStyle::autopilot(view.tuning),
                    view,
                    &mut self.nav_grid,
                    &mut self.rng,
                );
                (decision.command, tank::THINK_INTERVAL)
            }
            None => (Command::default(), tank::THINK_INTERVAL),
        };
        self.held = command;
        self.next_decision = view.snapshot.now + hold;
        command
    }

    fn fly(&mut self, me: &Thing, view: BotView) -> Command {
        let error = self.error(view);
        let me =
            &Thing { position: me.position + error.perp().extend(0.0) * OWN_ERROR_SHARE, ..*me };
        let now = view.snapshot.now;
        if view.tuning.autopilot.reaction == 0.0 {
            return arcade_autopilot::fly(me, view, error);
        }
        self.seen.push(now, view.snapshot.clone());
        let believed = extrapolate(self.seen.get(now, view.tuning).unwrap_or(view.snapshot), now);
        arcade_autopilot::fly(me, BotView { snapshot: &believed, ..view }, error)
    }

    /// By how many metres it now misjudges a position.
    fn error(&mut self, view: BotView) -> Vec2 {
        self.drift.at(view.snapshot.now, &mut self.rng) * view.tuning.autopilot.aim_error
    }
}
