//! The legend: which objects each character stands for, in ASCII maps and on tracks.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{
    Layout, Object, map, parse,
    prefab::{self, Prefab, Prefabs},
};
use crate::{
    data::{
        Enemy, Kind, Pickup,
        reader::{Table, Value},
        tuning::Tuning,
    },
    fault::Fault,
};

/// Enemies, pickups and prefabs have their symbols in their definitions.
const OBJECT_SYMBOLS: &[(char, Kind)] = &[
    ('P', Kind::Tank),
    ('O', Kind::Ball),
    ('c', Kind::Crate),
    ('b', Kind::Barrel),
    ('X', Kind::Box),
    ('x', Kind::LooseBox),
    ('o', Kind::Bumper),
    ('!', Kind::Boost),
    ('*', Kind::Goal),
    ('%', Kind::Brick),
    ('@', Kind::Pad),
];
const STACK_SYMBOLS: &[(char, Kind)] = &[('C', Kind::Crate), ('Y', Kind::LooseBox)];
const STACK_HEIGHT: u8 = 3;

/// Maps each character to the parts that it stands for.
#[derive(Clone)]
pub(crate) struct Legend(BTreeMap<char, Arc<Prefab>>);

impl Default for Legend {
    fn default() -> Self {
        let mut symbols = BTreeMap::new();
        let mut insert = |symbol: char, prefab: Arc<Prefab>| {
            let is_duplicate = symbols.insert(symbol, prefab).is_some();
            assert!(
                !is_duplicate && !map::is_terrain(symbol),
                "the map symbol `{symbol}` has two meanings"
            );
        };
        for prefab in prefab::built_in() {
            if let Some(symbol) = prefab.symbol {
                insert(symbol, Arc::new(prefab.unnamed()));
            }
        }
        let mut add = |symbol: char, kind: Kind, height: u8| {
            let object = Object::standing(kind, kind.default_size());
            let at_layer =
                |layer| object.placed(Vec3::Y * object.size.y * f32::from(layer), Quat::IDENTITY);
            insert(symbol, Arc::new(Prefab::of((0..height).map(at_layer).collect())));
        };
        for &(symbol, kind) in OBJECT_SYMBOLS {
            add(symbol, kind, 1);
        }
        for &(symbol, kind) in STACK_SYMBOLS {
            add(symbol, kind, STACK_HEIGHT);
        }
        for enemy in Enemy::iter() {
            if let Some(symbol) = enemy.def(Tuning::built_in()).symbol {
                add(symbol, Kind::Enemy(enemy), 1);
            }
        }
        for pickup in Pickup::iter() {
            if let Some(symbol) = pickup.def().symbol {
                add(symbol, Kind::Pickup(pickup), 1);
            }
        }
        Self(symbols)
    }
}

impl Legend {
    /// The built-in legend, with the symbols of a level's prefabs and its `[legend]` table on top.
    pub(super) fn read(entries: Option<Table>, prefabs: &mut Prefabs) -> Result<Self, Fault> {
        let mut legend = Self::default();
        for prefab in prefabs.own() {
            if let Some(symbol) = prefab.symbol {
                legend.0.insert(symbol, Arc::new(prefab.unnamed()));
            }
        }
        for entry in entries.into_iter().flat_map(Table::values) {
            let symbol = read_symbol(entry.key, entry)?;
            let table = entry.table()?;
            let prefab = Prefab::read_instance(table, &["offset"], prefabs)?;
            prefabs.count_parts(&prefab, table)?;

            let offset = table.optional("offset", |value| value.vec3(parse::POSITION_RANGE))?;
            let mut parts = Layout::default();
            parts
                .append(&prefab.parts, offset.unwrap_or_default(), Quat::IDENTITY)
                .map_err(|message| table.fault(message))?;
            legend.0.insert(symbol, Arc::new(Prefab { parts, ..prefab }));
        }
        Ok(legend)
    }

    /// The parts for `symbol`, or an error message.
    pub(super) fn get(&self, symbol: char) -> Result<&Prefab, String> {
        let prefab = self.0.get(&symbol).map(Arc::as_ref);
        prefab.ok_or_else(|| format!("`{symbol}` stands for nothing; add it to [legend]"))
    }

    pub(super) fn defines(&self, symbol: char) -> bool {
        self.0.contains_key(&symbol)
    }
}

/// Reads `text`, which `value` holds or is the key of.
pub(super) fn read_symbol(text: &str, value: Value) -> Result<char, Fault> {
    match text.parse::<char>() {
        Ok(symbol) if !symbol.is_whitespace() && !map::is_reserved(symbol) => Ok(symbol),
        _ => Err(value.fault("a legend key is one character that is not already terrain")),
    }
}
