//! Every pair of layers, in a real round, against a table written out separately.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use carom::sim::CollisionLayer;

use crate::support::*;

/// Rows and columns: scenery, prop, pickup, trigger, debris, stray; the bodies of four teams and
/// the enemies; then their shots.
const EXPECTED: [&str; 16] = [
    ".x..xx xxxxx xxxxx",
    "xx...x xxxxx xxxxx",
    "...... xxxx. .....",
    "...... xxxxx .....",
    "x..... ..... .....",
    "xx.... xxxxx .....",
    "xxxx.x xxxxx .xxxx",
    "xxxx.x xxxxx x.xxx",
    "xxxx.x xxxxx xx.xx",
    "xxxx.x xxxxx xxx.x",
    "xx.x.x xxxxx xxxx.",
    "xx.... .xxxx .....",
    "xx.... x.xxx .....",
    "xx.... xx.xx .....",
    "xx.... xxx.x .....",
    "xx.... xxxx. .....",
];

#[test]
fn each_pair_of_layers_meets_or_passes_as_the_table_says() {
    let mut round = sandbox(&[]).with(&[("world.gravity", 0.0)]);
    let mut lanes = Vec::new();
    for (row, a) in CollisionLayer::all().enumerate() {
        for (column, b) in CollisionLayer::all().enumerate() {
            let mut launch = |layer: CollisionLayer, x: f32| {
                let pose = Transform::from_xyz(x, row as f32 * 3.0, column as f32 * 3.0);
                let body =
                    (RigidBody::Dynamic, Collider::ball(0.5), Velocity::linear(Vec3::X * -x * 4.0));
                round.meddle(|world| world.spawn((pose, body, layer.groups())).id())
            };
            launch(b, 1.0);
            lanes.push((
                launch(a, -1.0),
                a,
                b,
                EXPECTED[row].replace(' ', "").as_bytes()[column] == b'x',
            ));
        }
    }
    round.wait(0.5);
    assert_eq!(lanes.len(), 256);
    for (left, a, b, meets) in lanes {
        let stopped = round.world().get::<Transform>(left).unwrap().translation.x < 0.0;
        assert_eq!(stopped, meets, "{a} and {b}");
    }
}
