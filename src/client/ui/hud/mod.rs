//! The HUD, and the layout that its parts share.

mod banner;
mod boss;
mod compass;
mod gauges;
mod popups;
mod prompts;
mod readouts;
mod tags;
mod tips;

use bevy::prelude::*;

use super::theme::PANEL;
use crate::client::{
    camera::CameraRig,
    common::{FrameSet, Screen},
    source::ViewState,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        gauges::plugin,
        banner::plugin,
        boss::plugin,
        prompts::plugin,
        popups::plugin,
        compass::plugin,
        tags::plugin,
        tips::plugin,
    ))
    .add_systems(
        Update,
        (hide_outside_play, avoid_tuning_panel, avoid_player, fade_over_vehicles)
            .in_set(FrameSet::Flush),
    );
}

/// A root node of the HUD.
#[derive(Component)]
struct Hud;

fn hide_outside_play(screen: Res<State<Screen>>, mut roots: Query<&mut Visibility, With<Hud>>) {
    let visibility = if matches!(**screen, Screen::Playing | Screen::Watching) {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    };
    for mut root in &mut roots {
        root.set_if_neq(visibility);
    }
}

/// `node`, along the top or the bottom of the window.
fn strip(top: Val, bottom: Val, node: Node) -> impl Bundle {
    let edge = px(super::theme::MARGIN);
    (
        Hud,
        Strip,
        Node {
            position_type: PositionType::Absolute,
            left: edge,
            right: edge,
            top,
            bottom,
            ..node
        },
    )
}

/// A node of no size, on which its children are centred. Move it with its `UiTransform`.
fn anchor() -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        width: px(0),
        height: px(0),
        justify_content: JustifyContent::Center,
        ..super::theme::row(0.0)
    };
    (Hud, node)
}

#[derive(Component)]
struct Strip;

/// Keeps the strips clear of the tuning panel and its measures.
fn avoid_tuning_panel(rig: Res<CameraRig>, mut strips: Query<&mut Node, With<Strip>>) {
    for strip in &mut strips {
        let margin = UiRect {
            right: percent(rig.covered_fraction * 100.0),
            bottom: vh(rig.covered_height * 100.0),
            ..strip.margin
        };
        strip.map_unchanged(|strip| &mut strip.margin).set_if_neq(margin);
    }
}

/// A strip at the bottom of the window.
#[derive(Component)]
struct Footer;

/// Moves the footers aside where they would hide the player.
fn avoid_player(view: Res<ViewState>, mut footers: Query<&mut Node, With<Footer>>) {
    let justify =
        if view.mode.hud.player_at_bottom { JustifyContent::Start } else { JustifyContent::Center };
    for footer in &mut footers {
        footer.map_unchanged(|footer| &mut footer.justify_content).set_if_neq(justify);
    }
}

/// A panel that turns translucent while a vehicle is behind it.
#[derive(Component)]
struct FadesOverVehicles;

fn fade_over_vehicles(
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    mut panels: Query<
        (&ComputedNode, &UiGlobalTransform, &ComputedUiRenderTargetInfo, &mut BackgroundColor),
        With<FadesOverVehicles>,
    >,
) {
    let vehicles = view.interpolated.things.iter().filter(|thing| thing.kind.is_vehicle());
    let pixels: Vec<_> = vehicles.filter_map(|thing| rig.project(thing.position)).collect();
    for (node, transform, target, mut background) in &mut panels {
        let to_logical = rig.size.y / target.physical_size().y.max(1) as f32;
        let area =
            Rect::from_center_size(transform.translation * to_logical, node.size() * to_logical)
                .inflate(rig.size.y * 0.03);
        let covers_vehicle = pixels.iter().any(|&pixel| area.contains(pixel));
        background.set_if_neq(BackgroundColor(if covers_vehicle {
            PANEL.with_alpha(0.3)
        } else {
            PANEL
        }));
    }
}
