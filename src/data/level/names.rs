//! Looks up the objects that joints and wires name, and numbers the names of copies.

use std::collections::{BTreeMap, BTreeSet};

use super::{Layout, Object};
use crate::{
    data::{
        reader::Value,
        suggest::{truncate, unknown_name_message},
    },
    fault::Fault,
};

/// The named objects of a layout whose names are unique.
pub(super) struct ObjectNames {
    pub indices: BTreeMap<String, usize>,
    /// The objects that wait for a trigger to spawn them.
    deferred: BTreeSet<usize>,
}

impl ObjectNames {
    pub(super) fn of(layout: &Layout) -> Self {
        let mut indices = BTreeMap::new();
        for (index, object) in layout.objects.iter().enumerate() {
            if let Some(name) = &object.name {
                indices.insert(name.clone(), index);
            }
        }
        Self { indices, deferred: layout.deferred_objects() }
    }

    /// The index of the object that `value` names, which must be there from the start.
    pub(super) fn find_present(&self, value: Value) -> Result<usize, Fault> {
        let name = value.text()?;
        let known = self.indices.keys().map(String::as_str);
        match self.indices.get(name) {
            Some(index) if self.deferred.contains(index) => {
                Err(value.fault("an object that a trigger spawns cannot be joined"))
            }
            Some(&index) => Ok(index),
            None => Err(value.fault(missing_name_message("object", name, known))),
        }
    }
}

/// Why `name` is not among the `known` ones. It may be that of several copies.
pub(super) fn missing_name_message<'a>(
    noun: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> String {
    let second_copy = format!("{name}-2");
    if known.clone().any(|other| other == second_copy) {
        let name = truncate(name);
        return format!(
            "several objects are named `{name}`; say which: `{name}-1`, `{name}-2` and so on"
        );
    }
    unknown_name_message(noun, name, known)
}

/// Renames the copies that a grid or a legend makes: `wall` becomes `wall-1`, `wall-2` and so on.
pub(super) fn number_repeated_names(objects: &mut [Object]) {
    let mut by_name: BTreeMap<String, Vec<&mut Object>> = BTreeMap::new();
    for object in objects {
        if let Some(name) = object.name.clone() {
            by_name.entry(name).or_default().push(object);
        }
    }
    for (name, copies) in by_name.into_iter().filter(|(_, copies)| copies.len() > 1) {
        for (number, copy) in (1..).zip(copies) {
            copy.name = Some(format!("{name}-{number}"));
        }
    }
}
