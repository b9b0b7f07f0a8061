//! What there is to show. The view and the HUD read this, and never the round's world.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Frame, Pace, Session};
use crate::{
    data::level::Mode,
    sim::{Event, Scenery, Seat, Snapshot, Thing, Ticks},
};

/// The countdown turns urgent, to the eye and the ear, at this many seconds.
pub const URGENT: u8 = 10;

pub fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_message::<Happened>()
        .add_message::<Opened>()
        .add_systems(Update, follow_session.after(Frame::Flow).before(Frame::Camera));
}

/// An event of the round, passed on to the client.
#[derive(Message, Deref)]
pub struct Happened {
    /// What happened.
    #[deref]
    pub event: Event,
    /// Its own tick. A frame may run several, and the stage shows the last.
    pub tick: Ticks,
}

/// Another round is on the stage. Whatever showed the last one is to be cleared away.
#[derive(Message)]
pub struct Opened;

/// The latest snapshot, and the picture between it and the one before.
#[derive(Resource, Default)]
pub struct Stage {
    /// The round as of its last tick.
    pub latest: Snapshot,
    /// The same, with each thing where it is to be drawn in this frame.
    pub shown: Snapshot,
    /// Whose look it has.
    pub mode: Mode,
    /// What is fixed.
    pub scenery: Arc<Scenery>,
    pub(super) serial: u32,
    previous: Snapshot,
}

impl Stage {
    pub(super) fn advance(&mut self, (snapshot, scenery): (Snapshot, Arc<Scenery>)) {
        self.previous = std::mem::replace(&mut self.latest, snapshot);
        self.scenery = scenery;
    }

    /// The boss whose health the HUD shows.
    pub fn boss(&self) -> Option<&Thing> {
        self.latest.things.iter().find(|thing| thing.kind.is_boss())
    }

    /// Player one's vehicle, as drawn.
    pub fn hero(&self) -> Option<&Thing> {
        self.shown.player(Seat::One)
    }
}

fn follow_session(
    mut session: ResMut<Session>,
    pace: Res<Pace>,
    fixed: Res<Time<Fixed>>,
    mut stage: ResMut<Stage>,
    mut opened: MessageWriter<Opened>,
    mut happened: ResMut<Messages<Happened>>,
) {
    if stage.serial != session.serial {
        let level = &session.round.setup().level;
        *stage = Stage { serial: session.serial, mode: level.mode, ..default() };
        stage.advance(session.picture());
        happened.clear();
        opened.write(Opened);
    }
    if std::mem::take(&mut session.edited) {
        (stage.latest, stage.scenery) = session.picture();
    }
    let blend = if session.has_stopped() || pace.held { 1.0 } else { fixed.overstep_fraction() };
    let Stage { latest, shown, previous, .. } = &mut *stage;
    shown.clone_from(latest);
    shown.blend_toward(previous, 1.0 - blend, Ticks(1));
}
