//! The game's name, whose O is a ball that has come bouncing over the other letters.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::client::{
    menu::PageContent,
    ui::theme::{ACCENT, FOCUS, column, heading, row, text},
    view::palette::{TEXT, ZENITH},
};

const LETTERS: f32 = 76.0;
const BALL: f32 = 58.0;
const DOTS: u8 = 13;
/// Seconds from one hop to the next.
const BEAT: f32 = 2.5;

#[derive(Component)]
pub(crate) struct Ball;

pub(crate) fn draw(parent: &mut ChildSpawnerCommands, content: &PageContent) {
    let (before, after) = content.heading.split_once('O').unwrap_or((&content.heading, ""));
    let letters = |words| {
        (heading(words, LETTERS, TEXT), TextShadow { offset: vec2(0.0, 5.0), color: FOCUS })
    };
    let disc = |size: f32| Node {
        width: px(size),
        height: px(size),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let gores = [ACCENT, TEXT].into_iter().cycle().zip(0..6u8).flat_map(|(colour, gore)| {
        [gore, gore + 1].map(|end| AngularColorStop::new(colour, TAU / 6.0 * f32::from(end)))
    });
    let pattern = BackgroundGradient::from(ConicGradient::new(UiPosition::CENTER, gores.collect()));
    let centred = Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..disc(BALL)
    };
    let ball = (Ball, centred, pattern, children![(disc(BALL * 0.36), BackgroundColor(ZENITH))]);
    parent.spawn(Node { padding: UiRect::top(px(22)), ..column(0.0) }).with_children(|logo| {
        // The dotted arc of the game's aim.
        for share in (0..DOTS).map(|dot| f32::from(dot) / f32::from(DOTS)) {
            let (left, top) = (px(4.0 + 205.0 * share), px(32.0 - 150.0 * share * (1.0 - share)));
            let dot = Node {
                position_type: PositionType::Absolute,
                left,
                top,
                ..disc(3.0 + 5.0 * share)
            };
            logo.spawn((dot, BackgroundColor(ACCENT.with_alpha(0.3 + 0.7 * share))));
        }
        logo.spawn((row(3.0), children![letters(before), ball, letters(after)]));
        logo.spawn(text(&content.note, 17.0, ACCENT));
    });
}

/// It hops, turns in the air, and settles in a few smaller bounces.
pub(crate) fn bounce(time: Res<Time<Real>>, mut ball: Single<&mut UiTransform, With<Ball>>) {
    let since = time.elapsed_secs_wrapped() % BEAT;
    let height =
        26.0 * ops::sin(since * (6.0 + 4.0 * since)).abs() * (1.0 - since / 1.3).max(0.0).powi(2);
    ball.translation = Val2::px(0.0, -height);
    ball.rotation = Rot2::radians(TAU / 3.0 * EaseFunction::QuadraticOut.sample_clamped(since));
}
