//! What firing looks like.

use crate::client::view::models::{Muzzle, weapon_look};
use bevy::prelude::*;

use super::{
    events::Effects,
    particles::{Form, Particle},
};
use crate::{
    client::view::{
        palette::{ALARM, DUST, ENERGY, FIRE, FLAME, HAZARD, PRIZE, TEXT},
        sprite_style::SpriteStyle,
    },
    data::Weapon,
    sim::LayerMask,
};

/// Seconds that a tongue of flame takes to cross the cone.
const FLAME_TIME: f32 = 0.36;

impl Effects<'_> {
    pub(super) fn fired(&mut self, weapon: Weapon, origin: Vec3, direction: Vec3) {
        let tip = origin + direction * 1.35;
        let (size, smoke) = match weapon_look(weapon).muzzle {
            Muzzle::None => return,
            Muzzle::Flame => return self.flame(tip, origin, direction),
            Muzzle::Halo => return self.halo(origin, 2.2, PRIZE),
            Muzzle::Smoke => (1.0, 3),
            Muzzle::Flash => (0.6, 0),
        };
        self.particles.add(Particle::new(
            Form::Facing,
            tip,
            0.11,
            [size, size * 0.6],
            SpriteStyle::light(FLAME, 3.0),
        ));
        self.particles.scatter(smoke, |way, vary| {
            Particle::new(Form::Puff, tip, 0.4 * vary, [0.1, 0.3], SpriteStyle::cover(DUST, 0.7))
                .moving(direction * 4.0 + way * 1.5, 5.0, -1.0)
        });
    }

    /// One gout: tongues spread over the cone and over the time until the next, each ending at a wall.
    fn flame(&mut self, tip: Vec3, origin: Vec3, direction: Vec3) {
        let (flame, spatial) = (self.view.tuning.flame, self.collision.query());
        self.particles.scatter(5, |way, vary| {
            let heading = Quat::from_rotation_y(way.x * flame.angle.to_radians() * 0.4) * direction;
            let reach = spatial
                .raycast(origin, origin + heading * flame.range, LayerMask::SCENERY)
                .map_or(flame.range, |hit| hit.distance);
            let share = ((reach - 1.35) / flame.range).max(0.05);
            // It partly covers the floor, whose blue would otherwise turn it pink.
            Particle::new(
                Form::Puff,
                tip,
                FLAME_TIME * share * 1.25,
                [0.15, 0.3 + 0.6 * share * vary],
                SpriteStyle::cover(FLAME, 0.5).plus(SpriteStyle::light(FIRE, 0.7)),
            )
            .cooling(SpriteStyle::cover(HAZARD, 0.75).plus(SpriteStyle::light(ALARM, 0.1)))
            .moving(heading * flame.range / FLAME_TIME, 1.2, -6.0)
            .delayed((way.y + 1.0) / 2.0 * flame.reload)
        });
        self.particles.add(Particle::lamp(tip + direction * 2.0, 0.2, 5.0, FIRE));
    }

    /// A jagged line, drawn twice over so that it flickers.
    pub(super) fn lightning(&mut self, from: Vec3, to: Vec3) {
        let kinks = (from.distance(to) / 0.9).clamp(2.0, 14.0) as u8;
        for delay in [0.0, 0.08] {
            let mut last = from;
            for kink in 1..=kinks {
                let next = from.lerp(to, f32::from(kink) / f32::from(kinks))
                    + self.particles.rng.signed_vec3() * 0.45 * f32::from(kink < kinks);
                for (width, style) in
                    [(0.4, SpriteStyle::light(ENERGY, 0.9)), (0.1, SpriteStyle::light(TEXT, 4.0))]
                {
                    self.particles.add(
                        Particle::new(Form::Line(next), last, 0.16, [width; 2], style)
                            .delayed(delay),
                    );
                }
                last = next;
            }
        }
        self.sparks(to, Vec3::Y * 3.0, 5, ENERGY);
        self.particles.add(Particle::lamp(to + Vec3::Y, 0.25, 6.0, ENERGY));
    }
}
