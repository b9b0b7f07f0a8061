//! Which character stands for which objects, in maps and on tracks.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Object, map, parse};
use crate::data::{Enemy, Fault, Kind, Pickup, reader::Table};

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
    ('t', Kind::Pickup(Pickup::Time)),
    ('+', Kind::Pickup(Pickup::Repair)),
    ('s', Kind::Pickup(Pickup::Shield)),
    ('T', Kind::Enemy(Enemy::Turret)),
    ('L', Kind::Enemy(Enemy::Lobber)),
    ('G', Kind::Enemy(Enemy::Gunner)),
    ('R', Kind::Enemy(Enemy::Rusher)),
    ('M', Kind::Enemy(Enemy::Mortar)),
    ('B', Kind::Enemy(Enemy::Banker)),
    ('N', Kind::Enemy(Enemy::Miner)),
    ('F', Kind::Enemy(Enemy::Flamer)),
    ('D', Kind::Enemy(Enemy::Dodger)),
    ('U', Kind::Enemy(Enemy::Bulwark)),
    ('S', Kind::Enemy(Enemy::Splitter)),
    ('E', Kind::Enemy(Enemy::Mender)),
    ('W', Kind::Enemy(Enemy::Warden)),
    ('Z', Kind::Enemy(Enemy::Overlord)),
    ('1', Kind::Pickup(Pickup::Shells)),
    ('2', Kind::Pickup(Pickup::Clusters)),
    ('3', Kind::Pickup(Pickup::Stickies)),
    ('4', Kind::Pickup(Pickup::Mines)),
    ('5', Kind::Pickup(Pickup::Flamethrower)),
    ('6', Kind::Pickup(Pickup::Lightning)),
    ('%', Kind::Brick),
    ('@', Kind::Pad),
];
const STACKS: &[(char, Kind)] = &[('C', Kind::Crate), ('Y', Kind::LooseBox)];
const STACK_HEIGHT: u8 = 3;

/// Objects standing at the origin, by character.
#[derive(Clone)]
pub struct Legend(BTreeMap<char, Vec<Object>>);

impl Default for Legend {
    fn default() -> Self {
        let pile = |&(symbol, kind): &(char, Kind), height: u8| {
            let one = Object::standing(kind, kind.default_size());
            let raised =
                |layer| one.placed(Vec3::Y * one.size.y * f32::from(layer), Quat::IDENTITY);
            (symbol, (0..height).map(raised).collect())
        };
        let singles = SINGLES.iter().map(|entry| pile(entry, 1));
        Self(singles.chain(STACKS.iter().map(|entry| pile(entry, STACK_HEIGHT))).collect())
    }
}

impl Legend {
    /// The usual characters, and a level's own on top of them.
    pub fn read(own: Option<Table>) -> Result<Self, Fault> {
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
            let offset = table.maybe("offset", |value| value.triple(parse::REACH))?;
            legend
                .0
                .insert(symbol, vec![object.placed(offset.unwrap_or_default(), Quat::IDENTITY)]);
        }
        Ok(legend)
    }

    /// The objects for `symbol`, or why there are none.
    pub fn get(&self, symbol: char) -> Result<&[Object], String> {
        let objects = self.0.get(&symbol).map(Vec::as_slice);
        objects.ok_or_else(|| format!("`{symbol}` stands for nothing; add it to [legend]"))
    }
}
