//! Tutorial tips, each shown at the moment that it is needed, in levels that have a `tutorial`.

use bevy::prelude::*;

use crate::{
    Kind,
    client::{
        common::FrameSet,
        source::{Driver, RoundScoped, SimEventMessage, ViewState},
    },
    data::{Pickup, Weapon},
    sim::{Cause, SimEvent},
};

/// How long a tip is shown. The next may replace it after half of this.
const TIP_SECONDS: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.init_round_resource::<Tutorial>().add_systems(Update, choose_tip.in_set(FrameSet::Show));
}

/// A hint for a new player. Each variant says when it is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tip {
    /// An enemy's blast caught them.
    KeepMoving,
    /// Their own blast caught them.
    OwnBlast,
    /// They threw at a point out of range.
    TooFar,
    /// They are hurt, and a repair lies waiting.
    Repair,
    /// Their ball struck a box.
    Brake,
    /// They hold a shield that has to be raised.
    RaiseShield,
    /// Monsters are near the ground.
    Landing,
}

/// The tips of this round. Each is given once.
#[derive(Resource, Default)]
pub(crate) struct Tutorial {
    shown: Vec<Tip>,
    seconds_left: f32,
}

impl Tutorial {
    /// The tip to show now.
    pub(crate) fn tip(&self) -> Option<Tip> {
        if self.seconds_left > 0.0 { self.shown.last().copied() } else { None }
    }
}

fn choose_tip(
    time: Res<Time>,
    view: Res<ViewState>,
    mut events: MessageReader<SimEventMessage>,
    mut tutorial: ResMut<Tutorial>,
) {
    tutorial.seconds_left -= time.delta_secs();
    let event_tips: Vec<_> =
        events.read().filter_map(|event| tip_for_event(event, &view)).collect();
    let is_tutorial = view.driver == Driver::Human && view.level.tutorial.is_some();
    // A tip is left up for long enough to be read.
    if is_tutorial
        && tutorial.seconds_left < TIP_SECONDS / 2.0
        && let Some(tip) = event_tips
            .into_iter()
            .chain(tip_for_state(&view))
            .find(|tip| !tutorial.shown.contains(tip))
    {
        tutorial.shown.push(tip);
        tutorial.seconds_left = TIP_SECONDS;
    }
}

fn tip_for_event(event: &SimEvent, view: &ViewState) -> Option<Tip> {
    match *event {
        SimEvent::Hit {
            kind: Kind::Tank,
            seat,
            cause: Cause::Blast(Kind::Shot(_)),
            attribution,
            ..
        } => Some(if attribution.seat == seat { Tip::OwnBlast } else { Tip::KeepMoving }),
        SimEvent::Hit { kind: Kind::Ball, cause: Cause::Impact(_), damage, .. } if damage > 5.0 => {
            Some(Tip::Brake)
        }
        SimEvent::PickedUp { pickup: Pickup::Ward, .. } => Some(Tip::RaiseShield),
        SimEvent::Fired { seat: Some(seat), weapon: Weapon::Grenade, at, .. } => {
            let aim = view.commands[seat.index()].aim()?;
            let is_out_of_range = aim.xz().distance(at.xz()) > view.tuning.grenade.range * 1.1;
            is_out_of_range.then_some(Tip::TooFar)
        }
        _ => None,
    }
}

fn tip_for_state(view: &ViewState) -> Option<Tip> {
    let snapshot = &view.latest;
    let hurt =
        snapshot.player(view.local_seat())?.health.is_some_and(|health| health.fraction() < 0.5);
    if view.enemy_is_landing() {
        Some(Tip::Landing)
    } else if hurt && snapshot.all(Kind::Pickup(Pickup::Repair)).next().is_some() {
        Some(Tip::Repair)
    } else {
        None
    }
}
