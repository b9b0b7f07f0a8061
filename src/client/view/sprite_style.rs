//! What sprites are drawn with.

use bevy::prelude::*;

/// A premultiplied colour, and how it fades toward a sprite's rim.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SpriteStyle {
    pub colour: Vec4,
    /// The radius of the hole, the sharpness of the edges, how much the fade is squared, and how
    /// much it is shaded like a ball.
    pub form: Vec4,
}

impl SpriteStyle {
    /// Adds light, most at the middle.
    pub(crate) fn light(colour: Color, strength: f32) -> Self {
        Self {
            colour: (colour.to_linear().to_vec3() * strength).extend(0.0),
            form: Vec4::new(-9.0, 1.0, 1.0, 0.0),
        }
    }

    /// Covers what is behind, with a soft edge.
    pub(crate) fn cover(colour: Color, opacity: f32) -> Self {
        Self {
            colour: colour.to_linear().to_vec3().extend(1.0) * opacity,
            form: Vec4::new(-9.0, 2.0, 0.0, 0.0),
        }
    }

    /// Even, up to an edge that is this share of the radius wide.
    pub(crate) fn edged(self, edge: f32) -> Self {
        Self { form: self.form.with_y(1.0 / edge).with_z(0.0), ..self }
    }

    /// Only a ring, this share of the radius wide.
    pub(crate) fn ring(self, width: f32) -> Self {
        Self { form: Vec4::new(1.0 - width, 2.6 / width, 0.0, 0.0), ..self }
    }

    /// Crisp, and lit from above like a ball.
    pub(crate) fn puffy(self) -> Self {
        Self { form: self.edged(0.1).form.with_w(1.0), ..self }
    }

    /// The share of its disc that it draws on.
    pub(crate) fn solidity(self) -> f32 {
        1.0 - (self.form.x * 0.92).max(0.0).powi(2)
    }

    pub(crate) fn faded(self, factor: f32) -> Self {
        Self { colour: self.colour * factor, ..self }
    }

    /// With the colour of `other` added.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { colour: self.colour + other.colour, ..self }
    }

    /// On the way to the colour of `other`.
    pub(crate) fn toward(self, other: Self, share: f32) -> Self {
        Self { colour: self.colour.lerp(other.colour, share), ..self }
    }
}
