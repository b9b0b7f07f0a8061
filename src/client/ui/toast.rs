//! Draws the notice.

use bevy::prelude::*;

use super::theme::{self, PANEL, column, paragraph, set_text, show};
use crate::client::{
    Frame, Notice,
    profile::Settings,
    view::palette::{TEXT, hex},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (update, show_frame_rate).in_set(Frame::Show));
}

#[derive(Component)]
struct Toast;

#[derive(Component)]
struct Words;

#[derive(Component)]
struct FrameRate;

fn show_frame_rate(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    mut words: Single<&mut Text, With<FrameRate>>,
    mut counted: Local<(f32, f32)>,
) {
    *counted = (counted.0 + 1.0, counted.1 + time.delta_secs());
    if counted.1 > 0.5 {
        let (frames, seconds) = std::mem::take(&mut *counted);
        set_text(
            &mut words,
            if settings.frame_rate {
                format!("{:.0} fps", frames / seconds)
            } else {
                String::new()
            },
        );
    }
}

fn spawn(mut commands: Commands) {
    let corner =
        Node { position_type: PositionType::Absolute, right: px(4), top: px(0), ..default() };
    commands.spawn((FrameRate, theme::text("", 13.0, TEXT), corner, GlobalZIndex(3)));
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
        // A path has no spaces to break at.
        children![(
            Words,
            paragraph("", 17.0, TEXT),
            TextLayout::linebreak(LineBreak::WordOrCharacter)
        )],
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
    set_text(&mut words, theme::clipped(&notice.text, 900));
}
