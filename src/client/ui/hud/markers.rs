//! Words pinned to places in the world: points as they are earned, and the way to the goal.

use bevy::prelude::*;

use super::Hud;
use crate::{
    Kind,
    client::{
        Frame, Session, Stage,
        camera::Lens,
        stage::{Happened, Opened},
        ui::theme::{self, heading, row, set_text, show},
        view::palette::{ENERGY, FIRE, MEND, PRIZE, ZENITH},
        viewer::Ghost,
    },
    data::Pickup,
    sim::{Event, Feat},
};

const POPUP_LIFE: f32 = 1.1;
const MAX_POPUPS: usize = 12;
/// The goal's pointer keeps within this part of the picture, from its middle.
const POINTER_FIELD: Vec2 = Vec2::new(0.45, 0.33);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_pointer)
        .add_systems(Update, (pop_up, float, point_at_goal).chain().in_set(Frame::Show));
}

#[derive(Component)]
struct Popup {
    /// Where it is; with none, it stays over player one.
    at: Option<Vec3>,
    age: f32,
    /// Words that come up together are stacked.
    line: f32,
}

#[derive(Component)]
struct GoalPointer;

#[derive(Component)]
struct Needle;

#[derive(Component)]
struct Distance;

/// A node of no size, on which its children are centred.
fn pin() -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        width: px(0),
        height: px(0),
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    (Hud, node)
}

fn pop_up(
    mut commands: Commands,
    mut happened: MessageReader<Happened>,
    session: Res<Session>,
    stage: Res<Stage>,
    ghost: Res<Ghost>,
    popups: Query<(), With<Popup>>,
) {
    let tuning = session.round.tuning();
    let words = |event: &Happened| {
        Some(match **event {
            Event::Scored { points, at, .. } if points > 0 => {
                (format!("+{points}"), PRIZE, Some(at))
            }
            Event::PickedUp { pickup: Pickup::Time, .. } => {
                (format!("+{} s", tuning.pickup.time), PRIZE, None)
            }
            Event::PickedUp { pickup, at, .. } => {
                (Kind::Pickup(pickup).name().to_uppercase(), PRIZE, Some(at))
            }
            Event::Feat { feat, at, .. } => {
                let name = match feat {
                    Feat::BankShot => "BANK SHOT".into(),
                    Feat::Chain => "CHAIN REACTION".into(),
                    Feat::RingOut => "RING OUT".into(),
                    Feat::MultiKill(2) => "DOUBLE KILL".into(),
                    Feat::MultiKill(count) => format!("{count} AT ONCE"),
                    Feat::Streak(count) => format!("{count} IN A ROW"),
                };
                (name, ENERGY, Some(at))
            }
            Event::Wave { number }
                if !session.round.setup().level.mode.is_arcade() || number > 1 =>
            {
                ("INCOMING".into(), FIRE, None)
            }
            Event::Reached { kind: Kind::Checkpoint, id, .. } => {
                match ghost.gap(id, stage.latest.now) {
                    Some(gap) if gap > 0.0 => (format!("{gap:.2} s behind"), FIRE, None),
                    Some(gap) => (format!("{:.2} s ahead", gap.abs()), MEND, None),
                    None => ("CHECKPOINT".into(), ENERGY, None),
                }
            }
            Event::Reached { kind: Kind::Gate, .. } => {
                (format!("+{} s", tuning.course.gate_time), PRIZE, None)
            }
            Event::Hit { kind: Kind::Ball, damage, .. } if damage >= 0.5 => {
                (format!("{damage:.0} damage"), FIRE, None)
            }
            _ => return None,
        })
    };
    let wanted: Vec<_> = happened.read().filter_map(words).collect();
    for (line, (words, colour, at)) in
        wanted.into_iter().take(MAX_POPUPS.saturating_sub(popups.count())).enumerate()
    {
        let shadow = TextShadow { offset: Vec2::splat(2.0), color: ZENITH };
        commands.spawn((
            Popup { at, age: 0.0, line: line as f32 },
            pin(),
            children![(heading(words, 22.0, colour), shadow)],
        ));
    }
}

fn float(
    mut commands: Commands,
    time: Res<Time>,
    lens: Res<Lens>,
    stage: Res<Stage>,
    scale: Res<UiScale>,
    mut opened: MessageReader<Opened>,
    mut popups: Query<(Entity, &mut Popup, &mut UiTransform)>,
) {
    let fresh = opened.read().count() > 0;
    for (entity, mut popup, mut place) in &mut popups {
        popup.age += time.delta_secs() / POPUP_LIFE;
        let pixel =
            popup.at.or(stage.hero().map(|hero| hero.position)).and_then(|at| lens.project(at));
        match pixel.filter(|_| popup.age < 1.0 && !fresh) {
            Some(pixel) => {
                let at = pixel / scale.0
                    - Vec2::Y * (46.0 + 24.0 * popup.line + 40.0 * popup.age.sqrt());
                place.translation = Val2::px(at.x, at.y);
                place.scale =
                    Vec2::splat((0.5 + popup.age * 6.0).min(1.0).min((1.0 - popup.age) * 6.0));
            }
            None => commands.entity(entity).despawn(),
        }
    }
}

fn spawn_pointer(mut commands: Commands) {
    // Two sides of a square, which make an arrowhead when it is turned.
    let chevron = Node {
        width: px(14),
        height: px(14),
        flex_shrink: 0.0,
        border: UiRect { top: px(4), right: px(4), ..default() },
        ..default()
    };
    let contents =
        children![(Needle, chevron, BorderColor::all(PRIZE)), (Distance, heading("", 15.0, PRIZE))];
    commands.spawn((
        GoalPointer,
        pin(),
        children![(theme::panel(Node { flex_shrink: 0.0, ..row(8.0) }, 6.0), contents)],
    ));
}

fn point_at_goal(
    lens: Res<Lens>,
    stage: Res<Stage>,
    scale: Res<UiScale>,
    pointer: Single<(&mut Node, &mut UiTransform), With<GoalPointer>>,
    mut needle: Single<&mut UiTransform, (With<Needle>, Without<GoalPointer>)>,
    mut distance: Single<&mut Text, With<Distance>>,
) {
    let (mut node, mut place) = pointer.into_inner();
    let on_screen = |at| {
        lens.project(at)
            .is_some_and(|pixel| Rect::from_corners(Vec2::ZERO, lens.size).contains(pixel))
    };
    let next_gate = stage.shown.all(Kind::Gate).find(|gate| gate.spent == 0.0);
    let goal = stage
        .shown
        .all(Kind::Goal)
        .next()
        .or(next_gate)
        .filter(|goal| !on_screen(goal.position) && stage.latest.standing.verdict.is_none());
    let both = goal.zip(stage.hero());
    show(&mut node, both.is_some());
    let Some((goal, hero)) = both else { return };
    // As on a map: ahead is up, and behind is down.
    let offset = (goal.position - hero.position).xz();
    let way = vec2(
        offset.dot(lens.ground_direction(Vec2::X)),
        -offset.dot(lens.ground_direction(Vec2::Y)),
    )
    .normalize_or(Vec2::Y);
    let at =
        (lens.size / 2.0 + way * (POINTER_FIELD * lens.size / way.abs()).min_element()) / scale.0;
    place.translation = Val2::px(at.x, at.y);
    needle.rotation = Rot2::radians(way.to_angle() + std::f32::consts::FRAC_PI_4);
    set_text(
        &mut distance,
        format!("{} {:.0} m", goal.kind.name().to_uppercase(), offset.length()),
    );
}
