//! `carom levels`: the built-in levels.

use serde::Serialize;

use super::{Failure, output};
use crate::data::level::{Category, Level, Mode};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    id: String,
    name: String,
    mode: Mode,
    kind: Category,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let entry = |level: Level| Entry {
        id: level.source.name,
        name: level.name,
        mode: level.mode,
        kind: level.category,
    };
    let entries: Vec<_> = Level::built_in().map(entry).collect();
    if args.json {
        return Ok(output::print_line(
            serde_json::to_string(&entries).map_err(std::io::Error::from)?,
        )?);
    }
    for Entry { id, name, mode, kind } in entries {
        output::print_line(format!("{id:<18}{mode:<10}{kind:<10}{name}"))?;
    }
    Ok(())
}
