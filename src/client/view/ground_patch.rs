//! A disc of ground, clipped by raycasts to edges and walls, for drawing large decals on.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    sprite_style::SpriteStyle,
    sprites::{DECAL_OFFSET, Sprites},
};
use crate::sim::{Hit, LayerMask, SpatialQuery};

const SPOKES: u8 = 18;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LineStyle {
    Solid,
    Dashed,
}

#[derive(Clone)]
pub(crate) struct GroundPatch {
    pub centre: Vec3,
    pub radius: f32,
    /// From the centre to the rim, in each direction.
    spokes: Vec<Vec3>,
}

impl GroundPatch {
    /// The ground within `radius` of `hit` that lies in the same plane.
    pub(crate) fn around(hit: Hit, radius: f32, spatial_query: SpatialQuery) -> Self {
        let (across, along) = hit.normal.any_orthonormal_pair();
        let is_ground = |offset: &Vec3| {
            let at = hit.point + *offset;
            spatial_query
                .fixed_only()
                .raycast(at + hit.normal * 0.08, at - hit.normal * 0.08, LayerMask::SCENERY)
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
            centre: hit.point + hit.normal * DECAL_OFFSET,
            spokes: (0..SPOKES).map(spoke).collect(),
        }
    }

    pub(crate) fn draw(&self, scale: f32, style: SpriteStyle, sprites: &mut Sprites) {
        let rim = (0..=SPOKES).map(|index| {
            let direction = Vec2::from_angle(TAU * f32::from(index) / f32::from(SPOKES));
            (self.centre + self.spokes[usize::from(index % SPOKES)] * scale, direction * 1.03)
        });
        sprites.fan([(self.centre, Vec2::ZERO)].into_iter().chain(rim), style);
    }

    /// Draws a thin ring at this fraction of the radius, with gaps where the ground ends sooner.
    pub(crate) fn draw_ring(
        &self,
        fraction: f32,
        line: LineStyle,
        style: SpriteStyle,
        sprites: &mut Sprites,
    ) {
        let radius = self.radius * fraction;
        let dash_length = if line == LineStyle::Solid { 1.0 } else { 0.65 };
        for index in 0..SPOKES {
            let from = self.spokes[usize::from(index)];
            let to = self.spokes[usize::from((index + 1) % SPOKES)];
            if from.length().min(to.length()) + 0.01 < radius {
                continue;
            }

            let corners = [(0.0, 0.85), (0.0, 1.02), (dash_length, 1.02), (dash_length, 0.85)];
            let vertices = corners.map(|(along, scale)| {
                let direction = from
                    .normalize_or_zero()
                    .lerp(to.normalize_or_zero(), along)
                    .normalize_or_zero();
                let uv = Vec2::from_angle(TAU * (f32::from(index) + along) / f32::from(SPOKES));
                (self.centre + direction * radius * scale, uv * scale)
            });
            sprites.fan(vertices, style);
        }
    }
}
