//! Plays a seat from outside the round, with nothing that a person lacks.

use super::{
    Sight,
    ball::{self, Racer},
    craft,
    tank::{self, Chart, Pilot, Style},
};
use crate::{
    data::Kind,
    sim::{Command, Dice, Seat, Ticks},
};

/// A stand-in for a player.
pub struct Autopilot {
    seat: Seat,
    dice: Dice,
    pilot: Pilot,
    chart: Chart,
    racer: Racer,
    held: Command,
    next_look: Ticks,
}

impl Autopilot {
    /// An autopilot for `seat`, with a generator of its own.
    pub fn new(seat: Seat, seed: u64) -> Self {
        Self {
            seat,
            dice: Dice::new(!seed ^ seat.index() as u64),
            pilot: Pilot::default(),
            chart: Chart::default(),
            racer: Racer::default(),
            held: Command::default(),
            next_look: Ticks(0),
        }
    }

    /// The command that it is still holding at `now`, unless it is time to look again.
    pub fn holding(&self, now: Ticks) -> Option<Command> {
        (now < self.next_look).then_some(self.held)
    }

    /// Looks, and decides on a command to hold for the next few ticks.
    pub fn decide(&mut self, sight: Sight) -> Command {
        let (command, hold) = match sight.snapshot.player(self.seat) {
            Some(me) if me.kind == Kind::Ball => (self.racer.think(me, sight), ball::THINK),
            Some(me) if me.kind != Kind::Tank => (craft::fly(me, sight), craft::THINK),
            Some(me) => {
                let decision = self.pilot.think(
                    me,
                    Style::ace(sight.tuning),
                    sight,
                    &mut self.chart,
                    &mut self.dice,
                );
                (decision.command, tank::THINK)
            }
            None => (Command::default(), tank::THINK),
        };
        (self.held, self.next_look) = (command, sight.snapshot.now + hold);
        command
    }
}
