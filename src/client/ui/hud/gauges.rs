//! Health, weapons, objective and score.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::strip;
use crate::{
    Kind,
    client::{
        Frame, Session, Stage,
        stage::Opened,
        ui::theme::{
            self, MARGIN, MUTED, bar, caption, column, heading, row, set_text, show, text,
        },
        view::palette::{self, ALARM, FIRE, TEXT},
    },
    data::level::Mode,
    sim::{Seat, Snapshot},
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
    Enemies,
    Score,
}

#[derive(Component)]
struct Weapons(Seat);

fn rebuild(
    mut commands: Commands,
    stage: Res<Stage>,
    session: Res<Session>,
    old: Query<Entity, With<Gauges>>,
) {
    old.iter().for_each(|gauges| commands.entity(gauges).despawn());
    let mode = session.round.setup().level.mode;
    let seats: Vec<_> = Seat::iter().filter(|&seat| stage.latest.player(seat).is_some()).collect();
    let spread = Node {
        justify_content: JustifyContent::SpaceBetween,
        align_items: AlignItems::Start,
        ..default()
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
            for &seat in &seats {
                player_panel(left, seat, mode, if seats.len() > 1 { 84.0 } else { 170.0 });
            }
        });
        let figure = |name, figure, size| {
            (
                theme::panel(row(12.0), 7.0),
                children![caption(name), (heading("", size, TEXT), figure)],
            )
        };
        if stage.latest.countdown.is_some() {
            top.spawn(figure("Time", Figure::Countdown, 36.0));
        }
        top.spawn(wing(JustifyContent::End)).with_children(|right| {
            if mode == Mode::Arena {
                right.spawn(figure("Enemies", Figure::Enemies, 24.0));
            }
            if mode != Mode::Sandbox {
                right.spawn(figure("Score", Figure::Score, 24.0));
            }
        });
    });
}

fn player_panel(parent: &mut ChildSpawnerCommands, seat: Seat, mode: Mode, width: f32) {
    let (name, level, colour) = match mode {
        Mode::Ball => ("Damage", Level::Damage(seat), FIRE),
        _ => ("Health", Level::Health(seat), palette::seat(seat)),
    };
    parent.spawn(theme::panel(column(4.0), 8.0)).with_children(|panel| {
        panel.spawn(row(10.0)).with_children(|line| {
            if width > 100.0 {
                line.spawn(caption(name));
            }
            line.spawn(bar(vec2(width, 14.0), colour, level));
            line.spawn((
                heading("", 18.0, TEXT),
                Figure::Level(level),
                Node { min_width: px(38), ..default() },
            ));
        });
        let slots = Node { flex_wrap: FlexWrap::Wrap, max_width: px(width * 1.75), ..row(14.0) };
        panel.spawn((Weapons(seat), slots)).with_children(|slots| {
            for slot in 0..2 {
                let name = (text("", 14.0, MUTED), Figure::Weapon(seat, slot));
                slots.spawn((
                    row(7.0),
                    children![name, bar(vec2(48.0, 6.0), TEXT, Level::Reload(seat, slot))],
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
            Self::Reload(seat, slot) => snapshot
                .player(seat)
                .and_then(|player| player.cannon)
                .map_or(0.0, |cannon| cannon.loaded[slot]),
        }
    }
}

fn fill_bars(stage: Res<Stage>, mut bars: Query<(&Level, &mut Node)>) {
    for (level, node) in &mut bars {
        node.map_unchanged(|node| &mut node.width)
            .set_if_neq(percent(level.share(&stage.latest) * 100.0));
    }
}

fn write_figures(
    stage: Res<Stage>,
    mut figures: Query<(&Figure, &mut Text, &mut TextColor, &mut UiTransform)>,
) {
    let snapshot = &stage.latest;
    for (figure, mut text, mut colour, mut place) in &mut figures {
        let words = match *figure {
            Figure::Level(level @ Level::Damage(_)) => {
                format!("{:.0}%", (level.share(snapshot) * 100.0).floor())
            }
            Figure::Level(level) => format!("{:.0}", (level.share(snapshot) * 100.0).ceil()),
            Figure::Weapon(seat, slot) => {
                let weapons = snapshot
                    .player(seat)
                    .and_then(|player| player.cannon)
                    .map(|cannon| [cannon.weapons.primary, cannon.weapons.secondary]);
                weapons.map_or("", |weapons| Kind::Shot(weapons[slot]).name()).to_uppercase()
            }
            Figure::Countdown => {
                let left = snapshot.countdown.unwrap_or_default().as_seconds();
                let urgent = left <= URGENT;
                colour.set_if_neq(TextColor(if urgent { ALARM } else { TEXT }));
                place.set_if_neq(UiTransform::from_scale(Vec2::splat(
                    1.0 + f32::from(urgent) * 0.25 * left.fract().powi(3),
                )));
                if urgent { format!("{left:.1}") } else { format!("{:.0}", left.ceil()) }
            }
            Figure::Enemies => snapshot.enemies().count().to_string(),
            Figure::Score => snapshot.standing.score.to_string(),
        };
        set_text(&mut text, words);
    }
}

fn show_weapons(stage: Res<Stage>, mut rows: Query<(&Weapons, &mut Node)>) {
    for (weapons, mut node) in &mut rows {
        show(
            &mut node,
            stage.latest.player(weapons.0).is_some_and(|player| player.cannon.is_some()),
        );
    }
}
