//! The synthesised instruments and drums that the music is played on.

use super::synth::{Voice, Wave::*, noise, pitch, tone};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Instrument {
    Flute,
    Bell,
    Brass,
    Pluck,
    Marimba,
    Chip,
    Strings,
    Pad,
    Bass,
}

impl Instrument {
    /// The voices of a MIDI note that is held for `length` seconds.
    pub(crate) fn play(self, note: i32, length: f32) -> Vec<Voice> {
        let partial = |wave, ratio: f32, length| tone(wave, [pitch(note) * ratio; 2], length);
        // Two saws a little out of tune beat against each other, as two players do.
        let detuned_saws =
            |length| [0.996, 1.004].map(|ratio| partial(Saw, ratio, length).level(0.6));
        let held = length + 0.15;
        match self {
            Self::Flute => vec![
                partial(Triangle, 1.0, held).envelope(0.04, 1),
                partial(Sine, 2.004, held).envelope(0.1, 1).level(0.2),
            ],
            Self::Bell => vec![
                partial(Sine, 1.0, held + 0.5).level(0.8),
                partial(Sine, 3.0, 0.45).envelope(0.002, 3).level(0.3),
                partial(Sine, 5.4, 0.15).envelope(0.002, 3).level(0.15),
            ],
            Self::Brass => detuned_saws(held)
                .map(|voice| voice.low_pass([1100.0, 2600.0]).envelope(0.025, 1))
                .into(),
            Self::Pluck => vec![
                partial(Saw, 1.0, held).low_pass([4000.0, 500.0]),
                partial(Triangle, 1.0, held).level(0.6),
            ],
            Self::Marimba => vec![
                partial(Sine, 1.0, 0.4).envelope(0.002, 3).level(1.2),
                partial(Sine, 4.0, 0.08).envelope(0.002, 3).level(0.35),
            ],
            Self::Chip => vec![
                partial(Square, 1.0, length + 0.05)
                    .low_pass([3000.0, 1600.0])
                    .envelope(0.004, 1)
                    .level(0.7),
            ],
            Self::Strings => detuned_saws(held + 0.15)
                .map(|voice| voice.low_pass([3000.0, 1500.0]).envelope(0.06, 1))
                .into(),
            Self::Pad => {
                vec![partial(Saw, 1.0, length * 1.25).low_pass([1100.0, 600.0]).envelope(0.35, 1)]
            }
            Self::Bass => {
                vec![partial(Saw, 1.0, length + 0.08).low_pass([900.0, 260.0]).envelope(0.005, 1)]
            }
        }
    }
}

/// The voices of a symbol in a drum pattern. `c` is a cymbal and `t` a tom.
pub(crate) fn drum(symbol: u8) -> Vec<Voice> {
    match symbol {
        b'k' => vec![tone(Sine, [130.0, 42.0], 0.2).level(1.1)],
        b's' => vec![
            noise([3600.0, 1200.0], 0.16).level(0.3),
            tone(Triangle, [210.0, 150.0], 0.1).level(0.35),
        ],
        b'h' => vec![noise([7000.0, 6000.0], 0.045).level(0.13)],
        b't' => vec![tone(Sine, [190.0, 95.0], 0.2).level(0.6)],
        b'c' => vec![noise([7000.0, 4000.0], 1.3).envelope(0.002, 3).level(0.14)],
        _ => Vec::new(),
    }
}
