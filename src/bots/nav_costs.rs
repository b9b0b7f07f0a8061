//! The extra cost of driving through each cell of the navigation grid, from what is in it just now.

use bevy::{platform::collections::HashMap, prelude::*};

use super::BotView;
use crate::{
    data::{Kind, level::JointKind},
    sim::{
        CollisionLayer, Thing,
        machines::{FieldKind, Link, LinkKind},
    },
};

/// The cost of a move to a neighbouring cell, in tenths of a metre.
pub(super) const STRAIGHT_COST: u32 = 10;
/// A thing that stands no higher than this can be driven over.
const MAX_KERB_HEIGHT: f32 = 0.45;
/// Only this much of a huge thing is looked at.
const MAX_FOOTPRINT_RADIUS: f32 = 16.0;
/// A load that swings less far than this is taken to hang still.
const MIN_SWING: f32 = 1.0;

/// `None` marks a cell that is blocked.
pub(super) struct CellCosts(HashMap<IVec2, Option<u32>>);

impl CellCosts {
    /// The costs for `me`, so that routes change as cover does and keep clear of machines.
    pub(super) fn new(me: &Thing, view: BotView) -> Self {
        let mut costs = Self(default());
        let clearance = me.size.x / 2.0;
        for thing in view.snapshot.things.iter().filter(|thing| thing.id != me.id) {
            let metres = match thing.kind {
                Kind::Crate | Kind::LooseBox => 2,
                Kind::Barrel | Kind::Enemy(_) => 4,
                Kind::Shot(shot) if thing.side != me.side && shot.def(view.tuning).is_prop() => 20,
                _ => {
                    costs.add_machine(thing, me);
                    continue;
                }
            };
            let centre = thing.position.xz().round();
            costs.add_where(centre, 1.0, Some(metres), |_| true);
        }

        for link in &view.scenery.links {
            if let Some((swing, radius)) = swing_of(link, view) {
                let reach = radius + clearance + 0.5;
                let is_swept = |at: Vec2| swing.closest_point(at).distance(at) < reach;
                costs.add_where(swing.center(), swing.length() / 2.0 + reach, Some(15), is_swept);
            } else if link.kind == LinkKind::Joint(JointKind::Slider)
                && let Some(door) = link.to.thing.and_then(|id| view.snapshot.thing(id))
                && is_in_the_way(door, me)
            {
                costs.add_footprint(door, clearance, None);
            }
        }
        costs
    }

    /// The cost on top of the distance, unless the cell is blocked.
    pub(super) fn extra(&self, cell: IVec2) -> Option<u32> {
        self.0.get(&cell).copied().unwrap_or(Some(0))
    }

    fn add_machine(&mut self, thing: &Thing, me: &Thing) {
        let centre = thing.position.xz();
        let clearance = me.size.x / 2.0;
        if let Some(field) = thing.force_field() {
            let is_strong = |at: Vec2| {
                thing.force_at(at.extend(me.position.y).xzy()).length() > field.strength.abs() / 2.0
            };
            self.add_where(
                centre,
                field.range,
                Some(if field.kind == FieldKind::Pull { 3 } else { 1 }),
                is_strong,
            );
        }
        let is_movable_part = thing.part.is_some() && thing.layer() == CollisionLayer::Prop;
        if !(is_movable_part || thing.mover.is_some()) || !is_in_the_way(thing, me) {
            return;
        }
        if thing.mover.is_some_and(|mover| mover.motion.spin != 0.0) {
            let reach = thing.size.xz().length() / 2.0 + clearance;
            self.add_where(centre, reach, Some(10), |at| at.distance(centre) < reach);
        } else {
            self.add_footprint(thing, clearance, Some(5));
        }
    }

    fn add_footprint(&mut self, thing: &Thing, clearance: f32, metres: Option<u32>) {
        let is_near = |at: Vec2| {
            let local = thing.to_local(at.extend(thing.position.y).xzy());
            (local.abs() - thing.size / 2.0).max(Vec3::ZERO).length() < clearance
        };
        self.add_where(thing.position.xz(), thing.size.length() / 2.0 + clearance, metres, is_near);
    }

    /// Makes each cell within `radius` of `centre` on both axes, for which `applies` is true, as
    /// costly as a detour of this many `metres`; with none, blocks it.
    fn add_where(
        &mut self,
        centre: Vec2,
        radius: f32,
        metres: Option<u32>,
        applies: impl Fn(Vec2) -> bool,
    ) {
        let radius = radius.min(MAX_FOOTPRINT_RADIUS);
        let (min, max) =
            ((centre - radius).ceil().as_ivec2(), (centre + radius).floor().as_ivec2());
        for z in min.y..=max.y {
            for x in min.x..=max.x {
                let cell = IVec2::new(x, z);
                if applies(cell.as_vec2()) {
                    let cost = self.0.entry(cell).or_insert(Some(0));
                    *cost = cost.zip(metres).map(|(cost, metres)| cost + metres * STRAIGHT_COST);
                }
            }
        }
    }
}

/// Whether `thing` is at the height of `me`, and so neither a floor nor overhead.
pub(super) fn is_in_the_way(thing: &Thing, me: &Thing) -> bool {
    let half_height = (Mat3::from_quat(thing.rotation).abs() * thing.size).y / 2.0;
    thing.position.y + half_height > me.foot().y + MAX_KERB_HEIGHT
        && thing.position.y - half_height < me.foot().y + me.size.y
}

/// The ground that a load on a rope swings over, and the load's radius.
pub(super) fn swing_of(link: &Link, view: BotView) -> Option<(Segment2d, f32)> {
    if link.kind != LinkKind::Joint(JointKind::Rope) {
        return None;
    }
    let load = view.snapshot.thing(link.to.thing?)?;
    let pivot = link.from.position(view.snapshot)?.xz();
    // A pendulum's offset and its speed over its angular frequency are a quarter turn apart.
    let offset = load.position.xz() - pivot;
    let lead = load.velocity.xz() * (link.length / view.tuning.world.gravity.max(1.0)).sqrt();
    let amplitude = vec2(offset.length(), lead.length()).length().min(link.length);
    let along =
        if offset.length() > lead.length() { offset } else { lead }.normalize_or_zero() * amplitude;
    (amplitude > MIN_SWING)
        .then(|| (Segment2d::new(pivot - along, pivot + along), load.size.max_element() / 2.0))
}
