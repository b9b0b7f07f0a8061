//! A tip at the moment that it is needed, in levels that have a `tutorial`.

use crate::client::source::RoundScoped;
use bevy::prelude::*;

use crate::{
    Kind,
    client::{
        common::FrameSet,
        source::{Driver, SimEventMessage, ViewState},
    },
    data::{Pickup, Weapon},
    sim::{Cause, SimEvent},
};

/// Seconds for which a tip is shown.
const SHOWN: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.init_round_resource::<Tutorial>().add_systems(Update, advise.in_set(FrameSet::Show));
}

/// Something that a new player has just shown that they do not know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tip {
    /// An enemy's blast caught them.
    KeepMoving,
    /// Their own did.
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
    given: Vec<Tip>,
    seconds_left: f32,
}

impl Tutorial {
    /// The tip to show now.
    pub(crate) fn tip(&self) -> Option<Tip> {
        self.given.last().copied().filter(|_| self.seconds_left > 0.0)
    }
}

fn advise(
    time: Res<Time>,

    view: Res<ViewState>,

    mut happened: MessageReader<SimEventMessage>,
    mut tutorial: ResMut<Tutorial>,
) {
    tutorial.seconds_left -= time.delta_secs();
    let prompted: Vec<_> = happened.read().filter_map(|event| prompted_by(event, &view)).collect();
    let teaching = view.driver == Driver::People && view.level.tutorial.is_some();
    // A tip is left up for long enough to be read.
    if teaching
        && tutorial.seconds_left < SHOWN / 2.0
        && let Some(tip) =
            prompted.into_iter().chain(called_for(&view)).find(|tip| !tutorial.given.contains(tip))
    {
        tutorial.given.push(tip);
        tutorial.seconds_left = SHOWN;
    }
}

fn prompted_by(event: &SimEvent, view: &ViewState) -> Option<Tip> {
    Some(match *event {
        SimEvent::Hit {
            kind: Kind::Tank,
            seat,
            cause: Cause::Blast(Kind::Shot(_)),
            attribution,
            ..
        } => {
            if attribution.seat == seat {
                Tip::OwnBlast
            } else {
                Tip::KeepMoving
            }
        }
        SimEvent::Hit { kind: Kind::Ball, cause: Cause::Impact(_), damage, .. } if damage > 5.0 => {
            Tip::Brake
        }
        SimEvent::PickedUp { pickup: Pickup::Ward, .. } => Tip::RaiseShield,
        SimEvent::Fired { seat: Some(seat), weapon: Weapon::Grenade, at, .. } => {
            let aim = view.commands[seat.index()].aim()?;
            (aim.xz().distance(at.xz()) > view.tuning.grenade.range * 1.1).then_some(Tip::TooFar)?
        }
        _ => return None,
    })
}

fn called_for(view: &ViewState) -> Option<Tip> {
    let now = &view.latest;
    let hurt = now.player(view.local_seat())?.health.is_some_and(|health| health.share() < 0.5);
    if view.enemy_is_landing() {
        Some(Tip::Landing)
    } else {
        (hurt && now.all(Kind::Pickup(Pickup::Repair)).next().is_some()).then_some(Tip::Repair)
    }
}
