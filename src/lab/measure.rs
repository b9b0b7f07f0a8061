//! The measures by name, with their units and meanings.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::{BallMeasures, ThrowMeasures};
use crate::data::{
    suggest::{format_choices, truncate},
    tuning::Key,
};

/// What is measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// A thrown grenade.
    Throw,
    /// The player's ball.
    Ball,
}

impl Subject {
    /// The tuning keys that its measures depend on most.
    pub fn keys(self) -> Vec<&'static Key> {
        let names: &[&str] = match self {
            Self::Throw => &[
                "grenade.restitution",
                "grenade.rolling_resistance",
                "grenade.backspin",
                "grenade.friction",
                "grenade.linear_damping",
                "grenade.flight_time",
                "world.gravity",
            ],
            Self::Ball => &[
                "ball.acceleration",
                "ball.brake",
                "ball.jump_speed",
                "ball.top_speed",
                "ball.linear_damping",
                "ball.angular_damping",
                "world.gravity",
            ],
        };
        names.iter().map(|name| Key::named(name).expect("each is a key")).collect()
    }
}

/// One field of [`ThrowMeasures`] or [`BallMeasures`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is the field of that name")]
pub enum Measure {
    Apex,
    FirstContact,
    ContactTime,
    BounceHeight,
    BounceRatio,
    RestDistance,
    RestTime,
    TopSpeed,
    TimeToTopSpeed,
    BrakingDistance,
    BrakingTime,
    JumpHeight,
    JumpLength,
    JumpTime,
}

impl Measure {
    /// The measures of one subject.
    pub fn all_of(subject: Subject) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |measure| measure.subject() == subject)
    }

    /// The measure with this name, or a message that lists them all.
    pub fn named(name: &str) -> Result<Self, String> {
        let names = |subject| format_choices(Self::all_of(subject).map(Self::name).collect());
        Self::iter().find(|measure| measure.name() == name).ok_or_else(|| {
            format!(
                "unknown measure `{}`; a throw has {}; the ball has {}",
                truncate(name),
                names(Subject::Throw),
                names(Subject::Ball)
            )
        })
    }

    /// Its name in JSON and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it is a measure of.
    pub fn subject(self) -> Subject {
        self.describe().0
    }

    /// Its unit; empty for a ratio.
    pub fn unit(self) -> &'static str {
        self.describe().1
    }

    /// What it means.
    pub fn help(self) -> &'static str {
        self.describe().2
    }

    fn describe(self) -> (Subject, &'static str, &'static str) {
        use Subject::*;
        match self {
            Self::Apex => (Throw, "m", "greatest height of its underside"),
            Self::FirstContact => (Throw, "m", "from the thrower to where it lands"),
            Self::ContactTime => (Throw, "s", "from the throw until it lands"),
            Self::BounceHeight => (Throw, "m", "height of its first bounce"),
            Self::BounceRatio => (Throw, "", "bounce_height over apex"),
            Self::RestDistance => (Throw, "m", "from where it lands to where it rests"),
            Self::RestTime => (Throw, "s", "from the throw until it rests"),
            Self::TopSpeed => (Ball, "m/s", "where full steering levels off"),
            Self::TimeToTopSpeed => (Ball, "s", "from rest to 99% of that"),
            Self::BrakingDistance => (Ball, "m", "from top speed to a stop"),
            Self::BrakingTime => (Ball, "s", "the time that takes"),
            Self::JumpHeight => (Ball, "m", "height of a jump"),
            Self::JumpLength => (Ball, "m", "length of a jump at top speed"),
            Self::JumpTime => (Ball, "s", "its time in the air"),
        }
    }

    /// Its value, from whichever of the two it belongs to.
    pub fn read(self, throw: &ThrowMeasures, ball: &BallMeasures) -> Option<f32> {
        match self {
            Self::Apex => throw.apex,
            Self::FirstContact => throw.first_contact,
            Self::ContactTime => throw.contact_time,
            Self::BounceHeight => throw.bounce_height,
            Self::BounceRatio => throw.bounce_ratio,
            Self::RestDistance => throw.rest_distance,
            Self::RestTime => throw.rest_time,
            Self::TopSpeed => ball.top_speed,
            Self::TimeToTopSpeed => ball.time_to_top_speed,
            Self::BrakingDistance => ball.braking_distance,
            Self::BrakingTime => ball.braking_time,
            Self::JumpHeight => ball.jump_height,
            Self::JumpLength => ball.jump_length,
            Self::JumpTime => ball.jump_time,
        }
    }

    /// A value with its unit, or `never`.
    pub fn format(self, value: Option<f32>) -> String {
        match (value, self.unit()) {
            (None, _) => "never".into(),
            (Some(value), "") => format!("{value:.3}"),
            (Some(value), unit) => format!("{value:.2} {unit}"),
        }
    }
}
