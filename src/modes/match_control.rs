//! Scoring, winning and losing: the system parameter that the rules of all modes share.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::Serialize;

use crate::{
    data::tuning::Tuning,
    sim::{
        Attribution, Clock, MatchState, Outcome, Reason, Seat, Side, SimEvent, SimEvents, Ticks,
        Verdict,
        mechanics::{Age, Countdown, Despawning, Health, Proximity},
        seconds,
    },
};

/// Lets rules award points and decide the round.
#[derive(SystemParam)]
pub(crate) struct MatchControl<'w, 's> {
    pub tuning: Res<'w, Tuning>,
    pub events: ResMut<'w, SimEvents>,
    pub clock: Res<'w, Clock>,
    pub match_state: ResMut<'w, MatchState>,
    countdown: Option<Res<'w, Countdown>>,
    defeated_at: ResMut<'w, DefeatedAt>,
    players: Query<'w, 's, (&'static Seat, &'static Health)>,
    /// Shots and lit explosives. Mines are left out, since they may never go off.
    live_shots:
        Query<'w, 's, &'static Attribution, (With<Age>, Without<Proximity>, Without<Despawning>)>,
}

/// When the last player was lost for good, if that has happened.
#[derive(Resource, Default, Serialize)]
pub(crate) struct DefeatedAt(pub Option<Ticks>);

impl MatchControl<'_, '_> {
    pub(crate) fn award(&mut self, seat: Seat, points: u32, at: Vec3) {
        self.match_state.score = self.match_state.score.saturating_add(points);
        self.events.push(SimEvent::Scored { seat, points, at });
    }

    /// Wins the round, with a bonus for the health and time that are left.
    pub(crate) fn win(&mut self, reason: Reason) {
        let score = &self.tuning.score;
        let spare_lives = self.match_state.lives.unwrap_or(0).saturating_sub(1) as f32;
        let health: f32 = self.players.iter().map(|(_, health)| health.fraction()).sum();
        let health_percent = (health + spare_lives) * 100.0;
        let time = self.countdown.as_ref().map_or(0.0, |countdown| countdown.0.as_seconds());
        let bonus = health_percent * score.health_left as f32 + time * score.second_left as f32;
        self.match_state.score = self.match_state.score.saturating_add(bonus.round() as u32);
        self.decide(Outcome::Won, reason, None);
    }

    /// Whether every player is dead, with no lives left.
    pub(crate) fn all_players_out(&self) -> bool {
        self.match_state.lives.unwrap_or(0) == 0
            && self.players.iter().all(|(_, health)| health.left <= 0.0)
    }

    pub(crate) fn is_alive(&self, seat: Seat) -> bool {
        self.players.iter().any(|(&other, health)| other == seat && health.left > 0.0)
    }

    pub(crate) fn time_is_up(&self) -> bool {
        self.countdown.as_ref().is_some_and(|countdown| countdown.0 == Ticks(0))
    }

    /// Loses the round if no player or no time is left.
    pub(crate) fn check_defeat(&mut self) {
        if self.all_players_out() {
            let since = *self.defeated_at.0.get_or_insert(self.clock.now);
            // The verdict fixes the score, so it waits for the shots that can still add to it.
            let may_score = self.clock.now - since < seconds(self.tuning.combat.credit_time)
                && self.live_shots.iter().any(|attribution| attribution.seat.is_some());
            if !may_score {
                self.decide(Outcome::Lost, Reason::Destroyed, None);
            }
        } else if self.time_is_up() {
            self.decide(Outcome::Lost, Reason::TimeUp, None);
        }
    }

    /// Sets the verdict, unless there is one already.
    pub(crate) fn decide(&mut self, outcome: Outcome, reason: Reason, winner: Option<Side>) {
        let aftermath = match reason {
            Reason::Goal | Reason::TimeUp => Ticks(0),
            _ => seconds(self.tuning.world.aftermath),
        };
        let decided = self.defeated_at.0.unwrap_or(self.clock.now);
        self.match_state.verdict.get_or_insert(Verdict {
            outcome,
            winner,
            reason,
            decided,
            ends: (decided + aftermath).max(self.clock.now),
        });
    }
}
