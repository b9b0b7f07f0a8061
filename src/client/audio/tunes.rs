//! The music for the title screen and each mode, as text patterns of notes.

use strum::EnumIter;

use super::instrument::Instrument::{self, *};
use crate::data::level::Mode;

const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const DORIAN: [i32; 7] = [0, 2, 3, 5, 7, 9, 10];

/// A piece of music.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter)]
pub(crate) enum Tune {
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

/// Patterns have a character for each sixteenth note. A digit is a degree of the scale: above the
/// bar's chord for bass and arpeggio, and above the key for a melody. `-` holds it.
pub(crate) struct Composition {
    pub beats_per_minute: f32,
    /// The MIDI note of the tonic.
    pub key: i32,
    /// Semitones above the key.
    pub scale: [i32; 7],
    /// Plays the melodies.
    pub lead: Instrument,
    /// Plays the arpeggio, and takes the verse over the second time round.
    pub second: Instrument,
    /// `k` is a kick, `s` a snare and `h` a hat.
    pub drums: &'static str,
    pub bass: &'static str,
    pub arpeggio: &'static str,
    pub verse: Passage,
    pub chorus: Passage,
}

/// Eight bars: a verse or a chorus.
pub(crate) struct Passage {
    /// The scale degree of each bar's chord.
    pub chords: [usize; 8],
    /// Two phrases of four bars.
    pub melody: [&'static str; 2],
}

impl Tune {
    pub(super) fn composition(self) -> Composition {
        match self {
            Self::Title => Composition {
                beats_per_minute: 96.0,
                key: 45,
                scale: DORIAN,
                lead: Flute,
                second: Bell,
                drums: "k.....h.s...h..h",
                bass: "0-----0-..4-0---",
                arpeggio: "0.4.7.4.9.4.7.4.",
                verse: Passage {
                    chords: [0, 0, 3, 3, 2, 6, 3, 4],
                    melody: [
                        "4---7---6-4-2--- 4-------........ 3---5---7-8-7--- 5---3-------....",
                        "6---9---8-6-4--- 3-------1-3-6--- 5---7---5-3-5--- 4-----------....",
                    ],
                },
                chorus: Passage {
                    chords: [2, 2, 6, 6, 3, 3, 4, 4],
                    melody: [
                        "9-------8---6--- 4-----6-4------- 8-------6---3--- 1-----3-6-------",
                        "7-------5---7--- 9-----7-5------- 8---6---4---6--- 8-----------....",
                    ],
                },
            },
            Self::Arena => Composition {
                beats_per_minute: 124.0,
                key: 40,
                scale: MINOR,
                lead: Brass,
                second: Pluck,
                drums: "k.h.s.hkk.h.s.hh",
                bass: "0.00.0.07.0.4.0.",
                arpeggio: "..4...7...4..97.",
                verse: Passage {
                    chords: [0, 0, 5, 6, 0, 0, 3, 4],
                    melody: [
                        "7--7--6-4---2-4- 7-------..9-8-7- 5--5--7-9---7-5- 6-------8---6---",
                        "7--7--6-4---2-4- 7-------..9-8-7- 5--5--3-5---7-5- 4---6---8-------",
                    ],
                },
                chorus: Passage {
                    chords: [5, 6, 0, 0, 5, 6, 2, 4],
                    melody: [
                        "9-----7-----5-7- 8-----6-----3-6- 7---4---7-8-9--- 7-----------....",
                        "9-----7-----5-7- 8-----6-----8-9- 9---6---4---6--- 8-8-8-6-4-------",
                    ],
                },
            },
            Self::Ball => Composition {
                beats_per_minute: 138.0,
                key: 43,
                scale: MAJOR,
                lead: Pluck,
                second: Marimba,
                drums: "k.h.s.h.k.hks.h.",
                bass: "0.7.0.7.0.7.0.47",
                arpeggio: "0247424702479742",
                verse: Passage {
                    chords: [0, 4, 5, 3, 0, 4, 3, 4],
                    melody: [
                        "4-4-7-4-9---7--- 8-6-4-6-8------- 5-5-7-5-9---7-5- 7---5-3-4-------",
                        "4-4-7-4-9---7--- 8-6-4-6-8---9-8- 7-5-3-5-7---5-3- 4---6---8-------",
                    ],
                },
                chorus: Passage {
                    chords: [5, 3, 0, 4, 5, 3, 1, 4],
                    melody: [
                        "9--7--5-7---9--- 7--5--3-5------- 4--2--4-7---9--- 8--6--4-6-------",
                        "9--7--5-7---9--- 7--5--7-9------- 8-5-3-5-8-5-3-5- 4-6-8-6-4---....",
                    ],
                },
            },
            Self::Spacebox => Composition {
                beats_per_minute: 104.0,
                key: 38,
                scale: MINOR,
                lead: Bell,
                second: Flute,
                drums: "k..h..h.s..h.k.h",
                bass: "0-------0--0--4-",
                arpeggio: "0..4..7..9..7.4.",
                verse: Passage {
                    chords: [0, 0, 2, 2, 5, 5, 3, 6],
                    melody: [
                        "7-------9---8--- 4--------------- 6-------9---8-6- 4-----2---------",
                        "5-------7---9--- 7--------------- 5-----3-----5-7- 6-----------....",
                    ],
                },
                chorus: Passage {
                    chords: [3, 3, 0, 0, 5, 6, 4, 4],
                    melody: [
                        "3..5..7...5..... 7..9..7...5..... 4..7..9...7..... 4..2..4.........",
                        "5..7..9...7..... 6..8..6...3..... 4..6..8...6..... 4-----------....",
                    ],
                },
            },
            Self::Invaders => Composition {
                beats_per_minute: 112.0,
                key: 41,
                scale: MINOR,
                lead: Chip,
                second: Marimba,
                drums: "k...s..hk.k.s..h",
                bass: "0-..0-..0-..0-4.",
                arpeggio: ".7.4.7.4.7.4.9.7",
                verse: Passage {
                    chords: [0, 6, 5, 4, 0, 6, 3, 4],
                    melody: [
                        "7.7.4.7.9-8-7--- 6.6.3.6.8-7-6--- 5.5.2.5.7-6-5--- 4---6---8---4---",
                        "7.7.4.7.9-8-7--- 6.6.3.6.8-9-8--- 7.5.3.5.7.5.3.5. 4-------1-4-6-8-",
                    ],
                },
                chorus: Passage {
                    chords: [3, 3, 0, 0, 5, 5, 4, 4],
                    melody: [
                        "3-3.5-5.7---5--- 3.5.7.5.3------- 2-2.4-4.7---4--- 2.4.7.4.2-------",
                        "5-5.7-7.9---7--- 5.7.9.7.5------- 4.6.8.6.4.6.8.6. 8-------4---....",
                    ],
                },
            },
            Self::Skyline => Composition {
                beats_per_minute: 132.0,
                key: 42,
                scale: DORIAN,
                lead: Strings,
                second: Chip,
                drums: "k.h.s.h.k.h.s.hk",
                bass: "0000700000007040",
                arpeggio: "7.4.2.4.7.4.9.4.",
                verse: Passage {
                    chords: [0, 2, 6, 3, 0, 2, 3, 3],
                    melody: [
                        "7-----4-7-8-9--- 9-----8-6-4-6--- 8-----6-3-6-8--- 7---5---3---5---",
                        "7-----4-7-8-9--- 9-----6-9-8-6--- 5-----7-5-3-5--- 7-----------....",
                    ],
                },
                chorus: Passage {
                    chords: [6, 6, 3, 3, 2, 2, 4, 4],
                    melody: [
                        "8---6-8---6-3--- 6-------..3-6-8- 7---5-7---5-3--- 5-------..3-5-7-",
                        "9---6-9---6-4--- 6-------..4-6-9- 8---6---4---6--- 8-----------....",
                    ],
                },
            },
        }
    }
}
