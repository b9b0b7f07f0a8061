//! The events of a tick (`SimEvent`), and their running totals (`Tally`).

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Attribution, Id, MatchState, Phase, Seat, Tick, Track, WeaponTallies, weapon_tally::RecentHits,
};
use crate::data::{Kind, Pickup, Weapon, level::MAX_PLAYERS};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SimEvents>()
        .init_resource::<Tally>()
        .track::<SimEvents>()
        .track::<Tally>()
        .init_resource::<RecentHits>()
        .track::<RecentHits>()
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

/// How a kill was made. Each kill is of one sort.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KillMethod {
    /// By a shot that came straight to its victim.
    Direct,
    /// By a shot that came off a wall or a machine.
    Bank,
    /// Through a barrel or another explosive.
    Chain,
    /// By something that was sent into the victim.
    Impact,
    /// The victim left the world.
    Fall,
}

impl KillMethod {
    /// The method of a kill with this cause and credit.
    pub fn of(cause: Cause, attribution: Attribution) -> Self {
        let is_indirect = attribution.links > 0;
        match cause {
            Cause::Fall => Self::Fall,
            Cause::Crush => Self::Impact,
            Cause::Impact(_) if is_indirect => Self::Impact,
            Cause::Blast(_) if is_indirect => Self::Chain,
            _ if attribution.banks > 0 => Self::Bank,
            _ => Self::Direct,
        }
    }
}

/// The players' kills, by their [`KillMethod`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the count of the method of that name")]
pub struct KillCounts {
    pub direct: u32,
    pub bank: u32,
    pub chain: u32,
    pub impact: u32,
    pub fall: u32,
}

impl KillCounts {
    pub(crate) fn add(&mut self, method: KillMethod) {
        *match method {
            KillMethod::Direct => &mut self.direct,
            KillMethod::Bank => &mut self.bank,
            KillMethod::Chain => &mut self.chain,
            KillMethod::Impact => &mut self.impact,
            KillMethod::Fall => &mut self.fall,
        } += 1;
    }
}

/// A kill that raises the multiplier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feat {
    /// The shot came off a wall.
    BankShot,
    /// It went through a barrel or another explosive.
    Chain,
    /// The victim was knocked off the edge.
    RingOut,
    /// Something was sent into the victim.
    Impact,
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
    /// A shot came off a wall or a machine, and grew stronger. It has now done so `banks` times.
    Banked { id: Id, banks: u8, at: Vec3, normal: Vec3 },
    /// A plate or a target came on or went off.
    Switched { id: Id, is_on: bool, at: Vec3 },
    /// A motor, a belt, a fan or a magnet was given power.
    Started { at: Vec3 },
    /// A trigger spawned something.
    Spawned { at: Vec3 },
    /// A joint broke.
    Snapped { at: Vec3 },
    /// A floor began to crumble.
    Cracked { at: Vec3 },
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
    /// The kills that players are credited with, those of each other in a match included.
    pub kills_by: KillCounts,
    /// What each of the players' weapons did.
    pub weapons: WeaponTallies,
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
                if counts_toward_result {
                    tally.weapons.entry(weapon).shots += 1;
                }
                if weapon == Weapon::Grenade {
                    tally.grenades += 1;
                }
            }
            SimEvent::Exploded { .. } => tally.explosions += 1,
            SimEvent::Destroyed { kind, seat, cause, attribution, .. } => {
                if kind.is_hostile() {
                    if counts_toward_result {
                        tally.kills += 1;
                        if attribution.seat.is_some() {
                            tally.kills_by.add(KillMethod::of(cause, attribution));
                        }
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
