//! A new mechanic as a Bevy system of your own: whatever has a `Balloon` floats upward.

use bevy::prelude::*;
use carom::{bevy_rapier3d::prelude::Velocity, prelude::*};

#[derive(Component)]
struct Balloon {
    /// Its acceleration over gravity's.
    lift: f32,
}

fn lift_balloons(tuning: Res<Tuning>, mut balloons: Query<(&Balloon, &mut Velocity)>) {
    for (balloon, mut velocity) in &mut balloons {
        velocity.linear.y += balloon.lift * tuning.world.gravity * DT;
    }
}

fn main() -> Result<(), Fault> {
    let mut app = App::new();
    app.add_plugins(RoundPlugin(Setup::floor().set("world.gravity", 10.0)?))
        .add_systems(Tick, lift_balloons.in_set(Phase::Custom));
    // The first update spawns the level.
    app.update();

    let id = app.place(Object::new(Kind::Crate, vec3(0.0, 5.0, 0.0)))?;
    let entity = app.entity_of(id)?;
    app.world_mut().entity_mut(entity).insert(Balloon { lift: 1.5 });
    for _ in 0..seconds(1.0).0 {
        app.update();
    }

    // Half of gravity is left over, for one second.
    let speed = app.get(id).velocity.y;
    assert!((speed - 5.0).abs() < 0.05, "it rises at {speed} m/s");
    Ok(())
}
