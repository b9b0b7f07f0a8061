//! The 3, 2, 1 countdown before play starts. The round's own clock is stopped meanwhile.

use crate::{
    data::level::Level,
    modes,
    sim::{Ticks, seconds},
};

const SECONDS_PER_NUMBER: f32 = 0.7;
const RETRY_SECONDS_PER_NUMBER: f32 = 0.3;

/// The countdown's timer. The default has already finished.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct CountIn {
    remaining: Ticks,
    per_number: Ticks,
}

impl CountIn {
    pub(crate) fn first_try(level: &Level) -> Self {
        Self::for_level(level, SECONDS_PER_NUMBER)
    }

    pub(crate) fn retry(level: &Level) -> Self {
        Self::for_level(level, RETRY_SECONDS_PER_NUMBER)
    }

    /// Taking over a replay drops the player into moving play, so every mode counts in.
    pub(crate) fn take_over() -> Self {
        Self::new(SECONDS_PER_NUMBER)
    }

    fn for_level(level: &Level, seconds_per_number: f32) -> Self {
        if modes::info(level).has_count_in {
            Self::new(seconds_per_number)
        } else {
            Self::default()
        }
    }

    fn new(seconds_per_number: f32) -> Self {
        Self {
            remaining: seconds(3.0 * seconds_per_number),
            per_number: seconds(seconds_per_number),
        }
    }

    /// 3, 2 or 1; `None` once it is over.
    pub(crate) fn number(self) -> Option<u32> {
        (self.remaining > Ticks(0)).then(|| self.remaining.0.div_ceil(self.per_number.0))
    }

    pub(crate) fn tick(&mut self) {
        self.remaining = self.remaining - Ticks(1);
    }
}
