//! Aim indicators: the dotted arc of a lobbed shot to where it goes off, and the line of a straight
//! one through its banks.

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
    sim::{
        Flight, LayerMask, ShotTracer, SpatialQuery, Thing,
        vehicles::{line_of_fire, muzzle},
        yaw_of,
    },
};

/// Ticks of flight between two dots.
const DOT_SPACING: usize = 6;
/// Changes to the tuning within this many seconds count as one edit, as when a slider is dragged.
const EDIT_DEBOUNCE: f32 = 0.7;

/// Seconds for which the arc from before an edit stays.
const COMPARISON_TIME: f32 = 20.0;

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
    let strength = 0.22 * (COMPARISON_TIME - comparison.seconds_since_edit).clamp(0.0, 1.0);
    for pair in comparison.before.path.windows(2) {
        sprites.line(pair[0], pair[1], 0.07, SpriteStyle::additive(palette::TEXT, strength));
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

        draw_line_of_fire(&mut sprites, tank, aim, &view, collision.query());
        let Some(FireMode::Lob(shot, lob)) =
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
        let throw = lob.solve(muzzle(tank.position, tank.size), aim, tuning);
        let mut flight = throw.predict_among(shot, collision.query(), &view.latest.things, tuning);
        let hits_opponent = cut_at_opponent(&mut flight, tank, &view);
        draw_arc(&mut sprites, &flight, tank, palette::seat(seat), tuning);
        if let Some(&end) = flight.path.last() {
            let radius = shot.def(tuning).blast_radius();
            let hurts_thrower = end.distance(tank.position) < radius + tank.size.x / 2.0;
            let (colour, strength) = if hurts_thrower {
                (palette::ALARM, 1.0)
            } else if hits_opponent {
                (palette::GOLD, 0.2)
            } else {
                (palette::seat(seat), 0.16)
            };
            draw_blast_mark(&mut sprites, end, radius, colour, strength, collision.query());
        }
        if seat == view.local_seat() {
            comparison.latest = flight;
        }
    }
}

/// Ends `flight` where it first touches an opponent, as things stand. Returns whether it does.
fn cut_at_opponent(flight: &mut Flight, tank: &Thing, view: &ViewState) -> bool {
    let opponents: Vec<_> =
        view.interpolated.things.iter().filter(|thing| thing.opposes(tank)).collect();
    let touches = |at: &Vec3| {
        opponents.iter().any(|other| {
            other.position.distance(*at) < other.size.x / 2.0 + view.tuning.grenade.radius
        })
    };
    let hit = flight.path.iter().position(touches);
    if let Some(tick) = hit {
        flight.path.truncate(tick + 1);
    }
    hit.is_some()
}

/// A cross where the shot goes off, and a ring on the ground at the reach of its blast.
fn draw_blast_mark(
    sprites: &mut Sprites,
    at: Vec3,
    radius: f32,
    colour: Color,
    ring_strength: f32,
    spatial: SpatialQuery,
) {
    let style = SpriteStyle::additive(colour.lighter(0.1), 1.6);
    let (right, up) = sprites.camera_axes();
    let centre = at + right.cross(up) * 0.6;
    for arm in [right + up, right - up] {
        sprites.line(centre - arm * 0.26, centre + arm * 0.26, 0.09, style);
    }
    if let Some(ground) = spatial.raycast(at, at - Vec3::Y * radius, LayerMask::SCENERY) {
        sprites.decal(
            ground.point + Vec3::Y * 0.03,
            Vec3::Y,
            radius,
            SpriteStyle::additive(colour, ring_strength).ring(0.035),
        );
    }
}

/// The path of the second weapon's shot. It is white, unlike the arc, and turns gold when it would hit
/// something worth hitting. It is wider after each bank.
fn draw_line_of_fire(
    sprites: &mut Sprites,
    tank: &Thing,
    aim: Vec3,
    view: &ViewState,
    spatial: SpatialQuery,
) {
    let Some(slot) = tank.slot(1) else { return };
    let Some(tracer) =
        ShotTracer::new(tank, slot.weapon, &view.interpolated, spatial, &view.tuning)
    else {
        return;
    };
    let path =
        tracer.trace(line_of_fire(tank.position, tank.size, yaw_of(aim - tank.position), aim));
    let target = path.target.and_then(|id| view.interpolated.thing(id));
    let is_lit = target.is_some_and(|target| {
        target.opposes(tank) || matches!(target.kind, Kind::Barrel | Kind::Target)
    });

    let style = if is_lit {
        SpriteStyle::alpha(palette::GOLD, 0.95)
    } else {
        SpriteStyle::alpha(palette::TEXT, 0.4)
    };
    for (banks, pair) in (0u8..).zip(path.points.windows(2)) {
        let from = if banks == 0 { pair[0].move_towards(pair[1], tank.size.x) } else { pair[0] };
        let width = if is_lit { 0.09 } else { 0.06 } + 0.04 * f32::from(banks.min(2));
        sprites.line(from, pair[1], width, style);
        if banks > 0 {
            sprites.billboard(from, 0.2, style);
        }
    }
    if let Some(target) = target
        && is_lit
    {
        let style = SpriteStyle::additive(palette::GOLD, 1.4).ring(0.14);
        sprites.billboard(target.position, target.size.x * 0.85, style);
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
        let banks = flight
            .banks
            .iter()
            .take(tuning.grenade.ricochets as usize)
            .filter(|&&bank| bank <= tick)
            .count();
        let (radius, fade) = if banks > 0 {
            (0.15, 1.0)
        } else if tick < bounce {
            (0.12, 1.0)
        } else {
            (0.09, 0.7)
        };
        sprites.billboard(
            at,
            radius,
            SpriteStyle::alpha(palette::banked(colour.lighter(0.2), banks as u8), strength * fade)
                .feathered(0.35),
        );
    }

    if let Some(&at) = flight.path.get(bounce) {
        let ground = at - Vec3::Y * (tuning.grenade.radius - 0.06);
        sprites.decal(ground, Vec3::Y, 0.75, SpriteStyle::additive(colour, strength).ring(0.2));
    }
}
