//! Which screen is up, and what moves the game from one to the next by itself.

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*};

use super::{Driver, Frame, Session, window::Focus};
use crate::{Level, Setup, seconds};

/// The levels that the autopilot plays behind the title, in turn.
const SHOWCASE: [&str; 6] =
    ["arena-02", "ball-07", "skyline-01", "arena-16", "ball-12", "invaders-01"];
/// Seconds from a round's verdict to its result.
const RESULT_DELAY: f32 = 0.7;

pub fn plugin(app: &mut App) {
    let first = app.world().get_resource::<Session>().map_or(Screen::Title, Screen::showing);
    app.insert_state(first)
        .add_systems(OnEnter(Screen::Title), start_showcase.run_if(not(showing_off)))
        .add_systems(OnEnter(Screen::Paused), |mut time: ResMut<Time<Virtual>>| time.pause())
        .add_systems(OnExit(Screen::Playing), |session: Res<Session>| {
            debug!("left play: {:?}", session.round.tally())
        })
        .add_systems(Last, || trace!("frame"))
        .add_systems(OnExit(Screen::Paused), |mut time: ResMut<Time<Virtual>>| time.unpause())
        .add_systems(
            Update,
            (
                start_showcase.run_if(showing_off.and_then(round_is_over)),
                show_result.run_if(in_state(Screen::Playing).and_then(round_is_over)),
                pause_when_interrupted,
                log_screen.run_if(state_changed::<Screen>),
            )
                .in_set(Frame::Flow),
        );
}

/// What the player is looking at.
#[derive(States, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The menus, over the autopilot's play.
    Title,
    /// A round.
    Playing,
    /// A replay.
    Watching,
    /// A round or a replay held still, under a menu.
    Paused,
    /// A round that has ended, under its result.
    Result,
}

impl Screen {
    /// The screen on which `session` runs.
    pub(super) fn showing(session: &Session) -> Self {
        if session.driver == Driver::Replay { Self::Watching } else { Self::Playing }
    }
}

fn showing_off(session: Option<Res<Session>>) -> bool {
    session.is_some_and(|session| session.driver == Driver::Showcase)
}

fn round_is_over(session: Res<Session>) -> bool {
    session
        .round
        .ended()
        .is_some_and(|verdict| session.round.now() >= verdict.decided + seconds(RESULT_DELAY))
}

fn start_showcase(mut commands: Commands, mut shown: Local<usize>) {
    let level = Level::find(SHOWCASE[*shown % SHOWCASE.len()]).expect("the showcase is built in");
    commands
        .insert_resource(Session::new(&Setup::new(level).seeded(*shown as u64), Driver::Showcase));
    *shown += 1;
}

fn show_result(mut next: ResMut<NextState<Screen>>) {
    next.set(Screen::Result);
}

/// Pauses when the window loses focus or a gamepad drops out.
fn pause_when_interrupted(
    focus: Res<Focus>,
    mut pads: MessageReader<GamepadConnectionEvent>,
    session: Res<Session>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let unplugged = pads.read().filter(|event| event.disconnected()).count() > 0;
    if (focus.just_lost || unplugged)
        && *screen == Screen::Playing
        && session.driver == Driver::People
    {
        next.set(Screen::Paused);
    }
}

fn log_screen(screen: Res<State<Screen>>) {
    debug!("screen: {:?}", screen.get());
}
