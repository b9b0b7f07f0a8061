//! A headless test: in half a second, a grenade falls as far as gravity says.

use carom::{Fault, Level, Setup, seconds};

fn main() -> Result<(), Fault> {
    let level = r#"format = 1
        name = "Drop"
        mode = "sandbox"
        object = [{ kind = "grenade", position = [0, 10, 0] }]"#;
    let mut round = Setup::new(Level::from_toml(level)?).set("world.gravity", 8.0)?.start();
    round.run_for(seconds(0.5));
    let height = round.snapshot().things[0].position.y;
    assert!((height - 9.0).abs() < 0.01, "it is at {height} m");
    Ok(())
}
