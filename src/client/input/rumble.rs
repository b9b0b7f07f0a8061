//! Gamepad rumble on hits, shots and nearby explosions.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};

use super::Controller;
use crate::{
    client::{
        bindings::Device,
        common::FrameSet,
        profile::Settings,
        source::{Driver, SimEventMessage, ViewState},
    },
    data::Weapon,
    sim::{Seat, SimEvent},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GamepadRumbleRequest>().add_systems(Update, rumble.in_set(FrameSet::Show));
}

fn rumble(
    settings: Res<Settings>,
    view: Res<ViewState>,
    mut events: MessageReader<SimEventMessage>,
    controllers: Query<&Controller>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    if !settings.rumble || view.driver != Driver::Human {
        events.clear();
        return;
    }
    for event in events.read() {
        for controller in &controllers {
            if let Device::Pad(gamepad) = controller.device
                && let Some(seat) = controller.seat
                && let Some(pulse) = pulse_for(event, seat, &view)
            {
                // bevy_gilrs sends the weak motor's intensity to the strong motor too, so only that one is used.
                requests.write(GamepadRumbleRequest::Add {
                    gamepad,
                    intensity: GamepadRumbleIntensity::strong_motor(pulse.strength),
                    duration: Duration::from_secs_f32(pulse.seconds),
                });
            }
        }
    }
}

struct Pulse {
    /// From 0 to 1.
    strength: f32,
    seconds: f32,
}

/// What the player in `own_seat` feels of `event`.
fn pulse_for(event: &SimEvent, own_seat: Seat, view: &ViewState) -> Option<Pulse> {
    match *event {
        SimEvent::Destroyed { seat, .. } if seat == Some(own_seat) => {
            Some(Pulse { strength: 1.0, seconds: 0.5 })
        }
        SimEvent::Hit { seat, damage, .. } if seat == Some(own_seat) => {
            Some(Pulse { strength: (0.35 + damage / 40.0).min(1.0), seconds: 0.18 })
        }
        SimEvent::Fired { seat, weapon, .. } if seat == Some(own_seat) => {
            let strength = if weapon == Weapon::Grenade { 0.25 } else { 0.12 };
            Some(Pulse { strength, seconds: 0.06 })
        }
        SimEvent::Exploded { at, radius, .. } => {
            let player = view.latest.player(own_seat)?;
            let nearness = 1.0 - player.position.distance(at) / (radius * 2.5);
            (nearness > 0.0).then_some(Pulse { strength: nearness * 0.7, seconds: 0.2 })
        }
        _ => None,
    }
}
