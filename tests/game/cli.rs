//! The command line: runs the binary's subcommands in an empty folder.

use std::fs;

use carom::data::catalogue::{LEVELS, PRESETS};
use serde_json::json;
use tempfile::tempdir;

use crate::{process::*, support::*};

/// The index of `vy` in a row of a trace.
const VY_COLUMN: usize = 6;

/// Two objects in free fall. The name of the first needs escaping in CSV.
const DROP_LEVEL: &str = "format = 1\nname = \"Drop\"\nmode = \"sandbox\"\n\
    [[object]]\nkind = \"grenade\"\nname = \"=probe, é\"\nposition = [0, 10, 0]\n\
    [[object]]\nkind = \"crate\"\nname = \"crate\"\nposition = [90, 10, 0]\n";

#[test]
fn sim_reports_the_documented_fields() {
    let report =
        json(tempdir().unwrap().path(), &["sim", "ball-01", "--driver", "idle", "--seconds", "2"]);
    let expected = json!({
        "level": "ball-01",
        "mode": "ball",
        "seed": 0,
        "ticks": 240,
        "outcome": "running",
        "reason": null,
        "score": 0,
        "health": 100.0,
        "bodies": 1,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&report[key], value, "{key}");
    }
    assert_eq!(report["checksum"].as_str().unwrap().len(), 16);
}

#[test]
fn levels_lists_ids_names_modes_and_kinds() {
    let levels = json(tempdir().unwrap().path(), &["levels"]);
    assert_eq!(
        levels[0],
        json!({"id": "arena-01", "name": "First Lob", "mode": "arena", "kind": "campaign"})
    );
    let ball_campaign = levels
        .as_array()
        .unwrap()
        .iter()
        .filter(|level| level["mode"] == "ball" && level["kind"] == "campaign");
    assert_eq!(ball_campaign.count(), 20);
}

#[test]
fn a_trace_has_a_row_for_each_named_object_while_it_exists() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("ma chute é.toml"), DROP_LEVEL).unwrap();
    printed(folder.path(), &["sim", "ma chute é.toml", "--seconds", "2", "--trace", "t.csv"]);
    let trace = fs::read_to_string(folder.path().join("t.csv")).unwrap();
    let rows: Vec<_> = trace.lines().collect();
    assert_eq!((rows[0], rows.len()), ("tick,name,x,y,z,vx,vy,vz,health", 1 + 155 + 240));
    assert!(rows[1].starts_with("1,\"'=probe, é\",0.0,9.99") && rows[1].ends_with(','));
    assert!(rows[2].starts_with("1,crate,90.0") && rows[2].ends_with(",50.0"));
}

#[test]
fn tuning_is_layered_built_in_then_level_then_file_then_set() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("plain.toml"), DROP_LEVEL).unwrap();
    fs::write(folder.path().join("own.toml"), format!("{DROP_LEVEL}[tuning]\nworld.gravity = 12"))
        .unwrap();
    fs::write(folder.path().join("six.toml"), "world.gravity = 6").unwrap();
    for (args, gravity) in [
        (&["plain.toml"][..], 25.0),
        (&["own.toml"], 12.0),
        (&["own.toml", "--tuning", "six.toml"], 6.0),
        (
            &[
                "own.toml",
                "--set",
                "world.gravity=1",
                "--set",
                "world.gravity=3",
                "--tuning",
                "six.toml",
            ],
            3.0,
        ),
        (&["own.toml", "--tuning", "heavy"], 50.0),
    ] {
        printed(folder.path(), &[&["sim", "--seconds", "1", "--trace", "t.csv"], args].concat());
        let trace = fs::read_to_string(folder.path().join("t.csv")).unwrap();
        let last_row = trace.lines().last().unwrap();
        let vy = last_row.split(',').nth(VY_COLUMN).unwrap();
        assert_near(vy.parse().unwrap(), -gravity, 0.01);
    }
}

#[test]
fn the_printed_tuning_is_a_tuning_file_that_prints_the_same() {
    let folder = tempdir().unwrap();
    let first =
        printed(folder.path(), &["tuning", "--tuning", "moon", "--set", "grenade.fuse=0.7"]);
    assert!(first.contains("# Time from launch to explosion. (0.05 to 60 s)\nfuse = 0.7\n"));
    fs::create_dir_all(folder.path().join("home/presets")).unwrap();
    fs::write(folder.path().join("home/presets/my own.toml"), &first).unwrap();
    assert_eq!(printed(folder.path(), &["tuning", "--tuning", "my own"]), first);
}

#[test]
fn every_built_in_level_and_preset_passes_check() {
    let folder = tempdir().unwrap();
    let sources: Vec<_> = [&LEVELS, &PRESETS]
        .into_iter()
        .flat_map(|catalogue| catalogue.ids().into_iter().flat_map(|id| catalogue.get(id)))
        .collect();
    for source in &sources {
        fs::write(folder.path().join(&source.name), &source.text).unwrap();
    }
    let args: Vec<_> =
        ["check"].into_iter().chain(sources.iter().map(|source| source.name.as_str())).collect();
    assert_eq!(printed(folder.path(), &args).matches(": ok").count(), sources.len());
}

#[test]
fn bad_input_gets_a_message_and_the_documented_status() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.toml"), "\nworld.gravity = 99").unwrap();
    fs::write(folder.path().join("latin.toml"), b"# caf\xe9").unwrap();
    fs::write(folder.path().join("huge.toml"), vec![b' '; 9 << 20]).unwrap();
    for (args, status, expected) in [
        ("check bad.toml", 1, "bad.toml:2: world.gravity: 99.0 is out of range"),
        ("check gone.toml", 2, "gone.toml: no such file"),
        ("sim arena-01 --tuning bad.toml", 2, "bad.toml:2: world.gravity"),
        ("sim latin.toml", 2, "not UTF-8"),
        ("sim huge.toml", 2, "limit of 8 MiB"),
        ("sim .", 2, "cannot read"),
        ("sim arena-1", 2, "nearest is `arena-01`"),
        ("sim arena-01 --set world.gravty=1", 2, "`world.gravity`"),
        ("sim arena-01 --set world.gravity=9,8", 2, "not a comma"),
        ("sim arena-01 --set world.gravity=inf", 2, "finite"),
        ("sim arena-01 --seconds -1", 2, "seconds from 0"),
        ("sim arena-01 --trace nowhere/t.csv", 2, "nowhere/t.csv: cannot write"),
    ] {
        let stderr =
            refused(&mut carom(folder.path(), &args.split(' ').collect::<Vec<_>>()), status);
        assert!(stderr.contains(expected), "{args}: {stderr}");
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = carom(tempdir().unwrap().path(), &["tuning"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
