//! Autopilots for the seats that nobody fills.

use strum::IntoEnumIterator;

use super::{Round, Setup};
use crate::{
    bots::{Autopilot, Sight},
    data::level::MAX_PLAYERS,
    sim::{Command, Seat},
};

/// The autopilots of one round.
pub struct Crew(Vec<(Seat, Autopilot)>);

impl Crew {
    /// Autopilots for all seats but the first `people`.
    pub fn new(setup: &Setup, people: usize) -> Self {
        let seats = Seat::iter().take(setup.seats()).skip(people);
        Self(seats.map(|seat| (seat, Autopilot::new(seat, setup.seed))).collect())
    }

    /// `commands`, with the crew's own for the coming tick filled in.
    pub fn complete(
        &mut self,
        round: &Round,
        mut commands: [Command; MAX_PLAYERS],
    ) -> [Command; MAX_PLAYERS] {
        let mut snapshot = None;
        for (seat, autopilot) in &mut self.0 {
            commands[seat.index()] = autopilot.holding(round.now()).unwrap_or_else(|| {
                let snapshot = snapshot.get_or_insert_with(|| round.snapshot());
                autopilot.decide(Sight {
                    snapshot,
                    scenery: round.scenery(),
                    probe: round.probe(),
                    tuning: round.tuning(),
                })
            });
        }
        commands
    }
}
