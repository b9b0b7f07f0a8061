//! The crosshair that replaces the cursor during play.

use bevy::{prelude::*, window::CursorOptions};

use super::theme::show;
use crate::client::{
    bindings::ControlScheme,
    common::{FrameSet, Screen},
    input::MouseState,
    source::{Driver, ViewState},
    view::palette::TEXT,
};

const SIZE: f32 = 26.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, follow_pointer.in_set(FrameSet::Show));
}

#[derive(Component)]
struct Crosshair;

fn spawn(mut commands: Commands) {
    let ring = Node {
        position_type: PositionType::Absolute,
        width: px(SIZE),
        height: px(SIZE),
        border: px(2).all(),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    commands.spawn((Crosshair, ring, BorderColor::all(TEXT), GlobalZIndex(2))).with_children(
        |ring| {
            ring.spawn(tick(10, -7, 2, 11));
            ring.spawn(tick(10, 18, 2, 11));
            ring.spawn(tick(-7, 10, 11, 2));
            ring.spawn(tick(18, 10, 11, 2));
        },
    );
}

/// One of the four lines that cross the ring.
fn tick(left: i32, top: i32, width: i32, height: i32) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(left),
        top: px(top),
        width: px(width),
        height: px(height),
        ..default()
    };
    (node, BackgroundColor(TEXT))
}

fn follow_pointer(
    screen: Res<State<Screen>>,
    view: Res<ViewState>,
    mouse: Res<MouseState>,
    scheme: Res<ControlScheme>,
    scale: Res<UiScale>,
    crosshair: Single<(&mut Node, &mut UiTransform), With<Crosshair>>,
    mut cursors: Query<&mut CursorOptions>,
) {
    let (mut node, mut transform) = crosshair.into_inner();
    let in_play = *screen == Screen::Playing && view.driver == Driver::Human && !mouse.captured;
    let aims_with_mouse = in_play && *scheme == ControlScheme::Mouse && view.mode.hud.crosshair;
    let pixel = if aims_with_mouse { mouse.pixel } else { None };
    show(&mut node, pixel.is_some());
    if let Some(pixel) = pixel {
        let corner = pixel / scale.0 - SIZE / 2.0;
        transform.translation = Val2::px(corner.x, corner.y);
    }
    for cursor in &mut cursors {
        cursor.map_unchanged(|cursor| &mut cursor.visible).set_if_neq(!in_play);
    }
}
