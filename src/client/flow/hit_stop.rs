//! Hit-stop on a kill, and slow motion on the last one.

use bevy::prelude::*;

use crate::{
    client::{
        common::FrameSet,
        profile::Settings,
        source::{Driver, HitStop, SimEventMessage, ViewState},
    },
    sim::{Reason, SimEvent, Snapshot},
};

const ON_KILL: HitStop = HitStop { seconds_left: 0.05, speed: 0.08 };
const ON_LAST_KILL: HitStop = HitStop { seconds_left: 0.9, speed: 0.3 };

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, start_hit_stop.in_set(FrameSet::Show));
}

fn start_hit_stop(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    view: Res<ViewState>,
    mut events: MessageReader<SimEventMessage>,
    mut hit_stop: ResMut<HitStop>,
) {
    hit_stop.seconds_left -= time.delta_secs();
    if !settings.shake || view.driver != Driver::Human {
        events.clear();
        return;
    }

    let decisive = is_decided_by_kill(&view);
    for event in events.read() {
        let SimEvent::Destroyed { kind, .. } = **event else { continue };
        // Arcade enemies die too often for each to stop time.
        let notable = kind.is_vehicle()
            && (!view.level.mode.is_arcade() || kind.is_boss() || kind.is_player());
        let stop = if decisive && kind.is_vehicle() { ON_LAST_KILL } else { ON_KILL };
        if (notable || decisive) && stop.seconds_left > hit_stop.seconds_left {
            *hit_stop = stop;
        }
    }
}

/// Whether a kill has ended the round, or is about to.
fn is_decided_by_kill(view: &ViewState) -> bool {
    let Snapshot { match_state, things, .. } = &view.latest;
    match match_state.verdict {
        Some(verdict) => {
            matches!(verdict.reason, Reason::Cleared | Reason::Destroyed | Reason::Kills)
        }
        // The verdict on the last player waits for their shots in flight.
        None => {
            view.mode.lost_without_players
                && match_state.lives.unwrap_or(0) == 0
                && things.iter().all(|thing| thing.seat.is_none())
        }
    }
}
