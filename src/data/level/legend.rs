//! Which character stands for which objects, in maps and on tracks.

use crate::data::tuning::Tuning;
use std::collections::BTreeMap;
use strum::IntoEnumIterator;

use bevy::prelude::*;

use super::{Object, map, parse};
use crate::{
    data::{Enemy, Kind, Pickup, reader::Table},
    fault::Fault,
};

/// Enemies and pickups have their symbols in their definitions.
const SINGLES: &[(char, Kind)] = &[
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
const STACKS: &[(char, Kind)] = &[('C', Kind::Crate), ('Y', Kind::LooseBox)];
const STACK_HEIGHT: u8 = 3;

/// Objects standing at the origin, by character.
#[derive(Clone)]
pub(crate) struct Legend(BTreeMap<char, Vec<Object>>);

impl Default for Legend {
    fn default() -> Self {
        let mut symbols = BTreeMap::new();
        let mut add = |symbol: char, kind: Kind, height: u8| {
            let one = Object::standing(kind, kind.default_size());
            let raised =
                |layer| one.placed(Vec3::Y * one.size.y * f32::from(layer), Quat::IDENTITY);
            let taken = symbols.insert(symbol, (0..height).map(raised).collect()).is_some();
            assert!(
                !taken && !map::is_terrain(symbol),
                "the map symbol `{symbol}` has two meanings"
            );
        };
        for &(symbol, kind) in SINGLES {
            add(symbol, kind, 1);
        }
        for &(symbol, kind) in STACKS {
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
    /// The usual characters, and a level's own on top of them.
    pub(crate) fn read(own: Option<Table>) -> Result<Self, Fault> {
        let mut legend = Self::default();
        for entry in own.into_iter().flat_map(Table::values) {
            let symbol = entry
                .key
                .parse()
                .ok()
                .filter(|&symbol: &char| !symbol.is_whitespace() && !map::is_terrain(symbol));
            let symbol = symbol.ok_or_else(|| {
                entry.fault("a legend key is one character that is not already terrain")
            })?;
            let table = entry.table()?;
            let object = Object::read_unplaced(table, &["offset"])?;
            let offset = table.optional("offset", |value| value.triple(parse::REACH))?;
            legend
                .0
                .insert(symbol, vec![object.placed(offset.unwrap_or_default(), Quat::IDENTITY)]);
        }
        Ok(legend)
    }

    /// The objects for `symbol`, or why there are none.
    pub(crate) fn get(&self, symbol: char) -> Result<&[Object], String> {
        let objects = self.0.get(&symbol).map(Vec::as_slice);
        objects.ok_or_else(|| format!("`{symbol}` stands for nothing; add it to [legend]"))
    }
}
