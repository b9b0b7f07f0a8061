//! Tank aiming: target leading, line-of-fire checks and bank shots, for each kind of weapon.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    bots::BotView,
    data::{FireMode, Kind, Lob, Volley, Weapon},
    sim::{LayerMask, ShotTracer, Thing, heading, vehicles::muzzle},
};

/// Straight segments in which an arc is checked for obstacles.
const ARC_SEGMENTS: u8 = 6;
/// A moving target is led by this fraction of its travel, since it seldom holds its course.
const LEAD_FRACTION: f32 = 0.8;
/// Directions tried in one search for a bank shot.
const BANK_TRIES: u8 = 10;

/// Finds the point at which one tank must aim to hit one target.
#[derive(Clone, Copy)]
pub(crate) struct AimSolver<'a> {
    pub me: &'a Thing,
    pub target: &'a Thing,
    /// The aim error, in metres.
    pub error: Vec3,
    /// A yaw to begin the search for a bank shot at.
    pub start_yaw: f32,
    /// Whether it banks a shot for its strength, even when it could fire straight.
    pub prefers_banks: bool,
    /// Whether the aim may be used at once, and so is worth a costly search.
    pub is_about_to_fire: bool,
    pub view: BotView<'a>,
}

impl AimSolver<'_> {
    /// The point to aim at, if a shot from `weapon` would get there.
    pub(crate) fn solve(self, weapon: Weapon) -> Option<Vec3> {
        let Self { me, target, view, .. } = self;
        let within =
            |range: f32| me.position.distance(target.position) - target.size.x / 2.0 < range;
        match weapon.def(view.tuning).fire_mode {
            FireMode::Lob(shot, lob) => self.behind_boulder(shot, lob).or_else(|| self.lob(lob)),
            FireMode::Straight(volley) => {
                self.at_barrel(volley.speed).or_else(|| self.straight_or_bank(weapon, volley))
            }
            FireMode::Cone if within(view.tuning.flame.range) => self.straight(f32::INFINITY),
            FireMode::Beam if within(view.tuning.lightning.range) => self.straight(f32::INFINITY),
            FireMode::Cone | FireMode::Beam => None,
            FireMode::Repair => (target.side == me.side && self.straight(f32::INFINITY).is_some())
                .then_some(target.position),
            FireMode::Detonate => self.straight(f32::INFINITY),
            FireMode::Drop(_) | FireMode::Ward => Some(target.foot()),
        }
    }

    pub(super) fn origin(self) -> Vec3 {
        muzzle(self.me.position, self.me.size)
    }

    /// Where to aim for a shot that takes `time` seconds, with the aim error added.
    fn lead_target(self, time: f32) -> Vec3 {
        self.target.foot() + self.target.velocity.with_y(0.0) * time * LEAD_FRACTION + self.error
    }

    /// Whether the target's frontal shield stops what comes from the direction of `from`.
    fn is_guarded_from(self, from: Vec3) -> bool {
        let Some(cannon) = self.target.cannon else { return false };
        self.target.guarded
            && heading(cannon.yaw).angle_between(from - self.target.position)
                < self.view.tuning.gadget.guard_angle.to_radians() / 2.0
    }

    fn faces_guard(self) -> bool {
        self.is_guarded_from(self.me.position)
    }

    fn straight_or_bank(self, weapon: Weapon, volley: Volley) -> Option<Vec3> {
        let straight = || if self.faces_guard() { None } else { self.straight(volley.speed) };
        let bank = || self.bank(weapon, volley);
        if self.prefers_banks && self.target.kind.is_vehicle() {
            bank().or_else(straight)
        } else {
            straight().or_else(bank)
        }
    }

    fn lob(self, lob: Lob) -> Option<Vec3> {
        let origin = self.origin();
        let tuning = self.view.tuning;
        let time = lob.solve(origin, self.target.foot(), tuning).time;
        // Aimed just past the target's centre, a lob lands on the hull; further, behind a shield.
        let forward = (self.target.position - origin).with_y(0.0).normalize_or_zero();
        let offset = if self.faces_guard() {
            forward * 1.35
        } else {
            self.toward_ledge(forward).unwrap_or(forward * 0.3)
        };
        let beyond = offset * self.target.size.x;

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
        let local = self.target.to_local(point);
        !self.target.kind.is_vehicle() && local.abs().cmplt(self.target.size / 2.0 + 0.1).all()
    }

    pub(super) fn straight(self, speed: f32) -> Option<Vec3> {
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

    /// Looks round for walls, and tries a shot at the target's mirror image in each.
    fn bank(self, weapon: Weapon, volley: Volley) -> Option<Vec3> {
        let Self { me, target, view, .. } = self;
        let tracer = ShotTracer::new(me, weapon, view.snapshot, view.spatial, view.tuning)?;
        if !tracer.can_bank() {
            return None;
        }
        let def = volley.shot.def(view.tuning);
        let (origin, range) = (self.origin(), volley.speed * def.lifetime);
        let position_after = |time: f32| (self.lead_target(time) - self.error).with_y(origin.y);

        let hits = |direction: Vec3| {
            let path = tracer.trace(direction);
            let [.., from, to] = path.points[..] else { return false };
            let length: f32 = path.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            let goal = position_after(
                (length - from.distance(to) + from.distance(target.position)) / volley.speed,
            );
            let is_level = (target.position.y - origin.y).abs() < target.size.y / 2.0;
            let passes = is_level
                && Segment3d::new(from, to).closest_point(goal).distance(goal)
                    < target.size.x * 0.4;
            path.banks() > 0
                && (path.target == Some(target.id) || passes)
                && !self.is_guarded_from(from)
        };

        let mut tried: Vec<Vec3> = Vec::new();
        for index in 0..BANK_TRIES {
            let ray = heading(self.start_yaw + TAU * f32::from(index) / f32::from(BANK_TRIES));
            let wall = view.spatial.sphere_cast(
                origin,
                origin + ray * range,
                def.radius(),
                LayerMask::SCENERY,
            );
            let Some(wall) = wall.filter(|wall| wall.normal.y.abs() < 0.1) else { continue };

            let on_mirror = origin + ray * wall.distance;
            let image_of = |point: Vec3| on_mirror + (point - on_mirror).reflect(wall.normal);
            let distance = image_of(target.position).distance(origin);
            let image = image_of(position_after(distance / volley.speed));
            if distance < range && !tried.iter().any(|other| other.distance(image) < 0.1) {
                tried.push(image);
                if hits((image - origin).with_y(0.0).normalize_or(ray)) {
                    return Some((image + self.error).with_y(me.foot().y));
                }
            }
            // A shell may get there by two walls.
            if volley.flies_level && hits(ray) {
                return Some(me.foot() + ray * 20.0);
            }
        }
        None
    }
}
