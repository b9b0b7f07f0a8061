//! A boss's name and health, across the top.

use bevy::prelude::*;

use super::strip;
use crate::client::{
    Frame, Stage,
    ui::theme::{self, MARGIN, bar, heading, row, set_text, show},
    view::palette::{FIRE, HAZARD},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, update.in_set(Frame::Show));
}

#[derive(Component)]
struct Panel;

#[derive(Component)]
struct Name;

#[derive(Component)]
struct Health;

fn spawn(mut commands: Commands) {
    let contents =
        children![(Name, heading("", 16.0, FIRE)), bar(vec2(260.0, 12.0), HAZARD, Health)];
    let centred = Node { justify_content: JustifyContent::Center, ..default() };
    commands.spawn((
        strip(px(MARGIN + 50.0), Val::Auto, centred),
        children![(Panel, theme::panel(row(12.0), 7.0), contents)],
    ));
}

fn update(
    stage: Res<Stage>,
    mut panel: Single<&mut Node, (With<Panel>, Without<Health>)>,
    mut name: Single<&mut Text, With<Name>>,
    health: Single<&mut Node, With<Health>>,
) {
    let boss = stage
        .latest
        .things
        .iter()
        .find_map(|thing| Some((thing.kind, thing.health.filter(|_| thing.kind.is_boss())?)));
    show(&mut panel, boss.is_some());
    if let Some((kind, left)) = boss {
        set_text(&mut name, kind.name().to_uppercase());
        health
            .into_inner()
            .map_unchanged(|bar| &mut bar.width)
            .set_if_neq(percent(left.share() * 100.0));
    }
}
