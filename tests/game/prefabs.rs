//! Prefabs, joints and wires in a level's file: how they are placed, and what is refused. Also the
//! shapes of a map.

use bevy::prelude::*;
use carom::{Kind, Level, Round, sim::LayerMask};

use crate::support::*;

const PENDULUM: &str = "
[prefab.pendulum]
symbol = 'z'
object = [{ kind = 'sphere', name = 'bob', position = [2, 4, 0] }]
joint = [{ kind = 'hinge', body = 'bob', at = [0, 4, 0], axis = [0, 0, 1] }]
";

#[test]
fn a_levels_own_prefab_is_placed_turned_nested_and_named() {
    let pair = "[prefab.pair]\nobject = [{ kind = 'pendulum', name = 'p', position = [0, 0, 0], grid = [1, 1, 2], spacing = [0, 0, 4] }]";
    let parts = [
        pair,
        PENDULUM,
        "[map]\nrows = 'z'",
        &object("pair", [10.0, 0.0, 0.0], "rotation = [0, 90, 0]"),
    ];
    let mut round = sandbox(&parts).start();
    assert_eq!(round.snapshot().all(Kind::Sphere).count(), 3);
    // East has turned to north, and each swings down in a plane of its own.
    assert_near(round.get("pair.p.bob-1").position.distance(vec3(8.0, 4.0, -2.0)), 0.0, 1e-4);
    round.until(default(), 1.0, |round| {
        round.get("pair.p.bob-2").position.distance(vec3(12.0, 2.0, 0.0)) < 0.1
    });
}

#[test]
fn a_fault_in_a_machine_is_named_with_its_line() {
    let sphere = "[[object]]\nkind = 'sphere'\nname = 'bob'\nposition = [0, 4, 0]\n";
    let joint = |fields: &str| format!("{sphere}{}", entry("joint", fields));
    let nested: String = (0..30).map(|n| format!("[prefab.p{n}]\nobject = [{{ kind = 'p{}', position = [0, 0, 0], grid = [2, 2, 2], spacing = [0, 0, 0] }}]\n", n + 1)).collect();
    let doubling =
        nested.lines().take(16).collect::<Vec<_>>().join("\n").replace("'p8'", "'crate'");
    // The text, what the line at fault contains, and what the message contains.
    let cases = [
        (joint("kind = 'weld'; body = 'bop'"), "bop", "the nearest is `bob`"),
        (joint("kind = 'weld'; body = 'bob'; to = 'frame'"), "frame", "unknown object `frame`"),
        (
            sphere.replace("[0, 4, 0]", "[0, 0, 0]") + &joint("kind = 'weld'; body = 'bob'"),
            "name = 'bob'",
            "already named `bob`",
        ),
        (
            joint("kind = 'weld'; body = 'bob'").replace("position", "grid = [2, 1, 1]\nposition"),
            "body",
            "`bob-1`, `bob-2`",
        ),
        (joint("kind = 'hinge'; body = 'bob'; axis = [0, 0, 0]"), "axis", "cannot be zero"),
        (joint("kind = 'hinge'; body = 'bob'"), "[[joint]]", "`axis` is missing"),
        (joint("kind = 'rope'; body = 'bob'; axis = [0, 1, 0]"), "axis", "a rope takes no `axis`"),
        (joint("kind = 'rope'; body = 'bob'"), "[[joint]]", "needs `at` or `to`"),
        (joint("kind = 'weld'; body = 'bob'; to = 'bob'"), "to =", "to itself"),
        (joint("kind = 'weld'; body = 'bob'").replace("sphere", "brick"), "body", "cannot move"),
        (
            joint("kind = 'slider'; body = 'bob'; axis = [1, 0, 0]; limits = [1, 2]"),
            "limits",
            "0 must lie between",
        ),
        (
            joint("kind = 'slider'; body = 'bob'; axis = [1, 0, 0]; motor = 1; power = 'bob'"),
            "power",
            "not a plate",
        ),
        (object("fan", [0.0; 3], "power = 'nothing'"), "power", "unknown trigger `nothing`"),
        (object("crate", [0.0; 3], "power = 'x'"), "power", "nothing here has a `motor`"),
        (object("see_saw", [0.0; 3], "mass = 3"), "mass", "several parts"),
        (object("see-saw", [0.0; 3], "name = 'a'"), "kind", "the nearest is `see_saw`"),
        (object("brick", [0.0; 3], "mass = 3"), "mass", "a `brick` takes no `mass`"),
        (object("sphere", [0.0; 3], "size = [1, 2, 1]"), "size", "must be equal"),
        (object("sphere", [0.0; 3], "mass = 'world.gravity'"), "mass", "can leave the range"),
        (object("sphere", [0.0; 3], "mass = '1,5'"), "mass", "not a number"),
        (object("sphere", [0.0; 3], "fixed = 'yes'"), "fixed", "`true` or `false`"),
        (
            PENDULUM.replace("'sphere'", "'pendulum'"),
            "object = ",
            "contains itself: pendulum holds pendulum",
        ),
        (PENDULUM.replace("pendulum", "crate"), "[prefab.crate]", "a kind of object has this name"),
        (entry("trigger", "kind = 'all'; name = 'x'; of = ['x']"), "of =", "waits for itself"),
        (joint("kind = 'weld'; body = 'bob'").replace("sphere", "turret"), "body", "cannot move"),
        (
            joint("kind = 'weld'; body = 'bob'").replace("sphere", "lobber"),
            "body",
            "use a rope or a spring",
        ),
        (
            joint("kind = 'slider'; body = 'bob'; axis = [1, 0, 0]; limits = [1, -1]"),
            "limits",
            "the least first",
        ),
        (object("target", [0.0; 3], "health = 1"), "health", "a `target` takes no `health`"),
        (
            PENDULUM.to_owned() + &PENDULUM.replace("pendulum", "other"),
            "symbol",
            "already has the symbol `z`",
        ),
        (nested, "'p16'", "nested deeper than the limit of 16"),
        (doubling, "object = ", "more than the limit of 100000"),
        (
            object("rope_bridge", [0.0; 3], "grid = [40, 1, 40]; spacing = [9, 0, 9]"),
            "[[object]]",
            "limit of 10000 joints",
        ),
    ];
    for (parts, at, message) in cases {
        let text = format!("format = 1\nname = 'T'\nmode = 'sandbox'\n{parts}");
        let fault = Level::from_toml(&text).unwrap_err();
        let line = text.lines().nth(fault.line.unwrap() - 1).unwrap();
        assert!(
            line.contains(at) && fault.message.contains(message),
            "{fault}\nat {line}\nnot {message}"
        );
    }
}

#[test]
fn a_mass_ratio_that_the_solver_cannot_hold_gets_a_warning() {
    for (mass, count) in [(400, 0), (600, 1)] {
        let parts = [
            &object("sphere", [0.0, 4.0, 0.0], &format!("mass = {mass}"))[..],
            &object("slab", [0.0, 6.0, 0.0], "mass = 10"),
            &entry("joint", "kind = 'rope'; body = 'sphere'; to = 'slab'"),
        ];
        let stack = object("slab", [9.0, 0.2, 0.0], "name = 'under'; mass = 10")
            + &object("slab", [9.0, 0.6, 0.0], &format!("name = 'over'; mass = {mass}"));
        let warnings = sandbox(&[&parts.concat(), &stack]).level.warnings();
        assert_eq!(warnings.len(), 2 * count);
        assert!(
            warnings
                .iter()
                .all(|warning| warning.message.contains("mass ratio") && warning.line.is_some())
        );
    }
}

fn map(fields: &str, rows: &str) -> Round {
    sandbox(&[&format!("[map]\n{fields}\nrows = '''\n{rows}\n'''")]).start()
}

fn height(round: &Round, x: f32, z: f32) -> Option<f32> {
    let hit =
        round.spatial_query().raycast(vec3(x, 20.0, z), vec3(x, -5.0, z), LayerMask::SCENERY)?;
    Some((hit.point.y * 100.0).round() / 100.0)
}

#[test]
fn ramps_join_decks_of_several_heights() {
    let round = map("deck = 1.5", ".>=>:>>;");
    let heights = [-7.0, -5.0, -3.0, -1.0, 1.0, 4.0, 7.0].map(|x| height(&round, x, 0.0).unwrap());
    assert_eq!(heights, [0.0, 0.75, 1.5, 2.25, 3.0, 3.75, 4.5]);
}

#[test]
fn the_rim_follows_the_outline_and_a_pocket_is_round() {
    let round = map("rim = 2", "..-\n.Q.\n-..");
    // Beside the missing corners, round the rest, and not round a pocket.
    for (x, z) in [(1.3, -2.0), (2.0, -1.3), (-2.0, 1.3), (-3.3, 0.0), (0.0, 3.3), (3.3, 3.3)] {
        assert_eq!(height(&round, x, z), Some(2.0), "{x} {z}");
    }
    assert_eq!([(2.5, -2.5), (0.0, 0.0), (0.9, 0.0)].map(|(x, z)| height(&round, x, z)), [None; 3]);
    assert_near(height(&round, 0.85, 0.85).unwrap(), 0.0, 0.011);
}

#[test]
fn a_diagonal_wall_runs_as_it_is_drawn() {
    for (symbol, z) in [("/", -0.7), ("\\", 0.7), ("`", 0.7)] {
        let round = map("", &format!("...\n.{symbol}.\n..."));
        assert_eq!([height(&round, 0.7, z), height(&round, 0.7, -z)], [Some(1.4), Some(0.0)]);
    }
}

#[test]
fn a_legend_of_an_older_level_keeps_its_characters() {
    let round = sandbox(&["[map]\nrows = 'Q/k'\n[legend]\nQ = { kind = 'crate' }\n'/' = { kind = 'crate' }\nk = { kind = 'crate' }"]).start();
    assert_eq!(round.snapshot().all(Kind::Crate).count(), 3);
}

#[test]
fn a_bridge_is_level_with_the_deck_that_it_starts_from() {
    let round = map("", "::_r_::");
    assert_near(round.snapshot().all(Kind::Slab).next().unwrap().position.y, 2.0 - 0.17, 0.01);
}
