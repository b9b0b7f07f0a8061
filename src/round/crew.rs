//! Runs an autopilot for each seat that has no human player.

use strum::IntoEnumIterator;

use super::{Round, Setup};
use crate::{
    bots::{Autopilot, BotView},
    data::level::MAX_PLAYERS,
    sim::{Command, Seat},
};

/// The autopilots of one round.
pub struct Crew(Vec<(Seat, Autopilot)>);

impl Crew {
    /// Autopilots for all seats but the first `people`.
    pub fn new(setup: &Setup, people: usize) -> Self {
        Self::for_seats(setup, Seat::iter().take(setup.seats()).skip(people))
    }

    /// Autopilots for these seats.
    pub fn for_seats(setup: &Setup, seats: impl IntoIterator<Item = Seat>) -> Self {
        Self(seats.into_iter().map(|seat| (seat, Autopilot::new(seat, setup.seed))).collect())
    }

    /// Returns `commands` with the autopilots' commands for the next tick filled in.
    pub fn complete(
        &mut self,
        round: &Round,
        mut commands: [Command; MAX_PLAYERS],
    ) -> [Command; MAX_PLAYERS] {
        // A snapshot is costly, so it is taken only if some autopilot needs one.
        let mut snapshot = None;
        for (seat, autopilot) in &mut self.0 {
            commands[seat.index()] = match autopilot.held_command(round.now()) {
                Some(command) => command,
                None => autopilot.decide(BotView {
                    snapshot: snapshot.get_or_insert_with(|| round.snapshot()),
                    scenery: round.scenery(),
                    spatial: round.spatial_query(),
                    tuning: round.tuning(),
                }),
            };
        }
        commands
    }
}
