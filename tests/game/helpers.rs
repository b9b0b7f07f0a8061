//! The public test helpers themselves, on a `Round` and on an `App`.

use bevy::app::App;
use carom::prelude::*;

use crate::support::*;

#[test]
fn an_impulse_gives_the_velocity_that_the_mass_says_even_to_a_sleeper() {
    let mut round = Setup::floor().set("crates.friction", 0.0).unwrap().start();
    let id = round.place(Object::standing(Kind::Crate, Vec3::splat(2.0)).named("big")).unwrap();
    round.wait(2.0);
    let usual = Kind::Crate.default_size().element_product();
    assert_near(round.get("big").mass.unwrap(), 25.0 * 8.0 / usual, 0.01);

    round.apply_impulse(id, Vec3::X * 600.0).unwrap();
    round.wait(1.0);
    assert_near(round.get(id).position.x, 600.0 / (25.0 * 8.0 / usual), 0.01);
}

#[test]
fn a_mistake_names_its_cause() {
    let mut round =
        Setup::scene(&object("box", [0.0, 1.0, 0.0], "name = \"wall\"")).unwrap().start();
    assert_eq!(round.get("wall").mass, None);
    assert!(round.set_velocity("wall", Vec3::X).unwrap_err().message.contains("fixed"));
    assert!(round.set_velocity("wal", Vec3::X).unwrap_err().message.contains("the names are wall"));
    assert!(round.place(Object::new(Kind::Crate, Vec3::NAN)).is_err());
    let id = round.place(Object::new(Kind::Crate, Vec3::Y * 9.0)).unwrap();
    assert!(round.apply_impulse(id, Vec3::INFINITY).unwrap_err().message.contains("finite"));
    assert_eq!(Setup::scene("[[object]]\nkind = \"crat\"").unwrap_err().line, Some(2));
    assert!(Setup::floor().preset("mon").unwrap_err().message.contains("`moon`"));
}

#[test]
#[should_panic = "did not happen within 0.5 s"]
fn until_fails_when_its_time_is_up() {
    Setup::floor().start().until(Command::default(), 0.5, |round| round.now() > seconds(0.5));
}

#[test]
fn an_app_takes_the_same_helpers() {
    let mut app = App::new();
    app.add_plugins(RoundPlugin(built_in("arena-01"))).update();
    let events = app.hold(Command::fire(), 0.2);
    assert!(
        events.iter().any(|event| matches!(event, SimEvent::Fired { seat: Some(Seat::One), .. }))
    );
    app.autoplay(120.0);
    assert_eq!(app.snapshot().match_state.verdict.unwrap().outcome, Outcome::Won);
}

#[test]
fn each_weapon_counts_its_shots_hits_damage_and_kills() {
    let parts =
        [FLOOR, &object("tank", [0.0, 0.8, 0.0], ""), &object("turret", [0.0, 0.8, -10.0], "")];
    let mut round = sandbox(&parts).with(&[("turret.range", 2.0), ("turret.health", 30.0)]);
    let target = round.get("turret").foot();
    for command in [
        Command::secondary().aiming(target),
        Command::secondary().aiming(Vec3::X * 9.0),
        Command::fire().aiming(target),
    ] {
        let shots = round.tally().shots;
        round.until(command, 1.0, |round| round.tally().shots > shots);
        round.wait(2.0);
    }
    let [gun, grenade] =
        [Weapon::Gun, Weapon::Grenade].map(|weapon| round.tally().weapons.of(weapon));
    assert_eq!((gun.shots, gun.accuracy(), gun.damage, gun.kills), (2, Some(0.5), 5.0, 0));
    assert_eq!((grenade.shots, grenade.hits, grenade.damage, grenade.kills), (1, 1, 25.0, 1));
}

#[test]
fn each_handicap_costs_the_ball_and_the_craft() {
    for level in ["ball-20", "spacebox-03", "invaders-03", "skyline-03"] {
        let cost = |keys: &[(&str, f32)]| -> f32 {
            let play = |seed| {
                let mut round = built_in(level).seeded(seed).with(keys);
                round.autoplay(150.0);
                let report = round.report();
                report.seconds
                    + report.damage
                    + if report.outcome == Outcome::Won { 0.0 } else { 150.0 }
            };
            (0..3).map(play).sum()
        };
        let best = cost(&[]);
        assert!(cost(&[("autopilot.reaction", 0.8)]) > best * 1.1, "{level}");
        assert!(cost(&[("autopilot.aim_error", 5.0)]) > best * 1.1, "{level}");
    }
}
