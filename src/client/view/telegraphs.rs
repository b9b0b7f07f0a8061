//! Telegraphs of danger: a gun about to fire, a blast radius, a spawn pad, an invader near the
//! ground.

use super::sprites::SpriteSet;
use bevy::prelude::*;

use super::{
    ground_patch::{GroundPatch, LineStyle},
    models::{GroundWarning, shot_look},
    palette::{ALARM, FIRE},
    sprite_style::SpriteStyle,
    sprites::Sprites,
};
use crate::{
    Kind, Tuning,
    client::source::{CollisionWorld, ViewState},
    sim::{LayerMask, SpatialQuery, Thing, fall_time, heading, mechanics::Field},
};

/// The fraction of its fuse after which a grenade near a player shows its blast radius.
const RING_THRESHOLD: f32 = 0.35;
const MAX_RINGS: usize = 12;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_warnings.in_set(SpriteSet::Warnings));
}

fn draw_warnings(
    time: Res<Time>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    mut sprites: ResMut<Sprites>,
) {
    let elapsed = time.elapsed_secs_wrapped();
    draw_shot_warnings(&mut sprites, &view, &collision);
    for thing in &view.interpolated.things {
        draw_muzzle_glow(&mut sprites, thing);
    }
    draw_spawn_pads(&mut sprites, &view, elapsed);
    if view.enemy_is_landing() {
        draw_landing_line(&mut sprites, elapsed);
    }
}

fn draw_shot_warnings(sprites: &mut Sprites, view: &ViewState, collision: &CollisionWorld) {
    let tuning = &view.tuning;
    let things = &view.interpolated.things;
    let players: Vec<_> = things.iter().filter(|thing| thing.seat.is_some()).collect();
    let ground_height = view.local_player().map_or(0.0, |player| player.foot().y);

    let mut rings = 0;
    for thing in things {
        let Kind::Shot(shot) = thing.kind else { continue };
        match shot_look(shot).warning {
            GroundWarning::None => {}
            GroundWarning::BlastRing => {
                let radius = shot.def(tuning).blast_radius();
                if rings < MAX_RINGS
                    && thing.spent > RING_THRESHOLD
                    && threatens(thing, radius, &players)
                {
                    rings += 1;
                    draw_blast_ring(sprites, thing, radius, collision.query());
                }
            }
            GroundWarning::LandingMark => draw_landing_mark(
                sprites,
                thing,
                shot.def(tuning).blast_radius(),
                ground_height,
                tuning,
            ),
        }
    }
}

/// Between waves, marks the pads on which the next one will land.
fn draw_spawn_pads(sprites: &mut Sprites, view: &ViewState, elapsed: f32) {
    let match_state = &view.interpolated.match_state;
    let between_waves = match_state.wave > 0
        && match_state.verdict.is_none()
        && view.interpolated.enemies().next().is_none();
    if !between_waves {
        return;
    }

    let radius = 1.0 - (elapsed * 2.0).fract();
    for (_, block, kind) in &view.scenery.blocks {
        if *kind == Some(Kind::Pad) {
            sprites.decal(
                block.position,
                Vec3::Y,
                radius,
                SpriteStyle::additive(FIRE, 1.2).ring(0.3),
            );
        }
    }
}

/// A pulsing line along the bottom of the arcade field.
fn draw_landing_line(sprites: &mut Sprites, elapsed: f32) {
    let style = SpriteStyle::additive(ALARM, 0.7 + 0.4 * ops::sin(elapsed * 7.0));
    let [left, right] =
        [-1.0, 1.0].map(|side| vec3(side * Field::HALF.x, 1.1 - Field::HALF.y, 3.0));
    sprites.line(left, right, 0.9, style);
}

fn threatens(grenade: &Thing, radius: f32, players: &[&Thing]) -> bool {
    players.iter().any(|player| {
        // A player's own grenade counts only when it has bounced back close to them.
        let range_factor = if grenade.side == player.side { 1.2 } else { 3.0 };
        player.position.distance(grenade.position) < radius * range_factor
    })
}

fn draw_blast_ring(
    sprites: &mut Sprites,
    grenade: &Thing,
    radius: f32,
    spatial_query: SpatialQuery,
) {
    let at = grenade.position;
    if let Some(ground) =
        spatial_query.fixed_only().raycast(at, at - Vec3::Y * radius * 2.0, LayerMask::SCENERY)
    {
        let urgency = (grenade.spent - RING_THRESHOLD) / (1.0 - RING_THRESHOLD);
        GroundPatch::around(ground, radius, spatial_query).draw_ring(
            1.0,
            LineStyle::Dashed,
            SpriteStyle::alpha(ALARM.lighter(0.1), 0.35 + 0.65 * urgency).ring(0.07),
            sprites,
        );
    }
}

/// A ring where a mortar bomb will come down, and a second that closes in as it falls.
fn draw_landing_mark(
    sprites: &mut Sprites,
    bomb: &Thing,
    blast_radius: f32,
    ground_height: f32,
    tuning: &Tuning,
) {
    let time =
        fall_time(bomb.position.y - ground_height, bomb.velocity.y, tuning.world.gravity).min(10.0);
    let mark = (bomb.position + bomb.velocity * time).with_y(ground_height + 0.03);
    let radius = blast_radius * 0.7;
    sprites.decal(mark, Vec3::Y, radius, SpriteStyle::alpha(ALARM, 0.7).ring(0.07));
    let closing = (time / tuning.bomb.flight_time).clamp(0.05, 1.0);
    sprites.decal(mark, Vec3::Y, radius * closing, SpriteStyle::alpha(ALARM, 0.8).ring(0.12));
}

fn draw_muzzle_glow(sprites: &mut Sprites, thing: &Thing) {
    let warning = thing.weapons.map_or(0.0, |arms| arms.warning);
    if warning <= 0.0 {
        return;
    }

    let barrel = thing.cannon.map_or(Vec3::ZERO, |cannon| {
        heading(cannon.yaw) * ops::cos(cannon.pitch) + Vec3::Y * ops::sin(cannon.pitch)
    });
    let tip = thing.position + barrel * thing.size.x * 0.75;
    sprites.billboard(tip, 0.4 + warning * 0.6, SpriteStyle::additive(ALARM, 2.5));
    sprites.billboard(
        tip,
        1.7 - warning * 1.3,
        SpriteStyle::additive(ALARM, warning * 1.2).ring(0.18),
    );
}
