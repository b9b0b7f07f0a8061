//! Marks of what is about to hurt: a gun that will fire, a blast's reach, a monster near the ground.

use bevy::prelude::*;

use super::{
    ink::Ink,
    palette::{ALARM, FIRE},
    patch::{Line, Patch},
    sprites::Sprites,
};
use crate::{
    Kind, Tuning,
    client::{Frame, Session, Stage, coach::is_landing},
    data::Shot,
    sim::{Layers, Probe, Thing, fall_time, heading, mechanics::Field},
};

/// The share of its fuse after which a grenade near a player is ringed, and the most that are.
const RINGED: (f32, usize) = (0.35, 12);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, warn.in_set(Frame::Show));
}

fn warn(time: Res<Time>, stage: Res<Stage>, session: Res<Session>, mut sprites: ResMut<Sprites>) {
    let (sprites, tuning, things) = (&mut *sprites, session.round.tuning(), &stage.shown.things);
    let players: Vec<_> = things.iter().filter(|thing| thing.seat.is_some()).collect();
    let threatens = |grenade: &&Thing| {
        grenade.spent > RINGED.0
            && players.iter().any(|player| {
                // A player's own is ringed only when it has come back to them.
                let heed = if grenade.side == player.side { 1.2 } else { 3.0 };
                player.position.distance(grenade.position) < tuning.grenade.blast_radius * heed
            })
    };
    for grenade in stage.shown.all(Kind::Shot(Shot::Grenade)).filter(threatens).take(RINGED.1) {
        blast_reach(sprites, grenade, tuning, session.round.probe());
    }
    for bomb in stage.shown.all(Kind::Shot(Shot::Bomb)) {
        landing_mark(sprites, bomb, stage.hero().map_or(0.0, |hero| hero.foot().y), tuning);
    }
    things.iter().for_each(|thing| muzzle_glow(sprites, thing));
    // Between waves, the pads on which the next will land.
    let standing = &stage.shown.standing;
    if standing.wave > 0 && standing.verdict.is_none() && stage.shown.enemies().next().is_none() {
        let closing = 1.0 - (time.elapsed_secs_wrapped() * 2.0).fract();
        for (_, pad, _) in stage.scenery.blocks.iter().filter(|(.., kind)| *kind == Some(Kind::Pad))
        {
            sprites.flat(pad.position, Vec3::Y, closing, Ink::light(FIRE, 1.2).ring(0.3));
        }
    }
    if things.iter().any(|thing| is_landing(thing, stage.mode)) {
        let ink = Ink::light(ALARM, 0.7 + 0.4 * ops::sin(time.elapsed_secs_wrapped() * 7.0));
        let [left, right] =
            [-1.0, 1.0].map(|side| vec3(side * Field::HALF.x, 1.1 - Field::HALF.y, 3.0));
        sprites.line(left, right, 0.9, ink);
    }
}

fn blast_reach(sprites: &mut Sprites, grenade: &Thing, tuning: &Tuning, probe: Probe) {
    let (at, radius) = (grenade.position, tuning.grenade.blast_radius);
    if let Some(ground) = probe.fixed_only().ray(at, at - Vec3::Y * radius * 2.0, Layers::SCENERY) {
        let urgency = (grenade.spent - RINGED.0) / (1.0 - RINGED.0);
        Patch::around(ground, radius, probe).draw_ring(
            1.0,
            Line::Dashed,
            Ink::cover(ALARM.lighter(0.1), 0.35 + 0.65 * urgency).ring(0.07),
            sprites,
        );
    }
}

/// A ring where a mortar bomb will come down, and a second that closes in as it falls.
fn landing_mark(sprites: &mut Sprites, bomb: &Thing, ground: f32, tuning: &Tuning) {
    let time = fall_time(bomb.position.y - ground, bomb.velocity.y, tuning.world.gravity).min(10.0);
    let (mark, radius) = (
        (bomb.position + bomb.velocity * time).with_y(ground + 0.03),
        tuning.bomb.blast_radius * 0.7,
    );
    sprites.flat(mark, Vec3::Y, radius, Ink::cover(ALARM, 0.7).ring(0.07));
    let closing = (time / tuning.bomb.flight_time).clamp(0.05, 1.0);
    sprites.flat(mark, Vec3::Y, radius * closing, Ink::cover(ALARM, 0.8).ring(0.12));
}

fn muzzle_glow(sprites: &mut Sprites, thing: &Thing) {
    let Some(warning) = thing.arms.map(|arms| arms.warning).filter(|&warning| warning > 0.0) else {
        return;
    };
    let barrel = thing.cannon.map_or(Vec3::ZERO, |cannon| {
        heading(cannon.yaw) * ops::cos(cannon.pitch) + Vec3::Y * ops::sin(cannon.pitch)
    });
    let tip = thing.position + barrel * thing.size.x * 0.75;
    sprites.facing(tip, 0.4 + warning * 0.6, Ink::light(ALARM, 2.5));
    sprites.facing(tip, 1.7 - warning * 1.3, Ink::light(ALARM, warning * 1.2).ring(0.18));
}
