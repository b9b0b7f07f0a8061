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
        let size = built_size(thing);
        let striped = matches!(kind, Kind::Box | Kind::LooseBox | Kind::Barrel);
        let recipe = Recipe { part, kind, piece_of, seat, side, size: (size * 1000.0).as_ivec3() };
        let mesh = self.catalogue.0.entry(recipe).or_insert_with(|| {
            let mut shaper = if striped { Shaper::for_stripes() } else { Shaper::default() };
            match (kind, piece_of) {
                (Kind::Tank, _) => {
                    tanks::player(&mut shaper, part, seat.unwrap_or(Seat::One), palette::side(side))
                }
                (Kind::Enemy(enemy), _) => enemies::enemy(&mut shaper, part, enemy),
                (Kind::Flyer(flyer), _) => arcade::flyer(&mut shaper, part, flyer),
                (Kind::Ship, _) => arcade::ship(&mut shaper, seat.unwrap_or(Seat::One)),
                (Kind::Jet, _) => arcade::jet(&mut shaper, seat.unwrap_or(Seat::One)),
                (Kind::Pickup(pickup), _) => shots::token(&mut shaper, pickup),
                (Kind::Ball | Kind::Orb, _) => {
                    ball::ball(&mut shaper, part, seat.unwrap_or(Seat::One))
                }
                (Kind::Shot(shot), _) => shots::shot(&mut shaper, shot, palette::side(side)),
                (_, Some(whole)) => {
                    shaper.brick(Vec3::ZERO, size, matt(palette::rubble(whole)).shade(0.8))
                }
                _ => prop(&mut shaper, kind, size),
            }
            self.meshes.add(shaper.finish())
        });
        (
            Mesh3d(mesh.clone()),
            self.finishes.get(if striped { Finish::Stripes } else { Finish::Plain }),
        )
    }

    /// Lets go of every mesh.
    pub fn forget(&mut self) {
        self.catalogue.0.clear();
    }
}
