//! Checks every pair of collision layers, in a real round, against an independently written table.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use carom::sim::CollisionLayer;

use crate::support::*;

/// An `x` marks a pair that collides.
///
/// Rows and columns: scenery, prop, pickup, trigger, debris, stray; the bodies of four teams and
/// the enemies; then their shots; then plates.
const EXPECTED: [&str; 17] = [
    ".x..xx xxxxx xxxxx .",
    "xx...x xxxxx xxxxx x",
    "...... xxxx. ..... .",
    "...... xxxxx ..... .",
    "x..... ..... ..... .",
    "xx.... xxxxx ..... .",
    "xxxx.x xxxxx .xxxx x",
    "xxxx.x xxxxx x.xxx x",
    "xxxx.x xxxxx xx.xx x",
    "xxxx.x xxxxx xxx.x x",
    "xx.x.x xxxxx xxxx. x",
    "xx.... .xxxx ..... .",
    "xx.... x.xxx ..... .",
    "xx.... xx.xx ..... .",
    "xx.... xxx.x ..... .",
    "xx.... xxxx. ..... .",
    ".x.... xxxxx ..... .",
];

/// Two spheres that were launched at each other, one in each layer.
struct Pair {
    /// The sphere of `left_layer`, which ends at a negative x only if the other stops it.
    left: Entity,
    left_layer: CollisionLayer,
    right_layer: CollisionLayer,
    should_collide: bool,
}

#[test]
fn each_pair_of_layers_collides_or_passes_as_the_table_says() {
    let mut round = sandbox(&[]).with(&[("world.gravity", 0.0)]);
    let mut pairs = Vec::new();
    for (row, left_layer) in CollisionLayer::all().enumerate() {
        for (column, right_layer) in CollisionLayer::all().enumerate() {
            let mut launch = |layer: CollisionLayer, x: f32| {
                let pose = Transform::from_xyz(x, row as f32 * 3.0, column as f32 * 3.0);
                let body =
                    (RigidBody::Dynamic, Collider::ball(0.5), Velocity::linear(Vec3::X * -x * 4.0));
                round.meddle(|world| world.spawn((pose, body, layer.groups())).id())
            };
            launch(right_layer, 1.0);
            let left = launch(left_layer, -1.0);
            let should_collide = EXPECTED[row].replace(' ', "").as_bytes()[column] == b'x';
            pairs.push(Pair { left, left_layer, right_layer, should_collide });
        }
    }

    round.wait(0.5);
    assert_eq!(pairs.len(), 17 * 17);
    for Pair { left, left_layer, right_layer, should_collide } in pairs {
        let stopped = round.world().get::<Transform>(left).unwrap().translation.x < 0.0;
        assert_eq!(stopped, should_collide, "{left_layer} and {right_layer}");
    }
}
