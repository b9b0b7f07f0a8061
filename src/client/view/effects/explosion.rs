//! Explosions, and the dust that they and hard bounces raise.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    events::Effects,
    particles::{Particle, ParticleShape},
};
use crate::{
    client::view::{
        ground_patch::GroundPatch,
        palette::{ALARM, DUST, FIRE, FLAME, HAZARD, TEXT, hex},
        sprite_style::SpriteStyle,
    },
    sim::LayerMask,
};

pub(crate) const EXPLOSION_SECONDS: f32 = 1.1;
const SMOKE: Color = hex(0x2B2C3A);

impl Effects<'_> {
    pub(super) fn explosion(&mut self, at: Vec3, radius: f32) {
        let spatial_query = self.collision.query();
        let ground = spatial_query
            .fixed_only()
            .raycast(at, at - Vec3::Y * radius * 0.6, LayerMask::SCENERY)
            .filter(|hit| hit.normal.y > 0.3);
        if let Some(hit) = ground {
            self.decals.add_scorch(GroundPatch::around(hit, radius * 0.55, spatial_query));
            self.decals.add_blast(GroundPatch::around(hit, radius, spatial_query));
            self.dust(hit.point, hit.normal, radius * 0.4);
        } else {
            let normal = if self.view.level.mode.is_arcade() { Vec3::Z } else { Vec3::Y };
            let ring = SpriteStyle::additive(FLAME, 1.2).ring(0.11);
            self.particles.add(
                Particle::new(ParticleShape::Decal(normal), at, 0.4, [radius * 0.2, radius], ring)
                    .fading_to(SpriteStyle::additive(FIRE, 0.6)),
            );
        }

        self.fireball(at, radius);

        let flash = if self.settings.flashes { 1.0 } else { 0.0 };
        self.particles.add(
            Particle::new(
                ParticleShape::Billboard,
                at,
                0.12,
                [radius * 0.5, radius * 0.8],
                SpriteStyle::additive(TEXT, 2.5 * flash),
            )
            .fading_to(SpriteStyle::additive(FLAME, 1.5 * flash)),
        );
        self.particles.add(Particle::light(
            at + Vec3::Y,
            EXPLOSION_SECONDS * 0.7,
            radius * 2.4,
            FIRE,
        ));

        self.particles.emit(16, |jitter, variation| {
            Particle::new(
                ParticleShape::Spark,
                at,
                0.7 * variation,
                [0.13, 0.06],
                SpriteStyle::additive(FLAME, 3.0),
            )
            .fading_to(SpriteStyle::additive(FIRE, 2.0))
            .moving((jitter + Vec3::Y * 0.8) * radius * 3.6, 1.5, 18.0)
        });

        let distance = self.view.local_player().map_or(12.0, |player| player.position.distance(at));
        // Small explosions do not shake the camera.
        self.trauma.add((radius - 2.4).max(0.0) * 0.45 / (1.0 + distance * 0.12));
    }

    /// Puffs that turn from fire to smoke as they rise, with additive puffs over them.
    fn fireball(&mut self, at: Vec3, radius: f32) {
        // In the arcade modes nothing may hide a shot for long.
        let (lifetime, opacity) = if self.view.level.mode.is_arcade() {
            (0.5, 0.6)
        } else {
            (EXPLOSION_SECONDS / 1.5, 0.9)
        };
        let outward = |jitter: Vec3| jitter.with_y(jitter.y.abs()).normalize_or(Vec3::Y) * radius;
        self.particles.emit(8, |jitter, variation| {
            Particle::new(
                ParticleShape::Puff,
                at,
                lifetime * variation,
                [radius * 0.15, radius * 0.3],
                SpriteStyle::alpha(HAZARD, opacity).plus(SpriteStyle::additive(FIRE, 0.45)),
            )
            .fading_to(SpriteStyle::alpha(SMOKE, opacity))
            .moving(outward(jitter) * 2.7, 6.0, -9.0)
        });
        self.particles.emit(6, |jitter, variation| {
            Particle::new(
                ParticleShape::Puff,
                at,
                lifetime * 0.7 * variation,
                [radius * 0.17, radius * 0.26],
                SpriteStyle::additive(FLAME, 0.9),
            )
            .fading_to(SpriteStyle::additive(FIRE, 0.7).plus(SpriteStyle::additive(ALARM, 0.1)))
            .moving(outward(jitter) * 1.6, 6.0, -9.0)
        });
    }

    /// A ring of dust that spreads along the surface and fades.
    pub(super) fn dust(&mut self, at: Vec3, normal: Vec3, size: f32) {
        let count = 5 + (size * 5.0).min(9.0) as u8;
        let tangent = normal.any_orthonormal_vector();
        for index in 0..count {
            self.particles.emit(1, |jitter, variation| {
                let angle = TAU * (f32::from(index) + jitter.x / 3.0) / f32::from(count);
                let outward = Quat::from_axis_angle(normal, angle) * tangent;
                let radius = size * 0.36 * (0.5 + variation / 2.0);
                Particle::new(
                    ParticleShape::Billboard,
                    at + (normal * 0.1 + outward * 0.35) * size,
                    0.45 + 0.2 * variation,
                    [radius * 0.5, radius],
                    SpriteStyle::alpha(DUST, 0.36).feathered(0.45),
                )
                .moving(
                    (outward * (4.0 + jitter.y) + normal * 0.5) * size,
                    5.0,
                    -0.6,
                )
            });
        }
    }
}
