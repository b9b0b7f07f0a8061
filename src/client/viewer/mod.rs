//! Watching a replay: pause, step, speed and seek; and the ghost of a best run.

mod ghost;

use std::sync::Arc;

use bevy::prelude::*;

pub use ghost::Ghost;

use super::{
    Frame, Pace, Screen, Session,
    camera::FreeCamera,
    input::{Action, Controllers},
    session::next_serial,
};
use crate::{
    Round, Ticks,
    replay::{Playback, Replay},
    seconds,
    sim::{Event, Scenery, Snapshot},
};

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// Seconds that one press seeks by, and between the seeks of a held one.
const SEEK: (f32, f32) = (3.0, 0.2);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(ghost::plugin)
        .add_systems(Update, control.run_if(in_state(Screen::Watching)).in_set(Frame::Flow));
}

/// A place in a replay.
pub struct Viewing {
    playback: Playback,
    now: Ticks,
    /// The scenery that the session's round has been given.
    staged: Arc<Scenery>,
}

impl Viewing {
    pub(super) fn new(replay: Arc<Replay>) -> Self {
        Self { playback: Playback::new(replay), now: Ticks(0), staged: default() }
    }

    /// The tick being shown.
    pub fn now(&self) -> Ticks {
        self.now
    }

    /// The replay's last tick.
    pub fn length(&self) -> Ticks {
        self.playback.replay().length()
    }

    pub(super) fn is_over(&self) -> bool {
        self.now >= self.length()
    }

    pub(super) fn advance(&mut self) -> Vec<Event> {
        self.now = self.now + Ticks(1);
        self.playback.events(self.now).collect()
    }

    pub(super) fn picture(&mut self, set: &mut Round) -> (Snapshot, Arc<Scenery>) {
        let scenery = self.playback.scenery(self.now);
        if !Arc::ptr_eq(scenery, &self.staged) {
            set.keep_only(scenery);
            self.staged = scenery.clone();
        }
        (self.playback.snapshot(self.now), self.staged.clone())
    }
}

impl Session {
    /// Jumps to a tick of the replay being watched.
    pub fn seek(&mut self, to: Ticks) {
        if let Some(viewing) =
            self.viewing.as_mut().filter(|viewing| viewing.now != to.min(viewing.length()))
        {
            viewing.now = to.min(viewing.length());
            self.serial = next_serial();
        }
    }
}

fn control(
    time: Res<Time<Real>>,
    input: Controllers,
    mut session: ResMut<Session>,
    mut pace: ResMut<Pace>,
    mut free: ResMut<FreeCamera>,
    mut until_repeat: Local<f32>,
) {
    let Some((now, over)) =
        session.viewing.as_ref().map(|viewing| (viewing.now, viewing.is_over()))
    else {
        return;
    };
    if input.pressed(Action::Confirm) {
        pace.held = !pace.held && !over;
        session.seek(if over { Ticks(0) } else { now });
    }
    if input.pressed(Action::FreeCamera) {
        free.toggle();
    }
    let notch = SPEEDS.iter().position(|&speed| speed >= pace.speed).unwrap_or(0);
    let turned = (notch + usize::from(input.pressed(Action::Faster)))
        .saturating_sub(input.pressed(Action::Slower).into());
    pace.speed = SPEEDS[turned.min(SPEEDS.len() - 1)];

    *until_repeat -= time.delta_secs();
    let jump = seconds(SEEK.0);
    for (action, to) in [
        (Action::SeekBack, now - jump),
        (Action::SeekOn, now + jump),
        (Action::StepBack, now - Ticks(1)),
        (Action::StepOn, now),
    ] {
        if input.pressed(action) || input.hold(action) && *until_repeat <= 0.0 {
            *until_repeat = SEEK.1;
            pace.held |= matches!(action, Action::StepBack | Action::StepOn);
            pace.steps += u32::from(action == Action::StepOn);
            session.seek(to);
        }
    }
}
