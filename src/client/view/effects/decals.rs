//! Decals on the ground: scorch marks, tread marks, and the glow and shock ring of a blast.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;

use super::explosion::EXPLOSION_SECONDS;
use crate::client::view::{
    ground_patch::{GroundPatch, LineStyle},
    palette::{FIRE, FLAME},
    sprite_style::SpriteStyle,
    sprites::Sprites,
};

const SCORCH_SECONDS: f32 = 8.0;
const TREAD_SECONDS: f32 = 5.0;
/// The fraction of a blast's lifetime for which its ring expands.
const RING_FRACTION: f32 = 0.35;
const MAX_SCORCHES: usize = 20;
const MAX_BLASTS: usize = 5;
const MAX_TREADS: usize = 700;

/// Each queue has its oldest decal first.
#[derive(Resource, Default)]
pub(crate) struct Decals {
    scorches: VecDeque<Decal<GroundPatch>>,
    blasts: VecDeque<Decal<GroundPatch>>,
    treads: VecDeque<Decal<[Vec3; 4]>>,
}

struct Decal<T> {
    shape: T,
    /// As a fraction of its lifetime.
    age: f32,
}

impl Decals {
    pub(crate) fn add_scorch(&mut self, patch: GroundPatch) {
        // Overlapping scorch marks would look as black as a pit, so the older one starts to fade.
        for old in &mut self.scorches {
            if old.shape.centre.distance(patch.centre) < patch.radius * 0.6 {
                old.age = old.age.max(0.88);
            }
        }
        push_capped(&mut self.scorches, patch, MAX_SCORCHES);
    }

    pub(crate) fn add_blast(&mut self, patch: GroundPatch) {
        push_capped(&mut self.blasts, patch, MAX_BLASTS);
    }

    pub(crate) fn add_tread(&mut self, corners: [Vec3; 4]) {
        push_capped(&mut self.treads, corners, MAX_TREADS);
    }
}

fn push_capped<T>(decals: &mut VecDeque<Decal<T>>, shape: T, capacity: usize) {
    if decals.len() == capacity {
        decals.pop_front();
    }
    decals.push_back(Decal { shape, age: 0.0 });
}

/// Ages the decals by a fraction of their lifetime, and removes those that have expired.
fn advance<T>(decals: &mut VecDeque<Decal<T>>, fraction: f32) {
    decals.retain_mut(|decal| {
        decal.age += fraction;
        decal.age < 1.0
    });
}

pub(crate) fn draw(time: Res<Time>, mut decals: ResMut<Decals>, mut sprites: ResMut<Sprites>) {
    for Decal { shape: corners, age } in &decals.treads {
        let style = SpriteStyle::alpha(Color::BLACK, 0.3 * (1.0 - age));
        sprites.fan(corners.map(|corner| (corner, Vec2::ZERO)), style);
    }

    for Decal { shape: patch, age } in &decals.scorches {
        let opacity = 0.5 * ((1.0 - age) * 2.5).min(1.0);
        patch.draw(1.0, SpriteStyle::alpha(Color::BLACK, opacity).feathered(0.6), &mut sprites);
    }

    for Decal { shape: patch, age } in &decals.blasts {
        let swell = ops::sin(age.sqrt() * TAU / 2.0);
        patch.draw(
            0.35 + 0.65 * swell,
            SpriteStyle::additive(FIRE, 0.9 * (1.0 - age)),
            &mut sprites,
        );

        let remaining = 1.0 - age / RING_FRACTION;
        if remaining > 0.0 {
            let style = SpriteStyle::additive(FLAME, 1.3 * remaining).ring(0.13);
            patch.draw_ring(1.0 - 0.8 * remaining.powi(3), LineStyle::Solid, style, &mut sprites);
        }
    }

    advance(&mut decals.treads, time.delta_secs() / TREAD_SECONDS);
    advance(&mut decals.scorches, time.delta_secs() / SCORCH_SECONDS);
    advance(&mut decals.blasts, time.delta_secs() / EXPLOSION_SECONDS);
}
