//! What the rules of all modes share.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    data::{Kind, tuning::Tuning},
    sim::{
        Clock, Event, Events, Reason, Seat, Standing, Ticks, Verdict,
        mechanics::{Countdown, Health},
        seconds,
    },
};

/// Lets rules award points and decide the round.
#[derive(SystemParam)]
pub struct Referee<'w, 's> {
    pub tuning: Res<'w, Tuning>,
    pub events: ResMut<'w, Events>,
    clock: Res<'w, Clock>,
    countdown: Option<Res<'w, Countdown>>,
    standing: ResMut<'w, Standing>,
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

    /// Awards this tick's kills to whoever began them.
    pub fn award_kills(&mut self) {
        for index in 0..self.events.len() {
            if let Event::Destroyed { kind: Kind::Enemy(_), blame, at, .. } = self.events[index]
                && let Some(seat) = blame.seat
            {
                self.award(seat, self.tuning.score.kill, at);
            }
        }
    }

    /// Wins the round, with a bonus for the health and time that are left.
    pub fn win(&mut self, reason: Reason) {
        let score = &self.tuning.score;
        let health: f32 = self.players.iter().map(|health| health.share() * 100.0).sum();
        let time = self.countdown.as_ref().map_or(0.0, |countdown| countdown.0.as_seconds());
        let bonus = health * score.health_left as f32 + time * score.second_left as f32;
        self.standing.score = self.standing.score.saturating_add(bonus.round() as u32);
        self.decide(reason);
    }

    /// Loses the round if no player or no time is left.
    pub fn call_losses(&mut self) {
        if self.players.iter().all(|health| health.left <= 0.0) {
            self.decide(Reason::Destroyed);
        } else if self.countdown.as_ref().is_some_and(|countdown| countdown.0 == Ticks(0)) {
            self.decide(Reason::TimeUp);
        }
    }

    fn decide(&mut self, reason: Reason) {
        let plays_on = match reason {
            Reason::Cleared | Reason::Destroyed => seconds(self.tuning.world.aftermath),
            Reason::Goal | Reason::TimeUp => Ticks(0),
        };
        let decided = self.clock.now;
        self.standing.verdict.get_or_insert(Verdict { reason, decided, ends: decided + plays_on });
    }
}
