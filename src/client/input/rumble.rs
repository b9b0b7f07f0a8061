//! Gamepad rumble.

use crate::{
    client::{
        bindings::Device,
        common::FrameSet,
        profile::Settings,
        source::{Driver, SimEventMessage, ViewState},
    },
    data::Weapon,
    sim::SimEvent,
};
use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};

use super::Controller;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GamepadRumbleRequest>().add_systems(Update, rumble.in_set(FrameSet::Show));
}

fn rumble(
    settings: Res<Settings>,

    view: Res<ViewState>,
    mut happened: MessageReader<SimEventMessage>,
    controllers: Query<&Controller>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    for event in happened.read().filter(|_| settings.rumble && view.driver == Driver::People) {
        for controller in &controllers {
            let (Device::Pad(gamepad), Some(own)) = (controller.device, controller.seat) else {
                continue;
            };
            let nearness = |at: Vec3, radius: f32| {
                view.latest
                    .player(own)
                    .map_or(0.0, |player| 1.0 - player.position.distance(at) / (radius * 2.5))
            };
            let (strength, seconds) = match **event {
                SimEvent::Destroyed { seat, .. } if seat == Some(own) => (1.0, 0.5),
                SimEvent::Hit { seat, damage, .. } if seat == Some(own) => {
                    ((0.35 + damage / 40.0).min(1.0), 0.18)
                }
                SimEvent::Fired { seat, weapon, .. } if seat == Some(own) => {
                    (if weapon == Weapon::Grenade { 0.25 } else { 0.12 }, 0.06)
                }
                SimEvent::Exploded { at, radius, .. } if nearness(at, radius) > 0.0 => {
                    (nearness(at, radius) * 0.7, 0.2)
                }
                _ => continue,
            };
            // bevy_gilrs sends the weak motor's share to the strong motor too, so only that one is used.
            let intensity = GamepadRumbleIntensity::strong_motor(strength);
            requests.write(GamepadRumbleRequest::Add {
                gamepad,
                intensity,
                duration: Duration::from_secs_f32(seconds),
            });
        }
    }
}
