//! The synthesiser: the oscillator, filter and envelope that every sound and note is made of.

use std::f32::consts::TAU;

use rand::RngExt;

use crate::sim::SimRng;

/// Samples a second.
pub(crate) const SAMPLE_RATE: u32 = 44_100;
const SAMPLE_SECONDS: f32 = 1.0 / SAMPLE_RATE as f32;

pub(crate) fn samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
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
    /// In seconds, as are `attack` and `delay`.
    length: f32,
    attack: f32,
    /// The exponent of the fade-out: 1 is linear, and more dies away sooner.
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
    tone(Wave::Noise, [1.0; 2], length).low_pass(cutoff)
}

impl Voice {
    pub(crate) fn low_pass(self, cutoff: [f32; 2]) -> Self {
        Self { cutoff, ..self }
    }

    pub(crate) fn envelope(self, attack: f32, decay: i32) -> Self {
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

    /// Adds itself to `track`, wrapping to the start if it runs past the end.
    pub(crate) fn mix_into(self, track: &mut [f32], rng: &mut SimRng) {
        let count = samples(self.length);
        let start = samples(self.delay);
        // The factor per sample that takes a value from `from` to `to`.
        let glide = |[from, to]: [f32; 2]| (to / from).powf(1.0 / count as f32);
        let pitch_glide = glide(self.hertz);
        let cutoff_glide = glide(self.cutoff);

        let [mut hertz, _] = self.hertz;
        let [mut cutoff, _] = self.cutoff;
        let mut phase = 0.0f32;
        // The outputs of two one-pole low-pass filters in series.
        let mut first_stage = 0.0f32;
        let mut second_stage = 0.0f32;
        for index in 0..count {
            let phase_step = hertz * SAMPLE_SECONDS;
            let raw = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
                Wave::Square => saw(phase, phase_step) - saw((phase + 0.5).fract(), phase_step),
                Wave::Saw => saw(phase, phase_step),
                // Louder the narrower its band, so that a rumble is as present as a hiss.
                Wave::Noise => (rng.random::<f32>() * 2.0 - 1.0) * (6000.0 / cutoff).sqrt(),
            };

            let coefficient = (TAU * cutoff * SAMPLE_SECONDS).min(0.85);
            first_stage += (raw - first_stage) * coefficient;
            second_stage += (first_stage - second_stage) * coefficient;
            let envelope = (index as f32 * SAMPLE_SECONDS / self.attack).min(1.0)
                * (1.0 - index as f32 / count as f32).powi(self.decay);
            track[(start + index) % track.len()] += second_stage * envelope * self.level;

            phase = (phase + phase_step).fract();
            hertz *= pitch_glide;
            cutoff *= cutoff_glide;
        }
    }
}

/// A sawtooth whose jump is rounded over one sample each way, so that it does not alias (PolyBLEP).
fn saw(phase: f32, phase_step: f32) -> f32 {
    let before = (1.0 - (1.0 - phase) / phase_step).max(0.0);
    let after = (1.0 - phase / phase_step).max(0.0);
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
    for sample in track {
        *sample *= gain;
    }
}
