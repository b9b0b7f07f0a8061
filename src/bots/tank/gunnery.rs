//! When to fire, and with which weapon.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{Style, solution::Attempt};
use crate::{
    bots::Sight,
    data::Weapon,
    sim::{Buttons, Command, Dice, Thing, Ticks, seconds, yaw_of},
};

/// Having had a shot, a tank counts on having one for this long.
const CONFIDENCE: Ticks = Ticks(40);

#[derive(Default, Serialize)]
pub struct Gunnery {
    stage: Stage,
    /// How far off this attack will be, as a share of the aim error.
    slip: Vec2,
    /// The yaw of the last shot that would have hit.
    hunch: Option<f32>,
    confident_until: Ticks,
}

#[derive(Default, Clone, Copy, Serialize)]
enum Stage {
    #[default]
    Waking,
    Resting {
        until: Ticks,
    },
    Warning {
        since: Ticks,
    },
    Firing {
        until: Ticks,
    },
}

pub struct Attack {
    pub command: Command,
    pub warning: f32,
    /// Whether the target could be hit from here.
    pub has_shot: bool,
}

impl Gunnery {
    pub fn attack(
        &mut self,
        me: &Thing,
        target: &Thing,
        style: Style,
        sight: Sight,
        dice: &mut Dice,
    ) -> Attack {
        let now = sight.snapshot.now;
        let distance = me.position.distance(target.position);
        let slip = (self.slip * style.aim_error * distance / style.range).extend(0.0).xzy();
        let attempt = Attempt {
            me,
            target,
            slip,
            hunch: self.hunch.unwrap_or_else(|| dice.random_range(0.0..TAU)),
            sight,
        };
        let solve = |index| {
            me.slot(index)
                .filter(|_| distance <= style.range)
                .and_then(|slot| attempt.solve(slot.weapon))
        };
        let primary = solve(0);
        // The second weapon fills the time in which the first reloads.
        let secondary = (primary.is_none() || me.slot(0).is_some_and(|slot| slot.loaded < 0.9))
            .then(|| solve(1))
            .flatten();
        let aim = secondary.or(primary);
        self.hunch = aim.map(|aim| yaw_of(aim - me.position));
        if aim.is_some() {
            self.confident_until = now + CONFIDENCE;
        }
        let has_shot = now < self.confident_until;

        let rest = |dice: &mut Dice| Stage::Resting {
            until: now + seconds(style.pause * dice.random_range(0.7..1.3)),
        };
        self.stage = match self.stage {
            Stage::Waking => rest(dice),
            Stage::Resting { until } if now >= until && aim.is_some() => {
                self.slip = dice.scatter().xy();
                Stage::Warning { since: now }
            }
            Stage::Warning { .. } if !has_shot => Stage::Resting { until: now },
            Stage::Warning { since } if now - since >= seconds(style.signal) && aim.is_some() => {
                Stage::Firing { until: now + burst(me) }
            }
            Stage::Firing { until } if now >= until && style.pause > 0.0 => rest(dice),
            Stage::Firing { until } if now >= until => {
                self.slip = dice.scatter().xy();
                Stage::Firing { until: now + burst(me) }
            }
            stage => stage,
        };

        let firing = matches!(self.stage, Stage::Firing { .. }) && aim.is_some();
        let buttons = Buttons {
            primary: firing && secondary.is_none(),
            secondary: firing && secondary.is_some(),
            ..default()
        };
        Attack {
            command: Command::default().aiming(aim.unwrap_or(target.foot())).pressing(buttons),
            warning: match self.stage {
                Stage::Warning { since } => {
                    ((now - since).as_seconds() / style.signal.max(0.01)).clamp(0.05, 1.0)
                }
                _ => 0.0,
            },
            has_shot,
        }
    }
}

/// How long the button is held for one attack.
fn burst(me: &Thing) -> Ticks {
    seconds(match (me.slot(0).map(|slot| slot.weapon), me.slot(1)) {
        (Some(Weapon::Flame | Weapon::Mend), _) => 1.2,
        (Some(Weapon::Gun), _) => 0.45,
        (_, Some(_)) => 0.7,
        _ => 0.15,
    })
}
