//! `ViewState`: the client's copy of the round on screen, interpolated between ticks.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Driver, RoundId, RoundSource, SourceBackend, TickOutput, TimeControl, death_cause::DeathCause,
};
use crate::{
    Command, Level, Tuning,
    client::common::FrameSet,
    data::level::MAX_PLAYERS,
    modes::{self, ModeInfo},
    sim::{Scenery, Seat, SimEvent, Snapshot, Thing, Ticks},
};

/// The HUD and the audio warn of the time limit from this many seconds before it.
pub(crate) const URGENT_SECONDS: u8 = 10;

pub(super) fn plugin(app: &mut App) {
    let view = ViewState::new(&mut app.world_mut().resource_mut::<RoundSource>());
    // Its id matches no round, so the first frame loads the round as it would any later one.
    app.insert_resource(ViewState { round: RoundId::default(), ..view })
        .add_message::<SimEventMessage>()
        .add_message::<RoundChanged>()
        .add_systems(
            Update,
            (
                load.run_if(state_changed::<RoundId>).in_set(FrameSet::Load),
                interpolate.in_set(FrameSet::Sync),
            ),
        );
}

/// An event of the round, passed on to the client.
#[derive(Message, Deref)]
pub(crate) struct SimEventMessage {
    #[deref]
    pub event: SimEvent,
    /// The tick that it happened in. A frame may run several, and shows the last.
    pub tick: Ticks,
}

/// Sent when the view state is reloaded: at a new round, a retry or a seek.
#[derive(Message)]
pub(crate) struct RoundChanged;

#[derive(Resource)]
pub(crate) struct ViewState {
    pub round: RoundId,
    pub driver: Driver,
    pub level: Arc<Level>,
    pub mode: ModeInfo,
    pub tuning: Tuning,
    /// How many seats have a vehicle.
    pub seats: usize,
    /// The seats of the players at this machine. There is at least one.
    pub local_seats: Vec<Seat>,
    pub scenery: Arc<Scenery>,
    /// The round as of its last tick.
    pub latest: Snapshot,
    /// The same, with each thing interpolated between the last two ticks. This is what is drawn.
    pub interpolated: Snapshot,
    previous: Snapshot,
    /// What each seat did in the last tick.
    pub commands: [Command; MAX_PLAYERS],
    /// 3, 2 or 1 before play starts.
    pub count_in: Option<u32>,
    /// What last destroyed a player.
    pub death_cause: Option<DeathCause>,
}

impl ViewState {
    fn new(source: &mut RoundSource) -> Self {
        let round = source.id;
        let source = source.source_mut();
        let (latest, scenery) = source.state();
        let setup = source.setup();
        Self {
            round,
            driver: source.driver(),
            level: setup.level.clone(),
            mode: modes::info(&setup.level),
            tuning: setup.tuning(),
            seats: setup.seats(),
            local_seats: source.local_seats(),
            scenery,
            interpolated: latest.clone(),
            latest,
            previous: default(),
            commands: default(),
            count_in: source.count_in(),
            death_cause: None,
        }
    }

    pub(super) fn advance(&mut self, source: &mut dyn SourceBackend, tick: &TickOutput) {
        let (snapshot, scenery) = source.state();
        self.previous = std::mem::replace(&mut self.latest, snapshot);
        self.scenery = scenery;
        self.commands = tick.commands;
        self.death_cause = DeathCause::find(&tick.events, &self.latest).or(self.death_cause);
    }

    /// The seat that the camera follows.
    pub(crate) fn local_seat(&self) -> Seat {
        self.local_seats[0]
    }

    /// The vehicle in that seat, as drawn.
    pub(crate) fn local_player(&self) -> Option<&Thing> {
        self.interpolated.player(self.local_seat())
    }

    pub(crate) fn is_local(&self, seat: Option<Seat>) -> bool {
        seat.is_some_and(|seat| self.local_seats.contains(&seat))
    }

    /// The boss whose health the HUD shows.
    pub(crate) fn boss(&self) -> Option<&Thing> {
        self.latest.things.iter().find(|thing| thing.kind.is_boss())
    }

    /// Whether an enemy is about to land, in a mode where that ends the round.
    pub(crate) fn enemy_is_landing(&self) -> bool {
        let Some(height) = self.mode.hud.landing_warning else { return false };
        self.latest.enemies().any(|enemy| enemy.position.y < height)
    }

    /// Despawns an entity when this round leaves the screen.
    pub(crate) fn scope(&self) -> DespawnOnExit<RoundId> {
        DespawnOnExit(self.round)
    }
}

fn load(
    mut source: ResMut<RoundSource>,
    mut view: ResMut<ViewState>,
    mut changes: MessageWriter<RoundChanged>,
    mut events: ResMut<Messages<SimEventMessage>>,
) {
    *view = ViewState::new(&mut source);
    events.clear();
    changes.write(RoundChanged);
}

pub(super) fn interpolate(
    mut source: ResMut<RoundSource>,
    time_control: Res<TimeControl>,
    fixed_time: Res<Time<Fixed>>,
    mut view: ResMut<ViewState>,
) {
    // A source that was replaced in this frame is loaded in the next.
    if view.round != source.id {
        return;
    }

    let source = source.source_mut();
    let view = &mut *view;
    if let Some(tuning) = source.take_edits() {
        view.tuning = tuning;
        (view.latest, view.scenery) = source.state();
    }
    view.count_in = source.count_in();

    let is_paused = source.has_stopped() || time_control.paused;
    let blend = if is_paused { 1.0 } else { fixed_time.overstep_fraction() };
    view.interpolated.clone_from(&view.latest);
    view.interpolated.blend_toward(&view.previous, 1.0 - blend, Ticks(1));
}
