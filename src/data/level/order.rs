//! The order in which the built-in levels are played.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Category, Level, Mode};
use crate::data::catalogue::LEVELS;

/// The fields that decide a level's order. Parsing only these avoids building every layout.
#[derive(Deserialize)]
struct Header {
    mode: Mode,
    kind: Option<Category>,
    order: Option<u32>,
}

impl Header {
    /// Versus arenas are a separate series from the rest of their mode.
    fn is_same_series(&self, other: &Self) -> bool {
        self.mode == other.mode && self.is_versus() == other.is_versus()
    }

    fn is_versus(&self) -> bool {
        self.kind == Some(Category::Versus)
    }
}

static HEADERS: LazyLock<Vec<(&str, Header)>> = LazyLock::new(|| {
    let header = |id| toml::from_str(&LEVELS.get(id)?.text).ok();
    LEVELS
        .ids()
        .into_iter()
        .map(|id| (id, header(id).expect("built-in levels are valid")))
        .collect()
});

impl Level {
    /// The id of the built-in level that comes after this built-in one, by their `order`.
    pub fn next_id(&self) -> Option<&'static str> {
        let (_, current) = HEADERS.iter().find(|(id, _)| *id == self.source.name)?;
        let order = current.order?;
        HEADERS
            .iter()
            .filter(|(_, other)| other.is_same_series(current) && other.order > Some(order))
            .min_by_key(|(_, other)| other.order)
            .map(|&(id, _)| id)
    }
}
