//! `carom check`: validates level and tuning files.

use std::path::PathBuf;

use super::{Failure, output};
use crate::data::{Fault, Source, level::Level, tuning::Overrides};

#[derive(clap::Args)]
pub struct Args {
    /// Level and tuning files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut failure = None;
    for path in &args.files {
        match Source::read(path).and_then(describe) {
            Ok(description) => output::say(format!("{}: ok, {description}", path.display()))?,
            Err(fault) => {
                output::complain(fault);
                // A file that is not there is a bad argument, not a finding.
                if !path.is_file() {
                    failure = Some(Fault::new("check", "some files could not be read").into());
                }
                failure.get_or_insert(Failure::Found);
            }
        }
    }
    failure.map_or(Ok(()), Err)
}

fn describe(source: Source) -> Result<String, Fault> {
    if !Level::is_level(&source)? {
        return Ok(format!("a tuning of {} keys", Overrides::parse(&source)?.iter().count()));
    }
    let Level { mode, layout, .. } = Level::parse(source)?;
    Ok(format!(
        "{mode} level with {} blocks and {} objects",
        layout.blocks.len(),
        layout.objects.len()
    ))
}
