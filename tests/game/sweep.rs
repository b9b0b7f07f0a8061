//! `carom sweep`: its CSV and SVG output, and the arguments that it refuses.

use std::{collections::HashMap, fs};

use carom::data::catalogue::LEVELS;
use tempfile::tempdir;

use crate::{process::*, support::assert_near};

#[test]
fn sweep_rows_match_sim_whatever_the_thread_count() {
    let folder = tempdir().unwrap();
    let sweep = |threads: &str| {
        let vary = ["--vary", "world.gravity=15..35:2", "--vary", "grenade.fuse=0.9..1.5:3"];
        let rounds = ["sweep", "arena-01", "--seeds", "2", "--seconds", "3"];
        let output = ["--threads", threads, "--out", threads];
        printed(folder.path(), &[&rounds[..], &output, &vary].concat());
        fs::read_to_string(folder.path().join(threads).join("sweep.csv")).unwrap()
    };
    let csv = sweep("1");
    assert_eq!(csv, sweep("3"));

    let rows: Vec<HashMap<String, String>> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &*rows[2]["grenade.fuse"]), (12, "1.2"));
    for row in rows {
        let [gravity, fuse] =
            ["world.gravity", "grenade.fuse"].map(|key| format!("{key}={}", row[key]));
        let report = json(
            folder.path(),
            &[
                "sim",
                "arena-01",
                "--seconds",
                "3",
                "--seed",
                &row["seed"],
                "--set",
                &gravity,
                "--set",
                &fuse,
            ],
        );
        assert_eq!(report["checksum"], row["checksum"]);
    }
}

#[test]
fn a_level_name_is_escaped_in_the_csv_and_the_svg() {
    let folder = tempdir().unwrap();
    let level = LEVELS.get("arena-01").unwrap().text.replace("First Lob", "=1+1 <script>&\\u0007");
    fs::write(folder.path().join("level.toml"), level).unwrap();
    let table = printed(
        folder.path(),
        &[
            "sweep",
            "level.toml",
            "--vary",
            "world.gravity=10..20:2",
            "--seeds",
            "1",
            "--seconds",
            "0.1",
            "--out",
            "out",
        ],
    );
    assert_eq!(table.lines().count(), 3);
    let [csv, svg] = ["csv", "svg"].map(|extension| {
        fs::read_to_string(folder.path().join(format!("out/sweep.{extension}"))).unwrap()
    });
    assert!(csv.contains(",'=1+1 <script>"));
    assert!(
        svg.contains("=1+1 &lt;script&gt;&amp;:")
            && svg.contains("world.gravity (m/s²)")
            && svg.contains("win rate")
    );
}

#[test]
fn an_invalid_sweep_is_refused_before_it_starts() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for (args, expected) in [
        ("--vary world.gravity=1..2:1000 --seeds 5000 --out o", "limit of 1000000"),
        ("--vary world.gravity=1..99:3 --out o", "from 0 to 50"),
        ("--vary world.gravity=1..2 --out o", "KEY=FROM..TO:STEPS"),
        ("--vary world.solver_iterations=1..2:3 --out o", "whole number"),
        ("--vary world.gravity=1..2:2 --vary world.gravity=3..4:2 --out o", "the same"),
        ("--vary world.gravity=1..2:2 --out file/o", "cannot write"),
        ("--vary grenade.restitution=0,2,0,4 --out o", "from 0 to 1"),
        ("--vary world.gravity=1,5,2,5 --out o", "decimals take a point"),
        ("--measure wins --out o", "the choices are win_rate, win_time"),
        ("--compare moon mooon --out o", "the nearest is `moon`"),
        ("arena-99 --out o", "unknown level"),
    ] {
        let stderr = refused(carom(folder.path(), &["sweep", "arena-01"]).args(args.split(' ')), 2);
        assert!(stderr.contains(expected), "{args}: {stderr}");
    }
    assert!(!folder.path().join("o").exists());
}

type Rows = Vec<HashMap<String, String>>;

/// What a sweep prints, and the rows of `sweep.csv` and `summary.csv`.
fn sweep(args: &str) -> (String, Rows, Rows) {
    let folder = tempdir().unwrap();
    let args: Vec<_> = ["sweep", "--out", "."].into_iter().chain(args.split(' ')).collect();
    let table = printed(folder.path(), &args);
    let svg = fs::read_to_string(folder.path().join("sweep.svg")).unwrap();
    assert!(svg.contains("95% intervals") && !svg.contains("NaN"));
    let [runs, summary] = ["sweep.csv", "summary.csv"].map(|name| {
        csv::Reader::from_path(folder.path().join(name))
            .unwrap()
            .deserialize()
            .map(Result::unwrap)
            .collect()
    });
    (table, runs, summary)
}

fn number(row: &HashMap<String, String>, column: &str) -> f32 {
    row[column].parse().unwrap()
}

#[test]
fn the_summary_follows_from_the_runs_and_keeps_wins_apart_from_losses() {
    let (table, runs, summary) =
        sweep("arena-03 --vary tank.health=400,8 --seeds 6 --measure default,weapons");
    assert_eq!(summary.len(), 2);
    for (row, runs) in summary.iter().zip(runs.chunks(6)) {
        for (outcome, column) in [("won", "win_time"), ("lost", "loss_time")] {
            let times: Vec<_> = runs
                .iter()
                .filter(|run| run["outcome"] == outcome)
                .map(|run| number(run, "seconds"))
                .collect();
            match times.len() {
                0 => assert_eq!(row[column], ""),
                count => {
                    assert_near(number(row, column), times.iter().sum::<f32>() / count as f32, 1e-3)
                }
            }
        }
        assert_near(number(row, "win_rate"), number(row, "wins") / 6.0, 1e-6);
        assert_near(
            number(row, "gun_damage"),
            runs.iter().map(|run| number(run, "gun_damage")).sum::<f32>() / 6.0,
            1e-2,
        );
    }
    // Six wins of six: 6 / (6 + 1.96²).
    assert_near(number(&summary[0], "win_low"), 0.6097, 1e-4);
    assert_eq!((&*summary[0]["win_high"], &*summary[0]["win_differs"]), ("1.0", ""));
    assert!(table.contains("100 [61, 100]") && table.contains("paired by seed"), "{table}");
}

#[test]
fn a_real_difference_is_marked_and_none_is_not() {
    let (table, _, summary) = sweep(
        "ball-01 ball-02 --compare default default heavy --vary ball.top_speed=15,9 --seeds 3 --set autopilot.aim_error=0.3",
    );
    assert_eq!(summary.len(), 12);
    for level in summary.chunks(6) {
        assert_eq!(
            (&*level[1]["win_time_differs"], &*level[2]["win_time_differs"]),
            ("true", "false")
        );
        assert_near(
            number(&level[1], "win_time_diff"),
            number(&level[1], "win_time") - number(&level[0], "win_time"),
            1e-3,
        );
        assert_eq!(level[4]["tuning"], "heavy");
    }
    assert!(table.contains("HIGHER") && table.contains("not told apart from chance"), "{table}");
}

#[test]
fn one_round_repeated_gives_no_verdict() {
    let (table, _, summary) = sweep("ball-05 --vary ball.acceleration=17,17.01 --seeds 3");
    assert_ne!(number(&summary[1], "win_time_diff"), 0.0);
    assert_eq!(summary[1]["win_time_differs"], "");
    assert!(table.contains("too few different rounds") && !table.contains("HIGHER"), "{table}");
}

#[test]
fn the_measures_suit_the_mode() {
    let (table, runs, _) = sweep("arena-endless --seeds 2 --seconds 10");
    assert!(table.contains("wave") && table.contains("score") && !table.contains("win"), "{table}");
    assert_eq!(runs[0]["wave"], "1");

    let (_, _, summary) = sweep("arena-versus-1 --teams --seeds 3 --set waves.versus_kills=2");
    let [one, two, three, four] =
        [1, 2, 3, 4].map(|seat| number(&summary[0], &format!("seat{seat}_win_rate")));
    assert_eq!((one, two, one + two), (three, four, 1.0));
}
