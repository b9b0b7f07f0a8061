//! Plays every built-in level with the autopilot, and with an idle player.

use carom::{
    Level, Setup,
    data::{
        catalogue::LEVELS,
        level::{Category, Medal, Mode},
    },
    sim::Outcome,
};
use rayon::prelude::*;

use crate::support::*;

fn campaign_setups() -> impl ParallelIterator<Item = Setup> {
    Level::built_in()
        .filter(|level| level.category == Category::Campaign)
        .map(Setup::new)
        .collect::<Vec<_>>()
        .into_par_iter()
}

#[test]
fn the_autopilot_wins_every_level() {
    let failed = campaign_setups().filter_map(|setup| {
        let mut round = setup.start();
        round.autoplay(300.0);
        let report = round.report();
        let duration_is_reasonable = setup.level.mode != Mode::Ball
            || (10.0..90.0).contains(&report.seconds)
                && setup.level.time_limit > Some(report.seconds * 2.0);
        // `scripts/medals` derives the medal times from the autopilot's, so gold shows only that
        // they are up to date. It says nothing of how hard they are for a person.
        let medals_are_current = report.medal == Some(Medal::Gold);
        let passed = report.outcome == Outcome::Won && medals_are_current && duration_is_reasonable;
        (!passed).then(|| report.to_string())
    });
    assert_eq!(failed.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn levels_follow_each_other_by_their_order() {
    let series = |first| {
        let ids = std::iter::successors(Some(first), |id| Level::find(id).unwrap().next_id());
        ids.collect::<Vec<_>>()
    };
    assert_eq!(series("arena-19"), ["arena-19", "arena-20", "arena-endless"]);
    assert_eq!(series("arena-versus-3"), ["arena-versus-3", "arena-versus-4"]);

    let first_levels = [
        "arena-01",
        "arena-versus-1",
        "ball-01",
        "spacebox-01",
        "invaders-01",
        "skyline-01",
        "sandbox",
        "showroom",
    ];
    let mut reached = first_levels.map(series).concat();
    reached.sort_unstable();
    assert_eq!(reached, LEVELS.ids(), "a level has no `order`, or shares one");
}

#[test]
fn an_idle_player_wins_no_level() {
    let won = campaign_setups().filter_map(|setup| {
        let mut round = setup.start();
        while round.ended().is_none() && round.now().as_seconds() < 240.0 {
            round.step(&[]);
        }
        (round.outcome() == Outcome::Won).then(|| round.report().to_string())
    });
    assert_eq!(won.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_mission_stalls_in_twenty_seeds() {
    let missions = campaign_setups().filter(|setup| setup.level.mode == Mode::Arena);
    let runs = missions
        .flat_map(|setup| (1..=20).into_par_iter().map(move |seed| setup.clone().seeded(seed)));
    let stalled = runs.filter_map(|setup| {
        let mut round = setup.start();
        round.autoplay(400.0);
        round.ended().is_none().then(|| round.report().to_string())
    });
    assert_eq!(stalled.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_versus_match_is_won_by_the_first_side_to_reach_the_kill_target() {
    for teams in [false, true] {
        let mut round =
            Setup { teams, ..built_in("arena-versus-1") }.with(&[("waves.versus_kills", 3.0)]);
        round.autoplay(200.0);
        let report = round.report();
        let sides = if teams { 2 } else { 4 };
        let kills = |side: usize| report.kills.iter().skip(side).step_by(sides).sum::<u32>();
        assert!(kills(report.winner.unwrap() - 1) >= 3, "{report}");
    }
}
