//! What the manual says about the code.

use std::{fs, path::Path};

use carom::Level;

fn sources(folder: &Path) -> Vec<String> {
    let read = |entry: fs::DirEntry| match entry.path() {
        path if path.is_dir() => sources(&path),
        path => vec![fs::read_to_string(path).unwrap()],
    };
    folder.read_dir().unwrap().flatten().flat_map(read).collect()
}

#[test]
fn modules_import_only_from_those_before_them() {
    let order = ["data", "sim", "modes", "bots", "round", "replay", "client", "cli"];
    for (place, module) in order.into_iter().enumerate() {
        for text in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
            let paths = text.split("crate::").skip(1).filter_map(|rest| rest.split(';').next());
            for (path, later) in
                paths.flat_map(|path| order[place + 1..].iter().map(move |later| (path, later)))
            {
                let top = |line: &str| {
                    line.trim_start_matches(['{', ' ']).starts_with(&format!("{later}::"))
                };
                assert!(!path.lines().any(top), "`{module}` imports `{later}`: {path}");
            }
        }
    }
}

#[test]
fn the_levels_in_the_guide_are_valid() {
    let examples = include_str!("../../docs/levels.md")
        .split("```")
        .filter_map(|part| part.strip_prefix("toml"));
    let whole = examples.filter(|text| text.contains("format = 1"));
    assert_eq!(
        whole.map(|text| Level::from_toml(text).unwrap().name).collect::<Vec<_>>(),
        ["Backyard", "Hook"]
    );
}
