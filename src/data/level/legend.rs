//! The legend: which objects each character stands for, in ASCII maps and on tracks.

use std::collections::BTreeMap;

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Object, map, parse};
use crate::{
    data::{Enemy, Kind, Pickup, reader::Table, tuning::Tuning},
    fault::Fault,
};

/// Enemies and pickups have their symbols in their definitions.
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

/// Maps each character to prototype objects that stand at the origin.
#[derive(Clone)]
pub(crate) struct Legend(BTreeMap<char, Vec<Object>>);

impl Default for Legend {
    fn default() -> Self {
        let mut symbols = BTreeMap::new();
        let mut add = |symbol: char, kind: Kind, height: u8| {
            let object = Object::standing(kind, kind.default_size());
            let at_layer =
                |layer| object.placed(Vec3::Y * object.size.y * f32::from(layer), Quat::IDENTITY);
            let is_duplicate =
                symbols.insert(symbol, (0..height).map(at_layer).collect()).is_some();
            assert!(
                !is_duplicate && !map::is_terrain(symbol),
                "the map symbol `{symbol}` has two meanings"
            );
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
    /// The built-in legend, with the entries of a level's `[legend]` table on top.
    pub(crate) fn read(entries: Option<Table>) -> Result<Self, Fault> {
        let mut legend = Self::default();
        let Some(entries) = entries else { return Ok(legend) };
        for entry in entries.values() {
            let symbol = match entry.key.parse::<char>() {
                Ok(symbol) if !symbol.is_whitespace() && !map::is_terrain(symbol) => symbol,
                _ => {
                    let message = "a legend key is one character that is not already terrain";
                    return Err(entry.fault(message));
                }
            };
            let table = entry.table()?;
            let object = Object::read_unplaced(table, &["offset"])?;
            let offset = table.optional("offset", |value| value.vec3(parse::POSITION_RANGE))?;
            let object = object.placed(offset.unwrap_or_default(), Quat::IDENTITY);
            legend.0.insert(symbol, vec![object]);
        }
        Ok(legend)
    }

    /// The objects for `symbol`, or an error message.
    pub(crate) fn get(&self, symbol: char) -> Result<&[Object], String> {
        let objects = self.0.get(&symbol).map(Vec::as_slice);
        objects.ok_or_else(|| format!("`{symbol}` stands for nothing; add it to [legend]"))
    }
}
