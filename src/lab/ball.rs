//! The measures of the ball: how it gathers speed, brakes and jumps on a level floor.

use bevy::prelude::*;
use serde::Serialize;

use super::{TIME_LIMIT, start_on_floor};
use crate::{
    Command, Kind, Round, Tuning,
    round::Play,
    seconds,
    sim::{Buttons, DT, Seat, SimEvent, Thing},
};

/// It has reached its top speed at this fraction of it, since drag makes the rest take for ever.
const TOP_SPEED_FRACTION: f32 = 0.99;
/// Its speed has levelled off when it gains less than this fraction in [`LEVEL_TICKS`].
const LEVEL_FRACTION: f32 = 1e-4;
const LEVEL_TICKS: usize = 30;
/// A slower ball, in metres a second, stands still.
const STOP_SPEED: f32 = 0.05;
/// A lower hop than this, in metres, is no jump.
const MIN_JUMP_HEIGHT: f32 = 0.001;

/// What the ball can do, in metres and seconds. What never happens is `None`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct BallMeasures {
    /// The speed at which full steering levels off.
    pub top_speed: Option<f32>,
    /// The time from rest to 99% of that.
    pub time_to_top_speed: Option<f32>,
    /// How far the brake takes to stop it from that speed.
    pub braking_distance: Option<f32>,
    /// How long that takes.
    pub braking_time: Option<f32>,
    /// The height of a jump.
    pub jump_height: Option<f32>,
    /// The length of a jump at top speed, with steering held.
    pub jump_length: Option<f32>,
    /// Its time in the air.
    pub jump_time: Option<f32>,
    /// Its speed at the start and after each tick, up to top speed and then under the brake.
    #[serde(skip)]
    pub speeds: Vec<f32>,
}

/// Rolls a ball up to its top speed and brakes, and then does so again and jumps.
pub fn ball(tuning: &Tuning) -> BallMeasures {
    let mut run = Run::new(tuning);
    let mut measures = BallMeasures { top_speed: run.accelerate(), ..default() };
    if let Some(top_speed) = measures.top_speed {
        measures.time_to_top_speed = run.time_to_reach(top_speed * TOP_SPEED_FRACTION);
        run.brake(&mut measures);
    }
    measures.speeds = run.speeds;

    let mut run = Run::new(tuning);
    run.accelerate();
    run.jump(&mut measures);
    measures
}

/// A ball that rolls along X.
struct Run {
    round: Round,
    entity: Entity,
    ball: Thing,
    speeds: Vec<f32>,
}

impl Run {
    fn new(tuning: &Tuning) -> Self {
        let mut round = start_on_floor(tuning, Kind::Ball, tuning.ball.radius);
        // It has to find the ground before it can steer.
        round.wait(0.1);
        let entity = round.entity_of(Seat::One).expect("the ball was placed");
        Self { entity, ball: round.get(Seat::One), round, speeds: vec![0.0] }
    }

    /// Simulates a tick, and returns the ball as it was before.
    fn step(&mut self, command: Command) -> Thing {
        self.round.step(&[command]);
        let before = self.ball;
        self.ball = Thing::of(self.round.world(), self.entity).unwrap_or(before);
        self.speeds.push(self.ball.velocity.x);
        before
    }

    /// The speed at which it levels off, if it moves and does so in time.
    fn accelerate(&mut self) -> Option<f32> {
        for _ in 0..seconds(TIME_LIMIT).0 {
            self.step(Command::default().steering(Vec2::X));
            let speed = self.ball.velocity.x;
            if let Some(earlier) = self.speeds.iter().nth_back(LEVEL_TICKS)
                && speed - earlier <= speed * LEVEL_FRACTION
            {
                return (speed > STOP_SPEED).then_some(speed);
            }
        }
        None
    }

    fn time_to_reach(&self, speed: f32) -> Option<f32> {
        let tick = self.speeds.windows(2).position(|pair| pair[1] >= speed)?;
        let (before, after) = (self.speeds[tick], self.speeds[tick + 1]);
        Some((tick as f32 + f32::inverse_lerp(before, after, speed)) * DT)
    }

    fn brake(&mut self, measures: &mut BallMeasures) {
        let start = self.ball.position.x;
        for tick in 1..=seconds(TIME_LIMIT).0 {
            self.step(Command::secondary());
            if self.ball.velocity.x <= STOP_SPEED {
                measures.braking_distance = Some(self.ball.position.x - start);
                measures.braking_time = Some(tick as f32 * DT);
                return;
            }
        }
    }

    fn jump(&mut self, measures: &mut BallMeasures) {
        let start = self.ball.position;
        let forward = Command::default().steering(Vec2::X);
        self.step(forward.pressing(Buttons { primary: true, ..default() }));
        let mut highest = self.ball.position.y - start.y;
        for tick in 1..seconds(TIME_LIMIT).0 {
            let before = self.step(forward);
            // With next to no gravity it leaves the world, and is put back.
            if self.round.events().iter().any(|event| matches!(event, SimEvent::Respawned { .. })) {
                return;
            }
            let height = before.position.y - start.y;
            highest = highest.max(height);
            if before.velocity.y > 0.0 {
                continue;
            }
            if highest < MIN_JUMP_HEIGHT {
                return;
            }
            measures.jump_height = Some(highest);
            // It lands between two ticks.
            let until_floor = height / -before.velocity.y;
            if until_floor <= DT || self.ball.velocity.y > before.velocity.y / 2.0 {
                let delay = until_floor.clamp(-DT, 2.0 * DT);
                measures.jump_length =
                    Some(before.position.x - start.x + before.velocity.x * delay);
                measures.jump_time = Some(tick as f32 * DT + delay);
                return;
            }
        }
    }
}
