//! A music loop for the title and for each mode.

use strum::EnumIter;

use super::synth::{Voice, Wave, noise, normalise, note, samples, tone};
use crate::{data::level::Mode, sim::Dice};

const BARS: usize = 16;
const STEPS_PER_BAR: usize = 16;
/// The RMS of each loop's loudest two seconds.
const LOUDNESS: f32 = 0.13;
const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const DORIAN: [i32; 7] = [0, 2, 3, 5, 7, 9, 10];

/// A piece of music.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tune {
    Title,
    Arena,
    Ball,
    Spacebox,
    Invaders,
    Skyline,
}

impl From<Mode> for Tune {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Arena => Self::Arena,
            Mode::Ball => Self::Ball,
            Mode::Spacebox => Self::Spacebox,
            Mode::Invaders => Self::Invaders,
            Mode::Skyline => Self::Skyline,
            Mode::Sandbox => Self::Title,
        }
    }
}

/// Patterns have a character for each sixteenth note and repeat. A digit is a degree of the scale:
/// above the bar's chord for bass and arpeggio, and above the key for the melody. `-` holds it.
struct Score {
    beats_per_minute: f32,
    key: i32,
    scale: [i32; 7],
    /// The root degree of each bar.
    chords: [usize; 8],
    /// `k` is a kick, `s` a snare and `h` a hat.
    drums: &'static str,
    bass: &'static str,
    arpeggio: &'static str,
    melody: &'static str,
    lead: Wave,
}

impl Tune {
    fn score(self) -> Score {
        let score = |beats_per_minute,
                     key,
                     scale,
                     chords,
                     lead,
                     [drums, bass, arpeggio, melody]: [&'static str; 4]| {
            Score { beats_per_minute, key, scale, chords, drums, bass, arpeggio, melody, lead }
        };
        match self {
            Self::Title => score(
                96.0,
                45,
                DORIAN,
                [0, 0, 3, 3, 2, 6, 3, 4],
                Wave::Triangle,
                [
                    "k.....h.s...h..h",
                    "0-----0-..4-0---",
                    "0.4.7.4.9.4.7.4.",
                    "4---7---6-4-2--- 4-------........ 3---5---7-8-7--- 5---3-------....",
                ],
            ),
            Self::Arena => score(
                124.0,
                40,
                MINOR,
                [0, 0, 5, 6, 0, 0, 3, 4],
                Wave::Saw,
                [
                    "k.h.s.hkk.h.s.hh",
                    "0.00.0.07.0.4.0.",
                    "..4...7...4..97.",
                    "7--7--6-4---2-4- 7-------..9-8-7- 5--5--7-9---7-5- 6-------8---6---",
                ],
            ),
            Self::Ball => score(
                138.0,
                43,
                MAJOR,
                [0, 4, 5, 3, 0, 4, 3, 4],
                Wave::Square,
                [
                    "k.h.s.h.k.hks.h.",
                    "0.7.0.7.0.7.0.47",
                    "0247424702479742",
                    "4-4-7-4-9---7--- 8-6-4-6-8------- 5-5-7-5-9---7-5- 7---5-3-4-------",
                ],
            ),
            Self::Spacebox => score(
                104.0,
                38,
                MINOR,
                [0, 0, 2, 2, 5, 5, 3, 6],
                Wave::Sine,
                [
                    "k..h..h.s..h.k.h",
                    "0-------0--0--4-",
                    "0..4..7..9..7.4.",
                    "7-------9---8--- 4--------------- 6-------9---8-6- 4-----2---------",
                ],
            ),
            Self::Invaders => score(
                112.0,
                41,
                MINOR,
                [0, 6, 5, 4, 0, 6, 3, 4],
                Wave::Square,
                [
                    "k...s..hk.k.s..h",
                    "0-..0-..0-..0-4.",
                    ".7.4.7.4.7.4.9.7",
                    "7.7.4.7.9-8-7--- 6.6.3.6.8-7-6--- 5.5.2.5.7-6-5--- 4---6---8---4---",
                ],
            ),
            Self::Skyline => score(
                132.0,
                42,
                DORIAN,
                [0, 2, 6, 3, 0, 2, 3, 3],
                Wave::Saw,
                [
                    "k.h.s.h.k.h.s.hk",
                    "0000700000007040",
                    "7.4.2.4.7.4.9.4.",
                    "7-----4-7-8-9--- 9-----8-6-4-6--- 8-----6-3-6-8--- 7---5---3---5---",
                ],
            ),
        }
    }

    /// The loop, as left and right samples. What rings on past its end sounds at its start, so it
    /// has no seam.
    pub fn render(self) -> Vec<[f32; 2]> {
        let score = self.score();
        let step = 15.0 / score.beats_per_minute;
        let length = samples(step * (BARS * STEPS_PER_BAR) as f32);
        let (mut dry, mut airy, mut dice) = (vec![0.0; length], vec![0.0; length], Dice::new(9));
        for at in 0..BARS * STEPS_PER_BAR {
            let (centred, echoed) = score.voices(at, step);
            centred
                .into_iter()
                .for_each(|voice| voice.after(at as f32 * step).mix_into(&mut dry, &mut dice));
            echoed
                .into_iter()
                .for_each(|voice| voice.after(at as f32 * step).mix_into(&mut airy, &mut dice));
        }
        // Echoes fall to the left and to the right in turn.
        let echo =
            |index: usize, steps: f32| airy[(index + length - samples(step * steps)) % length];
        let frame = |index: usize| {
            [0.35 * echo(index, 3.0) + 0.1 * echo(index, 9.0), 0.22 * echo(index, 6.0)]
                .map(|side| side + dry[index] + airy[index])
        };
        let mut frames: Vec<_> = (0..length).map(frame).collect();
        normalise(frames.as_flattened_mut(), 4.0, LOUDNESS, 0.8);
        frames
    }
}

impl Score {
    /// What starts on sixteenth `at`: the voices that are heard as they are, and those with an echo.
    fn voices(&self, at: usize, step: f32) -> (Vec<Voice>, Vec<Voice>) {
        let (bar, chord) = (at / STEPS_PER_BAR, self.chords[at / STEPS_PER_BAR % 8]);
        let key = |degree: usize, octave: i32| {
            self.key + self.scale[degree % 7] + 12 * (degree as i32 / 7 + octave)
        };
        let from_here = |pattern: &'static str| {
            pattern.bytes().filter(|&mark| mark != b' ').cycle().skip(at % (4 * STEPS_PER_BAR))
        };
        let struck = |pattern| {
            let degree = from_here(pattern).next().filter(u8::is_ascii_digit)? - b'0';
            Some((
                usize::from(degree),
                step * (1 + from_here(pattern).skip(1).take_while(|&mark| mark == b'-').count())
                    as f32,
            ))
        };

        let mut dry = match from_here(self.drums).next() {
            Some(b'k') => vec![tone(Wave::Sine, [130.0, 42.0], 0.2).level(1.1)],
            Some(b's') => vec![
                noise([3600.0, 1200.0], 0.16).level(0.3),
                tone(Wave::Triangle, [210.0, 150.0], 0.1).level(0.35),
            ],
            Some(b'h') => vec![noise([7000.0, 6000.0], 0.045).level(0.13)],
            _ => Vec::new(),
        };
        dry.extend(struck(self.bass).map(|(degree, length)| {
            note(Wave::Saw, key(chord + degree, 0), length + 0.08)
                .filtered([900.0, 260.0])
                .shaped(0.005, 1)
                .level(0.5)
        }));
        let mut airy = Vec::new();
        if at.is_multiple_of(STEPS_PER_BAR) {
            airy.extend([0, 2, 4].map(|third| {
                note(Wave::Saw, key((chord + third) % 7, 1), step * 20.0)
                    .filtered([1100.0, 600.0])
                    .shaped(0.35, 1)
                    .level(0.1)
            }));
        }
        airy.extend(struck(self.arpeggio).map(|(degree, _)| {
            note(Wave::Triangle, key(chord + degree, 1), step * 2.0).level(0.2)
        }));
        // The melody rests for the first four bars.
        let melody = struck(self.melody).filter(|_| bar >= 4);
        airy.extend(melody.map(|(degree, length)| {
            note(self.lead, key(degree, 2), length + 0.15)
                .filtered([2400.0, 1100.0])
                .shaped(0.012, 1)
                .level(0.22)
        }));
        (dry, airy)
    }
}
