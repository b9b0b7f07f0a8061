//! The figures that a sweep can report, by name, and those that suit each kind of level.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::{
    run::Run,
    statistics::{self, Estimate},
};
use crate::{
    Setup,
    data::{
        Weapon,
        level::Category,
        suggest::{format_choices, truncate},
    },
    sim::{KillCounts, Outcome, Seat},
};

/// A number that is taken from each round, and averaged over the seeds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Round(RoundMeasure),
    Seat(Seat, SeatMeasure),
    Weapon(Weapon, WeaponMeasure),
}

#[derive(Debug, Clone, Copy, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum RoundMeasure {
    WinRate,
    WinTime,
    LossTime,
    Time,
    Damage,
    Health,
    Score,
    Wave,
    Respawns,
    Kills,
    DirectKills,
    BankKills,
    ChainKills,
    ImpactKills,
    FallKills,
}

#[derive(Debug, Clone, Copy, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum SeatMeasure {
    WinRate,
    Kills,
    Damage,
}

#[derive(Debug, Clone, Copy, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum WeaponMeasure {
    Damage,
    Kills,
    Accuracy,
    Shots,
}

/// One word of `--measure`.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Choice {
    One(Measure),
    /// Those that suit the level.
    Default,
    /// Wins and kills of every seat.
    Seats,
    /// Damage, kills and accuracy of each weapon that was fired.
    Weapons,
}

impl Choice {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let name = text.trim();
        let seats = Seat::iter()
            .flat_map(|seat| SeatMeasure::iter().map(move |part| Measure::Seat(seat, part)));
        let weapons = Weapon::iter().flat_map(|weapon| {
            WeaponMeasure::iter().map(move |part| Measure::Weapon(weapon, part))
        });
        let mut all = RoundMeasure::iter().map(Measure::Round).chain(seats).chain(weapons);
        match name {
            "default" => Ok(Self::Default),
            "seats" => Ok(Self::Seats),
            "weapons" => Ok(Self::Weapons),
            _ => all.find(|measure| measure.name() == name).map(Self::One).ok_or_else(|| {
                format!(
                    "unknown measure `{}`; the choices are {}; seat1_ to seat4_ before {}; a weapon such as \
                     grenade_ or gun_ before {}; and the groups default, seats and weapons",
                    truncate(name),
                    names::<RoundMeasure>(),
                    names::<SeatMeasure>(),
                    names::<WeaponMeasure>(),
                )
            }),
        }
    }

    /// The measures that it stands for, on a level where `runs` were played.
    pub(crate) fn expand<'a>(
        self,
        setup: &Setup,
        runs: impl Iterator<Item = &'a Run> + Clone,
    ) -> Vec<Measure> {
        use RoundMeasure::*;
        let of_round =
            |measures: &[RoundMeasure]| measures.iter().copied().map(Measure::Round).collect();
        match (self, setup.level.category) {
            (Self::One(measure), _) => vec![measure],
            (Self::Default, Category::Campaign) => of_round(&[WinRate, WinTime, LossTime, Damage]),
            (Self::Default, Category::Endless) if setup.level.has_enemies() => {
                of_round(&[Wave, Score, Time])
            }
            (Self::Default, Category::Endless) => of_round(&[Score, Time, Damage]),
            (Self::Default, Category::Sandbox) => of_round(&[Kills, Damage]),
            (Self::Default, Category::Versus) | (Self::Seats, _) => {
                let of_seats = |part| {
                    Seat::iter().take(setup.seats()).map(move |seat| Measure::Seat(seat, part))
                };
                [SeatMeasure::WinRate, SeatMeasure::Kills].into_iter().flat_map(of_seats).collect()
            }
            (Self::Weapons, _) => {
                let was_fired = |&weapon: &Weapon| {
                    runs.clone()
                        .any(|run| run.details.weapons.iter().any(|&(own, _)| own == weapon))
                };
                let parts =
                    |weapon| WeaponMeasure::iter().map(move |part| Measure::Weapon(weapon, part));
                Weapon::iter().filter(was_fired).flat_map(parts).collect()
            }
        }
    }
}

fn names<T: IntoEnumIterator + Into<&'static str>>() -> String {
    format_choices(T::iter().map(Into::into).collect())
}

impl Measure {
    pub(crate) const WIN_RATE: Self = Self::Round(RoundMeasure::WinRate);

    /// Its name on the command line and in a CSV.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Round(measure) => <&str>::from(measure).into(),
            Self::Seat(seat, part) => format!("seat{}_{}", seat.index() + 1, <&str>::from(part)),
            Self::Weapon(weapon, part) => {
                format!("{}_{}", <&str>::from(weapon), <&str>::from(part))
            }
        }
    }

    /// Its name with its unit, for people.
    pub(crate) fn title(self) -> String {
        use RoundMeasure::*;
        let unit = match self {
            Self::Round(WinTime | LossTime | Time) => " (s)",
            _ if self.is_share() => " (%)",
            _ => "",
        };
        self.name().replace('_', " ") + unit
    }

    /// Whether the two are one figure, perhaps of different seats.
    pub(crate) fn shares_scale(self, other: Self) -> bool {
        match (self, other) {
            (Self::Seat(_, part), Self::Seat(_, other_part)) => part == other_part,
            _ => self == other,
        }
    }

    /// Whether each round gives it 0 or 1.
    fn is_rate(self) -> bool {
        matches!(self, Self::WIN_RATE | Self::Seat(_, SeatMeasure::WinRate))
    }

    fn is_share(self) -> bool {
        self.is_rate() || matches!(self, Self::Weapon(_, WeaponMeasure::Accuracy))
    }

    /// What the table and the chart multiply it by.
    pub(crate) fn display_scale(self) -> f64 {
        if self.is_share() { 100.0 } else { 1.0 }
    }

    /// `None` for a round that has no such figure, as a loss has no winning time.
    pub(crate) fn value(self, run: &Run) -> Option<f32> {
        let details = &run.details;
        let KillCounts { direct, bank, chain, impact, fall } = details.kills_by;
        Some(match self {
            Self::Round(measure) => match measure {
                RoundMeasure::WinRate => f32::from(run.outcome == Outcome::Won),
                RoundMeasure::WinTime => (run.outcome == Outcome::Won).then_some(run.seconds)?,
                RoundMeasure::LossTime => (run.outcome == Outcome::Lost).then_some(run.seconds)?,
                RoundMeasure::Time => run.seconds,
                RoundMeasure::Damage => run.damage,
                RoundMeasure::Health => run.health,
                RoundMeasure::Score => run.score as f32,
                RoundMeasure::Wave => details.wave as f32,
                RoundMeasure::Respawns => details.respawns as f32,
                RoundMeasure::Kills => (direct + bank + chain + impact + fall) as f32,
                RoundMeasure::DirectKills => direct as f32,
                RoundMeasure::BankKills => bank as f32,
                RoundMeasure::ChainKills => chain as f32,
                RoundMeasure::ImpactKills => impact as f32,
                RoundMeasure::FallKills => fall as f32,
            },
            Self::Seat(seat, part) => {
                let result = details.seats[seat.index()]?;
                match part {
                    SeatMeasure::WinRate => f32::from(result.has_won),
                    SeatMeasure::Kills => result.kills as f32,
                    SeatMeasure::Damage => result.damage,
                }
            }
            Self::Weapon(weapon, part) => {
                let fired = details.weapons.iter().find(|&&(own, _)| own == weapon);
                let tally = fired.map(|&(_, tally)| tally).unwrap_or_default();
                match part {
                    WeaponMeasure::Damage => tally.damage,
                    WeaponMeasure::Kills => tally.kills as f32,
                    WeaponMeasure::Accuracy => tally.accuracy()?,
                    WeaponMeasure::Shots => tally.shots as f32,
                }
            }
        })
    }

    pub(crate) fn estimate(self, runs: &[Run]) -> Option<Estimate> {
        let sample: Vec<_> = runs.iter().filter_map(|run| self.value(run)).map(f64::from).collect();
        if self.is_rate() {
            return statistics::rate(&sample);
        }
        let mut estimate = statistics::mean(&sample)?;
        // No measure is negative, and no share is over 1.
        if let Some(interval) = &mut estimate.interval {
            interval.low = interval.low.max(0.0);
            interval.high = interval.high.min(if self.is_share() { 1.0 } else { f64::MAX });
        }
        Some(estimate)
    }

    /// The second of each pair minus the first, over the pairs in which both have the figure.
    pub(crate) fn difference(self, pairs: &[[&Run; 2]]) -> Option<Estimate> {
        let difference = |&[base, run]: &[&Run; 2]| {
            Some(f64::from(self.value(run)?) - f64::from(self.value(base)?))
        };
        let differences: Vec<_> = pairs.iter().filter_map(difference).collect();
        if self.is_rate() {
            statistics::rate_difference(&differences)
        } else {
            statistics::mean(&differences)
        }
    }
}
