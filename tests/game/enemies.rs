//! Enemy tanks: the behaviour of each kind, and the AI that they share.

use bevy::prelude::*;
use carom::{
    Command, Kind, Setup,
    data::{Enemy, Shot, Weapon, tuning::Difficulty},
    sim::{Cause, SimEvent},
};

use crate::support::*;

/// A tank with plenty of health, and an enemy `distance` to its right.
fn duel(kind: &str, distance: f32, parts: &[&str]) -> Setup {
    let base =
        [FLOOR, &object("tank", [0.0, 0.8, 0.0], ""), &object(kind, [distance, 1.0, 0.0], "")];
    sandbox(&[&base, parts].concat()).set("tank.health", 1000.0).unwrap()
}

fn wall(height: f32) -> String {
    block([5.0, height / 2.0, 0.0], [1.0, height, 400.0], "")
}

/// The cause of each hit that a player took.
fn player_hits(events: &[SimEvent]) -> Vec<Cause> {
    let hit_cause = |event: &SimEvent| match *event {
        SimEvent::Hit { seat: Some(_), cause, .. } => Some(cause),
        _ => None,
    };
    events.iter().filter_map(hit_cause).collect()
}

/// How many times enemies fired the weapon.
fn enemy_shots(events: &[SimEvent], wanted: Weapon) -> usize {
    let by_enemy = |event: &&SimEvent| match **event {
        SimEvent::Fired { seat: None, weapon, .. } => weapon == wanted,
        _ => false,
    };
    events.iter().filter(by_enemy).count()
}

#[test]
fn a_turret_stays_put_and_hits_whoever_stands_still() {
    let mut round = duel("turret", 12.0, &[]).start();
    assert!(player_hits(&round.wait(10.0)).contains(&Cause::Blast(Kind::Shot(Shot::Grenade))));
    assert_near(round.get("turret").position.x, 12.0, 0.01);
}

#[test]
fn a_low_wall_stops_a_gunner_and_not_a_lobber() {
    let hurt_by =
        |kind, parts: &[&str]| !player_hits(&duel(kind, 11.0, parts).start().wait(12.0)).is_empty();
    assert!(hurt_by("gunner", &[]) && !hurt_by("gunner", &[&wall(1.6)]));
    assert!(hurt_by("lobber", &[&wall(1.6)]));
}

#[test]
fn only_a_mortar_clears_a_tall_wall() {
    let hurt_by =
        |kind| !player_hits(&duel(kind, 14.0, &[&wall(6.0)]).start().wait(15.0)).is_empty();
    assert!(hurt_by("mortar") && !hurt_by("lobber"));
}

#[test]
fn a_rusher_blows_itself_up_beside_a_stationary_player() {
    let mut round = duel("rusher", 20.0, &[]).start();
    assert!(!player_hits(&round.wait(6.0)).is_empty() && round.find("rusher").is_none());
}

#[test]
fn a_banker_ricochets_shots_around_cover() {
    let parts = [
        &*block([6.0, 1.5, 1.5], [1.0, 3.0, 7.0], ""),
        &block([6.0, 1.5, -6.0], [40.0, 3.0, 1.0], ""),
    ];
    let events = duel("banker", 12.0, &parts).with(&[("banker.speed", 0.0)]).wait(12.0);
    let is_bank_shot = |event: &SimEvent| match event {
        SimEvent::Hit { seat: Some(_), attribution, .. } => attribution.banks > 0,
        _ => false,
    };
    assert!(events.iter().any(is_bank_shot));
}

#[test]
fn a_miner_leaves_mines_behind() {
    let mut round = duel("miner", 8.0, &[]).start();
    round.wait(8.0);
    assert!(round.snapshot().all(Kind::Shot(Shot::Mine)).count() >= 2);
}

#[test]
fn a_flamer_closes_in_and_burns() {
    assert!(player_hits(&duel("flamer", 16.0, &[]).start().wait(8.0)).contains(&Cause::Fire));
}

#[test]
fn a_dodger_avoids_bullets_that_hit_a_lobber_as_fast() {
    let health_lost = |kind: &str| {
        let keys = [("speed", 7.5), ("range", 14.0), ("health", 500.0), ("pause", 10.0)];
        let keys = keys.map(|(key, value)| (format!("{kind}.{key}"), value));
        let mut round =
            duel(kind, 14.0, &[]).with(&keys.each_ref().map(|(key, value)| (&**key, *value)));
        for _ in 0..1800 {
            let tank = round.get("tank").position;
            let enemy = round.get(kind);
            let lead = enemy.velocity * tank.distance(enemy.position) / 25.0;
            round.step(&[Command::secondary().aiming(enemy.position + lead)]);
        }
        500.0 - round.health(kind)
    };
    let dodger = health_lost("dodger");
    let lobber = health_lost("lobber");
    assert!(dodger < lobber / 2.0, "{dodger} against {lobber}");
}

#[test]
fn a_bulwark_is_hurt_only_from_behind() {
    let mut round = duel("bulwark", 12.0, &[]).with(&[
        ("bulwark.health", 90.0),
        ("bullet.damage", 5.0),
        ("bulwark.speed", 0.0),
    ]);
    round.wait(3.0);
    round.shoot("bulwark", Vec3::NEG_X * 2.0);
    assert_eq!(round.health("bulwark"), 90.0);
    round.shoot("bulwark", Vec3::X * 2.0);
    assert_eq!(round.health("bulwark"), 85.0);
}

#[test]
fn a_splitter_breaks_into_two_mites() {
    let mut round = duel("splitter", 12.0, &[]).with(&[("splitter.health", 1.0)]);
    round.shoot("splitter", Vec3::X * 2.0);
    let remaining: Vec<_> = round.snapshot().enemies().map(|enemy| enemy.kind).collect();
    assert_eq!(remaining, [Kind::Enemy(Enemy::Mite); 2]);
}

#[test]
fn a_mender_repairs_an_ally() {
    let ally = object("turret", [44.0, 0.8, 0.0], "");
    let mut round =
        duel("mender", 30.0, &[&ally]).with(&[("bullet.damage", 20.0), ("turret.health", 85.0)]);
    round.shoot("turret", Vec3::X * 2.0);
    assert_eq!(round.health("turret"), 65.0);
    round.wait(10.0);
    assert_eq!(round.health("turret"), 85.0);
}

#[test]
fn each_boss_has_three_phases_with_more_than_one_weapon() {
    for (boss, health) in [("warden", "warden.health"), ("overlord", "overlord.health")] {
        let mut round = duel(boss, 12.0, &[]).with(&[(health, 1000.0), ("bullet.damage", 1.0)]);
        let mut events = Vec::new();
        for left in [1000.0, 500.0, 200.0] {
            round.set_health(boss, left);
            events.extend(round.wait(8.0));
        }

        let weapons = [
            Weapon::Grenade,
            Weapon::Cluster,
            Weapon::Mortar,
            Weapon::Ricochet,
            Weapon::Flame,
            Weapon::Lightning,
        ];
        assert!(
            weapons.into_iter().filter(|&weapon| enemy_shots(&events, weapon) > 0).count() > 1,
            "{boss}"
        );
        assert_eq!(
            events.iter().filter(|event| matches!(event, SimEvent::Enraged { .. })).count(),
            2,
            "{boss}"
        );
    }
}

#[test]
fn an_enemy_warns_before_it_fires_and_fires_later_on_easy() {
    let first_shot = |difficulty| {
        let mut round =
            Setup { difficulty, ..duel("turret", 12.0, &[]) }.with(&[("turret.signal", 0.6)]);
        round.until(default(), 9.0, |round| round.get("turret").weapons.unwrap().warning > 0.0);
        let warned = round.now();
        round.until(default(), 9.0, |round| enemy_shots(round.events(), Weapon::Grenade) > 0);
        assert!((round.now() - warned).as_seconds() > 0.5);
        round.now()
    };
    assert!(first_shot(Difficulty::Hard) < first_shot(Difficulty::Easy));
}

#[test]
fn an_enemy_leads_a_moving_target() {
    let mut round = duel("gunner", 9.0, &[]).with(&[
        ("gunner.aim_error", 0.0),
        ("tank.speed", 4.0),
        ("gunner.speed", 0.0),
        ("gunner.range", 25.0),
    ]);
    // Aimed at where the tank was, each bullet would pass more than its width behind it.
    assert!(!player_hits(&round.hold(steer(0.0, 1.0), 4.0)).is_empty());
}

#[test]
fn an_enemy_flees_a_live_grenade() {
    let grenade = object("grenade", [15.0, 0.3, 1.2], "");
    let mut round =
        duel("lobber", 15.0, &[&grenade]).with(&[("grenade.fuse", 2.5), ("lobber.health", 80.0)]);
    round.wait(2.6);
    assert_eq!((round.tally().explosions, round.health("lobber")), (1, 80.0));
}

#[test]
fn an_enemy_takes_a_path_that_opens() {
    let parts = [
        &*block([6.0, 1.2, 101.0], [2.0, 2.4, 196.0], ""),
        &block([6.0, 1.2, -101.0], [2.0, 2.4, 196.0], ""),
        &object("brick", [6.0, 1.2, 0.0], "size = [2, 2.4, 6]"),
    ];
    let mut round = duel("rusher", 16.0, &parts).start();
    assert_eq!(player_hits(&round.wait(4.0)), []);
    round.set_health("brick", 1.0);
    round.hold(Command::secondary().aiming(vec3(5.0, 1.0, 0.0)), 0.25);
    assert!(!player_hits(&round.wait(6.0)).is_empty());
}
