//! The result page, which says how a round ended and why.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Choice, Item, MenuContext, PageContent, Stat, item};
use crate::{
    Kind,
    client::{
        common::labels::{damage_percent, full_health},
        menu::Tone,
        profile::Rank,
        source::LocalRound,
    },
    data::level::Category,
    round::Report,
    sim::{Outcome, Reason, Seat},
};

impl MenuContext<'_, '_> {
    pub(super) fn result(&self) -> PageContent {
        let Some(report) = self.source.local().map(LocalRound::report) else {
            return PageContent::default();
        };
        let content = if self.view.level.category == Category::Versus {
            self.versus_result(&report)
        } else {
            self.round_result(&report)
        };
        PageContent { items: self.result_items(&report), ..content }
    }

    fn result_items(&self, report: &Report) -> Vec<Item> {
        let level = &self.view.level;
        let mut items = Vec::new();
        if (report.outcome == Outcome::Won || level.category == Category::Versus)
            && let Some(id) = level.next_id()
        {
            items.push(item("Next level", Choice::Play(id.into())));
        }
        items.push(item("Retry", Choice::Retry));
        if self.source.replay().is_some() {
            items.extend([
                item("Watch replay", Choice::Watch(None)),
                item("Keep replay", Choice::KeepReplay),
            ]);
        }
        items.push(item("Leave", Choice::Leave));
        items
    }

    fn round_result(&self, report: &Report) -> PageContent {
        let won = report.outcome == Outcome::Won;
        let (heading, explanation) = match report.reason {
            Some(Reason::Goal) => ("Goal!", "You reached the beacon in time.".into()),
            Some(Reason::Cleared | Reason::Kills) => ("Cleared!", "Every enemy is scrap.".into()),
            Some(Reason::TimeUp) => ("Time up", "The countdown reached zero.".into()),
            Some(Reason::Overrun) => ("Overrun", "A monster reached the ground.".into()),
            Some(Reason::Destroyed) | None => (
                self.view.mode.defeat_heading,
                self.view.death_cause.map(|cause| cause.to_string()).unwrap_or_default(),
            ),
        };
        let rank_note = match self.rank.0 {
            Some(Rank::Best) if won => "\nA new best!",
            Some(Rank::Best) => "\nStill, it is your best score yet.",
            Some(Rank::BestUnsaved) => "\nThis result could not be saved.",
            Some(Rank::Unranked) => "\nTuned or assisted runs set no records.",
            Some(Rank::NotBest) | None => "",
        };
        PageContent {
            heading: heading.into(),
            tone: if won { Tone::Victory } else { Tone::Defeat },
            note: explanation + rank_note,
            stats: self.round_stats(report),
            medal: report.medal,
            ..default()
        }
    }

    fn round_stats(&self, report: &Report) -> Vec<Stat> {
        let level = &self.view.level;
        let won = report.outcome == Outcome::Won;
        let full = full_health(level.mode.vehicle().unwrap_or(Kind::Tank), &self.view.tuning);
        let percent = damage_percent(report.damage, full);
        let damage = if won && report.damage == 0.0 {
            Stat::new("Damage", "Flawless")
        } else if let Some(lives) = report.lives {
            Stat::new("Lives", lives.to_string())
        } else if percent == 0 && report.damage > 0.0 {
            Stat::new("Damage", "<1%")
        } else {
            Stat::new("Damage", format!("{percent}%"))
        };

        let mut stats = vec![
            Stat::new("Time", format!("{:.2} s", report.seconds)),
            damage,
            Stat::new("Score", report.score.to_string()),
        ];
        if won
            && let Some(medal_times) = level.medals
            && let Some(time) = medal_times.into_iter().rfind(|&time| time < report.seconds)
        {
            stats.push(Stat::new("Next medal", format!("{time} s")));
        }
        stats
    }

    fn versus_result(&self, report: &Report) -> PageContent {
        let setup = self.source.setup();
        let heading = match report.winner {
            Some(first) if setup.teams => format!("Players {first} and {} win", first + 2),
            Some(seat) => format!("Player {seat} wins"),
            None => "A draw".into(),
        };
        let note = if report.reason == Some(Reason::TimeUp) {
            "Time is up."
        } else {
            "They were the first to make the kills."
        };
        let kills = |seat: Seat| {
            let who = if self.view.is_local(Some(seat)) { "Player" } else { "Bot" };
            Stat::new(format!("{who} {}", seat.index() + 1), report.kills[seat.index()].to_string())
        };
        PageContent {
            heading,
            tone: Tone::Victory,
            note: note.into(),
            stats: Seat::iter().take(setup.seats()).map(kills).collect(),
            ..default()
        }
    }
}
