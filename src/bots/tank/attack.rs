//! A tank's attack state machine: when to fire, and with which weapon.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{CombatStyle, aiming::AimSolver};
use crate::{
    bots::BotView,
    data::tuning::Tuning,
    sim::{Buttons, Command, SimRng, Thing, Ticks, seconds, yaw_of},
};

/// After losing its line of fire, a tank acts as if it still had one for this long.
const SHOT_GRACE_TIME: Ticks = Ticks(40);

#[derive(Default, Serialize)]
pub(crate) struct AttackAi {
    phase: AttackPhase,
    /// How far off this attack will be, as a fraction of the aim error.
    error: Vec2,
    /// The yaw of the last shot that would have hit.
    last_yaw: Option<f32>,
    has_shot_until: Ticks,
}

#[derive(Default, Clone, Copy, Serialize)]
enum AttackPhase {
    #[default]
    Start,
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
        let solver = AimSolver {
            me,
            target,
            error: (self.error * style.aim_error * distance / style.range).extend(0.0).xzy(),
            prefers_banks: style.resourceful,
            is_about_to_fire: !matches!(self.phase, AttackPhase::Resting { .. })
                && me.slot(0).is_some_and(|slot| slot.loaded >= 0.9),
            start_yaw: self.last_yaw.unwrap_or_else(|| rng.random_range(0.0..TAU)),
            view,
        };
        let solve = |index| {
            if distance <= style.range { solver.solve(me.slot(index)?.weapon) } else { None }
        };
        let primary = solve(0);
        // The second weapon fills the time in which the first reloads.
        let is_reloading = me.slot(0).is_some_and(|slot| slot.loaded < 0.9);
        let secondary = if primary.is_none() || is_reloading { solve(1) } else { None };
        let aim = secondary.or(primary);

        self.last_yaw = aim.map(|aim| yaw_of(aim - me.position));
        if aim.is_some() {
            self.has_shot_until = now + SHOT_GRACE_TIME;
        }
        self.advance_phase(me, aim.is_some(), style, view, rng);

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
                    ((now - since).as_seconds() / style.warning_time.max(0.01)).clamp(0.05, 1.0)
                }
                _ => 0.0,
            },
            has_shot: now < self.has_shot_until,
        }
    }

    /// `has_aim` is whether a shot would hit right now.
    fn advance_phase(
        &mut self,
        me: &Thing,
        has_aim: bool,
        style: CombatStyle,
        view: BotView,
        rng: &mut SimRng,
    ) {
        let now = view.snapshot.now;
        let has_shot = now < self.has_shot_until;
        let rest = |rng: &mut SimRng| AttackPhase::Resting {
            until: now + seconds(style.pause * rng.random_range(0.7..1.3)),
        };
        self.phase = match self.phase {
            AttackPhase::Start => rest(rng),
            AttackPhase::Resting { until } if now >= until && has_aim => {
                self.error = rng.signed_vec3().xy();
                AttackPhase::Warning { since: now }
            }
            AttackPhase::Warning { .. } if !has_shot => AttackPhase::Resting { until: now },
            AttackPhase::Warning { since }
                if now - since >= seconds(style.warning_time) && has_aim =>
            {
                AttackPhase::Firing { until: now + burst_length(me, view.tuning) }
            }
            AttackPhase::Firing { until } if now >= until && style.pause > 0.0 => rest(rng),
            AttackPhase::Firing { until } if now >= until => {
                self.error = rng.signed_vec3().xy();
                AttackPhase::Firing { until: now + burst_length(me, view.tuning) }
            }
            phase => phase,
        };
    }
}

/// How long the button is held for one attack.
fn burst_length(me: &Thing, tuning: &Tuning) -> Ticks {
    let fallback = if me.slot(1).is_some() { 0.7 } else { 0.15 };
    seconds(me.slot(0).and_then(|slot| slot.weapon.def(tuning).bot_burst).unwrap_or(fallback))
}
