//! What each event looks like.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    marks::Marks,
    particles::{Form, Particle, Particles},
};
use crate::{
    Kind,
    client::{
        Session, Stage,
        camera::Lens,
        profile::Settings,
        stage::Happened,
        view::{
            eye::Trauma,
            ink::Ink,
            palette::{self, ALARM, ENERGY, FIRE, FLAME, PRIZE, TEXT},
        },
    },
    data::Shot,
    sim::{Cause, Event, Id, Thing},
};

/// The most explosions that are begun in one frame.
const MAX_NEW_EXPLOSIONS: usize = 8;
/// Softer bounces raise no dust.
const DUST_SPEED: f32 = 6.0;

#[derive(SystemParam)]
pub struct Effects<'w> {
    pub particles: ResMut<'w, Particles>,
    pub marks: ResMut<'w, Marks>,
    pub trauma: ResMut<'w, Trauma>,
    pub session: Res<'w, Session>,
    pub stage: Res<'w, Stage>,
    lens: Res<'w, Lens>,
    pub settings: Res<'w, Settings>,
}

pub fn react(mut happened: MessageReader<Happened>, mut effects: Effects) {
    let mut explosions = 0..MAX_NEW_EXPLOSIONS;
    for event in happened.read() {
        match **event {
            Event::Exploded { at, radius, .. } if explosions.next().is_some() => {
                effects.explosion(at, radius.clamp(0.5, 12.0))
            }
            Event::Destroyed { kind, at, .. } if kind.is_vehicle() => {
                effects.explosion(at, (kind.default_size().x * 1.1 + 0.9).min(8.0))
            }
            Event::Destroyed { kind: Kind::Crate | Kind::Brick | Kind::Bunker, at, .. } => {
                effects.dust(at, Vec3::Y, 1.3)
            }
            Event::Fired { weapon, at, direction, .. } => effects.fired(weapon, at, direction),
            Event::Arced { from, to } => effects.lightning(from, to),
            Event::Mended { from, to } => effects.particles.add(Particle::new(
                Form::Line(to),
                from,
                0.35,
                [0.25, 0.1],
                Ink::light(palette::MEND, 1.6),
            )),
            Event::Burst { kind: Kind::Shot(_), at } => {
                effects.sparks(at, Vec3::Y * 2.0, 10, FLAME)
            }
            Event::Enraged { at, .. } => {
                effects.halo(at, 8.0, ALARM);
                effects.trauma.add(0.6);
            }
            Event::Bounced {
                kind:
                    Kind::Shot(
                        Shot::Bullet
                        | Shot::Shell
                        | Shot::Pulse
                        | Shot::Missile
                        | Shot::Plasma
                        | Shot::Laser,
                    ),
                at,
                normal,
                ..
            } => effects.sparks(at, normal * 4.0, 4, FLAME),
            Event::Bounced {
                kind: Kind::Flyer(_) | Kind::Shot(Shot::Shard | Shot::Wreck), ..
            } => {}
            Event::Hit { kind, at, cause: Cause::Impact(Kind::Shot(Shot::Laser)), .. } => {
                for (delay, spread) in [(0.0, 1.0), (0.07, 1.35), (0.14, 1.7)] {
                    let radius = kind.default_size().x * 0.7;
                    effects.particles.add(
                        Particle::new(
                            Form::Facing,
                            at,
                            0.35,
                            [radius, radius * spread],
                            Ink::light(ENERGY, 1.0).ring(0.08),
                        )
                        .delayed(delay),
                    );
                }
            }
            Event::Bounced { at, normal, speed, .. } if speed > DUST_SPEED => {
                effects.dust(at, normal, (speed / 16.0).min(1.0))
            }
            Event::Hit { at, damage, seat, cause, .. } => {
                if let Cause::Impact(_) = cause {
                    effects.sparks(at, Vec3::Y * 3.0, (damage as usize / 2).min(14), FIRE);
                }
                effects.trauma.add(if seat.is_some() && damage > 10.0 {
                    damage / 70.0
                } else {
                    0.0
                });
            }
            Event::Deflected { at, .. } => effects.halo(at, 1.9, ENERGY),
            Event::Respawned { at, .. } => effects.halo(at, 2.4, ENERGY),
            Event::PickedUp { at, seat, .. } => {
                let drift =
                    effects.stage.shown.player(seat).map_or(Vec3::ZERO, |player| player.velocity);
                effects.glitter(at, drift + Vec3::Y * 3.0, 12, PRIZE)
            }
            Event::Reached { kind: Kind::Goal, at, .. } => effects.fireworks(at),
            Event::Reached { kind, id, .. } => {
                effects.flare_posts(id, if kind == Kind::Checkpoint { ENERGY } else { PRIZE })
            }
            Event::Kicked { at, .. } => effects.halo(at, 2.0, TEXT),
            Event::Jumped { at, .. } => effects.dust(at, Vec3::Y, 0.45),
            _ => {}
        }
    }
}

impl Effects<'_> {
    pub fn sparks(&mut self, at: Vec3, drift: Vec3, count: usize, colour: Color) {
        self.particles.add(Particle::new(
            Form::Facing,
            at,
            0.12,
            [0.6, 0.3],
            Ink::light(colour, 2.0),
        ));
        self.particles.scatter(count, |way, vary| {
            Particle::new(Form::Spark, at, 0.35 * vary, [0.07, 0.03], Ink::light(colour, 3.0))
                .moving(drift + way * 7.0, 2.0, 16.0)
        });
    }

    pub fn halo(&mut self, at: Vec3, radius: f32, colour: Color) {
        // Close to the camera, it is kept small enough to see past.
        let radius = radius.min(self.lens.pose.translation.distance(at) * 0.13);
        self.particles.add(Particle::new(
            Form::Facing,
            at,
            0.35,
            [radius * 0.3, radius],
            Ink::light(colour, 1.2).ring(0.12),
        ));
    }

    fn glitter(&mut self, at: Vec3, drift: Vec3, count: usize, colour: Color) {
        let size = (self.lens.pose.translation.distance(at) * 0.003).clamp(0.05, 0.16);
        self.particles.scatter(count, |way, vary| {
            let ink = Ink::light(if vary > 1.25 { TEXT } else { colour }, 2.0).edged(0.5);
            Particle::new(Form::Facing, at, 0.6 * vary, [size, size / 2.0], ink).moving(
                drift + way * 4.5,
                1.0,
                9.0,
            )
        });
    }

    /// The posts of an arch spout sparks, well to the sides of the way through it.
    fn flare_posts(&mut self, arch: Id, colour: Color) {
        let Some(&Thing { position, rotation, size, .. }) = self.stage.shown.thing(arch) else {
            return;
        };
        for side in [-0.5, 0.5] {
            self.glitter(position + rotation * Vec3::X * side * size.x, Vec3::Y * 5.0, 16, colour);
        }
    }

    /// Confetti at the goal, and rockets that burst beyond it and under its banner.
    fn fireworks(&mut self, at: Vec3) {
        let (ahead, right) = (self.lens.pose.forward().with_y(0.0), self.lens.pose.right());
        for (index, colour) in (0u8..).zip([PRIZE, ENERGY, FIRE, palette::MEND]) {
            let side = [-1.0, 1.0, -1.5, 1.5][usize::from(index)];
            self.glitter(at + right * side * 1.5, ahead * 7.0 + Vec3::Y * 3.0, 30, colour);
            let centre = at + ahead * 12.0 + right * side * 8.0 - Vec3::Y;
            self.particles.scatter(36, |way, vary| {
                Particle::new(Form::Spark, centre, 1.1 * vary, [0.2, 0.12], Ink::light(colour, 3.0))
                    .moving(way.normalize_or_zero() * 11.0, 2.2, 4.0)
                    .delayed(f32::from(index) * 0.18)
            });
        }
    }
}
