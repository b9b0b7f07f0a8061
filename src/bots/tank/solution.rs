//! The point to aim at with each kind of weapon, if a shot would get there.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    bots::Sight,
    data::{Kind, Shot, Weapon},
    sim::{
        Layers, Lob, Thing, heading,
        vehicles::muzzle,
        weapons::{Delivery, Spec},
    },
};

/// Straight segments in which an arc is checked for obstacles.
const ARC_SEGMENTS: u8 = 6;
/// A moving target is led by this share of its travel, since it seldom holds its course.
const LEAD: f32 = 0.8;
/// Directions tried in one look for a bank shot.
const BANK_TRIES: u8 = 20;

/// One tank's attempt on one target.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub me: &'a Thing,
    pub target: &'a Thing,
    /// How far off the aim will be.
    pub slip: Vec3,
    /// A yaw to begin the search for a bank shot at.
    pub hunch: f32,
    pub sight: Sight<'a>,
}

impl Attempt<'_> {
    pub fn solve(self, weapon: Weapon) -> Option<Vec3> {
        let Self { me, target, sight, .. } = self;
        let within =
            |range: f32| me.position.distance(target.position) - target.size.x / 2.0 < range;
        match Spec::of(weapon, 0, sight.tuning).delivery {
            Delivery::Lob(_, lob) => self.lob(lob),
            Delivery::Straight { shot: Shot::Shell, speed, .. } => {
                self.straight(speed).or_else(|| self.bank())
            }
            Delivery::Straight { speed, .. } => {
                self.straight(speed).filter(|_| !self.faces_guard())
            }
            Delivery::Cone => {
                self.straight(f32::INFINITY).filter(|_| within(sight.tuning.flame.range))
            }
            Delivery::Beam => {
                self.straight(f32::INFINITY).filter(|_| within(sight.tuning.lightning.range))
            }
            Delivery::Mend => (target.side == me.side && self.straight(f32::INFINITY).is_some())
                .then_some(target.position),
            Delivery::Detonate => self.straight(f32::INFINITY),
            Delivery::Drop(_) | Delivery::Ward => Some(target.foot()),
        }
    }

    fn origin(self) -> Vec3 {
        muzzle(self.me.position, self.me.size)
    }

    fn ahead(self, time: f32) -> Vec3 {
        self.target.foot() + self.target.velocity.with_y(0.0) * time * LEAD + self.slip
    }

    fn faces_guard(self) -> bool {
        let front =
            self.target.cannon.filter(|_| self.target.guarded).map(|cannon| heading(cannon.yaw));
        front.is_some_and(|front| {
            front.angle_between(self.me.position - self.target.position)
                < self.sight.tuning.gadget.guard_angle.to_radians() / 2.0
        })
    }

    fn lob(self, lob: Lob) -> Option<Vec3> {
        let (origin, tuning) = (self.origin(), self.sight.tuning);
        let time = lob.solve(origin, self.target.foot(), tuning).time;
        // Aimed just beyond its middle, a lob comes down on the hull; further still, behind a shield.
        let overshoot = if self.faces_guard() { 1.35 } else { 0.3 };
        let beyond = (self.target.position - origin).with_y(0.0).normalize_or_zero()
            * self.target.size.x
            * overshoot;
        let is_clear = |&aim: &Vec3| {
            let throw = lob.solve(origin, aim, tuning);
            let point = |step: u8| {
                throw
                    .position(throw.time * 0.93 * f32::from(step) / f32::from(ARC_SEGMENTS), tuning)
            };
            let safe = origin.xz().distance(aim.xz()) > tuning.grenade.blast_radius * 0.9;
            safe && (0..ARC_SEGMENTS).all(|step| {
                // Props far off are worth blasting; near by they would bounce the grenade back.
                let layers = if step < ARC_SEGMENTS / 3 { Layers::SOLIDS } else { Layers::SCENERY };
                self.sight
                    .probe
                    .sweep(point(step), point(step + 1), tuning.grenade.radius, layers)
                    .is_none_or(|hit| self.is_target(hit.point))
            })
        };
        [self.ahead(time) + beyond, self.ahead(0.0) + beyond].into_iter().find(is_clear)
    }

    /// Whether a point on some scenery is on the target itself, as it is on a breakable wall.
    fn is_target(self, point: Vec3) -> bool {
        self.target.kind == Kind::Brick
            && (point - self.target.position).abs().cmplt(self.target.size * 0.55).all()
    }

    fn straight(self, speed: f32) -> Option<Vec3> {
        let (origin, sight) = (self.origin(), self.sight);
        let aim = self.ahead(origin.distance(self.target.position) / speed);
        let end = aim + Vec3::Y * (origin.y - self.me.foot().y);
        let line = Segment3d::new(origin, end);
        let too_near = |barrel: &&Thing| {
            barrel.position.distance(origin) < sight.tuning.barrel.blast_radius + 1.5
        };
        let in_the_way = |barrel: &Thing| {
            line.closest_point(barrel.position).distance(barrel.position) < barrel.size.x
        };
        let clear = sight
            .probe
            .sweep(origin, end, 0.2, Layers::SCENERY)
            .is_none_or(|hit| self.is_target(hit.point));
        (clear && !sight.snapshot.all(Kind::Barrel).filter(too_near).any(in_the_way)).then_some(aim)
    }

    /// Follows a shell's path in several directions, for one that comes off a wall and hits.
    fn bank(self) -> Option<Vec3> {
        let shell = &self.sight.tuning.shell;
        let radius = Kind::Shot(Shot::Shell).default_size().x / 2.0;
        let hits = |&first: &Vec3| {
            let (mut from, mut direction, mut left) =
                (self.origin(), first, shell.speed * shell.lifetime);
            for _ in 0..=shell.ricochets.min(2) {
                let wall =
                    self.sight.probe.sweep(from, from + direction * left, radius, Layers::SCENERY);
                let to = from + direction * wall.map_or(left, |hit| hit.distance - 0.01);
                if Segment3d::new(from, to)
                    .closest_point(self.target.position)
                    .distance(self.target.position)
                    < self.target.size.x / 2.0
                {
                    return true;
                }
                let Some(wall) = wall else { return false };
                (from, direction, left) =
                    (to, direction.reflect(wall.normal), left - wall.distance);
            }
            false
        };
        let direction = (0..BANK_TRIES)
            .map(|index| heading(self.hunch + TAU * f32::from(index) / f32::from(BANK_TRIES)))
            .find(hits)?;
        Some(self.me.foot() + direction * 20.0)
    }
}
