//! Sprites that move, grow and fade by themselves.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    client::{
        camera::CameraRig,
        profile::Quality,
        view::{material::PointLights, sprite_style::SpriteStyle, sprites::Sprites},
    },
    sim::SimRng,
};

/// Past this many, each new particle replaces the oldest.
const MAX_PARTICLES: usize = 2500;
/// How many times over the particles may cover the picture at low quality. A software renderer
/// pays for every pixel that it blends.
const LOW_COVERAGE: f32 = 0.55;

/// How a particle is drawn.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Form {
    /// A disc that faces the camera.
    Facing,
    /// A crisp ball that swells and shrinks away, and never fades.
    Puff,
    /// A disc on a surface with this normal.
    Flat(Vec3),
    /// A streak along its velocity.
    Spark,
    /// A line to this point.
    Line(Vec3),
    /// Light on the surfaces around it, at the qualities that have lamps.
    Lamp(Color),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Particle {
    form: Form,
    position: Vec3,
    velocity: Vec3,
    gravity: f32,
    drag: f32,
    /// Negative while it waits to appear.
    age: f32,
    life: f32,
    radii: [f32; 2],
    inks: [SpriteStyle; 2],
}

impl Particle {
    /// A particle at rest, which goes from the first radius to the second and fades out.
    pub(crate) fn new(
        form: Form,
        position: Vec3,
        life: f32,
        radii: [f32; 2],
        style: SpriteStyle,
    ) -> Self {
        Self {
            form,
            position,
            velocity: Vec3::ZERO,
            gravity: 0.0,
            drag: 0.0,
            age: 0.0,
            life,
            radii,
            inks: [style; 2],
        }
    }

    /// Light on the surfaces within `reach`, which dies away.
    pub(crate) fn lamp(position: Vec3, life: f32, reach: f32, colour: Color) -> Self {
        Self::new(Form::Lamp(colour), position, life, [reach; 2], SpriteStyle::light(colour, 0.0))
    }

    pub(crate) fn moving(self, velocity: Vec3, drag: f32, gravity: f32) -> Self {
        Self { velocity, drag, gravity, ..self }
    }

    /// Its colour turns to this as it fades.
    pub(crate) fn cooling(self, style: SpriteStyle) -> Self {
        Self { inks: [self.inks[0], style], ..self }
    }

    pub(crate) fn delayed(self, seconds: f32) -> Self {
        Self { age: -seconds, ..self }
    }

    /// Its radius and its ink at this moment.
    fn look(&self) -> (f32, SpriteStyle) {
        let progress = self.age / self.life;
        let radius = self.radii[0].lerp(self.radii[1], 1.0 - (1.0 - progress).powi(3));
        let style = self.inks[0].toward(self.inks[1], (progress * 1.6).min(1.0));
        match self.form {
            Form::Puff => (radius * (1.0 - progress.powi(3)), style.puffy()),
            _ => (radius, style.faded((1.0 - progress * progress).powi(2))),
        }
    }
}

/// All live particles, and the generator that varies them. It is not the round's.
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

    /// Adds `count` particles, each made from a random vector and a random number from 0.5 to 1.5.
    pub(crate) fn scatter(&mut self, count: usize, make: impl Fn(Vec3, f32) -> Particle) {
        for _ in 0..count {
            let particle = make(self.rng.signed_vec3(), 1.0 + self.rng.signed_vec3().x / 2.0);
            self.add(particle);
        }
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
    let dt = time.delta_secs();
    let mut coverage = if *quality == Quality::Low { LOW_COVERAGE } else { f32::INFINITY };
    let picture = rig.spread().element_product() * 4.0;
    // Newest first, so that it is the oldest and faintest that go undrawn.
    for particle in particles.live.iter().rev().filter(|particle| particle.age >= 0.0) {
        let (at, (radius, style)) = (particle.position, particle.look());
        if let Form::Facing | Form::Puff | Form::Flat(_) = particle.form {
            let share =
                (3.0 * radius * radius / at.distance_squared(rig.pose.translation) / picture)
                    .min(1.0)
                    * style.solidity();
            if share > coverage {
                continue;
            }
            coverage -= share;
        }
        match particle.form {
            Form::Facing | Form::Puff => sprites.facing(at, radius, style),
            Form::Flat(normal) => sprites.flat(at, normal, radius, style),
            Form::Spark => sprites.streak(at, at - particle.velocity * 0.06, radius, style),
            Form::Line(to) => sprites.line(at, to, radius, style),
            Form::Lamp(colour) => lights.push((
                at,
                radius,
                colour.to_linear() * 9.0 * (1.0 - particle.age / particle.life).powi(2),
            )),
        }
    }
    particles.live.retain_mut(|particle| {
        particle.age += dt;
        if particle.age > 0.0 {
            particle.velocity =
                particle.velocity * ops::exp(-particle.drag * dt) - Vec3::Y * particle.gravity * dt;
            particle.position += particle.velocity * dt;
        }
        particle.age < particle.life
    });
}
