//! Which sound goes with what happens, how loud it is, and where.

use super::sounds;
use crate::client::source::RoundId;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{MixerCommand, MixerHandle, Sound, Tune, VehicleSound};
use crate::{
    Kind,
    client::{
        camera::{CameraMode, CameraRig},
        common::{FrameSet, Screen},
        menu::{Chosen, Menu},
        profile::Settings,
        source::{Driver, RoundChanged, SimEventMessage, URGENT, ViewState},
    },
    sim::{Cause, Outcome, SimEvent, SimRng},
};

pub(crate) fn plugin(app: &mut App) {
    // Made now and in the background, so that the first sound does not hold up the mixer.
    AsyncComputeTaskPool::get().spawn(async { Sound::Focus.clip() }).detach();
    app.add_systems(
        Update,
        (
            set_volumes.run_if(resource_changed::<Settings>),
            choose_music,
            events,
            drones,
            clocks,
            menus,
        )
            .in_set(FrameSet::Show),
    );
}

struct Variety(SimRng);

impl Default for Variety {
    fn default() -> Self {
        Self(SimRng::new(4))
    }
}

#[derive(SystemParam)]
struct SfxPlayer<'w, 's> {
    mixer: Res<'w, MixerHandle>,
    rig: Res<'w, CameraRig>,
    variety: Local<'s, Variety>,
}

impl SfxPlayer<'_, '_> {
    /// A sound in the world, varied a little in pitch.
    fn hear(&mut self, sound: Sound, gain: f32, speed: f32, at: Vec3) {
        let local = self.rig.local(at);
        let pan = (local.x / local.z.abs().max(1.0) / self.rig.spread().x).clamp(-1.0, 1.0) * 0.75;
        // From above, all is about equally far away.
        let nearness =
            if self.rig.mode == CameraMode::Chase { (14.0 / local.length()).min(1.0) } else { 1.0 };
        self.mixer.send(MixerCommand::Play {
            sound,
            gain: gain * nearness,
            speed: speed * (1.0 + 0.07 * self.variety.0.signed_vec3().x),
            pan,
        });
    }

    /// A sound of the interface.
    fn ring(&self, sound: Sound, gain: f32) {
        self.mixer.send(MixerCommand::Play { sound, gain, speed: 1.0, pan: 0.0 });
    }
}

fn set_volumes(mixer: Res<MixerHandle>, settings: Res<Settings>) {
    mixer.send(MixerCommand::Volumes(
        vec2(settings.music_volume.into(), settings.effect_volume.into()) / 100.0,
    ));
}

fn choose_music(
    mixer: Res<MixerHandle>,

    view: Res<ViewState>,
    mut playing: Local<Option<Tune>>,
    mut composer: Local<Option<Task<bool>>>,
) {
    let tune = if view.driver == Driver::Showcase { Tune::Title } else { view.level.mode.into() };
    // One at a time, so that tunes arrive in order; and none if nothing is listening.
    if *playing != Some(tune)
        && composer.as_ref().is_none_or(Task::is_finished)
        && mixer.is_open()
        && mixer.send(MixerCommand::Hush)
    {
        let mixer = mixer.clone();
        *playing = Some(tune);
        *composer = Some(
            AsyncComputeTaskPool::get()
                .spawn(async move { mixer.send(MixerCommand::Music(tune.render())) }),
        );
    }
}

/// The sound of an event, its gain, its speed and its place.
fn cue(event: SimEvent) -> Option<(Sound, f32, f32, Vec3)> {
    Some(match event {
        SimEvent::Fired { weapon, at, seat, .. } => sounds::of_weapon(weapon)
            .map(|(sound, gain)| (sound, gain * if seat.is_some() { 1.0 } else { 0.7 }, 1.0, at))?,
        SimEvent::Bounced { kind: Kind::Shot(_), at, speed, .. } => {
            (Sound::Clink, (speed / 30.0).min(0.4), 1.0, at)
        }
        SimEvent::Bounced { kind, at, speed, .. } => {
            (Sound::Thud, (speed / 14.0).min(1.0), 1.3 / kind.default_size().x.sqrt(), at)
        }
        SimEvent::Hit { cause: Cause::Fire, seat: None, .. } => return None,
        SimEvent::Hit { seat: Some(_), at, damage, .. } => {
            (Sound::Hurt, (0.45 + damage / 40.0).min(1.2), 1.0, at)
        }
        SimEvent::Hit { at, damage, .. } => (Sound::Hit, (0.3 + damage / 80.0).min(0.7), 1.0, at),
        SimEvent::Deflected { at, .. } => (Sound::Deflect, 0.4, 1.0, at),
        SimEvent::Exploded { at, radius, .. } => {
            (Sound::Explosion, (radius / 3.2).min(1.5), (3.6 / radius).clamp(0.7, 1.5), at)
        }
        SimEvent::Destroyed { kind, at, seat, .. } if kind.is_boss() || seat.is_some() => {
            (Sound::Explosion, 1.5, 0.7, at)
        }
        SimEvent::Destroyed { kind, at, .. } if kind.is_vehicle() => (Sound::Wreck, 0.85, 1.0, at),
        SimEvent::Destroyed { at, .. } => (Sound::Splinter, 0.55, 1.0, at),
        SimEvent::PickedUp { at, .. } => (Sound::Pickup, 0.7, 1.0, at),
        SimEvent::Reached { at, .. } => (Sound::Checkpoint, 0.7, 1.0, at),
        SimEvent::Kicked { kind, at, .. } => {
            (if kind == Kind::Boost { Sound::Boost } else { Sound::Bumper }, 0.8, 1.0, at)
        }
        SimEvent::Jumped { at, .. } => (Sound::Jump, 0.5, 1.0, at),
        SimEvent::Respawned { at, .. } => (Sound::Respawn, 0.6, 1.0, at),
        SimEvent::Burst { at, .. } => (Sound::Pop, 0.6, 1.0, at),
        SimEvent::Arced { to, .. } => (Sound::Hit, 0.3, 1.8, to),
        SimEvent::Mended { to, .. } => (Sound::Mend, 0.3, 1.0, to),
        SimEvent::Enraged { at, .. } => (Sound::Alarm, 0.9, 0.7, at),
        SimEvent::Wave { .. } => (Sound::Alarm, 0.5, 1.0, Vec3::ZERO),
        SimEvent::Feat { at, .. } => (Sound::Feat, 0.55, 1.0, at),
        SimEvent::Scored { at, .. } => (Sound::Focus, 0.3, 2.0, at),
    })
}

fn events(
    mut happened: MessageReader<SimEventMessage>,
    mut round_changes: MessageReader<RoundChanged>,
    view: Res<ViewState>,
    mut sfx: SfxPlayer,
) {
    if round_changes.read().count() > 0 && view.driver != Driver::Showcase {
        sfx.mixer.send(MixerCommand::Hush);
    }
    let distance = if view.driver == Driver::Showcase { 0.25 } else { 1.0 };
    // More than this in one frame would only push each other out of the mixer.
    for (sound, gain, speed, at) in
        happened.read().filter_map(|event| cue(**event)).collect::<Vec<_>>().into_iter().take(40)
    {
        sfx.hear(sound, gain * distance, speed, at);
    }
}

fn drones(
    mixer: Res<MixerHandle>,
    view: Res<ViewState>,
    screen: Res<State<Screen>>,
    time: Res<Time>,
) {
    if !mixer.is_open() {
        return;
    }
    let running = matches!(**screen, Screen::Playing | Screen::Watching) && time.delta_secs() > 0.0;
    let (engine, rolling) = match view.local_player().filter(|_| running) {
        Some(ball) if ball.kind == Kind::Ball => {
            (0.0, ball.velocity.length() / 22.0 * f32::from(ball.ground.is_some()))
        }
        Some(tank) if tank.kind == Kind::Tank => (tank.velocity.xz().length() / 8.0, 0.0),
        Some(craft) => (craft.thrust.length() * 0.4, 0.0),
        None => (0.0, 0.0),
    };
    mixer.send(MixerCommand::VehicleSound(VehicleSound::Engine, engine));
    mixer.send(MixerCommand::VehicleSound(VehicleSound::Rolling, rolling));
}

/// What the announcer last saw of a round.
#[derive(Clone, Copy, Default)]
struct Announced {
    round: RoundId,
    count_in: Option<u32>,
    seconds_left: Option<u32>,
    decided: bool,
}

/// The count-in, the last seconds of the countdown, and the verdict.
fn clocks(view: Res<ViewState>, sfx: SfxPlayer, mut announced: Local<Announced>) {
    let verdict = view.latest.match_state.verdict;
    let now = Announced {
        round: view.round,
        count_in: view.count_in,
        seconds_left: view.latest.countdown.map(|left| left.as_seconds().ceil() as u32),
        decided: verdict.is_some(),
    };
    let before = std::mem::replace(&mut *announced, now);
    if view.driver == Driver::Showcase {
        return;
    }
    if now.count_in.is_some() && now.count_in != before.count_in {
        return sfx.ring(Sound::Beep, 0.6);
    }
    if now.round != before.round {
        return;
    }
    if now.count_in.is_none() && before.count_in.is_some() {
        sfx.ring(Sound::Go, 0.7);
    } else if let Some(verdict) = verdict
        && !before.decided
    {
        let won = verdict.outcome == Outcome::Won || verdict.winner.is_some();
        sfx.ring(if won { Sound::Won } else { Sound::Lost }, 0.9);
    } else if !now.decided
        && now.seconds_left < before.seconds_left
        && now.seconds_left <= Some(URGENT.into())
    {
        sfx.ring(Sound::Beep, 0.45);
    }
}

fn menus(
    menu: Res<Menu>,
    mut chosen: MessageReader<Chosen>,
    sfx: SfxPlayer,
    mut focus: Local<usize>,
) {
    let moved = std::mem::replace(&mut *focus, menu.focus()) != menu.focus();
    if chosen.read().count() > 0 {
        sfx.ring(Sound::Choose, 0.45);
    } else if moved && menu.page().is_some() {
        sfx.ring(Sound::Focus, 0.3);
    }
}
