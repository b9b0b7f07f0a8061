//! Test helpers that run the real `carom` binary as a child process.

use std::{path::Path, process::Output};

/// A command that runs the binary in `folder`, with its save folder at `folder/home`.
pub(crate) fn carom(folder: &Path, args: &[&str]) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_carom"));
    command.args(args).current_dir(folder).env("CAROM_HOME", folder.join("home"));
    command
}

/// The stdout of a run that must succeed.
#[track_caller]
pub(crate) fn printed(folder: &Path, args: &[&str]) -> String {
    let Output { status, stdout, stderr } = carom(folder, args).output().unwrap();
    assert!(status.success(), "{args:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Runs with `--json`, and parses the output.
#[track_caller]
pub(crate) fn json(folder: &Path, args: &[&str]) -> serde_json::Value {
    serde_json::from_str(&printed(folder, &[args, &["--json"]].concat())).unwrap()
}

/// The stderr of a run that must exit with `code` and print nothing to stdout.
#[track_caller]
pub(crate) fn refused(command: &mut std::process::Command, code: i32) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stderr = String::from_utf8(stderr).unwrap();
    assert_eq!((status.code(), stdout.len()), (Some(code), 0), "{command:?}: {stderr}");
    stderr
}
