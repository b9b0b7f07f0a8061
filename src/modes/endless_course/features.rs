//! Procedural generation of the endless course: random obstacles, joined by bends.

use std::f32::consts::FRAC_PI_3;

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    data::{
        Kind,
        level::{Gait, Layout, Motion, Object, Piece, Profile, RiseCurve, Surface, TrackBuilder},
    },
    sim::SimRng,
};

/// Sections until the course is as hard as it gets. Sections go on growing longer after that.
const RAMP_UP_SECTIONS: f32 = 12.0;

/// Each feature, with the first section in which it can appear.
const FEATURES: &[(u32, fn(&mut SectionBuilder))] = &[
    (0, |builder| builder.slalom(Surface::Floor)),
    (0, |builder| builder.stacks()),
    (1, |builder| builder.sliders()),
    (1, |builder| builder.pipe()),
    (2, |builder| builder.jump()),
    (2, |builder| builder.bumpers()),
    (3, |builder| builder.spinner()),
    (4, |builder| builder.bridge()),
    (5, |builder| builder.crushers()),
    (6, |builder| builder.slalom(Surface::Ice)),
];

/// Generates section `number`, counted from 0. Its last object is its gate.
pub(crate) fn section(track_builder: &mut TrackBuilder, number: u32, rng: &mut SimRng) -> Layout {
    let difficulty = (number as f32 / RAMP_UP_SECTIONS).min(1.0);
    let mut builder = SectionBuilder { track_builder, rng, difficulty, layout: default() };

    let unlocked: Vec<_> = FEATURES.iter().filter(|&&(first, _)| first <= number).collect();
    for _ in 0..(2 + number / 4).min(8) {
        if let Some((_, feature)) = unlocked.choose(&mut **builder.rng) {
            feature(&mut builder);
        }
        builder.bend();
    }

    // Every third section ends with a pickup.
    let things = if number % 3 == 2 { "+" } else { "" }.to_owned();
    builder.add_piece(&Piece { things, end: Some(Kind::Gate), ..Piece::straight(8.0) });
    builder.layout
}

struct SectionBuilder<'a> {
    track_builder: &'a mut TrackBuilder,
    rng: &'a mut SimRng,
    /// From 0 to 1.
    difficulty: f32,
    layout: Layout,
}

impl SectionBuilder<'_> {
    fn add_piece(&mut self, piece: &Piece) {
        let width = piece.width.or(Some(8.0.lerp(6.0, self.difficulty)));
        let piece = Piece { width, ..piece.clone() };
        self.track_builder
            .append(&piece, &mut self.layout)
            .expect("a section is small and uses the usual legend");
    }

    /// Turns back toward -Z whenever it strays, so that the course never crosses itself.
    fn bend(&mut self) {
        let target_yaw = self.rng.random_range(0.3..FRAC_PI_3) * -self.track_builder.yaw().signum();
        let turn = self.track_builder.yaw() - target_yaw;
        let profile = if self.difficulty < 0.2 { Profile::Rails } else { Profile::Open };
        let length = (turn.abs() * 14.0).max(10.0);
        let rise = self.rng.random_range(-1.6..1.0);
        self.add_piece(&Piece { turn, bank: 0.15, rise, profile, ..Piece::straight(length) });
    }

    /// A map of `count` rows of five cells. Each has `filled` of `symbol`, side by side so that a
    /// gap is always left.
    fn random_rows(&mut self, count: usize, symbol: char, filled: usize) -> String {
        let mut rows: Vec<String> = Vec::new();
        for _ in 0..count {
            let first = self.rng.random_range(0..=5 - filled);
            let blocked = first..first + filled;
            rows.push(
                (0..5).map(|cell| if blocked.contains(&cell) { symbol } else { '.' }).collect(),
            );
        }
        rows.join(" ")
    }

    fn slalom(&mut self, surface: Surface) {
        let filled = if self.difficulty > 0.3 && surface == Surface::Floor { 2 } else { 1 };
        let things = self.random_rows(3, 'X', filled);
        self.add_piece(&Piece { things, surface: Some(surface), ..Piece::straight(27.0) });
    }

    fn stacks(&mut self) {
        let things = self.random_rows(2, 'Y', 2);
        self.add_piece(&Piece { things, ..Piece::straight(18.0) });
    }

    fn bumpers(&mut self) {
        let things = self.random_rows(4, 'o', 1);
        self.add_piece(&Piece { things, profile: Profile::Rails, ..Piece::straight(22.0) });
    }

    fn pipe(&mut self) {
        let things = ". X t".to_owned();
        self.add_piece(&Piece {
            things,
            rise: -3.0,
            profile: Profile::Pipe,
            ..Piece::straight(28.0)
        });
        self.add_piece(&Piece::straight(5.0));
    }

    fn jump(&mut self) {
        self.add_piece(&Piece::straight(8.0));
        self.add_piece(&Piece { rise: 0.6, curve: RiseCurve::Launch, ..Piece::straight(5.0) });
        self.add_piece(&Piece {
            surface: None,
            rise: -0.8,
            ..Piece::straight(3.0.lerp(5.5, self.difficulty))
        });
        self.add_piece(&Piece::straight(16.0));
    }

    fn bridge(&mut self) {
        self.add_piece(&Piece {
            width: Some(3.0.lerp(1.6, self.difficulty)),
            ..Piece::straight(20.0)
        });
        self.add_piece(&Piece::straight(5.0));
    }

    fn sliders(&mut self) {
        let travel = Vec3::X * (self.track_builder.width() - 1.4);
        let motion = Motion::new(Gait::Slide, travel, 4.0.lerp(2.6, self.difficulty));
        self.moving_boxes(3, Vec3::splat(1.4), -travel / 2.0, motion);
    }

    fn spinner(&mut self) {
        let motion = Motion {
            spin: 1.2.lerp(2.0, self.difficulty),
            ..Motion::new(Gait::Slide, Vec3::ZERO, 1.0)
        };
        self.moving_boxes(
            1,
            Vec3::new(self.track_builder.width() - 1.5, 1.0, 0.6),
            Vec3::ZERO,
            motion,
        );
    }

    fn crushers(&mut self) {
        let motion = Motion::new(Gait::Crush, Vec3::NEG_Y * 3.0, 3.0);
        self.moving_boxes(
            2,
            Vec3::new(self.track_builder.width() * 0.6, 1.4, 2.0),
            Vec3::Y * 3.0,
            motion,
        );
    }

    fn moving_boxes(&mut self, count: u8, size: Vec3, offset: Vec3, motion: Motion) {
        let piece = Piece::straight(8.0 + 6.0 * f32::from(count));
        for index in 0..count {
            let frame =
                self.track_builder.frame(&piece, (f32::from(index) + 0.5) / f32::from(count));
            let motion = Some(Motion { phase: self.rng.random(), ..motion });
            let hazard = Object { motion, ..Object::standing(Kind::Box, size) };
            self.layout
                .objects
                .push(hazard.placed(frame.position + frame.rotation * offset, frame.rotation));
        }
        self.add_piece(&piece);
    }
}
