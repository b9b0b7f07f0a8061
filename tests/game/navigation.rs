//! Bots among roofs, decks, doors and machines, and the shots that they choose.

use carom::{
    Kind, Round, Setup,
    sim::{Outcome, SimEvent},
};

use crate::{process::*, support::*};

fn arena(rows: &str, more: &[&str]) -> Setup {
    level("arena", &[&[&format!("[map]\nrim = 3\nrows = '''\n{rows}\n'''")[..]], more].concat())
}

#[track_caller]
fn assert_won(setup: &Setup, seconds: f32) {
    for seed in 0..3 {
        let mut round = setup.clone().seeded(seed).start();
        round.autoplay(seconds);
        assert_eq!(round.outcome(), Outcome::Won, "{}", round.report());
    }
}

/// A wall along the X axis with a roofed gap of 4 m in its middle.
fn tunnel() -> String {
    [
        block([-8.0, 2.5, 0.0], [12.0, 5.0, 8.0], ""),
        block([8.0, 2.5, 0.0], [12.0, 5.0, 8.0], ""),
        block([0.0, 4.0, 0.0], [4.0, 2.0, 8.0], ""),
    ]
    .concat()
}

#[test]
fn the_autopilot_and_an_enemy_go_through_a_tunnel() {
    let floor = block([0.0, -0.5, 0.0], [28.0, 1.0, 40.0], "");
    let tank = object("tank", [-10.0, 0.8, 15.0], "");
    assert_won(
        &level("arena", &[&floor, &tunnel(), &tank, &object("turret", [-10.0, 0.8, -15.0], "")]),
        40.0,
    );

    let mut round =
        level("arena", &[&floor, &tunnel(), &tank, &object("rusher", [-10.0, 0.8, -15.0], "")])
            .start();
    round.wait(15.0);
    assert!(round.health("tank") < 100.0);
}

#[test]
fn the_autopilot_crosses_decks_bridges_doors_and_glass_to_its_enemy() {
    for way in [".>=>:<=<.", "..._r_...", "....n....", "....g....", "....l....", "...hhh..."] {
        let wall = "....HHHHHHHHH.........";
        let rows = format!("T{}\n{wall}\n....{way}.........\n{wall}\n{}P", &wall[1..], &wall[..21]);
        assert_won(&arena(&rows, &[]), 60.0);
    }
}

#[test]
fn the_autopilot_shoots_the_target_that_opens_a_door() {
    let rows = "T...HHH......A\n....HHH.......\n.....n........\n....HHH.......\n....HHH......P";
    let legend =
        "[legend]\nA = { kind = 'target', name = 'key' }\nn = { kind = 'door', power = 'key' }";
    assert_won(&arena(rows, &[legend]), 60.0);
}

#[test]
fn the_ball_finds_its_way_round_a_dead_end_and_under_a_roof() {
    let maze =
        "[map]\nrim = 1.4\nrows = '''\n.........\n..HHHH...\n.O...H.*.\n..HHHH...\n.........\n'''";
    assert_won(&level("ball", &["time_limit = 40", maze]), 40.0);

    let floor = block([0.0, -0.5, 0.0], [28.0, 1.0, 40.0], "");
    let ends = object("ball", [-10.0, 0.5, 15.0], "") + &object("goal", [-10.0, 1.5, -15.0], "");
    assert_won(&level("ball", &["time_limit = 40", &floor, &tunnel(), &ends]), 40.0);
}

#[test]
fn bots_keep_out_of_a_wrecking_balls_way() {
    let rows = "..................\n".repeat(3)
        + "P.......k........R\n"
        + &"..................\n".repeat(3);
    for seed in 0..5 {
        let mut round = arena(&rows, &[]).seeded(seed).with(&[
            ("bullet.damage", 0.0),
            ("grenade.blast_damage", 0.0),
            ("grenade.blast_impulse", 0.0),
        ]);
        let crushed = |event: &SimEvent| {
            matches!(event, SimEvent::Hit { cause: carom::sim::Cause::Impact(Kind::Sphere), .. })
        };
        assert!(!round.autoplay(12.0).iter().any(crushed), "seed {seed}");
    }
}

fn play(setup: Setup, keys: &[(&str, f32)]) -> Round {
    let mut round = setup.with(keys);
    round.autoplay(12.0);
    round
}

#[test]
fn the_autopilot_uses_a_wall_a_barrel_a_boulder_and_a_ledge() {
    let tank = object("tank", [0.0, 0.8, 0.0], "");
    let still = [
        ("tank.speed", 0.0),
        ("turret.pause", 20.0),
        ("lobber.pause", 20.0),
        ("lobber.speed", 0.0),
    ];
    let turret = |x, health| object("turret", [x, 0.8, 0.0], &format!("health = {health}"));

    let walls = block([6.0, 4.0, 0.0], [1.0, 8.0, 3.0], "")
        + &block([6.0, 1.0, -5.0], [30.0, 2.0, 1.0], "");
    assert_eq!(
        play(level("arena", &[FLOOR, &tank, &turret(12.0, 85), &walls]), &still)
            .tally()
            .kills_by
            .bank,
        1
    );

    let barrel = object("barrel", [12.0, 0.65, 2.0], "");
    let keys =
        [&still[..], &[("grenade.blast_damage", 0.0), ("grenade.blast_impulse", 0.0)]].concat();
    assert_eq!(
        play(level("arena", &[FLOOR, &tank, &turret(12.0, 40), &barrel]), &keys)
            .tally()
            .kills_by
            .chain,
        1
    );

    let boulder = object("boulder", [12.5, 0.0, 0.0], "");
    let keys = [&still[..], &[("bullet.damage", 0.0), ("bullet.mass", 0.01)]].concat();
    assert_eq!(
        play(level("arena", &[FLOOR, &tank, &turret(18.0, 20), &boulder]), &keys)
            .tally()
            .kills_by
            .impact,
        1
    );

    let ledge = block([0.0, -0.5, 0.0], [28.0, 1.0, 20.0], "");
    let lobber = object("lobber", [11.5, 0.8, 0.0], "health = 1000");
    let round = play(level("arena", &[&ledge, &tank, &lobber]), &still);
    assert_eq!((round.tally().kills_by.fall, round.tally().grenades <= 3), (1, true));
}

#[test]
fn a_gunner_banks_round_cover() {
    let walls = block([4.0, 4.0, 0.0], [1.0, 8.0, 3.0], "")
        + &block([4.0, 1.0, -4.0], [30.0, 2.0, 1.0], "");
    let parts = [
        FLOOR,
        &walls,
        &object("tank", [0.0, 0.8, 0.0], ""),
        &object("gunner", [8.0, 0.8, 0.0], ""),
    ];
    let mut round = sandbox(&parts).with(&[("gunner.speed", 0.0)]);
    let first_hit = round.wait(10.0).into_iter().find_map(|event| match event {
        SimEvent::Hit { seat: Some(_), damage, attribution, .. } => {
            Some((attribution.banks, damage))
        }
        _ => None,
    });
    // It gets 0.4 of the gain from 5 to 15.
    assert_eq!(first_hit, Some((1, 9.0)));
}

#[test]
fn sim_says_where_the_autopilot_is_stuck() {
    let folder = tempfile::tempdir().unwrap();
    let walled_in =
        level("ball", &["time_limit = 40", "[map]\nrows = '''\nHHH...\nHOH..*\nHHH...\n'''"]);
    std::fs::write(folder.path().join("level.toml"), &walled_in.level.source.text).unwrap();
    let warning = |level| {
        String::from_utf8(carom(folder.path(), &["sim", level]).output().unwrap().stderr).unwrap()
    };
    assert!(
        warning("level.toml").contains("warning: the autopilot is stuck near [-2.5, 0.5, "),
        "{}",
        warning("level.toml")
    );
    assert_eq!(warning("ball-01"), "");
}

#[test]
fn the_autopilot_works_the_switch_that_holds_back_an_enemy() {
    for kind in ["plate", "target"] {
        let legend = format!(
            "[legend]\nA = {{ kind = '{kind}', name = 'it' }}\nT = {{ kind = 'turret', spawn = 'it' }}"
        );
        assert_won(&arena("P...A....\n.........\n........T", &[&legend]), 30.0);
    }
}

#[test]
fn an_enemy_gets_past_a_wrecking_ball_and_glass_in_a_corridor() {
    for way in ["k", "l"] {
        let legend = "[legend]\nk = { kind = 'wrecking_ball', rotation = [0, 90, 0] }\nP = { kind = 'tank', name = 'tank' }";
        let notch = "HHHHHH.HHHHHHHH\n".repeat(3);
        let rows = format!("{notch}P.....{way}.......F\n{notch}");
        let mut round = arena(&rows, &[legend]).start();
        round.until(Default::default(), 40.0, |round| round.health("tank") < 100.0);
    }
}

#[test]
fn the_ball_rides_the_machines_of_a_track() {
    for symbol in ["w", "n", "g", "e", "l", "u", "i", "k"] {
        let track = format!(
            "[track]\nwidth = 7\npieces = [{{ length = 8, things = 'O' }}, {{ length = 16, things = '{symbol}' }}, {{ turn = 60, radius = 14 }}, {{ length = 16, things = '{symbol}' }}, {{ length = 9, end = 'goal' }}]"
        );
        assert_won(&level("ball", &["time_limit = 30", &track]), 30.0);
    }
}

#[test]
fn a_drone_climbs_over_a_wall() {
    let parts = [
        &object("jet", [-20.0, -12.0, 0.0], "")[..],
        &object("slab", [5.0, 0.0, 0.0], "size = [1, 8, 4]; fixed = true"),
        &object("drone", [15.0, 0.0, 0.0], ""),
    ];
    level("skyline", &parts)
        .start()
        .until(Default::default(), 10.0, |round| round.get("drone").position.x < 0.0);
}
