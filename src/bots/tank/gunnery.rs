//! Where to aim and when to fire.

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::{Style, foot};
use crate::{
    bots::Sight,
    data::{Kind, Shot},
    sim::{Buttons, Command, Dice, Layers, Thing, Throw, Ticks, seconds, vehicles::muzzle},
};

/// Straight segments in which an arc is checked for obstacles.
const ARC_SEGMENTS: u8 = 6;
/// A moving target is led by this share of its travel, since it seldom holds its course.
const LEAD: f32 = 0.8;

#[derive(Default, Serialize)]
pub struct Gunnery {
    stage: Stage,
    /// How far off this attack will be, as a share of the aim error.
    slip: Vec2,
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
        let Some(cannon) = me.cannon else {
            return Attack { command: default(), warning: 0.0, has_shot: false };
        };
        let solve = |shot| {
            (distance <= style.range).then(|| solution(shot, me, target, slip, sight)).flatten()
        };
        let primary = solve(cannon.weapons.primary);
        let both = cannon.weapons.secondary != cannon.weapons.primary;
        // The second weapon fills the time in which the first reloads.
        let secondary = (both && (primary.is_none() || cannon.loaded[0] < 0.9))
            .then(|| solve(cannon.weapons.secondary))
            .flatten();
        let aim = secondary.or(primary);

        let rest = |dice: &mut Dice| Stage::Resting {
            until: now + seconds(style.pause * dice.random_range(0.7..1.3)),
        };
        self.stage = match self.stage {
            Stage::Waking => rest(dice),
            Stage::Resting { until } if now >= until && aim.is_some() => {
                Stage::Warning { since: now }
            }
            Stage::Warning { .. } if aim.is_none() => Stage::Resting { until: now },
            Stage::Warning { since } if now - since >= seconds(style.signal) => {
                Stage::Firing { until: now + burst(cannon.weapons.primary) }
            }
            Stage::Firing { until } if now >= until => {
                self.slip = dice.scatter().xy();
                if style.pause > 0.0 {
                    rest(dice)
                } else {
                    Stage::Firing { until: now + seconds(0.5) }
                }
            }
            stage => stage,
        };

        let firing = matches!(self.stage, Stage::Firing { .. }) && aim.is_some();
        let buttons = Buttons {
            primary: firing && secondary.is_none(),
            secondary: firing && secondary.is_some(),
        };
        Attack {
            command: Command::default().aiming(aim.unwrap_or(foot(target))).pressing(buttons),
            warning: match self.stage {
                Stage::Warning { since } => {
                    ((now - since).as_seconds() / style.signal.max(0.01)).clamp(0.05, 1.0)
                }
                _ => 0.0,
            },
            has_shot: aim.is_some(),
        }
    }
}

/// How long the button is held for one attack.
fn burst(shot: Shot) -> Ticks {
    seconds(match shot {
        Shot::Grenade => 0.15,
        Shot::Bullet => 0.7,
    })
}

/// The point to aim at, if a shot would get there without blowing up its firer.
fn solution(shot: Shot, me: &Thing, target: &Thing, slip: Vec3, sight: Sight) -> Option<Vec3> {
    let origin = muzzle(me.position, me.size);
    let ahead = |time: f32| foot(target) + target.velocity.with_y(0.0) * time * LEAD + slip;
    match shot {
        Shot::Grenade => {
            let time = Throw::solve(origin, foot(target), sight.tuning).time;
            // Aimed just beyond its middle, a lob comes down on the hull.
            let beyond =
                (target.position - origin).with_y(0.0).normalize_or_zero() * target.size.x * 0.3;
            [ahead(time) + beyond, foot(target) + slip + beyond]
                .into_iter()
                .find(|&aim| arc_is_clear(origin, aim, sight))
        }
        Shot::Bullet => {
            let aim = ahead(origin.distance(target.position) / sight.tuning.bullet.speed);
            let end = aim + Vec3::Y * (origin.y - foot(me).y);
            let blocked = sight
                .probe
                .sweep(origin, end, sight.tuning.bullet.radius, Layers::SCENERY)
                .is_some();
            (!blocked && !barrel_in_the_way(origin, end, sight)).then_some(aim)
        }
    }
}

fn arc_is_clear(origin: Vec3, aim: Vec3, sight: Sight) -> bool {
    let grenade = &sight.tuning.grenade;
    if origin.xz().distance(aim.xz()) < grenade.blast_radius * 0.8 {
        return false;
    }
    let throw = Throw::solve(origin, aim, sight.tuning);
    let point = |step: u8| {
        throw.position(throw.time * 0.93 * f32::from(step) / f32::from(ARC_SEGMENTS), sight.tuning)
    };
    (0..ARC_SEGMENTS).all(|step| {
        // Props far off are worth blasting; near by they would bounce the grenade back.
        let layers = if step < ARC_SEGMENTS / 3 { Layers::SOLIDS } else { Layers::SCENERY };
        sight.probe.sweep(point(step), point(step + 1), grenade.radius, layers).is_none()
    })
}

fn barrel_in_the_way(from: Vec3, to: Vec3, sight: Sight) -> bool {
    let near =
        |barrel: &&Thing| barrel.position.distance(from) < sight.tuning.barrel.blast_radius + 1.5;
    let line = Segment3d::new(from, to);
    sight
        .snapshot
        .all(Kind::Barrel)
        .filter(near)
        .any(|barrel| line.closest_point(barrel.position).distance(barrel.position) < barrel.size.x)
}
