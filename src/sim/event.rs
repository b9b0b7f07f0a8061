//! The events of a tick (`SimEvent`), and their running totals (`Tally`).

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Attribution, Id, MatchState, Phase, Seat, Tick, Track};
use crate::data::{Kind, Pickup, Weapon, level::MAX_PLAYERS};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SimEvents>()
        .init_resource::<Tally>()
        .track::<SimEvents>()
        .track::<Tally>()
        .add_systems(
            Tick,
            (clear_events.in_set(Phase::Prepare), count_events.in_set(Phase::Publish)),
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
    /// By being crushed between solids.
    Crush,
    /// By flames.
    Fire,
    /// By lightning.
    Lightning,
}

/// A kill that raises the multiplier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feat {
    /// The shot came off a wall.
    BankShot,
    /// It went through a barrel, a crate or a wreck.
    Chain,
    /// The victim was knocked off the edge.
    RingOut,
    /// It was the latest of this many at once.
    MultiKill(u8),
    /// It was the latest of this many in a row.
    Streak(u32),
}

/// Something that happened. Events name what happened, never a sound or a particle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`id` and `kind` are the subject and `at` is the place")]
pub enum SimEvent {
    /// A vehicle fired.
    Fired { id: Id, seat: Option<Seat>, weapon: Weapon, at: Vec3, direction: Vec3 },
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
        #[serde(rename = "blame")]
        attribution: Attribution,
    },
    /// A shield stopped damage.
    Deflected { id: Id, at: Vec3 },
    /// A blast went off.
    Exploded {
        kind: Kind,
        at: Vec3,
        radius: f32,
        #[serde(rename = "blame")]
        attribution: Attribution,
    },
    /// A thing lost the last of its health.
    Destroyed {
        id: Id,
        kind: Kind,
        seat: Option<Seat>,
        at: Vec3,
        cause: Cause,
        #[serde(rename = "blame")]
        attribution: Attribution,
    },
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
    /// Something broke up into others.
    Burst { kind: Kind, at: Vec3 },
    /// Lightning jumped.
    Arced { from: Vec3, to: Vec3 },
    /// One vehicle repaired another.
    Mended { from: Vec3, to: Vec3 },
    /// A boss began its next phase.
    Enraged { id: Id, at: Vec3 },
    /// A wave began, counted from 1.
    Wave { number: u32 },
    /// A player pulled off a feat.
    Feat { seat: Seat, feat: Feat, at: Vec3 },
    /// A player earned points.
    Scored { seat: Seat, points: u32, at: Vec3 },
}

/// The events of the current tick.
#[derive(Resource, Debug, Default, Deref, DerefMut, Serialize)]
pub struct SimEvents(Vec<SimEvent>);

/// Totals since the round began. Kills, respawns and damage stop at the verdict.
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
    /// What last destroyed a player.
    pub last_blow: Option<Cause>,
}

fn clear_events(mut events: ResMut<SimEvents>) {
    events.clear();
}

fn count_events(
    events: Res<SimEvents>,
    match_state: Res<MatchState>,
    mut tally: ResMut<Tally>,
    mut was_decided: Local<bool>,
) {
    // The tick of the verdict is the last that counts toward the result.
    let counts_toward_result = !*was_decided;
    *was_decided = match_state.verdict.is_some();

    for event in events.iter() {
        match *event {
            SimEvent::Fired { seat: Some(_), weapon, .. } => {
                tally.shots += 1;
                if weapon == Weapon::Grenade {
                    tally.grenades += 1;
                }
            }
            SimEvent::Exploded { .. } => tally.explosions += 1,
            SimEvent::Destroyed { kind, seat, cause, .. } => {
                if kind.is_hostile() {
                    if counts_toward_result {
                        tally.kills += 1;
                    }
                } else if seat.is_some() {
                    tally.last_blow = Some(cause);
                }
            }
            SimEvent::Respawned { .. } if counts_toward_result => tally.respawns += 1,
            SimEvent::Hit { seat: Some(seat), damage, .. } => tally.damage[seat.index()] += damage,
            _ => {}
        }
    }
}
