//! Bank shots: how a shot comes off a wall, what it gains, and whether the aim line tells the truth.

use bevy::prelude::*;
use carom::{
    Command, Kind, Round,
    data::{Lob, Shot, Weapon},
    sim::{
        Buttons, ShotTracer, SimEvent,
        vehicles::{line_of_fire, muzzle},
    },
};
use proptest::prelude::*;

use crate::support::*;

fn gun(aim: Vec3) -> Command {
    Command::default().aiming(aim).pressing(Buttons { secondary: true, ..default() })
}

/// A tank at the origin and a passive turret 10 m to its east, with a wall 5 m north of both.
fn wall_scene(more: &str, keys: &[(&str, f32)]) -> Round {
    let wall = block([0.0, 2.0, -5.5], [60.0, 4.0, 1.0], "");
    let parts = [
        FLOOR,
        &wall,
        &object("tank", [0.0, 0.8, 0.0], ""),
        &object("turret", [10.0, 0.8, 0.0], ""),
        more,
    ];
    sandbox(&parts).set("turret.pause", 20.0).unwrap().with(keys)
}

fn fire_once(round: &mut Round, aim: Vec3) -> Vec<SimEvent> {
    round.hold(Command::default().aiming(aim), 0.3);
    round.step(&[gun(aim)]);
    round.wait(1.3)
}

/// The turret's mirror image in the wall.
const IMAGE: Vec3 = Vec3::new(10.0, 0.0, -9.76);

#[test]
fn a_banked_bullet_does_its_gain_times_the_damage() {
    let damage = |aim, keys: &[(&str, f32)]| {
        let mut round = wall_scene("", keys);
        fire_once(&mut round, aim);
        85.0 - round.health("turret")
    };
    assert_eq!(damage(vec3(10.0, 0.0, 0.0), &[]), 5.0);
    assert_eq!(damage(IMAGE, &[]), 15.0);
    assert_eq!(damage(IMAGE, &[("bullet.bank_gain", 2.0)]), 10.0);
    assert_eq!(damage(IMAGE, &[("bullet.ricochets", 0.0)]), 0.0);
}

#[test]
fn a_bullet_banks_as_often_as_the_tuning_says() {
    for ricochets in [0, 1, 3] {
        let south = block([0.0, 2.0, 2.5], [60.0, 4.0, 1.0], "");
        let mut round = wall_scene(&south, &[("bullet.ricochets", ricochets as f32)]);
        let events = fire_once(&mut round, vec3(-3.0, 0.0, -10.0));
        assert_eq!(
            events.iter().filter(|event| matches!(event, SimEvent::Banked { .. })).count(),
            ricochets
        );
    }
}

#[test]
fn a_grenade_off_a_wall_does_double_to_others_and_no_more_to_its_own_side() {
    let damage = |ricochets: f32| {
        let post = object(
            "slab",
            [1.0, 1.0, -3.0],
            "name = 'post'; fixed = true; health = 1000; size = [0.1, 2, 0.1]",
        );
        let mut round =
            wall_scene(&post, &[("grenade.ricochets", ricochets), ("grenade.blast_radius", 8.0)]);
        let aim = vec3(0.0, 0.0, -6.5);
        round.hold(Command::default().aiming(aim), 0.3);
        round.step(&[Command::fire().aiming(aim)]);
        round.wait(1.5);
        [1000.0 - round.health("post"), 100.0 - round.health("tank")]
    };
    let ([plain, own_plain], [banked, own_banked]) = (damage(0.0), damage(2.0));
    assert!(plain > 10.0 && own_plain > 1.0);
    assert_near(banked, 2.0 * plain, 0.01);
    assert_eq!(own_banked, own_plain);
}

#[test]
fn a_bank_kill_is_counted_once_as_a_bank() {
    let mut round = wall_scene("", &[("turret.health", 10.0)]);
    fire_once(&mut round, IMAGE);
    let kills = round.tally().kills_by;
    assert_eq!((kills.bank, kills.direct, round.tally().kills), (1, 0, 1));
}

#[test]
fn the_arc_runs_to_where_the_grenade_goes_off_through_wind_and_off_a_wall() {
    let mut round = wall_scene(&object("fan", [-4.0, 0.0, -3.0], ""), &[]);
    let aim = vec3(-1.0, 0.0, -6.0);
    round.hold(Command::default().aiming(aim), 0.3);
    let (tank, tuning) = (round.get("tank"), round.tuning());
    let throw = Lob::grenade(tuning).solve(muzzle(tank.position, tank.size), aim, tuning);
    let flight =
        throw.predict_among(Shot::Grenade, round.spatial_query(), &round.snapshot().things, tuning);
    let in_still_air = throw.predict(round.spatial_query(), tuning);

    round.step(&[Command::fire().aiming(aim)]);
    let blast = round.wait(1.5).into_iter().find_map(|event| match event {
        SimEvent::Exploded { at, .. } => Some(at),
        _ => None,
    });
    assert_near(blast.unwrap().distance(*flight.path.last().unwrap()), 0.0, 0.2);
    assert!(blast.unwrap().distance(*in_still_air.path.last().unwrap()) > 1.0);
    assert_eq!(flight.banks.len(), 1);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_aim_line_is_within_ten_centimetres_of_the_real_shot(
        obstacle in 0usize..5,
        offset in -1.5f32..1.5,
        delay in 0.3f32..3.0,
        ricochets in 1u8..3,
    ) {
        let obstacle = [
            block([0.0, 1.0, -9.0], [12.0, 2.0, 1.0], "rotation = [0, 33, 0]"),
            object("deflector", [0.0, 0.0, -9.0], ""),
            object("deflector", [0.0, 0.0, -9.0], "spin = -170"),
            object("pillar", [0.0, 0.0, -9.0], ""),
            entry("block", "shape = 'arc'; position = [3, 0, -4]; radius = 7; angle = 180"),
        ][obstacle].clone();
        let parts = [FLOOR, &obstacle, &object("tank", [0.0, 0.8, 0.0], "")];
        let mut round = sandbox(&parts).with(&[("bullet.ricochets", ricochets.into())]);
        let aim = vec3(offset, 0.0, -9.0);
        round.hold(Command::default().aiming(aim), delay);

        let (tank, snapshot) = (round.get("tank"), round.snapshot());
        let tracer = ShotTracer::new(&tank, Weapon::Gun, &snapshot, round.spatial_query(), round.tuning()).unwrap();
        let path = tracer.trace(line_of_fire(tank.position, tank.size, tank.cannon.unwrap().yaw, aim));

        round.step(&[gun(aim)]);
        let mut last = Vec3::ZERO;
        while let Some(&bullet) = round.snapshot().all(Kind::Shot(Shot::Bullet)).next() {
            last = bullet.position;
            let gap = |pair: &[Vec3]| Segment3d::new(pair[0], pair[1]).closest_point(last).distance(last);
            let nearest = path.points.windows(2).map(gap).fold(f32::INFINITY, f32::min);
            prop_assert!(nearest < 0.1, "{nearest} m off at {last}, beside {path:?}");
            round.step(&[]);
        }
        prop_assert!(last.distance(*path.points.last().unwrap()) < 0.7, "it ended at {last}, not as {path:?}");
    }
}
