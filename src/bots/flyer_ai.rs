//! How each arcade enemy flies and fires.

use crate::data::FlightPattern;
use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{BotView, Decision};
use crate::{
    data::{Flyer, tuning::DifficultyTuning},
    sim::{Buttons, Command, SimRng, Thing, Ticks, mechanics::Field, seconds},
};

/// Seconds for which an enemy glows before it fires.
const SIGNAL: f32 = 0.5;
/// Steering at which a craft that follows its steering goes at its cruising speed.
const CRUISE: f32 = 0.5;
/// A diver turns back at this height.
const SWOOP_FLOOR: f32 = -8.0;

/// What an arcade enemy remembers.
#[derive(Default, Serialize)]
pub(crate) struct FlyerAi {
    born: Option<Ticks>,
    next_shot: Option<Ticks>,
    /// The height that a diver left, and whether it is still on its way down.
    swoop: Option<(f32, bool)>,
}

impl FlyerAi {
    pub(crate) fn think(
        &mut self,
        me: &Thing,
        flyer: Flyer,
        skill: DifficultyTuning,
        view: BotView,
        rng: &mut SimRng,
    ) -> Decision {
        let def = flyer.def(view.tuning);
        let (now, own) = (view.snapshot.now, def.stats);
        let age = (now - *self.born.get_or_insert(now)).as_seconds();
        let prey = view.snapshot.nearest(me, |thing| thing.opposes(me));
        let to_prey = prey.map_or(Vec2::ZERO, |prey| (prey.position - me.position).xy());

        let on_screen = Field::WHOLE.contains(me.position.xy());
        let mut rest =
            || now + seconds(SIGNAL + own.pause * skill.pause * rng.random_range(0.3..1.7));
        let due = if own.pause.is_finite() && on_screen {
            *self.next_shot.get_or_insert_with(&mut rest)
        } else {
            Ticks(u32::MAX)
        };
        let fires = now >= due;
        if fires {
            self.next_shot = Some(rest());
        }

        let steer = match def.flight {
            FlightPattern::Tumble { charge_range } => {
                let range = view.tuning.orb.charge_range * charge_range;
                let charges = prey.is_some() && to_prey.length() < range + me.size.x / 2.0;
                // Left alone it drifts, and only eases back to its cruising speed.
                let ease = me.velocity.xy().normalize_or(Vec2::X)
                    * (own.speed - me.velocity.length())
                    * 0.1;
                if charges { to_prey.normalize_or_zero() } else { ease }
            }
            FlightPattern::Sweep { descent, swoops } => {
                if swoops && fires && self.swoop.is_none() && me.position.y > SWOOP_FLOOR {
                    self.swoop = Some((me.position.y, true));
                }
                let descent = view.tuning.ship.descent * descent;
                self.swooping(me, to_prey).unwrap_or(vec2(sweep(me), -descent / own.speed) * CRUISE)
            }
            FlightPattern::Straight => Vec2::NEG_X * CRUISE,
            FlightPattern::Weave => vec2(-CRUISE, ops::cos(age * 2.6) * CRUISE),
            FlightPattern::Home => vec2(
                -CRUISE,
                if to_prey.x < 0.0 { (to_prey.y * 0.15).clamp(-0.35, 0.35) } else { 0.0 },
            ),
            FlightPattern::Hover => {
                (vec2(Field::HALF.x - 8.0, ops::sin(age * 0.5) * 8.0) - me.position.xy())
                    .clamp_length_max(1.0)
                    * CRUISE
            }
        };
        let aim = if def.fires_down {
            Vec2::NEG_Y
        } else {
            to_prey + rng.signed_vec3().xy() * skill.aim_error
        };
        Decision {
            command: Command::default()
                .flying(steer)
                .aiming(me.position + aim.extend(0.0) * 10.0)
                .pressing(Buttons { primary: fires, ..default() }),
            warning: (1.0 - (due - now).as_seconds() / SIGNAL).max(0.0),
        }
    }

    fn swooping(&mut self, me: &Thing, to_prey: Vec2) -> Option<Vec2> {
        let (home, diving) = self.swoop?;
        let diving = diving && me.position.y > SWOOP_FLOOR;
        self.swoop = (diving || me.position.y < home - 2.5).then_some((home, diving));
        Some(if diving {
            vec2((to_prey.x * 0.2).clamp(-0.6, 0.6), -1.0)
        } else {
            vec2(sweep(me) * CRUISE, 0.8)
        })
    }
}

/// Which way a monster goes: as it was going, or as it was knocked, until it meets an edge.
fn sweep(me: &Thing) -> f32 {
    if me.position.x.abs() > Field::HALF.x - me.size.x / 2.0 - 0.5 {
        -me.position.x.signum()
    } else {
        me.velocity.x.signum()
    }
}
