//! The AI of arcade enemies: their flight patterns, and when they fire.

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{BotView, Decision};
use crate::{
    data::{FlightPattern, Flyer, tuning::DifficultyTuning},
    sim::{Buttons, Command, LayerMask, SimRng, Thing, Ticks, mechanics::Field, seconds},
};

/// Seconds for which an enemy glows before it fires.
const WARNING_TIME: f32 = 0.5;
/// The steering input that gives a flyer its cruising speed.
const CRUISE_INPUT: f32 = 0.5;
/// Metres at which a flyer sees an obstacle.
const LOOKAHEAD: f32 = 2.5;
/// A diver turns back at this height.
const SWOOP_FLOOR: f32 = -8.0;

#[derive(Default, Serialize)]
pub(crate) struct FlyerAi {
    first_think: Option<Ticks>,
    next_shot: Option<Ticks>,
    swoop: Option<Swoop>,
}

/// A diver's trip down toward the player and back.
#[derive(Clone, Copy, Serialize)]
struct Swoop {
    start_height: f32,
    /// False once it is climbing back.
    diving: bool,
}

impl FlyerAi {
    pub(crate) fn think(
        &mut self,
        me: &Thing,
        flyer: Flyer,
        difficulty: DifficultyTuning,
        view: BotView,
        rng: &mut SimRng,
    ) -> Decision {
        let def = flyer.def(view.tuning);
        let stats = def.stats;
        let now = view.snapshot.now;
        let age = (now - *self.first_think.get_or_insert(now)).as_seconds();
        let target = view.snapshot.nearest(me, |thing| thing.opposes(me));
        let to_target = target.map_or(Vec2::ZERO, |target| (target.position - me.position).xy());

        let on_screen = Field::WHOLE.contains(me.position.xy());
        let mut schedule_shot = || {
            now + seconds(
                WARNING_TIME + stats.pause * difficulty.pause * rng.random_range(0.3..1.7),
            )
        };
        let due = if stats.pause.is_finite() && on_screen {
            *self.next_shot.get_or_insert_with(&mut schedule_shot)
        } else {
            Ticks(u32::MAX)
        };
        let fires = now >= due;
        if fires {
            self.next_shot = Some(schedule_shot());
        }

        let steer = match def.flight {
            FlightPattern::Tumble { charge_range } => {
                let range = view.tuning.orb.charge_range * charge_range;
                let charges = target.is_some() && to_target.length() < range + me.size.x / 2.0;
                // Left alone it drifts, and only eases back to its cruising speed.
                let ease = me.velocity.xy().normalize_or(Vec2::X)
                    * (stats.speed - me.velocity.length())
                    * 0.1;
                if charges { to_target.normalize_or_zero() } else { ease }
            }
            FlightPattern::Sweep { descent, swoops } => {
                if swoops && fires && self.swoop.is_none() && me.position.y > SWOOP_FLOOR {
                    self.swoop = Some(Swoop { start_height: me.position.y, diving: true });
                }
                let descent = view.tuning.ship.descent * descent;
                self.steer_swoop(me, to_target)
                    .unwrap_or(vec2(sweep_direction(me), -descent / stats.speed) * CRUISE_INPUT)
            }
            FlightPattern::Straight => Vec2::NEG_X * CRUISE_INPUT,
            FlightPattern::Weave => vec2(-CRUISE_INPUT, ops::cos(age * 2.6) * CRUISE_INPUT),
            FlightPattern::Home => vec2(
                -CRUISE_INPUT,
                if to_target.x < 0.0 { (to_target.y * 0.15).clamp(-0.35, 0.35) } else { 0.0 },
            ),
            FlightPattern::Hover => {
                (vec2(Field::HALF.x - 8.0, ops::sin(age * 0.5) * 8.0) - me.position.xy())
                    .clamp_length_max(1.0)
                    * CRUISE_INPUT
            }
        };

        let crosses_field = matches!(
            def.flight,
            FlightPattern::Straight | FlightPattern::Weave | FlightPattern::Home
        );
        let steer = if crosses_field && is_blocked(me, view) { vec2(-0.1, 1.0) } else { steer };

        let aim = if def.fires_down {
            Vec2::NEG_Y
        } else {
            to_target + rng.signed_vec3().xy() * difficulty.aim_error
        };
        Decision {
            command: Command::default()
                .flying(steer)
                .aiming(me.position + aim.extend(0.0) * 10.0)
                .pressing(Buttons { primary: fires, ..default() }),
            warning: (1.0 - (due - now).as_seconds() / WARNING_TIME).max(0.0),
        }
    }

    /// Advances the swoop, if there is one, and gives the steering for it.
    fn steer_swoop(&mut self, me: &Thing, to_target: Vec2) -> Option<Vec2> {
        let Swoop { start_height, diving } = self.swoop?;
        let diving = diving && me.position.y > SWOOP_FLOOR;
        let continues = diving || me.position.y < start_height - 2.5;
        self.swoop = continues.then_some(Swoop { start_height, diving });
        Some(if diving {
            vec2((to_target.x * 0.2).clamp(-0.6, 0.6), -1.0)
        } else {
            vec2(sweep_direction(me) * CRUISE_INPUT, 0.8)
        })
    }
}

/// 1 for right or -1 for left: the way it is already moving, until it meets an edge.
fn sweep_direction(me: &Thing) -> f32 {
    if me.position.x.abs() > Field::HALF.x - me.size.x / 2.0 - 0.5 {
        -me.position.x.signum()
    } else {
        me.velocity.x.signum()
    }
}

/// Whether something solid stands just ahead of a flyer that is heading left, so that it must climb.
fn is_blocked(me: &Thing, view: BotView) -> bool {
    let ahead = me.position - Vec3::X * (me.size.x / 2.0 + LOOKAHEAD);
    let hit =
        view.spatial.sphere_cast(me.position, ahead, me.size.y / 2.0 + 0.1, LayerMask::SOLIDS);
    hit.is_some_and(|hit| hit.normal.x > 0.1)
}
