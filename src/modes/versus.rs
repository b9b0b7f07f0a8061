//! Versus: the first side to make enough kills wins, or the one ahead when time is up.

use bevy::prelude::*;

use super::{Roster, Rule, referee::Referee, roster, supplies};
use crate::{
    data::level::Level,
    sim::{Event, Outcome, Reason, Seat, Side, Tick},
};

pub fn rules(app: &mut App, level: &Level) {
    supplies::restock(app, level);
    app.add_systems(
        Tick,
        (
            count_kills.in_set(Rule::Score),
            (roster::note_the_fallen, roster::revive).chain().in_set(Rule::Revive),
            judge.in_set(Rule::Judge),
        ),
    );
}

fn count_kills(mut referee: Referee, roster: Res<Roster>) {
    for index in 0..referee.events.len() {
        let Event::Destroyed { seat: Some(victim), blame, at, .. } = referee.events[index] else {
            continue;
        };
        let opposed = roster
            .players
            .iter()
            .any(|&(seat, side, _)| seat == victim && Some(side) != blame.side);
        if let Some(seat) = blame.seat.filter(|_| opposed) {
            referee.standing.kills[seat.index()] += 1;
            // The score is player one's.
            let points = if seat == Seat::One { referee.tuning.score.kill } else { 0 };
            referee.award(seat, points, at);
        }
    }
}

fn judge(mut referee: Referee, roster: Res<Roster>) {
    let kills = |side: Side| {
        let members = roster.players.iter().filter(|player| player.1 == side);
        members.map(|(seat, ..)| referee.standing.kills[seat.index()]).sum::<u32>()
    };
    let sides = || roster.players.iter().map(|&(_, side, _)| side);
    let Some(leader) = sides().max_by_key(|&side| kills(side)) else { return };
    // A match that is level when a side gets there goes on to the next kill.
    let winner =
        sides().all(|side| side == leader || kills(side) < kills(leader)).then_some(leader);
    let outcome = if winner == sides().next() { Outcome::Won } else { Outcome::Lost };
    if winner.is_some() && kills(leader) >= referee.tuning.waves.versus_kills {
        referee.decide(outcome, Reason::Kills, winner);
    } else if referee.time_is_up() {
        referee.decide(outcome, Reason::TimeUp, winner);
    }
}
