//! The round being played or watched, and who plays it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    Notice, Screen, Stage,
    blow::Blow,
    input::Wishes,
    profile::{Job, Outbox, Rank, Shelf},
    stage::Happened,
    viewer::Viewing,
};
use crate::{
    Command, Crew, Fault, Round, Setup, Ticks,
    data::level::{MAX_PLAYERS, Mode},
    replay::{Recorder, Replay, Rerun},
    round::Edit,
    seconds,
    sim::{Event, Scenery, Snapshot, TICKS_PER_SECOND},
};

/// After a longer frame than this, the game slows down and does not leap ahead.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// Seconds for each of 3, 2 and 1: on a first try, and on a retry.
const BEATS: [f32; 2] = [0.7, 0.3];

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .add_systems(FixedUpdate, tick)
        .add_systems(Update, announce_full_replay);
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
    /// Nobody: a replay is being watched.
    Replay,
}

/// The round on screen. Replacing this resource starts another, and leaves nothing behind.
#[derive(Resource)]
pub struct Session {
    /// The round. While a replay is watched it only holds the scenery, for the probe.
    pub round: Round,
    /// Who plays it.
    pub driver: Driver,
    /// The tick at which it holds still.
    pub stop_at: Option<Ticks>,
    /// The replay being watched.
    pub viewing: Option<Viewing>,
    /// Changes whenever what is shown no longer follows from what was shown before.
    pub(super) serial: u32,
    /// The commands of the last tick.
    pub(super) commands: [Command; MAX_PLAYERS],
    /// Milliseconds that recent ticks took.
    pub(super) tick_ms: f32,
    /// Whether it has been edited since the stage last looked.
    pub(super) edited: bool,
    /// Whether it has been edited, slowed or taken over.
    pub(super) assisted: bool,
    /// How it compares with the record, once it is decided.
    pub(super) rank: Option<Rank>,
    /// What last destroyed a player.
    pub(super) last_blow: Option<Blow>,
    /// Its replay, once that is finished or if it is being watched.
    pub(super) replay: Option<Arc<Replay>>,
    pub(super) outbox: Option<Outbox>,
    recorder: Option<Recorder>,
    crew: Crew,
    lead_in: Ticks,
    beat: Ticks,
}

pub(super) fn next_serial() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Session {
    /// Starts a round.
    pub fn new(setup: &Setup, driver: Driver) -> Self {
        Self::around(setup.start(), driver, BEATS[0])
    }

    /// Starts the same round afresh.
    #[must_use]
    pub fn again(&self) -> Self {
        Self::around(self.round.setup().start(), self.driver, BEATS[1])
    }

    /// Shows a replay from its start.
    pub fn watch(replay: Arc<Replay>) -> Result<Self, Fault> {
        let mut session = Self::new(&replay.setup()?, Driver::Replay);
        (session.viewing, session.replay) = (Some(Viewing::new(replay.clone())), Some(replay));
        Ok(session)
    }

    /// Plays on from a moment of a replay, if it verifies up to there.
    pub fn take_over(replay: &Replay, at: Ticks) -> Result<Self, Fault> {
        let Rerun { round, recorder, mismatch } = replay.rerun(at)?;
        if let Some(mismatch) = mismatch {
            return Err(Fault::new("This replay cannot be taken over", format!("it {mismatch}")));
        }
        let mut session = Self::around(round, Driver::People, BEATS[0]);
        (session.recorder, session.assisted, session.lead_in) =
            (Some(recorder), true, seconds(3.0 * BEATS[0]));
        Ok(session)
    }

    fn around(round: Round, driver: Driver, beat: f32) -> Self {
        let (setup, people) = (round.setup(), driver == Driver::People);
        Self {
            driver,
            stop_at: None,
            viewing: None,
            serial: next_serial(),
            commands: default(),
            tick_ms: 0.0,
            edited: false,
            assisted: false,
            rank: None,
            last_blow: None,
            replay: None,
            outbox: None,
            recorder: (people && round.now() == Ticks(0)).then(|| Recorder::new(&round)),
            crew: Crew::new(setup, if people { setup.players } else { 0 }),
            lead_in: if people && setup.level.mode == Mode::Ball {
                seconds(3.0 * beat)
            } else {
                Ticks(0)
            },
            beat: seconds(beat),
            round,
        }
    }

    /// 3, 2 or 1 before a race or a take-over starts. The round's own clock stands still.
    pub fn count_in(&self) -> Option<u32> {
        (self.lead_in > Ticks(0)).then(|| self.lead_in.0.div_ceil(self.beat.0))
    }

    /// Whether it has reached [`Session::stop_at`], or the end of its replay.
    pub fn has_stopped(&self) -> bool {
        self.stop_at.is_some_and(|stop| self.round.now() >= stop)
            || self.viewing.as_ref().is_some_and(Viewing::is_over)
    }

    /// Whether it may set a record: people played all of it, at full speed, as it was designed.
    pub fn is_standard(&self) -> bool {
        let setup = self.round.setup();
        self.driver == Driver::People
            && !self.assisted
            && setup.tuning() == crate::Tuning::default().with(&setup.level.tuning)
    }

    /// Changes the round between two ticks.
    pub fn edit(&mut self, edit: Edit) {
        match &mut self.recorder {
            Some(recorder) => recorder.edit(&mut self.round, &edit),
            None => self.round.edit(&edit),
        }
        (self.edited, self.assisted) = (true, true);
    }

    /// Simulates one tick, with `commands` for the seats that people fill.
    pub(super) fn step(&mut self, commands: [Command; MAX_PLAYERS]) {
        self.commands = self.crew.complete(&self.round, commands);
        if self.round.ended().is_some() {
            // A ball brakes to a halt behind the result.
            let rolls = self.round.setup().level.mode == Mode::Ball;
            self.commands.fill(if rolls { Command::secondary() } else { Command::default() });
        }
        let start = Instant::now();
        match &mut self.recorder {
            Some(recorder) => recorder.step(&mut self.round, &self.commands),
            None => self.round.step(&self.commands),
        }
        self.tick_ms = self.tick_ms.lerp(start.elapsed().as_secs_f32() * 1e3, 0.02);
        self.last_blow = Blow::in_last_tick(&self.round).or(self.last_blow);
    }

    /// What there is to show now.
    pub(super) fn picture(&mut self) -> (Snapshot, Arc<Scenery>) {
        match &mut self.viewing {
            Some(viewing) => viewing.picture(&mut self.round),
            None => (self.round.snapshot(), self.round.scenery().clone()),
        }
    }

    /// Ends the recording and has it saved among the recent ones, as the best if it is, and on one
    /// more shelf if given.
    pub(super) fn hand_in(&mut self, also: Option<Shelf>) {
        let mut shelves = Vec::new();
        if let Some(recorder) = self.recorder.take()
            && self.round.now() > Ticks(0)
        {
            self.replay = Some(Arc::new(recorder.finish(&self.round)));
            shelves.push(Shelf::Recent);
            if matches!(self.rank, Some(Rank::Best | Rank::BestUnsaved)) {
                shelves.push(Shelf::Best);
            }
        }
        shelves.extend(also);
        if let (Some(outbox), Some(replay)) = (&self.outbox, &self.replay)
            && !shelves.is_empty()
        {
            outbox.send(Job { replay: replay.clone(), setup: self.round.setup().clone(), shelves });
        }
    }
}

/// However a round is left, its replay is kept.
impl Drop for Session {
    fn drop(&mut self) {
        self.hand_in(None);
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
    let events: Vec<Event> = match &mut session.viewing {
        Some(viewing) => viewing.advance(),
        None => {
            session.step(commands);
            session.round.events().to_vec()
        }
    };
    stage.advance(session.picture());
    if *screen == Screen::Playing {
        events.iter().for_each(|event| trace!("{event:?}"));
    }
    let tick = stage.latest.now;
    happened.write_batch(events.into_iter().map(|event| Happened { event, tick }));
}

fn announce_full_replay(
    session: Res<Session>,
    mut notice: ResMut<Notice>,
    mut announced: Local<Option<u32>>,
) {
    let is_full = session.recorder.as_ref().is_some_and(Recorder::is_full);
    if is_full && announced.replace(session.serial) != Some(session.serial) {
        *notice = Notice::fault("The replay is full, so the rest of this round is not recorded.");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, replay::FileSize};

    #[test]
    fn the_player_is_told_once_when_the_recording_stops() {
        let mut session =
            Session::new(&Setup::new(Level::find("sandbox").unwrap()), Driver::People);
        let mut app = App::new();
        app.init_resource::<Notice>().add_systems(Update, announce_full_replay);
        session.recorder = Some(Recorder::with_limit(&session.round, FileSize::default()));
        app.insert_resource(session);
        let mut told_at = Vec::new();
        for tick in 1..=20 {
            app.world_mut().resource_mut::<Session>().step(default());
            app.update();
            if std::mem::take(&mut app.world_mut().resource_mut::<Notice>().text).contains("full") {
                told_at.push(tick);
            }
        }
        // The first frame after the start.
        assert_eq!(told_at, [6]);
    }
}
