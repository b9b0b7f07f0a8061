//! A CPU particle system, drawn with sprites.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    client::{
        camera::CameraRig,
        profile::Quality,
        view::{
            material::{FrameLight, PointLights},
            sprite_style::SpriteStyle,
            sprites::Sprites,
        },
    },
    sim::SimRng,
};

/// Past this many, each new particle replaces the oldest.
const MAX_PARTICLES: usize = 2500;
/// The most that particles may cover at low quality, as a fraction of the screen. A software
/// renderer pays for every pixel that it blends.
const LOW_QUALITY_OVERDRAW: f32 = 0.55;

#[derive(Debug, Clone, Copy)]
pub(crate) enum ParticleShape {
    Billboard,
    /// A hard-edged, shaded billboard that shrinks away instead of fading.
    Puff,
    /// A disc on a surface with this normal.
    Decal(Vec3),
    /// A streak along its velocity.
    Spark,
    /// A line to this point.
    Line(Vec3),
    /// A point light. Low quality has none.
    Light(Color),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Particle {
    shape: ParticleShape,
    position: Vec3,
    velocity: Vec3,
    gravity: f32,
    drag: f32,
    /// In seconds. Negative while it is delayed.
    age: f32,
    lifetime: f32,
    start_radius: f32,
    end_radius: f32,
    start_style: SpriteStyle,
    end_style: SpriteStyle,
}

impl Particle {
    /// A particle at rest, which fades out over `lifetime` seconds.
    pub(crate) fn new(
        shape: ParticleShape,
        position: Vec3,
        lifetime: f32,
        [start_radius, end_radius]: [f32; 2],
        style: SpriteStyle,
    ) -> Self {
        Self {
            shape,
            position,
            velocity: Vec3::ZERO,
            gravity: 0.0,
            drag: 0.0,
            age: 0.0,
            lifetime,
            start_radius,
            end_radius,
            start_style: style,
            end_style: style,
        }
    }

    /// A point light that fades out.
    pub(crate) fn light(position: Vec3, lifetime: f32, range: f32, colour: Color) -> Self {
        Self::new(
            ParticleShape::Light(colour),
            position,
            lifetime,
            [range; 2],
            SpriteStyle::additive(colour, 0.0),
        )
    }

    pub(crate) fn moving(self, velocity: Vec3, drag: f32, gravity: f32) -> Self {
        Self { velocity, drag, gravity, ..self }
    }

    /// Lerps its colour to that of `end_style` as it ages.
    pub(crate) fn fading_to(self, end_style: SpriteStyle) -> Self {
        Self { end_style, ..self }
    }

    pub(crate) fn delayed(self, seconds: f32) -> Self {
        Self { age: -seconds, ..self }
    }

    /// Its current radius and style.
    fn appearance(&self) -> (f32, SpriteStyle) {
        let progress = self.age / self.lifetime;
        let radius = self.start_radius.lerp(self.end_radius, 1.0 - (1.0 - progress).powi(3));
        let style = self.start_style.lerp_colour(self.end_style, (progress * 1.6).min(1.0));
        match self.shape {
            ParticleShape::Puff => (radius * (1.0 - progress.powi(3)), style.sphere_shaded()),
            _ => (radius, style.faded((1.0 - progress * progress).powi(2))),
        }
    }
}

/// All live particles, and their RNG, which is separate from the simulation's.
#[derive(Resource)]
pub(crate) struct Particles {
    live: VecDeque<Particle>,
    pub rng: SimRng,
}

impl Default for Particles {
    fn default() -> Self {
        Self { live: default(), rng: SimRng::new(1) }
    }
}

impl Particles {
    pub(crate) fn add(&mut self, particle: Particle) {
        if self.live.len() == MAX_PARTICLES {
            self.live.pop_front();
        }
        self.live.push_back(particle);
    }

    /// Adds `count` particles. For each, `make` gets a jitter, whose components are random from -1
    /// to 1, and a variation, which is random from 0.5 to 1.5.
    pub(crate) fn emit(&mut self, count: usize, make: impl Fn(Vec3, f32) -> Particle) {
        for _ in 0..count {
            let jitter = self.rng.signed_vec3();
            let variation = 1.0 + self.rng.signed_vec3().x / 2.0;
            self.add(make(jitter, variation));
        }
    }

    /// Moves and ages the particles, and removes those that have expired.
    fn advance(&mut self, dt: f32) {
        self.live.retain_mut(|particle| {
            particle.age += dt;
            if particle.age > 0.0 {
                particle.velocity = particle.velocity * ops::exp(-particle.drag * dt)
                    - Vec3::Y * particle.gravity * dt;
                particle.position += particle.velocity * dt;
            }
            particle.age < particle.lifetime
        });
    }
}

pub(crate) fn draw(
    time: Res<Time>,
    quality: Res<Quality>,
    rig: Res<CameraRig>,
    mut particles: ResMut<Particles>,
    mut sprites: ResMut<Sprites>,
    mut lights: ResMut<PointLights>,
) {
    let mut budget = if *quality == Quality::Low { LOW_QUALITY_OVERDRAW } else { f32::INFINITY };
    let screen_area = rig.half_extents().element_product() * 4.0;

    // Newest first, so that the oldest and faintest are skipped when the budget runs out.
    for particle in particles.live.iter().rev().filter(|particle| particle.age >= 0.0) {
        let at = particle.position;
        let (radius, style) = particle.appearance();

        if let ParticleShape::Billboard | ParticleShape::Puff | ParticleShape::Decal(_) =
            particle.shape
        {
            let area = 3.0 * radius * radius / at.distance_squared(rig.pose.translation);
            let coverage = (area / screen_area).min(1.0) * style.coverage();
            if coverage > budget {
                continue;
            }
            budget -= coverage;
        }

        match particle.shape {
            ParticleShape::Billboard | ParticleShape::Puff => sprites.billboard(at, radius, style),
            ParticleShape::Decal(normal) => sprites.decal(at, normal, radius, style),
            ParticleShape::Spark => {
                sprites.streak(at, at - particle.velocity * 0.06, radius, style)
            }
            ParticleShape::Line(to) => sprites.line(at, to, radius, style),
            ParticleShape::Light(colour) => lights.push(FrameLight {
                position: at,
                range: radius,
                colour: colour.to_linear() * 9.0 * (1.0 - particle.age / particle.lifetime).powi(2),
            }),
        }
    }

    particles.advance(time.delta_secs());
}
