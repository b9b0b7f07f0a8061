//! The measures of a grenade's throw, taken from its position and velocity after each tick.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::Serialize;

use super::{TIME_LIMIT, start_on_floor};
use crate::{
    Command, Kind, Tuning,
    data::Shot,
    round::Play,
    sim::{DT, Seat, SimEvent, Thing, Ticks, vehicles::muzzle},
};

/// How far off a throw can be aimed, in metres.
pub const DISTANCE_RANGE: RangeInclusive<f32> = 0.1..=1000.0;

/// A lower hop than this, in metres, is no bounce.
const MIN_BOUNCE_HEIGHT: f32 = 0.001;
/// A surface whose normal points less far up than this is a side, and no floor.
const MIN_FLOOR_NORMAL: f32 = 0.7;
/// It is at rest once it has been slower than this, in metres a second, for [`REST_TICKS`].
const REST_SPEED: f32 = 0.01;
/// Long enough not to be the moment in which backspin turns it round.
const REST_TICKS: Ticks = Ticks(30);

/// What a throw did, in metres and seconds. Heights are of the grenade's underside, over the floor
/// that the thrower stood on. What never happened is `None`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct ThrowMeasures {
    /// Its greatest height before it first touched anything.
    pub apex: Option<f32>,
    /// How far from the thrower that was.
    pub first_contact: Option<f32>,
    /// How long after the throw that was.
    pub contact_time: Option<f32>,
    /// The height of its first bounce.
    pub bounce_height: Option<f32>,
    /// That height over the apex.
    pub bounce_ratio: Option<f32>,
    /// How far past its first contact it came to rest. Negative if it came back.
    pub rest_distance: Option<f32>,
    /// How long after the throw it came to rest.
    pub rest_time: Option<f32>,
    /// Its distance along the throw and its height, at the start and after each tick.
    #[serde(skip)]
    pub path: Vec<Vec2>,
}

impl ThrowMeasures {
    /// A sentence that says so, if under `tuning` the grenade goes off before it rests.
    pub fn fuse_note(&self, tuning: &Tuning) -> Option<String> {
        let fuse = tuning.grenade.fuse;
        self.rest_time
            .is_none_or(|time| time > fuse)
            .then(|| format!("In play it goes off before it rests: grenade.fuse is {fuse} s."))
    }
}

/// Has a tank throw a grenade at a point `distance` metres off on a level floor, and follows it
/// until it rests, whatever the fuse. A throw goes no further than `grenade.range`.
pub fn throw(tuning: &Tuning, distance: f32) -> ThrowMeasures {
    let mut tuning = tuning.clone();
    tuning.grenade.fuse = TIME_LIMIT;
    let mut round = start_on_floor(&tuning, Kind::Tank, tuning.tank.radius);
    let distance = distance.max(*DISTANCE_RANGE.start()).min(*DISTANCE_RANGE.end());
    // The cannon starts out along -Z, and so fires at once.
    round.step(&[Command::fire().aiming(Vec3::NEG_Z * distance)]);

    let snapshot = round.snapshot();
    let Some(grenade) = snapshot.all(Kind::Shot(Shot::Grenade)).next() else { return default() };
    let entity = round.entity_of(grenade.id).expect("it is in the snapshot");
    let mut meter = ThrowMeter::new(&round.get(Seat::One), grenade);
    while let Some(grenade) = Thing::of(round.world(), entity)
        && meter.measures.rest_time.is_none()
    {
        meter.record(&grenade, round.events());
        round.step(&[]);
    }
    meter.measures
}

/// Measures one throw as it goes.
#[derive(Debug, Clone)]
pub(crate) struct ThrowMeter {
    pub measures: ThrowMeasures,
    /// Whether it struck the side of something before its first bounce peaked, and so has none.
    pub has_hit_side: bool,
    /// On the floor under the thrower.
    origin: Vec3,
    direction: Vec2,
    age: Ticks,
    /// Its underside from `origin`, and its velocity, a tick ago.
    position: Vec3,
    velocity: Vec3,
    /// The greatest height of this arc.
    highest: f32,
    /// Where it was last heading for the thrower's floor. It meets that between two ticks.
    landing: Option<Landing>,
    /// How far along the throw its first contact was.
    contact: Option<f32>,
    has_bounce_peaked: bool,
    last_moved: Ticks,
}

#[derive(Debug, Clone, Copy)]
struct Landing {
    time: f32,
    point: Vec2,
}

impl ThrowMeter {
    /// `grenade` is as it was at the end of the tick in which `tank` threw it.
    pub(crate) fn new(tank: &Thing, grenade: &Thing) -> Self {
        let height = muzzle(tank.position, tank.size).y - grenade.size.y / 2.0 - tank.foot().y;
        Self {
            measures: ThrowMeasures { path: vec![vec2(0.0, height)], ..default() },
            has_hit_side: false,
            origin: tank.foot(),
            direction: grenade.velocity.xz().normalize_or(Vec2::NEG_Y),
            age: Ticks(0),
            position: Vec3::Y * height,
            velocity: grenade.velocity,
            highest: height,
            landing: None,
            contact: None,
            has_bounce_peaked: false,
            last_moved: Ticks(0),
        }
    }

    /// Call it after each tick, from that of the throw on.
    pub(crate) fn record(&mut self, grenade: &Thing, events: &[SimEvent]) {
        if self.measures.rest_time.is_some() {
            return;
        }
        let position = grenade.foot() - self.origin;
        let along = position.xz().dot(self.direction);
        let is_side_hit = |event: &SimEvent| matches!(*event, SimEvent::Bounced { id, normal, .. } if id == grenade.id && normal.y.abs() < MIN_FLOOR_NORMAL);
        self.has_hit_side |= !self.has_bounce_peaked && events.iter().any(is_side_hit);
        match self.contact {
            None if self.has_touched(grenade, events) => self.record_contact(),
            None => {
                self.highest = self.highest.max(position.y);
                if grenade.velocity.y <= 0.0 {
                    self.measures.apex = Some(self.highest);
                }
                if grenade.velocity.y < 0.0 && position.y > MIN_BOUNCE_HEIGHT {
                    let delay = position.y / -grenade.velocity.y;
                    let time = self.age.as_seconds() + DT + delay;
                    self.landing =
                        Some(Landing { time, point: (position + grenade.velocity * delay).xz() });
                }
            }
            Some(_) => self.record_bounce(position.y, grenade.velocity.y),
        }

        self.age = self.age + Ticks(1);
        // A resting body's velocity keeps a residue from the solver, so compare positions instead.
        if position.distance(self.position) > REST_SPEED * DT {
            self.last_moved = self.age;
        }
        if let Some(contact) = self.contact
            && self.age - self.last_moved >= REST_TICKS
        {
            self.measures.rest_distance = Some(along - contact);
            self.measures.rest_time = Some(self.last_moved.as_seconds());
        }
        self.measures.path.push(vec2(along, position.y));
        self.position = position;
        self.velocity = grenade.velocity;
    }

    fn has_touched(&self, grenade: &Thing, events: &[SimEvent]) -> bool {
        // A gentle landing sends no event, but it too stops the fall.
        let has_landed = self.velocity.y < 0.0 && grenade.velocity.y > self.velocity.y / 2.0;
        has_landed
            || events
                .iter()
                .any(|event| matches!(*event, SimEvent::Bounced { id, .. } if id == grenade.id))
    }

    fn record_contact(&mut self) {
        let Landing { time, point } = match self.landing {
            Some(landing) if (landing.time - self.age.as_seconds()).abs() < 2.0 * DT => landing,
            _ => Landing { time: self.age.as_seconds(), point: self.position.xz() },
        };
        self.measures.apex = Some(self.highest);
        self.measures.first_contact = Some(point.length());
        self.measures.contact_time = Some(time);
        self.contact = Some(point.dot(self.direction));
        self.highest = f32::MIN;
    }

    fn record_bounce(&mut self, height: f32, upward_speed: f32) {
        if self.has_bounce_peaked || self.has_hit_side {
            return;
        }
        self.highest = self.highest.max(height).max(self.position.y);
        self.has_bounce_peaked = upward_speed <= 0.0 || height <= self.position.y;
        if self.has_bounce_peaked && self.highest > MIN_BOUNCE_HEIGHT {
            let apex = self.measures.apex.filter(|&apex| apex > 0.0);
            self.measures.bounce_height = Some(self.highest);
            self.measures.bounce_ratio = apex.map(|apex| self.highest / apex);
        }
    }
}
