//! The level's name, aim and hint as it starts, and the 3-2-1 before a race.

use crate::client::source::Driver;
use bevy::prelude::*;

use super::{FadesOverVehicles, Footer, strip};
use crate::{
    client::{
        common::FrameSet,
        source::{RoundChanged, ViewState},
        ui::{
            theme,
            theme::{MARGIN, MUTED, column, heading, paragraph, row, set_text, show, text},
        },
        view::palette::{PRIZE, TEXT},
    },
    seconds,
};

/// Seconds into a round for which its name and "Go" are shown.
pub(crate) const NAME_TIME: f32 = 4.5;
const GO_TIME: f32 = 0.5;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (rebuild.run_if(on_message::<RoundChanged>), update).chain().in_set(FrameSet::Show),
    );
}

#[derive(Component)]
struct NameLabel;

#[derive(Component)]
struct Count;

fn rebuild(mut commands: Commands, view: Res<ViewState>) {
    let level = &view.level;
    let centred = || Node { align_items: AlignItems::Center, ..column(0.0) };
    commands.spawn((
        view.scope(),
        strip(percent(13), Val::Auto, centred()),
        children![(Count, heading("", 100.0, PRIZE), TextShadow::default())],
    ));
    commands
        .spawn((view.scope(), Footer, strip(Val::Auto, px(MARGIN + 42.0), default())))
        .with_children(|strip| {
            strip
                .spawn((NameLabel, FadesOverVehicles, theme::panel(centred(), 9.0)))
                .with_children(|panel| {
                    panel.spawn(row(14.0)).with_children(|line| {
                        line.spawn(heading(theme::clipped(&level.name, 40), 22.0, TEXT));
                        line.spawn(text(view.mode.objective, 17.0, PRIZE));
                    });
                    if let Some(hint) = &level.hint {
                        panel.spawn(paragraph(theme::clipped(hint, 240), 16.0, MUTED));
                    }
                });
        });
}

fn update(
    view: Res<ViewState>,

    mut name: Single<&mut Node, With<NameLabel>>,
    mut count: Single<&mut Text, With<Count>>,
) {
    let now = view.latest.now;
    show(&mut name, now < seconds(NAME_TIME) && view.driver != Driver::Replay);

    let go = if view.mode.counts_in && now < seconds(GO_TIME) { "GO" } else { "" };
    set_text(&mut count, view.count_in.map_or(go.into(), |count| count.to_string()));
}
