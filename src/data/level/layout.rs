//! A layout: the blocks, objects, joints and triggers of a level or a prefab.

use bevy::prelude::*;

use super::{
    Block, Joint, MAX_JOINTS, MAX_PARTS, Object, Receiver, Signal, Trigger, Waypoint, Wire,
    spans::Spans, trigger::UnresolvedWire,
};

/// A level's parts, and the route through them.
#[derive(Debug, Clone, Default)]
pub struct Layout {
    /// Static, harmless scenery.
    pub blocks: Vec<Block>,
    /// Vehicles, props, hazards, pickups and markers.
    pub objects: Vec<Object>,
    /// The joints between objects.
    pub joints: Vec<Joint>,
    /// Timers, and the triggers that combine others.
    pub triggers: Vec<Trigger>,
    /// What each switch and trigger works.
    pub wires: Vec<Wire>,
    /// The centre line of the course, for the autopilot and the camera.
    pub route: Vec<Waypoint>,
    pub(super) unresolved: Vec<UnresolvedWire>,
    pub(super) spans: Spans,
}

/// How far the indices of a layout's parts move when it is added to another.
#[derive(Clone, Copy)]
struct Offsets {
    objects: usize,
    joints: usize,
    triggers: usize,
}

impl Offsets {
    fn signal(self, signal: Signal) -> Signal {
        match signal {
            Signal::Switch(index) => Signal::Switch(index + self.objects),
            Signal::Trigger(index) => Signal::Trigger(index + self.triggers),
        }
    }

    fn receiver(self, receiver: Receiver) -> Receiver {
        match receiver {
            Receiver::Part(index) => Receiver::Part(index + self.objects),
            Receiver::Motor(index) => Receiver::Motor(index + self.joints),
            Receiver::Spawn(index) => Receiver::Spawn(index + self.objects),
        }
    }
}

impl Layout {
    /// Adds a copy of `other`, rotated about its origin by `rotation` and then moved to `position`.
    pub(super) fn append(
        &mut self,
        other: &Self,
        position: Vec3,
        rotation: Quat,
    ) -> Result<(), String> {
        let offsets = Offsets {
            objects: self.objects.len(),
            joints: self.joints.len(),
            triggers: self.triggers.len(),
        };
        let place = |point: Vec3| position + rotation * point;

        for block in &other.blocks {
            self.blocks.push(Block {
                position: place(block.position),
                rotation: rotation * block.rotation,
                ..block.clone()
            });
        }
        self.objects.extend(other.objects.iter().map(|object| object.placed(position, rotation)));
        for joint in &other.joints {
            self.joints.push(Joint {
                body: joint.body + offsets.objects,
                to: joint.to.map(|to| to + offsets.objects),
                at: place(joint.at),
                tie: place(joint.tie),
                axis: rotation * joint.axis,
                ..joint.clone()
            });
        }

        let moved = |inputs: &[Signal]| inputs.iter().map(|&input| offsets.signal(input)).collect();
        for trigger in &other.triggers {
            self.triggers.push(match trigger {
                &Trigger::Timer(schedule) => Trigger::Timer(schedule),
                Trigger::All(inputs) => Trigger::All(moved(inputs)),
                Trigger::Any(inputs) => Trigger::Any(moved(inputs)),
            });
        }
        for wire in &other.wires {
            self.wires
                .push(Wire { from: offsets.signal(wire.from), to: offsets.receiver(wire.to) });
        }
        for wire in &other.unresolved {
            self.unresolved.push(wire.redirected(offsets.receiver(wire.to)));
        }
        self.check_part_count()
    }

    pub(super) fn part_count(&self) -> usize {
        self.blocks.len() + self.objects.len() + self.joints.len() + self.triggers.len()
    }

    pub(super) fn check_part_count(&self) -> Result<(), String> {
        if self.blocks.len() + self.objects.len() > MAX_PARTS {
            return Err(format!("more than the limit of {MAX_PARTS} blocks and objects"));
        }
        if self.joints.len() + self.triggers.len() > MAX_JOINTS {
            return Err(format!("more than the limit of {MAX_JOINTS} joints and triggers"));
        }
        Ok(())
    }
}
