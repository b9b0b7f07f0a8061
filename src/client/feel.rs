//! Hit-stop, slow motion and rumble. They change when ticks happen, and never what happens in them.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};

use super::{
    Driver, Frame, Session, Stage,
    input::{Controller, Device},
    profile::Settings,
    stage::{Happened, Opened},
};
use crate::{
    data::{Weapon, level::Category},
    sim::{Event, Reason, Snapshot},
};

/// Real seconds and speed: of the hold on a kill, and of the slow motion on the last one.
const HIT_STOP: (f32, f32) = (0.05, 0.08);
const LAST_KILL: (f32, f32) = (0.9, 0.3);

pub fn plugin(app: &mut App) {
    app.init_resource::<Drama>()
        .add_message::<GamepadRumbleRequest>()
        .add_systems(Update, (hold_time, rumble).in_set(Frame::Show));
}

/// A passing slowdown.
#[derive(Resource, Default)]
pub struct Drama {
    seconds_left: f32,
    speed: f32,
}

impl Drama {
    pub fn speed(&self) -> f32 {
        if self.seconds_left > 0.0 { self.speed } else { 1.0 }
    }
}

fn hold_time(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    session: Res<Session>,
    stage: Res<Stage>,
    mut opened: MessageReader<Opened>,
    mut happened: MessageReader<Happened>,
    mut drama: ResMut<Drama>,
) {
    drama.seconds_left =
        if opened.read().count() > 0 { 0.0 } else { drama.seconds_left - time.delta_secs() };
    let Snapshot { standing, things, .. } = &stage.latest;
    // The verdict on the last player waits for their shots in flight.
    let category = session.round.setup().level.category;
    let all_lost = matches!(category, Category::Campaign | Category::Endless)
        && standing.lives.unwrap_or(0) == 0
        && things.iter().all(|thing| thing.seat.is_none());
    let decisive = standing.verdict.map_or(all_lost, |verdict| {
        matches!(verdict.reason, Reason::Cleared | Reason::Destroyed | Reason::Kills)
    });
    for event in happened.read().filter(|_| settings.shake && session.driver == Driver::People) {
        let Event::Destroyed { kind, .. } = **event else { continue };
        // Arcade enemies fall too thick and fast for each to be dwelt on.
        let notable =
            kind.is_vehicle() && (!stage.mode.is_arcade() || kind.is_boss() || kind.is_player());
        let (seconds_left, speed) =
            if decisive && kind.is_vehicle() { LAST_KILL } else { HIT_STOP };
        if (notable || decisive) && seconds_left > drama.seconds_left {
            *drama = Drama { seconds_left, speed };
        }
    }
}

fn rumble(
    settings: Res<Settings>,
    session: Res<Session>,
    stage: Res<Stage>,
    mut happened: MessageReader<Happened>,
    controllers: Query<&Controller>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    for event in happened.read().filter(|_| settings.rumble && session.driver == Driver::People) {
        for controller in &controllers {
            let (Device::Pad(gamepad), Some(own)) = (controller.device, controller.seat) else {
                continue;
            };
            let nearness = |at: Vec3, radius: f32| {
                stage
                    .latest
                    .player(own)
                    .map_or(0.0, |player| 1.0 - player.position.distance(at) / (radius * 2.5))
            };
            let (strength, seconds) = match **event {
                Event::Destroyed { seat, .. } if seat == Some(own) => (1.0, 0.5),
                Event::Hit { seat, damage, .. } if seat == Some(own) => {
                    ((0.35 + damage / 40.0).min(1.0), 0.18)
                }
                Event::Fired { seat, weapon, .. } if seat == Some(own) => {
                    (if weapon == Weapon::Grenade { 0.25 } else { 0.12 }, 0.06)
                }
                Event::Exploded { at, radius, .. } if nearness(at, radius) > 0.0 => {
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
