//! Shots that use what is near the target: a barrel to set off, a boulder to send, a ledge to push it over.

use bevy::prelude::*;

use super::{aiming::AimSolver, steering::is_drop};
use crate::{
    data::{Kind, Lob, Projectile, Shot},
    sim::{CollisionLayer, LayerMask, Thing},
};

/// A barrel is worth a shot if the target is within this share of its blast radius.
const BARREL_REACH: f32 = 0.6;
/// A boulder is worth a grenade if the target is within this many metres of it.
const BOULDER_REACH: f32 = 7.0;
/// A faster target will be gone before the boulder gets there.
const MAX_TARGET_SPEED: f32 = 1.5;
/// About how far a grenade throws a tank.
const THROW_DISTANCE: f32 = 3.5;

impl AimSolver<'_> {
    /// The aim at a barrel whose blast would hurt the target and not this tank.
    pub(super) fn at_barrel(self, speed: f32) -> Option<Vec3> {
        let Self { me, target, view, .. } = self;
        let radius = view.tuning.barrel.blast_radius;
        let is_useful = |thing: &Thing| {
            thing.kind == Kind::Barrel
                && thing.spent == 0.0
                && thing.position.distance(target.position) - target.size.x / 2.0
                    < radius * BARREL_REACH
                && view
                    .spatial
                    .raycast(thing.position, target.position, LayerMask::SCENERY)
                    .is_none()
        };
        // One barrel may set off a chain that ends beside this tank.
        let is_beside_me = |barrel: &Thing| barrel.position.distance(me.position) < radius + 1.5;
        if !target.kind.is_vehicle() || view.snapshot.all(Kind::Barrel).any(is_beside_me) {
            return None;
        }
        let barrel = view.snapshot.nearest(target, is_useful)?;
        AimSolver { target: barrel, ..self }.straight(speed)
    }

    /// Where to land a lob, relative to the target and in its widths, so that the blast pushes it
    /// toward a drop. `forward` is the direction of the throw.
    pub(super) fn toward_ledge(self, forward: Vec3) -> Option<Vec3> {
        let can_be_thrown = match self.target.kind {
            Kind::Enemy(enemy) => enemy.def(self.view.tuning).range_fraction.is_some(),
            kind => kind == Kind::Tank,
        };
        if !can_be_thrown {
            return None;
        }
        let centre = self.target.position;
        let leads_to_drop = |&direction: &Vec3| {
            let landing = centre + direction * THROW_DISTANCE;
            is_drop(landing, self.view)
                && self.view.spatial.raycast(centre, landing, LayerMask::SCENERY).is_none()
        };
        let side = forward.cross(Vec3::Y);
        let direction =
            [forward, (forward + side).normalize_or_zero(), (forward - side).normalize_or_zero()]
                .into_iter()
                .find(leads_to_drop)?;
        Some(direction * -0.4)
    }

    /// The aim for a grenade that goes off just behind a boulder, and sends it at the target.
    pub(super) fn behind_boulder(self, shot: Shot, lob: Lob) -> Option<Vec3> {
        let Self { target, view, .. } = self;
        let def = shot.def(view.tuning);
        if !self.is_about_to_fire || target.velocity.length() > MAX_TARGET_SPEED {
            return None;
        }
        let (Some(Projectile::Bouncing(_)), Some(blast)) = (def.projectile(), def.blast) else {
            return None;
        };
        let is_useful = |thing: &Thing| {
            thing.kind == Kind::Sphere
                && thing.layer() == CollisionLayer::Prop
                && thing.size.x > target.size.x / 2.0
                && thing.velocity.length() < MAX_TARGET_SPEED
                && thing.position.distance(target.position) < BOULDER_REACH
                && view
                    .spatial
                    .raycast(thing.position, target.position, LayerMask::SCENERY)
                    .is_none()
        };
        let boulder = view.snapshot.nearest(target, is_useful)?;
        let direction = (target.position - boulder.position).xz().normalize_or_zero();
        let wanted = boulder.position.xz() - direction * (boulder.size.x / 2.0 + 0.6);
        let origin = self.origin();
        if wanted.distance(origin.xz()) < blast.radius + 1.0 {
            return None;
        }

        // A grenade bounces on from where it lands, so each try corrects the aim by the last one's miss.
        let mut aim = origin.xz().lerp(wanted, 0.8);
        for _ in 0..3 {
            let point = aim.extend(boulder.foot().y).xzy();
            let throw = lob.solve(origin, point, view.tuning);
            let end = throw
                .predict_among(shot, view.spatial, &view.snapshot.things, view.tuning)
                .path
                .last()?
                .xz();
            let push = boulder.position.xz() - end;
            let miss = push.normalize_or_zero().perp_dot(direction).abs()
                * boulder.position.distance(target.position);
            if end.distance(wanted) < 0.7 && miss < (boulder.size.x + target.size.x) * 0.3 {
                return Some(point + self.error);
            }
            aim += (wanted - end) * 0.8;
        }
        None
    }
}
