//! Procedural models for each kind of thing, with a mesh cache that lasts for one round.

mod ball;
#[deny(clippy::wildcard_enum_match_arm)]
mod enemies;
#[deny(clippy::wildcard_enum_match_arm)]
mod flyers;
mod look;
#[deny(clippy::wildcard_enum_match_arm)]
mod machine_parts;
mod props;
#[deny(clippy::wildcard_enum_match_arm)]
mod switches;
mod tanks;
#[deny(clippy::wildcard_enum_match_arm)]
mod weapons;

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

pub(crate) use flyers::flyer_look;
pub(crate) use look::{
    BounceEffect, FlyerAnimation, FlyerLook, Glow, GroundWarning, Muzzle, ShotLook, WeaponLook,
};
pub(crate) use machine_parts::FLUSH_LIFT;
pub(crate) use props::prop;
pub(crate) use weapons::{shot_look, weapon_look};

use super::{
    material::{MaterialKind, Materials, SurfaceMaterial},
    mesh_builder::FlatMeshBuilder,
    paint::matte,
    palette,
};
use crate::{
    data::{Kind, level::Look},
    sim::{Seat, Side, Thing},
};

/// A piece of a model that is moved or hidden on its own. Each is a child entity.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Body,
    Turret,
    Barrel,
    /// The blades of a fan.
    Rotor,
    /// The cracks that a ball or a tile shows from this many quarters of damage on.
    Cracks(u8),
    /// One of the two frames of an invader's walk. `true` is the second.
    Pose(bool),
    /// The lamp of a switch. `true` is lit.
    Lamp(bool),
}

/// Everything that determines a mesh.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MeshKey {
    part: Part,
    kind: Kind,
    piece_of: Option<Kind>,
    seat: Option<Seat>,
    side: Option<Side>,
    look: Option<Look>,
    /// In millimetres.
    size: IVec3,
}

impl MeshKey {
    fn is_striped(self) -> bool {
        matches!(self.kind, Kind::Box | Kind::LooseBox | Kind::Barrel)
            || matches!(self.look, Some(Look::Hazard | Look::Door))
    }

    fn build(self) -> FlatMeshBuilder {
        let Self { part, kind, piece_of, seat, side, look, size } = self;
        let owner = palette::owner(seat, side);
        let seat = seat.unwrap_or(Seat::One);
        let size = size.as_vec3() / 1000.0;

        let mut mesh_builder = if self.is_striped() {
            FlatMeshBuilder::for_stripes()
        } else {
            FlatMeshBuilder::default()
        };
        let builder = &mut mesh_builder;
        match kind {
            Kind::Tank => tanks::player(builder, part, seat, palette::side(side)),
            Kind::Enemy(enemy) => enemies::enemy(builder, part, enemy),
            Kind::Flyer(flyer) => flyers::flyer(builder, part, flyer),
            Kind::Ship => flyers::ship(builder, seat),
            Kind::Jet => flyers::jet(builder, seat),
            Kind::Pickup(pickup) => weapons::pickup(builder, pickup),
            Kind::Ball | Kind::Orb => ball::ball(builder, part, seat),
            Kind::Shot(shot) => weapons::shot(builder, shot, owner),
            Kind::Sphere | Kind::Slab | Kind::Cylinder => {
                machine_parts::part(builder, part, kind, look.unwrap_or_default(), size)
            }
            Kind::Plate | Kind::Target => switches::switch(builder, part, kind, size),
            _ => match piece_of {
                Some(whole) => {
                    builder.cuboid(Vec3::ZERO, size, matte(palette::debris(whole)).shade(0.8))
                }
                None => prop(builder, kind, size),
            },
        }
        mesh_builder
    }
}

/// The triangles of a kind's model as seen from the front and a little above, furthest first.
pub(crate) fn icon_triangles(kind: Kind) -> Vec<([Vec2; 3], Color)> {
    let size = (kind.default_size() * 1000.0).as_ivec3();
    let model = MeshKey {
        part: parts(kind)[0],
        kind,
        piece_of: None,
        seat: None,
        side: None,
        look: None,
        size,
    }
    .build();

    let rotation = Quat::from_euler(EulerRot::XYZ, 0.3, 0.3, 0.0);
    let mut triangles: Vec<_> = model
        .shaded_triangles()
        .map(|(corners, colour)| (corners.map(|corner| rotation * corner), colour))
        .collect();

    // Back-face culling, and then a depth sort.
    triangles.retain(|([a, b, c], _)| (b - a).cross(c - a).z > 0.0);
    let depth = |corners: &[Vec3; 3]| corners.iter().sum::<Vec3>().z;
    triangles.sort_by(|a, b| depth(&a.0).total_cmp(&depth(&b.0)));
    triangles.into_iter().map(|(corners, colour)| (corners.map(Vec3::truncate), colour)).collect()
}

#[derive(Resource, Default)]
pub(crate) struct MeshCache(HashMap<MeshKey, Handle<Mesh>>);

/// Gets the mesh and material of a part, building the mesh on first use.
#[derive(SystemParam)]
pub(crate) struct Models<'w> {
    cache: ResMut<'w, MeshCache>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: Res<'w, Materials>,
}

/// The size at which a thing's model is built. It is scaled from there to the thing's own.
pub(crate) fn built_size(thing: &Thing) -> Vec3 {
    match thing.kind {
        Kind::Box | Kind::Platform | Kind::Checkpoint | Kind::Gate | Kind::Goal => thing.size,
        kind if kind.is_part() || kind.is_switch() => thing.size,
        Kind::Enemy(_) => Kind::Tank.default_size(),
        Kind::Orb => Kind::Ball.default_size(),
        kind => kind.default_size(),
    }
}

/// The parts of a thing's model.
pub(crate) fn parts_of(thing: &Thing) -> &'static [Part] {
    match thing.part.map(|part| part.look) {
        Some(Look::Tile) => &[Part::Body, Part::Cracks(1), Part::Cracks(2), Part::Cracks(3)],
        Some(Look::Fan) => &[Part::Body, Part::Rotor],
        _ => parts(thing.kind),
    }
}

fn parts(kind: Kind) -> &'static [Part] {
    match kind {
        Kind::Tank | Kind::Enemy(_) => &[Part::Body, Part::Turret, Part::Barrel],
        Kind::Flyer(flyer) if flyer_look(flyer).animation == FlyerAnimation::Walk => {
            &[Part::Pose(false), Part::Pose(true)]
        }
        Kind::Ball | Kind::Orb => &[Part::Body, Part::Cracks(1), Part::Cracks(2), Part::Cracks(3)],
        Kind::Plate | Kind::Target => &[Part::Body, Part::Lamp(false), Part::Lamp(true)],
        _ => &[Part::Body],
    }
}

impl Models<'_> {
    pub(crate) fn get(
        &mut self,
        thing: &Thing,
        part: Part,
    ) -> (Mesh3d, MeshMaterial3d<SurfaceMaterial>) {
        let Thing { kind, piece_of, seat, side, firer, .. } = *thing;
        let key = MeshKey {
            part,
            kind,
            piece_of,
            seat: seat.or(firer),
            side,
            look: thing.part.map(|part| part.look),
            size: (built_size(thing) * 1000.0).round().as_ivec3(),
        };
        let mesh = self.cache.0.entry(key).or_insert_with(|| self.meshes.add(key.build().finish()));
        let material = if key.is_striped() { MaterialKind::Stripes } else { MaterialKind::Plain };
        (Mesh3d(mesh.clone()), self.materials.get(material))
    }
}
