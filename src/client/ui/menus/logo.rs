//! The title logo: the game's name, whose O is a bouncing ball.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::client::{
    menu::PageContent,
    ui::theme::{ACCENT, FOCUS, column, heading, row, text},
    view::palette::{TEXT, ZENITH},
};

const FONT_SIZE: f32 = 76.0;
const BALL_SIZE: f32 = 58.0;
const DOT_COUNT: u8 = 13;
/// Seconds from one hop to the next.
const HOP_PERIOD: f32 = 2.5;

#[derive(Component)]
pub(crate) struct LogoBall;

pub(crate) fn draw(parent: &mut ChildSpawnerCommands, content: &PageContent) {
    let (before, after) = content.heading.split_once('O').unwrap_or((&content.heading, ""));
    let letters = |string| {
        (heading(string, FONT_SIZE, TEXT), TextShadow { offset: vec2(0.0, 5.0), color: FOCUS })
    };
    let disc = |size: f32| Node {
        width: px(size),
        height: px(size),
        border_radius: BorderRadius::MAX,
        ..default()
    };

    let colour_stops =
        [ACCENT, TEXT].into_iter().cycle().zip(0..6u8).flat_map(|(colour, sector)| {
            [sector, sector + 1]
                .map(|end| AngularColorStop::new(colour, TAU / 6.0 * f32::from(end)))
        });
    let pattern =
        BackgroundGradient::from(ConicGradient::new(UiPosition::CENTER, colour_stops.collect()));
    let centred = Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..disc(BALL_SIZE)
    };
    let ball =
        (LogoBall, centred, pattern, children![(disc(BALL_SIZE * 0.36), BackgroundColor(ZENITH))]);

    parent.spawn(Node { padding: UiRect::top(px(22)), ..column(0.0) }).with_children(|logo| {
        // The dotted arc of the game's aim.
        for fraction in (0..DOT_COUNT).map(|dot| f32::from(dot) / f32::from(DOT_COUNT)) {
            let left = px(4.0 + 205.0 * fraction);
            let top = px(32.0 - 150.0 * fraction * (1.0 - fraction));
            let dot = Node {
                position_type: PositionType::Absolute,
                left,
                top,
                ..disc(3.0 + 5.0 * fraction)
            };
            logo.spawn((dot, BackgroundColor(ACCENT.with_alpha(0.3 + 0.7 * fraction))));
        }
        logo.spawn((row(3.0), children![letters(before), ball, letters(after)]));
        logo.spawn(text(&content.note, 17.0, ACCENT));
    });
}

/// The ball hops, turns in the air, and settles in a few smaller bounces.
pub(crate) fn bounce(time: Res<Time<Real>>, mut ball: Single<&mut UiTransform, With<LogoBall>>) {
    let seconds = time.elapsed_secs_wrapped() % HOP_PERIOD;
    let height = 26.0
        * ops::sin(seconds * (6.0 + 4.0 * seconds)).abs()
        * (1.0 - seconds / 1.3).max(0.0).powi(2);
    ball.translation = Val2::px(0.0, -height);
    ball.rotation = Rot2::radians(TAU / 3.0 * EaseFunction::QuadraticOut.sample_clamped(seconds));
}
