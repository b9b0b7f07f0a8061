//! What destroyed a player, and the sentence about it on the result screen.

use std::fmt;

use crate::{
    Kind,
    sim::{Cause, Side, SimEvent, Snapshot},
};

#[derive(Debug, Clone, Copy)]
pub(crate) struct DeathCause {
    victim: Kind,
    cause: Cause,
    killer: Option<Killer>,
}

#[derive(Debug, Clone, Copy)]
enum Killer {
    Themselves,
    Enemy(Kind),
    DestroyedEnemy,
}

impl DeathCause {
    /// What destroyed a player in the tick of these `events` and this `snapshot`, if anything did.
    pub(crate) fn find(events: &[SimEvent], snapshot: &Snapshot) -> Option<Self> {
        events.iter().find_map(|event| {
            let SimEvent::Destroyed { seat: seat @ Some(_), kind, cause, attribution, .. } = *event
            else {
                return None;
            };
            let killer = if attribution.seat == seat {
                Some(Killer::Themselves)
            } else if attribution.side == Some(Side::Enemy) {
                let attacker = attribution.by.and_then(|id| snapshot.thing(id));
                Some(attacker.map_or(Killer::DestroyedEnemy, |enemy| Killer::Enemy(enemy.kind)))
            } else {
                None
            };
            Some(Self { victim: kind, cause, killer })
        })
    }
}

impl fmt::Display for DeathCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |kind: Kind| kind.name().replace('_', " ");
        match (self.cause, self.killer) {
            (
                Cause::Blast(shot @ Kind::Shot(_)) | Cause::Impact(shot @ Kind::Shot(_)),
                Some(killer),
            ) => match killer {
                Killer::Themselves => write!(f, "Your own {} finished you.", name(shot)),
                Killer::DestroyedEnemy => write!(f, "An enemy's last {} finished you.", name(shot)),
                Killer::Enemy(enemy) => {
                    write!(f, "The {}'s {} finished you.", name(enemy), name(shot))
                }
            },
            (Cause::Blast(kind), _) => write!(f, "The blast of a {} finished you.", name(kind)),
            (Cause::Impact(Kind::Box | Kind::LooseBox), _) => {
                write!(f, "You hit one box too many.")
            }
            (Cause::Impact(kind), _) if kind.is_part() => write!(f, "Something heavy crushed you."),
            (Cause::Impact(kind), _) if kind.is_hostile() => {
                write!(f, "You collided with the {}.", name(kind))
            }
            (Cause::Impact(kind), _) => write!(f, "The last hit came from the {}.", name(kind)),
            (Cause::Fall, _) if self.victim == Kind::Ball => {
                write!(f, "You fell once too often.")
            }
            (Cause::Fall, _) => write!(f, "You fell off the edge."),
            (Cause::Crush, _) => write!(f, "You were crushed."),
            (Cause::Fire, _) => write!(f, "You burned."),
            (Cause::Lightning, _) => write!(f, "Lightning struck you."),
        }
    }
}
