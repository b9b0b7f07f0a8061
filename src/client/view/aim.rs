//! Aim indicators: the dotted arc of a grenade's predicted flight, through its first bounce, and
//! the markers for other weapons.

use super::sprites::SpriteSet;
use bevy::prelude::*;

use super::{palette, sprite_style::SpriteStyle, sprites::Sprites};
use crate::{
    Kind, Tuning,
    client::{
        common::Screen,
        source::{CollisionWorld, Driver, PendingInputs, RoundScoped, ViewState},
    },
    data::FireMode,
    sim::{Flight, Thing, vehicles::muzzle},
};

/// Ticks of flight between two dots.
const DOT_SPACING: usize = 6;
/// Changes to the tuning within this many seconds count as one edit, as when a slider is dragged.
const EDIT_DEBOUNCE: f32 = 0.7;

pub(crate) fn plugin(app: &mut App) {
    app.init_round_resource::<ArcComparison>()
        .add_systems(Update, draw_aim.run_if(in_state(Screen::Playing)).in_set(SpriteSet::Aim));
}

/// The local player's latest predicted flight, and the one from before the last edit to the tuning.
#[derive(Resource)]
struct ArcComparison {
    tuning: Option<Tuning>,
    latest: Flight,
    before: Flight,
    seconds_since_edit: f32,
}

impl Default for ArcComparison {
    fn default() -> Self {
        Self {
            tuning: None,
            latest: default(),
            before: default(),
            seconds_since_edit: f32::INFINITY,
        }
    }
}

impl ArcComparison {
    fn track_tuning(&mut self, tuning: &Tuning, delta_secs: f32) {
        self.seconds_since_edit += delta_secs;
        if self.tuning.as_ref() == Some(tuning) {
            return;
        }

        // The first tuning that is seen is not an edit.
        if self.tuning.is_some() {
            if self.seconds_since_edit > EDIT_DEBOUNCE {
                self.before = self.latest.clone();
            }
            self.seconds_since_edit = 0.0;
        }
        self.tuning = Some(tuning.clone());
    }
}

fn draw_aim(
    time: Res<Time<Real>>,
    view: Res<ViewState>,
    pending: Res<PendingInputs>,
    collision: Res<CollisionWorld>,
    mut sprites: ResMut<Sprites>,
    mut comparison: ResMut<ArcComparison>,
) {
    let tuning = &view.tuning;

    comparison.track_tuning(tuning, time.delta_secs());
    for pair in comparison.before.path.windows(2) {
        sprites.line(pair[0], pair[1], 0.07, SpriteStyle::additive(palette::TEXT, 0.22));
    }

    // With no pointer to show it, a short streak shows which way the orb will fire.
    if let Some(orb) = view.local_player()
        && orb.kind == Kind::Orb
        && let Some(aim) = pending.aim(view.local_seat())
    {
        let offset = (aim - orb.position).normalize_or_zero() * orb.size.x;
        let style = SpriteStyle::additive(palette::TEXT, 1.2);
        sprites.streak(orb.position + offset * 1.7, orb.position + offset * 0.9, 0.2, style);
    }

    if view.latest.match_state.verdict.is_some() {
        return;
    }
    for tank in view.interpolated.things.iter().filter(|thing| thing.cannon.is_some()) {
        let Some(seat) = tank.seat.filter(|seat| view.local_seats.contains(seat)) else {
            continue;
        };
        let aim = if view.driver == Driver::Human {
            pending.aim(seat)
        } else {
            view.commands[seat.index()].aim()
        };
        let Some(aim) = aim else { continue };

        let Some(FireMode::Lob(_, lob)) =
            tank.slot(0).map(|slot| slot.weapon.def(tuning).fire_mode)
        else {
            sprites.decal(
                aim,
                Vec3::Y,
                0.5,
                SpriteStyle::additive(palette::seat(seat), 1.0).ring(0.25),
            );
            continue;
        };
        let flight = lob
            .solve(muzzle(tank.position, tank.size), aim, tuning)
            .predict(collision.query(), tuning);
        draw_arc(&mut sprites, &flight, tank, palette::seat(seat), tuning);
        if seat == view.local_seat() {
            comparison.latest = flight;
        }
    }
}

fn draw_arc(sprites: &mut Sprites, flight: &Flight, tank: &Thing, colour: Color, tuning: &Tuning) {
    let loaded = tank.slot(0).is_some_and(|slot| slot.loaded >= 1.0);
    let strength = if loaded { 1.0 } else { 0.45 };
    let bounce = flight.bounce.unwrap_or(usize::MAX);

    for (tick, &at) in flight.path.iter().enumerate().step_by(DOT_SPACING) {
        if at.distance(tank.position) <= tank.size.x {
            continue;
        }
        let (radius, fade) = if tick < bounce { (0.12, 1.0) } else { (0.09, 0.6) };
        sprites.billboard(
            at,
            radius,
            SpriteStyle::alpha(colour.lighter(0.2), strength * fade).feathered(0.35),
        );
    }

    if let Some(&at) = flight.path.get(bounce) {
        let ground = at - Vec3::Y * (tuning.grenade.radius - 0.06);
        sprites.decal(ground, Vec3::Y, 0.75, SpriteStyle::additive(colour, strength).ring(0.2));
    }
}
