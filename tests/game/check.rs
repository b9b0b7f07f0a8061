//! `carom check`: its warnings, its limits and its advice.

use crate::process::*;
use std::fs;

use carom::{
    Level,
    data::{
        Source,
        tuning::{Key, Overrides},
    },
};
use tempfile::tempdir;

use crate::support::*;

fn warnings(mode: &str, parts: &[&str]) -> Vec<String> {
    level(mode, parts).level.warnings().iter().map(ToString::to_string).collect()
}

fn fault(body: &str) -> String {
    let text = format!("format = 1\nname = \"x\"\nmode = \"sandbox\"\n{body}");
    Level::from_toml(&text).map(drop).unwrap_err().to_string()
}

const YARD: &str = "[map]\nrows = '''\nP.._\n...T\n'''";

#[test]
fn what_cannot_be_meant_is_warned_of_with_its_line() {
    let buried = block([2.0, 2.0, 1.0], [4.0; 3], "");
    let orb = object("orb", [0.0; 3], "");
    for (mode, parts, expected) in [
        ("arena", vec![YARD, &buried], "level:7: the turret is inside the block at [2, 2, 1]"),
        (
            "arena",
            vec![YARD, &object("gunner", [3.0, 0.8, -1.0], "")],
            "level:9: there is no floor",
        ),
        (
            "arena",
            vec![YARD, &object("repair", [0.0, -0.8, 0.0], "")],
            "level:9: the repair is inside",
        ),
        (
            "arena",
            vec![YARD, &object("box", [0.0; 3], "velocity = [1, 0, 0]")],
            "level:9: a box ignores",
        ),
        (
            "arena",
            vec![
                FLOOR,
                &object("tank", [0.0, 0.8, 0.0], ""),
                &object("turret", [0.0, 0.8, 0.0], ""),
            ],
            "level:14: the turret is in the same place",
        ),
        ("sandbox", vec![FLOOR, &object("goal", [0.0, -90.0, 0.0], "")], "level:8: the goal at"),
        (
            "spacebox",
            vec![&orb, &object("hulk", [5.0, 0.0, 9.0], "")],
            "level:10: the hulk is at z = 9",
        ),
    ] {
        let warnings = warnings(mode, &parts);
        assert!(matches!(&warnings[..], [only] if only.starts_with(expected)), "{warnings:?}");
    }
    assert_eq!(warnings("arena", &[YARD]), [""; 0]);
}

#[test]
fn a_track_that_runs_into_itself_is_warned_of_but_not_a_bridge_or_a_crossroads() {
    for (profile, rise, count) in [("rails", 0, 1), ("open", 1, 1), ("rails", 4, 0), ("open", 0, 0)]
    {
        let track = format!(
            "time_limit = 40\n[track]\nprofile = \"{profile}\"\npieces = [\n{{ length = 20, things = \"O . . .\" }},\n\
             {{ turn = 270, radius = 8, rise = {rise} }},\n{{ length = 25, end = \"goal\" }}]"
        );
        let warnings = warnings("ball", &[&track]);
        assert_eq!(warnings.len(), count, "{profile} {rise}: {warnings:?}");
        assert!(
            warnings.iter().all(|line| line.starts_with("level:10: the track runs into itself"))
        );
    }
}

#[test]
fn no_built_in_level_has_a_warning() {
    assert_eq!(Level::built_in().flat_map(|level| level.warnings()).collect::<Vec<_>>(), []);
}

#[test]
fn the_limit_of_distance_holds_for_every_way_of_placing_things() {
    let straights = "{ length = 500 },\n".repeat(21);
    for (body, line) in [
        (format!("[track]\npieces = [\n{straights}]"), 26),
        (object("crate", [9990.0, 0.0, 0.0], "grid = [30, 1, 1]"), 4),
        (object("platform", [0.0, 9900.0, 0.0], "slide = [0, 200, 0]"), 4),
        ("[legend]\nf = { kind = \"crate\", offset = [10000, 0, 0] }\n[map]\nrows = '''\n..\n.f'''".into(), 9),
    ] {
        let said = fault(&body);
        assert!(said.starts_with(&format!("level:{line}:")) && said.contains("limit of 10 km"), "{said}");
    }
    let laps = "{ turn = 720, radius = 100, rise = 5 },".repeat(40);
    assert!(fault(&format!("[track]\npieces = [{laps}]")).contains("limit of 50000 m"));
}

#[test]
fn copies_of_a_named_object_are_numbered() {
    let legend = "[legend]\nf = { kind = \"crate\", name = \"post\" }\n[map]\nrows = 'f.f'";
    let grid = object("crate", [0.0, 5.0, 0.0], "name = \"wall\"; grid = [2, 1, 1]");
    let setup = sandbox(&[legend, &grid, &object("barrel", [0.0, 9.0, 0.0], "grid = [1, 1, 1]")]);
    let names: Vec<_> =
        setup.level.layout.objects.iter().flat_map(|object| object.name.as_deref()).collect();
    assert_eq!(names, ["post-1", "post-2", "wall-1", "wall-2", "barrel"]);
}

#[test]
fn a_word_gets_a_suggestion_only_when_one_is_close() {
    let said = fault(&object("door", [0.0; 3], ""));
    assert!(
        said.contains("the choices are tank, ball, orb") && !said.contains("nearest"),
        "{said}"
    );
    assert!(fault(&object("Barel", [0.0; 3], "")).ends_with("the nearest is `barrel`"));
    assert!(fault("sky = \"blue\"").ends_with("the choices are night, aurora, dusk, ember"));
    for (name, advice) in [
        ("grenade.size", "the keys of `grenade` are fuse, reload"),
        ("ship.health", "the keys of `ship` are speed"),
        ("gravity", "there is a `world.gravity`"),
        ("wind.force", "the tables are world, combat"),
    ] {
        let said = Key::named(name).unwrap_err();
        assert!(said.contains(advice) && !said.contains("nearest"), "{said}");
    }
}

#[test]
fn a_folder_is_searched_and_a_warning_is_not_a_failure() {
    let folder = tempdir().unwrap();
    let buried = level("arena", &[YARD, &block([2.0, 2.0, 1.0], [4.0; 3], "")]);
    fs::create_dir_all(folder.path().join("mine/deep")).unwrap();
    for (name, text) in [
        ("mine/deep/a.TOML", &*buried.level.source.text),
        ("mine/b.toml", "[waves]\npause = 1"),
        ("mine/settings.toml", "format = 1\nvsync = true"),
        ("mine/notes.txt", "?"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = carom(folder.path(), &["check", "mine"]).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && out.matches(": ok").count() == 2, "{out}{err}");
    assert!(
        err.starts_with("warning: ") && err.contains("a.TOML:7:") && err.lines().count() == 1,
        "{err}"
    );

    fs::create_dir(folder.path().join("empty")).unwrap();
    assert!(refused(&mut carom(folder.path(), &["check", "empty"]), 2).contains("no `.toml` file"));
}

#[test]
fn a_level_and_a_tuning_that_are_taken_for_each_other_are_named() {
    let tuning = |text| Overrides::parse(&Source::new("file", text)).map(drop).unwrap_err().message;
    assert!(tuning("format = 1\nname = \"x\"\nmode = \"ball\"").contains("a level, not a tuning"));
    let headed = "[tuning]\nworld.gravity = 9";
    assert!(!Level::is_level(&Source::new("file", headed)).unwrap());
    assert!(tuning(headed).contains("leave its heading out"));
    let said = Level::from_toml("[world]\ngravity = 9").map(drop).unwrap_err().message;
    assert!(said.contains("a tuning, not a level"), "{said}");
}
