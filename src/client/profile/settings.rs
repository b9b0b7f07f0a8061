//! The player's settings, with their defaults and ranges.

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Document, Quality};
use crate::{client::bindings::Bindings, data::tuning::Difficulty, storage};

/// Percentages are whole numbers, so that the file reads as the menu does.
#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub full_screen: bool,
    pub vsync: bool,
    /// With none, low on a software adapter and high elsewhere.
    pub quality: Option<Quality>,
    /// The size of the HUD, in percent.
    #[serde(deserialize_with = "percent")]
    pub interface_scale: u8,
    /// Whether the frame rate is shown.
    pub frame_rate: bool,
    /// In percent.
    #[serde(deserialize_with = "percent")]
    pub music_volume: u8,
    /// In percent.
    #[serde(deserialize_with = "percent")]
    pub effect_volume: u8,
    /// Whether blasts shake the camera, and kills cause hit-stop.
    pub shake: bool,
    /// Whether hits and blasts flash.
    pub flashes: bool,
    pub rumble: bool,
    /// How far a stick must be pushed before it counts, in percent.
    #[serde(deserialize_with = "percent")]
    pub dead_zone: u8,
    /// How fast keys move the aim and the camera turns, and how soon a stick is at full, in percent.
    #[serde(deserialize_with = "percent")]
    pub sensitivity: u8,
    /// Whether the right stick's up is down.
    pub invert_aim: bool,
    /// Whether the chase camera turns the other way.
    pub invert_camera: bool,
    /// Whether the aim of a pad or of keys snaps to a nearby enemy.
    pub aim_assist: bool,
    pub difficulty: Difficulty,
    pub bindings: Bindings,
}

/// Takes any number, so that one out of range becomes the nearest in range and not the default.
fn percent<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let number = f64::deserialize(deserializer)?;
    if number.is_nan() {
        return Err(serde::de::Error::custom("not a number"));
    }
    Ok(number.round() as u8)
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            full_screen: false,
            vsync: true,
            quality: None,
            interface_scale: 100,
            frame_rate: false,
            music_volume: 60,
            effect_volume: 80,
            shake: true,
            flashes: true,
            rumble: true,
            dead_zone: 20,
            sensitivity: 100,
            invert_aim: false,
            invert_camera: false,
            aim_assist: true,
            difficulty: default(),
            bindings: default(),
        }
    }
}

impl Document for Settings {
    const FILE: &str = storage::SETTINGS;
    const FORMAT: u32 = 1;

    fn clamp_to_ranges(&mut self) {
        self.interface_scale = self.interface_scale.clamp(70, 130);
        self.music_volume = self.music_volume.min(100);
        self.effect_volume = self.effect_volume.min(100);
        self.dead_zone = self.dead_zone.min(60);
        self.sensitivity = self.sensitivity.clamp(50, 200);
    }
}
