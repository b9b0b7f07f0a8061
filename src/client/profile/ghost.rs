//! The ghost: the ball of the best run of a race, played back beside the player's.

use std::sync::{Arc, Mutex, OnceLock};

use bevy::prelude::*;

use crate::{
    Ticks,
    client::{
        common::FrameSet,
        profile::ReplayStore,
        source::{Driver, RoundChanged, RoundScoped, RoundSource, ViewState},
    },
    modes::Ranking,
    replay::Playback,
    sim::{Id, SimEvent, Thing},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_round_resource::<Ghost>().add_systems(
        Update,
        (load_best_run.run_if(on_message::<RoundChanged>), update_ball)
            .chain()
            .in_set(FrameSet::Camera),
    );
}

/// The best run of the race on screen, if there is one.
#[derive(Resource, Default)]
pub(crate) struct Ghost {
    /// Its ball, as it was at this time in its run.
    pub ball: Option<Thing>,
    /// Filled by a background task, so that a restart does not wait for the file.
    run: Arc<OnceLock<Mutex<Playback>>>,
}

impl Ghost {
    /// The seconds by which reaching `marker` at `now` is behind the best run; negative if ahead.
    pub(crate) fn gap(&self, marker: Id, now: Ticks) -> Option<f32> {
        let playback = self.run.get()?.lock().ok()?;
        let events = playback.replay().events();
        let (best_time, _) = events
            .iter()
            .find(|(_, event)| matches!(*event, SimEvent::Reached { id, .. } if id == marker))?;
        Some(now.as_seconds() - best_time.as_seconds())
    }
}

fn load_best_run(
    view: Res<ViewState>,
    source: Res<RoundSource>,
    replay_store: Res<ReplayStore>,
    ghost: Res<Ghost>,
) {
    if view.driver != Driver::Human || view.mode.ranking != Ranking::Time {
        return;
    }
    let setup = source.setup();
    let run = ghost.run.clone();
    let level = setup.level.clone();
    replay_store.with_best(setup.clone(), move |replay| {
        // A run on an older version of the level would roll through thin air.
        if replay.setup().is_ok_and(|setup| setup.level.layout.blocks == level.layout.blocks) {
            run.get_or_init(|| Mutex::new(Playback::new(Arc::new(replay))));
        }
    });
}

fn update_ball(view: Res<ViewState>, mut ghost: ResMut<Ghost>) {
    let snapshot = ghost.run.get().and_then(|run| Some(run.lock().ok()?.snapshot(view.latest.now)));
    ghost.ball = snapshot.and_then(|snapshot| snapshot.player(view.local_seat()).copied());
}
