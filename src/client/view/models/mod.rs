//! The game's models, built in code and kept for as long as a round lasts.

mod arcade;
mod ball;
mod enemies;
mod props;
mod shots;
mod tanks;

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

pub use props::prop;

use super::{
    material::{Finish, Finishes, Surface},
    paint::matt,
    palette,
    shaper::Shaper,
};
use crate::{
    data::{Flyer, Kind},
    sim::{Seat, Side, Thing},
};

/// A piece of a model that moves or shows by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Body,
    Turret,
    Barrel,
    /// The cracks that a ball shows from this many quarters of damage on.
    Cracks(u8),
    /// One of the two poses that a monster steps between.
    Pose(bool),
}

/// All that decides a mesh.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Recipe {
    part: Part,
    kind: Kind,
    piece_of: Option<Kind>,
    seat: Option<Seat>,
    side: Option<Side>,
    /// In millimetres.
    size: IVec3,
}

impl Recipe {
    fn is_striped(self) -> bool {
        matches!(self.kind, Kind::Box | Kind::LooseBox | Kind::Barrel)
    }

    fn build(self) -> Shaper {
        let Self { part, kind, piece_of, seat, side, size } = self;
        let (seat, size) = (seat.unwrap_or(Seat::One), size.as_vec3() / 1000.0);
        let mut built = if self.is_striped() { Shaper::for_stripes() } else { Shaper::default() };
        let shaper = &mut built;
        match (kind, piece_of) {
            (Kind::Tank, _) => tanks::player(shaper, part, seat, palette::side(side)),
            (Kind::Enemy(enemy), _) => enemies::enemy(shaper, part, enemy),
            (Kind::Flyer(flyer), _) => arcade::flyer(shaper, part, flyer),
            (Kind::Ship, _) => arcade::ship(shaper, seat),
            (Kind::Jet, _) => arcade::jet(shaper, seat),
            (Kind::Pickup(pickup), _) => shots::token(shaper, pickup),
            (Kind::Ball | Kind::Orb, _) => ball::ball(shaper, part, seat),
            (Kind::Shot(shot), _) => shots::shot(shaper, shot, palette::side(side)),
            (_, Some(whole)) => {
                shaper.brick(Vec3::ZERO, size, matt(palette::rubble(whole)).shade(0.8))
            }
            _ => prop(shaper, kind, size),
        }
        built
    }
}

/// The triangles of a kind's model as seen from the front and a little above, furthest first.
pub fn portrait(kind: Kind) -> Vec<([Vec2; 3], Color)> {
    let size = (kind.default_size() * 1000.0).as_ivec3();
    let model =
        Recipe { part: parts(kind)[0], kind, piece_of: None, seat: None, side: None, size }.build();
    let turn = Quat::from_euler(EulerRot::XYZ, 0.3, 0.3, 0.0);
    let mut facets: Vec<_> = model
        .facets()
        .map(|(corners, colour)| (corners.map(|corner| turn * corner), colour))
        .collect();
    facets.retain(|([a, b, c], _)| (b - a).cross(c - a).z > 0.0);
    let depth = |corners: &[Vec3; 3]| corners.iter().sum::<Vec3>().z;
    facets.sort_by(|a, b| depth(&a.0).total_cmp(&depth(&b.0)));
    facets.into_iter().map(|(corners, colour)| (corners.map(Vec3::truncate), colour)).collect()
}

#[derive(Resource, Default)]
pub struct Catalogue(HashMap<Recipe, Handle<Mesh>>);

/// Hands out meshes, building each the first time that it is asked for.
#[derive(SystemParam)]
pub struct Models<'w> {
    catalogue: ResMut<'w, Catalogue>,
    meshes: ResMut<'w, Assets<Mesh>>,
    finishes: Res<'w, Finishes>,
}

/// The size at which a thing's model is built. It is scaled from there to the thing's own.
pub fn built_size(thing: &Thing) -> Vec3 {
    match thing.kind {
        Kind::Box | Kind::Platform | Kind::Checkpoint | Kind::Gate | Kind::Goal => thing.size,
        Kind::Enemy(_) => Kind::Tank.default_size(),
        Kind::Orb => Kind::Ball.default_size(),
        kind => kind.default_size(),
    }
}

/// The parts of a kind of thing.
pub fn parts(kind: Kind) -> &'static [Part] {
    match kind {
        Kind::Tank | Kind::Enemy(_) => &[Part::Body, Part::Turret, Part::Barrel],
        Kind::Flyer(Flyer::Crab | Flyer::Squid | Flyer::Brute | Flyer::Diver) => {
            &[Part::Pose(false), Part::Pose(true)]
        }
        Kind::Ball | Kind::Orb => &[Part::Body, Part::Cracks(1), Part::Cracks(2), Part::Cracks(3)],
        _ => &[Part::Body],
    }
}

impl Models<'_> {
    pub fn get(&mut self, thing: &Thing, part: Part) -> (Mesh3d, MeshMaterial3d<Surface>) {
        let Thing { kind, piece_of, seat, side, .. } = *thing;
        let recipe = Recipe {
            part,
            kind,
            piece_of,
            seat,
            side,
            size: (built_size(thing) * 1000.0).round().as_ivec3(),
        };
        let mesh = self
            .catalogue
            .0
            .entry(recipe)
            .or_insert_with(|| self.meshes.add(recipe.build().finish()));
        (
            Mesh3d(mesh.clone()),
            self.finishes.get(if recipe.is_striped() { Finish::Stripes } else { Finish::Plain }),
        )
    }

    /// Lets go of every mesh.
    pub fn forget(&mut self) {
        self.catalogue.0.clear();
    }
}
