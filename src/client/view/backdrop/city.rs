//! City backdrops: the one that arenas float over, and the one that Skyline flies past.

use bevy::prelude::*;
use rand::RngExt;

use super::{Anchor, BackdropMesh};
use crate::{
    client::view::{
        Theme,
        material::MaterialKind,
        mesh_builder::{FlatMeshBuilder, rect_corners},
        paint::{Paint, matte},
        palette::ALARM,
    },
    sim::SimRng,
};

/// Streets and roofs, far below.
pub(crate) fn from_above(theme: Theme) -> BackdropMesh {
    const LOTS_PER_SIDE: u8 = 8;
    const LOT_SIZE: f32 = 8.0;

    let mut builder = FlatMeshBuilder::default();
    let mut rng = theme.rng();
    let width = LOT_SIZE * f32::from(LOTS_PER_SIDE);
    let street = matte(theme.horizon).shade(0.5).with_emission(1.0);
    for index in 0..LOTS_PER_SIDE * LOTS_PER_SIDE {
        let lot = uvec2((index % LOTS_PER_SIDE).into(), (index / LOTS_PER_SIDE).into());
        let centre = ((lot.as_vec2() + 0.5) * LOT_SIZE - width / 2.0).extend(0.0).xzy();

        // Avenues light the ground along every fourth line of lots.
        let ground = |corner: UVec2| {
            let avenue = (lot + corner).to_array().iter().any(|line| line % 4 == 0);
            let at = centre + ((corner.as_vec2() - 0.5) * LOT_SIZE).extend(0.0).xzy();
            let luminance = if avenue { 0.04 } else { 0.004 };
            (at, street.tinted(theme.glow, luminance / theme.glow.luminance()))
        };
        let corners = [uvec2(1, 1), uvec2(1, 0), uvec2(0, 0), uvec2(0, 1)].map(ground);
        builder.polygon(
            &corners.map(|(at, _)| at),
            [Vec2::ZERO; 4],
            corners.map(|(_, paint)| paint),
        );

        let half_size = vec2(rng.random_range(1.8..3.1), rng.random_range(1.8..3.1));
        let height = 2.0 + rng.random_range(0.0f32..1.0).powi(3) * 20.0;
        let tower = Tower { half_size, height, window_spacing: 0.8, theme };
        builder.with_transform(Transform::from_translation(centre), |builder| {
            tower.build(builder, &mut rng)
        });
    }

    BackdropMesh {
        builder,
        material: MaterialKind::Windows,
        anchor: Anchor::Ground { width, yaw: rng.random_range(0.3..1.2), depth: 75.0 },
    }
}

/// Rows of towers, lower toward the front so that the field stays clear.
pub(crate) fn skyline(theme: Theme) -> BackdropMesh {
    const WIDTH: f32 = 150.0;
    let mut builder = FlatMeshBuilder::default();
    let mut rng = theme.rng();

    for (distance, roof, lots) in
        [(30.0, -10.0, 11u8), (65.0, -6.0, 13), (105.0, 0.0, 14), (135.0, 4.0, 15)]
    {
        let foot = -(distance + 110.0) * 0.45;
        for lot in 0..lots {
            let x = ((f32::from(lot) + rng.random_range(0.2..0.8)) / f32::from(lots) - 0.5) * WIDTH;
            let half_size = vec2(rng.random_range(2.2..4.2), rng.random_range(2.2..4.2));
            let height = roof - foot - rng.random_range(0.0..0.16) * (distance + 50.0);
            let transform =
                Transform::from_xyz(x, foot, -distance).with_rotation(Quat::from_rotation_y(0.4));
            builder.with_transform(transform, |builder| {
                Tower { half_size, height, window_spacing: 1.1, theme }.build(builder, &mut rng)
            });
        }
    }

    BackdropMesh {
        builder,
        material: MaterialKind::Windows,
        anchor: Anchor::Scrolling { width: WIDTH, speed: 14.0 },
    }
}

struct Tower {
    half_size: Vec2,
    height: f32,
    /// Metres from one window to the next.
    window_spacing: f32,
    theme: Theme,
}

impl Tower {
    /// Builds it on the origin. Some get a narrower top, and some tall ones a mast.
    fn build(&self, builder: &mut FlatMeshBuilder, rng: &mut SimRng) {
        let stone =
            matte(self.theme.horizon).shade(rng.random_range(0.4..0.65)).with_emission(0.45);
        self.storeys(builder, self.half_size, [0.0, self.height], stone, rng);

        let top = self.height + self.window_spacing * f32::from(rng.random_range(1..4u8));
        match rng.random_range(0..4) {
            0 | 1 => self.storeys(
                builder,
                self.half_size * rng.random_range(0.4..0.7),
                [self.height, top],
                stone,
                rng,
            ),
            2 if self.height > 10.0 => {
                let beacon = matte(ALARM).shade(0.4).with_emission(1.0);
                self.storeys(builder, Vec2::splat(0.07), [self.height, top], stone.shade(2.5), rng);
                self.storeys(builder, Vec2::splat(0.16), [top, top + 0.3], beacon, rng);
            }
            _ => {}
        }
    }

    /// A box with windows on its walls.
    fn storeys(
        &self,
        builder: &mut FlatMeshBuilder,
        half_size: Vec2,
        [bottom, top]: [f32; 2],
        stone: Paint,
        rng: &mut SimRng,
    ) {
        let roof = rect_corners(Rect::from_center_half_size(Vec2::ZERO, half_size))
            .map(|corner| corner.extend(top).xzy());
        builder.polygon(
            &roof,
            [Vec2::ZERO; 4],
            [1.5, 2.2, 1.5, 1.2].map(|shade| stone.shade(shade)),
        );

        // The streets light the foot of the tower.
        let base_paint = if bottom == 0.0 {
            stone.tinted(self.theme.glow, 0.02 / self.theme.glow.luminance())
        } else {
            stone
        };
        for (index, &left) in roof.iter().enumerate() {
            let right = roof[(index + 1) % 4];
            // A random UV offset gives each wall a different pattern of lit windows.
            let first = vec2(rng.random_range(0..60u8).into(), 0.0);
            let windows = (vec2(left.distance(right), top - bottom) / self.window_spacing).round();
            builder.polygon(
                &[left, left.with_y(bottom), right.with_y(bottom), right],
                [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| first + corner * windows),
                [stone, base_paint, base_paint, stone],
            );
        }
    }
}
