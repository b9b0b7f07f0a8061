//! Sprites that go with a thing for as long as it is there: glows, shields and bars.

use super::models::{Glow, flyer_look, shot_look};
use crate::data::ShotTrigger;
use bevy::prelude::*;

use super::{
    material::PointLights,
    palette::{self, ALARM, ENERGY, FIRE, PRIZE, RUBBER, TEXT},
    sprite_style::SpriteStyle,
    sprites::Sprites,
    things::blinks,
};
use crate::{
    Kind, Ticks, Tuning,
    client::{common::FrameSet, profile::Ghost, source::ViewState},
    data::Shot,
    sim::{Thing, heading},
};

const BEACON_HEIGHT: f32 = 70.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (decorate, draw_ghost).in_set(FrameSet::Show));
}

fn decorate(
    time: Res<Time>,
    view: Res<ViewState>,

    mut sprites: ResMut<Sprites>,
    mut lights: ResMut<PointLights>,
) {
    let pulse = 0.5 + 0.5 * ops::sin(time.elapsed_secs_wrapped() * 5.0);
    let flicker = ops::sin(time.elapsed_secs_wrapped() * 50.0);
    let (sprites, tuning) = (&mut *sprites, &view.tuning);
    let on_hud = view.boss().map(|boss| boss.id);
    for thing in &view.interpolated.things {
        let at = thing.position;
        match thing.kind {
            Kind::Shot(shot) => shot_glow(sprites, thing, shot, tuning),
            Kind::Pickup(_) => {
                sprites.facing(
                    at + Vec3::Y * 0.2,
                    1.0 + 0.12 * pulse,
                    SpriteStyle::light(PRIZE, 0.35 + 0.3 * pulse).ring(0.1),
                );
                lights.push((at, 4.0, PRIZE.to_linear() * 1.5));
            }
            Kind::Goal => {
                let top = at + Vec3::Y * thing.size.y / 2.0;
                sprites.streak(
                    top,
                    top + Vec3::Y * BEACON_HEIGHT,
                    2.2,
                    SpriteStyle::light(PRIZE, 0.35 + 0.2 * pulse),
                );
                sprites.streak(
                    top,
                    top + Vec3::Y * BEACON_HEIGHT,
                    0.4,
                    SpriteStyle::light(TEXT, 1.0),
                );
                sprites.facing(top, 2.6 + pulse * 0.6, SpriteStyle::light(PRIZE, 0.6));
                lights.push((at, thing.size.x + 4.0, PRIZE.to_linear() * (1.5 + pulse)));
            }
            // A ring sets players apart from enemies, whatever their colours.
            Kind::Tank if thing.ground.is_some() => {
                let style =
                    SpriteStyle::light(palette::side(thing.side).lighter(0.1), 0.75).ring(0.13);
                sprites.flat(
                    thing.foot() + Vec3::Y * 0.04,
                    thing.ground.unwrap_or(Vec3::Y),
                    thing.size.x * 1.02,
                    style,
                );
            }
            Kind::Orb => rubber_band(sprites, thing, tuning),
            Kind::Ship | Kind::Jet => {
                let astern = if thing.kind == Kind::Ship { Vec3::NEG_Y } else { Vec3::NEG_X };
                let length = 1.7 + 0.4 * flicker - thing.thrust.extend(0.0).dot(astern);
                sprites.streak(
                    at + astern * 0.7,
                    at + astern * (0.9 + length),
                    0.4,
                    SpriteStyle::light(ENERGY, 2.0),
                );
            }
            Kind::Flyer(flyer) if flyer_look(flyer).exhaust => {
                let tail = at + Vec3::X * thing.size.x * 0.45;
                sprites.streak(
                    tail,
                    tail + Vec3::X * (1.1 + 0.3 * flicker),
                    0.28,
                    SpriteStyle::light(FIRE, 1.8),
                );
            }
            Kind::Enemy(_) if thing.ground.is_none() && thing.velocity.y < -8.0 => {
                sprites.streak(
                    at,
                    at - thing.velocity * 0.3,
                    thing.size.x * 0.6,
                    SpriteStyle::light(FIRE, 0.8),
                );
            }
            _ => {}
        }
        if thing.kind.is_vehicle() {
            shields(sprites, thing, pulse);
            if on_hud != Some(thing.id) {
                health_bar(sprites, thing);
            }
        }
    }
}

/// A ball of light, with a spot that shows its roll.
fn draw_ghost(ghost: Res<Ghost>, mut sprites: ResMut<Sprites>) {
    if let Some(ball) = ghost.ball {
        let radius = ball.size.x / 2.0;
        sprites.facing(ball.position, radius, SpriteStyle::light(ENERGY, 0.16).edged(0.1));
        sprites.facing(ball.position, radius * 1.05, SpriteStyle::light(TEXT, 0.6).ring(0.16));
        sprites.facing(
            ball.position + ball.rotation * Vec3::Y * radius * 0.8,
            radius * 0.25,
            SpriteStyle::light(TEXT, 0.8),
        );
    }
}

fn shot_glow(sprites: &mut Sprites, thing: &Thing, shot: Shot, tuning: &Tuning) {
    let (at, colour) = (thing.position, palette::side(thing.side));
    let tail = |seconds: f32| at - thing.velocity * thing.age.as_seconds().min(seconds);
    match shot_look(shot).glow {
        Glow::None => {}
        Glow::Fuse => {
            if blinks(thing.spent) {
                sprites.facing(
                    at,
                    thing.size.x * (1.6 + thing.spent),
                    SpriteStyle::light(ALARM, 1.2),
                );
            }
        }
        Glow::TriggerRing => {
            if let ShotTrigger::Proximity { radius, arming } = shot.def(tuning).trigger
                && thing.age.as_seconds() > arming
            {
                let strength = if blinks(thing.spent) { 0.6 } else { 0.25 };
                sprites.flat(
                    thing.foot(),
                    Vec3::Y,
                    radius,
                    SpriteStyle::light(colour, strength).ring(0.1),
                );
            }
        }
        Glow::Tracer => {
            sprites.streak(
                at,
                tail(0.07),
                thing.size.x * 0.4 + 0.15,
                SpriteStyle::light(colour.lighter(0.15), 2.0),
            );
            sprites.facing(at, thing.size.x + 0.25, SpriteStyle::light(colour, 1.2));
        }
        Glow::Exhaust => sprites.streak(at, tail(0.1), 0.3, SpriteStyle::light(FIRE, 1.6)),
        Glow::Halo(own) => {
            sprites.facing(at, thing.size.x + 0.35, SpriteStyle::light(own.unwrap_or(colour), 2.0))
        }
    }
}

/// The band thins as it stretches.
fn rubber_band(sprites: &mut Sprites, orb: &Thing, tuning: &Tuning) {
    let (end, colour) =
        (orb.position + (orb.thrust * tuning.orb.band_length).extend(0.0), palette::side(orb.side));
    sprites.line(
        orb.position,
        end,
        0.2 - 0.1 * orb.thrust.length(),
        SpriteStyle::light(colour, 0.5 + orb.thrust.length()),
    );
    sprites.facing(end, 0.3, SpriteStyle::light(colour, 2.0));
    sprites.facing(orb.position, orb.size.x * 1.1, SpriteStyle::light(colour, 0.35).ring(0.6));
}

fn shields(sprites: &mut Sprites, thing: &Thing, pulse: f32) {
    let mut bubble = |colour, strength: f32| {
        let radius = thing.size.max_element() * 0.88;
        sprites.facing(
            thing.position,
            radius,
            SpriteStyle::light(colour, (0.7 + 0.3 * pulse) * strength).ring(0.14),
        );
        sprites.facing(
            thing.position,
            radius,
            SpriteStyle::light(colour, 0.14 * strength).edged(0.1),
        );
        let (right, up) = sprites.axes();
        sprites.facing(
            thing.position + (up - right * 0.8) * radius * 0.5 + right.cross(up) * radius,
            radius * 0.3,
            SpriteStyle::light(TEXT, 1.2 * strength),
        );
    };
    if thing.shield > Ticks(0) {
        let failing = thing.shield.as_seconds() < 1.0 && thing.shield.0 % 24 < 10;
        bubble(ENERGY, if failing { 0.25 } else { 1.0 });
    }
    match thing.cannon.filter(|_| thing.guarded) {
        Some(cannon) => {
            let rim = |step: i8| {
                thing.position + heading(cannon.yaw + f32::from(step) * 0.3) * thing.size.x * 0.9
            };
            (-4..4).for_each(|step| {
                sprites.line(
                    rim(step),
                    rim(step + 1),
                    0.16,
                    SpriteStyle::light(ENERGY, 0.8 + 0.4 * pulse),
                )
            });
        }
        None if thing.guarded => bubble(PRIZE, 1.4),
        None => {}
    }
}

fn health_bar(sprites: &mut Sprites, thing: &Thing) {
    let Some(health) =
        thing.health.filter(|health| health.left < health.full && thing.kind != Kind::Ball)
    else {
        return;
    };
    let (right, up) = sprites.axes();
    let start = thing.position
        + up * (thing.size.y * 0.7 + 0.35)
        + Vec3::Y * 0.4
        + right.cross(up) * thing.size.z
        - right * thing.size.x / 2.0;
    let along = right * thing.size.x;
    sprites.line(
        start - right * 0.06,
        start + along + right * 0.06,
        0.15,
        SpriteStyle::cover(RUBBER, 0.9).edged(0.2),
    );
    sprites.line(
        start,
        start + along * health.share(),
        0.09,
        SpriteStyle::light(palette::side(thing.side), 1.0).edged(0.2),
    );
}
