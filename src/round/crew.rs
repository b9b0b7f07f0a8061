//! Drives the seats that have no human player: with autopilots, and with a script.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Round, Script, Setup};
use crate::{
    bots::{Autopilot, BotView},
    data::level::MAX_PLAYERS,
    sim::{Clock, Command, Scenery, Seat, Snapshot, SpatialQuery},
};

/// The autopilots of one round.
pub struct Crew {
    autopilots: Vec<(Seat, Autopilot)>,
    script: Option<Script>,
}

impl Crew {
    /// Autopilots for all seats but the first `people`.
    pub fn new(setup: &Setup, people: usize) -> Self {
        Self::for_seats(setup, Seat::iter().take(setup.seats()).skip(people))
    }

    /// Autopilots for these seats.
    pub fn for_seats(setup: &Setup, seats: impl IntoIterator<Item = Seat>) -> Self {
        let autopilots = seats.into_iter().map(|seat| (seat, Autopilot::new(seat, setup.seed)));
        Self { autopilots: autopilots.collect(), script: None }
    }

    /// Has `script` play seat one, in place of any autopilot.
    pub fn set_script(&mut self, script: Script) {
        self.autopilots.retain(|&(seat, _)| seat != Seat::One);
        self.script = Some(script);
    }

    /// Returns `commands` with the autopilots' commands for the next tick filled in.
    pub fn complete(
        &mut self,
        round: &Round,
        commands: [Command; MAX_PLAYERS],
    ) -> [Command; MAX_PLAYERS] {
        self.complete_in(round.world(), || round.snapshot(), commands)
    }

    /// The same for the round in any world.
    pub(super) fn complete_in(
        &mut self,
        world: &World,
        take_snapshot: impl Fn() -> Snapshot,
        mut commands: [Command; MAX_PLAYERS],
    ) -> [Command; MAX_PLAYERS] {
        let now = world.resource::<Clock>().now;
        if let Some(script) = &self.script {
            commands[Seat::One.index()] = script.command(now);
        }
        // A snapshot is costly, so it is taken only if some autopilot needs one.
        let mut snapshot = None;
        for (seat, autopilot) in &mut self.autopilots {
            commands[seat.index()] = match autopilot.held_command(now) {
                Some(command) => command,
                None => autopilot.decide(BotView {
                    snapshot: snapshot.get_or_insert_with(&take_snapshot),
                    scenery: Scenery::of(world),
                    spatial: SpatialQuery::of(world),
                    tuning: world.resource(),
                }),
            };
        }
        commands
    }
}
