//! Short rounds in which, between them, every tuning key matters.

use carom::Setup;

use crate::support::*;

/// Each scene with the groups and keys that it is for, and how many seconds it takes.
pub fn all() -> Vec<(&'static str, Setup, u32)> {
    let run = |pieces: &str| {
        let track = format!(
            "[track]\nwidth = 1.4\nprofile = \"rails\"\npieces = [{{ length = 4, things = \"O\" }}, {pieces}, {{ length = 12, end = \"goal\" }}]"
        );
        level("ball", &["time_limit = 60", &track])
    };
    let ball = |velocity: &str| object("ball", [0.0, 0.5, 0.0], &format!("velocity = {velocity}"));
    let hazard = object("box", [2.5, 1.0, 0.0], "size = [2, 2, 9]");
    let behind = object("box", [-2.0, 1.0, 0.0], "size = [2, 2, 9]; name = \"behind\"");
    let mud = block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0], "surface = \"mud\"");
    let missile = object("crate", [-3.0, 0.7, 0.0], "velocity = [20, 0, 0]");
    vec![
        (
            "world combat tank grenade bullet barrel turret lobber enemies autopilot score",
            built_in("arena-02"),
            25,
        ),
        (
            "ball boxes pickup.repair combat.impact_grace",
            sandbox(&[
                FLOOR,
                &ball("[30, 0, 0]"),
                &hazard,
                &behind,
                &object("repair", [-0.9, 0.5, 0.0], "size = [0.1, 0.1, 0.1]"),
            ]),
            2,
        ),
        (
            "gunner",
            sandbox(&[FLOOR, &ball("[0, 0, 0]"), &object("gunner", [9.0, 0.8, 0.0], "")]),
            5,
        ),
        (
            "boxes.loose_mass boxes.loose_damage",
            sandbox(&[FLOOR, &ball("[12, 0, 0]"), &object("loose_box", [2.0, 0.45, 0.0], "")]),
            1,
        ),
        ("crates", sandbox(&[FLOOR, &ball("[0, 0, 0]"), &missile]), 2),
        (
            "course pickup surface score.gate score.second_left",
            run(
                "{ length = 24, things = \"t s !\", end = \"gate\" }, { length = 6, surface = \"ice\" }, { length = 9, surface = \"mud\" }",
            ),
            8,
        ),
        (
            "course.bumper_speed surface.mud_bounce",
            sandbox(&[&mud, &ball("[9, 9, 0]"), &object("bumper", [9.0, 0.5, 0.0], "")]),
            3,
        ),
        ("ball.jump_speed ball.air_control ball.top_speed", built_in("ball-04"), 12),
        ("ball.brake", built_in("ball-13"), 8),
        (
            "world.fall_depth ball.fall_damage ball.respawn_shield",
            sandbox(&[FLOOR, &ball("[400, 0, 0]")]),
            4,
        ),
    ]
}
