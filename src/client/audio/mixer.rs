//! Mixes sound effects, vehicle sounds and music into one stereo stream, with a limiter.

use std::{f32::consts::TAU, sync::mpsc::Receiver};

use bevy::prelude::*;

use super::{SAMPLE_RATE, Sound};
use crate::sim::SimRng;

/// The most effects at once. A new one replaces the oldest.
const MAX_EFFECTS: usize = 28;
/// The most copies of one sound at once.
const MAX_EFFECTS_PER_SOUND: usize = 5;
/// Frames mixed between reads of the command queue: 3 ms.
pub(super) const BLOCK_FRAMES: usize = 128;
/// Setting an effect's `fade` to this starts its fade-out.
const FADE_OUT_START: f32 = 0.999;
/// The limiter keeps every sample under this.
const CEILING: f32 = 0.92;
/// How far an explosion at full strength turns the music down.
const DUCKING: f32 = 0.6;

const HUM_HERTZ: f32 = 98.0;

/// The interpolation factor per audio frame, for a change that takes about `seconds`.
const fn smoothing_factor(seconds: f32) -> f32 {
    1.0 / (seconds * SAMPLE_RATE as f32)
}

/// A continuous sound that the player's vehicle makes or hears.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum VehicleSound {
    /// A tank's or a craft's motor.
    Engine,
    /// A ball on the ground.
    Rolling,
    /// The hum of machines near by.
    Machinery,
}

pub(crate) enum MixerCommand {
    /// Starts an effect.
    Play {
        sound: Sound,
        /// 1 is the clip's own level.
        gain: f32,
        /// The playback rate, which also sets the pitch.
        speed: f32,
        /// From -1 on the left to 1 on the right.
        pan: f32,
    },
    /// Sets a vehicle sound's intensity, from 0, which is silent, to 1.
    VehicleSound(VehicleSound, f32),
    /// Fades over to another loop.
    Music(Vec<[f32; 2]>),
    /// Sets the volumes of music and of effects, from 0 to 1.
    Volumes { music: f32, effects: f32 },
    /// Fades all effects out at once.
    StopEffects,
}

struct PlayingEffect {
    sound: Sound,
    /// In samples of the clip.
    position: f32,
    speed: f32,
    /// Left and right.
    gains: Vec2,
    /// 1 until the effect is cut short, and then falling to 0.
    fade: f32,
}

/// A value that follows its target smoothly, so that no change clicks.
#[derive(Default, Clone, Copy)]
struct Smoothed {
    current: f32,
    target: f32,
}

impl Smoothed {
    fn next(&mut self, seconds: f32) -> f32 {
        self.current += (self.target - self.current) * smoothing_factor(seconds);
        // Denormal numbers are slow.
        if self.current <= 1e-9 {
            self.current = 0.0;
        }
        self.current
    }
}

/// An endless iterator of left and right samples.
pub(crate) struct Mixer {
    receiver: Receiver<MixerCommand>,
    effects: Vec<PlayingEffect>,
    music: Vec<[f32; 2]>,
    music_position: usize,
    /// Starts once the current loop has faded out.
    next_music: Option<Vec<[f32; 2]>>,
    music_fade: Smoothed,
    music_volume: Smoothed,
    effects_volume: Smoothed,
    engine: Smoothed,
    rolling: Smoothed,
    machinery: Smoothed,
    hum_phase: f32,
    engine_phase: f32,
    /// The two stages of the low-pass filter that turns noise into a rumble.
    rumble_filter: [f32; 2],
    rng: SimRng,
    ducking: Smoothed,
    limiter_gain: f32,
    /// Mixed samples in reverse, so that the next one is popped.
    block: Vec<f32>,
}

impl Mixer {
    /// A silent mixer at full volume.
    pub(crate) fn new(receiver: Receiver<MixerCommand>) -> Self {
        Self {
            receiver,
            effects: Vec::new(),
            music: Vec::new(),
            music_position: 0,
            next_music: None,
            music_fade: default(),
            music_volume: Smoothed { current: 1.0, target: 1.0 },
            effects_volume: Smoothed { current: 1.0, target: 1.0 },
            engine: default(),
            rolling: default(),
            machinery: default(),
            hum_phase: 0.0,
            engine_phase: 0.0,
            rumble_filter: default(),
            rng: SimRng::new(2),
            ducking: default(),
            limiter_gain: 1.0,
            block: Vec::new(),
        }
    }

    /// Applies the waiting commands, but drops their effects: with no device they would be late.
    pub(super) fn drop_effects(&mut self) {
        self.apply_commands();
        self.effects.clear();
        // A stream may have stopped between a left sample and its right one.
        self.block.clear();
    }

    fn apply_commands(&mut self) {
        while let Ok(command) = self.receiver.try_recv() {
            self.apply(command);
        }
    }

    fn apply(&mut self, command: MixerCommand) {
        match command {
            MixerCommand::Play { sound, gain, speed, pan } => {
                self.steal_voice(MAX_EFFECTS_PER_SOUND, |effect| effect.sound == sound);
                self.steal_voice(MAX_EFFECTS, |_| true);
                // Constant-power panning.
                let gains = Vec2::from_angle((pan.clamp(-1.0, 1.0) + 1.0) * TAU / 8.0)
                    * gain
                    * std::f32::consts::SQRT_2;
                self.effects.push(PlayingEffect { sound, position: 0.0, speed, gains, fade: 1.0 });
                if sound == Sound::Explosion {
                    self.ducking.target = self.ducking.target.max(gain.min(1.0) * DUCKING);
                }
            }
            MixerCommand::VehicleSound(sound, intensity) => {
                let level = match sound {
                    VehicleSound::Engine => &mut self.engine,
                    VehicleSound::Rolling => &mut self.rolling,
                    VehicleSound::Machinery => &mut self.machinery,
                };
                level.target = intensity.clamp(0.0, 1.0);
            }
            MixerCommand::Music(frames) => {
                self.next_music = Some(frames);
                self.music_fade.target = 0.0;
            }
            // Loudness is heard about as the square root of the level.
            MixerCommand::Volumes { music, effects } => {
                self.music_volume.target = music * music;
                self.effects_volume.target = effects * effects;
            }
            MixerCommand::StopEffects => {
                for effect in &mut self.effects {
                    effect.fade = effect.fade.min(FADE_OUT_START);
                }
            }
        }
    }

    /// Voice stealing: if `max` effects that `counts` accepts are playing, fades out the oldest.
    fn steal_voice(&mut self, max: usize, counts: impl Fn(&PlayingEffect) -> bool) {
        let counted = |effect: &PlayingEffect| effect.fade == 1.0 && counts(effect);
        if self.effects.iter().filter(|effect| counted(effect)).count() >= max
            && let Some(oldest) = self.effects.iter_mut().find(|effect| counted(effect))
        {
            // One that has not begun can go without a click.
            oldest.fade = if oldest.position == 0.0 { 0.0 } else { FADE_OUT_START };
        }
        self.effects.retain(|effect| effect.fade > 0.0);
    }

    fn mix_effects(&mut self) -> Vec2 {
        let mut sum = Vec2::ZERO;
        self.effects.retain_mut(|effect| {
            let index = effect.position as usize;
            let Some(&[here, next]) = effect.sound.clip().get(index..index + 2) else {
                return false;
            };
            sum += effect.gains * here.lerp(next, effect.position.fract()) * effect.fade;
            effect.position += effect.speed;
            if effect.fade < 1.0 {
                effect.fade -= smoothing_factor(0.015);
            }
            effect.fade > 0.0
        });
        sum
    }

    fn mix_vehicle_sounds(&mut self) -> f32 {
        let engine = self.engine.next(0.08);
        let rolling = self.rolling.next(0.08);

        let noise = self.rng.signed_vec3().x;
        let [first_stage, second_stage] = &mut self.rumble_filter;
        *first_stage += (noise - *first_stage) * (0.012 + 0.06 * rolling + 0.02 * engine);
        *second_stage += (*first_stage - *second_stage) * 0.1;
        let rumble = *second_stage;

        // The motor's firing pulses modulate the same rumble, so that it is never a bare tone.
        let hertz = 24.0 + 34.0 * engine + 30.0 * rumble;
        self.engine_phase = (self.engine_phase + hertz / SAMPLE_RATE as f32).fract();
        let pulse = ops::sin(self.engine_phase * TAU);
        self.hum_phase = (self.hum_phase + HUM_HERTZ / SAMPLE_RATE as f32).fract();
        let hum = ops::sin(self.hum_phase * TAU);
        self.machinery.next(0.2) * (0.025 * hum * hum * hum + rumble * 0.5)
            + engine.sqrt() * (0.03 * pulse * pulse * pulse + rumble * 0.4 * (1.0 + pulse))
            + rolling * rumble * 0.9
    }

    fn mix_music(&mut self) -> Vec2 {
        let fade = self.music_fade.next(0.15);
        if fade < 0.01
            && let Some(frames) = self.next_music.take()
        {
            self.music = frames;
            self.music_position = 0;
            self.music_fade.target = 1.0;
        }
        if self.ducking.target > 1e-6 {
            self.ducking.target *= 1.0 - smoothing_factor(0.5);
        }

        self.music_position = (self.music_position + 1) % self.music.len().max(1);
        let frame = self.music.get(self.music_position).copied().map_or(Vec2::ZERO, Vec2::from);
        frame * fade * (1.0 - self.ducking.next(0.02))
    }

    fn mix_frame(&mut self) -> Vec2 {
        let music_volume = self.music_volume.next(0.05);
        let effects_volume = self.effects_volume.next(0.05);
        let mixed = self.mix_music() * music_volume
            + (self.mix_effects() + self.mix_vehicle_sounds()) * effects_volume;

        // The limiter's gain drops at once to whatever fits, and recovers slowly.
        self.limiter_gain = (self.limiter_gain + (1.0 - self.limiter_gain) * smoothing_factor(0.3))
            .min(CEILING / mixed.abs().max_element().max(1e-6));
        mixed * self.limiter_gain
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.block.is_empty() {
            self.apply_commands();
            for _ in 0..BLOCK_FRAMES {
                let frame = self.mix_frame();
                self.block.extend(frame.to_array());
            }
            self.block.reverse();
        }
        self.block.pop()
    }
}
