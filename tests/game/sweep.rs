//! `carom sweep`: its CSV and SVG output, and the arguments that it refuses.

use std::{collections::HashMap, fs};

use carom::data::catalogue::LEVELS;
use tempfile::tempdir;

use crate::process::*;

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
    ] {
        let stderr = refused(carom(folder.path(), &["sweep", "arena-01"]).args(args.split(' ')), 2);
        assert!(stderr.contains(expected), "{args}: {stderr}");
    }
    assert!(!folder.path().join("o").exists());
}
