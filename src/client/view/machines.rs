//! Sprites that show what a machine does: ropes, springs, axles and wires, a belt's chevrons, wind, a
//! magnet's pull and a pane of glass.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    models::FLUSH_LIFT,
    palette::{ALARM, ENERGY, GOLD, HEAL, RUBBER, STEEL, STONE, TEXT},
    sprite_style::SpriteStyle,
    sprites::{SpriteSet, Sprites},
};
use crate::{
    client::{camera::CameraRig, source::ViewState},
    data::{
        Kind,
        level::{JointKind, Look},
    },
    sim::{
        Snapshot, Thing,
        machines::{FieldKind, ForceField, Link, LinkKind},
    },
};

const ROPE_SEGMENTS: u8 = 10;
const SPRING_COILS: u8 = 9;
/// Metres between a belt's chevrons.
const CHEVRON_SPACING: f32 = 1.0;
const MAX_CHEVRONS: f32 = 200.0;
const WIND_STREAKS: u8 = 14;
const HOOP_HEIGHT: f32 = 2.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_parts, draw_links).chain().in_set(SpriteSet::Machines));
}

fn draw_parts(view: Res<ViewState>, rig: Res<CameraRig>, mut sprites: ResMut<Sprites>) {
    // The round's own clock, so that they stop in a pause and follow a replay.
    let time = view.latest.now.as_seconds();
    for thing in &view.interpolated.things {
        let Some(part) = thing.part else { continue };
        let range = part.field.map_or(0.0, |field| field.range);
        if !rig.may_see(thing.position, thing.size.length() + range) {
            continue;
        }
        if part.conveyor != 0.0 {
            draw_chevrons(&mut sprites, thing, part.conveyor, time);
        }
        if part.look == Look::Glass && thing.kind == Kind::Slab {
            draw_pane(&mut sprites, thing);
        }
        match thing.force_field() {
            Some(field) if field.kind == FieldKind::Wind => {
                draw_wind(&mut sprites, thing, field, time)
            }
            Some(field) => draw_pull(&mut sprites, thing, field, time),
            None => {}
        }
    }
}

fn draw_chevrons(sprites: &mut Sprites, belt: &Thing, speed: f32, time: f32) {
    let half = belt.size / 2.0;
    let travelled = if belt.is_on { speed * time } else { 0.0 };
    let style = SpriteStyle::alpha(GOLD, if belt.is_on { 0.85 } else { 0.3 }).feathered(0.5);
    let on_top = |x: f32, z: f32| {
        belt.position
            + belt.rotation * vec3(x.clamp(-half.x, half.x), half.y + FLUSH_LIFT + 0.03, z)
    };
    let count = (belt.size.x / CHEVRON_SPACING).round().clamp(1.0, MAX_CHEVRONS);
    for index in 0..count as u8 {
        let x =
            (f32::from(index) * belt.size.x / count + travelled).rem_euclid(belt.size.x) - half.x;
        let tip = 0.2 * speed.signum();
        for side in [-0.7, 0.7] {
            sprites.line(on_top(x + tip, 0.0), on_top(x - tip, half.z * side), 0.08, style);
        }
    }
}

/// A faint sheet across the two longest axes, with two glints.
fn draw_pane(sprites: &mut Sprites, pane: &Thing) {
    let mut axes = Vec3::AXES.map(|axis| pane.rotation * axis * pane.size.dot(axis) / 2.0);
    axes.sort_by(|a, b| b.length().total_cmp(&a.length()));
    let point = |u: f32, v: f32| pane.position + axes[0] * u + axes[1] * v;
    let corners = [point(1.0, 1.0), point(-1.0, 1.0), point(-1.0, -1.0), point(1.0, -1.0)];
    sprites.fan(corners.map(|corner| (corner, Vec2::ZERO)), SpriteStyle::additive(ENERGY, 0.16));
    for shift in [0.0, 0.35] {
        sprites.line(
            point(-0.6 + shift, -0.3),
            point(0.1 + shift, 0.5),
            0.05,
            SpriteStyle::additive(TEXT, 0.6),
        );
    }
}

fn draw_wind(sprites: &mut Sprites, fan: &Thing, field: ForceField, time: f32) {
    for index in (0..WIND_STREAKS).map(f32::from) {
        // Irrational steps spread the streaks evenly, with no pattern.
        let across = vec2((index * 0.755).fract(), (index * 0.57).fract()) - 0.5;
        let progress = (index * 0.618 + time * field.strength * 0.45 / field.range).rem_euclid(1.0);
        let head = vec3(progress * field.range, across.x * fan.size.y, across.y * fan.size.z);
        let tail = head.with_x((head.x - 1.8 * field.strength.signum()).clamp(0.0, field.range));
        let style = SpriteStyle::additive(ENERGY, 1.1 * (1.0 - progress * progress));
        sprites.streak(
            fan.position + fan.rotation * head,
            fan.position + fan.rotation * tail,
            0.07,
            style,
        );
    }
}

/// Rings on the ground that close in on it, or spread from one that repels.
fn draw_pull(sprites: &mut Sprites, magnet: &Thing, field: ForceField, time: f32) {
    for ring in 0..3u8 {
        let share = (f32::from(ring) / 3.0 - time * 0.5 * field.strength.signum()).rem_euclid(1.0);
        let radius = share * field.range;
        let style = SpriteStyle::additive(ALARM.lighter(0.1), 0.6 * (1.0 - share * share));
        sprites.decal(
            magnet.foot() + Vec3::Y * 0.03,
            Vec3::Y,
            radius,
            style.ring((0.16 / radius).min(0.4)),
        );
    }
}

fn draw_links(view: Res<ViewState>, rig: Res<CameraRig>, mut sprites: ResMut<Sprites>) {
    let snapshot = &view.interpolated;
    for link in &view.scenery.links {
        let (Some(from), Some(to)) = (link.from.position(snapshot), link.to.position(snapshot))
        else {
            continue;
        };
        if !rig.may_see(from, from.distance(to) + 3.0) {
            continue;
        }
        match link.kind {
            LinkKind::Joint(JointKind::Rope) => draw_rope(&mut sprites, from, to, link.length),
            LinkKind::Joint(JointKind::Spring) => draw_spring(&mut sprites, from, to),
            LinkKind::Joint(JointKind::Hinge) => draw_axle(&mut sprites, link, to, snapshot),
            LinkKind::Joint(JointKind::Slider) => draw_rod(&mut sprites, from, to, 0.1),
            LinkKind::Joint(JointKind::Weld) => draw_bolt(&mut sprites, to),
            LinkKind::Wire => draw_wire(&mut sprites, link, to, snapshot),
        }
    }
}

fn draw_bolt(sprites: &mut Sprites, at: Vec3) {
    sprites.billboard(at, 0.16, SpriteStyle::alpha(TEXT, 1.0).sphere_shaded());
}

fn draw_rod(sprites: &mut Sprites, from: Vec3, to: Vec3, radius: f32) {
    sprites.line(from, to, radius, SpriteStyle::alpha(STEEL, 1.0).feathered(0.3));
}

/// A parabola of the rope's length.
fn draw_rope(sprites: &mut Sprites, from: Vec3, to: Vec3, length: f32) {
    let span = from.distance(to);
    let sag = ((length * length - span * span).max(0.0) * 3.0 / 16.0).sqrt();
    let point = |step: u8| {
        let t = f32::from(step) / f32::from(ROPE_SEGMENTS);
        from.lerp(to, t) - Vec3::Y * sag * 4.0 * t * (1.0 - t)
    };
    for step in 0..ROPE_SEGMENTS {
        let colour = if step % 2 == 0 { STONE } else { STONE.darker(0.15) };
        sprites.line(
            point(step),
            point(step + 1),
            0.08,
            SpriteStyle::alpha(colour, 1.0).feathered(0.4),
        );
    }
    draw_bolt(sprites, from);
}

fn draw_spring(sprites: &mut Sprites, from: Vec3, to: Vec3) {
    let (across, other) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
    let steps = SPRING_COILS * 6;
    let point = |step: u8| {
        let turn = Vec2::from_angle(TAU * f32::from(step) / 6.0) * 0.24;
        from.lerp(to, f32::from(step) / f32::from(steps)) + across * turn.x + other * turn.y
    };
    for step in 0..steps {
        draw_rod(sprites, point(step), point(step + 1), 0.045);
    }
    draw_bolt(sprites, from);
}

/// A rod that sticks out of both sides of the body.
fn draw_axle(sprites: &mut Sprites, hinge: &Link, pivot: Vec3, snapshot: &Snapshot) {
    let Some(body) = hinge.to.thing.and_then(|id| snapshot.thing(id)) else { return };
    let reach = body.rotation * hinge.axis * (hinge.axis.abs().dot(body.size) / 2.0 + 0.15);
    draw_rod(sprites, pivot - reach, pivot + reach, 0.07);
    draw_bolt(sprites, pivot - reach);
    draw_bolt(sprites, pivot + reach);
    // A pendulum's arm.
    if hinge.to.point.abs().cmpgt(body.size / 2.0 + 0.1).any() {
        draw_rod(sprites, pivot, body.position, 0.07);
    }
}

/// It runs along the floor with one right angle, and lights while its switch is on.
fn draw_wire(sprites: &mut Sprites, wire: &Link, end: Vec3, snapshot: &Snapshot) {
    let Some(switch) = wire.from.thing.and_then(|id| snapshot.thing(id)) else { return };
    let start = switch.foot() + Vec3::Y * 0.07;
    let points = [start, start.with_x(end.x), end.with_y(start.y), end];
    let style = if switch.is_on {
        SpriteStyle::additive(HEAL, 1.5)
    } else {
        SpriteStyle::additive(GOLD, 0.35)
    };
    for pair in points.windows(2) {
        sprites.line(pair[0], pair[1], 0.11, SpriteStyle::alpha(RUBBER, 0.8));
        sprites.line(pair[0], pair[1], 0.08, style);
    }
    // A hoop marks where something will drop from.
    if end.y > start.y + HOOP_HEIGHT {
        sprites.decal(end, Vec3::Y, 0.9, style.faded(2.0).ring(0.2));
    }
}
