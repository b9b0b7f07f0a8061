//! The autopilot for the arcade modes. It samples velocities, and takes the safest of those that
//! lead toward a firing position.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::BotView;
use crate::{
    data::Kind,
    sim::{Buttons, Command, Thing, Ticks, mechanics::Field},
};

/// It decides thirty times a second.
pub(crate) const THINK_INTERVAL: Ticks = Ticks(4);
const DIRECTIONS: u8 = 12;
/// The times ahead, in seconds, at which a velocity is checked for collisions.
const LOOKAHEAD_TIMES: [f32; 8] = [0.05, 0.1, 0.16, 0.23, 0.31, 0.4, 0.52, 0.66];

/// `aim_error` is added to each point that it aims at.
pub(crate) fn fly(me: &Thing, view: BotView, aim_error: Vec2) -> Command {
    let here = me.position.xy();
    let is_orb = me.kind == Kind::Orb;
    let bounds = if me.kind == Kind::Ship { Field::LOWER } else { Field::INNER };

    let aim = aim_point(me, view).map(|aim| aim + aim_error);
    let pickup = view.snapshot.nearest(me, |thing| {
        matches!(thing.kind, Kind::Pickup(_))
            && bounds.contains(thing.position.xy())
            && thing.position.distance(me.position) < 16.0
    });
    let destination = pickup.map_or(firing_position(me, aim), |pickup| pickup.position.xy());

    let speed = if is_orb { view.tuning.orb.top_speed * 0.75 } else { view.tuning.ship.speed };
    let planner = Planner { me, is_orb, bounds, threats: threats(me, view) };
    let velocity = planner.best_velocity(destination, speed);
    let steer = if is_orb { (velocity - me.velocity.xy()) * 0.25 } else { velocity / speed };

    let secondary = if is_orb {
        !me.guarded
    } else {
        visible_enemies(view).filter(|enemy| (enemy.position.x - here.x).abs() < 6.0).count() >= 6
    };
    Command::default()
        .flying(steer)
        .aiming(aim.unwrap_or(here + Vec2::Y).extend(0.0))
        .pressing(Buttons { primary: aim.is_some(), secondary, ..default() })
}

fn visible_enemies<'a>(view: BotView<'a>) -> impl Iterator<Item = &'a Thing> {
    view.snapshot.enemies().filter(|enemy| Field::WHOLE.contains(enemy.position.xy()))
}

/// Where the best target will be when a shot reaches it.
fn aim_point(me: &Thing, view: BotView) -> Option<Vec2> {
    let target =
        visible_enemies(view).min_by(|a, b| target_cost(me, a).total_cmp(&target_cost(me, b)))?;
    let shot_speed = match me.kind {
        Kind::Ship => view.tuning.missile.speed,
        Kind::Jet => view.tuning.pulse.speed,
        _ => view.tuning.laser.speed,
    };
    let lead = target.velocity * target.position.distance(me.position) / shot_speed;
    Some((target.position + lead).xy())
}

/// Lower is better. A ship prefers low enemies, a jet those just ahead, and an orb the nearest.
fn target_cost(me: &Thing, enemy: &Thing) -> f32 {
    let here = me.position.xy();
    let at = enemy.position.xy();
    match me.kind {
        Kind::Ship => at.y * 3.0 + (at.x - here.x).abs(),
        Kind::Jet if at.x < here.x + 2.0 => 1e3,
        Kind::Jet => at.x + (at.y - here.y).abs(),
        _ => at.distance(here),
    }
}

fn firing_position(me: &Thing, aim: Option<Vec2>) -> Vec2 {
    match (me.kind, aim) {
        (Kind::Ship, aim) => vec2(aim.map_or(0.0, |aim| aim.x), -10.5),
        (Kind::Jet, aim) => vec2(-17.0, aim.map_or(0.0, |aim| aim.y)),
        (_, Some(aim)) => (aim + (me.position.xy() - aim).normalize_or(Vec2::X) * 13.0)
            .clamp(-Field::HALF * 0.7, Field::HALF * 0.7),
        (_, None) => Vec2::ZERO,
    }
}

/// The enemies, and their shots.
fn threats<'a>(me: &Thing, view: BotView<'a>) -> Vec<&'a Thing> {
    let is_threat = |thing: &&Thing| match thing.kind {
        Kind::Shot(_) => thing.side != me.side,
        kind => kind.is_hostile(),
    };
    // The orb's field wraps, so what looks far off may be near.
    let is_near =
        |thing: &&Thing| me.kind == Kind::Orb || thing.position.distance(me.position) < 24.0;
    view.snapshot.things.iter().filter(is_threat).filter(is_near).collect()
}

/// Scores the velocities that a craft could take.
struct Planner<'a> {
    me: &'a Thing,
    /// An orb has inertia, and its field wraps.
    is_orb: bool,
    /// Where any other craft may fly.
    bounds: Rect,
    threats: Vec<&'a Thing>,
}

impl Planner<'_> {
    fn best_velocity(&self, destination: Vec2, speed: f32) -> Vec2 {
        let direct = ((destination - self.me.position.xy()) * 5.0).clamp_length_max(speed);
        let around = (0..DIRECTIONS)
            .map(|index| Vec2::from_angle(TAU * f32::from(index) / f32::from(DIRECTIONS)) * speed)
            .flat_map(|velocity| [velocity, velocity * 0.4]);
        let (_, best) = [direct, Vec2::ZERO]
            .into_iter()
            .chain(around)
            .map(|velocity| (self.cost(velocity, destination), velocity))
            .min_by(|(a, _), (b, _)| a.total_cmp(b))
            .unwrap_or_default();
        best
    }

    fn cost(&self, velocity: Vec2, destination: Vec2) -> f32 {
        let risk: f32 = LOOKAHEAD_TIMES.into_iter().map(|time| self.risk(velocity, time)).sum();
        risk + self.position_after(velocity, 0.25).distance(destination)
    }

    /// Where the craft will be in `time` seconds, if it steers for `velocity`.
    fn position_after(&self, velocity: Vec2, time: f32) -> Vec2 {
        // The orb takes a while to reach a new velocity; the others all but snap to it.
        let lag = if self.is_orb { 0.3 } else { 0.06 };
        let moving_time = if self.is_orb { time } else { time.min(0.3) };
        let position = self.me.position.xy()
            + velocity * moving_time
            + (self.me.velocity.xy() - velocity) * lag * (1.0 - ops::exp(-time / lag));
        if self.is_orb { position } else { position.clamp(self.bounds.min, self.bounds.max) }
    }

    /// How close the threats will be in `time` seconds. Sooner counts for more.
    fn risk(&self, velocity: Vec2, time: f32) -> f32 {
        let position = self.position_after(velocity, time);
        let size_scale = if self.is_orb { 0.7 } else { 0.5 };
        let safe_gap = if self.is_orb { 2.6 } else { 1.5 };
        let closeness = |threat: &&Thing| {
            let offset = threat.position.xy() + threat.velocity.xy() * time - position;
            let offset = if self.is_orb { Field::wrapped(offset) } else { offset };
            let gap = (offset.abs() - threat.size.xy() * size_scale).max(Vec2::ZERO).length();
            (1.0 - gap / safe_gap).max(0.0).powi(2)
        };
        self.threats.iter().map(closeness).sum::<f32>() * 60.0 / (1.0 + time * 5.0)
    }
}
