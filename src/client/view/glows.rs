//! Sprites that follow a thing for as long as it exists: glows, exhausts, shields and health bars.

use super::sprites::SpriteSet;
use bevy::prelude::*;

use super::{
    animation::is_blink_on,
    material::{FrameLight, PointLights},
    models::{Glow, flyer_look, shot_look},
    palette::{self, ALARM, ENERGY, FIRE, GOLD, RUBBER, TEXT},
    sprite_style::SpriteStyle,
    sprites::Sprites,
};
use crate::{
    Kind, Ticks, Tuning,
    client::{profile::Ghost, source::ViewState},
    data::{Shot, ShotTrigger},
    sim::{Thing, heading},
};

const BEACON_HEIGHT: f32 = 70.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_glows, draw_ghost).in_set(SpriteSet::Glows));
}

fn draw_glows(
    time: Res<Time>,
    view: Res<ViewState>,
    mut sprites: ResMut<Sprites>,
    mut lights: ResMut<PointLights>,
) {
    let pulse = 0.5 + 0.5 * ops::sin(time.elapsed_secs_wrapped() * 5.0);
    let flicker = ops::sin(time.elapsed_secs_wrapped() * 50.0);
    let sprites = &mut *sprites;
    let tuning = &view.tuning;
    let boss_id = view.boss().map(|boss| boss.id);

    for thing in &view.interpolated.things {
        let at = thing.position;
        match thing.kind {
            Kind::Shot(shot) => draw_shot_glow(sprites, thing, shot, tuning),
            Kind::Pickup(_) => {
                sprites.billboard(
                    at + Vec3::Y * 0.2,
                    1.0 + 0.12 * pulse,
                    SpriteStyle::additive(GOLD, 0.35 + 0.3 * pulse).ring(0.1),
                );
                lights.push(FrameLight {
                    position: at,
                    range: 4.0,
                    colour: GOLD.to_linear() * 1.5,
                });
            }
            Kind::Goal => draw_goal_beacon(sprites, &mut lights, thing, pulse),
            // A ring sets players apart from enemies, whatever their colours.
            Kind::Tank if thing.ground.is_some() => {
                let style =
                    SpriteStyle::additive(palette::side(thing.side).lighter(0.1), 0.75).ring(0.13);
                sprites.decal(
                    thing.foot() + Vec3::Y * 0.04,
                    thing.ground.unwrap_or(Vec3::Y),
                    thing.size.x * 1.02,
                    style,
                );
            }
            Kind::Orb => draw_rubber_band(sprites, thing, tuning),
            Kind::Ship | Kind::Jet => {
                let backward = if thing.kind == Kind::Ship { Vec3::NEG_Y } else { Vec3::NEG_X };
                let length = 1.7 + 0.4 * flicker - thing.thrust.extend(0.0).dot(backward);
                sprites.streak(
                    at + backward * 0.7,
                    at + backward * (0.9 + length),
                    0.4,
                    SpriteStyle::additive(ENERGY, 2.0),
                );
            }
            Kind::Flyer(flyer) if flyer_look(flyer).exhaust => {
                let tail = at + Vec3::X * thing.size.x * 0.45;
                sprites.streak(
                    tail,
                    tail + Vec3::X * (1.1 + 0.3 * flicker),
                    0.28,
                    SpriteStyle::additive(FIRE, 1.8),
                );
            }
            Kind::Enemy(_) if thing.ground.is_none() && thing.velocity.y < -8.0 => {
                sprites.streak(
                    at,
                    at - thing.velocity * 0.3,
                    thing.size.x * 0.6,
                    SpriteStyle::additive(FIRE, 0.8),
                );
            }
            _ => {}
        }

        if thing.kind.is_vehicle() {
            draw_shields(sprites, thing, pulse);
            // The HUD shows the boss's health.
            if boss_id != Some(thing.id) {
                draw_health_bar(sprites, thing);
            }
        }
    }
}

fn draw_goal_beacon(sprites: &mut Sprites, lights: &mut PointLights, goal: &Thing, pulse: f32) {
    let base = goal.position + Vec3::Y * goal.size.y / 2.0;
    let tip = base + Vec3::Y * BEACON_HEIGHT;
    sprites.streak(base, tip, 2.2, SpriteStyle::additive(GOLD, 0.35 + 0.2 * pulse));
    sprites.streak(base, tip, 0.4, SpriteStyle::additive(TEXT, 1.0));
    sprites.billboard(base, 2.6 + pulse * 0.6, SpriteStyle::additive(GOLD, 0.6));
    lights.push(FrameLight {
        position: goal.position,
        range: goal.size.x + 4.0,
        colour: GOLD.to_linear() * (1.5 + pulse),
    });
}

/// The ghost is a glowing ball, with a spot that shows its rotation.
fn draw_ghost(ghost: Res<Ghost>, mut sprites: ResMut<Sprites>) {
    if let Some(ball) = ghost.ball {
        let radius = ball.size.x / 2.0;
        sprites.billboard(
            ball.position,
            radius,
            SpriteStyle::additive(ENERGY, 0.16).feathered(0.1),
        );
        sprites.billboard(
            ball.position,
            radius * 1.05,
            SpriteStyle::additive(TEXT, 0.6).ring(0.16),
        );
        sprites.billboard(
            ball.position + ball.rotation * Vec3::Y * radius * 0.8,
            radius * 0.25,
            SpriteStyle::additive(TEXT, 0.8),
        );
    }
}

fn draw_shot_glow(sprites: &mut Sprites, thing: &Thing, shot: Shot, tuning: &Tuning) {
    let at = thing.position;
    let colour = palette::owner(thing.firer, thing.side);
    // A ring for each bank, round a brighter glow.
    for ring in 0..thing.banks.min(3) {
        let radius = thing.size.x / 2.0 + 0.38 + 0.2 * f32::from(ring);
        sprites.billboard(
            at,
            radius,
            SpriteStyle::additive(palette::banked(colour, thing.banks), 1.8).ring(0.22),
        );
        sprites.billboard(at, radius * 1.5, SpriteStyle::additive(colour, 0.9));
    }
    let tail = |seconds: f32| at - thing.velocity * thing.age.as_seconds().min(seconds);
    match shot_look(shot).glow {
        Glow::None => {}
        Glow::Fuse => {
            if is_blink_on(thing.spent) {
                sprites.billboard(
                    at,
                    thing.size.x * (1.6 + thing.spent),
                    SpriteStyle::additive(ALARM, 1.2),
                );
            }
        }
        Glow::TriggerRing => {
            if let ShotTrigger::Proximity { radius, arming } = shot.def(tuning).trigger
                && thing.age.as_seconds() > arming
            {
                let strength = if is_blink_on(thing.spent) { 0.6 } else { 0.25 };
                sprites.decal(
                    thing.foot(),
                    Vec3::Y,
                    radius,
                    SpriteStyle::additive(colour, strength).ring(0.1),
                );
            }
        }
        Glow::Tracer => {
            sprites.streak(
                at,
                tail(0.07),
                thing.size.x * 0.4 + 0.15 + 0.1 * f32::from(thing.banks.min(2)),
                SpriteStyle::additive(colour.lighter(0.15), 2.0),
            );
            sprites.billboard(at, thing.size.x + 0.25, SpriteStyle::additive(colour, 1.2));
        }
        Glow::Exhaust => sprites.streak(at, tail(0.1), 0.3, SpriteStyle::additive(FIRE, 1.6)),
        Glow::Halo(halo_colour) => sprites.billboard(
            at,
            thing.size.x + 0.35,
            SpriteStyle::additive(halo_colour.unwrap_or(colour), 2.0),
        ),
    }
}

/// The band thins as it stretches.
fn draw_rubber_band(sprites: &mut Sprites, orb: &Thing, tuning: &Tuning) {
    let end = orb.position + (orb.thrust * tuning.orb.band_length).extend(0.0);
    let colour = palette::side(orb.side);
    sprites.line(
        orb.position,
        end,
        0.2 - 0.1 * orb.thrust.length(),
        SpriteStyle::additive(colour, 0.5 + orb.thrust.length()),
    );
    sprites.billboard(end, 0.3, SpriteStyle::additive(colour, 2.0));
    sprites.billboard(
        orb.position,
        orb.size.x * 1.1,
        SpriteStyle::additive(colour, 0.35).ring(0.6),
    );
}

fn draw_shields(sprites: &mut Sprites, thing: &Thing, pulse: f32) {
    if thing.shield > Ticks(0) {
        // It flickers in its last second.
        let dimmed = thing.shield.as_seconds() < 1.0 && thing.shield.0 % 24 < 10;
        draw_bubble(sprites, thing, ENERGY, if dimmed { 0.25 } else { 1.0 }, pulse);
    }
    if thing.guarded {
        match thing.cannon {
            Some(cannon) => draw_front_shield(sprites, thing, cannon.yaw, pulse),
            None => draw_bubble(sprites, thing, GOLD, 1.4, pulse),
        }
    }
}

/// A rim, a faint fill and a specular highlight.
fn draw_bubble(sprites: &mut Sprites, thing: &Thing, colour: Color, strength: f32, pulse: f32) {
    let radius = thing.size.max_element() * 0.88;
    let rim = SpriteStyle::additive(colour, (0.7 + 0.3 * pulse) * strength).ring(0.14);
    let fill = SpriteStyle::additive(colour, 0.14 * strength).feathered(0.1);
    sprites.billboard(thing.position, radius, rim);
    sprites.billboard(thing.position, radius, fill);

    let (right, up) = sprites.camera_axes();
    let highlight = thing.position + (up - right * 0.8) * radius * 0.5 + right.cross(up) * radius;
    sprites.billboard(highlight, radius * 0.3, SpriteStyle::additive(TEXT, 1.2 * strength));
}

fn draw_front_shield(sprites: &mut Sprites, thing: &Thing, yaw: f32, pulse: f32) {
    let style = SpriteStyle::additive(ENERGY, 0.8 + 0.4 * pulse);
    let rim = |step: i8| thing.position + heading(yaw + f32::from(step) * 0.3) * thing.size.x * 0.9;
    for step in -4..4 {
        sprites.line(rim(step), rim(step + 1), 0.16, style);
    }
}

fn draw_health_bar(sprites: &mut Sprites, thing: &Thing) {
    let Some(health) = thing.health else { return };
    if health.left >= health.full || thing.kind == Kind::Ball {
        return;
    }

    let (right, up) = sprites.camera_axes();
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
        SpriteStyle::alpha(RUBBER, 0.9).feathered(0.2),
    );
    sprites.line(
        start,
        start + along * health.fraction(),
        0.09,
        SpriteStyle::additive(palette::side(thing.side), 1.0).feathered(0.2),
    );
}
