//! A word of advice at the moment that it is needed, in the first two levels of each mode.

use bevy::prelude::*;

use super::{
    Driver, Frame, Session, Stage,
    stage::{Happened, Opened},
};
use crate::{
    Kind,
    data::{Pickup, Weapon, level::Mode},
    sim::{Cause, Event, Seat, Thing},
};

/// Seconds for which a tip is shown.
const SHOWN: f32 = 4.5;
/// Monsters below this height are about to land.
const LOW: f32 = -4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Coach>().add_systems(Update, advise.in_set(Frame::Show));
}

/// Something that a new player has just shown that they do not know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tip {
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
pub struct Coach {
    given: Vec<Tip>,
    seconds_left: f32,
}

impl Coach {
    /// The tip to show now.
    pub fn tip(&self) -> Option<Tip> {
        self.given.last().copied().filter(|_| self.seconds_left > 0.0)
    }
}

/// Whether this is a monster that will soon end a round of Invaders.
pub(super) fn is_landing(thing: &Thing, mode: Mode) -> bool {
    mode == Mode::Invaders && thing.kind.is_hostile() && thing.position.y < LOW
}

fn advise(
    time: Res<Time>,
    session: Res<Session>,
    stage: Res<Stage>,
    mut opened: MessageReader<Opened>,
    mut happened: MessageReader<Happened>,
    mut coach: ResMut<Coach>,
) {
    if opened.read().count() > 0 {
        *coach = Coach::default();
    }
    coach.seconds_left -= time.delta_secs();
    let prompted: Vec<_> =
        happened.read().filter_map(|event| prompted_by(event, &session)).collect();
    let name = &session.round.setup().level.source.name;
    let teaching =
        session.driver == Driver::People && (name.ends_with("-01") || name.ends_with("-02"));
    // A tip is left up for long enough to be read.
    if teaching
        && coach.seconds_left < SHOWN / 2.0
        && let Some(tip) =
            prompted.into_iter().chain(called_for(&stage)).find(|tip| !coach.given.contains(tip))
    {
        coach.given.push(tip);
        coach.seconds_left = SHOWN;
    }
}

fn prompted_by(event: &Event, session: &Session) -> Option<Tip> {
    Some(match *event {
        Event::Hit {
            kind: Kind::Tank, seat, cause: Cause::Blast(Kind::Shot(_)), blame, ..
        } => {
            if blame.seat == seat {
                Tip::OwnBlast
            } else {
                Tip::KeepMoving
            }
        }
        Event::Hit { kind: Kind::Ball, cause: Cause::Impact(_), damage, .. } if damage > 5.0 => {
            Tip::Brake
        }
        Event::PickedUp { pickup: Pickup::Ward, .. } => Tip::RaiseShield,
        Event::Fired { seat: Some(seat), weapon: Weapon::Grenade, at, .. } => {
            let aim = session.commands[seat.index()].aim()?;
            (aim.xz().distance(at.xz()) > session.round.tuning().grenade.range * 1.1)
                .then_some(Tip::TooFar)?
        }
        _ => return None,
    })
}

fn called_for(stage: &Stage) -> Option<Tip> {
    let now = &stage.latest;
    let hurt = now.player(Seat::One)?.health.is_some_and(|health| health.share() < 0.5);
    if now.things.iter().any(|thing| is_landing(thing, stage.mode)) {
        Some(Tip::Landing)
    } else {
        (hurt && now.all(Kind::Pickup(Pickup::Repair)).next().is_some()).then_some(Tip::Repair)
    }
}
