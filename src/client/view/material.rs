//! The game's own surface material. See `surface.wgsl`.

use crate::client::source::ViewState;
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

use super::{Theme, mesh_builder::MeshBuilder, paint::matt, palette, render_camera::Exposure};
use crate::client::{
    camera::{CameraMode, CameraRig},
    common::FrameSet,
    profile::Quality,
};

pub(crate) const SHADER: &str = "embedded://carom/client/view/surface.wgsl";
/// Toward the moon.
pub(crate) const MOON: Vec3 = Vec3::new(-0.48, 0.8, 0.36);
/// How far past the subject the fog begins and becomes total.
pub(crate) const FOG: (f32, f32) = (30.0, 210.0);
pub(crate) const MAX_LAMPS: usize = 8;

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "surface.wgsl");
    app.add_plugins(MaterialPlugin::<SurfaceMaterial>::default())
        .init_resource::<PointLights>()
        .init_resource::<Materials>();

    app.add_systems(Startup, warm_up)
        .add_systems(Update, update_atmosphere.in_set(FrameSet::Flush));
}

/// The pattern on a mesh, laid out by its UVs.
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
    /// Beyond the fog. It shows through the sky as much as its paint is clear.
    Celestial,
    /// As that, and drawn after all else that is solid.
    #[strum(serialize = "CELESTIAL")]
    Sky,
}

impl MaterialKind {
    /// What is far away takes no shadows or lamps, and is drawn last so that hidden parts cost nothing.
    fn is_far(self) -> bool {
        !matches!(self, Self::Plain | Self::Tiles | Self::Stripes)
    }
}

/// The one material of each finish, which all meshes share.
#[derive(Resource)]
pub(crate) struct Materials([Handle<SurfaceMaterial>; MaterialKind::COUNT]);

impl Materials {
    pub(crate) fn get(&self, finish: MaterialKind) -> MeshMaterial3d<SurfaceMaterial> {
        MeshMaterial3d(self.0[finish as usize].clone())
    }
}

impl FromWorld for Materials {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<SurfaceMaterial>>();
        Self(std::array::from_fn(|_| materials.add(SurfaceMaterial::default())))
    }
}

/// This frame's point lights, each a position, a reach and a colour.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct PointLights(Vec<(Vec3, f32, LinearRgba)>);

#[derive(Asset, TypePath, AsBindGroup, Debug, Clone, Default, PartialEq)]
#[bind_group_data(Variant)]
pub(crate) struct SurfaceMaterial {
    #[uniform(0)]
    atmosphere: Atmosphere,
    variant: Variant,
}

#[derive(ShaderType, Debug, Clone, Default, PartialEq)]
struct Atmosphere {
    zenith: Vec3,
    fog_start: f32,
    horizon: Vec3,
    fog_end: f32,
    moon: Vec3,
    lamp_count: u32,
    glow: Vec3,
    exposure: f32,
    altitude: Vec3,
    lights: [Vec4; 2 * MAX_LAMPS],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    finish: MaterialKind,
    lit: bool,
}

impl From<&SurfaceMaterial> for Variant {
    fn from(surface: &SurfaceMaterial) -> Self {
        surface.variant
    }
}

impl Material for SurfaceMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// Only for the order of drawing: opaque, masked, blended. Nothing is really masked or blended.
    fn alpha_mode(&self) -> AlphaMode {
        match self.variant.finish {
            MaterialKind::Sky => AlphaMode::Blend,
            finish if finish.is_far() => AlphaMode::Mask(0.0),
            _ => AlphaMode::Opaque,
        }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Variant { finish, lit } = key.bind_group_data;
        let plain =
            matches!(finish, MaterialKind::Distant | MaterialKind::Celestial | MaterialKind::Sky);
        let defs = [Some(<&str>::from(finish)), plain.then_some("PLAIN"), lit.then_some("LIT")]
            .into_iter()
            .flatten()
            .map(Into::into);
        descriptor.vertex.shader_defs.extend(defs.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(defs);
            fragment.targets.iter_mut().flatten().for_each(|target| target.blend = None);
        }
        Ok(())
    }
}

/// A triangle of no size in each finish is always drawn, so that no pipeline is first built in play.
fn warm_up(mut commands: Commands, materials: Res<Materials>, mut meshes: ResMut<Assets<Mesh>>) {
    let mut builder = MeshBuilder::default();
    builder.face(&[Vec3::ZERO; 3], matt(Color::BLACK));
    let speck = meshes.add(builder.finish());
    for finish in MaterialKind::iter() {
        commands.spawn((Mesh3d(speck.clone()), materials.get(finish), NoFrustumCulling));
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
    // In coarse steps, so that a moving camera does not rewrite the materials in every frame.
    let subject = (rig.distance / 16.0).ceil() * 16.0;
    let theme = Theme::of(&view.level);
    let (altitude, glow) = if rig.mode == CameraMode::Chase {
        (vec3(0.0, 2.6, 0.12), 0.3)
    } else if theme.look().has_horizon {
        (vec3(0.8, 0.0, 0.3), 0.16)
    } else {
        (vec3(0.7, 0.0, 0.2), 0.0)
    };
    let mut atmosphere = Atmosphere {
        zenith: palette::ZENITH.to_linear().to_vec3(),
        horizon: theme.horizon.to_linear().to_vec3(),
        glow: theme.glow.to_linear().to_vec3() * glow,
        exposure: exposure.0,
        altitude,
        fog_start: subject + FOG.0,
        fog_end: subject + FOG.1,
        moon: MOON,
        ..default()
    };
    let lit = *quality > Quality::Low;
    lights.sort_by(|a, b| (b.1 * b.2.luminance()).total_cmp(&(a.1 * a.2.luminance())));
    for (slot, (position, reach, colour)) in
        atmosphere.lights.chunks_exact_mut(2).zip(lights.drain(..).filter(|_| lit))
    {
        slot.copy_from_slice(&[position.extend(reach), colour.to_vec4()]);
        atmosphere.lamp_count += 1;
    }
    for (finish, handle) in MaterialKind::iter().zip(&handles.0) {
        let wanted = SurfaceMaterial {
            atmosphere: atmosphere.clone(),
            variant: Variant { finish, lit: lit && !finish.is_far() },
        };
        if materials.get(handle) != Some(&wanted)
            && let Some(mut material) = materials.get_mut(handle)
        {
            *material = wanted;
        }
    }
}
