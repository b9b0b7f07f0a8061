//! What moving and damaged things leave behind: trails, track marks, smoke and sparks.

use std::collections::BTreeMap;

use bevy::prelude::*;
use rand::RngExt;

use super::{
    marks::Marks,
    particles::{Form, Particle, Particles},
};
use crate::{
    Kind,
    client::{
        Session, Stage,
        view::{
            ink::Ink,
            palette::{self, FIRE, FLAME, RUBBER},
            sprites::LIFT,
        },
    },
    data::Shot,
    sim::{Id, Layers, Probe, Thing},
};

/// Metres between the prints of a track, and between the pieces of a trail.
const STRIDE: f32 = 0.36;
/// A thing that has come further than this in a frame was moved, and leaves nothing on the way.
const LEAP: f32 = 4.0;
/// A faster ball leaves a trail.
const TRAIL_SPEED: f32 = 17.0;

/// Where each thing last left something.
#[derive(Resource, Default)]
pub struct Wakes(BTreeMap<Id, Vec3>);

pub fn leave(
    time: Res<Time>,
    stage: Res<Stage>,
    session: Res<Session>,
    mut wakes: ResMut<Wakes>,
    mut particles: ResMut<Particles>,
    mut marks: ResMut<Marks>,
) {
    wakes.0.retain(|&id, _| stage.shown.thing(id).is_some());
    for thing in stage.shown.things.iter().filter(|thing| {
        thing.side.is_some() || thing.burning || matches!(thing.kind, Kind::Shot(_))
    }) {
        let at = thing.position;
        let damage = thing.health.map_or(0.0, |health| 1.0 - health.share());
        if particles.dice.random::<f32>() < (damage - 0.4) * 22.0 * time.delta_secs() {
            particles.scatter(1, |way, vary| match thing.kind {
                Kind::Ball | Kind::Orb | Kind::Flyer(_) => Particle::new(
                    Form::Spark,
                    at + way * 0.3,
                    0.4 * vary,
                    [0.04, 0.02],
                    Ink::light(FIRE, 3.0),
                )
                .moving(
                    thing.velocity * 0.7 + way * 4.0 + Vec3::Y * 3.0,
                    1.0,
                    14.0,
                ),
                _ => Particle::new(
                    Form::Puff,
                    at + Vec3::Y * 0.4,
                    0.9 * vary,
                    [0.1, 0.4],
                    Ink::cover(RUBBER.lighter(0.02), 0.8),
                )
                .moving(way * 0.5 + Vec3::Y * 2.0, 0.5, 0.0),
            });
        }

        if thing.burning && particles.dice.random::<f32>() < 16.0 * time.delta_secs() {
            particles.scatter(1, |way, vary| {
                let ink = Ink::light(FLAME, 1.6).edged(0.8);
                Particle::new(
                    Form::Facing,
                    at + (way * 0.35 + Vec3::Y * 0.3) * thing.size,
                    0.5 * vary,
                    [0.45, 0.15],
                    ink,
                )
                .cooling(Ink::light(palette::ALARM, 1.2))
                .moving(Vec3::Y * 2.0, 0.0, -5.0)
            });
        }

        let last = wakes.0.entry(thing.id).or_insert(at);
        let travelled = last.distance(at);
        if travelled > LEAP {
            *last = at;
        } else if travelled > STRIDE {
            let trail = |life, width, strength| {
                Particle::new(
                    Form::Line(*last),
                    at,
                    life,
                    [width, width * 0.3],
                    Ink::light(palette::side(thing.side), strength),
                )
            };
            match thing.kind {
                Kind::Shot(
                    Shot::Grenade | Shot::Cluster | Shot::Sticky | Shot::Bomb | Shot::Shell,
                ) => particles.add(trail(0.3, 0.2, 0.9)),
                Kind::Ball if thing.velocity.length() > TRAIL_SPEED => {
                    particles.add(trail(0.25, thing.size.x * 0.4, 0.5))
                }
                Kind::Orb => particles.add(trail(0.45, thing.size.x * 0.45, 0.45)),
                Kind::Tank | Kind::Enemy(_) if thing.ground.is_some() => {
                    print_treads(thing, *last, session.round.probe(), &mut marks)
                }
                _ => {}
            }
            *last = at;
        }
    }
}

fn print_treads(tank: &Thing, from: Vec3, probe: Probe, marks: &mut Marks) {
    let prints = (from.distance(tank.position) / STRIDE) as u8;
    for (print, side) in (0..prints).flat_map(|print| [(print, -1.0), (print, 1.0)]) {
        let right = tank.rotation * Vec3::X * tank.size.x;
        let over =
            tank.position.lerp(from, f32::from(print) / f32::from(prints)) + right * side * 0.41;
        if let Some(hit) =
            probe.fixed_only().ray(over, over - Vec3::Y * tank.size.y * 0.7, Layers::SCENERY)
        {
            let across = right.reject_from_normalized(hit.normal) * 0.125;
            let along = hit.normal.cross(across) * 0.45;
            marks.tread(
                [across + along, along - across, -across - along, across - along]
                    .map(|offset| hit.point + hit.normal * LIFT + offset),
            );
        }
    }
}
