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
const FLAME: Color = hex(0xFFD27A);
const SMOKE: Color = hex(0x23252F);
const DUST: Color = hex(0x9A9BAA);

#[derive(SystemParam)]
pub struct Effects<'w> {
    particles: ResMut<'w, Particles>,
    marks: ResMut<'w, Marks>,
    trauma: ResMut<'w, Trauma>,
    session: Res<'w, Session>,
    stage: Res<'w, Stage>,
}

pub fn react(mut happened: MessageReader<Happened>, mut effects: Effects) {
    let mut explosions = 0..MAX_NEW_EXPLOSIONS;
    for event in happened.read() {
        match **event {
            Event::Exploded { at, radius, .. } if explosions.next().is_some() => {
                effects.explosion(at, radius.clamp(0.5, 12.0))
            }
            Event::Destroyed { kind: Kind::Tank | Kind::Ball | Kind::Enemy(_), at, .. } => {
                effects.explosion(at, 2.8)
            }
            Event::Destroyed { kind: Kind::Crate, at, .. } => effects.dust(at, Vec3::Y, 1.3),
            Event::Fired { at, velocity, shot, .. } => {
                effects.muzzle_flash(at, velocity.normalize_or_zero(), shot)
            }
            Event::Bounced { kind: Kind::Shot(Shot::Bullet), at, normal, .. } => {
                effects.sparks(at, normal * 4.0, 4, FLAME)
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
        let (centre, normal) =
            ground.map_or((at, Vec3::Y), |hit| (hit.point + hit.normal * 0.15, hit.normal));
        let particles = &mut self.particles;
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
                Ink::light(TEXT, 3.0),
            )
            .cooling(Ink::light(FLAME, 2.0)),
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
        self.trauma.add(radius * 0.16 / (1.0 + distance * 0.12));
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

    fn muzzle_flash(&mut self, origin: Vec3, direction: Vec3, shot: Shot) {
        let tip = origin + direction * 1.35;
        let size = if shot == Shot::Bullet { 0.6 } else { 1.0 };
        self.particles.add(Particle::new(
            Form::Facing,
            tip,
            0.11,
            [size, size * 0.6],
            Ink::light(FLAME, 3.0),
        ));
        self.particles.scatter(if shot == Shot::Bullet { 0 } else { 3 }, |way, vary| {
            Particle::new(Form::Facing, tip, 0.45 * vary, [0.15, 0.45], Ink::cover(DUST, 0.4))
                .moving(direction * 4.0 + way * 1.5, 5.0, -1.0)
        });
    }

    fn sparks(&mut self, at: Vec3, drift: Vec3, count: usize, colour: Color) {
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

    fn halo(&mut self, at: Vec3, radius: f32, colour: Color) {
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
