//! Tank aiming: target leading, line-of-fire checks and bank shots, for each kind of weapon.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    bots::BotView,
    data::{FireMode, Kind, Lob, Projectile, ShotTrigger, Volley, Weapon},
    sim::{LayerMask, Thing, heading, vehicles::muzzle},
};

/// Straight segments in which an arc is checked for obstacles.
const ARC_SEGMENTS: u8 = 6;
/// A moving target is led by this fraction of its travel, since it seldom holds its course.
const LEAD_FRACTION: f32 = 0.8;
/// Directions tried in one search for a bank shot.
const BANK_TRIES: u8 = 20;

/// Finds the point at which one tank must aim to hit one target.
#[derive(Clone, Copy)]
pub(crate) struct AimSolver<'a> {
    pub me: &'a Thing,
    pub target: &'a Thing,
    /// The aim error, in metres.
    pub error: Vec3,
    /// A yaw to begin the search for a bank shot at.
    pub start_yaw: f32,
    pub view: BotView<'a>,
}

impl AimSolver<'_> {
    /// The point to aim at, if a shot from `weapon` would get there.
    pub(crate) fn solve(self, weapon: Weapon) -> Option<Vec3> {
        let Self { me, target, view, .. } = self;
        let within =
            |range: f32| me.position.distance(target.position) - target.size.x / 2.0 < range;
        match weapon.def(view.tuning).fire_mode {
            FireMode::Lob(_, lob) => self.lob(lob),
            FireMode::Straight(volley) if volley.banks => {
                self.straight(volley.speed).or_else(|| self.bank(volley))
            }
            FireMode::Straight(_) if self.faces_guard() => None,
            FireMode::Straight(volley) => self.straight(volley.speed),
            FireMode::Cone if within(view.tuning.flame.range) => self.straight(f32::INFINITY),
            FireMode::Beam if within(view.tuning.lightning.range) => self.straight(f32::INFINITY),
            FireMode::Cone | FireMode::Beam => None,
            FireMode::Repair => (target.side == me.side && self.straight(f32::INFINITY).is_some())
                .then_some(target.position),
            FireMode::Detonate => self.straight(f32::INFINITY),
            FireMode::Drop(_) | FireMode::Ward => Some(target.foot()),
        }
    }

    fn origin(self) -> Vec3 {
        muzzle(self.me.position, self.me.size)
    }

    /// Where to aim for a shot that takes `time` seconds, with the aim error added.
    fn lead_target(self, time: f32) -> Vec3 {
        self.target.foot() + self.target.velocity.with_y(0.0) * time * LEAD_FRACTION + self.error
    }

    /// Whether the target's frontal shield is turned toward this tank.
    fn faces_guard(self) -> bool {
        let Some(cannon) = self.target.cannon else { return false };
        self.target.guarded
            && heading(cannon.yaw).angle_between(self.me.position - self.target.position)
                < self.view.tuning.gadget.guard_angle.to_radians() / 2.0
    }

    fn lob(self, lob: Lob) -> Option<Vec3> {
        let origin = self.origin();
        let tuning = self.view.tuning;
        let time = lob.solve(origin, self.target.foot(), tuning).time;
        // Aimed just past the target's centre, a lob lands on the hull; further, behind a shield.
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
                let layers =
                    if step < ARC_SEGMENTS / 3 { LayerMask::SOLIDS } else { LayerMask::SCENERY };
                self.view
                    .spatial
                    .sphere_cast(point(step), point(step + 1), tuning.grenade.radius, layers)
                    .is_none_or(|hit| self.is_target(hit.point))
            })
        };
        [self.lead_target(time) + beyond, self.lead_target(0.0) + beyond].into_iter().find(is_clear)
    }

    /// Whether a point on some scenery is on the target itself, as it is on a breakable wall.
    fn is_target(self, point: Vec3) -> bool {
        self.target.kind == Kind::Brick
            && (point - self.target.position).abs().cmplt(self.target.size * 0.55).all()
    }

    fn straight(self, speed: f32) -> Option<Vec3> {
        let origin = self.origin();
        let view = self.view;
        let aim = self.lead_target(origin.distance(self.target.position) / speed);
        let end = aim + Vec3::Y * (origin.y - self.me.foot().y);
        let line = Segment3d::new(origin, end);

        let too_near = |barrel: &&Thing| {
            barrel.position.distance(origin) < view.tuning.barrel.blast_radius + 1.5
        };
        let in_the_way = |barrel: &Thing| {
            line.closest_point(barrel.position).distance(barrel.position) < barrel.size.x
        };
        let clear = view
            .spatial
            .sphere_cast(origin, end, 0.2, LayerMask::SCENERY)
            .is_none_or(|hit| self.is_target(hit.point));
        (clear && !view.snapshot.all(Kind::Barrel).filter(too_near).any(in_the_way)).then_some(aim)
    }

    /// Searches in several directions for a shot that ricochets off a wall and hits.
    fn bank(self, volley: Volley) -> Option<Vec3> {
        let shell = volley.shot.def(self.view.tuning);
        let ShotTrigger::Contact(Projectile::Striking { ricochets, .. }) = shell.trigger else {
            return None;
        };
        let radius = shell.size.x / 2.0;

        let hits = |&initial_direction: &Vec3| {
            let mut from = self.origin();
            let mut direction = initial_direction;
            let mut range_left = volley.speed * shell.lifetime;
            for _ in 0..=ricochets.min(2) {
                let end = from + direction * range_left;
                let wall = self.view.spatial.sphere_cast(from, end, radius, LayerMask::SCENERY);
                let to = from + direction * wall.map_or(range_left, |hit| hit.distance - 0.01);
                let closest = Segment3d::new(from, to).closest_point(self.target.position);
                if closest.distance(self.target.position) < self.target.size.x / 2.0 {
                    return true;
                }

                let Some(wall) = wall else { return false };
                from = to;
                direction = direction.reflect(wall.normal);
                range_left -= wall.distance;
            }
            false
        };
        let direction = (0..BANK_TRIES)
            .map(|index| heading(self.start_yaw + TAU * f32::from(index) / f32::from(BANK_TRIES)))
            .find(hits)?;
        Some(self.me.foot() + direction * 20.0)
    }
}
