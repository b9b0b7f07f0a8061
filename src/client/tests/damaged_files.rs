//! Loading settings and records files that were damaged or edited by hand.

use std::fs;

use crate::{
    client::{
        bindings::{Action, Binding},
        profile::{Document, Quality, Records, Settings, load},
    },
    round::Record,
};
use bevy::prelude::*;
use proptest::prelude::*;
use tempfile::tempdir;

use crate::test_support::*;

const SETTINGS: &str = include_str!("../../../tests/samples/format-1/settings.toml");
const RECORDS: &str = include_str!("../../../tests/samples/format-1/records.toml");

/// Loads `text` as a saved file, and returns the document and the notice for the player. Also
/// checks that the original text is kept, and that a second load gives no notice.
fn load_text<T: Document + PartialEq>(text: &str) -> (T, String) {
    let home = tempdir().unwrap();
    fs::write(home.path().join(T::FILE), text).unwrap();
    let (document, fault) = load::<T>(home.path());
    let kept = if fault.is_some() { format!("{}.damaged-1", T::FILE) } else { T::FILE.into() };
    assert_eq!(fs::read_to_string(home.path().join(kept)).unwrap(), text);
    let (reloaded, second_fault) = load::<T>(home.path());
    assert!(reloaded == document && second_fault.is_none(), "{second_fault:?}");
    (document, fault.map(|fault| fault.message).unwrap_or_default())
}

#[test]
fn one_bad_setting_is_reported_and_the_others_are_kept() {
    let original = load_text::<Settings>(SETTINGS).0;
    let with = |change: fn(&mut Settings)| {
        let mut settings = original.clone();
        change(&mut settings);
        settings
    };
    for (good, bad, expected, expected_notice) in [
        (
            "sensitivity = 120",
            "sensitivity = 300",
            with(|it| it.sensitivity = 200),
            "`sensitivity`",
        ),
        ("dead_zone = 35", "dead_zone = -1", with(|it| it.dead_zone = 0), "`dead_zone`"),
        ("\"medium\"", "\"ultra\"", with(|it| it.quality = None), "`quality`"),
        ("vsync = false", "vsync = 7", with(|it| it.vsync = true), "`vsync`"),
        ("vsync = false", "vsync false", with(|it| it.vsync = true), "line 3"),
        ("music_volume = 30", "music_volume = 3,5", with(|it| it.music_volume = 60), "line 7"),
        ("= 30", "= 50%", with(|it| it.music_volume = 60), "`music_volume = 50%`"),
        ("= 70", "= 0.5", with(|it| it.effect_volume = 1), "`effect_volume`"),
        (
            "[{ key = \"KeyI\" }]",
            "[\n  { key = \"KeyI\" },\n  { key = KeyW },\n]",
            original.clone(),
            "`{ key = KeyW },`",
        ),
        ("vsync = false", "vsync = false\nholograms = true", original.clone(), "`holograms`"),
        ("\"medium\"", "medium", original.clone(), "line 4"),
        ("format = 1\n", "", original.clone(), "`format`"),
        (
            "[{ key = \"KeyI\" }]",
            "[{ key = \"KeyI\" }]\nfly = []",
            original.clone(),
            "`bindings.changed.fly`",
        ),
    ] {
        let (settings, notice) = load_text::<Settings>(&SETTINGS.replace(good, bad));
        assert_eq!(settings, expected, "{bad}");
        assert!(notice.contains(expected_notice) && !notice.contains(';'), "{bad}: {notice}");
    }
}

#[test]
fn capitals_and_quoted_numbers_load_without_a_notice() {
    let edited = SETTINGS
        .replace("\"medium\"", "\"Medium\"")
        .replace("\"hard\"", "\"HARD \"")
        .replace("= 30", "= \"30\"")
        .replace("= 70", "= 70.0")
        .replace("shake = false", "shake = \"False\"");
    let (settings, notice) = load_text::<Settings>(&edited);
    assert_eq!((settings.quality, &*notice), (Some(Quality::Medium), ""));
    assert_eq!(settings, load_text(SETTINGS).0);
}

#[test]
fn a_bad_binding_keeps_the_others_and_leaves_no_action_unbound() {
    let text = SETTINGS.replace("KeyI", "KeyEye").replace("Middle", "Muddle");
    let bindings = load_text::<Settings>(&text).0.bindings;
    assert_eq!(bindings.of(Action::Forward), [Binding::Key(KeyCode::KeyW)]);
    assert_eq!(bindings.of(Action::Throw), [Binding::Pad(GamepadButton::South)]);
}

#[test]
fn one_bad_record_loses_only_that_value() {
    let (records, notice) = load_text::<Records>(
        &RECORDS.replace("ticks = 1500", "ticks = 1,500").replace("gold", "Gold"),
    );
    let mut expected = load_text::<Records>(RECORDS).0;
    expected.levels.get_mut("ball-01").unwrap().ticks = None;
    assert_eq!(records, expected);
    assert!(notice.contains("line 6"), "{notice}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_mangled_line_never_gives_a_level_the_record_of_another(
        index: prop::sample::Index,
        replacement in prop::sample::select(vec![
            "", "\"", "[", "]", "=", " x ", "\0", "{", ",", "é",
        ]),
    ) {
        let mut text = format!("{RECORDS}\n[levels.ball-02]\nscore = 77\nticks = 88\n");
        let original = load_text::<Records>(&text).0;
        let offsets: Vec<_> = text
            .match_indices(|c: char| !c.is_ascii_digit() && c != '\n')
            .map(|(at, _)| at)
            .collect();
        let at = *index.get(&offsets);
        text.replace_range(at..=at, replacement);

        let records = load_text::<Records>(&text).0;
        let mut intact = 0;
        for (key, &real) in &original.levels {
            let Record { score, ticks, medal, .. } =
                records.levels.get(key).copied().unwrap_or_default();
            prop_assert!([0, real.score].contains(&score), "{text}");
            prop_assert!(
                [None, real.ticks].contains(&ticks) && [None, real.medal].contains(&medal),
                "{text}"
            );
            if records.levels.get(key) == Some(&real) {
                intact += 1;
            }
        }
        prop_assert!(intact >= 2, "{text}\n{records:?}");
    }
}
