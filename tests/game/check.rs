//! Level and tuning validation, as `carom check` reports it: warnings, limits and suggestions.

use std::fs;

use carom::{
    Level,
    data::{
        Source,
        tuning::{Key, Overrides},
    },
};
use tempfile::tempdir;

use crate::{process::*, support::*};

fn warnings(mode: &str, parts: &[&str]) -> Vec<String> {
    level(mode, parts).level.warnings().iter().map(ToString::to_string).collect()
}

fn level_error(body: &str) -> String {
    let text = format!("format = 1\nname = \"x\"\nmode = \"sandbox\"\n{body}");
    Level::from_toml(&text).map(drop).unwrap_err().to_string()
}

const SMALL_MAP: &str = "[map]\nrows = '''\nP.._\n...T\n'''";

#[test]
fn a_likely_mistake_gets_a_warning_with_its_line() {
    let buried = block([2.0, 2.0, 1.0], [4.0; 3], "");
    let orb = object("orb", [0.0; 3], "");
    for (mode, parts, expected) in [
        ("arena", vec![SMALL_MAP, &buried], "level:7: the turret is inside the block at [2, 2, 1]"),
        (
            "arena",
            vec![SMALL_MAP, &object("gunner", [3.0, 0.8, -1.0], "")],
            "level:9: there is no floor",
        ),
        (
            "arena",
            vec![SMALL_MAP, &object("repair", [0.0, -0.8, 0.0], "")],
            "level:9: the repair is inside",
        ),
        (
            "arena",
            vec![SMALL_MAP, &object("box", [0.0; 3], "velocity = [1, 0, 0]")],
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
    assert_eq!(warnings("arena", &[SMALL_MAP]), [""; 0]);
}

#[test]
fn a_track_that_runs_into_itself_gets_a_warning_but_a_bridge_or_crossroads_does_not() {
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
fn the_distance_limit_holds_for_every_way_of_placing_things() {
    let straights = "{ length = 500 },\n".repeat(21);
    for (body, line) in [
        (format!("[track]\npieces = [\n{straights}]"), 26),
        (object("crate", [9990.0, 0.0, 0.0], "grid = [30, 1, 1]"), 4),
        (object("platform", [0.0, 9900.0, 0.0], "slide = [0, 200, 0]"), 4),
        ("[legend]\nf = { kind = \"crate\", offset = [10000, 0, 0] }\n[map]\nrows = '''\n..\n.f'''".into(), 9),
    ] {
        let message = level_error(&body);
        assert!(message.starts_with(&format!("level:{line}:")), "{message}");
        assert!(message.contains("limit of 10 km"), "{message}");
    }

    let laps = "{ turn = 720, radius = 100, rise = 5 },".repeat(40);
    assert!(level_error(&format!("[track]\npieces = [{laps}]")).contains("limit of 50000 m"));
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
    let message = level_error(&object("helicopter", [0.0; 3], ""));
    assert!(
        message.contains("the choices are tank, ball, orb") && !message.contains("nearest"),
        "{message}"
    );
    assert!(level_error(&object("Barel", [0.0; 3], "")).ends_with("the nearest is `barrel`"));
    assert!(level_error("sky = \"blue\"").ends_with("the choices are night, aurora, dusk, ember"));

    for (name, advice) in [
        ("grenade.size", "the keys of `grenade` are fuse, reload"),
        ("ship.health", "the keys of `ship` are speed"),
        ("gravity", "such as world.gravity"),
        ("restitution", "grenade.restitution"),
        ("tank.gravity", "there is a `world.gravity`"),
        ("wind.force", "the tables are world, combat"),
    ] {
        let message = Key::named(name).unwrap_err();
        assert!(message.contains(advice) && !message.contains("nearest"), "{message}");
    }
}

#[test]
fn a_folder_is_searched_and_a_warning_is_not_a_failure() {
    let folder = tempdir().unwrap();
    let buried = level("arena", &[SMALL_MAP, &block([2.0, 2.0, 1.0], [4.0; 3], "")]);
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
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && stdout.matches(": ok").count() == 2, "{stdout}{stderr}");
    assert!(
        stderr.starts_with("warning: ")
            && stderr.contains("a.TOML:7:")
            && stderr.lines().count() == 1,
        "{stderr}"
    );

    fs::create_dir(folder.path().join("empty")).unwrap();
    assert!(refused(&mut carom(folder.path(), &["check", "empty"]), 2).contains("no `.toml` file"));
}

#[test]
fn mixing_up_a_level_file_and_a_tuning_file_is_explained() {
    let tuning = |text| Overrides::parse(&Source::new("file", text)).map(drop).unwrap_err().message;
    assert!(tuning("format = 1\nname = \"x\"\nmode = \"ball\"").contains("a level, not a tuning"));
    let with_heading = "[tuning]\nworld.gravity = 9";
    assert!(!Level::is_level(&Source::new("file", with_heading)).unwrap());
    assert!(tuning(with_heading).contains("leave its heading out"));
    let message = Level::from_toml("[world]\ngravity = 9").map(drop).unwrap_err().message;
    assert!(message.contains("a tuning, not a level"), "{message}");
}
