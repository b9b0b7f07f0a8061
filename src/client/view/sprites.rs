//! Glows, puffs, rings and marks. Any system draws them afresh each frame, as with gizmos, and all
//! of them share one mesh and one material. See `assets/shaders/sprite.wgsl`.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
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

use super::{eye::Exposure, ink::Ink};
use crate::client::{Frame, camera::Lens};

const SHADER: Handle<Shader> = uuid_handle!("7c0a1c1e-5b0e-4a51-9d0c-3f6f1b6c2a02");
/// Marks float this far over the ground, so that they never flicker against it.
pub const LIFT: f32 = 0.025;

pub fn plugin(app: &mut App) {
    let shader =
        Shader::from_wgsl(include_str!("../../../assets/shaders/sprite.wgsl"), "sprite.wgsl");
    app.add_plugins(MaterialPlugin::<SpriteMaterial>::default()).init_resource::<Sprites>();
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .expect("the handle is a UUID");
    app.add_systems(Startup, spawn_sheet).add_systems(
        Update,
        (face_camera.after(Frame::Camera).before(Frame::Show), flush.in_set(Frame::Flush)),
    );
}

#[derive(Default)]
struct Layer {
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    forms: Vec<Vec4>,
    colours: Vec<Vec4>,
    indices: Vec<u32>,
}

/// This frame's sprites.
#[derive(Resource, Default)]
pub struct Sprites {
    /// What covers is drawn before what adds light, so that light is never dimmed.
    layers: [Layer; 2],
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
    /// A fan of triangles from the first corner. Each corner is a position and its place on the sprite.
    pub fn fan(&mut self, corners: impl IntoIterator<Item = (Vec3, Vec2)>, ink: Ink) {
        let layer = &mut self.layers[usize::from(ink.colour.w == 0.0)];
        let first = layer.positions.len() as u32;
        for (position, uv) in corners {
            layer.positions.push(position);
            layer.uvs.push(uv);
        }
        let end = layer.positions.len();
        layer.forms.resize(end, ink.form);
        layer.colours.resize(end, ink.colour * Vec3::splat(self.exposure).extend(1.0));
        layer.indices.extend((first + 2..end as u32).flat_map(|i| [first, i - 1, i]));
    }

    /// An ellipse with these half axes.
    pub fn ellipse(&mut self, centre: Vec3, across: Vec3, along: Vec3, ink: Ink) {
        let corner = |uv: Vec2| (centre + across * uv.x + along * uv.y, uv);
        let hole = ink.form.x * 0.92;
        if hole > 0.5 {
            for (index, &from) in OCTAGON.iter().enumerate() {
                let to = OCTAGON[(index + 1) % 8];
                self.fan([from, to, to * hole, from * hole].map(corner), ink);
            }
        } else if across.length_squared() > 0.1 {
            self.fan(OCTAGON.map(corner), ink);
        } else {
            self.fan(SQUARE.map(corner), ink);
        }
    }

    /// A disc that lies on a surface.
    pub fn flat(&mut self, centre: Vec3, normal: Vec3, radius: f32, ink: Ink) {
        let (across, along) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
        self.ellipse(centre + normal * LIFT, across * radius, along * radius, ink);
    }

    /// A disc that faces the camera. It is drawn where a sphere's near side would be, so that it
    /// does not cut into the ground along a line.
    pub fn facing(&mut self, centre: Vec3, radius: f32, ink: Ink) {
        let distance = centre.distance(self.camera.translation);
        let nearer = 1.0 - (radius * 0.9 / distance).min(0.5);
        let centre = self.camera.translation.lerp(centre, nearer);
        // What comes right up to the camera fades away, and does not fill the picture.
        let ink = ink.faded((distance / radius / 2.0 - 0.5).clamp(0.0, 1.0));
        self.ellipse(
            centre,
            self.camera.right() * radius * nearer,
            self.camera.up() * radius * nearer,
            ink,
        );
    }

    /// A line with soft sides.
    pub fn line(&mut self, from: Vec3, to: Vec3, half_width: f32, ink: Ink) {
        let side =
            (to - from).cross(from - self.camera.translation).normalize_or_zero() * half_width;
        self.fan(
            [
                (from + side, Vec2::X),
                (from - side, Vec2::NEG_X),
                (to - side, Vec2::NEG_X),
                (to + side, Vec2::X),
            ],
            ink,
        );
    }

    /// A line that fades from `head` to nothing at `tail`.
    pub fn streak(&mut self, head: Vec3, tail: Vec3, half_width: f32, ink: Ink) {
        let side =
            (tail - head).cross(head - self.camera.translation).normalize_or_zero() * half_width;
        self.fan(
            [
                (head + side, Vec2::X),
                (head - side, Vec2::NEG_X),
                (tail - side, vec2(-1.0, 1.0)),
                (tail + side, Vec2::ONE),
            ],
            ink,
        );
    }

    /// The camera's right and up.
    pub fn axes(&self) -> (Vec3, Vec3) {
        (*self.camera.right(), *self.camera.up())
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct SpriteMaterial {}

impl Material for SpriteMaterial {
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
struct Sheet;

fn spawn_sheet(
    mut commands: Commands,
    mut sprites: ResMut<Sprites>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SpriteMaterial>>,
) {
    let material = MeshMaterial3d(materials.add(SpriteMaterial {}));
    commands.spawn((
        Sheet,
        Mesh3d(meshes.add(take_mesh(&mut sprites))),
        material,
        NoFrustumCulling,
        NotShadowCaster,
    ));
}

fn face_camera(lens: Res<Lens>, exposure: Res<Exposure>, mut sprites: ResMut<Sprites>) {
    (sprites.camera, sprites.exposure) = (lens.pose, exposure.0);
}

fn flush(
    mut sprites: ResMut<Sprites>,
    sheet: Single<&Mesh3d, With<Sheet>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if let Some(mut mesh) = meshes.get_mut(&sheet.0) {
        *mesh = take_mesh(&mut sprites);
    }
}

fn take_mesh(sprites: &mut Sprites) -> Mesh {
    // The mesh is never empty, so its pipeline is ready long before the first explosion.
    sprites.fan([(Vec3::ZERO, Vec2::ZERO); 3], Ink::light(Color::BLACK, 0.0));
    let [mut all, lights] = std::mem::take(&mut sprites.layers);
    let offset = all.positions.len() as u32;
    all.indices.extend(lights.indices.iter().map(|index| index + offset));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            [all.positions, lights.positions].concat(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, [all.forms, lights.forms].concat())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, [all.uvs, lights.uvs].concat())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, [all.colours, lights.colours].concat())
        .with_inserted_indices(Indices::U32(all.indices))
}
