//! CCD between moving bodies: fast ones must not tunnel through each other.

use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn two_fast_bodies_never_pass_through_each_other(
        kinds in prop::sample::select(vec![
            ["ball", "ball"], ["ball", "crate"], ["crate", "crate"], ["crate", "barrel"],
            ["tank", "ball"],
        ]),
        speeds in [0.0f32..390.0, 40.0f32..390.0],
        gap in 3.0f32..30.0,
    ) {
        let body = |index: usize, name, x, direction: f32| {
            let more =
                format!("name = \"{name}\"; velocity = [{}, 0, 0]", direction * speeds[index]);
            object(kinds[index], [x, 0.0, 0.0], &more)
        };
        let mut round = sandbox(&[&body(0, "a", 0.0, 1.0), &body(1, "b", gap, -1.0)])
            .with(&[("world.gravity", 0.0), ("crates.damage", 0.0), ("combat.crush_damage", 0.0)]);
        for _ in 0..carom::seconds(gap / (speeds[0] + speeds[1]) * 1.1).0 + 2 {
            round.step(&[]);
            prop_assert!(
                round.get("a").position.x < round.get("b").position.x,
                "tick {}",
                round.now().0
            );
        }
    }

    #[test]
    fn a_bullet_hits_a_fast_ball(speed in 35.0f32..200.0, gap in 3.0f32..20.0) {
        let ball = object("ball", [0.0; 3], &format!("velocity = [{speed}, 0, 0]"));
        let bullet = object("bullet", [gap, 0.0, 0.0], "velocity = [-60, 0, 0]");
        let mut round =
            sandbox(&[&ball, &bullet]).with(&[("world.gravity", 0.0), ("bullet.damage", 10.0)]);
        round.wait(0.3);
        prop_assert_eq!(round.health("ball"), 90.0);
    }
}
