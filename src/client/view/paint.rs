//! What the faces of a mesh are painted with.

use bevy::prelude::*;

/// A colour, how much it glows, and whether it is striped.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Paint {
    colour: Vec3,
    glow: f32,
    stripes_per_metre: Option<f32>,
}

/// Paint that takes the light.
pub(crate) fn matt(colour: Color) -> Paint {
    Paint { colour: colour.to_linear().to_vec3(), glow: 0.0, stripes_per_metre: None }
}

/// Paint that gives light. Any brighter, and its colour would burn out to white.
pub(crate) fn neon(colour: Color) -> Paint {
    matt(colour).glowing(1.6)
}

/// Paint for [`MaterialKind::Celestial`](super::material::MaterialKind::Celestial): at a `clarity` of 0 it is
/// lost in the sky, and at 1 it hides it.
pub(crate) fn celestial(colour: Color, clarity: f32) -> Paint {
    matt(colour).glowing(clarity)
}

impl Paint {
    /// At 1 it shows its own colour in any light. Above that it blooms.
    pub(crate) fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub(crate) fn shade(self, factor: f32) -> Self {
        Self { colour: self.colour * factor, ..self }
    }

    /// With this share of another colour mixed in.
    pub(crate) fn tinted(self, colour: Color, share: f32) -> Self {
        Self { colour: self.colour.lerp(colour.to_linear().to_vec3(), share), ..self }
    }

    /// It needs [`MaterialKind::Stripes`](super::material::MaterialKind::Stripes).
    pub(crate) fn striped(self, per_metre: f32) -> Self {
        Self { stripes_per_metre: Some(per_metre), ..self }
    }

    /// The UV that lays its stripes over a point, if it has any.
    pub(crate) fn stripes_at(self, point: Vec3) -> Option<Vec2> {
        self.stripes_per_metre.map(|count| vec2(point.element_sum() * count, 1.0))
    }

    pub(crate) fn vertex_colour(self) -> Vec4 {
        self.colour.extend(self.glow)
    }
}
