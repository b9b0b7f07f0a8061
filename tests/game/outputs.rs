//! Output files of the command line: overwrite protection and atomic writes.

use std::{fs, path::Path};

use tempfile::tempdir;

use crate::{process::*, support::*};

fn file_names(folder: &Path) -> Vec<String> {
    let files =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = files.collect();
    names.sort();
    names
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let folder = tempdir().unwrap();
    let setup = sandbox(&[&object("crate", [0.0; 3], "")]);
    let inputs = [("a.toml", &*setup.level.source.text), ("sweep.csv", "world.gravity = 3")];
    for (name, text) in inputs {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::hard_link(folder.path().join("a.toml"), folder.path().join("link")).unwrap();

    let mut commands = vec![
        ("sim a.toml --record a.toml", "--record would replace the level"),
        ("sim a.toml --trace ./link", "--trace would replace the level"),
        ("sim a.toml --tuning sweep.csv --record sweep.csv", "would replace the tuning"),
        ("sim a.toml --record new --trace ./new", "--record would replace --trace"),
        ("sweep a.toml --tuning sweep.csv --vary world.gravity=1..2:2 --out .", "the tuning"),
    ];
    if cfg!(feature = "client") {
        commands.extend([
            ("play a.toml --record a.toml", "the level"),
            ("shot a.toml --at 0 --out a.toml", "--out would replace the level"),
            ("shot a.toml --at 0 --out new --record new", "--record would replace --out"),
        ]);
    }

    for (args, expected) in commands {
        let stderr = refused(&mut carom(folder.path(), &args.split(' ').collect::<Vec<_>>()), 2);
        assert!(stderr.contains(expected), "{args}: {stderr}");
    }

    assert_eq!(file_names(folder.path()), ["a.toml", "link", "sweep.csv"]);
    for (name, text) in inputs {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn an_output_does_not_replace_the_file_that_the_result_is_printed_to() {
    let folder = tempdir().unwrap();
    let mut command = carom(folder.path(), &["sim", "ball-01", "--trace", "out"]);
    command.stdout(fs::File::create(folder.path().join("out")).unwrap());
    assert!(refused(&mut command, 2).contains("standard output"));
}

#[test]
fn an_empty_trace_says_why() {
    let folder = tempdir().unwrap();
    let output = carom(folder.path(), &["sim", "ball-01", "--seconds", "1", "--trace", "t.csv"])
        .output()
        .unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success()
            && stderr.starts_with("warning: t.csv")
            && stderr.contains("`name`"),
        "{stderr}"
    );
}

#[cfg(unix)]
#[test]
fn an_interrupted_write_keeps_the_old_file_and_the_next_save_removes_its_draft() {
    let folder = tempdir().unwrap();
    let setup = sandbox(&[FLOOR, &object("crate", [0.0, 0.6, 0.0], "")]);
    fs::write(folder.path().join("a.toml"), &setup.level.source.text).unwrap();
    fs::write(folder.path().join(".carom-backup"), "a user's own").unwrap();

    // A process that exceeds its file size limit is killed by SIGXFSZ. If it ignores the signal,
    // the write fails instead, as on a full disk.
    for (trap, code) in [("", None), ("trap '' XFSZ;", Some(2))] {
        for option in ["--record", "--trace"] {
            fs::write(folder.path().join("out"), "old").unwrap();
            let script =
                format!("{trap} ulimit -c 0; ulimit -f 2; exec \"$0\" sim a.toml {option} out");
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_carom")]).current_dir(&folder);
            assert_eq!(shell.output().unwrap().status.code(), code);
            assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap(), "old");
        }
        printed(folder.path(), &["sim", "a.toml", "--seconds", "1", "--record", "next"]);
        assert_eq!(file_names(folder.path()), [".carom-backup", "a.toml", "next", "out"]);
    }
}

#[test]
fn the_draft_of_a_save_in_progress_is_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join(".carom-abc123.draft");
    fs::write(&path, "half").unwrap();
    let draft = fs::File::open(&path).unwrap();
    draft.lock().unwrap();
    printed(folder.path(), &["sim", "ball-01", "--seconds", "1", "--record", "a.replay"]);
    assert!(path.exists());
}
