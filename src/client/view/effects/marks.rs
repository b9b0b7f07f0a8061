//! What lies on the ground: scorches, track marks and the glow of a blast.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;

use crate::{
    client::view::sprites::{Ink, LIFT, Sprites},
    sim::{Hit, Layers, Probe},
};

const SPOKES: u8 = 14;
const SCORCH_LIFE: f32 = 8.0;
const TREAD_LIFE: f32 = 5.0;
const MAX_STAINS: usize = 20;
const MAX_TREADS: usize = 700;

/// A patch of ground, trimmed so that it never hangs over an edge.
#[derive(Clone)]
pub struct Patch {
    centre: Vec3,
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
                .is_some()
        };
        let spoke = |index| {
            let (sin, cos) = ops::sin_cos(TAU * f32::from(index) / f32::from(SPOKES));
            let steps =
                (1..=6u8).map(|step| (across * cos + along * sin) * radius * f32::from(step) / 6.0);
            steps.take_while(is_ground).last().unwrap_or_default()
        };
        Self { centre: hit.point + hit.normal * LIFT, spokes: (0..SPOKES).map(spoke).collect() }
    }

    fn draw(&self, scale: f32, ink: Ink, sprites: &mut Sprites) {
        let rim = (0..=SPOKES).map(|index| {
            let direction = Vec2::from_angle(TAU * f32::from(index) / f32::from(SPOKES));
            (self.centre + self.spokes[usize::from(index % SPOKES)] * scale, direction * 1.03)
        });
        sprites.fan([(self.centre, Vec2::ZERO)].into_iter().chain(rim), ink);
    }
}

#[derive(Resource, Default)]
pub struct Marks {
    /// Each with its age.
    scorches: VecDeque<(Patch, f32)>,
    glows: VecDeque<((Patch, Color), f32)>,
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

    pub fn glow(&mut self, patch: Patch, colour: Color) {
        keep(&mut self.glows, (patch, colour), MAX_STAINS / 4);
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
            Ink::cover(Color::BLACK, 0.58 * ((1.0 - age) * 2.5).min(1.0)).edged(0.8),
            &mut sprites,
        );
    }
    for ((patch, colour), age) in &marks.glows {
        let swell = ops::sin(age.sqrt() * TAU / 2.0);
        patch.draw(0.35 + 0.65 * swell, Ink::light(*colour, 1.1 * (1.0 - age)), &mut sprites);
    }
    age(&mut marks.treads, time.delta_secs() / TREAD_LIFE);
    age(&mut marks.scorches, time.delta_secs() / SCORCH_LIFE);
    age(&mut marks.glows, time.delta_secs() / super::bursts::EXPLOSION);
}
