//! Builds flat-shaded, vertex-coloured meshes from a few solids.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

/// UVs at which neither tiles nor stripes show.
const UNPATTERNED: Vec2 = Vec2::new(0.5, 0.5);

/// A colour, how much it glows, and whether it is striped.
#[derive(Debug, Clone, Copy)]
pub struct Paint {
    colour: Vec3,
    glow: f32,
    stripes_per_metre: Option<f32>,
}

/// Paint that takes the light.
pub fn matt(colour: Color) -> Paint {
    Paint { colour: colour.to_linear().to_vec3(), glow: 0.0, stripes_per_metre: None }
}

/// Paint that gives light.
pub fn neon(colour: Color) -> Paint {
    matt(colour).glowing(2.6)
}

impl Paint {
    /// At 1 it shows its own colour in any light. Above that it blooms.
    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub fn shade(self, factor: f32) -> Self {
        Self { colour: self.colour * factor, ..self }
    }

    /// It needs [`Finish::Stripes`](super::material::Finish::Stripes).
    pub fn striped(self, per_metre: f32) -> Self {
        Self { stripes_per_metre: Some(per_metre), ..self }
    }
}

/// A mesh under construction.
#[derive(Default)]
pub struct Shaper {
    place: Transform,
    striped: bool,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    paints: Vec<Vec4>,
    indices: Vec<u32>,
}

impl Shaper {
    /// A shaper for a mesh on which only striped paint shows stripes.
    pub fn for_stripes() -> Self {
        Self { striped: true, ..default() }
    }

    /// Builds within `place`.
    pub fn within(&mut self, place: Transform, build: impl FnOnce(&mut Self)) {
        let outer = self.place;
        self.place = outer * place;
        build(self);
        self.place = outer;
    }

    /// Builds once on each side, with -1 and 1.
    pub fn mirrored(&mut self, mut build: impl FnMut(&mut Self, f32)) {
        build(self, -1.0);
        build(self, 1.0);
    }

    /// Builds `count` times, evenly turned about Y.
    pub fn around(&mut self, count: u8, mut build: impl FnMut(&mut Self)) {
        for index in 0..count {
            let turn = Quat::from_rotation_y(TAU * f32::from(index) / f32::from(count));
            self.within(Transform::from_rotation(turn), &mut build);
        }
    }

    /// A convex face, anticlockwise as seen from outside, with tiles laid out by `uvs`.
    pub fn tiled(&mut self, corners: &[Vec3], uvs: impl IntoIterator<Item = Vec2>, paint: Paint) {
        let first = self.positions.len();
        self.positions.extend(corners.iter().map(|&corner| self.place * corner));
        let placed = &self.positions[first..];
        let area: Vec3 = placed[1..]
            .windows(2)
            .map(|pair| (pair[0] - placed[0]).cross(pair[1] - placed[0]))
            .sum();
        self.normals.resize(self.positions.len(), area.normalize_or(Vec3::Y));
        self.paints.resize(self.positions.len(), paint.colour.extend(paint.glow));
        self.uvs.extend(uvs);
        let first = first as u32;
        self.indices
            .extend((2..corners.len() as u32).flat_map(|i| [first, first + i - 1, first + i]));
    }

    /// A convex face, anticlockwise as seen from outside.
    pub fn face(&mut self, corners: &[Vec3], paint: Paint) {
        let plain = if self.striped { Vec2::ZERO } else { UNPATTERNED };
        let uv = |corner: &Vec3| {
            paint
                .stripes_per_metre
                .map_or(plain, |count| Vec2::new(corner.element_sum() * count, 1.0))
        };
        self.tiled(corners, corners.iter().map(uv), paint);
    }

    /// A convex face of a solid that surrounds `inside`, with its corners in either order.
    pub fn hull_face(&mut self, corners: &mut [Vec3], inside: Vec3, paint: Paint) {
        if (corners[1] - corners[0]).cross(corners[2] - corners[0]).dot(corners[0] - inside) < 0.0 {
            corners.reverse();
        }
        self.face(corners, paint);
    }

    /// A cuboid with sharp edges.
    pub fn brick(&mut self, centre: impl Into<Vec3>, size: impl Into<Vec3>, paint: Paint) {
        self.bevelled(centre.into(), size.into(), 0.0, paint, paint);
    }

    /// A cuboid whose cut edges catch the light.
    pub fn slab(&mut self, centre: impl Into<Vec3>, size: impl Into<Vec3>, paint: Paint) {
        let size = size.into();
        self.bevelled(
            centre.into(),
            size,
            (size.min_element() * 0.2).min(0.11),
            paint,
            paint.shade(1.45),
        );
    }

    /// A cuboid with `bevel` cut from each edge.
    pub fn bevelled(&mut self, centre: Vec3, size: Vec3, bevel: f32, paint: Paint, edge: Paint) {
        let inner = size / 2.0 - bevel;
        // The corner in octant `signs` of the face that looks along `axis`.
        let corner = |signs: Vec3, axis: Vec3| centre + signs * (inner + axis * bevel);
        for (i, &a) in Vec3::AXES.iter().enumerate() {
            let (b, c) = (Vec3::AXES[(i + 1) % 3], Vec3::AXES[(i + 2) % 3]);
            let round = [b + c, c - b, -b - c, b - c];
            for out in [a, -a] {
                self.hull_face(&mut round.map(|signs| corner(signs + out, a)), centre, paint);
            }
            for signs in round.into_iter().filter(|_| bevel > 0.0) {
                let mut strip =
                    [(a, b), (-a, b), (-a, c), (a, c)].map(|(end, axis)| corner(signs + end, axis));
                self.hull_face(&mut strip, centre, edge);
                for end in [a, -a].into_iter().filter(|_| i == 0) {
                    self.hull_face(
                        &mut [a, b, c].map(|axis| corner(signs + end, axis)),
                        centre,
                        edge,
                    );
                }
            }
        }
    }

    /// A solid of revolution about Y through `centre`, from radii and heights, bottom first.
    pub fn lathe(
        &mut self,
        centre: impl Into<Vec3>,
        sides: u8,
        profile: &[(f32, f32)],
        paint: Paint,
    ) {
        let centre = centre.into();
        let point = |side: u8, (radius, height): (f32, f32)| {
            let (sin, cos) = ops::sin_cos(TAU * (f32::from(side) + 0.5) / f32::from(sides));
            centre + Vec3::new(radius * sin, height, radius * cos)
        };
        for pair in profile.windows(2) {
            for side in 0..sides {
                self.face(
                    &[
                        point(side, pair[0]),
                        point(side + 1, pair[0]),
                        point(side + 1, pair[1]),
                        point(side, pair[1]),
                    ],
                    paint,
                );
            }
        }
        if let [bottom, .., top] = *profile {
            self.face(&(0..sides).rev().map(|side| point(side, bottom)).collect::<Vec<_>>(), paint);
            self.face(&(0..sides).map(|side| point(side, top)).collect::<Vec<_>>(), paint);
        }
    }

    /// A lathed solid that lies along -Z from `start`.
    pub fn tube(&mut self, start: impl Into<Vec3>, profile: &[(f32, f32)], paint: Paint) {
        let place = Transform::from_translation(start.into())
            .with_rotation(Quat::from_rotation_x(-TAU / 4.0));
        self.within(place, |shaper| shaper.lathe(Vec3::ZERO, 8, profile, paint));
    }

    /// A sphere of `rings` bands, painted by band and by segment.
    pub fn globe(
        &mut self,
        centre: impl Into<Vec3>,
        radius: f32,
        rings: u8,
        paint: impl Fn(u8, u8) -> Paint,
    ) {
        let centre = centre.into();
        let step = TAU / 2.0 / f32::from(rings);
        let point = |ring: u8, segment: u8| {
            let turn = Quat::from_euler(
                EulerRot::YXZ,
                step * f32::from(segment),
                -step * f32::from(ring),
                0.0,
            );
            centre + turn * Vec3::NEG_Y * radius
        };
        for ring in 0..rings {
            for segment in 0..2 * rings {
                let corners =
                    [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, on)| point(ring + up, segment + on));
                self.face(&corners, paint(ring, segment));
            }
        }
    }

    pub fn finish(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.paints)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}
