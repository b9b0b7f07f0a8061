//! The 3, 2, 1 before play starts. The round's own clock stands still meanwhile.

use crate::{
    data::level::Level,
    modes,
    sim::{Ticks, seconds},
};

/// Seconds for each number.
const BEAT: f32 = 0.7;
const RETRY_BEAT: f32 = 0.3;

/// What is left of a count-in. The default is one that is over.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct CountIn {
    left: Ticks,
    beat: Ticks,
}

impl CountIn {
    pub(crate) fn first_try(level: &Level) -> Self {
        Self::if_mode_has_one(level, BEAT)
    }

    pub(crate) fn retry(level: &Level) -> Self {
        Self::if_mode_has_one(level, RETRY_BEAT)
    }

    /// Taking over a replay drops the player into moving play, so every mode counts in.
    pub(crate) fn take_over() -> Self {
        Self::with_beat(BEAT)
    }

    fn if_mode_has_one(level: &Level, beat: f32) -> Self {
        if modes::info(level).counts_in { Self::with_beat(beat) } else { Self::default() }
    }

    fn with_beat(beat: f32) -> Self {
        Self { left: seconds(3.0 * beat), beat: seconds(beat) }
    }

    /// 3, 2 or 1; `None` once it is over.
    pub(crate) fn number(self) -> Option<u32> {
        (self.left > Ticks(0)).then(|| self.left.0.div_ceil(self.beat.0))
    }

    pub(crate) fn tick(&mut self) {
        self.left = self.left - Ticks(1);
    }
}
