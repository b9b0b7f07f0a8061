//! A sprite's colour, blend mode (additive or alpha) and radial shape.

use bevy::prelude::*;

/// An inner radius so far below zero that the inner edge never shows.
const NO_HOLE: f32 = -9.0;

/// A sprite's colour, and how it fades toward the rim. Lengths are fractions of the radius.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SpriteStyle {
    /// Linear, with premultiplied alpha. An alpha of 0 makes it additive.
    pub colour: Vec4,
    inner_radius: f32,
    /// The reciprocal of the width over which an edge fades.
    sharpness: f32,
    /// 0 fades linearly, and 1 quadratically.
    falloff: f32,
    /// 0 is flat, and 1 is shaded like a sphere.
    shading: f32,
}

impl SpriteStyle {
    /// An additive glow, brightest at the centre.
    pub(crate) fn additive(colour: Color, strength: f32) -> Self {
        Self {
            colour: (colour.to_linear().to_vec3() * strength).extend(0.0),
            inner_radius: NO_HOLE,
            sharpness: 1.0,
            falloff: 1.0,
            shading: 0.0,
        }
    }

    /// An alpha-blended disc with a soft edge.
    pub(crate) fn alpha(colour: Color, opacity: f32) -> Self {
        Self {
            colour: colour.to_linear().to_vec3().extend(1.0) * opacity,
            inner_radius: NO_HOLE,
            sharpness: 2.0,
            falloff: 0.0,
            shading: 0.0,
        }
    }

    /// Uniform, apart from an edge that fades out over `width`.
    pub(crate) fn feathered(self, width: f32) -> Self {
        Self { sharpness: 1.0 / width, falloff: 0.0, ..self }
    }

    /// Hollow, leaving a ring of this width.
    pub(crate) fn ring(self, width: f32) -> Self {
        Self {
            inner_radius: 1.0 - width,
            sharpness: 2.6 / width,
            falloff: 0.0,
            shading: 0.0,
            ..self
        }
    }

    /// Hard-edged, and shaded like a sphere that is lit from above.
    pub(crate) fn sphere_shaded(self) -> Self {
        Self { shading: 1.0, ..self.feathered(0.1) }
    }

    pub(crate) fn faded(self, factor: f32) -> Self {
        Self { colour: self.colour * factor, ..self }
    }

    /// Adds the colour of `other`, and keeps this shape.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { colour: self.colour + other.colour, ..self }
    }

    pub(crate) fn lerp_colour(self, other: Self, amount: f32) -> Self {
        Self { colour: self.colour.lerp(other.colour, amount), ..self }
    }

    pub(crate) fn is_additive(self) -> bool {
        self.colour.w == 0.0
    }

    /// The radius of an octagon that fits in a ring's hole. Negative if there is no hole.
    pub(crate) fn hole_radius(self) -> f32 {
        self.inner_radius * 0.92
    }

    /// The fraction of its disc that it draws on.
    pub(crate) fn coverage(self) -> f32 {
        1.0 - self.hole_radius().max(0.0).powi(2)
    }

    /// The shape, packed as a vertex attribute for `sprite.wgsl`.
    pub(crate) fn shape(self) -> Vec4 {
        Vec4::new(self.inner_radius, self.sharpness, self.falloff, self.shading)
    }
}
