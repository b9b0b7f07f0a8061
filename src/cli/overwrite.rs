//! Checks that a command's output files are writable, and would overwrite none of its other files.

use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{Fault, storage};

/// A file that a command reads or writes.
pub(crate) struct NamedPath {
    /// What error messages call it, such as `the level` or `--trace`.
    pub name: &'static str,
    pub path: PathBuf,
}

impl NamedPath {
    pub(crate) fn new(name: &'static str, path: impl Into<PathBuf>) -> Self {
        Self { name, path: path.into() }
    }
}

/// Refuses an output that cannot be written, or that is also an input or another output.
pub(crate) fn check(inputs: &[NamedPath], outputs: &[NamedPath]) -> Result<(), Fault> {
    for (index, output) in outputs.iter().enumerate() {
        storage::check_writable(&output.path)?;
        if storage::is_stream(&output.path) {
            continue;
        }
        let mut others = inputs.iter().chain(&outputs[..index]);
        let shared =
            others.find(|other| is_same_file(&output.path, &other.path)).map(|other| other.name);
        if let Some(other) = shared.or(is_stdout(&output.path).then_some("standard output")) {
            let message = format!("{} would replace {other}, which is the same file", output.name);
            return Err(Fault::new(output.path.display(), message));
        }
    }
    Ok(())
}

/// Whether two paths lead to one file, which need not exist yet.
fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.exists() || b.exists() {
        // Opening a pipe to compare it would wait for its other end.
        return a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    let same_name = match (a.file_name(), b.file_name()) {
        (Some(a), Some(b)) if cfg!(target_os = "linux") => a == b,
        // The usual file systems of Windows and macOS ignore case.
        (Some(a), Some(b)) => a.eq_ignore_ascii_case(b),
        _ => false,
    };
    same_name
        && same_file::is_same_file(storage::parent_folder(a), storage::parent_folder(b))
            .unwrap_or(false)
}

fn is_stdout(path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file))
}
