//! Flies a player's craft in the arcade modes: it tries each way to go, and takes the safest of
//! those that lead toward a good shot.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::BotView;
use crate::{
    data::Kind,
    sim::{Buttons, Command, Thing, Ticks, mechanics::Field},
};

/// It decides thirty times a second.
pub(crate) const THINK: Ticks = Ticks(4);
const DIRECTIONS: u8 = 12;
/// The moments ahead, in seconds, at which a way is checked.
const MOMENTS: [f32; 8] = [0.05, 0.1, 0.16, 0.23, 0.31, 0.4, 0.52, 0.66];

pub(crate) fn fly(me: &Thing, view: BotView) -> Command {
    let (tuning, snapshot, here) = (view.tuning, view.snapshot, me.position.xy());
    let wraps = me.kind == Kind::Orb;
    let visible = || snapshot.enemies().filter(|enemy| Field::WHOLE.contains(enemy.position.xy()));
    let least = |cost: &dyn Fn(Vec2) -> f32| {
        visible().min_by(|a, b| cost(a.position.xy()).total_cmp(&cost(b.position.xy())))
    };
    let (target, shot_speed) = match me.kind {
        Kind::Ship => (least(&|at| at.y * 3.0 + (at.x - here.x).abs()), tuning.missile.speed),
        Kind::Jet => (
            least(&|at| if at.x < here.x + 2.0 { 1e3 } else { at.x + (at.y - here.y).abs() }),
            tuning.pulse.speed,
        ),
        _ => (least(&|at| at.distance(here)), tuning.laser.speed),
    };
    let led = target.map(|target| {
        (target.position + target.velocity * target.position.distance(me.position) / shot_speed)
            .xy()
    });
    let post = match (me.kind, led) {
        (Kind::Ship, led) => vec2(led.map_or(0.0, |led| led.x), -10.5),
        (Kind::Jet, led) => vec2(-17.0, led.map_or(0.0, |led| led.y)),
        (_, Some(led)) => (led + (here - led).normalize_or(Vec2::X) * 13.0)
            .clamp(-Field::HALF * 0.7, Field::HALF * 0.7),
        (_, None) => Vec2::ZERO,
    };
    let pen = if me.kind == Kind::Ship { Field::LOWER } else { Field::INNER };
    let prize = snapshot.nearest(me, |thing| {
        matches!(thing.kind, Kind::Pickup(_))
            && pen.contains(thing.position.xy())
            && thing.position.distance(me.position) < 16.0
    });
    let post = prize.map_or(post, |prize| prize.position.xy());

    let noticed = |thing: &&Thing| match thing.kind {
        Kind::Shot(_) => {
            thing.side != me.side && thing.age.as_seconds() >= tuning.autopilot.reaction
        }
        kind => kind.is_hostile(),
    };
    let threats: Vec<_> = snapshot
        .things
        .iter()
        .filter(noticed)
        .filter(|thing| wraps || thing.position.distance(me.position) < 24.0)
        .collect();
    // The orb takes a while to come round to a new velocity; the others all but snap to it.
    let (speed, lag) =
        if wraps { (tuning.orb.top_speed * 0.75, 0.3) } else { (tuning.ship.speed, 0.06) };
    let cost = |wanted: Vec2| {
        let at = |time: f32| {
            let moving = if wraps { time } else { time.min(0.3) };
            let at = here
                + wanted * moving
                + (me.velocity.xy() - wanted) * lag * (1.0 - ops::exp(-time / lag));
            if wraps { at } else { at.clamp(pen.min, pen.max) }
        };
        let risk = |time: f32| {
            let at = at(time);
            let near = |threat: &&Thing| {
                let offset = threat.position.xy() + threat.velocity.xy() * time - at;
                let offset = if wraps { Field::wrapped(offset) } else { offset };
                let gap = (offset.abs() - threat.size.xy() * if wraps { 0.7 } else { 0.5 })
                    .max(Vec2::ZERO)
                    .length();
                (1.0 - gap / if wraps { 2.6 } else { 1.5 }).max(0.0).powi(2)
            };
            threats.iter().map(near).sum::<f32>() * 60.0 / (1.0 + time * 5.0)
        };
        MOMENTS.into_iter().map(risk).sum::<f32>() + at(0.25).distance(post)
    };
    let round = (0..DIRECTIONS)
        .map(|index| Vec2::from_angle(TAU * f32::from(index) / f32::from(DIRECTIONS)) * speed);
    let ways = [((post - here) * 5.0).clamp_length_max(speed), Vec2::ZERO]
        .into_iter()
        .chain(round.flat_map(|way| [way, way * 0.4]));
    let (_, wanted) =
        ways.map(|way| (cost(way), way)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();

    let secondary = match me.kind {
        Kind::Orb => !me.guarded,
        _ => visible().filter(|enemy| (enemy.position.x - here.x).abs() < 6.0).count() >= 6,
    };
    let steer = if wraps { (wanted - me.velocity.xy()) * 0.25 } else { wanted / speed };
    let aim = led.unwrap_or(here + Vec2::Y).extend(0.0);
    Command::default().flying(steer).aiming(aim).pressing(Buttons {
        primary: target.is_some(),
        secondary,
        ..default()
    })
}
