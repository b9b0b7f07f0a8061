//! A replay's timeline, which the mouse can seek along, and its controls.

use std::fmt::Debug;

use bevy::prelude::*;

use super::theme::{self, ACCENT, MARGIN, WELL, column, heading, keycap, row, set_text, text};
use crate::{
    Ticks,
    client::{
        bindings::{Action, ControlScheme},
        common::{FrameSet, Screen},
        profile::Settings,
        source::{RoundSource, TimeControl},
        view::palette::TEXT,
    },
};

pub(crate) fn plugin(app: &mut App) {
    let needs_rebuild = state_changed::<Screen>.or_else(resource_changed::<ControlScheme>);
    app.add_observer(seek::<Press>).add_observer(seek::<Drag>).add_systems(
        Update,
        (rebuild.run_if(needs_rebuild), update)
            .chain()
            .run_if(in_state(Screen::Watching))
            .in_set(FrameSet::Show),
    );
}

#[derive(Component)]
struct Timeline;

#[derive(Component)]
struct SeekBar;

/// The filled part of the seek bar.
#[derive(Component)]
struct Played;

#[derive(Component)]
struct ClockLabel;

fn rebuild(
    mut commands: Commands,
    settings: Res<Settings>,
    scheme: Res<ControlScheme>,
    old: Query<Entity, With<Timeline>>,
) {
    for timeline in &old {
        commands.entity(timeline).despawn();
    }
    let edge = px(MARGIN);
    let node = Node {
        position_type: PositionType::Absolute,
        left: edge,
        right: edge,
        bottom: px(10),
        ..column(4.0)
    };
    let root = (Timeline, DespawnOnExit(Screen::Watching), theme::panel(node, 7.0));
    commands.spawn(root).with_children(|panel| {
        spawn_seek_bar(panel);
        spawn_prompts(panel, &settings, *scheme);
    });
}

fn spawn_seek_bar(panel: &mut ChildSpawnerCommands) {
    let bar = Node {
        flex_grow: 1.0,
        height: px(16),
        border_radius: BorderRadius::all(px(4)),
        ..default()
    };
    let played = (Played, Node { flex_grow: 0.0, ..bar.clone() }, BackgroundColor(ACCENT));
    let clock = (ClockLabel, heading("", 15.0, TEXT), Node { min_width: px(190), ..default() });
    let seek_bar = (SeekBar, bar, BackgroundColor(WELL), Pickable::default(), children![played]);
    panel.spawn((row(12.0), children![clock, seek_bar]));
}

fn spawn_prompts(panel: &mut ChildSpawnerCommands, settings: &Settings, scheme: ControlScheme) {
    let prompts: [(&[Action], _); _] = [
        (&[Action::Confirm], "Pause"),
        (&[Action::SeekBack, Action::SeekOn], "Seek"),
        (&[Action::StepBack, Action::StepOn], "Step"),
        (&[Action::Slower, Action::Faster], "Speed"),
        (&[Action::FreeCamera], "Free camera"),
        (&[Action::Pause], "Take over, keep or leave"),
    ];
    let node = Node {
        justify_content: JustifyContent::SpaceBetween,
        flex_wrap: FlexWrap::Wrap,
        ..row(8.0)
    };
    panel.spawn(node).with_children(|line| {
        for (actions, description) in prompts {
            let keys: Vec<_> =
                actions.iter().map(|&action| settings.bindings.label(action, scheme)).collect();
            line.spawn((
                row(6.0),
                children![keycap(keys.join(" ")), text(description, 14.0, TEXT)],
            ));
        }
    });
}

/// Seeks to where the bar is pressed or dragged.
fn seek<E: Reflect + Clone + Debug>(
    pointer: On<Pointer<E>>,
    bars: Query<(&ComputedNode, &UiGlobalTransform), With<SeekBar>>,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    mut source: ResMut<RoundSource>,
) {
    let Ok((bar, transform)) = bars.get(pointer.entity) else { return };
    let Some(viewer) = source.viewer() else { return };
    // The right button drags the free camera.
    if buttons.pressed(MouseButton::Right) {
        return;
    }
    let x = pointer.pointer_location.position.x * window.scale_factor();
    let fraction = (x - transform.translation.x) / bar.size().x + 0.5;
    let to = Ticks((fraction * viewer.length().0 as f32) as u32);
    source.seek(to);
}

fn update(
    source: Res<RoundSource>,
    time_control: Res<TimeControl>,
    mut played: Single<&mut Node, With<Played>>,
    mut clock: Single<&mut Text, With<ClockLabel>>,
) {
    let Some(viewer) = source.viewer() else { return };
    let now = viewer.now().as_seconds();
    let length = viewer.length().as_seconds();
    played.width = percent(100.0 * now / length.max(0.01));
    let speed =
        if time_control.paused { "paused".into() } else { format!("{}×", time_control.speed) };
    set_text(&mut clock, format!("{now:.2} / {length:.1} s   {speed}"));
}
