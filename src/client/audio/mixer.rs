//! Mixes effects, drones and music into one stream that never clips.

use std::{f32::consts::TAU, sync::mpsc::Receiver};

use bevy::prelude::*;

use super::{RATE, Sound};
use crate::sim::SimRng;

/// The most effects at once, and the most of any one. A new one takes the place of the oldest.
const VOICES: (usize, usize) = (28, 5);
/// Frames between looks at the orders: 3 ms.
pub(super) const BLOCK: usize = 128;
/// The limiter keeps every sample under this.
const CEILING: f32 = 0.92;
/// How far an explosion at full strength turns the music down.
const DUCKING: f32 = 0.6;

/// The share of a gap that is closed in one frame, for a change that takes about `seconds`.
const fn easing(seconds: f32) -> f32 {
    1.0 / (seconds * RATE as f32)
}

/// The sound of a vehicle under way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum VehicleSound {
    /// A tank's or a craft's motor.
    Engine,
    /// A ball on the ground.
    Rolling,
}

/// What the mixer can be told.
pub(crate) enum MixerCommand {
    /// Starts an effect.
    Play {
        /// Which.
        sound: Sound,
        /// How loud; 1 is as it was made.
        gain: f32,
        /// How fast, and so how high.
        speed: f32,
        /// From -1 on the left to 1 on the right.
        pan: f32,
    },
    /// Sets how hard a drone is working, from 0, which is silent, to 1.
    VehicleSound(VehicleSound, f32),
    /// Fades over to another loop.
    Music(Vec<[f32; 2]>),
    /// Sets the volumes of music and of effects, from 0 to 1.
    Volumes(Vec2),
    /// Fades all effects out at once.
    Hush,
}

struct Playing {
    sound: Sound,
    position: f32,
    speed: f32,
    gains: Vec2,
    /// 1 until it has to make way.
    fade: f32,
}

/// A value that follows another smoothly, so that no change clicks.
#[derive(Default, Clone, Copy)]
struct Eased {
    now: f32,
    wanted: f32,
}

impl Eased {
    fn next(&mut self, seconds: f32) -> f32 {
        self.now += (self.wanted - self.now) * easing(seconds);
        // Denormal numbers are slow.
        self.now *= f32::from(self.now > 1e-9);
        self.now
    }
}

/// An endless iterator of left and right samples.
pub(crate) struct Mixer {
    orders: Receiver<MixerCommand>,
    playing: Vec<Playing>,
    music: (Vec<[f32; 2]>, usize),
    next_music: Option<Vec<[f32; 2]>>,
    music_fade: Eased,
    volumes: [Eased; 2],
    drones: [Eased; 2],
    engine_phase: f32,
    rumble: [f32; 2],
    rng: SimRng,
    duck: Eased,
    limit: f32,
    block: Vec<f32>,
}

impl Mixer {
    /// A silent mixer at full volume.
    pub(crate) fn new(orders: Receiver<MixerCommand>) -> Self {
        Self {
            orders,
            playing: Vec::new(),
            music: default(),
            next_music: None,
            music_fade: default(),
            volumes: [Eased { now: 1.0, wanted: 1.0 }; 2],
            drones: default(),
            engine_phase: 0.0,
            rumble: default(),
            rng: SimRng::new(2),
            duck: default(),
            limit: 1.0,
            block: Vec::new(),
        }
    }

    /// Follows the orders that are waiting, but drops their effects: with no device they would be late.
    pub(super) fn drop_effects(&mut self) {
        self.obey_all();
        self.playing.clear();
        // A stream may have stopped between a left sample and its right one.
        self.block.clear();
    }

    fn obey_all(&mut self) {
        while let Ok(order) = self.orders.try_recv() {
            self.obey(order);
        }
    }

    fn obey(&mut self, order: MixerCommand) {
        match order {
            MixerCommand::Play { sound, gain, speed, pan } => {
                self.make_way(VOICES.1, |playing| playing.sound == sound);
                self.make_way(VOICES.0, |_| true);
                let gains = Vec2::from_angle((pan.clamp(-1.0, 1.0) + 1.0) * TAU / 8.0)
                    * gain
                    * std::f32::consts::SQRT_2;
                self.playing.push(Playing { sound, position: 0.0, speed, gains, fade: 1.0 });
                if sound == Sound::Explosion {
                    self.duck.wanted = self.duck.wanted.max(gain.min(1.0) * DUCKING);
                }
            }
            MixerCommand::VehicleSound(drone, effort) => {
                self.drones[drone as usize].wanted = effort.clamp(0.0, 1.0)
            }
            MixerCommand::Music(frames) => {
                (self.next_music, self.music_fade.wanted) = (Some(frames), 0.0)
            }
            // Loudness is heard about as the square root of the level.
            MixerCommand::Volumes(volumes) => {
                [self.volumes[0].wanted, self.volumes[1].wanted] = (volumes * volumes).to_array()
            }
            MixerCommand::Hush => {
                self.playing.iter_mut().for_each(|playing| playing.fade = playing.fade.min(0.999))
            }
        }
    }

    fn make_way(&mut self, most: usize, counts: impl Fn(&Playing) -> bool) {
        let counted = |playing: &Playing| playing.fade == 1.0 && counts(playing);
        if self.playing.iter().filter(|playing| counted(playing)).count() >= most
            && let Some(oldest) = self.playing.iter_mut().find(|playing| counted(playing))
        {
            // One that has not begun can go without a click.
            oldest.fade = if oldest.position == 0.0 { 0.0 } else { 0.999 };
        }
        self.playing.retain(|playing| playing.fade > 0.0);
    }

    fn effects(&mut self) -> Vec2 {
        let mut sum = Vec2::ZERO;
        self.playing.retain_mut(|playing| {
            let index = playing.position as usize;
            let Some(&[here, next]) = playing.sound.clip().get(index..index + 2) else {
                return false;
            };
            sum += playing.gains * here.lerp(next, playing.position.fract()) * playing.fade;
            playing.position += playing.speed;
            playing.fade -= easing(0.015) * f32::from(playing.fade < 1.0);
            playing.fade > 0.0
        });
        sum
    }

    fn drones(&mut self) -> f32 {
        let [engine, rolling] = self.drones.each_mut().map(|drone| drone.next(0.08));
        let hiss = self.rng.signed_vec3().x;
        self.rumble[0] += (hiss - self.rumble[0]) * (0.012 + 0.06 * rolling + 0.02 * engine);
        self.rumble[1] += (self.rumble[0] - self.rumble[1]) * 0.1;
        // The motor's firing beats roughen the same rumble, so that it is never a bare tone.
        self.engine_phase = (self.engine_phase
            + (24.0 + 34.0 * engine + 30.0 * self.rumble[1]) / RATE as f32)
            .fract();
        let beat = ops::sin(self.engine_phase * TAU);
        engine.sqrt() * (0.03 * beat * beat * beat + self.rumble[1] * 0.4 * (1.0 + beat))
            + rolling * self.rumble[1] * 0.9
    }

    fn music(&mut self) -> Vec2 {
        let fade = self.music_fade.next(0.15);
        if let Some(frames) = self.next_music.take_if(|_| fade < 0.01) {
            (self.music, self.music_fade.wanted) = ((frames, 0), 1.0);
        }
        self.duck.wanted *= 1.0 - easing(0.5) * f32::from(self.duck.wanted > 1e-6);
        let (frames, position) = &mut self.music;
        *position = (*position + 1) % frames.len().max(1);
        frames.get(*position).copied().map_or(Vec2::ZERO, Vec2::from)
            * fade
            * (1.0 - self.duck.next(0.02))
    }

    fn frame(&mut self) -> Vec2 {
        let [music, effects] = self.volumes.each_mut().map(|volume| volume.next(0.05));
        let mixed = self.music() * music + (self.effects() + self.drones()) * effects;
        // The gain drops at once to whatever fits, and creeps back.
        self.limit = (self.limit + (1.0 - self.limit) * easing(0.3))
            .min(CEILING / mixed.abs().max_element().max(1e-6));
        mixed * self.limit
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.block.is_empty() {
            self.obey_all();
            for _ in 0..BLOCK {
                let frame = self.frame();
                self.block.extend(frame.to_array());
            }
            self.block.reverse();
        }
        self.block.pop()
    }
}
