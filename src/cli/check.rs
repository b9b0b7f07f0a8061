//! `carom check`: validates level, tuning and script files.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Failure, output};
use crate::{
    data::{Source, level::Level, tuning::Overrides},
    fault::Fault,
    round::Script,
    storage,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Level, tuning and script files, or folders to search for `.toml` files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut unreadable = false;
    let mut faulty = false;
    for path in &args.paths {
        let files = if path.is_dir() { files_in(path) } else { vec![Ok(path.clone())] };
        for file in files {
            // A file that is not there is a bad argument, not a finding.
            unreadable |= !file.as_ref().is_ok_and(|file| file.is_file());
            match file.and_then(|file| describe(Source::read(&file)?)) {
                Ok(description) => output::print_line(description)?,
                Err(fault) => {
                    output::print_error(fault);
                    faulty = true;
                }
            }
        }
    }

    if !faulty {
        Ok(())
    } else if unreadable {
        Err(Fault::new("check", "some files could not be read").into())
    } else {
        Err(Failure::ProblemsFound)
    }
}

/// The levels and tunings in `folder` and below it, in the order of their paths.
fn files_in(folder: &Path) -> Vec<Result<PathBuf, Fault>> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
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
        entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    is_toml && !is_save && entry.path().is_file()
}

fn describe(source: Source) -> Result<String, Fault> {
    if Script::is_script(&source)? {
        let steps = Script::parse(&source)?.step_count();
        let plural = if steps == 1 { "" } else { "s" };
        return Ok(format!("{}: ok, a script of {steps} step{plural}", source.name));
    }
    if !Level::is_level(&source)? {
        let keys = Overrides::parse(&source)?.iter().count();
        let plural = if keys == 1 { "" } else { "s" };
        return Ok(format!("{}: ok, a tuning of {keys} key{plural}", source.name));
    }

    let level = Level::parse(source)?;
    for warning in level.warnings() {
        output::print_warning(warning);
    }
    let Level { source, mode, layout, .. } = level;
    Ok(format!(
        "{}: ok, {mode} level with {} blocks and {} objects",
        source.name,
        layout.blocks.len(),
        layout.objects.len()
    ))
}
