//! What lies on the ground: scorches, track marks, and the glow and shock ring of a blast.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;

use crate::client::view::{
    ground_patch::{GroundPatch, Line},
    palette::{FIRE, FLAME},
    sprite_style::SpriteStyle,
    sprites::Sprites,
};

const SCORCH_LIFE: f32 = 8.0;
const TREAD_LIFE: f32 = 5.0;
/// The share of a blast's life for which its ring spreads.
const RING_LIFE: f32 = 0.35;
const MAX_STAINS: usize = 20;
const MAX_TREADS: usize = 700;

#[derive(Resource, Default)]
pub(crate) struct Decals {
    /// Each with its age.
    scorches: VecDeque<(GroundPatch, f32)>,
    blasts: VecDeque<(GroundPatch, f32)>,
    treads: VecDeque<([Vec3; 4], f32)>,
}

fn keep<T>(decals: &mut VecDeque<(T, f32)>, mark: T, most: usize) {
    if decals.len() == most {
        decals.pop_front();
    }
    decals.push_back((mark, 0.0));
}

fn age<T>(decals: &mut VecDeque<(T, f32)>, share_of_life: f32) {
    decals.retain_mut(|(_, age)| {
        *age += share_of_life;
        *age < 1.0
    });
}

impl Decals {
    pub(crate) fn scorch(&mut self, patch: GroundPatch) {
        // One on top of another would grow as black as a pit, so the older starts to fade.
        for (old, age) in &mut self.scorches {
            if old.centre.distance(patch.centre) < patch.radius * 0.6 {
                *age = age.max(0.88);
            }
        }
        keep(&mut self.scorches, patch, MAX_STAINS);
    }

    pub(crate) fn blast(&mut self, patch: GroundPatch) {
        keep(&mut self.blasts, patch, MAX_STAINS / 4);
    }

    pub(crate) fn tread(&mut self, corners: [Vec3; 4]) {
        keep(&mut self.treads, corners, MAX_TREADS);
    }
}

pub(crate) fn draw(time: Res<Time>, mut decals: ResMut<Decals>, mut sprites: ResMut<Sprites>) {
    for (corners, age) in &decals.treads {
        sprites.fan(
            corners.map(|corner| (corner, Vec2::ZERO)),
            SpriteStyle::cover(Color::BLACK, 0.3 * (1.0 - age)),
        );
    }
    for (patch, age) in &decals.scorches {
        patch.draw(
            1.0,
            SpriteStyle::cover(Color::BLACK, 0.5 * ((1.0 - age) * 2.5).min(1.0)).edged(0.6),
            &mut sprites,
        );
    }
    for (patch, age) in &decals.blasts {
        let swell = ops::sin(age.sqrt() * TAU / 2.0);
        patch.draw(0.35 + 0.65 * swell, SpriteStyle::light(FIRE, 0.9 * (1.0 - age)), &mut sprites);
        let left = 1.0 - age / RING_LIFE;
        if left > 0.0 {
            patch.draw_ring(
                1.0 - 0.8 * left.powi(3),
                Line::Solid,
                SpriteStyle::light(FLAME, 1.3 * left).ring(0.13),
                &mut sprites,
            );
        }
    }
    age(&mut decals.treads, time.delta_secs() / TREAD_LIFE);
    age(&mut decals.scorches, time.delta_secs() / SCORCH_LIFE);
    age(&mut decals.blasts, time.delta_secs() / super::explosion::EXPLOSION);
}
