//! Where the round on screen comes from, and the client's own copy of it.
//!
//! A [`RoundSource`] is a local round or a replay. Either fills the [`ViewState`], from which the
//! [`Mirror`] entities and the [`CollisionWorld`] are made. Those three are all that is drawn or
//! heard, so every source looks the same. The simulation itself is a private field of `local`.

mod collision;
mod death_cause;
mod input_buffer;
mod local;
mod mirror;
mod replay;
mod time_control;
mod view_state;

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use bevy::{prelude::*, state::state::StateTransitionSystems};
pub(crate) use collision::CollisionWorld;
pub(crate) use input_buffer::PendingInputs;
pub(crate) use local::LocalRound;
pub(crate) use mirror::{Mirror, MirrorIndex};
pub(crate) use replay::ReplayViewer;
pub(crate) use time_control::{HitStop, TimeControl};
pub(crate) use view_state::{RoundChanged, SimEventMessage, URGENT_SECONDS, ViewState};

use super::common::{FrameSet, Screen};
use crate::{
    Command, Fault, Setup, Ticks, Tuning,
    data::level::MAX_PLAYERS,
    replay::Replay,
    sim::{Scenery, Seat, SimEvent, Snapshot, TICKS_PER_SECOND},
};

/// After a longer frame than this, the game slows down and does not leap ahead.
const MAX_FRAME_TIME: Duration = Duration::from_millis(100);

/// The app must already have a [`RoundSource`].
pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .insert_resource(Time::<Virtual>::from_max_delta(MAX_FRAME_TIME))
        .init_state::<RoundId>()
        .init_round_resource::<PendingInputs>()
        .add_plugins((
            view_state::plugin,
            mirror::plugin,
            collision::plugin,
            time_control::plugin,
            local::plugin,
        ))
        .add_systems(
            StateTransition,
            sync_round_id.before(StateTransitionSystems::DependentTransitions),
        )
        .add_systems(FixedUpdate, tick);
}

/// Changes whenever what is shown no longer follows from what was shown before: at a new round, a
/// retry or a seek. Entities that belong to one round have a `DespawnOnExit` of it.
#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct RoundId(u32);

impl RoundId {
    fn next() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Adds resources that belong to one round.
pub(crate) trait RoundScoped {
    /// Adds a resource that goes back to its default whenever the [`RoundId`] changes.
    fn init_round_resource<R: Resource + Default>(&mut self) -> &mut Self;
}

impl RoundScoped for App {
    fn init_round_resource<R: Resource + Default>(&mut self) -> &mut Self {
        let reset = |mut commands: Commands| commands.insert_resource(R::default());
        self.init_resource::<R>()
            .add_systems(Update, reset.run_if(state_changed::<RoundId>).in_set(FrameSet::Load))
    }
}

/// Who gives the commands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Driver {
    /// The people at this machine.
    Human,
    /// The autopilot, with the HUD shown.
    Autopilot,
    /// The autopilot, behind the title screen.
    Showcase,
    /// Nobody: a replay is being watched.
    Replay,
}

/// The round being played or watched. Replacing this resource starts another.
#[derive(Resource)]
pub(crate) struct RoundSource {
    id: RoundId,
    backend: Backend,
}

enum Backend {
    Local(Box<LocalRound>),
    Replay(Box<ReplayViewer>),
}

/// What the client asks of every kind of source.
trait SourceBackend {
    fn driver(&self) -> Driver;
    /// What is played, with any edits to the tuning so far.
    fn setup(&self) -> &Setup;
    /// The seats whose players are, or were, at this machine. The camera follows the first.
    fn local_seats(&self) -> Vec<Seat>;
    /// Advances by one tick. Returns `None` during the count-in.
    fn advance(&mut self, commands: [Command; MAX_PLAYERS]) -> Option<TickOutput>;
    fn state(&mut self) -> (Snapshot, Arc<Scenery>);
    /// The tuning, if the round has been edited since the last call.
    fn take_edits(&mut self) -> Option<Tuning>;
    /// 3, 2 or 1 before play starts.
    fn count_in(&self) -> Option<u32>;
    /// Whether it will not advance again.
    fn has_stopped(&self) -> bool;
}

struct TickOutput {
    events: Vec<SimEvent>,
    /// What each seat did, where that is known.
    commands: [Command; MAX_PLAYERS],
}

impl From<LocalRound> for RoundSource {
    fn from(round: LocalRound) -> Self {
        Self { id: RoundId::next(), backend: Backend::Local(Box::new(round)) }
    }
}

impl RoundSource {
    /// Starts a local round.
    pub(crate) fn start(setup: &Setup, driver: Driver) -> Self {
        LocalRound::new(setup, driver).into()
    }

    /// Shows a replay from its start.
    pub(crate) fn watch(replay: Arc<Replay>) -> Result<Self, Fault> {
        Ok(Self {
            id: RoundId::next(),
            backend: Backend::Replay(Box::new(ReplayViewer::new(replay)?)),
        })
    }

    /// Goes back to the start of the same round.
    pub(crate) fn restart(&mut self) {
        match &self.backend {
            Backend::Local(round) => *self = round.retry().into(),
            Backend::Replay(_) => self.seek(Ticks(0)),
        }
    }

    /// Jumps to a tick, if this is a replay.
    pub(crate) fn seek(&mut self, to: Ticks) {
        if let Backend::Replay(viewer) = &mut self.backend
            && viewer.seek(to)
        {
            self.id = RoundId::next();
        }
    }

    pub(crate) fn id(&self) -> RoundId {
        self.id
    }

    pub(crate) fn driver(&self) -> Driver {
        self.source().driver()
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.source().setup()
    }

    pub(crate) fn has_stopped(&self) -> bool {
        self.source().has_stopped()
    }

    /// The screen on which it runs.
    pub(crate) fn screen(&self) -> Screen {
        if self.driver() == Driver::Replay { Screen::Watching } else { Screen::Playing }
    }

    pub(crate) fn local(&self) -> Option<&LocalRound> {
        if let Backend::Local(round) = &self.backend { Some(round) } else { None }
    }

    pub(crate) fn local_mut(&mut self) -> Option<&mut LocalRound> {
        if let Backend::Local(round) = &mut self.backend { Some(round) } else { None }
    }

    pub(crate) fn viewer(&self) -> Option<&ReplayViewer> {
        if let Backend::Replay(viewer) = &self.backend { Some(viewer) } else { None }
    }

    /// The replay being watched, or that of a local round whose recording is finished.
    pub(crate) fn replay(&self) -> Option<&Arc<Replay>> {
        match &self.backend {
            Backend::Local(round) => round.replay(),
            Backend::Replay(viewer) => Some(viewer.replay()),
        }
    }

    fn source(&self) -> &dyn SourceBackend {
        match &self.backend {
            Backend::Local(round) => &**round,
            Backend::Replay(viewer) => &**viewer,
        }
    }

    fn source_mut(&mut self) -> &mut dyn SourceBackend {
        match &mut self.backend {
            Backend::Local(round) => &mut **round,
            Backend::Replay(viewer) => &mut **viewer,
        }
    }
}

fn sync_round_id(
    source: Res<RoundSource>,
    state: Res<State<RoundId>>,
    mut next: ResMut<NextState<RoundId>>,
) {
    if *state != source.id {
        next.set(source.id);
    }
}

/// Advances the source by a tick, and puts the result in the view state.
pub(crate) fn tick(
    mut source: ResMut<RoundSource>,
    mut pending: ResMut<PendingInputs>,
    mut view: ResMut<ViewState>,
    mut messages: MessageWriter<SimEventMessage>,
    screen: Res<State<Screen>>,
) {
    let commands = pending.take();
    // A source that has not been loaded yet waits, so that no tick goes unseen.
    if source.has_stopped() || view.round != source.id {
        return;
    }
    let Some(output) = source.source_mut().advance(commands) else { return };
    view.advance(source.source_mut(), &output);
    for event in output.events {
        if *screen == Screen::Playing {
            trace!("{event:?}");
        }
        messages.write(SimEventMessage { event, tick: view.latest.now });
    }
}
