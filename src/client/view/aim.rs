//! The dotted arc that shows where a grenade would go, through its first bounce.

use bevy::prelude::*;

use super::{ink::Ink, palette, sprites::Sprites};
use crate::{
    Kind, Tuning,
    client::{Driver, Frame, Screen, Session, Stage, input::Wishes},
    data::Weapon,
    sim::{Flight, Lob, Seat, Thing, vehicles::muzzle},
};

/// Ticks of flight between two dots.
const DOT_SPACING: usize = 6;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw_arcs.run_if(in_state(Screen::Playing)).in_set(Frame::Show));
}

/// Player one's latest flight, and the one that it was before the tuning last changed.
#[derive(Default)]
struct Comparison {
    round: u32,
    tuning: Option<Tuning>,
    latest: Flight,
    before: Flight,
    /// Seconds since the last edit. A slider's drag is one edit, and not a hundred.
    calm: f32,
}

fn draw_arcs(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    session: Res<Session>,
    wishes: Res<Wishes>,
    mut sprites: ResMut<Sprites>,
    mut comparison: Local<Comparison>,
) {
    let tuning = session.round.tuning();
    if comparison.round != stage.serial {
        *comparison = Comparison { round: stage.serial, calm: f32::INFINITY, ..default() };
    }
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
        sprites.line(pair[0], pair[1], 0.07, Ink::light(palette::TEXT, 0.22));
    }

    // With no pointer to show it, a pip shows which way the orb will fire.
    if let (Some(orb), Some(aim)) =
        (stage.hero().filter(|hero| hero.kind == Kind::Orb), wishes.aim(Seat::One))
    {
        let way = (aim - orb.position).normalize_or_zero() * orb.size.x;
        sprites.streak(
            orb.position + way * 1.7,
            orb.position + way * 0.9,
            0.2,
            Ink::light(palette::TEXT, 1.2),
        );
    }
    for tank in stage.shown.things.iter().filter(|thing| thing.cannon.is_some()) {
        let Some(seat) = tank.seat.filter(|seat| seat.index() < session.round.setup().players)
        else {
            continue;
        };
        let aim = if session.driver == Driver::People {
            wishes.aim(seat)
        } else {
            session.commands[seat.index()].aim()
        };
        let Some(aim) = aim.filter(|_| stage.latest.standing.verdict.is_none()) else { continue };
        if tank.slot(0).is_some_and(|slot| slot.weapon == Weapon::Mine) {
            sprites.flat(aim, Vec3::Y, 0.5, Ink::light(palette::seat(seat), 1.0).ring(0.25));
            continue;
        }
        let flight = Lob::grenade(tuning)
            .solve(muzzle(tank.position, tank.size), aim, tuning)
            .predict(session.round.probe(), tuning);
        draw(&mut sprites, &flight, tank, palette::seat(seat), tuning);
        if seat.index() == 0 {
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
        sprites.facing(at, radius, Ink::cover(colour.lighter(0.2), strength * fade).edged(0.35));
    }
    if let Some(&at) = flight.path.get(bounce) {
        let ground = at - Vec3::Y * (tuning.grenade.radius - 0.06);
        sprites.flat(ground, Vec3::Y, 0.75, Ink::light(colour, strength).ring(0.2));
    }
}
