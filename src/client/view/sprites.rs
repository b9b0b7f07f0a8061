//! Immediate-mode sprites: billboards, decals and lines. Any system draws them each frame, as with
//! gizmos, and all are batched into one mesh with one material. See `sprite.wgsl`.

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    camera::visibility::NoFrustumCulling,
    light::NotShadowCaster,
    mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};

use super::{render_camera::Exposure, sprite_style::SpriteStyle};
use crate::client::{camera::CameraRig, common::FrameSet};

pub(crate) const SHADER: &str = "embedded://carom/client/view/sprite.wgsl";
/// Decals are drawn this far above the surface, to avoid z-fighting.
pub(crate) const DECAL_OFFSET: f32 = 0.025;

/// The order in which sprites are drawn, back to front. They write no depth.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SpriteSet {
    Stars,
    Shadows,
    Machines,
    Warnings,
    Aim,
    Effects,
    Glows,
}

pub(crate) fn plugin(app: &mut App) {
    use SpriteSet::*;
    app.configure_sets(
        Update,
        (Stars, Shadows, Machines, Warnings, Aim, Effects, Glows).chain().in_set(FrameSet::Show),
    );
    embedded_asset!(app, "sprite.wgsl");
    app.add_plugins(MaterialPlugin::<SpriteBatchMaterial>::default()).init_resource::<Sprites>();

    app.add_systems(Startup, spawn_mesh).add_systems(
        Update,
        (copy_camera.after(FrameSet::Camera).before(FrameSet::Show), flush.in_set(FrameSet::Flush)),
    );
}

#[derive(Default)]
struct Batch {
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    shapes: Vec<Vec4>,
    colours: Vec<Vec4>,
    indices: Vec<u32>,
}

/// This frame's sprites.
#[derive(Resource, Default)]
pub(crate) struct Sprites {
    alpha: Batch,
    /// Drawn after `alpha`, so that smoke never dims a glow.
    additive: Batch,
    camera: Transform,
    exposure: f32,
}

/// An octagon round the unit circle, which has fewer pixels to blend than a square.
const OCTAGON: [Vec2; 8] = {
    const T: f32 = std::f32::consts::SQRT_2 - 1.0;
    [
        vec2(1.0, T),
        vec2(T, 1.0),
        vec2(-T, 1.0),
        vec2(-1.0, T),
        vec2(-1.0, -T),
        vec2(-T, -1.0),
        vec2(T, -1.0),
        vec2(1.0, -T),
    ]
};
const SQUARE: [Vec2; 4] = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];

impl Sprites {
    /// A triangle fan from the first corner. Each corner is a world position and a UV.
    pub(crate) fn fan(
        &mut self,
        corners: impl IntoIterator<Item = (Vec3, Vec2)>,
        style: SpriteStyle,
    ) {
        let batch = if style.is_additive() { &mut self.additive } else { &mut self.alpha };
        let first = batch.positions.len() as u32;
        for (position, uv) in corners {
            batch.positions.push(position);
            batch.uvs.push(uv);
        }
        let end = batch.positions.len();
        batch.shapes.resize(end, style.shape());
        batch.colours.resize(end, style.colour * Vec3::splat(self.exposure).extend(1.0));
        batch.indices.extend((first + 2..end as u32).flat_map(|i| [first, i - 1, i]));
    }

    /// An ellipse with these half axes.
    pub(crate) fn ellipse(&mut self, centre: Vec3, across: Vec3, along: Vec3, style: SpriteStyle) {
        let corner = |uv: Vec2| (centre + across * uv.x + along * uv.y, uv);
        let hole = style.hole_radius();
        if hole > 0.5 {
            // A thin ring is drawn as a strip, so that the pixels in its hole are not blended.
            for (index, &from) in OCTAGON.iter().enumerate() {
                let to = OCTAGON[(index + 1) % 8];
                self.fan([from, to, to * hole, from * hole].map(corner), style);
            }
        } else if across.length_squared() > 0.1 {
            self.fan(OCTAGON.map(corner), style);
        } else {
            self.fan(SQUARE.map(corner), style);
        }
    }

    /// A disc that lies on a surface.
    pub(crate) fn decal(&mut self, centre: Vec3, normal: Vec3, radius: f32, style: SpriteStyle) {
        let (across, along) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
        self.ellipse(centre + normal * DECAL_OFFSET, across * radius, along * radius, style);
    }

    /// A disc that faces the camera. It is drawn where a sphere's near side would be, so that it
    /// does not cut into the ground along a line.
    pub(crate) fn billboard(&mut self, centre: Vec3, radius: f32, style: SpriteStyle) {
        let distance = centre.distance(self.camera.translation);
        let scale = 1.0 - (radius * 0.9 / distance).min(0.5);
        let centre = self.camera.translation.lerp(centre, scale);
        // Fades out close to the camera, so that it does not fill the screen.
        let style = style.faded((distance / radius / 2.0 - 0.5).clamp(0.0, 1.0));
        self.ellipse(
            centre,
            self.camera.right() * radius * scale,
            self.camera.up() * radius * scale,
            style,
        );
    }

    /// A line with soft sides.
    pub(crate) fn line(&mut self, from: Vec3, to: Vec3, half_width: f32, style: SpriteStyle) {
        let side =
            (to - from).cross(from - self.camera.translation).normalize_or_zero() * half_width;
        self.fan(
            [
                (from + side, Vec2::X),
                (from - side, Vec2::NEG_X),
                (to - side, Vec2::NEG_X),
                (to + side, Vec2::X),
            ],
            style,
        );
    }

    /// A line that fades from `head` to nothing at `tail`.
    pub(crate) fn streak(&mut self, head: Vec3, tail: Vec3, half_width: f32, style: SpriteStyle) {
        let side =
            (tail - head).cross(head - self.camera.translation).normalize_or_zero() * half_width;
        self.fan(
            [
                (head + side, Vec2::X),
                (head - side, Vec2::NEG_X),
                (tail - side, vec2(-1.0, 1.0)),
                (tail + side, Vec2::ONE),
            ],
            style,
        );
    }

    /// The camera's right and up.
    pub(crate) fn camera_axes(&self) -> (Vec3, Vec3) {
        (*self.camera.right(), *self.camera.up())
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct SpriteBatchMaterial {}

impl Material for SpriteBatchMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Premultiplied
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

#[derive(Component)]
struct SpriteBatchMesh;

fn spawn_mesh(
    mut commands: Commands,
    mut sprites: ResMut<Sprites>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SpriteBatchMaterial>>,
) {
    let material = MeshMaterial3d(materials.add(SpriteBatchMaterial {}));
    commands.spawn((
        SpriteBatchMesh,
        Mesh3d(meshes.add(take_mesh(&mut sprites))),
        material,
        NoFrustumCulling,
        NotShadowCaster,
    ));
}

fn copy_camera(rig: Res<CameraRig>, exposure: Res<Exposure>, mut sprites: ResMut<Sprites>) {
    sprites.camera = rig.pose;
    sprites.exposure = exposure.0;
}

fn flush(
    mut sprites: ResMut<Sprites>,
    handle: Single<&Mesh3d, With<SpriteBatchMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if let Some(mut mesh) = meshes.get_mut(&handle.0) {
        *mesh = take_mesh(&mut sprites);
    }
}

/// Merges both batches into one mesh, and leaves them empty for the next frame.
fn take_mesh(sprites: &mut Sprites) -> Mesh {
    // The mesh is never empty, so its pipeline is ready long before the first explosion.
    sprites.fan([(Vec3::ZERO, Vec2::ZERO); 3], SpriteStyle::additive(Color::BLACK, 0.0));

    let alpha = std::mem::take(&mut sprites.alpha);
    let additive = std::mem::take(&mut sprites.additive);
    let offset = alpha.positions.len() as u32;
    let mut indices = alpha.indices;
    indices.extend(additive.indices.iter().map(|index| index + offset));

    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            [alpha.positions, additive.positions].concat(),
        )
        // Sprites need no tangents, so that attribute carries the shape.
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, [alpha.shapes, additive.shapes].concat())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, [alpha.uvs, additive.uvs].concat())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, [alpha.colours, additive.colours].concat())
        .with_inserted_indices(Indices::U32(indices))
}
