//! The red damage vignette, which flashes when the player is hit and pulses at low health. It is
//! off when several players share the screen.

use bevy::prelude::*;

use crate::{
    client::{
        camera::CameraRig,
        profile::Settings,
        source::{Driver, RoundChanged, SimEventMessage, ViewState},
        view::{
            mesh_builder::rect_corners, palette::ALARM, sprite_style::SpriteStyle, sprites::Sprites,
        },
    },
    sim::SimEvent,
};

const FLASH_SECONDS: f32 = 0.6;
/// The fraction of full health below which it pulses.
const LOW_HEALTH: f32 = 0.25;
/// As a fraction of half the screen's height.
const WIDTH: f32 = 0.16;

pub(crate) fn draw(
    time: Res<Time>,
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    settings: Res<Settings>,
    mut round_changes: MessageReader<RoundChanged>,
    mut events: MessageReader<SimEventMessage>,
    mut sprites: ResMut<Sprites>,
    mut flash: Local<f32>,
) {
    *flash = if round_changes.read().count() > 0 {
        0.0
    } else {
        (*flash - time.delta_secs() / FLASH_SECONDS).max(0.0)
    };
    for event in events.read() {
        match **event {
            SimEvent::Hit { seat, damage, .. } if view.is_local(seat) => {
                *flash = flash.max((0.25 + damage / 30.0).min(1.0))
            }
            SimEvent::Destroyed { seat, .. } if view.is_local(seat) => *flash = 1.0,
            _ => {}
        }
    }

    let low_health = view
        .local_player()
        .and_then(|player| player.health)
        .is_some_and(|health| health.fraction() < LOW_HEALTH)
        && view.latest.match_state.verdict.is_none();
    let pulse =
        if low_health { 0.25 + 0.1 * ops::sin(time.elapsed_secs_wrapped() * 6.0) } else { 0.0 };
    let strength = pulse.max(*flash * if settings.flashes { 1.0 } else { 0.3 });
    if strength < 0.01 || view.driver == Driver::Showcase || view.local_seats.len() > 1 {
        return;
    }
    draw_border(&mut sprites, &rig, strength);
}

fn draw_border(sprites: &mut Sprites, rig: &CameraRig, strength: f32) {
    // Just past the near plane, and a little oversize so that screen shake shows no gap.
    let to_world =
        |at: Vec2| rig.pose * (at.extend(-1.0) * (rig.near() + rig.distance * 0.01 + 0.1));
    let [outer, inner] =
        [rig.half_extents() * 1.03, rig.half_extents() - rig.half_extents().y * WIDTH]
            .map(|half| rect_corners(Rect::from_center_half_size(Vec2::ZERO, half)));
    for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        let corners = [(outer[from], 0.0), (outer[to], 0.0), (inner[to], 1.0), (inner[from], 1.0)];
        sprites.fan(
            corners.map(|(at, faded)| (to_world(at), Vec2::X * faded)),
            SpriteStyle::additive(ALARM, 0.8 * strength),
        );
    }
}
