//! Describes a mode to the menus and the HUD as data.

use crate::sim::Command;

/// How a level is run and presented. Each mode's file fills one in.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ModeInfo {
    /// The menu page that lists the level, if it is built in.
    pub collection: Option<Collection>,
    /// Tells this mode's levels from others on the same page.
    pub label: Option<&'static str>,
    /// One line on how to win.
    pub objective: &'static str,
    /// The heading of the result when the players are destroyed.
    pub defeat_heading: &'static str,
    pub ranking: Ranking,
    /// Whether the round starts after a count of 3, 2, 1.
    pub has_count_in: bool,
    /// The command that replaces every player's input once the round has ended.
    pub command_after_end: Command,
    /// Whether the round is lost with its last player.
    pub lost_without_players: bool,
    /// Whether the player may place and delete objects.
    pub editable: bool,
    pub hud: HudInfo,
}

impl ModeInfo {
    /// The defaults, for a fight that is ranked by score. A mode overrides what differs.
    pub(super) fn new(collection: Option<Collection>, objective: &'static str) -> Self {
        Self {
            collection,
            label: None,
            objective,
            defeat_heading: "Destroyed",
            ranking: Ranking::Score,
            has_count_in: false,
            command_after_end: Command::default(),
            lost_without_players: true,
            editable: false,
            hud: HudInfo::DEFAULT,
        }
    }
}

/// Levels that are listed together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Collection {
    Arena,
    Ball,
    Arcade,
    Versus,
    /// The levels in the player's own folder.
    Own,
}

/// What makes one run better than another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ranking {
    /// The higher score.
    Score,
    /// The quicker win. The best run is raced against as a ghost.
    Time,
    /// No records are kept.
    None,
}

/// What the HUD shows, and where.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HudInfo {
    pub health: Option<HealthGauge>,
    pub progress: Progress,
    pub lives: bool,
    pub waves: bool,
    pub enemy_count: bool,
    /// Whether the pointer needs a crosshair. A craft that stays under it does not.
    pub crosshair: bool,
    /// Whether pop-ups go to the top, since the player must see the way ahead.
    pub popups_at_top: bool,
    /// Whether the player starts at the bottom, in the middle, where prompts would hide them.
    pub player_at_bottom: bool,
    /// The HUD warns of an enemy below this height, since its landing would end the round.
    pub landing_warning: Option<f32>,
}

impl HudInfo {
    pub(super) const DEFAULT: Self = Self {
        health: Some(HealthGauge::Health),
        progress: Progress::Score,
        lives: false,
        waves: false,
        enemy_count: false,
        crosshair: true,
        popups_at_top: false,
        player_at_bottom: false,
        landing_warning: None,
    };
}

/// How a player's health is labelled and drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum HealthGauge {
    Health,
    Energy,
    /// A bar that fills as health is lost.
    Damage,
}

/// The figure that says how well the round is going.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Progress {
    Score,
    /// The time so far, beside the time for gold.
    Time {
        gold: f32,
    },
    /// Each player's kills.
    Kills,
    None,
}
