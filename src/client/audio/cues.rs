//! Plays sound effects and music for what happens: which sound, how loud, and where.

use bevy::{
    ecs::system::SystemParam,
    platform::collections::HashMap,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task},
};

use super::{MixerCommand, MixerHandle, Sound, Tune, VehicleSound, sounds};
use crate::{
    Kind,
    client::{
        camera::{CameraMode, CameraRig},
        common::{FrameSet, Screen},
        menu::{Chosen, Menu},
        profile::Settings,
        source::{Driver, RoundChanged, RoundId, SimEventMessage, URGENT_SECONDS, ViewState},
    },
    data::level::Look,
    sim::{Cause, Id, Outcome, SimEvent, SimRng, Thing},
};

/// More than this in one frame would only push each other out of the mixer.
const MAX_CUES_PER_FRAME: usize = 40;

/// A machine is heard from this near.
const HUM_DISTANCE: f32 = 12.0;

pub(crate) fn plugin(app: &mut App) {
    // Synthesises every clip in the background, so that the first sound does not stall the mixer.
    AsyncComputeTaskPool::get().spawn(async { Sound::Focus.clip() }).detach();
    app.add_systems(
        Update,
        (
            set_volumes.run_if(resource_changed::<Settings>),
            choose_music,
            play_event_sounds,
            play_vehicle_sounds,
            play_round_sounds,
            play_menu_sounds,
        )
            .in_set(FrameSet::Show),
    );
}

struct PitchRng(SimRng);

impl Default for PitchRng {
    fn default() -> Self {
        Self(SimRng::new(4))
    }
}

#[derive(SystemParam)]
struct SfxPlayer<'w, 's> {
    mixer: Res<'w, MixerHandle>,
    rig: Res<'w, CameraRig>,
    pitch_rng: Local<'s, PitchRng>,
}

impl SfxPlayer<'_, '_> {
    /// Plays a sound in the world, panned and varied a little in pitch.
    fn play_spatial(&mut self, Cue { sound, gain, speed, at }: Cue) {
        let local = self.rig.to_view_space(at);
        let pan =
            (local.x / local.z.abs().max(1.0) / self.rig.half_extents().x).clamp(-1.0, 1.0) * 0.75;
        // From above, all is about equally far away.
        let attenuation =
            if self.rig.mode == CameraMode::Chase { (14.0 / local.length()).min(1.0) } else { 1.0 };
        self.mixer.send(MixerCommand::Play {
            sound,
            gain: gain * attenuation,
            speed: speed * (1.0 + 0.07 * self.pitch_rng.0.signed_vec3().x),
            pan,
        });
    }

    /// Plays an interface sound, centred.
    fn play_ui(&self, sound: Sound, gain: f32) {
        self.mixer.send(MixerCommand::Play { sound, gain, speed: 1.0, pan: 0.0 });
    }
}

fn set_volumes(mixer: Res<MixerHandle>, settings: Res<Settings>) {
    mixer.send(MixerCommand::Volumes {
        music: f32::from(settings.music_volume) / 100.0,
        effects: f32::from(settings.effect_volume) / 100.0,
    });
}

fn choose_music(
    mixer: Res<MixerHandle>,
    view: Res<ViewState>,
    mut playing: Local<Option<Tune>>,
    mut render_task: Local<Option<Task<bool>>>,
) {
    let tune = if view.driver == Driver::Showcase { Tune::Title } else { view.level.mode.into() };
    // One at a time, so that tunes arrive in order; and none while no device is open.
    if *playing != Some(tune)
        && render_task.as_ref().is_none_or(Task::is_finished)
        && mixer.is_open()
        && mixer.send(MixerCommand::StopEffects)
    {
        let mixer = mixer.clone();
        *playing = Some(tune);
        *render_task = Some(
            AsyncComputeTaskPool::get()
                .spawn(async move { mixer.send(MixerCommand::Music(tune.render())) }),
        );
    }
}

/// A sound to play in the world.
struct Cue {
    sound: Sound,
    gain: f32,
    speed: f32,
    at: Vec3,
}

impl Cue {
    fn new(sound: Sound, gain: f32, at: Vec3) -> Self {
        Self { sound, gain, speed: 1.0, at }
    }

    fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }
}

/// `look_of` gives the look of a part that is there, or that was until this frame.
fn cue(event: SimEvent, look_of: impl Fn(Id) -> Option<Look>) -> Option<Cue> {
    Some(match event {
        SimEvent::Banked { at, banks, .. } => {
            Cue::new(Sound::Bank, 0.45, at).with_speed(0.75 + 0.25 * f32::from(banks.min(4)))
        }
        SimEvent::Switched { is_on, at, .. } => {
            Cue::new(Sound::Click, 0.5, at).with_speed(if is_on { 1.0 } else { 0.7 })
        }
        SimEvent::Started { at } => Cue::new(Sound::Motor, 0.55, at),
        SimEvent::Spawned { at } => Cue::new(Sound::Pop, 0.5, at),
        SimEvent::Snapped { at } => Cue::new(Sound::Snap, 0.8, at),
        SimEvent::Cracked { at } => Cue::new(Sound::Crack, 0.6, at),
        SimEvent::Bounced { id, at, speed, .. } if let Some(look) = look_of(id) => {
            Cue::new(sounds::of_look(look), (speed / 10.0).min(1.0), at)
        }
        SimEvent::Destroyed { id, at, .. } if look_of(id) == Some(Look::Glass) => {
            Cue::new(Sound::Shatter, 0.7, at)
        }
        SimEvent::Hit {
            seat: None, at, attribution, cause: Cause::Impact(Kind::Shot(_)), ..
        } if attribution.banks > 0 => Cue::new(Sound::Hit, 0.8, at).with_speed(0.7),
        SimEvent::Fired { weapon, at, seat, .. } => {
            let (sound, gain) = sounds::of_weapon(weapon)?;
            Cue::new(sound, gain * if seat.is_some() { 1.0 } else { 0.7 }, at)
        }
        SimEvent::Bounced { kind: Kind::Shot(_), at, speed, .. } => {
            Cue::new(Sound::Clink, (speed / 30.0).min(0.4), at)
        }
        SimEvent::Bounced { kind, at, speed, .. } => {
            Cue::new(Sound::Thud, (speed / 14.0).min(1.0), at)
                .with_speed(1.3 / kind.default_size().x.sqrt())
        }
        SimEvent::Hit { cause: Cause::Fire, seat: None, .. } => return None,
        SimEvent::Hit { seat: Some(_), at, damage, .. } => {
            Cue::new(Sound::Hurt, (0.45 + damage / 40.0).min(1.2), at)
        }
        SimEvent::Hit { at, damage, .. } => {
            Cue::new(Sound::Hit, (0.3 + damage / 80.0).min(0.7), at)
        }
        SimEvent::Deflected { at, .. } => Cue::new(Sound::Deflect, 0.4, at),
        SimEvent::Exploded { at, radius, .. } => {
            Cue::new(Sound::Explosion, (radius / 3.2).min(1.5), at)
                .with_speed((3.6 / radius).clamp(0.7, 1.5))
        }
        SimEvent::Destroyed { kind, at, seat, .. } if kind.is_boss() || seat.is_some() => {
            Cue::new(Sound::Explosion, 1.5, at).with_speed(0.7)
        }
        SimEvent::Destroyed { kind, at, .. } if kind.is_vehicle() => {
            Cue::new(Sound::Wreck, 0.85, at)
        }
        SimEvent::Destroyed { at, .. } => Cue::new(Sound::Splinter, 0.55, at),
        SimEvent::PickedUp { at, .. } => Cue::new(Sound::Pickup, 0.7, at),
        SimEvent::Reached { at, .. } => Cue::new(Sound::Checkpoint, 0.7, at),
        SimEvent::Kicked { kind, at, .. } => {
            Cue::new(if kind == Kind::Boost { Sound::Boost } else { Sound::Bumper }, 0.8, at)
        }
        SimEvent::Jumped { at, .. } => Cue::new(Sound::Jump, 0.5, at),
        SimEvent::Respawned { at, .. } => Cue::new(Sound::Respawn, 0.6, at),
        SimEvent::Burst { at, .. } => Cue::new(Sound::Pop, 0.6, at),
        SimEvent::Arced { to, .. } => Cue::new(Sound::Hit, 0.3, to).with_speed(1.8),
        SimEvent::Mended { to, .. } => Cue::new(Sound::Mend, 0.3, to),
        SimEvent::Enraged { at, .. } => Cue::new(Sound::Alarm, 0.9, at).with_speed(0.7),
        SimEvent::Wave { .. } => Cue::new(Sound::Alarm, 0.5, Vec3::ZERO),
        SimEvent::Feat { at, .. } => Cue::new(Sound::Feat, 0.55, at),
        SimEvent::Scored { at, .. } => Cue::new(Sound::Focus, 0.3, at).with_speed(2.0),
    })
}

fn play_event_sounds(
    mut events: MessageReader<SimEventMessage>,
    mut round_changes: MessageReader<RoundChanged>,
    view: Res<ViewState>,
    mut sfx: SfxPlayer,
    mut looks: Local<HashMap<Id, Look>>,
) {
    if round_changes.read().count() > 0 && view.driver != Driver::Showcase {
        sfx.mixer.send(MixerCommand::StopEffects);
    }

    let volume = if view.driver == Driver::Showcase { 0.25 } else { 1.0 };
    // Collected first, so that the events past the limit are consumed too.
    let cues: Vec<_> =
        events.read().filter_map(|event| cue(**event, |id| looks.get(&id).copied())).collect();
    looks.clear();
    looks.extend(view.latest.things.iter().filter_map(|thing| Some((thing.id, thing.part?.look))));
    for cue in cues.into_iter().take(MAX_CUES_PER_FRAME) {
        sfx.play_spatial(Cue { gain: cue.gain * volume, ..cue });
    }
}

fn play_vehicle_sounds(
    mixer: Res<MixerHandle>,
    view: Res<ViewState>,
    screen: Res<State<Screen>>,
    time: Res<Time>,
) {
    if !mixer.is_open() {
        return;
    }
    let running = matches!(**screen, Screen::Playing | Screen::Watching) && time.delta_secs() > 0.0;
    let mut engine = 0.0;
    let mut rolling = 0.0;
    let mut machinery = 0.0;
    if running && let Some(player) = view.local_player() {
        machinery = view
            .latest
            .things
            .iter()
            .map(|thing| hum_of(thing, player.position))
            .fold(0.0, f32::max);
        match player.kind {
            Kind::Ball => {
                if player.ground.is_some() {
                    rolling = player.velocity.length() / 22.0;
                }
            }
            Kind::Tank => engine = player.velocity.xz().length() / 8.0,
            _ => engine = player.thrust.length() * 0.4,
        }
    }
    mixer.send(MixerCommand::VehicleSound(VehicleSound::Engine, engine));
    mixer.send(MixerCommand::VehicleSound(VehicleSound::Rolling, rolling));
    mixer.send(MixerCommand::VehicleSound(VehicleSound::Machinery, machinery));
}

/// How loud a running belt, fan, magnet or turntable is at `listener`, from 0 to 1.
fn hum_of(thing: &Thing, listener: Vec3) -> f32 {
    let Some(part) = thing.part else { return 0.0 };
    let runs =
        thing.mover.is_some() || thing.is_on && (part.conveyor != 0.0 || part.field.is_some());
    if runs { (1.0 - thing.position.distance(listener) / HUM_DISTANCE).max(0.0) } else { 0.0 }
}

/// What `play_round_sounds` saw in the previous frame.
#[derive(Clone, Copy, Default)]
struct RoundProgress {
    round: RoundId,
    count_in: Option<u32>,
    seconds_left: Option<u32>,
    decided: bool,
}

/// Sounds the count-in, the last seconds of the countdown, and the verdict.
fn play_round_sounds(view: Res<ViewState>, sfx: SfxPlayer, mut previous: Local<RoundProgress>) {
    let verdict = view.latest.match_state.verdict;
    let now = RoundProgress {
        round: view.round,
        count_in: view.count_in,
        seconds_left: view.latest.countdown.map(|left| left.as_seconds().ceil() as u32),
        decided: verdict.is_some(),
    };
    let before = std::mem::replace(&mut *previous, now);
    if view.driver == Driver::Showcase {
        return;
    }

    if now.count_in.is_some() && now.count_in != before.count_in {
        sfx.play_ui(Sound::Beep, 0.6);
        return;
    }
    if now.round != before.round {
        return;
    }
    if now.count_in.is_none() && before.count_in.is_some() {
        sfx.play_ui(Sound::Go, 0.7);
    } else if let Some(verdict) = verdict
        && !before.decided
    {
        let won = verdict.outcome == Outcome::Won || verdict.winner.is_some();
        sfx.play_ui(if won { Sound::Won } else { Sound::Lost }, 0.9);
    } else if !now.decided
        && now.seconds_left < before.seconds_left
        && now.seconds_left <= Some(URGENT_SECONDS.into())
    {
        sfx.play_ui(Sound::Beep, 0.45);
    }
}

fn play_menu_sounds(
    menu: Res<Menu>,
    mut chosen: MessageReader<Chosen>,
    sfx: SfxPlayer,
    mut last_focus: Local<usize>,
) {
    let moved = *last_focus != menu.focus();
    *last_focus = menu.focus();
    if chosen.read().count() > 0 {
        sfx.play_ui(Sound::Choose, 0.45);
    } else if moved && menu.page().is_some() {
        sfx.play_ui(Sound::Focus, 0.3);
    }
}
