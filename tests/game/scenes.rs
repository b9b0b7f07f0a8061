//! Short rounds for `no_key_is_without_effect`. Every tuning key affects at least one of them.

use carom::{
    Setup,
    data::{Enemy, tuning::Difficulty},
};
use strum::IntoEnumIterator;

use crate::support::*;

#[derive(Clone)]
pub(crate) struct TestScene {
    /// The tuning groups and keys that this scene is meant to exercise, separated by spaces.
    pub(crate) keys: &'static str,
    pub(crate) setup: Setup,
    pub(crate) seconds: u32,
}

fn scene(keys: &'static str, setup: Setup, seconds: u32) -> TestScene {
    TestScene { keys, setup, seconds }
}

pub(crate) fn all() -> Vec<TestScene> {
    [mechanics(), machines(), enemies(), weapons(), modes()].concat()
}

fn fight(parts: &[&str]) -> Setup {
    let base = [FLOOR, &object("tank", [0.0, 0.8, 0.0], "")];
    level("arena", &[&base, parts].concat()).set("tank.health", 1000.0).unwrap()
}

fn enemies() -> Vec<TestScene> {
    let duel = |enemy: Enemy| {
        let name: &str = enemy.into();
        let ally = object("turret", [12.0, 0.8, 5.0], "name = \"ally\"");
        scene(name, fight(&[&object(name, [17.0, 2.0, 0.0], ""), &ally]), 20)
    };
    let on_difficulty =
        |name, difficulty| scene(name, Setup { difficulty, ..built_in("arena-02") }, 10);
    let harmless = |parts: &[&str]| {
        let setup = fight(parts).set("grenade.blast_damage", 0.0).unwrap();
        setup.set("bullet.damage", 0.0).unwrap().set("tank.speed", 1.0).unwrap()
    };
    let mob = ["rusher", "mortar", "miner"].into_iter().zip([-9.0, 0.0, 9.0]);
    let mob: String = mob.map(|(kind, z)| object(kind, [14.0, 0.8, z], "")).collect();
    let others = [
        on_difficulty("easy", Difficulty::Easy),
        on_difficulty("hard", Difficulty::Hard),
        scene("gadget bomb rusher mine combat.friendly_damage", harmless(&[&mob]), 30),
        scene("flamer", harmless(&[&object("flamer", [7.0, 0.8, 0.0], "")]), 10),
        scene("mite", harmless(&[&object("mite", [7.0, 0.8, 0.0], "")]), 10),
        scene("rusher.pause", harmless(&[&object("rusher", [2.0, 0.8, 0.0], "")]), 3),
        scene(
            "mine.arming",
            harmless(&[
                &object("turret", [20.0, 0.8, 0.0], ""),
                &object("mine", [1.3, 0.2, 0.0], ""),
            ]),
            2,
        ),
        scene("gadget.phase_shield", built_in("arena-10"), 60),
        scene("gadget.mend mender", built_in("arena-15"), 40),
        scene("crates.brick_health", built_in("arena-07"), 1),
    ];
    Enemy::iter().map(duel).chain(others).collect()
}

fn machines() -> Vec<TestScene> {
    let at_origin = |kind| object(kind, [0.0; 3], "");
    let visitor = |kind, x, speed: f32| {
        object(kind, [x, 0.8, 0.0], &format!("name = 'visitor'; velocity = [{speed}, 0, 0]"))
    };
    let rolled_into = |keys, kind, speed| {
        scene(keys, sandbox(&[FLOOR, &at_origin(kind), &visitor("sphere", -4.0, speed)]), 6)
    };
    let dropped_on = |keys, kind, position| {
        scene(keys, sandbox(&[FLOOR, &at_origin(kind), &object("ball", position, "")]), 4)
    };
    let spawner = object("crate", [0.0, 9.0, 0.0], "spawn = 'clock'")
        + &entry("trigger", "kind = 'timer'; name = 'clock'; every = 0.2");
    let bank =
        block([0.0, 2.0, -5.5], [60.0, 4.0, 1.0], "") + &object("turret", [10.0, 0.8, 0.0], "");
    let banked = |keys, shot| {
        scene(
            keys,
            sandbox(&[FLOOR, &bank, &object(shot, [0.0, 0.9, 0.0], "velocity = [18, 0, -18]")]),
            2,
        )
    };
    let corridor = block([0.0, 2.0, -2.0], [60.0, 4.0, 1.0], "")
        + &block([0.0, 2.0, 2.0], [60.0, 4.0, 1.0], "");
    let rattling = object("grenade", [0.0, 2.0, 0.0], "velocity = [0, 0, 30]")
        + &object("turret", [2.5, 0.8, 0.0], "health = 1000");
    vec![
        rolled_into("parts machines.boulder_mass", "boulder", 9.0),
        rolled_into("machines.wrecking_ball_mass", "wrecking_ball", 9.0),
        rolled_into("machines.gate_stiffness", "swing_gate", 9.0),
        rolled_into("machines.deflector_spin", "deflector", 9.0),
        rolled_into("machines.domino_mass", "dominoes", 9.0),
        rolled_into("machines.tower_mass", "tower", 9.0),
        rolled_into("machines.glass_speed", "glass", 12.0),
        rolled_into("machines.magnet_pull machines.magnet_range", "magnet", 0.0),
        rolled_into("machines.door_speed machines.door_time", "door", 6.0),
        dropped_on("machines.see_saw_mass", "see_saw", [3.0, 3.0, 0.0]),
        dropped_on("machines.flipper_speed", "flipper", [0.5, 0.5, -0.9]),
        dropped_on("machines.belt_speed", "belt", [0.0, 0.6, 0.0]),
        dropped_on("machines.turntable_spin", "turntable", [1.0, 0.6, 0.0]),
        dropped_on("machines.spring_speed", "spring_pad", [0.0, 0.7, 0.0]),
        scene(
            "parts.drift machines.fan_wind machines.fan_range",
            sandbox(&[FLOOR, &at_origin("fan"), &visitor("tank", 2.0, 0.0)]),
            2,
        ),
        scene(
            "machines.plank_mass machines.plank_health",
            sandbox(&[&at_origin("rope_bridge"), &visitor("tank", 0.0, 0.0)]),
            2,
        ),
        scene(
            "machines.crumble_time",
            sandbox(&[&at_origin("crumbling_floor"), &visitor("tank", 0.0, 0.0)]),
            2,
        ),
        scene("parts.max_spawned", sandbox(&[FLOOR, &spawner]), 4),
        scene(
            "combat.crush_speed combat.crush_damage combat.crush_mass",
            sandbox(&[
                FLOOR,
                &object("turret", [0.0, 0.8, 0.0], ""),
                &visitor("sphere", -2.0, 9.0),
            ]),
            1,
        ),
        banked("bullet.ricochets bullet.bank_gain", "bullet"),
        banked("shell.bank_gain", "shell"),
        scene("grenade.ricochets grenade.bank_gain", sandbox(&[FLOOR, &corridor, &rattling]), 2),
    ]
}

fn weapons() -> Vec<TestScene> {
    let crowd = "[[object]]\nkind = \"lobber\"\nposition = [8, 0.8, 0]\ngrid = [3, 1, 3]";
    let armed = |pickup| fight(&[&object(pickup, [0.0, 0.8, 0.0], ""), crowd]);
    vec![
        scene("shell combat.enemy_bank_share", built_in("arena-04"), 40),
        scene("cluster score.max_multiplier world.aftermath", armed("clusters"), 30),
        scene("sticky", armed("stickies"), 15),
        scene("mine", built_in("arena-08"), 40),
        scene("mine.ammo", armed("mines"), 1),
        scene("flame", armed("flamethrower"), 15),
        scene("lightning", armed("lightning"), 15),
    ]
}

fn modes() -> Vec<TestScene> {
    let rammed = |pickup: &str| {
        let parts = [
            &*object("orb", [0.0; 3], ""),
            &object(pickup, [0.0; 3], ""),
            &object("hulk", [8.0, 0.0, 0.0], ""),
        ];
        level("spacebox", &parts).set("orb.pull", 5.0).unwrap().set("hulk.health", 400.0).unwrap()
    };
    vec![
        scene("orb.ram_damage orb.band_length", rammed("time"), 5),
        scene("orb.ward_damage", rammed("ward"), 5),
        scene("orb laser drifter hulk dart sentry monolith", built_in("spacebox-03"), 120),
        scene(
            "ship missile plasma flak crab squid brute diver mothership",
            built_in("invaders-03"),
            120,
        ),
        scene(
            "ship.spawn_gap pulse drone weaver lancer gunship zeppelin score.streak score.max_multiplier",
            built_in("skyline-03"),
            120,
        ),
        scene("waves.first_size waves.growth", built_in("arena-endless"), 40),
        scene("waves", built_in("arena-versus-1"), 70),
    ]
}

fn mechanics() -> Vec<TestScene> {
    let race = |pieces: &str| {
        let track = format!(
            "[track]\nwidth = 1.4\nprofile = \"rails\"\npieces = [{{ length = 4, things = \"O\" }}, {pieces}, {{ length = 12, end = \"goal\" }}]"
        );
        level("ball", &["time_limit = 60", &track])
    };
    let ball = |velocity: &str| object("ball", [0.0, 0.5, 0.0], &format!("velocity = {velocity}"));
    let hazard = object("box", [2.5, 1.0, 0.0], "size = [2, 2, 9]");
    let behind = object("box", [-2.0, 1.0, 0.0], "size = [2, 2, 9]; name = \"behind\"");
    let mud = block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0], "surface = \"mud\"");
    let flying_crate = object("crate", [-3.0, 0.7, 0.0], "velocity = [20, 0, 0]");
    vec![
        scene(
            "world combat tank grenade bullet barrel turret lobber enemies autopilot score",
            built_in("arena-02"),
            25,
        ),
        scene(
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
        scene(
            "gunner",
            sandbox(&[FLOOR, &ball("[0, 0, 0]"), &object("gunner", [9.0, 0.8, 0.0], "")]),
            5,
        ),
        scene(
            "boxes.loose_mass boxes.loose_damage",
            sandbox(&[FLOOR, &ball("[12, 0, 0]"), &object("loose_box", [2.0, 0.45, 0.0], "")]),
            1,
        ),
        scene(
            "combat.credit_time",
            level(
                "arena",
                &[
                    FLOOR,
                    &object("tank", [0.0, 0.8, 0.0], ""),
                    &object("turret", [0.0, 0.8, -15.0], ""),
                    &object("bullet", [18.0, 0.8, 0.0], "velocity = [-60, 0, 0]"),
                    "[tuning]\ncombat.credit_time = 0.1\nbullet.damage = 100\ntank.speed = 1\nturret.health = 20",
                ],
            ),
            3,
        ),
        scene("crates", sandbox(&[FLOOR, &ball("[0, 0, 0]"), &flying_crate]), 2),
        scene(
            "course pickup surface score.gate score.second_left",
            race(
                "{ length = 24, things = \"t s !\", end = \"gate\" }, { length = 6, surface = \"ice\" }, { length = 9, surface = \"mud\" }",
            ),
            8,
        ),
        scene(
            "course.bumper_speed surface.mud_bounce",
            sandbox(&[&mud, &ball("[9, 9, 0]"), &object("bumper", [9.0, 0.5, 0.0], "")]),
            3,
        ),
        scene("ball.jump_speed ball.air_control ball.top_speed", built_in("ball-04"), 12),
        scene("ball.brake", built_in("ball-13"), 8),
        scene(
            "world.fall_depth ball.fall_damage ball.respawn_shield",
            sandbox(&[FLOOR, &ball("[400, 0, 0]")]),
            4,
        ),
    ]
}
