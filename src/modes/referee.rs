//! What the rules of all modes share.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    data::tuning::Tuning,
    sim::{
        Clock, Event, Events, Outcome, Reason, Seat, Side, Standing, Ticks, Verdict,
        mechanics::{Countdown, Health},
        seconds,
    },
};

/// Lets rules award points and decide the round.
#[derive(SystemParam)]
pub struct Referee<'w, 's> {
    pub tuning: Res<'w, Tuning>,
    pub events: ResMut<'w, Events>,
    pub clock: Res<'w, Clock>,
    pub standing: ResMut<'w, Standing>,
    countdown: Option<Res<'w, Countdown>>,
    players: Query<'w, 's, &'static Health, With<Seat>>,
}

/// A run condition for rules.
pub fn undecided(standing: Res<Standing>) -> bool {
    standing.verdict.is_none()
}

impl Referee<'_, '_> {
    pub fn award(&mut self, seat: Seat, points: u32, at: Vec3) {
        self.standing.score = self.standing.score.saturating_add(points);
        self.events.push(Event::Scored { seat, points, at });
    }

    /// Wins the round, with a bonus for the health and time that are left.
    pub fn win(&mut self, reason: Reason) {
        let score = &self.tuning.score;
        let spare_lives = self.standing.lives.unwrap_or(0).saturating_sub(1) as f32;
        let health =
            (self.players.iter().map(|health| health.share()).sum::<f32>() + spare_lives) * 100.0;
        let time = self.countdown.as_ref().map_or(0.0, |countdown| countdown.0.as_seconds());
        let bonus = health * score.health_left as f32 + time * score.second_left as f32;
        self.standing.score = self.standing.score.saturating_add(bonus.round() as u32);
        self.decide(Outcome::Won, reason, None);
    }

    /// Whether no player is left, or can come back.
    pub fn all_are_lost(&self) -> bool {
        self.standing.lives.unwrap_or(0) == 0
            && self.players.iter().all(|health| health.left <= 0.0)
    }

    pub fn time_is_up(&self) -> bool {
        self.countdown.as_ref().is_some_and(|countdown| countdown.0 == Ticks(0))
    }

    /// Loses the round if no player or no time is left.
    pub fn call_losses(&mut self) {
        if self.all_are_lost() {
            self.decide(Outcome::Lost, Reason::Destroyed, None);
        } else if self.time_is_up() {
            self.decide(Outcome::Lost, Reason::TimeUp, None);
        }
    }

    pub fn decide(&mut self, outcome: Outcome, reason: Reason, winner: Option<Side>) {
        let plays_on = match reason {
            Reason::Goal | Reason::TimeUp => Ticks(0),
            _ => seconds(self.tuning.world.aftermath),
        };
        let decided = self.clock.now;
        self.standing.verdict.get_or_insert(Verdict {
            outcome,
            winner,
            reason,
            decided,
            ends: decided + plays_on,
        });
    }
}
