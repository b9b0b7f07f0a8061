//! The best run of a race, rolling beside the present one.

use std::sync::{Arc, Mutex, OnceLock};

use bevy::prelude::*;

use crate::{
    Kind, Ticks,
    client::{Driver, Frame, Session, Stage, profile::Archive, stage::Opened},
    data::level::{Category, Mode},
    replay::Playback,
    sim::{Event, Id, Seat, Thing},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Ghost>().add_systems(
        Update,
        (summon.run_if(on_message::<Opened>), follow).chain().in_set(Frame::Camera),
    );
}

/// The best run of the race on the stage, if there is one.
#[derive(Resource, Default)]
pub struct Ghost {
    /// Its ball, as it was at this time in its run.
    pub ball: Option<Thing>,
    /// Filled by another thread, so that a restart does not wait for the file.
    run: Arc<OnceLock<Mutex<Playback>>>,
}

impl Ghost {
    /// The seconds by which reaching `marker` at `now` is behind the best run; negative if ahead.
    pub fn gap(&self, marker: Id, now: Ticks) -> Option<f32> {
        let playback = self.run.get()?.lock().ok()?;
        let (then, _) = playback
            .replay()
            .events()
            .iter()
            .find(|(_, event)| matches!(*event, Event::Reached { id, .. } if id == marker))?;
        Some(now.as_seconds() - then.as_seconds())
    }
}

fn summon(session: Res<Session>, archive: Res<Archive>, mut ghost: ResMut<Ghost>) {
    *ghost = Ghost::default();
    let setup = session.round.setup();
    let is_race = session.driver == Driver::People
        && (setup.level.mode, setup.level.category) == (Mode::Ball, Category::Campaign);
    if !is_race {
        return;
    }
    let (run, level) = (ghost.run.clone(), setup.level.clone());
    archive.with_best(setup.clone(), move |replay| {
        // A run on an older version of the level would roll through thin air.
        if replay.setup().is_ok_and(|setup| setup.level.layout.blocks == level.layout.blocks) {
            run.get_or_init(|| Mutex::new(Playback::new(Arc::new(replay))));
        }
    });
}

fn follow(stage: Res<Stage>, mut ghost: ResMut<Ghost>) {
    let snapshot =
        ghost.run.get().and_then(|run| Some(run.lock().ok()?.snapshot(stage.latest.now)));
    ghost.ball = snapshot.and_then(|snapshot| {
        snapshot.player(Seat::One).filter(|ball| ball.kind == Kind::Ball).copied()
    });
}
