//! Words that rise from where something happened: points, feats, pickups.

use bevy::prelude::*;

use super::pin;
use crate::{
    Kind,
    client::{
        Frame, Session, Stage,
        camera::Lens,
        stage::{Happened, Opened},
        ui::theme::heading,
        view::palette::{ENERGY, FIRE, MEND, PRIZE, TEXT, ZENITH},
        viewer::Ghost,
    },
    data::Pickup,
    sim::{Event, Feat},
};

const POPUP_LIFE: f32 = 1.1;
const MAX_POPUPS: usize = 12;
/// About the room that one letter takes.
const LETTER: Vec2 = Vec2::new(15.0, 24.0);
/// Words start no higher than this, so that they rise clear of the gauges.
const HEADROOM: f32 = 120.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (pop_up, float).chain().in_set(Frame::Show));
}

#[derive(Component)]
struct Popup {
    /// Where it is; with none, it stays over player one.
    at: Option<Vec3>,
    age: f32,
    width: f32,
    /// How many lines it has moved down to keep clear of others.
    line: f32,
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
                (format!("{damage:.0} damage"), TEXT, None)
            }
            _ => return None,
        })
    };
    let room = MAX_POPUPS.saturating_sub(popups.count());
    let wanted: Vec<_> = happened.read().filter_map(words).collect();
    for (words, colour, at) in wanted.into_iter().take(room) {
        let shadow = TextShadow { offset: Vec2::splat(2.0), color: ZENITH };
        commands.spawn((
            Popup { at, age: 0.0, width: words.len() as f32 * LETTER.x, line: 0.0 },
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
    let mut oldest_first: Vec<_> = popups.iter_mut().collect();
    oldest_first.sort_by(|a, b| b.1.age.total_cmp(&a.1.age));
    let mut taken: Vec<Rect> = Vec::new();
    for (entity, mut popup, mut place) in oldest_first {
        popup.age += time.delta_secs() / POPUP_LIFE;
        let point = popup.at.or(stage.hero().map(|hero| hero.position));
        let Some(pixel) =
            point.and_then(|at| lens.project(at)).filter(|_| popup.age < 1.0 && !fresh)
        else {
            commands.entity(entity).despawn();
            continue;
        };
        let start = (pixel / scale.0 - Vec2::Y * 60.0).max(vec2(f32::MIN, HEADROOM));
        let room = |popup: &Popup| {
            let rise = 40.0 * popup.age.sqrt() - LETTER.y * popup.line;
            Rect::from_center_size(start - Vec2::Y * rise, vec2(popup.width, LETTER.y - 3.0))
        };
        while taken.iter().any(|other| !other.intersect(room(&popup)).is_empty()) {
            popup.line += 0.25;
        }
        taken.push(room(&popup));
        let at = room(&popup).center();
        place.translation = Val2::px(at.x, at.y);
        place.scale = Vec2::splat((0.5 + popup.age * 6.0).min(1.0).min((1.0 - popup.age) * 6.0));
    }
}
