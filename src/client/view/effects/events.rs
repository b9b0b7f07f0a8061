//! Spawns the visual effect for each `SimEvent`.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    decals::Decals,
    particles::{Particle, ParticleShape, Particles},
};
use crate::{
    Kind,
    client::{
        camera::CameraRig,
        profile::Settings,
        source::{CollisionWorld, SimEventMessage, ViewState},
        view::{
            models::{BounceEffect, shot_look},
            palette::{self, ALARM, ENERGY, FIRE, FLAME, GOLD, TEXT},
            render_camera::Trauma,
            sprite_style::SpriteStyle,
        },
    },
    sim::{Cause, Id, SimEvent, Thing},
};

const MAX_EXPLOSIONS_PER_FRAME: usize = 8;
/// Slower bounces raise no dust.
const MIN_DUST_SPEED: f32 = 6.0;

/// Spawns effects. `explosion.rs` and `weapons.rs` add more methods.
#[derive(SystemParam)]
pub(crate) struct Effects<'w> {
    pub particles: ResMut<'w, Particles>,
    pub decals: ResMut<'w, Decals>,
    pub trauma: ResMut<'w, Trauma>,
    pub collision: Res<'w, CollisionWorld>,
    pub view: Res<'w, ViewState>,
    rig: Res<'w, CameraRig>,
    pub settings: Res<'w, Settings>,
}

pub(crate) fn spawn_effects(mut events: MessageReader<SimEventMessage>, mut effects: Effects) {
    let mut explosions = 0;
    for event in events.read() {
        match **event {
            SimEvent::Exploded { at, radius, .. } if explosions < MAX_EXPLOSIONS_PER_FRAME => {
                explosions += 1;
                effects.explosion(at, radius.clamp(0.5, 12.0))
            }
            SimEvent::Destroyed { kind, at, .. } if kind.is_vehicle() => {
                effects.explosion(at, (kind.default_size().x * 1.1 + 0.9).min(8.0))
            }
            SimEvent::Destroyed { kind: Kind::Crate | Kind::Brick | Kind::Bunker, at, .. } => {
                effects.dust(at, Vec3::Y, 1.3)
            }
            SimEvent::Fired { weapon, at, direction, .. } => effects.fired(weapon, at, direction),
            SimEvent::Arced { from, to } => effects.lightning(from, to),
            SimEvent::Mended { from, to } => effects.particles.add(Particle::new(
                ParticleShape::Line(to),
                from,
                0.35,
                [0.25, 0.1],
                SpriteStyle::additive(palette::HEAL, 1.6),
            )),
            SimEvent::Burst { kind: Kind::Shot(_), at } => {
                effects.sparks(at, Vec3::Y * 2.0, 10, FLAME)
            }
            SimEvent::Enraged { at, .. } => {
                effects.halo(at, 8.0, ALARM);
                effects.trauma.add(0.6);
            }
            SimEvent::Bounced { kind, at, normal, speed, .. } => {
                effects.bounce(kind, at, normal, speed)
            }
            SimEvent::Hit { kind, at, cause: Cause::Impact(Kind::Shot(shot)), .. }
                if shot_look(shot).ripples =>
            {
                effects.ripples(at, kind.default_size().x * 0.7)
            }
            SimEvent::Hit { at, damage, seat, cause, .. } => {
                if let Cause::Impact(_) = cause {
                    effects.sparks(at, Vec3::Y * 3.0, (damage as usize / 2).min(14), FIRE);
                }
                if seat.is_some() && damage > 10.0 {
                    effects.trauma.add(damage / 70.0);
                }
            }
            SimEvent::Deflected { at, .. } => effects.halo(at, 1.9, ENERGY),
            SimEvent::Respawned { at, .. } => effects.halo(at, 2.4, ENERGY),
            SimEvent::PickedUp { at, seat, .. } => {
                let drift = effects
                    .view
                    .interpolated
                    .player(seat)
                    .map_or(Vec3::ZERO, |player| player.velocity);
                effects.glitter(at, drift + Vec3::Y * 3.0, 12, GOLD)
            }
            SimEvent::Reached { kind: Kind::Goal, at, .. } => effects.fireworks(at),
            SimEvent::Reached { kind, id, .. } => {
                effects.arch_sparks(id, if kind == Kind::Checkpoint { ENERGY } else { GOLD })
            }
            SimEvent::Kicked { at, .. } => effects.halo(at, 2.0, TEXT),
            SimEvent::Banked { at, normal, banks, .. } => {
                effects.halo(at, 0.8 + 0.4 * f32::from(banks.min(3)), TEXT);
                effects.sparks(at, normal * 5.0, 7, FLAME);
            }
            SimEvent::Switched { is_on: true, at, .. } => effects.halo(at, 1.6, palette::HEAL),
            SimEvent::Spawned { at } => effects.halo(at, 2.0, ENERGY),
            SimEvent::Snapped { at } => effects.sparks(at, Vec3::Y * 2.0, 12, FLAME),
            SimEvent::Cracked { at } => effects.dust(at + Vec3::Y * 0.3, Vec3::Y, 0.7),
            SimEvent::Destroyed { kind, at, .. } if kind.is_part() => {
                effects.glitter(at, Vec3::Y * 2.0, 30, ENERGY);
                effects.dust(at, Vec3::Y, 0.8);
            }
            SimEvent::Jumped { at, .. } => effects.dust(at, Vec3::Y, 0.45),
            _ => {}
        }
    }
}

impl Effects<'_> {
    fn bounce(&mut self, kind: Kind, at: Vec3, normal: Vec3, speed: f32) {
        let effect = match kind {
            Kind::Shot(shot) => shot_look(shot).bounce,
            Kind::Flyer(_) => BounceEffect::None,
            _ => BounceEffect::Dust,
        };
        match effect {
            BounceEffect::Sparks => self.sparks(at, normal * 4.0, 4, FLAME),
            BounceEffect::Dust if speed > MIN_DUST_SPEED => {
                self.dust(at, normal, (speed / 16.0).min(1.0))
            }
            BounceEffect::Dust | BounceEffect::None => {}
        }
    }

    fn ripples(&mut self, at: Vec3, radius: f32) {
        let style = SpriteStyle::additive(ENERGY, 1.0).ring(0.08);
        for (delay, growth) in [(0.0, 1.0), (0.07, 1.35), (0.14, 1.7)] {
            let ring =
                Particle::new(ParticleShape::Billboard, at, 0.35, [radius, radius * growth], style);
            self.particles.add(ring.delayed(delay));
        }
    }

    pub(crate) fn sparks(&mut self, at: Vec3, drift: Vec3, count: usize, colour: Color) {
        self.particles.add(Particle::new(
            ParticleShape::Billboard,
            at,
            0.12,
            [0.6, 0.3],
            SpriteStyle::additive(colour, 2.0),
        ));
        self.particles.emit(count, |jitter, variation| {
            Particle::new(
                ParticleShape::Spark,
                at,
                0.35 * variation,
                [0.07, 0.03],
                SpriteStyle::additive(colour, 3.0),
            )
            .moving(drift + jitter * 7.0, 2.0, 16.0)
        });
    }

    pub(crate) fn halo(&mut self, at: Vec3, radius: f32, colour: Color) {
        // Close to the camera, it is kept small enough to see past.
        let radius = radius.min(self.rig.pose.translation.distance(at) * 0.13);
        self.particles.add(Particle::new(
            ParticleShape::Billboard,
            at,
            0.35,
            [radius * 0.3, radius],
            SpriteStyle::additive(colour, 1.2).ring(0.12),
        ));
    }

    fn glitter(&mut self, at: Vec3, drift: Vec3, count: usize, colour: Color) {
        let size = (self.rig.pose.translation.distance(at) * 0.003).clamp(0.05, 0.16);
        self.particles.emit(count, |jitter, variation| {
            let style = SpriteStyle::additive(if variation > 1.25 { TEXT } else { colour }, 2.0)
                .feathered(0.5);
            Particle::new(ParticleShape::Billboard, at, 0.6 * variation, [size, size / 2.0], style)
                .moving(drift + jitter * 4.5, 1.0, 9.0)
        });
    }

    /// Sparks from the two posts of an arch, where they do not hide the path through it.
    fn arch_sparks(&mut self, arch: Id, colour: Color) {
        let Some(&Thing { position, rotation, size, .. }) = self.view.interpolated.thing(arch)
        else {
            return;
        };
        for side in [-0.5, 0.5] {
            self.glitter(position + rotation * Vec3::X * side * size.x, Vec3::Y * 5.0, 16, colour);
        }
    }

    /// Confetti at the goal, and rockets that burst beyond it and under its banner.
    fn fireworks(&mut self, at: Vec3) {
        let ahead = self.rig.pose.forward().with_y(0.0);
        let right = self.rig.pose.right();
        let rockets = [(-1.0, GOLD), (1.0, ENERGY), (-1.5, FIRE), (1.5, palette::HEAL)];
        for (index, (side, colour)) in (0u8..).zip(rockets) {
            self.glitter(at + right * side * 1.5, ahead * 7.0 + Vec3::Y * 3.0, 30, colour);
            let centre = at + ahead * 12.0 + right * side * 8.0 - Vec3::Y;
            self.particles.emit(36, |jitter, variation| {
                Particle::new(
                    ParticleShape::Spark,
                    centre,
                    1.1 * variation,
                    [0.2, 0.12],
                    SpriteStyle::additive(colour, 3.0),
                )
                .moving(jitter.normalize_or_zero() * 11.0, 2.2, 4.0)
                .delayed(f32::from(index) * 0.18)
            });
        }
    }
}
