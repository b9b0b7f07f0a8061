//! The custom material for all solid meshes, with its fog and point lights. See `surface.wgsl`.

use bevy::{
    asset::embedded_asset,
    camera::visibility::NoFrustumCulling,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use strum::{EnumCount, EnumIter, IntoEnumIterator, IntoStaticStr};

use super::{Theme, mesh_builder::FlatMeshBuilder, paint::matte, palette, render_camera::Exposure};
use crate::client::{
    camera::{CameraMode, CameraRig},
    common::FrameSet,
    profile::Quality,
    source::ViewState,
};

pub(crate) const SHADER: &str = "embedded://carom/client/view/surface.wgsl";
/// The unit vector toward the moon, which is the key light.
pub(crate) const MOON_DIRECTION: Vec3 = Vec3::new(-0.48, 0.8, 0.36);
/// Metres past the camera's subject at which the fog begins.
const FOG_START: f32 = 30.0;
/// Metres past the camera's subject at which the fog is opaque.
pub(crate) const FOG_END: f32 = 210.0;
/// Must match `MAX_POINT_LIGHTS` in the shader.
const MAX_POINT_LIGHTS: usize = 8;

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "surface.wgsl");
    app.add_plugins(MaterialPlugin::<SurfaceMaterial>::default())
        .init_resource::<PointLights>()
        .init_resource::<Materials>();

    app.add_systems(Startup, warm_up_pipelines)
        .add_systems(Update, update_atmosphere.in_set(FrameSet::Flush));
}

/// A variant of the shader, selected by the shader def of the same name. Patterns follow the UVs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, EnumIter, EnumCount, IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum MaterialKind {
    #[default]
    Plain,
    Tiles,
    Stripes,
    /// Plain, and far away.
    Distant,
    /// Far away, with a window in each unit square, some of them lit.
    Windows,
    /// Ignores the fog, and is mixed with the sky's colour by its paint's opacity.
    Celestial,
    /// Like `Celestial`, but drawn after all other solid meshes.
    #[strum(serialize = "CELESTIAL")]
    Sky,
}

impl MaterialKind {
    /// Far meshes get no shadows or point lights, and are drawn last so that the depth test culls
    /// their hidden parts.
    fn is_far(self) -> bool {
        !matches!(self, Self::Plain | Self::Tiles | Self::Stripes)
    }
}

/// One material for each [`MaterialKind`], which all meshes share.
#[derive(Resource)]
pub(crate) struct Materials([Handle<SurfaceMaterial>; MaterialKind::COUNT]);

impl Materials {
    pub(crate) fn get(&self, kind: MaterialKind) -> MeshMaterial3d<SurfaceMaterial> {
        MeshMaterial3d(self.0[kind as usize].clone())
    }
}

impl FromWorld for Materials {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<SurfaceMaterial>>();
        Self(std::array::from_fn(|_| materials.add(SurfaceMaterial::default())))
    }
}

/// This frame's point lights. Any system may push one, and the strongest are drawn.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct PointLights(Vec<FrameLight>);

/// A point light that lasts for one frame.
pub(crate) struct FrameLight {
    pub position: Vec3,
    pub range: f32,
    pub colour: LinearRgba,
}

impl FrameLight {
    fn strength(&self) -> f32 {
        self.range * self.colour.luminance()
    }
}

#[derive(Asset, TypePath, AsBindGroup, Debug, Clone, Default, PartialEq)]
#[bind_group_data(SurfaceMaterialKey)]
pub(crate) struct SurfaceMaterial {
    #[uniform(0)]
    atmosphere: Atmosphere,
    key: SurfaceMaterialKey,
}

/// The uniform of the same name in `surface.wgsl`, where the fields are described.
#[derive(ShaderType, Debug, Clone, Default, PartialEq)]
struct Atmosphere {
    zenith: Vec3,
    fog_start: f32,
    horizon: Vec3,
    fog_end: f32,
    moon: Vec3,
    light_count: u32,
    glow: Vec3,
    exposure: f32,
    altitude: Vec3,
    lights: [Vec4; 2 * MAX_POINT_LIGHTS],
}

/// What the pipeline is specialised on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct SurfaceMaterialKey {
    kind: MaterialKind,
    /// Whether to compute shadows and point lights for each fragment.
    lit: bool,
}

impl From<&SurfaceMaterial> for SurfaceMaterialKey {
    fn from(surface: &SurfaceMaterial) -> Self {
        surface.key
    }
}

impl Material for SurfaceMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// Sets only the draw order: opaque, then masked, then blended. Nothing is really masked or
    /// blended.
    fn alpha_mode(&self) -> AlphaMode {
        match self.key.kind {
            MaterialKind::Sky => AlphaMode::Blend,
            kind if kind.is_far() => AlphaMode::Mask(0.0),
            _ => AlphaMode::Opaque,
        }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let SurfaceMaterialKey { kind, lit } = key.bind_group_data;
        let plain =
            matches!(kind, MaterialKind::Distant | MaterialKind::Celestial | MaterialKind::Sky);
        let defs = [Some(<&str>::from(kind)), plain.then_some("PLAIN"), lit.then_some("LIT")]
            .into_iter()
            .flatten()
            .map(Into::into);
        descriptor.vertex.shader_defs.extend(defs.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(defs);
            for target in fragment.targets.iter_mut().flatten() {
                target.blend = None;
            }
        }
        Ok(())
    }
}

/// Spawns a degenerate triangle with each material, so that no pipeline is compiled during play.
fn warm_up_pipelines(
    mut commands: Commands,
    materials: Res<Materials>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let mut builder = FlatMeshBuilder::default();
    builder.face(&[Vec3::ZERO; 3], matte(Color::BLACK));
    let mesh = meshes.add(builder.finish());
    for kind in MaterialKind::iter() {
        commands.spawn((Mesh3d(mesh.clone()), materials.get(kind), NoFrustumCulling));
    }
}

fn update_atmosphere(
    view: Res<ViewState>,
    exposure: Res<Exposure>,
    quality: Res<Quality>,
    rig: Res<CameraRig>,
    handles: Res<Materials>,
    mut lights: ResMut<PointLights>,
    mut materials: ResMut<Assets<SurfaceMaterial>>,
) {
    // Quantised, so that a moving camera does not rewrite the materials in every frame.
    let subject_distance = (rig.distance / 16.0).ceil() * 16.0;
    let theme = Theme::of(&view.level);
    let (altitude, glow_strength) = if rig.mode == CameraMode::Chase {
        (vec3(0.0, 2.6, 0.12), 0.3)
    } else if theme.look().has_horizon {
        (vec3(0.8, 0.0, 0.3), 0.16)
    } else {
        (vec3(0.7, 0.0, 0.2), 0.0)
    };
    let mut atmosphere = Atmosphere {
        zenith: palette::ZENITH.to_linear().to_vec3(),
        horizon: theme.horizon.to_linear().to_vec3(),
        glow: theme.glow.to_linear().to_vec3() * glow_strength,
        exposure: exposure.0,
        altitude,
        fog_start: subject_distance + FOG_START,
        fog_end: subject_distance + FOG_END,
        moon: MOON_DIRECTION,
        ..default()
    };

    let lit = *quality > Quality::Low;
    if lit {
        lights.sort_by(|a, b| b.strength().total_cmp(&a.strength()));
        for (slot, light) in atmosphere.lights.chunks_exact_mut(2).zip(lights.iter()) {
            slot.copy_from_slice(&[light.position.extend(light.range), light.colour.to_vec4()]);
            atmosphere.light_count += 1;
        }
    }
    lights.clear();

    for (kind, handle) in MaterialKind::iter().zip(&handles.0) {
        let wanted = SurfaceMaterial {
            atmosphere: atmosphere.clone(),
            key: SurfaceMaterialKey { kind, lit: lit && !kind.is_far() },
        };
        if materials.get(handle) != Some(&wanted)
            && let Some(mut material) = materials.get_mut(handle)
        {
            *material = wanted;
        }
    }
}
