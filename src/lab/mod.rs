//! Measures a throw or the ball in a real round, and fits a tuning to wanted measures.
//!
//! ```
//! use carom::{Setup, lab};
//!
//! let tuning = Setup::floor().set("grenade.restitution", 0.5)?.tuning();
//! let ratio = lab::throw(&tuning, 12.0).bounce_ratio.unwrap();
//! assert!((ratio - 0.25).abs() < 0.0025);
//! # Ok::<(), carom::Fault>(())
//! ```

mod ball;
mod fit;
mod measure;
mod search;
mod throw;
mod wish;

use bevy::prelude::*;

pub use ball::{BallMeasures, ball};
pub use fit::{Brief, Fit, MAX_KEYS};
pub use measure::{Measure, Subject};
pub(crate) use throw::ThrowMeter;
pub use throw::{DISTANCE_RANGE, ThrowMeasures, throw};
pub use wish::Wish;
#[cfg(feature = "client")]
pub(crate) use wish::parse_value;

use crate::{Kind, Round, Setup, Tuning, data::level::Object, round::Edit};

/// What has not happened after this many seconds counts as never happening.
pub const TIME_LIMIT: f32 = 60.0;

/// A round in which player one's vehicle stands at the origin, on a level floor.
fn start_on_floor(tuning: &Tuning, vehicle: Kind, radius: f32) -> Round {
    let overrides = tuning.changes_from(Tuning::built_in());
    let mut round = Setup { overrides, ..Setup::floor() }.start();
    round.edit(&Edit::Place(Object::new(vehicle, Vec3::Y * radius)));
    round
}
