//! Short rounds in which, between them, every tuning key matters.

use carom::{
    Setup,
    data::{Enemy, tuning::Difficulty},
};
use strum::IntoEnumIterator;

use crate::support::*;

/// Each scene with the groups and keys that it is for, and how many seconds it takes.
pub(crate) fn all() -> Vec<Scene> {
    [mechanics(), foes(), weapons(), modes()].concat()
}

type Scene = (&'static str, Setup, u32);

fn fight(parts: &[&str]) -> Setup {
    let own = [FLOOR, &object("tank", [0.0, 0.8, 0.0], "")];
    level("arena", &[&own, parts].concat()).set("tank.health", 1000.0).unwrap()
}

fn foes() -> Vec<Scene> {
    let duel = |enemy: Enemy| {
        let name: &str = enemy.into();
        let ally = object("turret", [12.0, 0.8, 5.0], "name = \"ally\"");
        (name, fight(&[&object(name, [17.0, 2.0, 0.0], ""), &ally]), 20)
    };
    let graded = |name, difficulty| (name, Setup { difficulty, ..built_in("arena-02") }, 10);
    let harmless = |parts: &[&str]| {
        let setup = fight(parts).set("grenade.blast_damage", 0.0).unwrap();
        setup.set("bullet.damage", 0.0).unwrap().set("tank.speed", 1.0).unwrap()
    };
    let mob = ["rusher", "mortar", "miner"].into_iter().zip([-9.0, 0.0, 9.0]);
    let mob: String = mob.map(|(kind, z)| object(kind, [14.0, 0.8, z], "")).collect();
    let others = [
        graded("easy", Difficulty::Easy),
        graded("hard", Difficulty::Hard),
        ("gadget bomb rusher mine combat.friendly_damage", harmless(&[&mob]), 30),
        ("flamer", harmless(&[&object("flamer", [7.0, 0.8, 0.0], "")]), 10),
        ("rusher.pause", harmless(&[&object("rusher", [2.0, 0.8, 0.0], "")]), 3),
        (
            "mine.arming",
            harmless(&[
                &object("turret", [20.0, 0.8, 0.0], ""),
                &object("mine", [1.3, 0.2, 0.0], ""),
            ]),
            2,
        ),
        ("gadget.phase_shield", built_in("arena-10"), 60),
        ("gadget.mend mender", built_in("arena-15"), 40),
        ("crates.brick_health", built_in("arena-07"), 1),
    ];
    Enemy::iter().map(duel).chain(others).collect()
}

fn weapons() -> Vec<Scene> {
    let crowd = "[[object]]\nkind = \"lobber\"\nposition = [8, 0.8, 0]\ngrid = [3, 1, 3]";
    let armed = |pickup| fight(&[&object(pickup, [0.0, 0.8, 0.0], ""), crowd]);
    vec![
        ("shell", built_in("arena-04"), 40),
        ("cluster score.max_multiplier world.aftermath", armed("clusters"), 30),
        ("sticky", armed("stickies"), 15),
        ("mine", built_in("arena-08"), 40),
        ("mine.ammo", armed("mines"), 1),
        ("flame", armed("flamethrower"), 15),
        ("lightning", armed("lightning"), 15),
    ]
}

fn modes() -> Vec<Scene> {
    let rammed = |gift: &str| {
        let parts = [
            &*object("orb", [0.0; 3], ""),
            &object(gift, [0.0; 3], ""),
            &object("hulk", [8.0, 0.0, 0.0], ""),
        ];
        level("spacebox", &parts).set("orb.pull", 5.0).unwrap().set("hulk.health", 400.0).unwrap()
    };
    vec![
        ("orb.ram_damage orb.band_length", rammed("time"), 5),
        ("orb.ward_damage", rammed("ward"), 5),
        ("orb laser drifter hulk dart sentry monolith", built_in("spacebox-03"), 120),
        (
            "ship missile plasma flak crab squid brute diver mothership",
            built_in("invaders-03"),
            120,
        ),
        (
            "ship.spawn_gap pulse drone weaver lancer gunship zeppelin score.streak score.max_multiplier",
            built_in("skyline-03"),
            120,
        ),
        ("waves.first_size waves.growth", built_in("arena-endless"), 40),
        ("waves", built_in("arena-versus-1"), 70),
    ]
}

fn mechanics() -> Vec<Scene> {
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
        (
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
