//! Health, weapons, objective and score.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Yields, strip};
use crate::{
    client::{
        Frame, Session, Stage,
        stage::Opened,
        ui::theme::{
            self, MARGIN, MUTED, bar, caption, column, heading, row, set_text, show, text,
        },
        view::palette::{self, ALARM, FIRE, TEXT},
    },
    data::{
        Weapon,
        level::{Category, Mode},
    },
    sim::{Seat, Snapshot, weapons::SlotView},
};

/// The countdown turns urgent at this many seconds.
const URGENT: f32 = 10.0;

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

#[derive(Component, Clone, Copy)]
enum Level {
    Health(Seat),
    Damage(Seat),
    Reload(Seat, usize),
}

#[derive(Component, Clone, Copy)]
enum Figure {
    Level(Level),
    Weapon(Seat, usize),
    Countdown,
    Elapsed,
    Enemies,
    Wave,
    Lives,
    Kills(Seat),
    Multiplier,
    Score,
}

#[derive(Component)]
struct Slot(Seat, usize);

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

impl Level {
    /// From 0 to 1.
    fn share(self, snapshot: &Snapshot) -> f32 {
        let health = |seat| {
            snapshot
                .player(seat)
                .and_then(|player| player.health)
                .map_or(0.0, |health| health.share())
        };
        match self {
            Self::Health(seat) => health(seat),
            Self::Damage(seat) => 1.0 - health(seat),
            Self::Reload(seat, slot) => {
                weapon(snapshot, seat, slot).map_or(0.0, |slot| slot.loaded)
            }
        }
    }
}

fn weapon(snapshot: &Snapshot, seat: Seat, slot: usize) -> Option<SlotView> {
    snapshot.player(seat)?.slot(slot)
}

fn fill_bars(stage: Res<Stage>, mut bars: Query<(&Level, &mut Node)>) {
    for (level, node) in &mut bars {
        node.map_unchanged(|node| &mut node.width)
            .set_if_neq(percent(level.share(&stage.latest) * 100.0));
    }
}

fn write_figures(
    stage: Res<Stage>,
    session: Res<Session>,
    mut figures: Query<(&Figure, &mut Text, &mut TextColor, &mut UiTransform)>,
) {
    let (snapshot, level) = (&stage.latest, &session.round.setup().level);
    let opening = usize::from(level.opens_with_enemies());
    for (figure, mut text, mut colour, mut place) in &mut figures {
        let words = match *figure {
            Figure::Level(level @ Level::Damage(_)) => {
                format!("{:.0}%", (level.share(snapshot) * 100.0).floor())
            }
            Figure::Level(level) => format!("{:.0}", (level.share(snapshot) * 100.0).ceil()),
            Figure::Weapon(seat, slot) => weapon(snapshot, seat, slot).map_or(
                String::new(),
                |SlotView { weapon, ammo, .. }| {
                    colour.set_if_neq(TextColor(if ammo.is_some() {
                        palette::PRIZE
                    } else {
                        MUTED
                    }));
                    let name = match weapon {
                        Weapon::Flak => "bombs",
                        Weapon::Ward => "shield",
                        _ => weapon.into(),
                    };
                    name.to_uppercase() + &ammo.map(|ammo| format!(" {ammo}")).unwrap_or_default()
                },
            ),
            Figure::Wave => match level.waves.len() {
                0 => snapshot.standing.wave.to_string(),
                // Enemies that are there from the start are a wave too.
                waves => {
                    format!("{}/{}", snapshot.standing.wave as usize + opening, waves + opening)
                }
            },
            Figure::Lives => snapshot.standing.lives.unwrap_or(0).to_string(),
            Figure::Kills(seat) => snapshot.standing.kills[seat.index()].to_string(),
            Figure::Multiplier if snapshot.standing.combo == 0 => String::new(),
            Figure::Multiplier => format!("×{}", snapshot.standing.combo + 1),
            Figure::Countdown => {
                let left = snapshot.countdown.unwrap_or_default().as_seconds();
                let urgent = left <= URGENT;
                colour.set_if_neq(TextColor(if urgent { ALARM } else { TEXT }));
                place.set_if_neq(UiTransform::from_scale(Vec2::splat(
                    1.0 + f32::from(urgent) * 0.25 * left.fract().powi(3),
                )));
                if urgent { format!("{left:.1}") } else { format!("{:.0}", left.ceil()) }
            }
            Figure::Elapsed => format!(
                "{:04.1}",
                snapshot
                    .standing
                    .verdict
                    .map_or(snapshot.now, |verdict| verdict.decided)
                    .as_seconds()
            ),
            Figure::Enemies => snapshot.enemies().count().to_string(),
            Figure::Score => snapshot.standing.score.to_string(),
        };
        set_text(&mut text, words);
    }
}

fn show_weapons(stage: Res<Stage>, mut slots: Query<(&Slot, &mut Node)>) {
    for (&Slot(seat, slot), mut node) in &mut slots {
        show(&mut node, weapon(&stage.latest, seat, slot).is_some());
    }
}
