//! The contents of each page.

use bevy::prelude::*;

use super::{
    Choice, Item, Menu, Sheet,
    choice::{Dial, Preset},
};
use crate::{
    Level, Round,
    client::Session,
    data::{
        catalogue::LEVELS,
        level::{Category, Mode},
    },
    sim::{Outcome, Reason},
};

/// One page of the menus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    /// The first.
    Title,
    /// The levels of one mode.
    Levels(Mode),
    /// Over a paused round.
    Pause,
    /// Over a finished round.
    Result,
}

pub fn rebuild(mut menu: ResMut<Menu>, session: Res<Session>, preset: Res<Preset>) {
    if std::mem::take(&mut menu.outdated) {
        menu.sheet = match menu.page() {
            Some(Page::Title) => title(&preset),
            Some(Page::Levels(mode)) => levels(mode),
            Some(Page::Pause) => pause(&session.round),
            Some(Page::Result) => result(&session.round),
            None => Sheet::default(),
        };
    }
}

fn item(label: &str, choice: Choice) -> Item {
    Item { label: label.into(), detail: String::new(), choice }
}

fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Arena => "Tank Arena",
        Mode::Ball => "Ball Race",
        _ => "Test Range",
    }
}

fn title(preset: &Preset) -> Sheet {
    let mode = |mode| item(mode_name(mode), Choice::Open(Page::Levels(mode)));
    let items = vec![
        mode(Mode::Arena),
        mode(Mode::Ball),
        item(mode_name(Mode::Sandbox), Choice::Play("sandbox".into())),
        Item {
            detail: preset.0.as_deref().unwrap_or("standard").into(),
            ..item("Physics", Choice::Adjust(Dial::Preset, 1))
        },
        item("Quit", Choice::Quit),
    ];
    Sheet { heading: "CAROM".into(), note: "Everything bounces.".into(), items, ..default() }
}

fn levels(mode: Mode) -> Sheet {
    let ids = LEVELS.ids().into_iter().filter(|id| id.starts_with(&mode.to_string()));
    let tile = |(index, level): (usize, Level)| Item {
        detail: if level.category == Category::Campaign {
            format!("{:02}", index + 1)
        } else {
            level.category.to_string()
        },
        ..item(&level.name, Choice::Play(level.source.name.clone()))
    };
    let items = ids
        .filter_map(|id| Level::find(id).ok())
        .enumerate()
        .map(tile)
        .chain([item("Back", Choice::Back)])
        .collect();
    Sheet { heading: mode_name(mode).into(), items, columns: 5, ..default() }
}

fn pause(round: &Round) -> Sheet {
    let items = vec![
        item("Resume", Choice::Back),
        item("Restart", Choice::Retry),
        item("Leave", Choice::Leave),
    ];
    Sheet { heading: "Paused".into(), note: round.setup().level.name.clone(), items, ..default() }
}

fn result(round: &Round) -> Sheet {
    let (report, level) = (round.report(), &round.setup().level);
    let (heading, note) = match report.reason {
        Some(Reason::Goal) => ("Goal!", "You reached the beacon in time."),
        Some(Reason::Cleared) => ("Arena cleared", "Every enemy is scrap."),
        Some(Reason::Overrun) => ("Overrun", "A monster reached the ground."),
        Some(Reason::Kills) => ("Match over", "Seven kills."),
        Some(Reason::TimeUp) => ("Time up", "The countdown reached zero."),
        Some(Reason::Destroyed) | None => {
            ("Destroyed", "You took more damage than you could bear.")
        }
    };
    let won = report.outcome == Outcome::Won;
    let damage = if won && report.damage == 0.0 {
        "Flawless".into()
    } else {
        format!("{:.0}", report.damage.ceil())
    };
    let mut facts = vec![
        ("Time".into(), format!("{:.2} s", report.seconds)),
        ("Damage".into(), damage),
        ("Score".into(), report.score.to_string()),
    ];
    let better =
        level.medals.into_iter().flatten().rev().find(|&time| won && time < report.seconds);
    facts.extend(better.map(|time| ("Next medal".into(), format!("{time} s"))));

    let mut following = LEVELS.ids().into_iter().skip_while(|id| *id != level.source.name).skip(1);
    let next = following.next().filter(|id| won && id.starts_with(&level.mode.to_string()));
    let mut items: Vec<_> =
        next.map(|id| item("Next level", Choice::Play(id.into()))).into_iter().collect();
    items.extend([item("Retry", Choice::Retry), item("Leave", Choice::Leave)]);
    Sheet {
        heading: heading.into(),
        note: note.into(),
        facts,
        medal: report.medal,
        items,
        ..default()
    }
}
