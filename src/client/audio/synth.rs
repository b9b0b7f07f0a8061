//! The few parts that every sound and every note is made of.

use std::f32::consts::TAU;

use rand::RngExt;

use crate::sim::SimRng;

/// Samples a second.
pub(crate) const RATE: u32 = 44_100;
const STEP: f32 = 1.0 / RATE as f32;

pub(crate) fn samples(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

/// The frequency of a MIDI note.
pub(crate) fn pitch(note: i32) -> f32 {
    440.0 * ((note - 69) as f32 / 12.0).exp2()
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// White noise; only the filter shapes it.
    Noise,
}

/// One oscillator through a low-pass filter and an envelope. Pitch and cut-off glide from their
/// first value to their second.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Voice {
    wave: Wave,
    hertz: [f32; 2],
    cutoff: [f32; 2],
    length: f32,
    attack: f32,
    /// How steeply it dies away: 1 is evenly.
    decay: i32,
    level: f32,
    delay: f32,
}

pub(crate) fn tone(wave: Wave, hertz: [f32; 2], length: f32) -> Voice {
    Voice {
        wave,
        hertz,
        cutoff: [5000.0; 2],
        length,
        attack: 0.003,
        decay: 2,
        level: 1.0,
        delay: 0.0,
    }
}

pub(crate) fn note(wave: Wave, number: i32, length: f32) -> Voice {
    tone(wave, [pitch(number); 2], length)
}

pub(crate) fn noise(cutoff: [f32; 2], length: f32) -> Voice {
    tone(Wave::Noise, [1.0; 2], length).filtered(cutoff)
}

impl Voice {
    pub(crate) fn filtered(self, cutoff: [f32; 2]) -> Self {
        Self { cutoff, ..self }
    }

    pub(crate) fn shaped(self, attack: f32, decay: i32) -> Self {
        Self { attack, decay, ..self }
    }

    /// Scaled by `level`.
    pub(crate) fn level(self, level: f32) -> Self {
        Self { level: self.level * level, ..self }
    }

    pub(crate) fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub(crate) fn end(self) -> f32 {
        self.delay + self.length
    }

    /// Adds itself to `track`, going round to the start if it runs past the end.
    pub(crate) fn mix_into(self, track: &mut [f32], rng: &mut SimRng) {
        let (count, start) = (samples(self.length), samples(self.delay));
        let glide = |[from, to]: [f32; 2]| (to / from).powf(1.0 / count as f32);
        let (mut hertz, mut cutoff, glides) =
            (self.hertz[0], self.cutoff[0], (glide(self.hertz), glide(self.cutoff)));
        let (mut phase, mut filtered) = (0.0f32, [0.0f32; 2]);
        for index in 0..count {
            let width = hertz * STEP;
            let raw = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
                Wave::Square => saw(phase, width) - saw((phase + 0.5).fract(), width),
                Wave::Saw => saw(phase, width),
                // Louder the narrower its band, so that a rumble is as present as a hiss.
                Wave::Noise => (rng.random::<f32>() * 2.0 - 1.0) * (6000.0 / cutoff).sqrt(),
            };
            let opening = (TAU * cutoff * STEP).min(0.85);
            filtered[0] += (raw - filtered[0]) * opening;
            filtered[1] += (filtered[0] - filtered[1]) * opening;
            let envelope = (index as f32 * STEP / self.attack).min(1.0)
                * (1.0 - index as f32 / count as f32).powi(self.decay);
            track[(start + index) % track.len()] += filtered[1] * envelope * self.level;
            (phase, hertz, cutoff) = ((phase + width).fract(), hertz * glides.0, cutoff * glides.1);
        }
    }
}

/// A sawtooth whose jump is rounded over one sample each way, so that it does not alias.
fn saw(phase: f32, width: f32) -> f32 {
    let before = (1.0 - (1.0 - phase) / width).max(0.0);
    let after = (1.0 - phase / width).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}

/// Scales `track` so that its loudest stretch of `window` seconds has this RMS, or as near as it can
/// without a sample passing `ceiling`.
pub(crate) fn normalise(track: &mut [f32], window: f32, loudness: f32, ceiling: f32) {
    let size = samples(window).min(track.len());
    let power = track
        .chunks(size)
        .map(|chunk| chunk.iter().map(|sample| sample * sample).sum::<f32>() / size as f32)
        .fold(0.0, f32::max);
    let peak = track.iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
    let gain = (loudness / power.sqrt()).min(ceiling / peak);
    track.iter_mut().for_each(|sample| *sample *= gain);
}
