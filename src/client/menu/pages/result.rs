//! The page that says how a round ended, and why.

use bevy::prelude::*;

use super::{Choice, Facts, Sheet, item};
use crate::{
    data::{catalogue::LEVELS, level::Category},
    round::Report,
    sim::{Cause, Outcome, Reason},
};

impl Facts<'_, '_> {
    pub(super) fn result(&self) -> Sheet {
        let (report, level) = (self.session.round.report(), &self.session.round.setup().level);
        let won = report.outcome == Outcome::Won;
        let next =
            LEVELS.after(&report.level).filter(|_| won || level.category == Category::Versus);
        let mut items: Vec<_> =
            next.map(|id| item("Next level", Choice::Play(id.into()))).into_iter().collect();
        items.push(item("Retry", Choice::Retry));
        if self.session.replay.is_some() {
            items.extend([
                item("Watch replay", Choice::Watch(None)),
                item("Keep replay", Choice::Keep),
            ]);
        }
        items.push(item("Leave", Choice::Leave));
        if level.category == Category::Versus {
            return Sheet { items, ..self.match_result(&report) };
        }

        let (heading, why) = match report.reason {
            Some(Reason::Goal) => ("Goal!", "You reached the beacon in time.".into()),
            Some(Reason::Cleared | Reason::Kills) => ("Cleared!", "Every enemy is scrap.".into()),
            Some(Reason::TimeUp) => ("Time up", "The countdown reached zero.".into()),
            Some(Reason::Overrun) => ("Overrun", "A monster reached the ground.".into()),
            Some(Reason::Destroyed) | None => ("Destroyed", last_blow(report.tally.last_blow)),
        };
        let aside = match (self.session.set_record, self.session.is_standard()) {
            (true, _) => " A new best!",
            (_, false) => " Tuned or assisted runs set no records.",
            _ => "",
        };
        let damage = match report.lives {
            _ if won && report.damage == 0.0 => ("Damage", "Flawless".into()),
            Some(lives) => ("Lives", lives.to_string()),
            None => ("Damage", format!("{:.0}", report.damage.ceil())),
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
        Sheet {
            heading: heading.into(),
            note: why + aside,
            facts: facts.map(|(name, value)| (name.into(), value)).collect(),
            medal: report.medal,
            items,
            ..default()
        }
    }

    fn match_result(&self, report: &Report) -> Sheet {
        let setup = self.session.round.setup();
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
        let kills = |index: usize| {
            (
                format!("{} {}", if index < setup.players { "Player" } else { "Bot" }, index + 1),
                report.kills[index].to_string(),
            )
        };
        Sheet {
            heading,
            note: note.into(),
            facts: (0..setup.seats()).map(kills).collect(),
            ..default()
        }
    }
}

fn last_blow(cause: Option<Cause>) -> String {
    let name = |kind: crate::Kind| kind.name().replace('_', " ");
    match cause {
        Some(Cause::Blast(kind)) => format!("The blast of a {} finished you.", name(kind)),
        Some(Cause::Impact(kind)) => format!("The last hit came from the {}.", name(kind)),
        Some(Cause::Fall) => "You fell off the edge.".into(),
        Some(Cause::Crush) => "You were crushed.".into(),
        Some(Cause::Fire) => "You burned.".into(),
        Some(Cause::Lightning) => "Lightning struck you.".into(),
        None => String::new(),
    }
}
