//! A red edge to the picture, which flares when a lone player is hurt and throbs when they are weak.

use bevy::prelude::*;

use crate::{
    client::{
        camera::CameraRig,
        profile::Settings,
        source::{Driver, RoundChanged, SimEventMessage, ViewState},
        view::{
            mesh_builder::outline, palette::ALARM, sprite_style::SpriteStyle, sprites::Sprites,
        },
    },
    sim::SimEvent,
};

/// Seconds that a full flare takes to pass.
const FADE: f32 = 0.6;
/// Below this share of health it throbs.
const WEAK: f32 = 0.25;
/// How far in it reaches, as a share of half the picture's height.
const REACH: f32 = 0.16;

pub(crate) fn draw(
    time: Res<Time>,
    rig: Res<CameraRig>,
    view: Res<ViewState>,

    settings: Res<Settings>,
    mut round_changes: MessageReader<RoundChanged>,
    mut happened: MessageReader<SimEventMessage>,
    mut sprites: ResMut<Sprites>,
    mut flare: Local<f32>,
) {
    *flare = if round_changes.read().count() > 0 {
        0.0
    } else {
        (*flare - time.delta_secs() / FADE).max(0.0)
    };
    for event in happened.read() {
        match **event {
            SimEvent::Hit { seat, damage, .. } if view.is_local(seat) => {
                *flare = flare.max((0.25 + damage / 30.0).min(1.0))
            }
            SimEvent::Destroyed { seat, .. } if view.is_local(seat) => *flare = 1.0,
            _ => {}
        }
    }
    let weak = view
        .local_player()
        .and_then(|player| player.health)
        .is_some_and(|health| health.share() < WEAK)
        && view.latest.match_state.verdict.is_none();
    let throb = f32::from(weak) * (0.25 + 0.1 * ops::sin(time.elapsed_secs_wrapped() * 6.0));
    let strength = throb.max(*flare * if settings.flashes { 1.0 } else { 0.3 });
    if strength < 0.01 || view.driver == Driver::Showcase || view.local_seats.len() > 1 {
        return;
    }
    // It hangs just past the near plane, a little oversize so that shake shows no gap.
    let place = |at: Vec2| rig.pose * (at.extend(-1.0) * (rig.distance * 0.03 + 0.1));
    let [outer, inner] = [rig.spread() * 1.03, rig.spread() - rig.spread().y * REACH]
        .map(|half| outline(Rect::from_center_half_size(Vec2::ZERO, half)));
    for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        let corners = [(outer[from], 0.0), (outer[to], 0.0), (inner[to], 1.0), (inner[from], 1.0)];
        sprites.fan(
            corners.map(|(at, faded)| (place(at), Vec2::X * faded)),
            SpriteStyle::light(ALARM, 0.8 * strength),
        );
    }
}
