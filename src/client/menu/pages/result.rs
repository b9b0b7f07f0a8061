//! The page that says how a round ended, and why.

use crate::{client::source::LocalRound, sim::Seat};
use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Choice, MenuContext, PageContent, item};
use crate::{
    Kind,
    client::{
        common::labels::{damage_percent, full_health},
        menu::Tone,
        profile::Rank,
    },
    data::level::Category,
    round::Report,
    sim::{Outcome, Reason},
};

impl MenuContext<'_, '_> {
    pub(super) fn result(&self) -> PageContent {
        let Some(report) = self.source.local().map(LocalRound::report) else {
            return PageContent::default();
        };
        let level = &self.view.level;
        let won = report.outcome == Outcome::Won;
        let next = if won || level.category == Category::Versus { level.next_id() } else { None };
        let mut items: Vec<_> =
            next.map(|id| item("Next level", Choice::Play(id.into()))).into_iter().collect();
        items.push(item("Retry", Choice::Retry));
        if self.source.replay().is_some() {
            items.extend([
                item("Watch replay", Choice::Watch(None)),
                item("Keep replay", Choice::Keep),
            ]);
        }
        items.push(item("Leave", Choice::Leave));
        if level.category == Category::Versus {
            return PageContent { items, ..self.match_result(&report) };
        }

        let (heading, why) = match report.reason {
            Some(Reason::Goal) => ("Goal!", "You reached the beacon in time.".into()),
            Some(Reason::Cleared | Reason::Kills) => ("Cleared!", "Every enemy is scrap.".into()),
            Some(Reason::TimeUp) => ("Time up", "The countdown reached zero.".into()),
            Some(Reason::Overrun) => ("Overrun", "A monster reached the ground.".into()),
            Some(Reason::Destroyed) | None => (
                self.view.mode.defeat_heading,
                self.view.death_cause.map(|cause| cause.to_string()).unwrap_or_default(),
            ),
        };
        let aside = match self.rank.0 {
            Some(Rank::Best) if won => "\nA new best!",
            Some(Rank::Best) => "\nStill, it is your best score yet.",
            Some(Rank::BestUnsaved) => "\nThis result could not be saved.",
            Some(Rank::Unranked) => "\nTuned or assisted runs set no records.",
            Some(Rank::NotBest) | None => "",
        };
        let full = full_health(level.mode.vehicle().unwrap_or(Kind::Tank), &self.view.tuning);
        let damage = match (report.lives, damage_percent(report.damage, full)) {
            _ if won && report.damage == 0.0 => ("Damage", "Flawless".into()),
            (Some(lives), _) => ("Lives", lives.to_string()),
            (None, 0) if report.damage > 0.0 => ("Damage", "<1%".into()),
            (None, percent) => ("Damage", format!("{percent}%")),
        };
        let better =
            level.medals.into_iter().flatten().rev().find(|&time| won && time < report.seconds);
        let facts = [
            ("Time", format!("{:.2} s", report.seconds)),
            damage,
            ("Score", report.score.to_string()),
        ]
        .into_iter()
        .chain(better.map(|time| ("Next medal", format!("{time} s"))));
        PageContent {
            heading: heading.into(),
            tone: if won { Tone::Triumph } else { Tone::Defeat },
            note: why + aside,
            facts: facts.map(|(name, value)| (name.into(), value)).collect(),
            medal: report.medal,
            items,
            ..default()
        }
    }

    fn match_result(&self, report: &Report) -> PageContent {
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
            (format!("{who} {}", seat.index() + 1), report.kills[seat.index()].to_string())
        };
        PageContent {
            heading,
            tone: Tone::Triumph,
            note: note.into(),
            facts: Seat::iter().take(setup.seats()).map(kills).collect(),
            ..default()
        }
    }
}
