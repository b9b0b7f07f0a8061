//! Explosions, and the dust that they and hard bounces raise.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    events::Effects,
    particles::{Form, Particle},
};
use crate::{
    client::view::{
        ground_patch::GroundPatch,
        palette::{ALARM, DUST, FIRE, FLAME, HAZARD, TEXT, hex},
        sprite_style::SpriteStyle,
    },
    sim::LayerMask,
};

/// Seconds that an explosion lasts.
pub(crate) const EXPLOSION: f32 = 1.1;
const SMOKE: Color = hex(0x2B2C3A);

impl Effects<'_> {
    pub(super) fn explosion(&mut self, at: Vec3, radius: f32) {
        let spatial = self.collision.query();
        let ground = spatial
            .fixed_only()
            .raycast(at, at - Vec3::Y * radius * 0.6, LayerMask::SCENERY)
            .filter(|hit| hit.normal.y > 0.3);
        if let Some(hit) = ground {
            self.decals.scorch(GroundPatch::around(hit, radius * 0.55, spatial));
            self.decals.blast(GroundPatch::around(hit, radius, spatial));
            self.dust(hit.point, hit.normal, radius * 0.4);
        } else {
            let normal = if self.view.level.mode.is_arcade() { Vec3::Z } else { Vec3::Y };
            let ring = SpriteStyle::light(FLAME, 1.2).ring(0.11);
            self.particles.add(
                Particle::new(Form::Flat(normal), at, 0.4, [radius * 0.2, radius], ring)
                    .cooling(SpriteStyle::light(FIRE, 0.6)),
            );
        }
        self.fireball(at, radius);
        let flash = f32::from(self.settings.flashes);
        self.particles.add(
            Particle::new(
                Form::Facing,
                at,
                0.12,
                [radius * 0.5, radius * 0.8],
                SpriteStyle::light(TEXT, 2.5 * flash),
            )
            .cooling(SpriteStyle::light(FLAME, 1.5 * flash)),
        );
        self.particles.add(Particle::lamp(at + Vec3::Y, EXPLOSION * 0.7, radius * 2.4, FIRE));
        self.particles.scatter(16, |way, vary| {
            Particle::new(Form::Spark, at, 0.7 * vary, [0.13, 0.06], SpriteStyle::light(FLAME, 3.0))
                .cooling(SpriteStyle::light(FIRE, 2.0))
                .moving((way + Vec3::Y * 0.8) * radius * 3.6, 1.5, 18.0)
        });
        let distance = self.view.local_player().map_or(12.0, |player| player.position.distance(at));
        // A small enemy going up is no cause to shake the camera.
        self.trauma.add((radius - 2.4).max(0.0) * 0.45 / (1.0 + distance * 0.12));
    }

    /// Billows that burn down to smoke as they rise, with light added over them.
    fn fireball(&mut self, at: Vec3, radius: f32) {
        // In the arcade modes nothing may hide a shot for long.
        let (life, opacity) =
            if self.view.level.mode.is_arcade() { (0.5, 0.6) } else { (EXPLOSION / 1.5, 0.9) };
        let outward = |way: Vec3| way.with_y(way.y.abs()).normalize_or(Vec3::Y) * radius;
        self.particles.scatter(8, |way, vary| {
            Particle::new(
                Form::Puff,
                at,
                life * vary,
                [radius * 0.15, radius * 0.3],
                SpriteStyle::cover(HAZARD, opacity).plus(SpriteStyle::light(FIRE, 0.45)),
            )
            .cooling(SpriteStyle::cover(SMOKE, opacity))
            .moving(outward(way) * 2.7, 6.0, -9.0)
        });
        self.particles.scatter(6, |way, vary| {
            Particle::new(
                Form::Puff,
                at,
                life * 0.7 * vary,
                [radius * 0.17, radius * 0.26],
                SpriteStyle::light(FLAME, 0.9),
            )
            .cooling(SpriteStyle::light(FIRE, 0.7).plus(SpriteStyle::light(ALARM, 0.1)))
            .moving(outward(way) * 1.6, 6.0, -9.0)
        });
    }

    /// A wreath of puffs that runs out along the ground and thins away.
    pub(super) fn dust(&mut self, at: Vec3, normal: Vec3, size: f32) {
        let (count, start) = (5 + (size * 5.0).min(9.0) as u8, normal.any_orthonormal_vector());
        for index in 0..count {
            self.particles.scatter(1, |way, vary| {
                let outward = Quat::from_axis_angle(
                    normal,
                    TAU * (f32::from(index) + way.x / 3.0) / f32::from(count),
                ) * start;
                let radius = size * 0.36 * (0.5 + vary / 2.0);
                Particle::new(
                    Form::Facing,
                    at + (normal * 0.1 + outward * 0.35) * size,
                    0.45 + 0.2 * vary,
                    [radius * 0.5, radius],
                    SpriteStyle::cover(DUST, 0.36).edged(0.45),
                )
                .moving((outward * (4.0 + way.y) + normal * 0.5) * size, 5.0, -0.6)
            });
        }
    }
}
