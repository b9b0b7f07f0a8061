//! The level's name, aim and hint as it starts, and the 3-2-1 before a race.

use bevy::prelude::*;

use super::{Footer, Yields, strip};
use crate::{
    client::{
        Frame, Session, Stage,
        stage::Opened,
        ui::theme::{self, MARGIN, MUTED, column, heading, paragraph, row, set_text, show, text},
        view::palette::{PRIZE, TEXT},
    },
    data::level::{Category, Level, Mode},
    seconds,
};

/// Seconds into a round for which its name and "Go" are shown.
pub const NAME_TIME: f32 = 4.5;
const GO_TIME: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (rebuild.run_if(on_message::<Opened>), update).chain().in_set(Frame::Show),
    );
}

#[derive(Component)]
struct Banner;

#[derive(Component)]
struct Name;

#[derive(Component)]
struct Count;

fn rebuild(mut commands: Commands, session: Res<Session>, old: Query<Entity, With<Banner>>) {
    old.iter().for_each(|banner| commands.entity(banner).despawn());
    let level = &session.round.setup().level;
    let centred = || Node { align_items: AlignItems::Center, ..column(0.0) };
    commands.spawn((
        Banner,
        strip(percent(13), Val::Auto, centred()),
        children![(Count, heading("", 100.0, PRIZE), TextShadow::default())],
    ));
    commands.spawn((Banner, Footer, strip(Val::Auto, px(MARGIN + 42.0), default()))).with_children(
        |strip| {
            strip.spawn((Name, Yields, theme::panel(centred(), 9.0))).with_children(|panel| {
                panel.spawn(row(14.0)).with_children(|line| {
                    line.spawn(heading(theme::clipped(&level.name, 40), 22.0, TEXT));
                    line.spawn(text(objective(level), 17.0, PRIZE));
                });
                if let Some(hint) = &level.hint {
                    panel.spawn(paragraph(theme::clipped(hint, 240), 16.0, MUTED));
                }
            });
        },
    );
}

fn objective(level: &Level) -> &'static str {
    match (level.mode, level.category) {
        (Mode::Sandbox, _) => "Nothing to win or lose",
        (_, Category::Versus) => "Make the most kills",
        (Mode::Ball, Category::Endless) => "Pass gates to gain time",
        (_, Category::Endless) => "Last as long as you can",
        (Mode::Arena, _) => "Destroy every enemy",
        (Mode::Ball, _) => "Reach the yellow beacon",
        (Mode::Spacebox, _) => "Shoot every box",
        (Mode::Invaders, _) => "Shoot them before they land",
        (Mode::Skyline, _) => "Survive every wave",
    }
}

fn update(
    stage: Res<Stage>,
    session: Res<Session>,
    mut name: Single<&mut Node, With<Name>>,
    mut count: Single<&mut Text, With<Count>>,
) {
    let now = stage.latest.now;
    show(&mut name, now < seconds(NAME_TIME) && session.viewing.is_none());
    let racing = session.round.setup().level.mode == Mode::Ball;
    let go = if racing && now < seconds(GO_TIME) { "GO" } else { "" };
    set_text(&mut count, session.count_in().map_or(go.into(), |count| count.to_string()));
}
