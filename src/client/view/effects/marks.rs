//! What lies on the ground: scorches, track marks, and the glow and shock ring of a blast.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;

use crate::{
    client::view::{
        palette::{FIRE, FLAME},
        sprites::{Ink, LIFT, Sprites},
    },
    sim::{Hit, Layers, Probe},
};

const SPOKES: u8 = 18;
const SCORCH_LIFE: f32 = 8.0;
const TREAD_LIFE: f32 = 5.0;
/// The share of a blast's life for which its ring spreads.
const RING_LIFE: f32 = 0.35;
const MAX_STAINS: usize = 20;
const MAX_TREADS: usize = 700;

/// A patch of ground, trimmed so that it never hangs over an edge or passes a wall.
#[derive(Clone)]
pub struct Patch {
    centre: Vec3,
    radius: f32,
    /// From the centre to the rim, in each direction.
    spokes: Vec<Vec3>,
}

impl Patch {
    /// The ground within `radius` of `hit` that lies in the same plane.
    pub fn around(hit: Hit, radius: f32, probe: Probe) -> Self {
        let (across, along) = hit.normal.any_orthonormal_pair();
        let is_ground = |offset: &Vec3| {
            let at = hit.point + *offset;
            probe
                .fixed_only()
                .ray(at + hit.normal * 0.08, at - hit.normal * 0.08, Layers::SCENERY)
                .is_some_and(|hit| hit.distance > 0.0)
        };
        let spoke = |index| {
            let (sin, cos) = ops::sin_cos(TAU * f32::from(index) / f32::from(SPOKES));
            let steps =
                (1..=6u8).map(|step| (across * cos + along * sin) * radius * f32::from(step) / 6.0);
            steps.take_while(is_ground).last().unwrap_or_default()
        };
        Self {
            radius,
            centre: hit.point + hit.normal * LIFT,
            spokes: (0..SPOKES).map(spoke).collect(),
        }
    }

    fn draw(&self, scale: f32, ink: Ink, sprites: &mut Sprites) {
        let rim = (0..=SPOKES).map(|index| {
            let direction = Vec2::from_angle(TAU * f32::from(index) / f32::from(SPOKES));
            (self.centre + self.spokes[usize::from(index % SPOKES)] * scale, direction * 1.03)
        });
        sprites.fan([(self.centre, Vec2::ZERO)].into_iter().chain(rim), ink);
    }

    /// A ring at this share of its radius, broken wherever the ground ends sooner.
    fn draw_ring(&self, share: f32, ink: Ink, sprites: &mut Sprites) {
        let radius = self.radius * share;
        for index in 0..SPOKES {
            let ends =
                [index, (index + 1) % SPOKES].map(|index| (self.spokes[usize::from(index)], index));
            if ends.iter().all(|(spoke, _)| spoke.length() + 0.01 >= radius) {
                let corners = [(0, 0.85), (0, 1.02), (1, 1.02), (1, 0.85)].map(|(end, out)| {
                    let (spoke, index) = ends[end];
                    let direction = Vec2::from_angle(TAU * f32::from(index) / f32::from(SPOKES));
                    (self.centre + spoke.normalize_or_zero() * radius * out, direction * out)
                });
                sprites.fan(corners, ink.ring(0.13));
            }
        }
    }
}

#[derive(Resource, Default)]
pub struct Marks {
    /// Each with its age.
    scorches: VecDeque<(Patch, f32)>,
    blasts: VecDeque<(Patch, f32)>,
    treads: VecDeque<([Vec3; 4], f32)>,
}

fn keep<T>(marks: &mut VecDeque<(T, f32)>, mark: T, most: usize) {
    if marks.len() == most {
        marks.pop_front();
    }
    marks.push_back((mark, 0.0));
}

fn age<T>(marks: &mut VecDeque<(T, f32)>, share_of_life: f32) {
    marks.retain_mut(|(_, age)| {
        *age += share_of_life;
        *age < 1.0
    });
}

impl Marks {
    pub fn scorch(&mut self, patch: Patch) {
        keep(&mut self.scorches, patch, MAX_STAINS);
    }

    pub fn blast(&mut self, patch: Patch) {
        keep(&mut self.blasts, patch, MAX_STAINS / 4);
    }

    pub fn tread(&mut self, corners: [Vec3; 4]) {
        keep(&mut self.treads, corners, MAX_TREADS);
    }
}

pub fn draw(time: Res<Time>, mut marks: ResMut<Marks>, mut sprites: ResMut<Sprites>) {
    for (corners, age) in &marks.treads {
        sprites.fan(
            corners.map(|corner| (corner, Vec2::ZERO)),
            Ink::cover(Color::BLACK, 0.3 * (1.0 - age)),
        );
    }
    for (patch, age) in &marks.scorches {
        patch.draw(
            1.0,
            Ink::cover(Color::BLACK, 0.5 * ((1.0 - age) * 2.5).min(1.0)).edged(0.6),
            &mut sprites,
        );
    }
    for (patch, age) in &marks.blasts {
        let swell = ops::sin(age.sqrt() * TAU / 2.0);
        patch.draw(0.35 + 0.65 * swell, Ink::light(FIRE, 0.9 * (1.0 - age)), &mut sprites);
        let left = 1.0 - age / RING_LIFE;
        if left > 0.0 {
            patch.draw_ring(1.0 - 0.8 * left.powi(3), Ink::light(FLAME, 1.3 * left), &mut sprites);
        }
    }
    age(&mut marks.treads, time.delta_secs() / TREAD_LIFE);
    age(&mut marks.scorches, time.delta_secs() / SCORCH_LIFE);
    age(&mut marks.blasts, time.delta_secs() / super::blast::EXPLOSION);
}
