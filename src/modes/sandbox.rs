//! The sandbox: no rules, and no end.

use bevy::prelude::*;

use super::{HudInfo, ModeInfo, Progress, Ranking};
use crate::data::level::Level;

pub(crate) fn info(_: &Level) -> ModeInfo {
    ModeInfo {
        ranking: Ranking::None,
        lost_without_players: false,
        editable: true,
        hud: HudInfo { progress: Progress::None, ..HudInfo::DEFAULT },
        ..ModeInfo::new(None, "Nothing to win or lose")
    }
}

pub(crate) fn rules(_: &mut App, _: &Level) {}
