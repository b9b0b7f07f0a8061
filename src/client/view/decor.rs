//! Sprites that go with a thing for as long as it is there: shadows, glows, bars and warnings.

use bevy::prelude::*;

use super::{
    figures::blinks,
    material::Lamps,
    palette::{self, ALARM, ENERGY, PRIZE, RUBBER},
    sprites::{Ink, Sprites},
};
use crate::{
    Kind, Ticks,
    client::{Frame, Session, Stage},
    data::Shot,
    sim::{Layers, Probe, Thing, heading, vehicles::muzzle},
};

/// How far below a thing its shadow is looked for.
const SHADOW_DROP: f32 = 25.0;
const BEACON_HEIGHT: f32 = 70.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, decorate.in_set(Frame::Show));
}

fn decorate(
    time: Res<Time>,
    stage: Res<Stage>,
    session: Res<Session>,
    mut sprites: ResMut<Sprites>,
    mut lamps: ResMut<Lamps>,
) {
    let pulse = 0.5 + 0.5 * ops::sin(time.elapsed_secs_wrapped() * 5.0);
    let sprites = &mut *sprites;
    for thing in &stage.shown.things {
        shadow(sprites, thing, session.round.probe());
        let (at, colour) = (thing.position, palette::side(thing.side));
        match thing.kind {
            Kind::Shot(Shot::Grenade) if blinks(thing.spent) => {
                sprites.facing(at, 0.7 + thing.spent * 0.5, Ink::light(ALARM, 1.2))
            }
            Kind::Shot(Shot::Bullet) => {
                let flown = (thing.spent * session.round.tuning().bullet.lifetime).min(0.09);
                sprites.streak(
                    at,
                    at - thing.velocity * flown,
                    0.2,
                    Ink::light(colour.lighter(0.15), 2.0),
                );
                sprites.facing(at, 0.5, Ink::light(colour, 1.2));
            }
            Kind::Pickup(_) => {
                sprites.facing(at + Vec3::Y * 0.2, 1.3 + 0.2 * pulse, Ink::light(PRIZE, 0.3));
                lamps.push((at, 4.0, PRIZE.to_linear() * 1.5));
            }
            Kind::Goal => {
                let foot = at - Vec3::Y * thing.size.y / 2.0;
                let top = at + Vec3::Y * thing.size.y / 2.0;
                sprites.streak(
                    top,
                    top + Vec3::Y * BEACON_HEIGHT,
                    2.2,
                    Ink::light(PRIZE, 0.35 + 0.2 * pulse),
                );
                sprites.streak(
                    top,
                    top + Vec3::Y * BEACON_HEIGHT,
                    0.4,
                    Ink::light(palette::TEXT, 1.0),
                );
                sprites.facing(top, 2.6 + pulse * 0.6, Ink::light(PRIZE, 0.6));
                lamps.push((
                    foot + Vec3::Y * 2.0,
                    thing.size.x + 4.0,
                    PRIZE.to_linear() * (1.5 + pulse),
                ));
            }
            _ => {}
        }
        if thing.shield > Ticks(0) {
            let failing = thing.shield.as_seconds() < 1.0 && thing.shield.0 % 24 < 10;
            let strength = if failing { 0.25 } else { 1.0 };
            sprites.facing(
                at,
                thing.size.x * 0.88,
                Ink::light(ENERGY, (0.7 + 0.3 * pulse) * strength).ring(0.14),
            );
            sprites.facing(at, thing.size.x * 0.85, Ink::light(ENERGY, 0.1 * strength).edged(0.1));
        }
        if let Some(cannon) = thing.cannon {
            health_bar(sprites, thing);
            if cannon.warning > 0.0 {
                let direction =
                    heading(cannon.yaw) * ops::cos(cannon.pitch) + Vec3::Y * ops::sin(cannon.pitch);
                let tip = muzzle(at, thing.size) + direction * thing.size.x * 0.75;
                sprites.facing(tip, 0.4 + cannon.warning * 0.6, Ink::light(ALARM, 2.5));
                sprites.facing(
                    tip,
                    1.7 - cannon.warning * 1.3,
                    Ink::light(ALARM, cannon.warning * 1.2).ring(0.18),
                );
            }
        }
    }
}

/// A soft shadow straight beneath, which is how the eye judges height.
fn shadow(sprites: &mut Sprites, thing: &Thing, probe: Probe) {
    let breadth = match thing.kind {
        Kind::Tank | Kind::Enemy(_) | Kind::Crate | Kind::LooseBox | Kind::Shot(Shot::Grenade) => {
            0.92
        }
        Kind::Ball | Kind::Barrel | Kind::Debris | Kind::Shot(_) => 0.72,
        Kind::Box => 0.62,
        Kind::Pickup(_) => 0.4,
        _ => return,
    };
    let underside = thing.position
        - Vec3::Y * if thing.mover.is_some() { thing.size.y / 2.0 - 0.02 } else { 0.0 };
    let probe = if thing.mover.is_some() { probe.fixed_only() } else { probe };
    let Some(hit) = probe
        .ray(underside, underside - Vec3::Y * SHADOW_DROP, Layers::SCENERY)
        .filter(|hit| hit.normal.y > 0.3)
    else {
        return;
    };
    let ink = Ink::cover(Color::BLACK, 0.3 + 0.35 / (1.0 + hit.distance * 0.3));
    if thing.mover.is_some() {
        let half = |axis: Vec3| thing.rotation * axis * (thing.size.dot(axis) * breadth + 0.2);
        sprites.ellipse(hit.point + hit.normal * 0.02, half(Vec3::X), half(Vec3::Z), ink);
    } else {
        sprites.flat(hit.point, hit.normal, thing.size.x * breadth, ink);
    }
}

fn health_bar(sprites: &mut Sprites, thing: &Thing) {
    let Some(health) = thing.health.filter(|health| health.left < health.full) else { return };
    let (right, up) = sprites.axes();
    let start = thing.position + up * (thing.size.y * 0.6 + 0.5) + Vec3::Y * 0.6
        - right * thing.size.x / 2.0;
    let along = right * thing.size.x;
    sprites.line(
        start - right * 0.06,
        start + along + right * 0.06,
        0.15,
        Ink::cover(RUBBER, 0.9).edged(0.2),
    );
    sprites.line(
        start,
        start + along * health.share(),
        0.09,
        Ink::light(palette::side(thing.side), 1.0).edged(0.2),
    );
}
