//! The boss health bar, at the top of the window.

use bevy::prelude::*;

use super::{FadesOverVehicles, strip};
use crate::client::{
    common::FrameSet,
    source::ViewState,
    ui::theme::{self, MARGIN, bar, column, heading, set_text, show},
    view::palette::{FIRE, HAZARD},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, update.in_set(FrameSet::Show));
}

#[derive(Component)]
struct Panel;

#[derive(Component)]
struct NameLabel;

#[derive(Component)]
struct HealthBar;

fn spawn(mut commands: Commands) {
    let contents =
        children![(NameLabel, heading("", 15.0, FIRE)), bar(vec2(200.0, 10.0), HAZARD, HealthBar)];
    let centred = Node { justify_content: JustifyContent::Center, ..default() };
    let stack = Node { align_items: AlignItems::Center, ..column(1.0) };
    commands.spawn((
        strip(px(MARGIN), Val::Auto, centred),
        children![(Panel, FadesOverVehicles, theme::panel(stack, 7.0), contents)],
    ));
}

fn update(
    view: Res<ViewState>,
    mut panel: Single<&mut Node, (With<Panel>, Without<HealthBar>)>,
    mut name: Single<&mut Text, With<NameLabel>>,
    health_bar: Single<&mut Node, With<HealthBar>>,
) {
    let boss = view.boss().and_then(|boss| Some((boss.kind, boss.health?)));
    show(&mut panel, boss.is_some());
    if let Some((kind, health)) = boss {
        // It moves down when a clock or more players' gauges take its place.
        let crowded = view.latest.countdown.is_some() || view.seats > 2;
        let margin = px(if crowded { 84 } else { 0 });
        panel.reborrow().map_unchanged(|panel| &mut panel.margin.top).set_if_neq(margin);
        set_text(&mut name, kind.name().to_uppercase());
        health_bar
            .into_inner()
            .map_unchanged(|bar| &mut bar.width)
            .set_if_neq(percent(health.fraction() * 100.0));
    }
}
