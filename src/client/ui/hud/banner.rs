//! The level's name, objective and hint as it starts, and the 3-2-1 before a race.

use bevy::prelude::*;

use super::{FadesOverVehicles, Footer, strip};
use crate::{
    client::{
        common::FrameSet,
        source::{Driver, RoundChanged, ViewState},
        ui::theme::{self, MARGIN, MUTED, column, heading, paragraph, row, set_text, show, text},
        view::palette::{GOLD, TEXT},
    },
    seconds,
};

/// Seconds into a round for which the level's name is shown.
pub(crate) const NAME_SECONDS: f32 = 4.5;
/// The same for "GO".
const GO_SECONDS: f32 = 0.5;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (rebuild.run_if(on_message::<RoundChanged>), update).chain().in_set(FrameSet::Show),
    );
}

#[derive(Component)]
struct NamePanel;

#[derive(Component)]
struct CountInLabel;

fn rebuild(mut commands: Commands, view: Res<ViewState>) {
    let level = &view.level;
    let centred = || Node { align_items: AlignItems::Center, ..column(0.0) };
    commands.spawn((
        view.scope(),
        strip(percent(13), Val::Auto, centred()),
        children![(CountInLabel, heading("", 100.0, GOLD), TextShadow::default())],
    ));
    commands
        .spawn((view.scope(), Footer, strip(Val::Auto, px(MARGIN + 42.0), default())))
        .with_children(|strip| {
            strip
                .spawn((NamePanel, FadesOverVehicles, theme::panel(centred(), 9.0)))
                .with_children(|panel| {
                    panel.spawn(row(14.0)).with_children(|line| {
                        line.spawn(heading(theme::truncated(&level.name, 40), 22.0, TEXT));
                        line.spawn(text(view.mode.objective, 17.0, GOLD));
                    });
                    if let Some(hint) = &level.hint {
                        panel.spawn(paragraph(theme::truncated(hint, 240), 16.0, MUTED));
                    }
                });
        });
}

fn update(
    view: Res<ViewState>,
    mut name: Single<&mut Node, With<NamePanel>>,
    mut count: Single<&mut Text, With<CountInLabel>>,
) {
    let now = view.latest.now;
    show(&mut name, now < seconds(NAME_SECONDS) && view.driver != Driver::Replay);

    let go = if view.mode.has_count_in && now < seconds(GO_SECONDS) { "GO" } else { "" };
    set_text(&mut count, view.count_in.map_or(go.into(), |count| count.to_string()));
}
