//! What each event looks like.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    marks::{Marks, Patch},
    particles::{Form, Particle, Particles},
};
use crate::{
    Kind,
    client::{
        Session, Stage,
        profile::Settings,
        stage::Happened,
        view::{
            eye::Trauma,
            palette::{self, ALARM, ENERGY, FIRE, PRIZE, TEXT, hex},
            sprites::Ink,
        },
    },
    data::Shot,
    sim::{Cause, Event, Layers},
};

/// Seconds that an explosion lasts.
pub const EXPLOSION: f32 = 1.1;
/// The most explosions that are begun in one frame.
const MAX_NEW_EXPLOSIONS: usize = 8;
/// Softer bounces raise no dust.
const DUST_SPEED: f32 = 6.0;
pub const FLAME: Color = hex(0xFFD27A);
const SMOKE: Color = hex(0x23252F);
pub const DUST: Color = hex(0x9A9BAA);

#[derive(SystemParam)]
pub struct Effects<'w> {
    pub particles: ResMut<'w, Particles>,
    marks: ResMut<'w, Marks>,
    trauma: ResMut<'w, Trauma>,
    pub session: Res<'w, Session>,
    stage: Res<'w, Stage>,
    settings: Res<'w, Settings>,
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
            Event::PickedUp { at, .. } => effects.celebrate(at, 14, PRIZE),
            Event::Reached { kind: Kind::Checkpoint, at, .. } => effects.celebrate(at, 14, ENERGY),
            Event::Reached { at, .. } => effects.celebrate(at, 60, PRIZE),
            Event::Kicked { at, .. } => effects.halo(at, 2.0, TEXT),
            Event::Jumped { at, .. } => effects.dust(at, Vec3::Y, 0.45),
            _ => {}
        }
    }
}

impl Effects<'_> {
    fn explosion(&mut self, at: Vec3, radius: f32) {
        let probe = self.session.round.probe();
        let ground = probe
            .fixed_only()
            .ray(at, at - Vec3::Y * radius * 0.6, Layers::SCENERY)
            .filter(|hit| hit.normal.y > 0.3);
        if let Some(hit) = ground {
            self.marks.scorch(Patch::around(hit, radius * 0.55, probe));
            self.marks.glow(Patch::around(hit, radius * 1.05, probe), FIRE);
            self.dust(hit.point, hit.normal, radius * 0.45);
        }
        let aloft = (at, if self.stage.mode.is_arcade() { Vec3::Z } else { Vec3::Y });
        let (centre, normal) =
            ground.map_or(aloft, |hit| (hit.point + hit.normal * 0.15, hit.normal));
        let (particles, flash) = (&mut self.particles, f32::from(self.settings.flashes));
        particles.scatter(5, |way, vary| {
            Particle::new(
                Form::Facing,
                at + way * radius * 0.2,
                EXPLOSION - 0.15,
                [radius * 0.14, radius * 0.33 * vary],
                Ink::cover(SMOKE, 0.8),
            )
            .moving(way * radius * 0.9 + Vec3::Y * 2.5, 2.5, -4.0)
            .delayed(0.15)
        });
        particles.scatter(7, |way, vary| {
            Particle::new(
                Form::Facing,
                at + way * radius * 0.08,
                0.55 * vary,
                [radius * 0.16, radius * 0.34],
                Ink::light(FLAME, 1.1).edged(0.7),
            )
            .cooling(Ink::light(ALARM, 0.45))
            .moving(way.with_y(way.y.abs()) * radius * 2.2, 6.0, -5.0)
        });
        particles.add(
            Particle::new(
                Form::Facing,
                at,
                0.16,
                [radius * 0.5, radius * 0.9],
                Ink::light(TEXT, 3.0 * flash),
            )
            .cooling(Ink::light(FLAME, 2.0 * flash)),
        );
        particles.add(
            Particle::new(
                Form::Flat(normal),
                centre,
                0.42,
                [radius * 0.2, radius],
                Ink::light(FLAME, 1.2).ring(0.11),
            )
            .cooling(Ink::light(FIRE, 0.6)),
        );
        particles.add(Particle::new(
            Form::Lamp(FIRE),
            at + Vec3::Y,
            EXPLOSION * 0.7,
            [radius * 2.4; 2],
            Ink::light(FIRE, 0.0),
        ));
        particles.scatter(18, |way, vary| {
            Particle::new(Form::Spark, at, 0.7 * vary, [0.11, 0.05], Ink::light(FLAME, 3.0))
                .cooling(Ink::light(FIRE, 2.0))
                .moving((way + Vec3::Y * 0.8) * radius * 3.6, 1.5, 18.0)
        });
        let distance = self.stage.hero().map_or(12.0, |hero| hero.position.distance(at));
        // A small enemy going up is no cause to shake the camera.
        self.trauma.add((radius - 2.4).max(0.0) * 0.45 / (1.0 + distance * 0.12));
    }

    fn dust(&mut self, at: Vec3, normal: Vec3, size: f32) {
        self.particles.scatter(5, |way, vary| {
            let outward = way.reject_from_normalized(normal).normalize_or_zero();
            Particle::new(
                Form::Facing,
                at + normal * 0.1,
                0.6 * vary,
                [size * 0.2, size * 0.48],
                Ink::cover(DUST, 0.32).edged(0.8),
            )
            .moving((outward * 5.0 + normal) * size * vary, 4.0, -0.5)
        });
    }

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
        self.particles.add(Particle::new(
            Form::Facing,
            at,
            0.35,
            [radius * 0.3, radius],
            Ink::light(colour, 1.2).ring(0.12),
        ));
    }

    fn celebrate(&mut self, at: Vec3, count: usize, colour: Color) {
        self.halo(at, 2.2, colour);
        self.particles.scatter(count, |way, vary| {
            let ink = Ink::light(if vary > 1.2 { palette::TEXT } else { colour }, 2.0).edged(0.5);
            Particle::new(Form::Facing, at, vary, [0.12, 0.07], ink).moving(
                way * (5.0 + count as f32 * 0.15) + Vec3::Y * 4.0,
                2.0,
                9.0,
            )
        });
    }
}
