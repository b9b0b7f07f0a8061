//! Menu items with several values to step through.

use strum::IntoEnumIterator;

use super::choice::Preset;
use crate::{
    client::{
        input::Party,
        profile::{Document, Quality, Settings},
    },
    data::{catalogue::PRESETS, tuning::Difficulty},
};

/// A value that a menu item steps through.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Setting {
    /// The physics preset.
    Preset,
    /// Whether versus is two against two.
    Teams,
    Difficulty,
    Quality,
    /// A setting that is on or off.
    Switch(fn(&mut Settings) -> &mut bool),
    /// A setting in percent, and the size of one step.
    Percent(fn(&mut Settings) -> &mut u8, u8),
}

/// Function pointers cannot be compared reliably. Items of one variant differ by their labels.
impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// The value that is `steps` after `current`, wrapping at both ends.
fn cycle<T: PartialEq>(mut values: Vec<T>, current: &T, steps: isize) -> T {
    let index = values.iter().position(|value| value == current).unwrap_or(0) as isize;
    values.swap_remove((index + steps).rem_euclid(values.len() as isize) as usize)
}

impl Setting {
    pub(super) fn value(self, settings: &Settings, preset: &Preset, party: &Party) -> String {
        match self {
            Self::Preset => preset.0.as_deref().unwrap_or("standard").into(),
            Self::Teams => if party.teams { "two against two" } else { "free-for-all" }.into(),
            Self::Difficulty => settings.difficulty.to_string(),
            Self::Quality => settings
                .quality
                .map_or("automatic".into(), |quality| format!("{quality:?}").to_lowercase()),
            Self::Switch(field) => if *field(&mut settings.clone()) { "on" } else { "off" }.into(),
            Self::Percent(field, _) => format!("{}%", field(&mut settings.clone())),
        }
    }

    /// Steps the value. The preset and teams change in place. For a field of `Settings`, returns
    /// a function that sets it, which the caller applies both in memory and to the saved file.
    pub(super) fn adjust(
        self,
        steps: isize,
        settings: &Settings,
        preset: &mut Preset,
        party: &mut Party,
    ) -> Option<impl Fn(&mut Settings) + use<>> {
        let mut adjusted = settings.clone();
        match self {
            Self::Preset => {
                let names = PRESETS.names().into_iter().map(Some);
                preset.0 = cycle([None].into_iter().chain(names).collect(), &preset.0, steps);
            }
            Self::Teams => party.teams = !party.teams,
            Self::Difficulty => {
                adjusted.difficulty =
                    cycle(Difficulty::iter().collect(), &settings.difficulty, steps)
            }
            Self::Quality => {
                adjusted.quality = cycle(
                    vec![None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)],
                    &settings.quality,
                    steps,
                )
            }
            Self::Switch(field) => {
                let on = field(&mut adjusted);
                *on = !*on;
            }
            Self::Percent(field, step) => {
                let value = field(&mut adjusted);
                *value = value.saturating_add_signed(step as i8 * steps as i8);
            }
        }
        adjusted.clamp_to_ranges();

        (adjusted != *settings).then_some(move |settings: &mut Settings| match self {
            Self::Preset | Self::Teams => {}
            Self::Difficulty => settings.difficulty = adjusted.difficulty,
            Self::Quality => settings.quality = adjusted.quality,
            Self::Switch(field) => *field(settings) = *field(&mut adjusted.clone()),
            Self::Percent(field, _) => *field(settings) = *field(&mut adjusted.clone()),
        })
    }
}
