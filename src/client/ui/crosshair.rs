//! The crosshair that replaces the cursor during play.

use bevy::{prelude::*, window::CursorOptions};

use super::theme::show;
use crate::client::{
    bindings::Scheme,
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
            for (x, y, width, height) in
                [(10, -7, 2, 11), (10, 18, 2, 11), (-7, 10, 11, 2), (18, 10, 11, 2)]
            {
                let tick = Node {
                    position_type: PositionType::Absolute,
                    left: px(x),
                    top: px(y),
                    width: px(width),
                    height: px(height),
                    ..default()
                };
                ring.spawn((tick, BackgroundColor(TEXT)));
            }
        },
    );
}

fn follow_pointer(
    screen: Res<State<Screen>>,

    view: Res<ViewState>,
    mouse: Res<MouseState>,
    scheme: Res<Scheme>,
    scale: Res<UiScale>,
    crosshair: Single<(&mut Node, &mut UiTransform), With<Crosshair>>,
    mut cursors: Query<&mut CursorOptions>,
) {
    let (mut node, mut place) = crosshair.into_inner();
    let in_play = *screen == Screen::Playing && view.driver == Driver::People && !mouse.captured;
    let pixel =
        mouse.pixel.filter(|_| in_play && *scheme == Scheme::Mouse && view.mode.hud.crosshair);
    show(&mut node, pixel.is_some());
    if let Some(corner) = pixel.map(|pixel| pixel / scale.0 - SIZE / 2.0) {
        place.translation = Val2::px(corner.x, corner.y);
    }
    for cursor in &mut cursors {
        cursor.map_unchanged(|cursor| &mut cursor.visible).set_if_neq(!in_play);
    }
}
