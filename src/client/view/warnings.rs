//! Marks of what is about to hurt: a gun that will fire, a blast's reach, a monster near the ground.

use super::models::{GroundWarning, shot_look};
use crate::client::source::CollisionWorld;
use bevy::prelude::*;

use super::{
    ground_patch::{GroundPatch, Line},
    palette::{ALARM, FIRE},
    sprite_style::SpriteStyle,
    sprites::Sprites,
};
use crate::{
    Kind, Tuning,
    client::{common::FrameSet, source::ViewState},
    sim::{LayerMask, SpatialQuery, Thing, fall_time, heading, mechanics::Field},
};

/// The share of its fuse after which a grenade near a player is ringed.
const RINGED_AFTER: f32 = 0.35;
const MAX_RINGS: usize = 12;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, warn.in_set(FrameSet::Show));
}

fn warn(
    time: Res<Time>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    mut sprites: ResMut<Sprites>,
) {
    let (sprites, tuning, things) = (&mut *sprites, &view.tuning, &view.interpolated.things);
    let players: Vec<_> = things.iter().filter(|thing| thing.seat.is_some()).collect();
    let ground = view.local_player().map_or(0.0, |player| player.foot().y);
    let mut rings = 0;
    for thing in things {
        let Kind::Shot(shot) = thing.kind else { continue };
        match shot_look(shot).warning {
            GroundWarning::None => {}
            GroundWarning::BlastRing => {
                let radius = shot.def(tuning).blast_radius();
                if rings < MAX_RINGS
                    && thing.spent > RINGED_AFTER
                    && threatens(thing, radius, &players)
                {
                    rings += 1;
                    blast_reach(sprites, thing, radius, collision.query());
                }
            }
            GroundWarning::LandingMark => {
                landing_mark(sprites, thing, shot.def(tuning).blast_radius(), ground, tuning)
            }
        }
    }
    for thing in things {
        muzzle_glow(sprites, thing);
    }
    // Between waves, the pads on which the next will land.
    let match_state = &view.interpolated.match_state;
    if match_state.wave > 0
        && match_state.verdict.is_none()
        && view.interpolated.enemies().next().is_none()
    {
        let closing = 1.0 - (time.elapsed_secs_wrapped() * 2.0).fract();
        for (_, pad, _) in view.scenery.blocks.iter().filter(|(.., kind)| *kind == Some(Kind::Pad))
        {
            sprites.flat(pad.position, Vec3::Y, closing, SpriteStyle::light(FIRE, 1.2).ring(0.3));
        }
    }
    if view.enemy_is_landing() {
        let style =
            SpriteStyle::light(ALARM, 0.7 + 0.4 * ops::sin(time.elapsed_secs_wrapped() * 7.0));
        let [left, right] =
            [-1.0, 1.0].map(|side| vec3(side * Field::HALF.x, 1.1 - Field::HALF.y, 3.0));
        sprites.line(left, right, 0.9, style);
    }
}

fn threatens(grenade: &Thing, radius: f32, players: &[&Thing]) -> bool {
    players.iter().any(|player| {
        // A player's own is ringed only when it has come back to them.
        let reach = if grenade.side == player.side { 1.2 } else { 3.0 };
        player.position.distance(grenade.position) < radius * reach
    })
}

fn blast_reach(sprites: &mut Sprites, grenade: &Thing, radius: f32, spatial: SpatialQuery) {
    let at = grenade.position;
    if let Some(ground) =
        spatial.fixed_only().raycast(at, at - Vec3::Y * radius * 2.0, LayerMask::SCENERY)
    {
        let urgency = (grenade.spent - RINGED_AFTER) / (1.0 - RINGED_AFTER);
        GroundPatch::around(ground, radius, spatial).draw_ring(
            1.0,
            Line::Dashed,
            SpriteStyle::cover(ALARM.lighter(0.1), 0.35 + 0.65 * urgency).ring(0.07),
            sprites,
        );
    }
}

/// A ring where a mortar bomb will come down, and a second that closes in as it falls.
fn landing_mark(
    sprites: &mut Sprites,
    bomb: &Thing,
    blast_radius: f32,
    ground: f32,
    tuning: &Tuning,
) {
    let time = fall_time(bomb.position.y - ground, bomb.velocity.y, tuning.world.gravity).min(10.0);
    let (mark, radius) =
        ((bomb.position + bomb.velocity * time).with_y(ground + 0.03), blast_radius * 0.7);
    sprites.flat(mark, Vec3::Y, radius, SpriteStyle::cover(ALARM, 0.7).ring(0.07));
    let closing = (time / tuning.bomb.flight_time).clamp(0.05, 1.0);
    sprites.flat(mark, Vec3::Y, radius * closing, SpriteStyle::cover(ALARM, 0.8).ring(0.12));
}

fn muzzle_glow(sprites: &mut Sprites, thing: &Thing) {
    let Some(warning) = thing.arms.map(|arms| arms.warning).filter(|&warning| warning > 0.0) else {
        return;
    };
    let barrel = thing.cannon.map_or(Vec3::ZERO, |cannon| {
        heading(cannon.yaw) * ops::cos(cannon.pitch) + Vec3::Y * ops::sin(cannon.pitch)
    });
    let tip = thing.position + barrel * thing.size.x * 0.75;
    sprites.facing(tip, 0.4 + warning * 0.6, SpriteStyle::light(ALARM, 2.5));
    sprites.facing(tip, 1.7 - warning * 1.3, SpriteStyle::light(ALARM, warning * 1.2).ring(0.18));
}
