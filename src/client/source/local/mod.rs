//! A round that is simulated in this process, and its recording.

mod inspect;

use std::{sync::Arc, time::Instant};

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Driver, RoundId, RoundSource, SourceBackend, TickOutput};
use crate::{
    Command, Crew, Fault, Round, Setup, Ticks, Tuning,
    client::common::Notice,
    data::level::MAX_PLAYERS,
    replay::{Recorder, Replay, Rerun},
    round::{CountIn, Edit, Record, Report, Script},
    sim::{Scenery, Seat, Snapshot},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, announce_full_replay);
}

/// A callback that receives a round's replay when its recording ends.
type ReplayHandler = Box<dyn FnOnce(Arc<Replay>, &Setup) + Send + Sync>;

/// The only part of the client that holds a [`Round`].
pub(crate) struct LocalRound {
    round: Round,
    driver: Driver,
    local_seats: Vec<Seat>,
    /// Autopilots for the other seats.
    crew: Crew,
    count_in: CountIn,
    /// The tick after which it no longer advances.
    stop_at: Option<Ticks>,
    /// Whether it has been edited since the last `take_edits`.
    edited: bool,
    /// Whether it has been edited, slowed or taken over, and so sets no record.
    assisted: bool,
    /// A moving average of the milliseconds that a tick takes.
    tick_ms: f32,
    recorder: Option<Recorder>,
    replay: Option<Arc<Replay>>,
    replay_handler: Option<ReplayHandler>,
}

impl LocalRound {
    /// Starts a round whose first `setup.players` seats are local.
    pub(crate) fn new(setup: &Setup, driver: Driver) -> Self {
        Self::with_seats(setup, driver, first_seats(setup))
    }

    pub(crate) fn with_seats(setup: &Setup, driver: Driver, local_seats: Vec<Seat>) -> Self {
        Self::from_round(setup.start(), driver, local_seats, CountIn::first_try(&setup.level))
    }

    /// The same round from its start.
    pub(super) fn retry(&self) -> Self {
        let setup = self.round.setup();
        Self::from_round(
            setup.start(),
            self.driver,
            self.local_seats.clone(),
            CountIn::retry(&setup.level),
        )
    }

    /// Plays on from a moment of a replay, if it verifies up to there.
    pub(crate) fn take_over(replay: &Replay, at: Ticks) -> Result<Self, Fault> {
        let Rerun { round, recorder, mismatch } = replay.rerun(at)?;
        if let Some(mismatch) = mismatch {
            return Err(Fault::new("This replay cannot be taken over", format!("it {mismatch}")));
        }
        let seats = first_seats(round.setup());
        let mut local = Self::from_round(round, Driver::Human, seats, CountIn::take_over());
        local.recorder = Some(recorder);
        local.assisted = true;
        Ok(local)
    }

    fn from_round(round: Round, driver: Driver, local_seats: Vec<Seat>, count_in: CountIn) -> Self {
        let is_human = driver == Driver::Human;
        let seats = Seat::iter().take(round.setup().seats());
        let bot_seats = seats.filter(|seat| !(is_human && local_seats.contains(seat)));
        Self {
            driver,
            crew: Crew::for_seats(round.setup(), bot_seats),
            local_seats,
            count_in: if is_human { count_in } else { CountIn::default() },
            stop_at: None,
            edited: false,
            assisted: false,
            tick_ms: 0.0,
            recorder: (is_human && round.now() == Ticks(0)).then(|| Recorder::new(&round)),
            replay: None,
            replay_handler: None,
            round,
        }
    }

    /// Has `script` play seat one.
    pub(crate) fn set_script(&mut self, script: Script) {
        self.crew.set_script(script);
    }

    /// Simulates up to `tick`, or to the end of the round, without showing any of it.
    pub(crate) fn skip_to(&mut self, tick: Ticks) {
        while self.round.now() < tick && self.round.ended().is_none() {
            self.step(default());
        }
    }

    /// Stops the round once it reaches `tick`.
    pub(crate) fn stop_at(&mut self, tick: Ticks) {
        self.stop_at = Some(tick);
    }

    /// Changes the round between two ticks.
    pub(crate) fn edit(&mut self, edit: Edit) {
        match &mut self.recorder {
            Some(recorder) => recorder.edit(&mut self.round, &edit),
            None => self.round.edit(&edit),
        }
        self.edited = true;
        self.assisted = true;
    }

    pub(super) fn mark_assisted(&mut self) {
        self.assisted = true;
    }

    pub(crate) fn report(&self) -> Report {
        self.round.report()
    }

    /// Its record so far, if people played all of it at full speed and as it was designed.
    pub(crate) fn record(&self) -> Option<Record> {
        let is_eligible =
            self.driver == Driver::Human && !self.assisted && self.round.setup().is_as_designed();
        is_eligible.then(|| self.round.record())
    }

    /// Its replay, once the recording is finished.
    pub(super) fn replay(&self) -> Option<&Arc<Replay>> {
        self.replay.as_ref()
    }

    /// Whether it is being recorded, and has no replay handler yet.
    pub(crate) fn needs_replay_handler(&self) -> bool {
        self.recorder.is_some() && self.replay_handler.is_none()
    }

    /// Replaces any earlier handler.
    pub(crate) fn set_replay_handler(
        &mut self,
        handler: impl FnOnce(Arc<Replay>, &Setup) + Send + Sync + 'static,
    ) {
        self.replay_handler = Some(Box::new(handler));
    }

    /// Ends the recording, and passes the replay to its handler.
    pub(crate) fn finish_recording(&mut self) {
        let Some(recorder) = self.recorder.take() else { return };
        if self.round.now() == Ticks(0) {
            return;
        }
        let replay = self.replay.insert(Arc::new(recorder.finish(&self.round)));
        if let Some(handler) = self.replay_handler.take() {
            handler(replay.clone(), self.round.setup());
        }
    }

    /// Simulates one tick, and returns the command that each seat gave.
    fn step(&mut self, local_commands: [Command; MAX_PLAYERS]) -> [Command; MAX_PLAYERS] {
        let commands = match self.round.command_after_end() {
            Some(command) => [command; MAX_PLAYERS],
            None => self.crew.complete(&self.round, local_commands),
        };
        let start = Instant::now();
        match &mut self.recorder {
            Some(recorder) => recorder.step(&mut self.round, &commands),
            None => self.round.step(&commands),
        }
        self.tick_ms = self.tick_ms.lerp(start.elapsed().as_secs_f32() * 1e3, 0.02);
        commands
    }

    #[cfg(test)]
    pub(crate) fn round(&self) -> &Round {
        &self.round
    }
}

pub(super) fn first_seats(setup: &Setup) -> Vec<Seat> {
    Seat::iter().take(setup.players.max(1)).collect()
}

impl SourceBackend for LocalRound {
    fn driver(&self) -> Driver {
        self.driver
    }

    fn setup(&self) -> &Setup {
        self.round.setup()
    }

    fn local_seats(&self) -> Vec<Seat> {
        self.local_seats.clone()
    }

    fn advance(&mut self, commands: [Command; MAX_PLAYERS]) -> Option<TickOutput> {
        if self.count_in.number().is_some() {
            self.count_in.tick();
            return None;
        }
        let commands = self.step(commands);
        Some(TickOutput { events: self.round.events().to_vec(), commands })
    }

    fn state(&mut self) -> (Snapshot, Arc<Scenery>) {
        (self.round.snapshot(), self.round.scenery().clone())
    }

    fn take_edits(&mut self) -> Option<Tuning> {
        std::mem::take(&mut self.edited).then(|| self.round.tuning().clone())
    }

    fn count_in(&self) -> Option<u32> {
        self.count_in.number()
    }

    fn has_stopped(&self) -> bool {
        self.stop_at.is_some_and(|stop| self.round.now() >= stop)
    }
}

/// However a round is left, its replay is kept.
impl Drop for LocalRound {
    fn drop(&mut self) {
        self.finish_recording();
    }
}

fn announce_full_replay(
    source: Res<RoundSource>,
    mut notice: ResMut<Notice>,
    mut announced: Local<RoundId>,
) {
    let recorder = source.local().and_then(|local| local.recorder.as_ref());
    if recorder.is_some_and(Recorder::is_full) && *announced != source.id {
        *announced = source.id;
        *notice = Notice::fault("The replay is full, so the rest of this round is not recorded.");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, replay::FileSize};

    #[test]
    fn the_player_is_told_once_when_the_recording_stops() {
        let mut local =
            LocalRound::new(&Setup::new(Level::find("sandbox").unwrap()), Driver::Human);
        local.recorder = Some(Recorder::with_limit(&local.round, FileSize::default()));
        let mut app = App::new();
        app.init_resource::<Notice>().insert_resource(RoundSource::from(local)).add_plugins(plugin);
        let mut told_at = Vec::new();
        for tick in 1..=20 {
            app.world_mut().resource_mut::<RoundSource>().local_mut().unwrap().step(default());
            app.update();
            if std::mem::take(&mut app.world_mut().resource_mut::<Notice>().text).contains("full") {
                told_at.push(tick);
            }
        }
        // The first frame after the start.
        assert_eq!(told_at, [6]);
    }
}
