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

/// What a dial sets.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Setting {
    /// The physics preset.
    Preset,
    /// Whether versus is two against two.
    Teams,
    /// How good the enemies are.
    Difficulty,
    /// The picture's quality.
    Quality,
    /// A setting that is on or off.
    Switch(fn(&mut Settings) -> &mut bool),
    /// A setting in percent, and its step.
    Percent(fn(&mut Settings) -> &mut u8, u8),
}

/// Two dials of a kind are told apart by their labels.
impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

fn stepped<T: PartialEq>(mut values: Vec<T>, current: &T, steps: isize) -> T {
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

    /// Turns the dial. For one that is a setting, returns the change to make and to save.
    pub(super) fn turn(
        self,
        steps: isize,
        settings: &Settings,
        preset: &mut Preset,
        party: &mut Party,
    ) -> Option<impl Fn(&mut Settings) + use<>> {
        let mut turned = settings.clone();
        match self {
            Self::Preset => {
                preset.0 = stepped(
                    [None].into_iter().chain(PRESETS.names().into_iter().map(Some)).collect(),
                    &preset.0,
                    steps,
                )
            }
            Self::Teams => party.teams = !party.teams,
            Self::Difficulty => {
                turned.difficulty =
                    stepped(Difficulty::iter().collect(), &settings.difficulty, steps)
            }
            Self::Quality => {
                turned.quality = stepped(
                    vec![None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)],
                    &settings.quality,
                    steps,
                )
            }
            Self::Switch(field) => *field(&mut turned) ^= true,
            Self::Percent(field, step) => {
                *field(&mut turned) =
                    field(&mut turned).saturating_add_signed(step as i8 * steps as i8)
            }
        }
        turned.tidy();
        (turned != *settings).then_some(move |settings: &mut Settings| match self {
            Self::Preset | Self::Teams => {}
            Self::Difficulty => settings.difficulty = turned.difficulty,
            Self::Quality => settings.quality = turned.quality,
            Self::Switch(field) => *field(settings) = *field(&mut turned.clone()),
            Self::Percent(field, _) => *field(settings) = *field(&mut turned.clone()),
        })
    }
}
