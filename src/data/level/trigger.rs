//! Triggers, and the wires from them to the motors, fans and spawns that they work.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use strum::{EnumString, VariantNames};

use super::{
    Layout,
    names::{ObjectNames, missing_name_message},
    parse::DURATION_RANGE,
};
use crate::{
    data::{
        Source,
        reader::{Table, Value},
        suggest::truncate,
    },
    fault::Fault,
};

/// The most inputs of one `all` or `any`.
const MAX_INPUTS: usize = 100;

/// A trigger that is not an object.
#[derive(Debug, Clone, PartialEq)]
pub enum Trigger {
    /// On at set times.
    Timer(Schedule),
    /// On while all of these are.
    All(Vec<Signal>),
    /// On while any of these is.
    Any(Vec<Signal>),
}

/// When a timer is on, in seconds.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub struct Schedule {
    /// When it first comes on.
    pub after: f32,
    /// How often it comes on again.
    pub every: Option<f32>,
    /// How long it stays on; with none, for ever.
    pub hold: Option<f32>,
}

/// Something that is on or off, by its index in the layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// A plate or a target among the objects.
    Switch(usize),
    /// One of the triggers.
    Trigger(usize),
}

/// What a signal works, by its index in the layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    /// An object's conveyor, wind or pull.
    Part(usize),
    /// A joint's motor.
    Motor(usize),
    /// An object that is spawned each time that the signal comes on.
    Spawn(usize),
}

/// Connects a signal to what it works.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Wire {
    /// The signal.
    pub from: Signal,
    /// What it works.
    pub to: Receiver,
}

/// A wire whose signal may be named further on in the file.
#[derive(Debug, Clone)]
pub(super) struct UnresolvedWire {
    name: Arc<str>,
    /// Where that name is written, in bytes.
    offset: usize,
    pub to: Receiver,
}

impl UnresolvedWire {
    pub(super) fn new(signal: Value, to: Receiver) -> Result<Self, Fault> {
        Ok(Self { name: signal.text()?.into(), offset: signal.offset(), to })
    }

    pub(super) fn redirected(&self, to: Receiver) -> Self {
        Self { to, ..self.clone() }
    }
}

#[derive(PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
enum TriggerKind {
    Timer,
    All,
    Any,
}

impl Layout {
    /// The indices of the objects that are not there until a trigger spawns them.
    pub(crate) fn deferred_objects(&self) -> BTreeSet<usize> {
        let resolved = self.wires.iter().map(|wire| wire.to);
        let mut deferred = BTreeSet::new();
        for receiver in resolved.chain(self.unresolved.iter().map(|wire| wire.to)) {
            if let Receiver::Spawn(index) = receiver {
                deferred.insert(index);
            }
        }
        deferred
    }
}

/// Adds the `[[trigger]]` tables of `scope`, and resolves every wire that names a signal.
pub(super) fn add_to_layout(
    scope: Table,
    source: &Source,
    names: &ObjectNames,
    layout: &mut Layout,
) -> Result<(), Fault> {
    let mut signals = BTreeMap::new();
    for (name, &index) in &names.indices {
        if layout.objects[index].kind.is_switch() {
            signals.insert(name.as_str(), Signal::Switch(index));
        }
    }
    let tables = scope.tables("trigger")?;
    for (index, table) in (layout.triggers.len()..).zip(&tables) {
        table.allow_only(&["kind", "name", "after", "every", "hold", "of"])?;
        let value = table.required("name")?;
        let name = value.text()?;
        if names.indices.contains_key(name)
            || signals.insert(name, Signal::Trigger(index)).is_some()
        {
            return Err(
                value.fault(format!("something else is already named `{}`", truncate(name)))
            );
        }
    }

    let find = |name: &str| match signals.get(name) {
        Some(&signal) => Ok(signal),
        None if names.indices.contains_key(name) => {
            Err(format!("`{}` is not a plate, a target or a [[trigger]]", truncate(name)))
        }
        None => Err(missing_name_message("trigger", name, signals.keys().copied())),
    };
    let first = layout.triggers.len();
    for &table in &tables {
        layout.triggers.push(read_trigger(table, find)?);
        layout.check_part_count().map_err(|message| table.fault(message))?;
    }
    if let Some(index) = first_in_loop(&layout.triggers[first..], first) {
        return Err(tables[index]
            .required("of")?
            .fault("this trigger waits for itself, or for others that wait for each other"));
    }
    for UnresolvedWire { name, offset, to } in std::mem::take(&mut layout.unresolved) {
        let key = if matches!(to, Receiver::Spawn(_)) { "spawn" } else { "power" };
        let from = find(&name).map_err(|message| source.fault(offset, key, message))?;
        layout.wires.push(Wire { from, to });
    }
    Ok(())
}

/// The first of `triggers` that depends on a loop. They start at index `offset` of their layout.
fn first_in_loop(triggers: &[Trigger], offset: usize) -> Option<usize> {
    let mut waiting_for = vec![0; triggers.len()];
    let mut dependents = vec![Vec::new(); triggers.len()];
    for (index, trigger) in triggers.iter().enumerate() {
        let (Trigger::All(inputs) | Trigger::Any(inputs)) = trigger else { continue };
        for input in inputs {
            if let &Signal::Trigger(input) = input {
                waiting_for[index] += 1;
                dependents[input - offset].push(index);
            }
        }
    }
    // Kahn's topological sort leaves just those.
    let mut ready: Vec<_> = (0..triggers.len()).filter(|&index| waiting_for[index] == 0).collect();
    while let Some(index) = ready.pop() {
        for &dependent in &dependents[index] {
            waiting_for[dependent] -= 1;
            if waiting_for[dependent] == 0 {
                ready.push(dependent);
            }
        }
    }
    waiting_for.iter().position(|&count| count > 0)
}

fn read_trigger(
    table: Table,
    find: impl Fn(&str) -> Result<Signal, String>,
) -> Result<Trigger, Fault> {
    let kind: TriggerKind = table.required("kind")?.choice()?;
    if kind == TriggerKind::Timer {
        return read_schedule(table).map(Trigger::Timer);
    }

    let list = table.allow_only(&["kind", "name", "of"])?.required("of")?;
    let items = list.list()?;
    if !(1..=MAX_INPUTS).contains(&items.len()) {
        return Err(list.fault(format!("give from 1 to {MAX_INPUTS} names")));
    }
    let mut inputs = Vec::new();
    for item in items {
        inputs.push(find(item.text()?).map_err(|message| item.fault(message))?);
    }
    Ok(if kind == TriggerKind::All { Trigger::All(inputs) } else { Trigger::Any(inputs) })
}

fn read_schedule(table: Table) -> Result<Schedule, Fault> {
    table.allow_only(&["kind", "name", "after", "every", "hold"])?;
    let longest = *DURATION_RANGE.end();
    let every = table.number("every", 0.1..=longest)?;
    let hold = table.number("hold", DURATION_RANGE)?.or(every.map(|every| every / 2.0));
    if every.is_some() && hold >= every {
        return Err(table.fault("`hold` must be shorter than `every`, or it never goes off"));
    }
    Ok(Schedule { after: table.number("after", 0.0..=longest)?.unwrap_or(0.0), every, hold })
}
