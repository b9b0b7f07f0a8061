//! Versus: the first side to make enough kills wins, or the one ahead when time is up.

use bevy::prelude::*;

use super::{
    Collection, HudInfo, ModeInfo, Progress, Ranking, Roster, Rule, match_control::MatchControl,
    pickup_respawn, roster,
};
use crate::{
    data::level::Level,
    sim::{KillMethod, Outcome, Reason, Seat, Side, SimEvent, Tally, Tick},
};

pub(crate) fn info(_: &Level) -> ModeInfo {
    ModeInfo {
        ranking: Ranking::None,
        lost_without_players: false,
        hud: HudInfo { progress: Progress::Kills, ..HudInfo::DEFAULT },
        ..ModeInfo::new(Some(Collection::Versus), "Make the most kills")
    }
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    pickup_respawn::rules(app, level);
    app.add_systems(
        Tick,
        (
            count_kills.in_set(Rule::Score),
            (roster::record_deaths, roster::respawn_players).chain().in_set(Rule::Respawn),
            judge.in_set(Rule::Judge),
        ),
    );
}

fn count_kills(mut control: MatchControl, roster: Res<Roster>, mut tally: ResMut<Tally>) {
    for index in 0..control.events.len() {
        let SimEvent::Destroyed { seat: Some(victim), attribution, cause, at, .. } =
            control.events[index]
        else {
            continue;
        };
        let by_opponent = roster
            .players
            .iter()
            .any(|player| player.seat == victim && Some(player.side) != attribution.side);
        if by_opponent && let Some(seat) = attribution.seat {
            control.match_state.kills[seat.index()] += 1;
            tally.kills_by.add(KillMethod::of(cause, attribution));
            // The score is player one's.
            let points = if seat == Seat::One { control.tuning.score.kill } else { 0 };
            control.award(seat, points, at);
        }
    }
}

fn judge(mut control: MatchControl, roster: Res<Roster>) {
    let kills = |side: Side| {
        let members = roster.players.iter().filter(|player| player.side == side);
        members.map(|player| control.match_state.kills[player.seat.index()]).sum::<u32>()
    };
    let sides = || roster.players.iter().map(|player| player.side);
    let Some(leader) = sides().max_by_key(|&side| kills(side)) else { return };

    // If sides are tied at the kill limit, the match goes on to the next kill.
    let winner =
        sides().all(|side| side == leader || kills(side) < kills(leader)).then_some(leader);
    // The outcome is player one's.
    let outcome = if winner == sides().next() { Outcome::Won } else { Outcome::Lost };

    if winner.is_some() && kills(leader) >= control.tuning.waves.versus_kills {
        control.decide(outcome, Reason::Kills, winner);
    } else if control.time_is_up() {
        control.decide(outcome, Reason::TimeUp, winner);
    }
}
