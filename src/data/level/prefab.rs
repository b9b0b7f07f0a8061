//! Prefabs: named groups of parts that a level places like one object. The built-in ones are in
//! `assets/prefabs.toml`, and a level writes its own in the same way.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

use bevy::prelude::*;

use super::{
    Layout, MAX_PARTS, Object, Receiver, Signal, assembly, legend, object, parse,
    trigger::UnresolvedWire,
};
use crate::{
    data::{
        Kind, Source,
        reader::{self, Table, Value},
        suggest::{truncate, unknown_name_message},
    },
    fault::Fault,
};

/// How deep prefabs may hold other prefabs.
const MAX_DEPTH: usize = 16;
/// The most parts in all of a level's prefabs and legend entries together.
const MAX_PREFAB_PARTS: usize = 2 * MAX_PARTS;

type Library = BTreeMap<String, Arc<Prefab>>;

static BUILT_IN: LazyLock<Library> = LazyLock::new(|| {
    static NONE: Library = Library::new();
    let source = Source::new("prefabs", include_str!("../../../assets/prefabs.toml"));
    reader::read(&source, |file| Ok(Prefabs::read_over(file, &source, &NONE)?.finished))
        .expect("the built-in prefabs are valid")
});

/// Parts that stand on the ground at the origin.
#[derive(Debug, Clone, Default)]
pub(super) struct Prefab {
    pub parts: Layout,
    /// The character that stands for it in maps and on tracks.
    pub symbol: Option<char>,
    /// Whether its cell of a map has no floor.
    pub over_pit: bool,
    /// Whether its X axis lies across a track that it is placed on, and not along it.
    pub across_track: bool,
    /// Whether it comes from a prefab's definition, and so works along X and is placed by its foot. A
    /// plain object faces -Z, and its `position` is its centre.
    pub is_defined: bool,
}

/// The prefabs that a level can use. Each of its own is read when it is first named.
pub(super) struct Prefabs<'a> {
    source: &'a Source,
    built_in: &'static Library,
    tables: BTreeMap<&'a str, Table<'a>>,
    finished: Library,
    /// The prefabs that are being read, outermost first.
    open: Vec<&'a str>,
    symbols: BTreeSet<char>,
    part_count: usize,
}

pub(super) fn built_in() -> impl Iterator<Item = &'static Arc<Prefab>> {
    BUILT_IN.values()
}

impl<'a> Prefabs<'a> {
    /// Reads the `[prefab.NAME]` tables of `file`.
    pub(super) fn read(file: Table<'a>, source: &'a Source) -> Result<Self, Fault> {
        Self::read_over(file, source, &BUILT_IN)
    }

    fn read_over(
        file: Table<'a>,
        source: &'a Source,
        built_in: &'static Library,
    ) -> Result<Self, Fault> {
        let mut tables = BTreeMap::new();
        let entries: Vec<_> =
            file.optional("prefab", Value::table)?.into_iter().flat_map(Table::values).collect();
        for entry in &entries {
            if Kind::named(entry.key).is_some() {
                return Err(entry.fault("a kind of object has this name; give the prefab another"));
            }
            tables.insert(entry.key, entry.table()?);
        }
        let mut prefabs = Self {
            source,
            built_in,
            tables,
            finished: default(),
            open: Vec::new(),
            symbols: default(),
            part_count: 0,
        };
        for entry in entries {
            prefabs.find(entry.key, entry)?;
        }
        Ok(prefabs)
    }

    /// The level's own prefabs.
    pub(super) fn own(&self) -> impl Iterator<Item = &Arc<Prefab>> {
        self.finished.values()
    }

    /// Counts parts that are kept besides the level's own, so that memory is bounded.
    pub(super) fn count_parts(&mut self, prefab: &Prefab, table: Table) -> Result<(), Fault> {
        self.part_count += prefab.parts.part_count();
        if self.part_count > MAX_PREFAB_PARTS {
            return Err(table
                .fault(format!("more than the limit of {MAX_PREFAB_PARTS} parts in all prefabs")));
        }
        Ok(())
    }

    /// The prefab `name`. Errors in how it is used are reported at `mention`.
    fn find(&mut self, name: &str, mention: Value) -> Result<Arc<Prefab>, Fault> {
        if let Some(prefab) = self.finished.get(name) {
            return Ok(prefab.clone());
        }
        let Some((&name, &table)) = self.tables.get_key_value(name) else {
            return self.built_in.get(name).cloned().ok_or_else(|| {
                let kinds = Kind::all().map(|kind| -> &str { kind.name() });
                let prefabs =
                    self.built_in.keys().map(String::as_str).chain(self.tables.keys().copied());
                mention.fault(unknown_name_message("kind", name, kinds.chain(prefabs)))
            });
        };
        if let Some(start) = self.open.iter().position(|&other| other == name) {
            let chain: Vec<_> =
                self.open[start..].iter().chain([&name]).map(|name| truncate(name)).collect();
            return Err(
                mention.fault(format!("this prefab contains itself: {}", chain.join(" holds ")))
            );
        }
        if self.open.len() >= MAX_DEPTH {
            return Err(
                mention.fault(format!("prefabs are nested deeper than the limit of {MAX_DEPTH}"))
            );
        }

        self.open.push(name);
        let prefab = Arc::new(self.read_definition(table)?);
        self.open.pop();
        self.count_parts(&prefab, table)?;
        if let Some(symbol) = prefab.symbol
            && !self.symbols.insert(symbol)
        {
            return Err(table
                .required("symbol")?
                .fault(format!("another prefab already has the symbol `{symbol}`")));
        }
        self.finished.insert(name.to_owned(), prefab.clone());
        Ok(prefab)
    }

    fn read_definition(&mut self, table: Table) -> Result<Prefab, Fault> {
        table.allow_only(&[
            "symbol",
            "over_pit",
            "across_track",
            "block",
            "object",
            "joint",
            "trigger",
        ])?;
        let mut parts = Layout::default();
        assembly::add_to_layout(table, self.source, self, &mut parts)?;
        if parts.blocks.is_empty() && parts.objects.is_empty() {
            return Err(table.fault("a prefab needs an `object` or a `block`"));
        }
        Ok(Prefab {
            parts,
            is_defined: true,
            across_track: table.optional("across_track", Value::flag)?.unwrap_or(false),
            symbol: table.optional("symbol", |value| legend::read_symbol(value.text()?, value))?,
            over_pit: table.optional("over_pit", Value::flag)?.unwrap_or(false),
        })
    }
}

impl Prefab {
    pub(super) fn of(objects: Vec<Object>) -> Self {
        Self { parts: Layout { objects, ..default() }, ..default() }
    }

    /// A copy whose parts have no names, which would otherwise clash with the level's.
    pub(super) fn unnamed(&self) -> Self {
        let mut copy = self.clone();
        for object in &mut copy.parts.objects {
            object.name = None;
        }
        copy
    }

    /// Reads everything but its position, which the caller reads from `placement_keys`.
    pub(super) fn read_instance(
        table: Table,
        placement_keys: &[&str],
        prefabs: &mut Prefabs,
    ) -> Result<Self, Fault> {
        let shared_keys =
            [&["kind", "name", "rotation", "power", "spawn"], placement_keys].concat();
        table.allow_only(&[shared_keys.clone(), object::keys()].concat())?;
        let kind_value = table.required("kind")?;
        let kind = Kind::named(kind_value.text()?);
        let mut prefab = match kind {
            Some(kind) => Self::of(vec![Object::standing(kind, kind.default_size())]),
            None => Self::clone(&*prefabs.find(kind_value.text()?, kind_value)?),
        };

        let name = table.optional("name", object::read_name)?;
        let rotation = parse::read_rotation(table)?;
        if kind.is_none() {
            let upright = std::mem::take(&mut prefab.parts);
            prefab
                .parts
                .append(&upright, Vec3::ZERO, rotation)
                .map_err(|message| table.fault(message))?;
        }

        let is_single = prefab.parts.part_count() == 1;
        if let [object] = &mut prefab.parts.objects[..]
            && is_single
        {
            if kind.is_some() {
                object.rotation = rotation;
            }
            object.name = name;
            object.read_fields(table)?;
        } else {
            let is_foreign =
                |value: &Value| value.key == "spawn" || !shared_keys.contains(&value.key);
            if let Some(value) = table.values().find(is_foreign) {
                let kind = truncate(kind_value.text()?);
                return Err(value.fault(format!(
                    "a `{kind}` has several parts, so it takes no `{}`",
                    value.key
                )));
            }
            prefab.prefix_names(name.as_deref()).map_err(|message| table.fault(message))?;
        }
        prefab.read_wires(table)?;
        Ok(prefab)
    }

    /// The part `plank` of the instance `bridge` is `bridge.plank`. That of a nameless one has no name.
    fn prefix_names(&mut self, instance: Option<&str>) -> Result<(), String> {
        for object in &mut self.parts.objects {
            object.name =
                instance.zip(object.name.as_ref()).map(|(outer, inner)| format!("{outer}.{inner}"));
            if let Some(name) = &object.name {
                object::check_name(name)?;
            }
        }
        Ok(())
    }

    fn read_wires(&mut self, table: Table) -> Result<(), Fault> {
        if let Some(signal) = table.get("spawn") {
            let kind = self.parts.objects[0].kind;
            if kind.is_player() || kind.is_switch() || table.get("power").is_some() {
                return Err(signal
                    .fault("a trigger cannot spawn a player, a switch or something with `power`"));
            }
            self.parts.unresolved.push(UnresolvedWire::new(signal, Receiver::Spawn(0))?);
        }

        let Some(signal) = table.get("power") else { return Ok(()) };
        self.remove_own_switches();
        let parts = &mut self.parts;
        let deferred = parts.deferred_objects();
        let mut receivers = Vec::new();
        for (index, object) in parts.objects.iter().enumerate() {
            if object.properties.takes_power() && !deferred.contains(&index) {
                receivers.push(Receiver::Part(index));
            }
        }
        for (index, joint) in parts.joints.iter().enumerate() {
            if joint.settings.motor.is_some() {
                receivers.push(Receiver::Motor(index));
            }
        }
        if receivers.is_empty() {
            return Err(signal
                .fault("nothing here has a `motor`, a `conveyor`, a `wind` or a `pull` to power"));
        }
        for receiver in receivers {
            parts.unresolved.push(UnresolvedWire::new(signal, receiver)?);
        }
        Ok(())
    }

    /// Disconnects what the prefab powers itself. If its switches then work nothing, they go too.
    fn remove_own_switches(&mut self) {
        let Layout { objects, joints, triggers, wires, .. } = &mut self.parts;
        let had_switch =
            !triggers.is_empty() || wires.iter().any(|wire| matches!(wire.from, Signal::Switch(_)));
        wires.retain(|wire| matches!(wire.to, Receiver::Spawn(_)));
        let is_joined_to_switch =
            joints.iter().filter_map(|joint| joint.to).any(|to| objects[to].kind.is_switch());
        if !had_switch || !wires.is_empty() || is_joined_to_switch {
            return;
        }

        let mut new_indices = Vec::new();
        let mut kept = 0;
        for object in objects.iter() {
            new_indices.push(kept);
            kept += usize::from(!object.kind.is_switch());
        }
        for joint in joints {
            joint.body = new_indices[joint.body];
            joint.to = joint.to.map(|to| new_indices[to]);
        }
        objects.retain(|object| !object.kind.is_switch());
        triggers.clear();
    }
}
