//! Weapon effects: muzzle flashes, the flamethrower and lightning.

use bevy::prelude::*;

use super::{
    events::Effects,
    particles::{Particle, ParticleShape},
};
use crate::{
    client::view::{
        models::{Muzzle, weapon_look},
        palette::{ALARM, DUST, ENERGY, FIRE, FLAME, GOLD, HAZARD, TEXT},
        sprite_style::SpriteStyle,
    },
    data::Weapon,
    sim::LayerMask,
};

/// How long a flame particle takes to travel the weapon's range.
const FLAME_SECONDS: f32 = 0.36;

impl Effects<'_> {
    pub(super) fn fired(&mut self, weapon: Weapon, origin: Vec3, direction: Vec3) {
        let tip = origin + direction * 1.35;
        let (size, smoke_puffs) = match weapon_look(weapon).muzzle {
            Muzzle::None => return,
            Muzzle::Flame => return self.flame(tip, origin, direction),
            Muzzle::Halo => return self.halo(origin, 2.2, GOLD),
            Muzzle::Smoke => (1.0, 3),
            Muzzle::Flash => (0.6, 0),
        };
        self.particles.add(Particle::new(
            ParticleShape::Billboard,
            tip,
            0.11,
            [size, size * 0.6],
            SpriteStyle::additive(FLAME, 3.0),
        ));
        self.particles.emit(smoke_puffs, |jitter, variation| {
            Particle::new(
                ParticleShape::Puff,
                tip,
                0.4 * variation,
                [0.1, 0.3],
                SpriteStyle::alpha(DUST, 0.7),
            )
            .moving(direction * 4.0 + jitter * 1.5, 5.0, -1.0)
        });
    }

    /// One burst of flame. Its particles are spread over the cone and over the reload time, and
    /// each stops at a wall.
    fn flame(&mut self, tip: Vec3, origin: Vec3, direction: Vec3) {
        let flame = self.view.tuning.flame;
        let spatial_query = self.collision.query();
        self.particles.emit(5, |jitter, variation| {
            let heading =
                Quat::from_rotation_y(jitter.x * flame.angle.to_radians() * 0.4) * direction;
            let distance = spatial_query
                .raycast(origin, origin + heading * flame.range, LayerMask::SCENERY)
                .map_or(flame.range, |hit| hit.distance);
            let fraction = ((distance - 1.35) / flame.range).max(0.05);
            // Partly alpha-blended, since purely additive fire turns pink over the blue floor.
            Particle::new(
                ParticleShape::Puff,
                tip,
                FLAME_SECONDS * fraction * 1.25,
                [0.15, 0.3 + 0.6 * fraction * variation],
                SpriteStyle::alpha(FLAME, 0.5).plus(SpriteStyle::additive(FIRE, 0.7)),
            )
            .fading_to(SpriteStyle::alpha(HAZARD, 0.75).plus(SpriteStyle::additive(ALARM, 0.1)))
            .moving(heading * flame.range / FLAME_SECONDS, 1.2, -6.0)
            .delayed((jitter.y + 1.0) / 2.0 * flame.reload)
        });
        self.particles.add(Particle::light(tip + direction * 2.0, 0.2, 5.0, FIRE));
    }

    /// A jagged line, drawn twice over so that it flickers.
    pub(super) fn lightning(&mut self, from: Vec3, to: Vec3) {
        let segments = (from.distance(to) / 0.9).clamp(2.0, 14.0) as u8;
        for delay in [0.0, 0.08] {
            let mut last = from;
            for segment in 1..=segments {
                let mut next = from.lerp(to, f32::from(segment) / f32::from(segments));
                let jitter = self.particles.rng.signed_vec3() * 0.45;
                // The last segment ends on the target.
                if segment < segments {
                    next += jitter;
                }

                for (width, style) in [
                    (0.4, SpriteStyle::additive(ENERGY, 0.9)),
                    (0.1, SpriteStyle::additive(TEXT, 4.0)),
                ] {
                    self.particles.add(
                        Particle::new(ParticleShape::Line(next), last, 0.16, [width; 2], style)
                            .delayed(delay),
                    );
                }
                last = next;
            }
        }

        self.sparks(to, Vec3::Y * 3.0, 5, ENERGY);
        self.particles.add(Particle::light(to + Vec3::Y, 0.25, 6.0, ENERGY));
    }
}
