//! What destroyed a player, and how to say so.

use crate::sim::Snapshot;
use std::fmt;

use crate::{
    Kind,
    sim::{Cause, Side, SimEvent},
};

#[derive(Debug, Clone, Copy)]
pub(crate) struct DeathCause {
    victim: Kind,
    cause: Cause,
    culprit: Option<Culprit>,
}

#[derive(Debug, Clone, Copy)]
enum Culprit {
    Themselves,
    Enemy(Kind),
    /// An enemy that is itself destroyed by now.
    Fallen,
}

impl DeathCause {
    /// What destroyed a player in the tick of these `events` and this `snapshot`, if anything did.
    pub(crate) fn find(events: &[SimEvent], snapshot: &Snapshot) -> Option<Self> {
        events.iter().find_map(|event| {
            let SimEvent::Destroyed { seat: seat @ Some(_), kind, cause, attribution, .. } = *event
            else {
                return None;
            };
            let culprit = if attribution.seat == seat {
                Some(Culprit::Themselves)
            } else if attribution.side == Some(Side::Enemy) {
                let attacker = attribution.by.and_then(|id| snapshot.thing(id));
                Some(attacker.map_or(Culprit::Fallen, |enemy| Culprit::Enemy(enemy.kind)))
            } else {
                None
            };
            Some(Self { victim: kind, cause, culprit })
        })
    }
}

impl fmt::Display for DeathCause {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = |kind: Kind| kind.name().replace('_', " ");
        match (self.cause, self.culprit) {
            (
                Cause::Blast(shot @ Kind::Shot(_)) | Cause::Impact(shot @ Kind::Shot(_)),
                Some(culprit),
            ) => match culprit {
                Culprit::Themselves => write!(out, "Your own {} finished you.", name(shot)),
                Culprit::Fallen => write!(out, "An enemy's last {} finished you.", name(shot)),
                Culprit::Enemy(enemy) => {
                    write!(out, "The {}'s {} finished you.", name(enemy), name(shot))
                }
            },
            (Cause::Blast(kind), _) => write!(out, "The blast of a {} finished you.", name(kind)),
            (Cause::Impact(Kind::Box | Kind::LooseBox), _) => {
                write!(out, "You hit one box too many.")
            }
            (Cause::Impact(kind), _) if kind.is_hostile() => {
                write!(out, "You collided with the {}.", name(kind))
            }
            (Cause::Impact(kind), _) => write!(out, "The last hit came from the {}.", name(kind)),
            (Cause::Fall, _) if self.victim == Kind::Ball => {
                write!(out, "You fell once too often.")
            }
            (Cause::Fall, _) => write!(out, "You fell off the edge."),
            (Cause::Crush, _) => write!(out, "You were crushed."),
            (Cause::Fire, _) => write!(out, "You burned."),
            (Cause::Lightning, _) => write!(out, "Lightning struck you."),
        }
    }
}
