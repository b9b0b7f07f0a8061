//! Words that rise from where something happened: points, feats, pickups.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::pin;
use crate::{
    Kind, Tuning,
    client::{
        camera::CameraRig,
        common::{
            FrameSet,
            labels::{hit_percent, pickup_name},
        },
        profile::Ghost,
        source::{SimEventMessage, ViewState},
        ui::theme::{PANEL, SHADOW, heading},
        view::palette::{ENERGY, FIRE, MEND, PRIZE},
    },
    data::Pickup,
    sim::{Cause, Feat, Seat, SimEvent, mechanics::Health},
};

const POPUP_LIFE: f32 = 1.1;
const MAX_POPUPS: usize = 12;
/// About the room that one letter takes.
const LETTER: Vec2 = Vec2::new(16.0, 28.0);
/// Words start no higher than this, so that they rise clear of the gauges.
const HEADROOM: f32 = 135.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (pop_up, float).chain().in_set(FrameSet::Show));
}

/// Where words start from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    At(Vec3),
    /// Under the gauges, clear of the way ahead.
    Top,
}

#[derive(Component)]
struct Popup {
    words: String,
    origin: Origin,
    age: f32,
    /// How many lines it has moved down to keep clear of others.
    line: f32,
}

fn pop_up(
    mut commands: Commands,
    mut happened: MessageReader<SimEventMessage>,

    view: Res<ViewState>,
    ghost: Res<Ghost>,
    popups: Query<&Popup>,
) {
    let tuning = &view.tuning;
    let words = |event: &SimEventMessage| {
        Some(match **event {
            SimEvent::Scored { points, at, .. } if points > 0 => {
                (format!("+{points}"), PRIZE, Origin::At(at))
            }
            SimEvent::PickedUp { pickup: Pickup::Time, .. } => {
                (format!("+{} s", tuning.pickup.time), PRIZE, Origin::Top)
            }
            SimEvent::PickedUp { pickup, at, .. } => {
                (pickup_name(pickup).to_uppercase(), PRIZE, Origin::At(at))
            }
            SimEvent::Feat { feat, at, .. } => {
                let name = match feat {
                    Feat::BankShot => "BANK SHOT".into(),
                    Feat::Chain => "CHAIN REACTION".into(),
                    Feat::RingOut => "RING OUT".into(),
                    Feat::MultiKill(2) => "DOUBLE KILL".into(),
                    Feat::MultiKill(count) => format!("{count} AT ONCE"),
                    Feat::Streak(count) => format!("{count} IN A ROW"),
                };
                (name, ENERGY, Origin::At(at))
            }
            SimEvent::Wave { number } if !view.level.mode.is_arcade() || number > 1 => {
                ("INCOMING".into(), FIRE, Origin::Top)
            }
            SimEvent::Reached { kind: Kind::Checkpoint, id, .. } => match ghost.gap(id, event.tick)
            {
                Some(gap) if gap > 0.0 => (format!("{gap:.2} s behind"), FIRE, Origin::Top),
                Some(gap) => (format!("{:.2} s ahead", gap.abs()), MEND, Origin::Top),
                None => ("CHECKPOINT".into(), ENERGY, Origin::Top),
            },
            SimEvent::Reached { kind: Kind::Gate, .. } => {
                (format!("+{} s", tuning.course.gate_time), PRIZE, Origin::Top)
            }
            SimEvent::Destroyed { seat: Some(_), at, .. } if view.level.mode.is_arcade() => {
                ("LIFE LOST".into(), FIRE, Origin::At(at))
            }
            SimEvent::Hit {
                seat: seat @ Some(_),
                damage,
                cause: Cause::Blast(_),
                attribution,
                at,
                ..
            } if attribution.seat == seat && damage >= 1.0 => {
                ("OWN BLAST".into(), FIRE, Origin::At(at))
            }
            _ => return None,
        })
    };
    let mut shown: Vec<_> = popups.iter().map(|popup| popup.words.clone()).collect();
    let happened: Vec<_> = happened.read().collect();
    let damage = Seat::iter().filter_map(|seat| ball_damage(seat, &happened, &view, tuning));
    let damage = damage.map(|words| (words, FIRE, Origin::Top));
    for (words, colour, origin) in happened.iter().copied().filter_map(words).chain(damage) {
        // Points and damage may repeat, but a chain reaction is announced once.
        let repeats = words.starts_with('+') || words.ends_with("DAMAGE");
        if shown.len() < MAX_POPUPS && (repeats || !shown.contains(&words)) {
            let origin = if view.mode.hud.popups_at_top { Origin::Top } else { origin };
            let label = (heading(&words, 22.0, colour), SHADOW);
            // It must be read even over a fireball of its own colour, or a sun.
            let ground = BackgroundColor(if colour == FIRE || origin == Origin::Top {
                PANEL
            } else {
                Color::NONE
            });
            let plate = Node {
                padding: UiRect::horizontal(px(8)),
                border_radius: BorderRadius::all(px(7)),
                flex_shrink: 0.0,
                ..default()
            };
            shown.push(words.clone());
            commands.spawn((
                Popup { words, origin, age: 0.0, line: 0.0 },
                pin(),
                view.scope(),
                children![(plate, ground, children![label])],
            ));
        }
    }
}

/// What this frame's hits have added to a ball's gauge.
fn ball_damage(
    seat: Seat,
    events: &[&SimEventMessage],
    view: &ViewState,
    tuning: &Tuning,
) -> Option<String> {
    let (mut taken, mut fell) = (0.0, false);
    for happened in events {
        if let SimEvent::Hit { kind: Kind::Ball, seat: victim, damage, cause, .. } = happened.event
            && victim == Some(seat)
        {
            taken += damage;
            fell |= cause == Cause::Fall;
        }
    }
    let shattered = Health { left: 0.0, full: tuning.ball.health };
    let after = view.latest.player(seat).and_then(|ball| ball.health).unwrap_or(shattered);
    let percent = hit_percent(taken, after);
    (percent > 0).then(|| format!("{}{percent}% DAMAGE", if fell { "FELL: " } else { "" }))
}

fn float(
    mut commands: Commands,
    time: Res<Time>,
    rig: Res<CameraRig>,
    scale: Res<UiScale>,

    mut popups: Query<(Entity, &mut Popup, &mut UiTransform)>,
) {
    let mut oldest_first: Vec<_> = popups.iter_mut().collect();
    oldest_first.sort_by(|a, b| b.1.age.total_cmp(&a.1.age));
    let mut taken: Vec<Rect> = Vec::new();
    for (entity, mut popup, mut place) in oldest_first {
        popup.age += time.delta_secs() / POPUP_LIFE;
        let pixel = match popup.origin {
            Origin::At(point) => rig.project(point),
            Origin::Top => Some(vec2(rig.size.x * (1.0 - rig.covered) / 2.0, 0.0)),
        };
        let Some(pixel) = pixel.filter(|_| popup.age < 1.0) else {
            commands.entity(entity).despawn();
            continue;
        };
        let width = popup.words.len() as f32 * LETTER.x;
        let start = (pixel / scale.0 - Vec2::Y * 60.0)
            .min(rig.size / scale.0 - width / 2.0 * Vec2::X)
            .max(vec2(width / 2.0, HEADROOM));
        let room = |popup: &Popup| {
            let rise = 40.0 * popup.age.sqrt() - LETTER.y * popup.line;
            Rect::from_center_size(start - Vec2::Y * rise, vec2(width, LETTER.y - 3.0))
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
