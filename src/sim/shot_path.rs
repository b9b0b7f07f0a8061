//! Predicts the path of a straight shot through its banks, for the aim line and for bots.

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::{
        query::{ShapeCastOptions, cast_shapes},
        shape::Ball,
    },
    prelude::Collider,
    rapier::prelude::Pose,
};

use super::{
    CollisionLayer, DT, Id, LayerMask, Snapshot, SpatialQuery, Thing, archetypes::collider_of,
    physics::refined_normal, vehicles::muzzle,
};
use crate::data::{FireMode, Kind, Volley, Weapon, tuning::Tuning};

/// A shot looks this much further than it flies in a tick, so that Rapier never finds the wall first.
pub(super) const BANK_MARGIN: f32 = 0.08;
/// A shot turns this far short of the wall, so that its next sweep does not start in it.
const WALL_GAP: f32 = 0.002;

/// Where a shot turns, when its sweep from `from` meets a wall after `distance`.
pub(super) fn banked_position(from: Vec3, direction: Vec3, distance: f32) -> Vec3 {
    from + direction * (distance - WALL_GAP).max(0.0)
}

/// Where a straight shot will go.
#[derive(Debug, Clone, Default)]
pub struct ShotPath {
    /// Its start, each place where it banks, and its end.
    pub points: Vec<Vec3>,
    /// The thing that can be hurt, or the switch, that it ends on.
    pub target: Option<Id>,
}

impl ShotPath {
    /// How often it banks.
    pub fn banks(&self) -> usize {
        self.points.len().saturating_sub(2)
    }
}

/// Traces the shots that one tank could fire in the next tick. What follows a motion is met where it
/// will be by then, and everything else where it is now.
pub struct ShotTracer<'a> {
    spatial: SpatialQuery<'a>,
    volley: Volley,
    origin: Vec3,
    /// Seconds into the round.
    now: f32,
    radius: f32,
    lifetime: f32,
    ricochets: u32,
    /// The things that the shot does not pass through.
    solids: Vec<&'a Thing>,
    tuning: &'a Tuning,
}

/// The first thing in a shot's way.
struct Obstruction<'a> {
    distance: f32,
    normal: Vec3,
    /// `None` for static geometry.
    thing: Option<&'a Thing>,
}

impl<'a> ShotTracer<'a> {
    /// `None` unless `weapon` fires straight shots.
    pub fn new(
        tank: &Thing,
        weapon: Weapon,
        snapshot: &'a Snapshot,
        spatial: SpatialQuery<'a>,
        tuning: &'a Tuning,
    ) -> Option<Self> {
        let FireMode::Straight(volley) = weapon.def(tuning).fire_mode else { return None };
        let def = volley.shot.def(tuning);
        let layer = CollisionLayer::of_kind(Kind::Shot(volley.shot), tank.side);
        let range = volley.speed * def.lifetime;
        let is_in_the_way = |thing: &&Thing| {
            thing.layer().collides_with(layer)
                && (thing.mover.is_some()
                    || thing.position.distance(tank.position) < range + thing.size.length())
        };
        Some(Self {
            spatial: spatial.fixed_only(),
            volley,
            origin: muzzle(tank.position, tank.size),
            now: snapshot.now.as_seconds(),
            radius: def.radius(),
            lifetime: def.lifetime,
            ricochets: def.projectile()?.banking().ricochets,
            solids: snapshot.things.iter().filter(is_in_the_way).collect(),
            tuning,
        })
    }

    /// Whether its shots bank at all.
    pub(crate) fn can_bank(&self) -> bool {
        self.ricochets > 0
    }

    /// The path of a shot from a cannon that points in `direction`.
    pub fn trace(&self, direction: Vec3) -> ShotPath {
        let step = self.volley.speed * DT;
        let mut path = ShotPath { points: vec![self.origin], target: None };
        let (mut from, mut direction) = (self.origin, self.volley.direction(direction));
        let mut elapsed = 0.0;
        loop {
            let range = (self.lifetime - elapsed).max(0.0) * self.volley.speed;
            let Some(Obstruction { distance, normal, thing }) =
                self.sweep(from, direction, range, elapsed)
            else {
                path.points.push(from + direction * range);
                return path;
            };
            from = banked_position(from, direction, distance);
            path.points.push(from);

            let stops = |thing: &&Thing| thing.health.is_some() || thing.kind.is_switch();
            path.target = thing.filter(stops).map(|thing| thing.id);
            if path.target.is_some() || path.banks() >= self.ricochets as usize {
                return path;
            }
            direction = direction.reflect(normal);
            elapsed += ((distance - BANK_MARGIN) / step).max(0.0).floor() * DT;
        }
    }

    /// The first thing that static geometry or a solid puts in the way, for a shot that leaves `from`
    /// this many seconds from now.
    fn sweep(
        &self,
        from: Vec3,
        direction: Vec3,
        range: f32,
        elapsed: f32,
    ) -> Option<Obstruction<'a>> {
        let wall = self.spatial.sphere_cast(
            from,
            from + direction * range,
            self.radius,
            LayerMask::SCENERY,
        );
        let mut nearest =
            wall.map(|hit| Obstruction { distance: hit.distance, normal: hit.normal, thing: None });
        for &thing in &self.solids {
            // The query finds fixed things too, but does not say which, so a tie goes to the thing.
            let reach = nearest.as_ref().map_or(range, |nearest| nearest.distance + WALL_GAP);
            if let Some(found) = self.sweep_thing(thing, from, direction, reach, elapsed) {
                nearest = Some(found);
            }
        }
        nearest
    }

    fn sweep_thing(
        &self,
        thing: &'a Thing,
        from: Vec3,
        direction: Vec3,
        range: f32,
        elapsed: f32,
    ) -> Option<Obstruction<'a>> {
        // The stretch of the line that is inside the sphere which the thing cannot leave.
        let travel = thing.mover.map_or(0.0, |mover| mover.motion.travel.length());
        let bound = thing.size.length() / 2.0 + travel + self.radius;
        let along = (thing.position - from).dot(direction);
        let (enter, leave) = ((along - bound).max(0.0), (along + bound).min(range));
        if enter > leave || (from + direction * along).distance(thing.position) > bound {
            return None;
        }

        let (collider, _) = collider_of(thing.kind, thing.size, self.tuning);
        let found = |start: f32, (distance, normal): (f32, Vec3)| {
            (start + distance <= range).then_some(Obstruction {
                distance: start + distance,
                normal,
                thing: Some(thing),
            })
        };
        let Some(mover) = thing.mover else {
            return found(0.0, self.cast(&collider, thing.pose(), from, direction, range)?);
        };

        // The real shot is swept once a tick, against the pose of that tick.
        let step = self.volley.speed * DT;
        for tick in ((enter - BANK_MARGIN) / step) as u32..=(leave / step) as u32 {
            let start = tick as f32 * step;
            let pose = mover.pose(self.now + elapsed + tick as f32 * DT);
            if let Some(hit) =
                self.cast(&collider, pose, from + direction * start, direction, step + BANK_MARGIN)
            {
                return found(start, hit);
            }
        }
        None
    }

    /// The distance to `collider` and its normal there, unless the shot is moving away from it.
    fn cast(
        &self,
        collider: &Collider,
        pose: Isometry3d,
        from: Vec3,
        direction: Vec3,
        range: f32,
    ) -> Option<(f32, Vec3)> {
        let options =
            ShapeCastOptions { max_time_of_impact: range, stop_at_penetration: false, ..default() };
        let pose = Pose::from_parts(pose.translation.into(), pose.rotation);
        let hit = cast_shapes(
            &pose,
            Vec3::ZERO,
            &*collider.raw,
            &Pose::from_translation(from),
            direction,
            &Ball::new(self.radius),
            options,
        );
        let hit = hit.ok()??;
        let centre = from + direction * hit.time_of_impact;
        let normal = refined_normal(&*collider.raw, &pose, centre, pose.rotation * hit.normal1);
        (normal.dot(direction) < 0.0).then_some((hit.time_of_impact, normal))
    }
}
