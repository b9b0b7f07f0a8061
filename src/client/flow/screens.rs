//! Automatic screen changes, and the showcase rounds behind the title screen.

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*};

use crate::{
    Level, Setup,
    client::{
        common::{FrameSet, Screen},
        input::Focus,
        source::{Driver, RoundSource, ViewState},
    },
    seconds,
    sim::Snapshot,
};

/// The levels that the autopilot plays behind the title, in turn.
const SHOWCASE_LEVELS: [&str; 6] =
    ["arena-02", "ball-07", "skyline-01", "arena-16", "ball-12", "invaders-01"];
/// Seconds from a round's verdict to its result.
const RESULT_DELAY: f32 = 0.7;

pub(crate) fn plugin(app: &mut App) {
    let source = app.world().resource::<RoundSource>();
    let first = if source.driver() == Driver::Showcase { Screen::Title } else { source.screen() };
    app.insert_state(first)
        .add_systems(OnEnter(Screen::Paused), |mut time: ResMut<Time<Virtual>>| time.pause())
        .add_systems(OnExit(Screen::Paused), |mut time: ResMut<Time<Virtual>>| time.unpause())
        .add_systems(OnExit(Screen::Playing), log_tally)
        .add_systems(Last, || trace!("frame"))
        .add_systems(
            Update,
            (
                next_showcase.run_if(in_state(Screen::Title)),
                show_result.run_if(in_state(Screen::Playing)),
                pause_when_interrupted,
                log_screen.run_if(state_changed::<Screen>),
            )
                .in_set(FrameSet::Flow),
        );
}

/// Whether the source's round has ended, and been shown for long enough since.
fn is_over(source: &RoundSource, view: &ViewState) -> bool {
    let Snapshot { now, match_state, .. } = &view.latest;
    view.round == source.id()
        && match_state
            .ended(*now)
            .is_some_and(|verdict| *now >= verdict.decided + seconds(RESULT_DELAY))
}

/// The round that the autopilot plays behind the title, after `shown` others.
pub(crate) fn showcase(shown: usize) -> RoundSource {
    let level = Level::find(SHOWCASE_LEVELS[shown % SHOWCASE_LEVELS.len()])
        .expect("the showcase is built in");
    RoundSource::start(&Setup::new(level).seeded(shown as u64), Driver::Showcase)
}

fn next_showcase(
    view: Res<ViewState>,
    next: Res<NextState<Screen>>,
    mut source: ResMut<RoundSource>,
    mut shown: Local<usize>,
) {
    // A level that a menu has just started is not to be replaced.
    let leaving = !matches!(*next, NextState::Unchanged);
    if !leaving && (source.driver() != Driver::Showcase || is_over(&source, &view)) {
        *shown += 1;
        *source = showcase(*shown);
    }
}

fn show_result(
    source: Res<RoundSource>,
    view: Res<ViewState>,
    mut next: ResMut<NextState<Screen>>,
) {
    if is_over(&source, &view) {
        next.set(Screen::Result);
    }
}

/// Pauses when the window loses focus or a gamepad drops out.
fn pause_when_interrupted(
    focus: Res<Focus>,
    mut pads: MessageReader<GamepadConnectionEvent>,
    view: Res<ViewState>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let unplugged = pads.read().filter(|event| event.disconnected()).count() > 0;
    if (focus.just_lost || unplugged) && *screen == Screen::Playing && view.driver == Driver::Human
    {
        next.set(Screen::Paused);
    }
}

fn log_screen(screen: Res<State<Screen>>) {
    debug!("screen: {:?}", screen.get());
}

fn log_tally(source: Res<RoundSource>) {
    if let Some(round) = source.local() {
        debug!("left play: {:?}", round.report().tally);
    }
}
