//! What happened in a tick, and running totals of it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Blame, Id, Phase, Seat, Tick, Track};
use crate::data::{Kind, Pickup, Shot, level::MAX_PLAYERS};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Events>()
        .init_resource::<Tally>()
        .track::<Events>()
        .track::<Tally>()
        .add_systems(
            Tick,
            (forget_events.in_set(Phase::Prepare), count_events.in_set(Phase::Publish)),
        );
}

/// How damage was done.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// By the blast of this kind of thing.
    Blast(Kind),
    /// By being struck by this kind of thing.
    Impact(Kind),
    /// By leaving the world.
    Fall,
    /// By being pinched between solids.
    Crush,
}

/// Something that happened. Events name what happened, never a sound or a particle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`id` and `kind` are the subject and `at` is the place")]
pub enum Event {
    /// A vehicle fired.
    Fired { id: Id, seat: Option<Seat>, shot: Shot, at: Vec3, velocity: Vec3 },
    /// A thing struck another at `speed` along `normal`.
    Bounced { id: Id, kind: Kind, at: Vec3, normal: Vec3, speed: f32 },
    /// A thing lost health.
    Hit {
        id: Id,
        kind: Kind,
        seat: Option<Seat>,
        at: Vec3,
        damage: f32,
        cause: Cause,
        blame: Blame,
    },
    /// A shield stopped damage.
    Deflected { id: Id, at: Vec3 },
    /// A blast went off.
    Exploded { kind: Kind, at: Vec3, radius: f32, blame: Blame },
    /// A thing lost the last of its health.
    Destroyed { id: Id, kind: Kind, seat: Option<Seat>, at: Vec3, cause: Cause, blame: Blame },
    /// A player collected something.
    PickedUp { seat: Seat, pickup: Pickup, at: Vec3 },
    /// A player reached a checkpoint, a gate or the goal for the first time.
    Reached { seat: Seat, id: Id, kind: Kind, at: Vec3 },
    /// A bumper or a boost pad threw something.
    Kicked { id: Id, kind: Kind, at: Vec3 },
    /// A ball left the ground on purpose.
    Jumped { id: Id, at: Vec3 },
    /// A vehicle was put back at its checkpoint.
    Respawned { id: Id, at: Vec3 },
    /// A player earned points.
    Scored { seat: Seat, points: u32, at: Vec3 },
}

/// The events of the current tick.
#[derive(Resource, Debug, Default, Deref, DerefMut, Serialize)]
pub struct Events(Vec<Event>);

/// Totals since the round began.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Grenades that players threw.
    pub grenades: u32,
    /// All shots that players fired, grenades included.
    pub shots: u32,
    /// Blasts of any kind.
    pub explosions: u32,
    /// Enemies destroyed.
    pub kills: u32,
    /// Returns to a checkpoint.
    pub respawns: u32,
    /// Damage taken by each seat.
    pub damage: [f32; MAX_PLAYERS],
}

fn forget_events(mut events: ResMut<Events>) {
    events.clear();
}

fn count_events(events: Res<Events>, mut tally: ResMut<Tally>) {
    for event in events.iter() {
        match *event {
            Event::Fired { seat: Some(_), shot, .. } => {
                tally.shots += 1;
                tally.grenades += u32::from(shot == Shot::Grenade);
            }
            Event::Exploded { .. } => tally.explosions += 1,
            Event::Destroyed { kind: Kind::Enemy(_), .. } => tally.kills += 1,
            Event::Respawned { .. } => tally.respawns += 1,
            Event::Hit { seat: Some(seat), damage, .. } => tally.damage[seat.index()] += damage,
            _ => {}
        }
    }
}
