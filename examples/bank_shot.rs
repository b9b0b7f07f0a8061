//! A bank shot: a bullet comes off a wall, and does three times the damage.

use carom::prelude::*;

const SCENE: &str = r#"
object = [
    { kind = "tank", position = [0, 0.8, 0] },
    { kind = "slab", position = [5, 1, -6], size = [12, 2, 2], fixed = true },
    { kind = "crate", position = [10, 0.75, 0], size = [1.5, 1.5, 1.5], name = "crate" },
]"#;

fn main() -> Result<(), Fault> {
    let mut round = Setup::scene(SCENE)?.start();
    // The wall's face is at z = -5, so this is the crate's mirror image.
    let shot = Command::secondary().aiming(vec3(10.0, 0.0, -10.0));
    round.until(shot, 1.0, |round| round.tally().shots == 1);
    let events = round.wait(1.0);

    assert!(events.iter().any(|event| matches!(event, SimEvent::Banked { .. })));
    let health = round.get("crate").health.unwrap();
    assert_eq!(health.full - health.left, 3.0 * round.tuning().bullet.damage);
    Ok(())
}
