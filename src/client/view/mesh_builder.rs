//! Builds procedural, flat-shaded, vertex-coloured meshes from simple solids.

use std::{f32::consts::TAU, iter::repeat};

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::paint::Paint;

/// UVs at which neither tiles nor stripes show.
const UNPATTERNED_UV: Vec2 = Vec2::new(0.5, 0.5);

/// The corners of a rectangle. Taken as X and Z, they run anticlockwise as seen from above.
pub(crate) fn rect_corners(area: Rect) -> [Vec2; 4] {
    [area.max, vec2(area.max.x, area.min.y), area.min, vec2(area.min.x, area.max.y)]
}

/// A (radius, height) point, turned about Y to corner `side` of a polygon.
fn revolve((radius, height): (f32, f32), side: u8, sides: u8) -> Vec3 {
    let (sin, cos) = ops::sin_cos(TAU * (f32::from(side) + 0.5) / f32::from(sides));
    Vec3::new(radius * sin, height, radius * cos)
}

#[derive(Default)]
pub(crate) struct FlatMeshBuilder {
    /// Applied to each vertex as it is added.
    transform: Transform,
    striped: bool,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    /// Alpha is emission.
    colours: Vec<Vec4>,
    indices: Vec<u32>,
}

impl FlatMeshBuilder {
    /// A builder for a mesh with the stripes material. Only striped paint will show stripes.
    pub(crate) fn for_stripes() -> Self {
        Self { striped: true, ..default() }
    }

    /// Calls `build` with `transform` applied to all that it adds.
    pub(crate) fn with_transform(&mut self, transform: Transform, build: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer * transform;
        build(self);
        self.transform = outer;
    }

    /// Calls `build` once for each side, with -1 and then 1.
    pub(crate) fn mirrored(&mut self, mut build: impl FnMut(&mut Self, f32)) {
        build(self, -1.0);
        build(self, 1.0);
    }

    /// Calls `build` `count` times, rotated evenly about Y.
    pub(crate) fn radial(&mut self, count: u8, mut build: impl FnMut(&mut Self)) {
        for index in 0..count {
            let rotation = Quat::from_rotation_y(TAU * f32::from(index) / f32::from(count));
            self.with_transform(Transform::from_rotation(rotation), &mut build);
        }
    }

    /// A convex face, anticlockwise as seen from outside, with a UV and a paint for each corner.
    pub(crate) fn polygon(
        &mut self,
        corners: &[Vec3],
        uvs: impl IntoIterator<Item = Vec2>,
        paints: impl IntoIterator<Item = Paint>,
    ) {
        let first = self.positions.len();
        self.positions.extend(corners.iter().map(|&corner| self.transform * corner));
        let positions = &self.positions[first..];
        let area: Vec3 = positions[1..]
            .windows(2)
            .map(|pair| (pair[0] - positions[0]).cross(pair[1] - positions[0]))
            .sum();

        self.normals.resize(self.positions.len(), area.normalize_or(Vec3::Y));
        self.colours.extend(paints.into_iter().take(corners.len()).map(Paint::vertex_colour));
        self.uvs.extend(uvs.into_iter().take(corners.len()));

        let first = first as u32;
        self.indices
            .extend((2..corners.len() as u32).flat_map(|i| [first, first + i - 1, first + i]));
    }

    /// A face of one paint.
    pub(crate) fn face(&mut self, corners: &[Vec3], paint: Paint) {
        let plain = self.plain_uv();
        let uv = |corner: &Vec3| paint.stripe_uv(*corner).unwrap_or(plain);
        self.polygon(corners, corners.iter().map(uv), repeat(paint));
    }

    /// A face with a paint for each corner, interpolated between them.
    pub(crate) fn gradient_face<const N: usize>(&mut self, corners: [(Vec3, Paint); N]) {
        self.polygon(
            &corners.map(|(at, _)| at),
            repeat(self.plain_uv()),
            corners.map(|(_, paint)| paint),
        );
    }

    /// A parametric surface of `[columns, rows]` quads. `point` maps (u, v), each from 0 to 1, to a
    /// position and a paint. Seen from the front, u runs right and v runs up.
    pub(crate) fn grid(&mut self, [columns, rows]: [u8; 2], point: impl Fn(Vec2) -> (Vec3, Paint)) {
        let cell = 1.0 / vec2(columns.into(), rows.into());
        for y in 0..rows {
            for x in 0..columns {
                let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
                self.gradient_face(corners.map(|(x, y)| point(vec2(x.into(), y.into()) * cell)));
            }
        }
    }

    /// A flat line whose normal is `up`. It extends past each end by half its width.
    pub(crate) fn stroke(&mut self, from: Vec3, to: Vec3, up: Vec3, width: f32, paint: Paint) {
        let along = (to - from).normalize_or_zero() * width / 2.0;
        let side = along.cross(up);
        self.face(
            &[from - along + side, to + along + side, to + along - side, from - along - side],
            paint,
        );
    }

    fn plain_uv(&self) -> Vec2 {
        if self.striped { Vec2::ZERO } else { UNPATTERNED_UV }
    }

    /// A convex face with its corners in either order. It is wound to face away from `inside`.
    pub(crate) fn hull_face(&mut self, corners: &mut [Vec3], inside: Vec3, paint: Paint) {
        if (corners[1] - corners[0]).cross(corners[2] - corners[0]).dot(corners[0] - inside) < 0.0 {
            corners.reverse();
        }
        self.face(corners, paint);
    }

    /// A cuboid with sharp edges.
    pub(crate) fn cuboid(&mut self, centre: impl Into<Vec3>, size: impl Into<Vec3>, paint: Paint) {
        self.bevelled(centre.into(), size.into(), 0.0, paint, paint);
    }

    /// A cuboid with a small bevel in a lighter shade.
    pub(crate) fn bevelled_cuboid(
        &mut self,
        centre: impl Into<Vec3>,
        size: impl Into<Vec3>,
        paint: Paint,
    ) {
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
    pub(crate) fn bevelled(
        &mut self,
        centre: Vec3,
        size: Vec3,
        bevel: f32,
        paint: Paint,
        edge: Paint,
    ) {
        let inner = size / 2.0 - bevel;
        // The corner in octant `signs` of the face whose normal is along `axis`.
        let corner = |signs: Vec3, axis: Vec3| centre + signs * (inner + axis * bevel);
        for (i, &a) in Vec3::AXES.iter().enumerate() {
            let (b, c) = (Vec3::AXES[(i + 1) % 3], Vec3::AXES[(i + 2) % 3]);
            let quadrants = [b + c, c - b, -b - c, b - c];
            for out in [a, -a] {
                self.hull_face(&mut quadrants.map(|signs| corner(signs + out, a)), centre, paint);
            }
            if bevel <= 0.0 {
                continue;
            }

            for signs in quadrants {
                let mut strip =
                    [(a, b), (-a, b), (-a, c), (a, c)].map(|(end, axis)| corner(signs + end, axis));
                self.hull_face(&mut strip, centre, edge);
                // The four edges along one axis reach all eight corners.
                if i == 0 {
                    for end in [a, -a] {
                        let mut triangle = [a, b, c].map(|axis| corner(signs + end, axis));
                        self.hull_face(&mut triangle, centre, edge);
                    }
                }
            }
        }
    }

    /// A solid of revolution about Y through `centre`. `profile` is (radius, height), bottom first.
    pub(crate) fn lathe(
        &mut self,
        centre: impl Into<Vec3>,
        sides: u8,
        profile: &[(f32, f32)],
        paint: Paint,
    ) {
        self.with_transform(Transform::from_translation(centre.into()), |builder| {
            for pair in profile.windows(2) {
                builder.band(sides, pair[0], pair[1], paint);
            }
            if let [bottom, .., top] = *profile {
                builder.face(
                    &(0..sides).rev().map(|side| revolve(bottom, side, sides)).collect::<Vec<_>>(),
                    paint,
                );
                builder.face(
                    &(0..sides).map(|side| revolve(top, side, sides)).collect::<Vec<_>>(),
                    paint,
                );
            }
        });
    }

    /// One open ring of a surface of revolution about Y, between two (radius, height) points.
    pub(crate) fn band(&mut self, sides: u8, from: (f32, f32), to: (f32, f32), paint: Paint) {
        for side in 0..sides {
            let corners = [(side, from), (side + 1, from), (side + 1, to), (side, to)];
            self.face(&corners.map(|(side, point)| revolve(point, side, sides)), paint);
        }
    }

    /// A lathed solid that lies along -Z from `start`.
    pub(crate) fn tube(&mut self, start: impl Into<Vec3>, profile: &[(f32, f32)], paint: Paint) {
        let transform = Transform::from_translation(start.into())
            .with_rotation(Quat::from_rotation_x(-TAU / 4.0));
        self.with_transform(transform, |builder| builder.lathe(Vec3::ZERO, 8, profile, paint));
    }

    /// Pixel art made of cuboids of size `cell`, centred and facing +Z. In `rows`, `.` is empty.
    pub(crate) fn pixel_art(
        &mut self,
        rows: &[impl AsRef<str>],
        cell: Vec3,
        paint: impl Fn(u8) -> Paint,
    ) {
        for (index, row) in rows.iter().map(|row| row.as_ref().as_bytes()).enumerate() {
            let mut corner =
                vec2(-(row.len() as f32), rows.len() as f32 - 2.0 * index as f32) / 2.0;
            // Each run of equal cells is one cuboid.
            for run in row.chunk_by(|a, b| a == b) {
                let cells = vec3(run.len() as f32, 1.0, 1.0);
                if run[0] != b'.' {
                    self.cuboid(
                        (corner + vec2(cells.x, -1.0) / 2.0).extend(0.0) * cell,
                        cells * cell,
                        paint(run[0]),
                    );
                }
                corner.x += cells.x;
            }
        }
    }

    /// A sphere of `rings` bands, painted by band and by segment.
    pub(crate) fn sphere(
        &mut self,
        centre: impl Into<Vec3>,
        radius: f32,
        rings: u8,
        paint: impl Fn(u8, u8) -> Paint,
    ) {
        let centre = centre.into();
        let step = TAU / 2.0 / f32::from(rings);
        let point = |ring: u8, segment: u8| {
            let rotation = Quat::from_euler(
                EulerRot::YXZ,
                step * f32::from(segment),
                -step * f32::from(ring),
                0.0,
            );
            centre + rotation * Vec3::NEG_Y * radius
        };
        for ring in 0..rings {
            for segment in 0..2 * rings {
                let corners = [(0, 0), (0, 1), (1, 1), (1, 0)]
                    .map(|(up, right)| point(ring + up, segment + right));
                self.face(&corners, paint(ring, segment));
            }
        }
    }

    /// Each triangle and its colour when lit from above, for drawing without the renderer.
    pub(crate) fn shaded_triangles(&self) -> impl Iterator<Item = ([Vec3; 3], Color)> {
        self.indices.chunks_exact(3).map(|corners| {
            let [a, b, c] = [0, 1, 2].map(|corner| corners[corner] as usize);
            let light = (0.7 + 0.3 * self.normals[a].y + 0.2 * self.normals[a].z)
                .max(self.colours[a].w.min(1.0));
            (
                [a, b, c].map(|index| self.positions[index]),
                LinearRgba::from_vec3(self.colours[a].truncate() * light).into(),
            )
        })
    }

    pub(crate) fn finish(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}
