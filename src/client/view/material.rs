//! The game's own surface material. See `assets/shaders/surface.wgsl`.

use bevy::{
    asset::uuid_handle,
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

use super::{
    eye::Exposure,
    paint::matt,
    palette::{self, Theme},
    shaper::Shaper,
};
use crate::{
    client::{
        Frame, Quality, Session,
        camera::{Lens, Shot},
    },
    data::level::Mode,
};

const SHADER: Handle<Shader> = uuid_handle!("7c0a1c1e-5b0e-4a51-9d0c-3f6f1b6c2a01");
/// Toward the moon.
pub const MOON: Vec3 = Vec3::new(-0.48, 0.8, 0.36);
/// How far past the subject the fog begins and becomes total.
pub const FOG: (f32, f32) = (30.0, 210.0);
pub const MAX_LAMPS: usize = 8;

pub fn plugin(app: &mut App) {
    let shader =
        Shader::from_wgsl(include_str!("../../../assets/shaders/surface.wgsl"), "surface.wgsl");
    app.add_plugins(MaterialPlugin::<Surface>::default())
        .init_resource::<Lamps>()
        .init_resource::<Finishes>();
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .expect("the handle is a UUID");
    app.add_systems(Startup, warm_up).add_systems(Update, update_atmosphere.in_set(Frame::Flush));
}

/// The pattern on a mesh, laid out by its UVs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, EnumIter, EnumCount, IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Finish {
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

impl Finish {
    /// What is far away takes no shadows or lamps, and is drawn last so that hidden parts cost nothing.
    fn is_far(self) -> bool {
        !matches!(self, Self::Plain | Self::Tiles | Self::Stripes)
    }
}

/// The one material of each finish, which all meshes share.
#[derive(Resource)]
pub struct Finishes([Handle<Surface>; Finish::COUNT]);

impl Finishes {
    pub fn get(&self, finish: Finish) -> MeshMaterial3d<Surface> {
        MeshMaterial3d(self.0[finish as usize].clone())
    }
}

impl FromWorld for Finishes {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<Surface>>();
        Self(std::array::from_fn(|_| materials.add(Surface::default())))
    }
}

/// This frame's point lights, each a position, a reach and a colour.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Lamps(Vec<(Vec3, f32, LinearRgba)>);

#[derive(Asset, TypePath, AsBindGroup, Debug, Clone, Default, PartialEq)]
#[bind_group_data(Variant)]
pub struct Surface {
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
    lamps: [Vec4; 2 * MAX_LAMPS],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    finish: Finish,
    lit: bool,
}

impl From<&Surface> for Variant {
    fn from(surface: &Surface) -> Self {
        surface.variant
    }
}

impl Material for Surface {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// Only for the order of drawing: opaque, masked, blended. Nothing is really masked or blended.
    fn alpha_mode(&self) -> AlphaMode {
        match self.variant.finish {
            Finish::Sky => AlphaMode::Blend,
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
        let plain = matches!(finish, Finish::Distant | Finish::Celestial | Finish::Sky);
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
fn warm_up(mut commands: Commands, finishes: Res<Finishes>, mut meshes: ResMut<Assets<Mesh>>) {
    let mut shaper = Shaper::default();
    shaper.face(&[Vec3::ZERO; 3], matt(Color::BLACK));
    let speck = meshes.add(shaper.finish());
    for finish in Finish::iter() {
        commands.spawn((Mesh3d(speck.clone()), finishes.get(finish), NoFrustumCulling));
    }
}

fn update_atmosphere(
    session: Res<Session>,
    exposure: Res<Exposure>,
    quality: Res<Quality>,
    lens: Res<Lens>,
    finishes: Res<Finishes>,
    mut lamps: ResMut<Lamps>,
    mut materials: ResMut<Assets<Surface>>,
) {
    // In coarse steps, so that a moving camera does not rewrite the materials in every frame.
    let subject = (lens.distance / 16.0).ceil() * 16.0;
    let theme = Theme::from(&*session);
    let (altitude, glow) = match (lens.shot, theme.mode) {
        (Shot::Chase, _) => (vec3(0.0, 2.6, 0.12), 0.3),
        (_, Mode::Skyline | Mode::Invaders) => (vec3(0.8, 0.0, 0.3), 0.16),
        _ => (vec3(0.7, 0.0, 0.2), 0.0),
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
    lamps.sort_by(|a, b| (b.1 * b.2.luminance()).total_cmp(&(a.1 * a.2.luminance())));
    for (slot, (position, reach, colour)) in
        atmosphere.lamps.chunks_exact_mut(2).zip(lamps.drain(..).filter(|_| lit))
    {
        slot.copy_from_slice(&[position.extend(reach), colour.to_vec4()]);
        atmosphere.lamp_count += 1;
    }
    for (finish, handle) in Finish::iter().zip(&finishes.0) {
        let wanted = Surface {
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
