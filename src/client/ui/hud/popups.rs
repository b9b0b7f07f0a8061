//! Floating text that rises from where something happened: points, feats, pickups.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::anchor;
use crate::{
    Kind,
    client::{
        camera::CameraRig,
        common::{
            FrameSet,
            labels::{hit_percent, pickup_name},
        },
        profile::Ghost,
        source::{SimEventMessage, ViewState},
        ui::theme::{PANEL, SHADOW, heading},
        view::palette::{ENERGY, FIRE, GOLD, HEAL, TEXT},
    },
    data::Pickup,
    sim::{Cause, Feat, KillMethod, Seat, SimEvent, mechanics::Health},
};

const POPUP_SECONDS: f32 = 1.1;
const MAX_POPUPS: usize = 12;
/// Roughly the size of one letter.
const LETTER_SIZE: Vec2 = Vec2::new(16.0, 28.0);
/// Popups start at least this far from the top, so that they stay clear of the gauges as they rise.
const TOP_MARGIN: f32 = 135.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn_popups, animate_popups).chain().in_set(FrameSet::Show));
}

/// Where a popup starts.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    At(Vec3),
    /// Under the gauges, clear of the way ahead.
    Top,
}

#[derive(Component)]
struct Popup {
    text: String,
    origin: Origin,
    /// From 0 to 1 over its lifetime.
    age: f32,
    /// How many lines it has moved down to keep clear of others.
    lines_down: f32,
}

/// A popup that is yet to be spawned.
struct PopupRequest {
    text: String,
    colour: Color,
    origin: Origin,
}

fn spawn_popups(
    mut commands: Commands,
    mut events: MessageReader<SimEventMessage>,
    view: Res<ViewState>,
    ghost: Res<Ghost>,
    popups: Query<&Popup>,
) {
    let mut shown: Vec<_> = popups.iter().map(|popup| popup.text.clone()).collect();
    let events: Vec<_> = events.read().collect();
    let for_events = events.iter().filter_map(|event| event_popup(event, &view, &ghost));
    let for_damage = Seat::iter().filter_map(|seat| ball_damage_popup(seat, &events, &view));
    for PopupRequest { text, colour, origin } in for_events.chain(for_damage) {
        // Points and damage may repeat, but a chain reaction is announced once.
        let may_repeat = text.starts_with('+') || text.ends_with("DAMAGE");
        if shown.len() >= MAX_POPUPS || (!may_repeat && shown.contains(&text)) {
            continue;
        }

        let origin = if view.mode.hud.popups_at_top { Origin::Top } else { origin };
        let label = (heading(&text, 22.0, colour), SHADOW);
        // It must be legible even over a fireball of its own colour, or a sun.
        let background = if colour == FIRE || origin == Origin::Top { PANEL } else { Color::NONE };
        let node = Node {
            padding: UiRect::horizontal(px(8)),
            border_radius: BorderRadius::all(px(7)),
            flex_shrink: 0.0,
            ..default()
        };
        shown.push(text.clone());
        commands.spawn((
            Popup { text, origin, age: 0.0, lines_down: 0.0 },
            anchor(),
            view.scope(),
            children![(node, BackgroundColor(background), children![label])],
        ));
    }
}

fn event_popup(event: &SimEventMessage, view: &ViewState, ghost: &Ghost) -> Option<PopupRequest> {
    let tuning = &view.tuning;
    let (text, colour, origin) = match **event {
        SimEvent::Scored { points, at, .. } if points > 0 => {
            (format!("+{points}"), GOLD, Origin::At(at))
        }
        SimEvent::PickedUp { pickup: Pickup::Time, .. } => {
            (format!("+{} s", tuning.pickup.time), GOLD, Origin::Top)
        }
        SimEvent::PickedUp { pickup, at, .. } => {
            (pickup_name(pickup).to_uppercase(), GOLD, Origin::At(at))
        }
        SimEvent::Feat { feat, at, .. } => {
            let name = match feat {
                // These are called out for the kill itself, in a match too.
                Feat::BankShot | Feat::Chain | Feat::RingOut | Feat::Impact => return None,
                Feat::MultiKill(2) => "DOUBLE KILL".into(),
                Feat::MultiKill(count) => format!("{count} AT ONCE"),
                Feat::Streak(count) => format!("{count} IN A ROW"),
            };
            (name, ENERGY, Origin::At(at))
        }
        SimEvent::Wave { number } if !view.level.mode.is_arcade() || number > 1 => {
            ("INCOMING".into(), FIRE, Origin::Top)
        }
        SimEvent::Reached { kind: Kind::Checkpoint, id, .. } => match ghost.gap(id, event.tick) {
            Some(gap) if gap > 0.0 => (format!("{gap:.2} s behind"), FIRE, Origin::Top),
            Some(gap) => (format!("{:.2} s ahead", gap.abs()), HEAL, Origin::Top),
            None => ("CHECKPOINT".into(), ENERGY, Origin::Top),
        },
        SimEvent::Reached { kind: Kind::Gate, .. } => {
            (format!("+{} s", tuning.course.gate_time), GOLD, Origin::Top)
        }
        SimEvent::Destroyed { seat: Some(_), at, .. } if view.level.mode.is_arcade() => {
            ("LIFE LOST".into(), FIRE, Origin::At(at))
        }
        SimEvent::Destroyed { kind, seat, at, cause, attribution, .. }
            if kind.is_vehicle() && attribution.seat.is_some() && attribution.seat != seat =>
        {
            let (name, colour) = match KillMethod::of(cause, attribution) {
                // Nearly every arcade kill is direct.
                KillMethod::Direct if view.level.mode.is_arcade() => return None,
                KillMethod::Direct => ("DIRECT HIT", TEXT),
                KillMethod::Bank if attribution.banks > 1 => ("DOUBLE BANK", ENERGY),
                KillMethod::Bank => ("BANK SHOT", ENERGY),
                KillMethod::Chain => ("CHAIN REACTION", ENERGY),
                KillMethod::Impact => ("CRUSHED", ENERGY),
                KillMethod::Fall => ("RING OUT", ENERGY),
            };
            (name.into(), colour, Origin::At(at))
        }
        SimEvent::Hit {
            kind,
            seat,
            at,
            cause: Cause::Impact(Kind::Shot(shot)) | Cause::Blast(Kind::Shot(shot)),
            attribution,
            ..
        } if kind.is_vehicle()
            && attribution.banks > 0
            && attribution.links == 0
            && view.is_local(attribution.seat)
            && attribution.seat != seat =>
        {
            let strength =
                attribution.bank_strength(shot.def(tuning).projectile()?.banking(), tuning);
            (format!("DAMAGE ×{}", (strength * 100.0).round() / 100.0), ENERGY, Origin::At(at))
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
    };
    Some(PopupRequest { text, colour, origin })
}

/// One popup for all the damage that a ball took in this frame.
fn ball_damage_popup(
    seat: Seat,
    events: &[&SimEventMessage],
    view: &ViewState,
) -> Option<PopupRequest> {
    let mut taken = 0.0;
    let mut fell = false;
    for message in events {
        if let SimEvent::Hit { kind: Kind::Ball, seat: victim, damage, cause, .. } = message.event
            && victim == Some(seat)
        {
            taken += damage;
            fell |= cause == Cause::Fall;
        }
    }

    let shattered = Health { left: 0.0, full: view.tuning.ball.health };
    let after = view.latest.player(seat).and_then(|ball| ball.health).unwrap_or(shattered);
    let percent = hit_percent(taken, after);
    (percent > 0).then(|| PopupRequest {
        text: format!("{}{percent}% DAMAGE", if fell { "FELL: " } else { "" }),
        colour: FIRE,
        origin: Origin::Top,
    })
}

fn animate_popups(
    mut commands: Commands,
    time: Res<Time>,
    rig: Res<CameraRig>,
    scale: Res<UiScale>,
    mut popups: Query<(Entity, &mut Popup, &mut UiTransform)>,
) {
    let mut oldest_first: Vec<_> = popups.iter_mut().collect();
    oldest_first.sort_by(|(_, a, _), (_, b, _)| b.age.total_cmp(&a.age));
    let mut occupied: Vec<Rect> = Vec::new();
    for (entity, mut popup, mut transform) in oldest_first {
        popup.age += time.delta_secs() / POPUP_SECONDS;
        let pixel = match popup.origin {
            Origin::At(point) => rig.project(point),
            Origin::Top => Some(vec2(rig.size.x * (1.0 - rig.covered_fraction) / 2.0, 0.0)),
        };
        let pixel = match pixel {
            Some(pixel) if popup.age < 1.0 => pixel,
            _ => {
                commands.entity(entity).despawn();
                continue;
            }
        };

        let width = popup.text.len() as f32 * LETTER_SIZE.x;
        let start = (pixel / scale.0 - Vec2::Y * 60.0)
            .min(rig.size / scale.0 - width / 2.0 * Vec2::X)
            .max(vec2(width / 2.0, TOP_MARGIN));
        let area = |popup: &Popup| {
            let rise = 40.0 * popup.age.sqrt() - LETTER_SIZE.y * popup.lines_down;
            Rect::from_center_size(start - Vec2::Y * rise, vec2(width, LETTER_SIZE.y - 3.0))
        };
        while occupied.iter().any(|other| !other.intersect(area(&popup)).is_empty()) {
            popup.lines_down += 0.25;
        }
        occupied.push(area(&popup));

        let at = area(&popup).center();
        transform.translation = Val2::px(at.x, at.y);
        transform.scale =
            Vec2::splat((0.5 + popup.age * 6.0).min(1.0).min((1.0 - popup.age) * 6.0));
    }
}
