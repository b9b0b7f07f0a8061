//! The dotted arc that shows where a grenade would go, through its first bounce.

use crate::{
    client::source::{CollisionWorld, RoundScoped},
    data::Delivery,
};
use bevy::prelude::*;

use super::{palette, sprite_style::SpriteStyle, sprites::Sprites};
use crate::{
    Kind, Tuning,
    client::{
        common::{FrameSet, Screen},
        source::{Driver, PendingInputs, ViewState},
    },
    sim::{Flight, Thing, vehicles::muzzle},
};

/// Ticks of flight between two dots.
const DOT_SPACING: usize = 6;

pub(crate) fn plugin(app: &mut App) {
    app.init_round_resource::<Comparison>()
        .add_systems(Update, draw_arcs.run_if(in_state(Screen::Playing)).in_set(FrameSet::Show));
}

/// The local player's latest flight, and the one that it was before the tuning last changed.
#[derive(Resource)]
struct Comparison {
    tuning: Option<Tuning>,
    latest: Flight,
    before: Flight,
    /// Seconds since the last edit. A slider's drag is one edit, and not a hundred.
    calm: f32,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { tuning: None, latest: default(), before: default(), calm: f32::INFINITY }
    }
}

fn draw_arcs(
    time: Res<Time<Real>>,
    view: Res<ViewState>,

    pending: Res<PendingInputs>,
    collision: Res<CollisionWorld>,
    mut sprites: ResMut<Sprites>,
    mut comparison: ResMut<Comparison>,
) {
    let tuning = &view.tuning;

    comparison.calm += time.delta_secs();
    if comparison.tuning.as_ref() != Some(tuning)
        && comparison.tuning.replace(tuning.clone()).is_some()
    {
        if comparison.calm > 0.7 {
            comparison.before = comparison.latest.clone();
        }
        comparison.calm = 0.0;
    }
    for pair in comparison.before.path.windows(2) {
        sprites.line(pair[0], pair[1], 0.07, SpriteStyle::light(palette::TEXT, 0.22));
    }

    // With no pointer to show it, a pip shows which way the orb will fire.
    if let (Some(orb), Some(aim)) = (
        view.local_player().filter(|player| player.kind == Kind::Orb),
        pending.aim(view.local_seat()),
    ) {
        let way = (aim - orb.position).normalize_or_zero() * orb.size.x;
        sprites.streak(
            orb.position + way * 1.7,
            orb.position + way * 0.9,
            0.2,
            SpriteStyle::light(palette::TEXT, 1.2),
        );
    }
    for tank in view.interpolated.things.iter().filter(|thing| thing.cannon.is_some()) {
        let Some(seat) = tank.seat.filter(|seat| view.local_seats.contains(seat)) else {
            continue;
        };
        let aim = if view.driver == Driver::People {
            pending.aim(seat)
        } else {
            view.commands[seat.index()].aim()
        };
        let Some(aim) = aim.filter(|_| view.latest.match_state.verdict.is_none()) else { continue };
        let Some(Delivery::Lob(_, lob)) = tank.slot(0).map(|slot| slot.weapon.def(tuning).delivery)
        else {
            sprites.flat(
                aim,
                Vec3::Y,
                0.5,
                SpriteStyle::light(palette::seat(seat), 1.0).ring(0.25),
            );
            continue;
        };
        let flight = lob
            .solve(muzzle(tank.position, tank.size), aim, tuning)
            .predict(collision.query(), tuning);
        draw(&mut sprites, &flight, tank, palette::seat(seat), tuning);
        if seat == view.local_seat() {
            comparison.latest = flight;
        }
    }
}

fn draw(sprites: &mut Sprites, flight: &Flight, tank: &Thing, colour: Color, tuning: &Tuning) {
    let loaded = tank.slot(0).is_some_and(|slot| slot.loaded >= 1.0);
    let strength = if loaded { 1.0 } else { 0.45 };
    let bounce = flight.bounce.unwrap_or(usize::MAX);
    for (tick, &at) in flight
        .path
        .iter()
        .enumerate()
        .step_by(DOT_SPACING)
        .filter(|(_, at)| at.distance(tank.position) > tank.size.x)
    {
        let (radius, fade) = if tick < bounce { (0.12, 1.0) } else { (0.09, 0.6) };
        sprites.facing(
            at,
            radius,
            SpriteStyle::cover(colour.lighter(0.2), strength * fade).edged(0.35),
        );
    }
    if let Some(&at) = flight.path.get(bounce) {
        let ground = at - Vec3::Y * (tuning.grenade.radius - 0.06);
        sprites.flat(ground, Vec3::Y, 0.75, SpriteStyle::light(colour, strength).ring(0.2));
    }
}
