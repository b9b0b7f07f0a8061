//! Lays out the gauges: health, weapons, objective and score.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{
    Yields,
    readings::{Figure, Level, Slot, fill_bars, show_weapons, write_figures},
    strip,
};
use crate::{
    client::{
        Frame, Session, Stage,
        stage::Opened,
        ui::theme::{self, MARGIN, MUTED, bar, caption, column, heading, row, text},
        view::palette::{self, FIRE, TEXT},
    },
    data::level::{Category, Mode},
    sim::Seat,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (rebuild.run_if(on_message::<Opened>), fill_bars, write_figures, show_weapons)
            .chain()
            .in_set(Frame::Show),
    );
}

#[derive(Component)]
struct Gauges;

fn rebuild(
    mut commands: Commands,
    stage: Res<Stage>,
    session: Res<Session>,
    old: Query<Entity, With<Gauges>>,
) {
    old.iter().for_each(|gauges| commands.entity(gauges).despawn());
    let level = &session.round.setup().level;
    let (mode, versus) = (level.mode, level.category == Category::Versus);
    let seats: Vec<_> = Seat::iter().take(session.round.setup().seats()).collect();
    let (on_left, on_right) =
        seats.split_at(if versus { seats.len().div_ceil(2) } else { seats.len() });
    let spread = Node {
        justify_content: JustifyContent::SpaceBetween,
        align_items: AlignItems::Start,
        ..row(8.0)
    };
    let wing = |justify_content| Node {
        flex_basis: px(0),
        flex_grow: 1.0,
        justify_content,
        align_items: AlignItems::Start,
        ..row(8.0)
    };
    commands.spawn((Gauges, strip(px(MARGIN), Val::Auto, spread))).with_children(|top| {
        top.spawn(wing(JustifyContent::Start)).with_children(|left| {
            for &seat in on_left {
                player_panel(left, seat, mode, seats.len() > 1, versus);
            }
        });
        let figure = |name, figure, size: f32| {
            // A figure that changes all the time has room kept for it, so that its panel holds still.
            let steady = match figure {
                Figure::Elapsed => 2.4,
                Figure::Countdown => 1.5,
                _ => 0.0,
            };
            (
                Yields,
                theme::panel(row(12.0), 7.0),
                children![
                    caption(name),
                    (
                        heading("", size, TEXT),
                        figure,
                        Node { min_width: px(size * steady), ..default() }
                    )
                ],
            )
        };
        if stage.latest.countdown.is_some() {
            top.spawn(figure("Time left", Figure::Countdown, 36.0));
        }
        top.spawn(wing(JustifyContent::End)).with_children(|right| {
            on_right.iter().for_each(|&seat| player_panel(right, seat, mode, true, versus));
            if versus || mode == Mode::Sandbox {
                return;
            }
            // A race is judged by its time, and scores only at the goal.
            if let (Mode::Ball, Some([gold, ..])) = (mode, level.medals) {
                right
                    .spawn(figure("Run", Figure::Elapsed, 24.0))
                    .with_child(caption(&format!("Gold {gold}")));
                return;
            }
            if !level.waves.is_empty() || level.category == Category::Endless && mode != Mode::Ball
            {
                right.spawn(figure("Wave", Figure::Wave, 24.0));
            }
            if mode == Mode::Arena && seats.len() < 3 {
                right.spawn(figure("Enemies", Figure::Enemies, 24.0));
            }
            right
                .spawn(figure("Score", Figure::Score, 24.0))
                .with_child((heading("", 24.0, palette::PRIZE), Figure::Multiplier));
        });
    });
}

fn player_panel(
    parent: &mut ChildSpawnerCommands,
    seat: Seat,
    mode: Mode,
    compact: bool,
    versus: bool,
) {
    let gauge = match mode {
        Mode::Ball => Some(("Damage", Level::Damage(seat), FIRE)),
        Mode::Spacebox => Some(("Energy", Level::Health(seat), palette::seat(seat))),
        Mode::Arena | Mode::Sandbox => Some(("Health", Level::Health(seat), palette::seat(seat))),
        Mode::Invaders | Mode::Skyline => None,
    };
    parent.spawn((Yields, theme::panel(column(4.0), 8.0))).with_children(|panel| {
        panel.spawn(row(10.0)).with_children(|line| {
            if let Some((name, level, colour)) = gauge {
                match compact {
                    true => line.spawn(heading(format!("P{}", seat.index() + 1), 16.0, colour)),
                    false => line.spawn(caption(name)),
                };
                line.spawn(bar(vec2(if compact { 76.0 } else { 170.0 }, 14.0), colour, level));
                let figure = if versus { Figure::Kills(seat) } else { Figure::Level(level) };
                line.spawn((
                    heading("", 18.0, if versus { palette::PRIZE } else { TEXT }),
                    figure,
                    Node { min_width: px(if versus { 22 } else { 38 }), ..default() },
                ));
            }
            if mode.is_arcade() {
                line.spawn(caption("Lives"));
                line.spawn((heading("", 18.0, TEXT), Figure::Lives));
            }
        });
        panel.spawn(if compact { column(0.0) } else { row(14.0) }).with_children(|slots| {
            for slot in 0..2 {
                let name = (text("", 14.0, MUTED), Figure::Weapon(seat, slot));
                slots.spawn((
                    Slot(seat, slot),
                    row(7.0),
                    children![bar(vec2(36.0, 6.0), TEXT, Level::Reload(seat, slot)), name],
                ));
            }
        });
    });
}
