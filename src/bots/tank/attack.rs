//! When to fire, and with which weapon.

use crate::data::tuning::Tuning;
use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{CombatStyle, aiming::AimSolver};
use crate::{
    bots::BotView,
    sim::{Buttons, Command, SimRng, Thing, Ticks, seconds, yaw_of},
};

/// Having had a shot, a tank counts on having one for this long.
const CONFIDENCE: Ticks = Ticks(40);

#[derive(Default, Serialize)]
pub(crate) struct AttackAi {
    phase: AttackPhase,
    /// How far off this attack will be, as a share of the aim error.
    slip: Vec2,
    /// The yaw of the last shot that would have hit.
    hunch: Option<f32>,
    confident_until: Ticks,
}

#[derive(Default, Clone, Copy, Serialize)]
enum AttackPhase {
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

pub(crate) struct AttackDecision {
    pub command: Command,
    pub warning: f32,
    /// Whether the target could be hit from here.
    pub has_shot: bool,
}

impl AttackAi {
    pub(crate) fn attack(
        &mut self,
        me: &Thing,
        target: &Thing,
        style: CombatStyle,
        view: BotView,
        rng: &mut SimRng,
    ) -> AttackDecision {
        let now = view.snapshot.now;
        let distance = me.position.distance(target.position);
        let slip = (self.slip * style.aim_error * distance / style.range).extend(0.0).xzy();
        let attempt = AimSolver {
            me,
            target,
            slip,
            hunch: self.hunch.unwrap_or_else(|| rng.random_range(0.0..TAU)),
            view,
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

        let rest = |rng: &mut SimRng| AttackPhase::Resting {
            until: now + seconds(style.pause * rng.random_range(0.7..1.3)),
        };
        self.phase = match self.phase {
            AttackPhase::Waking => rest(rng),
            AttackPhase::Resting { until } if now >= until && aim.is_some() => {
                self.slip = rng.signed_vec3().xy();
                AttackPhase::Warning { since: now }
            }
            AttackPhase::Warning { .. } if !has_shot => AttackPhase::Resting { until: now },
            AttackPhase::Warning { since }
                if now - since >= seconds(style.signal) && aim.is_some() =>
            {
                AttackPhase::Firing { until: now + burst(me, view.tuning) }
            }
            AttackPhase::Firing { until } if now >= until && style.pause > 0.0 => rest(rng),
            AttackPhase::Firing { until } if now >= until => {
                self.slip = rng.signed_vec3().xy();
                AttackPhase::Firing { until: now + burst(me, view.tuning) }
            }
            phase => phase,
        };

        let firing = matches!(self.phase, AttackPhase::Firing { .. }) && aim.is_some();
        let buttons = Buttons {
            primary: firing && secondary.is_none(),
            secondary: firing && secondary.is_some(),
            ..default()
        };
        AttackDecision {
            command: Command::default().aiming(aim.unwrap_or(target.foot())).pressing(buttons),
            warning: match self.phase {
                AttackPhase::Warning { since } => {
                    ((now - since).as_seconds() / style.signal.max(0.01)).clamp(0.05, 1.0)
                }
                _ => 0.0,
            },
            has_shot,
        }
    }
}

/// How long the button is held for one attack.
fn burst(me: &Thing, tuning: &Tuning) -> Ticks {
    let usual = if me.slot(1).is_some() { 0.7 } else { 0.15 };
    seconds(me.slot(0).and_then(|slot| slot.weapon.def(tuning).bot_burst).unwrap_or(usual))
}
