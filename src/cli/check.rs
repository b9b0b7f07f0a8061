//! `carom check`: validates level and tuning files.

use crate::storage;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Failure, output};
use crate::{
    data::{Source, level::Level, tuning::Overrides},
    fault::Fault,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Level and tuning files, or folders to search for `.toml` files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let (mut unreadable, mut faulty) = (false, false);
    for path in &args.paths {
        let files = if path.is_dir() { files_in(path) } else { vec![Ok(path.clone())] };
        for file in files {
            // A file that is not there is a bad argument, not a finding.
            unreadable |= !file.as_ref().is_ok_and(|file| file.is_file());
            match file.and_then(|file| describe(Source::read(&file)?)) {
                Ok(description) => output::say(description)?,
                Err(fault) => {
                    output::complain(fault);
                    faulty = true;
                }
            }
        }
    }
    match (faulty, unreadable) {
        (false, _) => Ok(()),
        (true, false) => Err(Failure::Found),
        (true, true) => Err(Fault::new("check", "some files could not be read").into()),
    }
}

/// The levels and tunings in `folder` and below it, in the order of their paths.
fn files_in(folder: &Path) -> Vec<Result<PathBuf, Fault>> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if is_level_or_tuning(&entry) => files.push(Ok(entry.into_path())),
            Ok(_) => {}
            Err(error) => files.push(Err(Fault::new(folder.display(), error))),
        }
    }
    if files.is_empty() {
        files.push(Err(Fault::new(folder.display(), "this folder holds no `.toml` file")));
    }
    files
}

fn is_level_or_tuning(entry: &DirEntry) -> bool {
    let is_save =
        [storage::SETTINGS, storage::RECORDS].iter().any(|save| entry.file_name() == *save);
    let is_toml =
        entry.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    is_toml && !is_save && entry.path().is_file()
}

fn describe(source: Source) -> Result<String, Fault> {
    if !Level::is_level(&source)? {
        let keys = Overrides::parse(&source)?.iter().count();
        let ending = if keys == 1 { "" } else { "s" };
        return Ok(format!("{}: ok, a tuning of {keys} key{ending}", source.name));
    }
    let level = Level::parse(source)?;
    for warning in level.warnings() {
        output::warn(warning);
    }
    let Level { source, mode, layout, .. } = level;
    Ok(format!(
        "{}: ok, {mode} level with {} blocks and {} objects",
        source.name,
        layout.blocks.len(),
        layout.objects.len()
    ))
}
