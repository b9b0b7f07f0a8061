//! Simulates a replay's inputs again, to verify it or to take it over.

use std::fmt;

use super::{Recorder, Replay, inputs::CommandCodec, this_game};
use crate::{Fault, Round, Ticks, sim::Checksum};

/// The first checksum at which a rerun differed from its replay.
#[derive(Debug, Clone, PartialEq)]
pub struct Mismatch {
    /// The tick of that checksum.
    pub at: Ticks,
    recorded: Checksum,
    simulated: Checksum,
    game: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at, recorded, simulated, game } = self;
        write!(
            f,
            "differs at tick {} ({:.2} s): recorded {recorded}, simulated {simulated}. ",
            at.0,
            at.as_seconds()
        )?;
        let this = this_game();
        if this == *game {
            write!(
                f,
                "This same version of the game recorded it, so it was altered or has found a bug"
            )
        } else {
            write!(
                f,
                "Another version of the game recorded it: {}, and this is {this}",
                game.escape_debug()
            )
        }
    }
}

/// A round brought to some tick of a replay.
pub struct Rerun {
    /// The round, at the tick where the rerun stopped.
    pub round: Round,
    /// Holds the round so far, and can go on recording it.
    pub recorder: Recorder,
    /// Why it stopped early, if it did.
    pub mismatch: Option<Mismatch>,
}

impl Replay {
    /// Simulates up to `until`, or to the first checksum that differs.
    pub fn rerun(&self, until: Ticks) -> Result<Rerun, Fault> {
        self.rerun_with(until, |_| {})
    }

    /// The same, calling `after_tick` after each tick.
    pub fn rerun_with(
        &self,
        until: Ticks,
        mut after_tick: impl FnMut(&Round),
    ) -> Result<Rerun, Fault> {
        let mut round = self.setup()?.start();
        let mut recorder = Recorder::new(&round);
        let mut codec = CommandCodec::default();
        let mut numbers = self.commands.iter().copied();
        let mut edits = self.metadata.edits.iter().peekable();
        let mut checksums = self.metadata.checksums.iter().peekable();

        let mismatch = loop {
            let now = round.now();
            let mut check = |round: &Round| {
                let &(at, recorded) = checksums.next_if(|&&(at, _)| at <= now)?;
                let simulated = round.checksum();
                (recorded != simulated).then(|| Mismatch {
                    at,
                    recorded,
                    simulated,
                    game: self.metadata.game.clone(),
                })
            };

            // A periodic checksum is taken before its tick's edits, and the last one after them.
            let periodic = now > Ticks(0) && now.0.is_multiple_of(crate::sim::TICKS_PER_SECOND);
            if periodic && let Some(mismatch) = check(&round) {
                break Some(mismatch);
            }
            while let Some((_, edit)) = edits.next_if(|&&(at, _)| at <= now) {
                let edit = edit.to_edit(&round.setup().overrides);
                recorder.edit(&mut round, &edit);
            }
            if now >= until.min(self.length()) {
                break check(&round);
            }
            recorder.step(&mut round, &codec.unpack(&mut numbers).unwrap_or_default());
            after_tick(&round);
        };
        Ok(Rerun { round, recorder, mismatch })
    }
}
