//! Scripts, and the traces of everything that moves.

use std::{collections::HashMap, fs, path::Path};

use carom::prelude::*;
use tempfile::tempdir;

use crate::{process::*, support::*};

const SCRIPT: &str = "[[step]]\nat = 0.5\nsteer = [0, -1]\n\n[[step]]\nat = 1\naim = [0, 0, -14]\nprimary = true\n\n[[step]]\nat = 1.1\n";

fn rows(path: &Path) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

fn run(folder: &Path, command: &str) -> String {
    printed(folder, &command.split(' ').collect::<Vec<_>>())
}

fn folder_with_script() -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    let wheel = object(
        "sphere",
        [9.0, 50.0, 0.0],
        "angular_velocity = [0, 90, 0]; angular_damping = 0; mass = 7",
    );
    let level =
        sandbox(&[FLOOR, &entry("object", "kind = \"tank\"; position = [0, 0.8, 0]"), &wheel])
            .level;
    fs::write(folder.path().join("level.toml"), &level.source.text).unwrap();
    fs::write(folder.path().join("script.toml"), SCRIPT).unwrap();
    folder
}

#[test]
fn each_step_begins_on_its_tick_and_holds_until_the_next() {
    let script = Script::from_toml(SCRIPT).unwrap();
    assert_eq!(script.command(Ticks(59)), Command::default());
    assert_eq!([60, 119].map(|tick| script.command(Ticks(tick))), [steer(0.0, -1.0); 2]);
    assert_eq!(script.command(Ticks(120)), Command::fire().aiming(vec3(0.0, 0.0, -14.0)));
    assert_eq!(script.command(Ticks(132)), Command::default());
}

#[test]
fn sim_sweep_and_a_test_play_a_script_alike() {
    let folder = folder_with_script();
    let path = folder.path();
    let mut round = Setup::find(path.join("level.toml")).unwrap().start();
    round.run_script(&Script::open(path.join("script.toml")).unwrap(), 3.0);
    // Half a second at 7.5 m/s: what it loses in starting it regains in stopping.
    assert_near(round.get(Seat::One).position.z, -3.75, 0.1);
    assert_eq!(round.tally().grenades, 1);

    let checksum = round.checksum().to_string();
    assert!(run(path, "sim level.toml --script script.toml --seconds 3").contains(&checksum));
    run(path, "sweep level.toml --script script.toml --seconds 3 --seeds 1 --out out");
    assert_eq!(rows(&path.join("out/sweep.csv"))[0]["checksum"], checksum);
    assert!(run(path, "check script.toml").contains("a script of 3 steps"));
}

#[test]
fn a_bad_script_is_refused_with_its_line() {
    for (text, line, expected) in [
        ("[[step]]\nat = 1\nprimry = true", 3, "the nearest is `primary`"),
        ("[[step]]\nat = 1\nfire = true", 3, "the choices are at, steer, aim, primary"),
        ("[[step]]\nat = 1\n[[step]]\nat = 0.5", 4, "after the one before it"),
        ("[[step]]\nat = 1\n[[step]]\nat = 1.001", 4, "at least a tick"),
        ("\n[[step]]\nsteer = [1, 0]", 2, "`at` is missing"),
        ("[[step]]\nat = 0\nsteer = [1, 0, 0]", 3, "expected two numbers"),
        ("[[step]]\nat = 0\nsteer = [5, 0]", 3, "from -1 to 1"),
        ("[[step]]\nat = 0\naim = [nan, 0, 0]", 3, "not a finite number"),
        ("[[step]]\nat = 0,5", 2, "with a point"),
        ("[[step]]\nat = 1\nsteer = [0, -.5]", 3, "write `-.5` as `-0.5`"),
        ("[step]\nat = 0", 1, "double brackets"),
        ("mode = \"arena\"", 1, "a level, not a script"),
    ] {
        let fault = Script::from_toml(text).unwrap_err();
        assert!(fault.line == Some(line) && fault.message.contains(expected), "{text}: {fault}");
    }
    assert!(Script::from_toml("").unwrap_err().message.contains("at least one `[[step]]`"));
    let folder = folder_with_script();
    let args = ["sim", "level.toml", "--script", "script.toml", "--trace", "script.toml"];
    assert!(refused(&mut carom(folder.path(), &args), 2).contains("would replace the script"));
}

#[test]
fn trace_all_follows_players_and_shots_with_their_spin() {
    let folder = folder_with_script();
    let path = folder.path();
    run(path, "sim level.toml --script script.toml --seconds 3 --trace all.csv --trace-all");
    let text = fs::read_to_string(path.join("all.csv")).unwrap();
    assert!(
        text.starts_with("tick,name,x,y,z,vx,vy,vz,health,id,kind,qx,qy,qz,qw,wx,wy,wz,mass\n")
    );

    let rows = rows(&path.join("all.csv"));
    let of = |column: &'static str, value: &'static str| {
        rows.iter().filter(move |row| row[column] == value)
    };
    assert_eq!(of("name", "player#1").count(), 360);
    // It is thrown in tick 121, and is gone by the end of the last tick of its 1.3 s.
    let ticks: Vec<_> = of("kind", "grenade").map(|row| row["tick"].as_str()).collect();
    assert_eq!((ticks[0], ticks.len()), ("121", 155));
    // A quarter turn after one second.
    let sphere = of("name", "sphere").nth(119).unwrap();
    for (column, expected) in [("qy", 0.5f32.sqrt()), ("wy", 90.0), ("mass", 7.0)] {
        assert_near(sphere[column].parse().unwrap(), expected, expected * 0.001);
    }
}

#[test]
fn a_replay_traces_as_its_round_did() {
    let folder = folder_with_script();
    let path = folder.path();
    for scope in ["", " --trace-all"] {
        run(
            path,
            &format!(
                "sim level.toml --script script.toml --seconds 3 --record r.replay --trace live.csv{scope}"
            ),
        );
        run(path, &format!("replay r.replay --trace again.csv{scope}"));
        let [live, again] =
            ["live.csv", "again.csv"].map(|name| fs::read(path.join(name)).unwrap());
        assert!(live.len() > 10_000 && live == again);
    }
}

#[test]
fn a_released_replay_is_traced_from_its_frames() {
    let folder = tempdir().unwrap();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/format-1/round.replay");
    let output = carom(folder.path(), &["replay", sample, "--trace", "old.csv", "--trace-all"])
        .output()
        .unwrap();
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("stored frames")
    );

    let rows = rows(&folder.path().join("old.csv"));
    let tank: Vec<_> = rows.iter().filter(|row| row["kind"] == "tank").collect();
    let replay = carom::replay::Replay::open(Path::new(sample)).unwrap();
    assert_eq!(tank.len(), replay.length().0 as usize);
    assert!(tank.iter().all(|row| row["wx"].is_empty() && row["mass"].is_empty()));
}
