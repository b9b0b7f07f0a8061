//! Parsing level and tuning files: accepted spellings, and the error messages for mistakes.

use carom::{
    Level, Setup, Tuning,
    data::{Source, catalogue::LEVELS, tuning::Overrides},
};
use proptest::prelude::*;

use crate::{process::*, support::*};

fn parse_tuning(text: &str) -> Result<Overrides, String> {
    Overrides::parse(&Source::new("t.toml", text)).map_err(|fault| fault.to_string())
}

#[track_caller]
fn assert_error_contains(result: Result<impl std::fmt::Debug, String>, parts: &[&str]) {
    let message = result.unwrap_err();
    assert!(parts.iter().all(|part| message.contains(part)), "`{message}` lacks one of {parts:?}");
}

#[test]
fn a_tuning_reads_the_same_however_it_is_written() {
    for text in [
        "[world]\ngravity = 10",
        "[world]\r\ngravity = 10.0\r\n",
        "\u{feff}[world]\ngravity = 1e1",
        "# Schwerkraft, à la lune\nworld.gravity = 10 # m/s²\n\n",
        "format = 1\nworld = { gravity = +10 }",
        "\t[ world ]\n\t\"gravity\"=1_0",
        "\"world.gravity\" = 10",
    ] {
        assert_eq!(
            Tuning::default().with(&parse_tuning(text).unwrap()).world.gravity,
            10.0,
            "{text}"
        );
    }
}

#[test]
fn a_tuning_error_names_its_file_line_key_and_cause() {
    for (line, parts) in [
        ("gravty = 10", &["t.toml:3: world.gravty", "nearest is `world.gravity`"][..]),
        ("fuse = 1", &["t.toml:3", ".fuse`"]),
        ("gravity = 9,81", &["t.toml:3: gravity", "point, not a comma"]),
        ("gravity = \"10\"", &["t.toml:3: world.gravity", "without quotes"]),
        ("gravity\u{a0}= 10", &["t.toml:3", "no-break"]),
        ("gravity = −1", &["t.toml:3", "minus"]),
        ("gravity = “1”", &["t.toml:3", "curly quote"]),
        ("gravity = nan", &["t.toml:3", "not a finite number"]),
        ("gravity = -inf", &["t.toml:3", "not a finite number"]),
        ("gravity = 51", &["t.toml:3", "from 0 to 50"]),
        ("gravity = true", &["t.toml:3", "expected a number"]),
        ("solver_iterations = 2.5", &["t.toml:3", "whole number"]),
        ("gravity = 1\ngravity = 2", &["t.toml:4", "duplicate"]),
    ] {
        assert_error_contains(parse_tuning(&format!("# mine\n[world]\n{line}\n")), parts);
    }
    assert_error_contains(
        parse_tuning("format = 2\nwarp.factor = 9"),
        &["t.toml:1", "newer Carom"],
    );
    assert_error_contains(parse_tuning("[wrold]\ngravity = 1"), &["t.toml:2", "`world.gravity`"]);
}

#[test]
fn a_level_error_names_its_line_key_and_cause() {
    let start = object("ball", [0.0, 0.5, 0.0], "");
    for (mode, body, parts) in [
        ("sandbox", block([0.0; 3], [1.0, -1.0, 1.0], ""), &["level:6: size", "negative"][..]),
        (
            "sandbox",
            "[[block]]\npostion = [0, 0, 0]\nsize = [1, 1, 1]".into(),
            &["level:5: postion", "`position`"],
        ),
        (
            "sandbox",
            "[[block]]\nposition = [0, 0,5, 0]\nsize = [1, 1, 1]".into(),
            &["level:5: position", "not a comma"],
        ),
        ("sandbox", "[block]\nposition = [0, 0, 0]".into(), &["level:4", "[[block]]"]),
        ("sandbox", object("granade", [0.0; 3], ""), &["level:5: kind", "`grenade`"]),
        ("sandbox", object("tank", [0.0; 3], "size = [1, 1, 1]"), &["level:8: size", "takes no"]),
        ("sandbox", start.repeat(2), &["level:12: name", "already named"]),
        (
            "sandbox",
            block([0.0; 3], [4.0; 3], "") + &start,
            &["level:10: position", "starts inside"],
        ),
        ("sandbox", "[map]\nrows = '''\n...\n.?.\n'''".into(), &["level:7: rows", "`?`"]),
        ("sandbox", "[map]\nrows = '''\n...\n..\n'''".into(), &["level:7: rows", "2 cells"]),
        (
            "sandbox",
            "[tuning]\ngrenade.fuze = 1".into(),
            &["level:5: grenade.fuze", "`grenade.fuse`"],
        ),
        ("ball", format!("time_limit = 9\n{start}"), &["level:3: mode", "needs a `goal`"]),
        ("ball", start.clone() + &object("goal", [9.0; 3], ""), &["needs a `time_limit`"]),
        ("arena", object("tank", [0.0; 3], ""), &["needs an enemy"]),
        ("bal", String::new(), &["level:3: mode", "`ball`"]),
    ] {
        let text = format!("format = 1\nname = \"x\"\nmode = \"{mode}\"\n{body}");
        assert_error_contains(Level::from_toml(&text).map_err(|fault| fault.to_string()), parts);
    }
    assert_error_contains(
        Level::from_toml("format = 7\nportals = 1").map_err(|fault| fault.to_string()),
        &["level:1: format", "newer Carom"],
    );
}

#[test]
fn a_level_plays_the_same_with_crlf_a_byte_order_mark_and_indents() {
    for id in ["arena-02", "ball-20"] {
        let clean = LEVELS.get(id).unwrap().text;
        let messy = format!("\u{feff}{}", clean.replace('\n', " \r\n\t"));
        let [a, b] = [clean, messy]
            .map(|text| Setup::new(Level::from_toml(&text).unwrap()).start().checksum());
        assert_eq!(a, b);
    }
}

#[test]
fn a_level_over_the_object_limit_is_refused() {
    let rows = format!("{}\n", "C".repeat(200)).repeat(200);
    let text =
        format!("format = 1\nname = \"x\"\nmode = \"sandbox\"\n[map]\nrows = '''\n{rows}'''");
    assert_error_contains(
        Level::from_toml(&text).map(drop).map_err(|fault| fault.to_string()),
        &["limit of 100000"],
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_mangled_level_is_refused_or_plays(
        id in prop::sample::select(LEVELS.ids()),
        index: prop::sample::Index,
        cut in 0usize..3,
        replacement in prop::sample::select(vec![
            "", "0", "-", "9999", ",", ".", "\"", "[", "}", "\n", "é", "=", "e9", "0.001", "_",
            "O", "P",
        ]),
    ) {
        let mut text = LEVELS.get(id).unwrap().text;
        let offsets: Vec<_> = text
            .match_indices(|c: char| c.is_ascii_digit() || "=\"#".contains(c))
            .map(|(at, _)| at)
            .collect();
        let at = *index.get(&offsets);
        text.replace_range(at..(at + cut).min(text.len()), replacement);
        match Level::from_toml(&text) {
            Ok(level) => {
                let mut round = Setup::new(level).start();
                round.autoplay(0.1);
                prop_assert!(
                    round.snapshot().things.iter().all(|thing| thing.position.is_finite())
                );
            }
            Err(fault) => prop_assert!(fault.line.is_some(), "{fault}"),
        }
    }
}

#[test]
fn the_sample_level_and_tuning_of_format_1_still_load() {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-1");
    let args = ["sim", "level.toml", "--tuning", "tuning.toml", "--driver", "idle", "--seconds"];
    let blasts =
        |time| json(&samples, &[&args[..], &[time]].concat())["tally"]["explosions"].clone();
    assert_eq!([blasts("1.9"), blasts("2.05")], [0, 1]);
}
