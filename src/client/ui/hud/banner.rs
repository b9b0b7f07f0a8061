//! The level's name and hint as it starts, and the 3-2-1 before a race.

use bevy::prelude::*;

use super::{Footer, strip};
use crate::{
    client::{
        Frame, Session, Stage,
        stage::Opened,
        ui::theme::{self, MARGIN, MUTED, column, heading, paragraph, set_text, show},
        view::palette::{PRIZE, TEXT},
    },
    data::level::Mode,
    seconds,
};

/// Seconds into a round for which its name and "Go" are shown.
const NAME_TIME: f32 = 4.5;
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
        strip(percent(24), Val::Auto, centred()),
        children![(Count, heading("", 120.0, PRIZE), TextShadow::default())],
    ));
    commands.spawn((Banner, Footer, strip(Val::Auto, px(MARGIN + 48.0), default()))).with_children(
        |strip| {
            strip.spawn((Name, theme::panel(centred(), 9.0))).with_children(|panel| {
                panel.spawn(heading(theme::clipped(&level.name, 60), 22.0, TEXT));
                if let Some(hint) = &level.hint {
                    panel.spawn(paragraph(theme::clipped(hint, 240), 16.0, MUTED));
                }
            });
        },
    );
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
