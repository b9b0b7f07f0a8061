//! Draws the notice.

use bevy::prelude::*;

use super::theme::{self, PANEL, column, paragraph, set_text, show};
use crate::client::{
    Frame, Notice,
    view::palette::{TEXT, hex},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, update.in_set(Frame::Show));
}

#[derive(Component)]
struct Toast;

#[derive(Component)]
struct Words;

fn spawn(mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(theme::MARGIN),
        top: px(96),
        max_width: percent(60),
        ..column(0.0)
    };
    commands.spawn((
        Toast,
        theme::panel(node, 10.0),
        GlobalZIndex(3),
        children![(Words, paragraph("", 17.0, TEXT))],
    ));
}

fn update(
    notice: Res<Notice>,
    toast: Single<(&mut Node, &mut BackgroundColor), With<Toast>>,
    mut words: Single<&mut Text, With<Words>>,
) {
    let (mut node, mut ground) = toast.into_inner();
    show(&mut node, !notice.text.is_empty());
    ground.set_if_neq(BackgroundColor(if notice.is_fault { hex(0x8A1F1A) } else { PANEL }));
    set_text(&mut words, notice.text.chars().take(400).collect::<String>());
}
