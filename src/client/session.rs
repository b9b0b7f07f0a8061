//! The round being played, and who plays it.

use std::{
    sync::atomic::{AtomicU32, Ordering},
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{Screen, Stage, input::Wishes, stage::Happened};
use crate::{
    Command, Crew, Round, Setup, Ticks,
    data::level::{MAX_PLAYERS, Mode},
    round::Edit,
    seconds,
    sim::TICKS_PER_SECOND,
};

/// After a longer frame than this, the game slows down and does not leap ahead.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// Seconds for each of 3, 2 and 1: on a first try, and on a retry.
const BEATS: [f32; 2] = [0.7, 0.3];

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .add_systems(FixedUpdate, tick);
}

/// Who gives the commands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Driver {
    /// Whoever is at the controls.
    People,
    /// The autopilot, with the HUD shown.
    Autopilot,
    /// The autopilot, behind the title screen.
    Showcase,
}

/// The round on screen. Replacing this resource starts another, and leaves nothing behind.
#[derive(Resource)]
pub struct Session {
    /// The round.
    pub round: Round,
    /// Who plays it.
    pub driver: Driver,
    /// The tick at which it holds still.
    pub stop_at: Option<Ticks>,
    /// Differs from that of every other session.
    pub(super) serial: u32,
    /// The commands of the last tick.
    pub(super) commands: [Command; MAX_PLAYERS],
    /// Milliseconds that recent ticks took.
    pub(super) tick_ms: f32,
    /// Whether it has been edited since the stage last looked.
    pub(super) edited: bool,
    crew: Crew,
    lead_in: Ticks,
    beat: Ticks,
}

impl Session {
    /// Starts a round.
    pub fn new(setup: &Setup, driver: Driver) -> Self {
        Self::with_beat(setup, driver, BEATS[0])
    }

    /// Starts the same round afresh.
    #[must_use]
    pub fn again(&self) -> Self {
        Self::with_beat(self.round.setup(), self.driver, BEATS[1])
    }

    fn with_beat(setup: &Setup, driver: Driver, beat: f32) -> Self {
        static STARTED: AtomicU32 = AtomicU32::new(1);
        let counts_in = driver == Driver::People && setup.level.mode == Mode::Ball;
        Self {
            round: setup.start(),
            driver,
            stop_at: None,
            serial: STARTED.fetch_add(1, Ordering::Relaxed),
            commands: default(),
            tick_ms: 0.0,
            edited: false,
            crew: Crew::new(setup, if driver == Driver::People { setup.players } else { 0 }),
            lead_in: if counts_in { seconds(3.0 * beat) } else { Ticks(0) },
            beat: seconds(beat),
        }
    }

    /// 3, 2 or 1 before a race starts. The round's own clock has not begun.
    pub fn count_in(&self) -> Option<u32> {
        (self.lead_in > Ticks(0)).then(|| self.lead_in.0.div_ceil(self.beat.0))
    }

    /// Whether it has reached [`Session::stop_at`].
    pub fn has_stopped(&self) -> bool {
        self.stop_at.is_some_and(|stop| self.round.now() >= stop)
    }

    /// Changes the round between two ticks.
    pub fn edit(&mut self, edit: Edit) {
        self.round.edit(&edit);
        self.edited = true;
    }

    /// Simulates one tick, with `commands` for the seats that people fill.
    pub(super) fn step(&mut self, commands: [Command; MAX_PLAYERS]) {
        let mut commands = self.crew.complete(&self.round, commands);
        if self.round.ended().is_some() {
            // A ball brakes to a halt behind the result.
            let rolls = self.round.setup().level.mode == Mode::Ball;
            commands.fill(if rolls { Command::secondary() } else { Command::default() });
        }
        let start = Instant::now();
        self.round.step(&commands);
        self.tick_ms = self.tick_ms.lerp(start.elapsed().as_secs_f32() * 1e3, 0.02);
        self.commands = commands;
    }
}

/// Advances the session by a tick, and puts the result on the stage.
pub(super) fn tick(
    mut session: ResMut<Session>,
    mut wishes: ResMut<Wishes>,
    mut stage: ResMut<Stage>,
    mut happened: MessageWriter<Happened>,
    screen: Res<State<Screen>>,
) {
    let commands = wishes.take();
    // A session that the stage has not shown yet waits for it, so that no tick goes unseen.
    if session.has_stopped() || stage.serial != session.serial {
        return;
    }
    if session.lead_in > Ticks(0) {
        session.lead_in = session.lead_in - Ticks(1);
        return;
    }
    session.step(commands);
    stage.advance(session.round.snapshot(), session.round.scenery());
    for &event in session.round.events() {
        if *screen == Screen::Playing {
            trace!("{event:?}");
        }
        happened.write(Happened(event));
    }
}
