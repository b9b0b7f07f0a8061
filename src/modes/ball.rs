//! The ball race: reach the goal before damage or the countdown ends it.

use bevy::prelude::*;

use super::{
    Collection, HealthGauge, HudInfo, ModeInfo, Progress, Ranking, Rule, combo, endless_course,
    match_control::MatchControl,
};
use crate::{
    data::{
        Kind,
        level::{Category, Level},
    },
    sim::{Command, Reason, SimEvent, Tick},
};

pub(crate) fn info(level: &Level) -> ModeInfo {
    let (objective, ranking) = if level.category == Category::Endless {
        ("Pass gates to gain time", Ranking::Score)
    } else {
        ("Reach the yellow beacon", Ranking::Time)
    };
    // A race scores only at the goal, so its time says more.
    let progress = level.medals.map_or(Progress::Score, |[gold, ..]| Progress::Time { gold });
    ModeInfo {
        defeat_heading: "Shattered",
        ranking,
        has_count_in: true,
        // The ball brakes to a halt behind the result screen.
        command_after_end: Command::secondary(),
        hud: HudInfo {
            health: Some(HealthGauge::Damage),
            progress,
            popups_at_top: true,
            ..HudInfo::DEFAULT
        },
        ..ModeInfo::new(Some(Collection::Ball), objective)
    }
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    app.add_plugins(combo::plugin).add_systems(Tick, judge.in_set(Rule::Judge));
    if level.category == Category::Endless {
        app.add_plugins(endless_course::plugin);
    }
}

fn judge(mut control: MatchControl) {
    for index in 0..control.events.len() {
        match control.events[index] {
            SimEvent::Reached { kind: Kind::Gate, seat, at, .. } => {
                control.award(seat, control.tuning.score.gate, at);
            }
            SimEvent::Reached { kind: Kind::Goal, seat, .. } if control.is_alive(seat) => {
                control.win(Reason::Goal);
                return;
            }
            _ => {}
        }
    }
    control.check_defeat();
}
