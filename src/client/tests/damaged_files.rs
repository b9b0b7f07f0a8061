//! Settings and records that were damaged, or edited by hand.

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

/// What `text` gives, and the notice. It checks that the file is kept, and that a second start has no notice.
fn open<T: Document + PartialEq>(text: &str) -> (T, String) {
    let home = tempdir().unwrap();
    fs::write(home.path().join(T::FILE), text).unwrap();
    let (document, fault) = load::<T>(home.path());
    let kept = if fault.is_some() { format!("{}.damaged-1", T::FILE) } else { T::FILE.into() };
    assert_eq!(fs::read_to_string(home.path().join(kept)).unwrap(), text);
    let (again, no_fault) = load::<T>(home.path());
    assert!(again == document && no_fault.is_none(), "{no_fault:?}");
    (document, fault.map(|fault| fault.message).unwrap_or_default())
}

#[test]
fn one_bad_setting_costs_only_itself_and_is_named() {
    let whole = open::<Settings>(SETTINGS).0;
    let with = |change: fn(&mut Settings)| {
        let mut settings = whole.clone();
        change(&mut settings);
        settings
    };
    for (good, bad, expected, named) in [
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
            whole.clone(),
            "`{ key = KeyW },`",
        ),
        ("vsync = false", "vsync = false\nholograms = true", whole.clone(), "`holograms`"),
        ("\"medium\"", "medium", whole.clone(), "line 4"),
        ("format = 1\n", "", whole.clone(), "`format`"),
        (
            "[{ key = \"KeyI\" }]",
            "[{ key = \"KeyI\" }]\nfly = []",
            whole.clone(),
            "`bindings.changed.fly`",
        ),
    ] {
        let (settings, notice) = open::<Settings>(&SETTINGS.replace(good, bad));
        assert_eq!(settings, expected, "{bad}");
        assert!(notice.contains(named) && !notice.contains(';'), "{bad}: {notice}");
    }
}

#[test]
fn capitals_and_quotes_round_a_number_need_no_notice() {
    let typed = SETTINGS
        .replace("\"medium\"", "\"Medium\"")
        .replace("\"hard\"", "\"HARD \"")
        .replace("= 30", "= \"30\"")
        .replace("= 70", "= 70.0")
        .replace("shake = false", "shake = \"False\"");
    let (settings, notice) = open::<Settings>(&typed);
    assert_eq!((settings.quality, &*notice), (Some(Quality::Medium), ""));
    assert_eq!(settings, open(SETTINGS).0);
}

#[test]
fn a_bad_binding_leaves_the_others_and_never_an_action_with_none() {
    let text = SETTINGS.replace("KeyI", "KeyEye").replace("Middle", "Muddle");
    let bindings = open::<Settings>(&text).0.bindings;
    assert_eq!(bindings.of(Action::Forward), [Binding::Key(KeyCode::KeyW)]);
    assert_eq!(bindings.of(Action::Throw), [Binding::Pad(GamepadButton::South)]);
}

#[test]
fn one_bad_record_costs_only_its_own_figure() {
    let (records, notice) =
        open::<Records>(&RECORDS.replace("ticks = 1500", "ticks = 1,500").replace("gold", "Gold"));
    let mut expected = open::<Records>(RECORDS).0;
    expected.levels.get_mut("ball-01").unwrap().ticks = None;
    assert_eq!(records, expected);
    assert!(notice.contains("line 6"), "{notice}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_mangled_line_of_the_records_gives_no_level_a_figure_of_another(
        place: prop::sample::Index,
        typed in prop::sample::select(vec!["", "\"", "[", "]", "=", " x ", "\0", "{", ",", "é"]),
    ) {
        let mut text = format!("{RECORDS}\n[levels.ball-02]\nscore = 77\nticks = 88\n");
        let whole = open::<Records>(&text).0;
        let places: Vec<_> = text.match_indices(|c: char| !c.is_ascii_digit() && c != '\n').map(|(at, _)| at).collect();
        let at = *place.get(&places);
        text.replace_range(at..=at, typed);
        let records = open::<Records>(&text).0;
        let mut intact = 0;
        for (key, &real) in &whole.levels {
            let Record { score, ticks, medal, .. } = records.levels.get(key).copied().unwrap_or_default();
            prop_assert!([0, real.score].contains(&score), "{text}");
            prop_assert!([None, real.ticks].contains(&ticks) && [None, real.medal].contains(&medal), "{text}");
            intact += usize::from(records.levels.get(key) == Some(&real));
        }
        prop_assert!(intact >= 2, "{text}\n{records:?}");
    }
}
