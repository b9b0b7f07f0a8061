//! A replay's timeline, which the mouse can seek along, and its controls.

use bevy::{prelude::*, ui::RelativeCursorPosition};

use super::theme::{self, ACCENT, MARGIN, WELL, column, heading, keycap, row, set_text, text};
use crate::{
    Ticks,
    client::{
        Frame, Pace, Screen, Session,
        input::{Action, Scheme},
        profile::Settings,
        view::palette::TEXT,
    },
};

pub fn plugin(app: &mut App) {
    let outdated = state_changed::<Screen>.or_else(resource_changed::<Scheme>);
    app.add_systems(Update, (rebuild.run_if(outdated), seek, update).chain().before(Frame::Flow));
}

#[derive(Component)]
struct Timeline;

#[derive(Component)]
struct Rail;

#[derive(Component)]
struct Played;

#[derive(Component)]
struct Clock;

fn rebuild(
    mut commands: Commands,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    scheme: Res<Scheme>,
    old: Query<Entity, With<Timeline>>,
) {
    old.iter().for_each(|timeline| commands.entity(timeline).despawn());
    if *screen != Screen::Watching {
        return;
    }
    let edge = px(MARGIN);
    let node = Node {
        position_type: PositionType::Absolute,
        left: edge,
        right: edge,
        bottom: px(10),
        ..column(4.0)
    };
    commands.spawn((Timeline, theme::panel(node, 7.0))).with_children(|panel| {
        let rail = Node {
            flex_grow: 1.0,
            height: px(16),
            border_radius: BorderRadius::all(px(4)),
            ..default()
        };
        let played = (Played, Node { flex_grow: 0.0, ..rail.clone() }, BackgroundColor(ACCENT));
        let clock = (Clock, heading("", 15.0, TEXT), Node { min_width: px(190), ..default() });
        panel.spawn((
            row(12.0),
            children![
                clock,
                (
                    Rail,
                    rail,
                    BackgroundColor(WELL),
                    RelativeCursorPosition::default(),
                    children![played]
                )
            ],
        ));
        let prompts: [(&[Action], _); _] = [
            (&[Action::Confirm], "Pause"),
            (&[Action::SeekBack, Action::SeekOn], "Seek"),
            (&[Action::StepBack, Action::StepOn], "Step"),
            (&[Action::Slower, Action::Faster], "Speed"),
            (&[Action::FreeCamera], "Free camera"),
            (&[Action::Pause], "Take over, keep or leave"),
        ];
        panel
            .spawn(Node {
                justify_content: JustifyContent::SpaceBetween,
                flex_wrap: FlexWrap::Wrap,
                ..row(8.0)
            })
            .with_children(|line| {
                for (actions, what) in prompts {
                    let keys: Vec<_> = actions
                        .iter()
                        .map(|&action| settings.bindings.label(action, *scheme))
                        .collect();
                    line.spawn((
                        row(6.0),
                        children![keycap(keys.join(" ")), text(what, 14.0, TEXT)],
                    ));
                }
            });
    });
}

fn seek(
    buttons: Res<ButtonInput<MouseButton>>,
    rail: Single<&RelativeCursorPosition, With<Rail>>,
    mut session: ResMut<Session>,
    mut dragging: Local<bool>,
) {
    let clicked = buttons.just_pressed(MouseButton::Left) && rail.cursor_over();
    *dragging = clicked || *dragging && buttons.pressed(MouseButton::Left);
    if let (true, Some(at), Some(viewing)) = (*dragging, rail.normalized, &session.viewing) {
        let to = Ticks(((at.x + 0.5) * viewing.length().0 as f32) as u32);
        session.seek(to);
    }
}

fn update(
    session: Res<Session>,
    pace: Res<Pace>,
    mut played: Single<&mut Node, With<Played>>,
    mut clock: Single<&mut Text, With<Clock>>,
) {
    let Some((now, length)) = session
        .viewing
        .as_ref()
        .map(|viewing| (viewing.now().as_seconds(), viewing.length().as_seconds()))
    else {
        return;
    };
    played.width = percent(100.0 * now / length.max(0.01));
    let speed = if pace.held { "paused".into() } else { format!("{}×", pace.speed) };
    set_text(&mut clock, format!("{now:.2} / {length:.1} s   {speed}"));
}
