//! The city that arenas float over, and that Skyline flies past.

use bevy::prelude::*;
use rand::RngExt;

use super::{Anchor, BackdropMesh};
use crate::{
    client::view::{
        Theme,
        material::MaterialKind,
        mesh_builder::{MeshBuilder, outline},
        paint::{Paint, matt},
        palette::ALARM,
    },
    sim::SimRng,
};

/// Streets and roofs, far below.
pub(crate) fn from_above(theme: Theme) -> BackdropMesh {
    const LOTS: u8 = 8;
    const LOT: f32 = 8.0;
    let (mut builder, mut rng, width) =
        (MeshBuilder::default(), theme.rng(), LOT * f32::from(LOTS));
    let street = matt(theme.horizon).shade(0.5).glowing(1.0);
    for index in 0..LOTS * LOTS {
        let lot = uvec2((index % LOTS).into(), (index / LOTS).into());
        let centre = ((lot.as_vec2() + 0.5) * LOT - width / 2.0).extend(0.0).xzy();
        // Avenues light the ground along every fourth line of lots.
        let ground = |corner: UVec2| {
            let avenue = (lot + corner).to_array().iter().any(|line| line % 4 == 0);
            let at = centre + ((corner.as_vec2() - 0.5) * LOT).extend(0.0).xzy();
            (
                at,
                street.tinted(
                    theme.glow,
                    (if avenue { 0.04 } else { 0.004 }) / theme.glow.luminance(),
                ),
            )
        };
        let corners = [uvec2(1, 1), uvec2(1, 0), uvec2(0, 0), uvec2(0, 1)].map(ground);
        builder.polygon(
            &corners.map(|(at, _)| at),
            [Vec2::ZERO; 4],
            corners.map(|(_, paint)| paint),
        );
        let half = vec2(rng.random_range(1.8..3.1), rng.random_range(1.8..3.1));
        let height = 2.0 + rng.random_range(0.0f32..1.0).powi(3) * 20.0;
        let tower = Tower { half, height, room: 0.8, theme };
        builder
            .within(Transform::from_translation(centre), |builder| tower.build(builder, &mut rng));
    }
    BackdropMesh(
        builder,
        MaterialKind::Windows,
        Anchor::Ground { width, turn: rng.random_range(0.3..1.2), depth: 75.0 },
    )
}

/// Rows of towers, lower toward the front so that the field stays clear.
pub(crate) fn skyline(theme: Theme) -> BackdropMesh {
    const WIDTH: f32 = 150.0;
    let (mut builder, mut rng) = (MeshBuilder::default(), theme.rng());
    for (back, roof, lots) in
        [(30.0, -10.0, 11u8), (65.0, -6.0, 13), (105.0, 0.0, 14), (135.0, 4.0, 15)]
    {
        let foot = -(back + 110.0) * 0.45;
        for lot in 0..lots {
            let x = ((f32::from(lot) + rng.random_range(0.2..0.8)) / f32::from(lots) - 0.5) * WIDTH;
            let half = vec2(rng.random_range(2.2..4.2), rng.random_range(2.2..4.2));
            let height = roof - foot - rng.random_range(0.0..0.16) * (back + 50.0);
            let place =
                Transform::from_xyz(x, foot, -back).with_rotation(Quat::from_rotation_y(0.4));
            builder.within(place, |builder| {
                Tower { half, height, room: 1.1, theme }.build(builder, &mut rng)
            });
        }
    }
    BackdropMesh(builder, MaterialKind::Windows, Anchor::Scrolling { width: WIDTH, speed: 14.0 })
}

struct Tower {
    half: Vec2,
    height: f32,
    /// Metres from one window to the next.
    room: f32,
    theme: Theme,
}

impl Tower {
    /// It stands on the origin. A tall one has a narrower top, and a mast.
    fn build(&self, builder: &mut MeshBuilder, rng: &mut SimRng) {
        let stone = matt(self.theme.horizon).shade(rng.random_range(0.4..0.65)).glowing(0.45);
        self.storeys(builder, self.half, [0.0, self.height], stone, rng);
        let top = self.height + self.room * f32::from(rng.random_range(1..4u8));
        match rng.random_range(0..4) {
            0 | 1 => self.storeys(
                builder,
                self.half * rng.random_range(0.4..0.7),
                [self.height, top],
                stone,
                rng,
            ),
            2 if self.height > 10.0 => {
                for (size, paint) in [
                    (vec3(0.07, self.height, top), stone.shade(2.5)),
                    (vec3(0.16, top, top + 0.3), matt(ALARM).shade(0.4).glowing(1.0)),
                ] {
                    self.storeys(builder, Vec2::splat(size.x), [size.y, size.z], paint, rng);
                }
            }
            _ => {}
        }
    }

    fn storeys(
        &self,
        builder: &mut MeshBuilder,
        half: Vec2,
        [bottom, top]: [f32; 2],
        stone: Paint,
        rng: &mut SimRng,
    ) {
        let roof = outline(Rect::from_center_half_size(Vec2::ZERO, half))
            .map(|corner| corner.extend(top).xzy());
        builder.polygon(
            &roof,
            [Vec2::ZERO; 4],
            [1.5, 2.2, 1.5, 1.2].map(|shade| stone.shade(shade)),
        );
        let lit = if bottom == 0.0 {
            stone.tinted(self.theme.glow, 0.02 / self.theme.glow.luminance())
        } else {
            stone
        };
        for (index, &left) in roof.iter().enumerate() {
            let right = roof[(index + 1) % 4];
            // Starting each wall at another room lights other windows.
            let first = vec2(rng.random_range(0..60u8).into(), 0.0);
            let rooms = (vec2(left.distance(right), top - bottom) / self.room).round();
            builder.polygon(
                &[left, left.with_y(bottom), right.with_y(bottom), right],
                [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| first + corner * rooms),
                [stone, lit, lit, stone],
            );
        }
    }
}
