//! The oriented boxes that stand for hazards and platforms in the autopilot's model of the ball.

use bevy::prelude::*;

use crate::{
    bots::{BotView, nav_costs::is_in_the_way},
    data::{Kind, level::JointKind},
    sim::{Thing, machines::LinkKind},
};

/// A part that is no taller than this is a floor.
const MAX_FLOOR_THICKNESS: f32 = 0.5;

/// The cost of touching a thing where it now stands, if it is in the way of the ball `me`.
pub(super) fn penalty_of(thing: &Thing, me: &Thing, view: BotView) -> Option<f32> {
    match (thing.kind, thing.part) {
        (Kind::Bumper | Kind::Enemy(_) | Kind::Barrel, _) => Some(8.0),
        (Kind::LooseBox | Kind::Crate, _) => Some(0.4),
        (Kind::Box, _) if thing.mover.is_none() => Some(12.0),
        // Glass breaks, and what is on a joint gives way.
        (_, Some(part))
            if thing.mover.is_none() && thing.health.is_none() && is_in_the_way(thing, me) =>
        {
            let is_joined = view.scenery.links.iter().any(|link| link.to.thing == Some(thing.id));
            (!is_joined).then_some(if part.is_fixed { 4.0 } else { 0.4 })
        }
        _ => None,
    }
}

/// Where a part that follows a motion, or is fast enough to crush, will be after `time` seconds.
pub(super) fn predict_part(thing: &Thing, time: f32, view: BotView) -> Option<Obstacle> {
    if thing.part.is_none() || thing.size.y <= MAX_FLOOR_THICKNESS {
        return None;
    }
    let pose = match thing.mover {
        Some(mover) => mover.pose(view.snapshot.now.as_seconds() + time),
        None => Isometry3d::new(position_after(thing, time, view)?, thing.rotation),
    };
    Some(Obstacle { velocity: thing.velocity, ..Obstacle::of(thing, pose, 16.0) })
}

/// A loose part swings if it hangs on a rope, and else rolls on. `None` if it is too slow to hurt.
fn position_after(part: &Thing, time: f32, view: BotView) -> Option<Vec3> {
    let mut ropes =
        view.scenery.links.iter().filter(|link| link.kind == LinkKind::Joint(JointKind::Rope));
    if let Some(rope) = ropes.find(|link| link.to.thing == Some(part.id))
        && let Some(pivot) = rope.from.position(view.snapshot)
    {
        let frequency = (view.tuning.world.gravity.max(0.01) / rope.length).sqrt();
        let (sin, cos) = ops::sin_cos(frequency * time);
        let offset = (part.position - pivot).xz() * cos + part.velocity.xz() * sin / frequency;
        let drop = (rope.length * rope.length - offset.length_squared()).max(0.0).sqrt();
        return Some(pivot + offset.extend(-drop).xzy());
    }
    let velocity = part.velocity.with_y(0.0);
    (velocity.length() > view.tuning.combat.crush_speed).then(|| part.position + velocity * time)
}

/// An oriented box at one moment.
pub(super) struct Obstacle {
    pub centre: Vec3,
    pub to_local: Quat,
    pub half_size: Vec3,
    /// The cost of touching it.
    pub penalty: f32,
    pub velocity: Vec3,
}

impl Obstacle {
    pub(super) fn of(thing: &Thing, pose: Isometry3d, penalty: f32) -> Self {
        Self::new(pose, thing.size, penalty)
    }

    pub(super) fn new(pose: Isometry3d, size: Vec3, penalty: f32) -> Self {
        Self {
            centre: pose.translation.into(),
            to_local: pose.rotation.inverse(),
            half_size: size / 2.0,
            penalty,
            velocity: Vec3::ZERO,
        }
    }

    pub(super) fn distance(&self, point: Vec3) -> f32 {
        ((self.to_local * (point - self.centre)).abs() - self.half_size).max(Vec3::ZERO).length()
    }

    /// The height of its top, if a ball at `position` is on it or just over it.
    pub(super) fn support_height(&self, position: Vec3, radius: f32) -> Option<f32> {
        let local = self.to_local * (position - self.centre);
        let over = local.xz().abs().cmplt(self.half_size.xz() + radius * 0.4).all();
        (over && (-0.25..0.3).contains(&(local.y - self.half_size.y - radius)))
            .then_some(self.centre.y + self.half_size.y)
    }
}
