//! The colour, emission and stripes of a mesh face, which are stored in its vertices.

use bevy::prelude::*;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Paint {
    /// Linear RGB.
    colour: Vec3,
    emission: f32,
    stripes_per_metre: Option<f32>,
}

/// Paint that is lit by the scene and emits nothing.
pub(crate) fn matte(colour: Color) -> Paint {
    Paint { colour: colour.to_linear().to_vec3(), emission: 0.0, stripes_per_metre: None }
}

/// Paint that glows. Any brighter, and its colour would clip to white.
pub(crate) fn emissive(colour: Color) -> Paint {
    matte(colour).with_emission(1.6)
}

/// Paint for [`MaterialKind::Celestial`](super::material::MaterialKind::Celestial), which reads the
/// emission as opacity: 0 is the sky's colour, and 1 is `colour`.
pub(crate) fn celestial(colour: Color, opacity: f32) -> Paint {
    matte(colour).with_emission(opacity)
}

impl Paint {
    /// At 0 the paint is matte, at 1 it is unlit, and above 1 it blooms.
    pub(crate) fn with_emission(self, emission: f32) -> Self {
        Self { emission, ..self }
    }

    /// Multiplies the colour by `factor`.
    pub(crate) fn shade(self, factor: f32) -> Self {
        Self { colour: self.colour * factor, ..self }
    }

    /// Lerps toward `colour`.
    pub(crate) fn tinted(self, colour: Color, amount: f32) -> Self {
        Self { colour: self.colour.lerp(colour.to_linear().to_vec3(), amount), ..self }
    }

    /// Stripes show only with [`MaterialKind::Stripes`](super::material::MaterialKind::Stripes).
    pub(crate) fn striped(self, per_metre: f32) -> Self {
        Self { stripes_per_metre: Some(per_metre), ..self }
    }

    /// The UV of the stripe pattern at `point`, if the paint is striped.
    pub(crate) fn stripe_uv(self, point: Vec3) -> Option<Vec2> {
        self.stripes_per_metre.map(|count| vec2(point.element_sum() * count, 1.0))
    }

    /// The emission goes in the alpha channel.
    pub(crate) fn vertex_colour(self) -> Vec4 {
        self.colour.extend(self.emission)
    }
}
