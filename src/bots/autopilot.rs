//! The autopilot: plays a seat from outside the round, through the same commands as a person.
//!
//! It knows more than a person does. By default it has no reaction time and no aim error, it reads
//! exact positions and velocities, and it computes where moving hazards will be.

use super::{
    BotView, NavGrid, arcade_autopilot,
    ball::{self, BallAi},
    tank::{self, CombatStyle, TankAi},
};
use crate::{
    data::Kind,
    sim::{Command, Seat, SimRng, Ticks},
};

/// A stand-in for a player.
pub(crate) struct Autopilot {
    seat: Seat,
    rng: SimRng,
    tank_ai: TankAi,
    nav_grid: NavGrid,
    ball_ai: BallAi,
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
                (self.ball_ai.think(me, view, &mut self.nav_grid), ball::THINK_INTERVAL)
            }
            Some(me) if me.kind != Kind::Tank => {
                (arcade_autopilot::fly(me, view), arcade_autopilot::THINK_INTERVAL)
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
}
