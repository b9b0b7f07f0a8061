//! The music sequencer: arranges a tune's composition and renders it to a loop.

use super::{
    instrument::{Instrument, drum},
    synth::{Voice, normalise, samples},
    tunes::{Composition, Tune},
};
use crate::sim::SimRng;

const STEPS_PER_BAR: usize = 16;
const BARS_PER_PHRASE: usize = 4;
/// The RMS of each loop's loudest four seconds.
const LOUDNESS: f32 = 0.13;
/// The drums of a bar that leads into another section.
const FILL: &str = "k.h.s.h.k.s.stts";

#[derive(Clone, Copy, PartialEq)]
enum SongSection {
    /// The rhythm alone.
    Intro,
    Verse,
    Chorus,
    /// No drums but the hats.
    Break,
    /// The verse, with the instruments swapping parts.
    Reprise,
}

/// Each phrase of the loop, and which half of the verse or chorus it plays.
const FORM: [(SongSection, usize); 8] = [
    (SongSection::Intro, 0),
    (SongSection::Verse, 0),
    (SongSection::Verse, 1),
    (SongSection::Chorus, 0),
    (SongSection::Chorus, 1),
    (SongSection::Break, 1),
    (SongSection::Reprise, 0),
    (SongSection::Reprise, 1),
];

impl Tune {
    /// The loop, as left and right samples. What rings on past its end sounds at its start, so it
    /// has no seam.
    pub(crate) fn render(self) -> Vec<[f32; 2]> {
        let composition = self.composition();
        let step_seconds = composition.step_seconds();
        let steps = FORM.len() * BARS_PER_PHRASE * STEPS_PER_BAR;
        let length = samples(step_seconds * steps as f32);

        // Only the wet track is echoed.
        let mut dry = vec![0.0; length];
        let mut wet = vec![0.0; length];
        let mut rng = SimRng::new(9);
        for index in 0..steps {
            let step = SequencerStep::new(&composition, index);
            let start = index as f32 * step_seconds;
            for voice in step.rhythm() {
                voice.after(start).mix_into(&mut dry, &mut rng);
            }
            for voice in step.harmony() {
                voice.after(start).mix_into(&mut wet, &mut rng);
            }
        }

        // Echoes fall to the left and to the right in turn.
        let echo = |index: usize, steps: f32| {
            wet[(index + length - samples(step_seconds * steps)) % length]
        };
        let frame = |index: usize| {
            [0.35 * echo(index, 3.0) + 0.1 * echo(index, 9.0), 0.22 * echo(index, 6.0)]
                .map(|side| side + dry[index] + wet[index])
        };
        let mut frames: Vec<_> = (0..length).map(frame).collect();
        normalise(frames.as_flattened_mut(), 4.0, LOUDNESS, 0.8);
        frames
    }
}

impl Composition {
    /// The length of a sixteenth note.
    fn step_seconds(&self) -> f32 {
        15.0 / self.beats_per_minute
    }
}

/// One sixteenth note of the loop.
struct SequencerStep<'a> {
    composition: &'a Composition,
    section: SongSection,
    ends_section: bool,
    /// Sixteenths since its phrase began.
    offset: usize,
    chord: usize,
    melody: &'static str,
}

impl<'a> SequencerStep<'a> {
    fn new(composition: &'a Composition, index: usize) -> Self {
        let phrase = index / STEPS_PER_BAR / BARS_PER_PHRASE;
        let offset = index % (STEPS_PER_BAR * BARS_PER_PHRASE);
        let bar = offset / STEPS_PER_BAR;
        let (section, half) = FORM[phrase];
        let passage =
            if section == SongSection::Chorus { &composition.chorus } else { &composition.verse };
        let ends_section =
            bar + 1 == BARS_PER_PHRASE && FORM[(phrase + 1) % FORM.len()].0 != section;
        Self {
            composition,
            section,
            ends_section,
            offset,
            chord: passage.chords[half * BARS_PER_PHRASE + bar],
            melody: passage.melody[half],
        }
    }

    /// Drums and bass, which have no echo.
    fn rhythm(&self) -> Vec<Voice> {
        let pattern = if self.ends_section { FILL } else { self.composition.drums };
        let hats_only = self.section == SongSection::Break && !self.ends_section;
        let mut voices = match self.symbols(pattern).next() {
            Some(symbol) if !hats_only || symbol == b'h' => drum(symbol),
            _ => Vec::new(),
        };
        if self.offset == 0 && matches!(self.section, SongSection::Chorus | SongSection::Reprise) {
            voices.extend(drum(b'c'));
        }
        voices.extend(self.pattern_note(
            self.composition.bass,
            Instrument::Bass,
            self.chord,
            0,
            0.5,
        ));
        voices
    }

    /// Chords, arpeggio and melody, which have an echo.
    fn harmony(&self) -> Vec<Voice> {
        let Composition { mut lead, mut second, arpeggio, .. } = *self.composition;
        if self.section == SongSection::Reprise {
            std::mem::swap(&mut lead, &mut second);
        }
        let mut voices = self.pattern_note(arpeggio, second, self.chord, 1, 0.13);
        if self.offset.is_multiple_of(STEPS_PER_BAR) {
            let level = if matches!(self.section, SongSection::Break | SongSection::Chorus) {
                0.16
            } else {
                0.1
            };
            let chord = [0, 2, 4].map(|interval| {
                self.note(Instrument::Pad, (self.chord + interval) % 7, 1, STEPS_PER_BAR, level)
            });
            voices.extend(chord.concat());
        }
        if !matches!(self.section, SongSection::Intro | SongSection::Break) {
            voices.extend(self.pattern_note(self.melody, lead, 0, 2, 0.24));
        }
        voices
    }

    /// A pattern's symbols from this step on.
    fn symbols(&self, pattern: &'static str) -> impl Iterator<Item = u8> + use<> {
        pattern.bytes().filter(|&symbol| symbol != b' ').cycle().skip(self.offset)
    }

    /// The note of a pattern that starts on this step, if one does.
    fn pattern_note(
        &self,
        pattern: &'static str,
        instrument: Instrument,
        root: usize,
        octave: i32,
        level: f32,
    ) -> Vec<Voice> {
        let mut symbols = self.symbols(pattern);
        let Some(digit) = symbols.next().filter(u8::is_ascii_digit) else { return Vec::new() };
        let steps = 1 + symbols.take_while(|&symbol| symbol == b'-').count();
        self.note(instrument, root + usize::from(digit - b'0'), octave, steps, level)
    }

    fn note(
        &self,
        instrument: Instrument,
        degree: usize,
        octave: i32,
        steps: usize,
        level: f32,
    ) -> Vec<Voice> {
        let number = self.composition.key
            + self.composition.scale[degree % 7]
            + 12 * (degree as i32 / 7 + octave);
        instrument
            .play(number, self.composition.step_seconds() * steps as f32)
            .into_iter()
            .map(|voice| voice.level(level))
            .collect()
    }
}
