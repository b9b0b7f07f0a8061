//! How each arcade enemy flies and fires.

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{Decision, Sight};
use crate::{
    data::{Flyer, tuning::DifficultyTuning},
    sim::{Buttons, Command, Dice, Thing, Ticks, mechanics::Field, seconds},
};

/// Seconds for which an enemy glows before it fires.
const SIGNAL: f32 = 0.5;
/// Steering at which a craft that follows its steering goes at its cruising speed.
const CRUISE: f32 = 0.5;
/// A diver turns back at this height.
const SWOOP_FLOOR: f32 = -8.0;

/// What an arcade enemy remembers.
#[derive(Default, Serialize)]
pub struct Instinct {
    born: Option<Ticks>,
    next_shot: Option<Ticks>,
    /// The height that a diver left, and whether it is still on its way down.
    swoop: Option<(f32, bool)>,
}

impl Instinct {
    pub fn think(
        &mut self,
        me: &Thing,
        flyer: Flyer,
        skill: DifficultyTuning,
        sight: Sight,
        dice: &mut Dice,
    ) -> Decision {
        let (now, own) = (sight.snapshot.now, sight.tuning.flyer(flyer));
        let age = (now - *self.born.get_or_insert(now)).as_seconds();
        let prey = sight.snapshot.nearest(me, |thing| thing.opposes(me));
        let to_prey = prey.map_or(Vec2::ZERO, |prey| (prey.position - me.position).xy());

        let on_screen = Field::WHOLE.contains(me.position.xy());
        let mut rest =
            || now + seconds(SIGNAL + own.pause * skill.pause * dice.random_range(0.3..1.7));
        let due = if own.pause.is_finite() && on_screen {
            *self.next_shot.get_or_insert_with(&mut rest)
        } else {
            Ticks(u32::MAX)
        };
        let fires = now >= due;
        if fires {
            self.next_shot = Some(rest());
        }

        let steer = match flyer {
            Flyer::Drifter | Flyer::Hulk | Flyer::Dart | Flyer::Sentry | Flyer::Monolith => {
                let range =
                    sight.tuning.orb.charge_range * if flyer == Flyer::Dart { 2.0 } else { 1.0 };
                let charges = prey.is_some() && to_prey.length() < range + me.size.x / 2.0;
                // Left alone it drifts, and only eases back to its cruising speed.
                let ease = me.velocity.xy().normalize_or(Vec2::X)
                    * (own.speed - me.velocity.length())
                    * 0.1;
                if charges { to_prey.normalize_or_zero() } else { ease }
            }
            Flyer::Crab | Flyer::Squid | Flyer::Brute | Flyer::Diver | Flyer::Mothership => {
                if flyer == Flyer::Diver
                    && fires
                    && self.swoop.is_none()
                    && me.position.y > SWOOP_FLOOR
                {
                    self.swoop = Some((me.position.y, true));
                }
                let descent =
                    sight.tuning.ship.descent * if flyer == Flyer::Mothership { 0.3 } else { 1.0 };
                self.swooping(me, to_prey).unwrap_or(vec2(sweep(me), -descent / own.speed) * CRUISE)
            }
            Flyer::Drone | Flyer::Gunship => Vec2::NEG_X * CRUISE,
            Flyer::Weaver => vec2(-CRUISE, ops::cos(age * 2.6) * CRUISE),
            Flyer::Lancer => vec2(
                -CRUISE,
                if to_prey.x < 0.0 { (to_prey.y * 0.15).clamp(-0.35, 0.35) } else { 0.0 },
            ),
            Flyer::Zeppelin => {
                (vec2(Field::HALF.x - 8.0, ops::sin(age * 0.5) * 8.0) - me.position.xy())
                    .clamp_length_max(1.0)
                    * CRUISE
            }
        };
        let aim = match flyer {
            Flyer::Crab | Flyer::Squid | Flyer::Diver => Vec2::NEG_Y,
            _ => to_prey + dice.scatter().xy() * skill.aim_error,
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
