//! A pendulum: given a push, it swings with the period 2π √(length / gravity).

use carom::prelude::*;

const SCENE: &str = r#"
object = [{ kind = "sphere", name = "bob", position = [0, 2, 0], size = [0.2, 0.2, 0.2], mass = 10, linear_damping = 0, angular_damping = 0 }]
joint = [{ kind = "hinge", body = "bob", at = [0, 6, 0], axis = [0, 0, 1] }]"#;

fn main() -> Result<(), Fault> {
    let mut round = Setup::scene(SCENE)?.set("world.gravity", 9.8)?.start();
    round.apply_impulse("bob", vec3(5.0, 0.0, 0.0))?;
    round.until(Command::default(), 5.0, |round| round.get("bob").position.x < -0.1);
    round.until(Command::default(), 5.0, |round| round.get("bob").position.x > 0.0);

    let period = round.now().as_seconds();
    let expected = std::f32::consts::TAU * (4.0_f32 / 9.8).sqrt();
    assert!((period / expected - 1.0).abs() < 0.01, "{period} s, and not {expected} s");
    Ok(())
}
