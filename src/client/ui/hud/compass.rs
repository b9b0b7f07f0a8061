//! An arrow at the edge of the window that points to the goal while that is off screen.

use bevy::prelude::*;

use super::anchor;
use crate::{
    Kind,
    client::{
        camera::CameraRig,
        common::FrameSet,
        source::ViewState,
        ui::theme::{self, heading, row, set_text, show},
        view::palette::GOLD,
    },
};

/// The middle of the goal's pointer keeps this far from the window's edges.
const INSET: Vec2 = Vec2::new(90.0, 120.0);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_pointer)
        .add_systems(Update, point_at_goal.in_set(FrameSet::Show));
}

#[derive(Component)]
struct GoalPointer;

#[derive(Component)]
struct Arrow;

#[derive(Component)]
struct DistanceLabel;

fn spawn_pointer(mut commands: Commands) {
    // Two sides of a square, which make an arrowhead when it is turned.
    let chevron = Node {
        width: px(14),
        height: px(14),
        flex_shrink: 0.0,
        border: UiRect { top: px(4), right: px(4), ..default() },
        ..default()
    };
    let contents = children![
        (Arrow, chevron, BorderColor::all(GOLD)),
        (DistanceLabel, heading("", 15.0, GOLD))
    ];
    commands.spawn((
        GoalPointer,
        anchor(),
        children![(theme::panel(Node { flex_shrink: 0.0, ..row(8.0) }, 6.0), contents)],
    ));
}

fn point_at_goal(
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    scale: Res<UiScale>,
    pointer: Single<(&mut Node, &mut UiTransform), With<GoalPointer>>,
    mut arrow: Single<&mut UiTransform, (With<Arrow>, Without<GoalPointer>)>,
    mut distance: Single<&mut Text, With<DistanceLabel>>,
) {
    let (mut node, mut transform) = pointer.into_inner();
    let on_screen = |at| {
        rig.project(at)
            .is_some_and(|pixel| Rect::from_corners(Vec2::ZERO, rig.size).contains(pixel))
    };
    let next_gate = view.interpolated.all(Kind::Gate).find(|gate| gate.spent == 0.0);
    let goal = view.interpolated.all(Kind::Goal).next().or(next_gate);
    let Some((goal, player)) = goal.zip(view.local_player()) else {
        show(&mut node, false);
        return;
    };
    let shown = !on_screen(goal.position) && view.latest.match_state.verdict.is_none();
    show(&mut node, shown);
    if !shown {
        return;
    }

    // As on a map: ahead is up, and behind is down.
    let offset = (goal.position - player.position).xz();
    let direction =
        vec2(offset.dot(rig.ground_direction(Vec2::X)), -offset.dot(rig.ground_direction(Vec2::Y)))
            .normalize_or(Vec2::Y);
    let half_window = rig.size / scale.0 / 2.0;
    let at = half_window
        + direction * ((half_window - INSET).max(Vec2::ZERO) / direction.abs()).min_element();
    transform.translation = Val2::px(at.x, at.y);
    arrow.rotation = Rot2::radians(direction.to_angle() + std::f32::consts::FRAC_PI_4);
    set_text(
        &mut distance,
        format!("{} {:.0} m", goal.kind.name().to_uppercase(), offset.length()),
    );
}
