//! Checks the source against the rules in docs/architecture.md that the compiler cannot enforce.

use std::{collections::BTreeMap, fs, path::Path};

use syn::{UseTree, visit::Visit};

/// Each may import only from those before it.
const LAYERS: [&str; 13] = [
    "fault", "panics", "storage", "data", "sim", "modes", "bots", "round", "replay", "lab",
    "prelude", "client", "cli",
];
const CLIENT_LAYERS: [&str; 14] = [
    "common", "source", "bindings", "profile", "camera", "input", "flow", "menu", "view", "audio",
    "ui", "tuner", "platform", "app",
];

/// Collects every path that a file imports or spells out, except in its tests.
#[derive(Default)]
struct PathCollector(Vec<Vec<String>>);

impl PathCollector {
    fn collect_from(text: &str) -> Vec<Vec<String>> {
        let mut paths = Self::default();
        paths.visit_file(&syn::parse_file(text).unwrap());
        paths.0
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let joined = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&joined(&path.ident), &path.tree),
            UseTree::Name(name) => self.0.push(joined(&name.ident)),
            UseTree::Rename(rename) => self.0.push(joined(&rename.ident)),
            UseTree::Glob(_) => self.0.push([prefix, &["*".into()]].concat()),
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_tree(prefix, tree);
                }
            }
        }
    }
}

impl Visit<'_> for PathCollector {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.add_tree(&[], tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    /// `pub(super)` and the like import nothing.
    fn visit_vis_restricted(&mut self, _: &syn::VisRestricted) {}

    /// syn leaves a macro's arguments unparsed.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        for word in text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':') {
            self.0.push(word.split("::").map(str::to_owned).collect());
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            syn::visit::visit_item_mod(self, module);
        }
    }
}

/// The text of each source file that is not a test, by its path under `src`.
fn sources() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = BTreeMap::new();
    for file in walkdir::WalkDir::new(&root) {
        let path = file.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        if name.ends_with(".rs") && !name.contains("/tests/") {
            sources.insert(name, fs::read_to_string(path).unwrap());
        }
    }
    sources
}

/// The imports of `file` that come from a later layer than its own.
fn upward_imports(file: &str, text: &str) -> Vec<String> {
    let module: Vec<String> = file
        .trim_end_matches(".rs")
        .split('/')
        .filter(|&part| part != "mod")
        .map(str::to_owned)
        .collect();
    let root_exports = PathCollector::collect_from(include_str!("../../src/lib.rs"));

    let mut found = Vec::new();
    for path in PathCollector::collect_from(text) {
        let super_count = path.iter().take_while(|&part| part == "super").count();
        let mut target = match path[0].as_str() {
            "crate" => path[1..].to_vec(),
            "super" => [&module[..module.len() - super_count], &path[super_count..]].concat(),
            _ => continue,
        };
        // `crate::Round` is `crate::round::Round`.
        if let Some(export) =
            root_exports.iter().find(|export| export.len() > 1 && export.last() == target.first())
        {
            target = export.clone();
        }

        let is_later = |layers: &[&str], depth: usize| {
            let rank = |path: &[String]| {
                layers.iter().position(|&layer| path.get(depth).is_some_and(|part| part == layer))
            };
            rank(&target) > rank(&module)
        };
        let within_client = module[0] == "client" && target[0] == "client";
        if target[0] == "*" || is_later(&LAYERS, 0) || within_client && is_later(&CLIENT_LAYERS, 1)
        {
            found.push(format!("{file}: {}", target.join("::")));
        }
    }
    found
}

/// The files that mention a path for which `matches` is true.
fn files_naming(matches: impl Fn(&[String]) -> bool) -> Vec<String> {
    let mut sources = sources();
    sources.retain(|_, text| PathCollector::collect_from(text).iter().any(|path| matches(path)));
    sources.into_keys().collect()
}

/// Whether `path` ends in a variant of the enum `name`, or imports them all.
fn is_variant_of(name: &str, path: &[String]) -> bool {
    matches!(path, [.., owner, last] if owner == name && !last.starts_with(char::is_lowercase))
}

#[test]
fn modules_import_only_from_earlier_layers() {
    let mut found = Vec::new();
    for (file, text) in sources() {
        if file != "lib.rs" && file != "main.rs" {
            found.extend(upward_imports(&file, &text));
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn the_layering_check_sees_every_way_to_import() {
    for (file, text) in [
        ("sim/tick.rs", "use crate::Round;"),
        ("sim/tick.rs", "use crate::{data::Kind, round::{Edit as Change}};"),
        ("sim/tick.rs", "use crate::*;"),
        ("sim/tick.rs", "use super::super::modes::Roster;"),
        ("sim/mod.rs", "fn f(_: Option<super::Setup>) {}"),
        ("data/source.rs", "fn f() { assert!(crate::seconds(1.0).0 > 0); }"),
        ("client/camera/mod.rs", "use super::menu::Menu;"),
        ("client/camera/free.rs", "use crate::client::{common::Screen, input::Controllers};"),
    ] {
        assert_eq!(upward_imports(file, text).len(), 1, "{file}: {text}");
    }
    assert_eq!(upward_imports("round/mod.rs", "use crate::{Kind, sim::Id};"), [""; 0]);
}

#[test]
fn only_the_local_source_names_a_round_in_the_client() {
    let mut files = files_naming(|path| path.iter().any(|part| part == "Round"));
    files.retain(|file| file.starts_with("client/"));
    assert_eq!(files, ["client/source/local/mod.rs"]);
}

#[test]
fn the_client_asks_which_mode_is_running_only_for_its_theme_and_its_tune() {
    let mut files = files_naming(|path| is_variant_of("Mode", path));
    files.retain(|file| !file.starts_with("modes/") && !file.starts_with("data/kinds/"));
    assert_eq!(files, ["client/audio/tunes.rs", "client/view/theme.rs"]);
}

#[test]
fn an_enemy_is_named_only_by_its_definition_and_its_model() {
    assert_eq!(
        files_naming(|path| is_variant_of("Enemy", path)),
        ["client/view/models/enemies.rs"]
    );
    assert_eq!(files_naming(|path| is_variant_of("Flyer", path)), ["client/view/models/flyers.rs"]);
}

#[test]
fn only_storage_the_cli_and_the_font_fallback_open_files() {
    let mut files = files_naming(|path| path.starts_with(&["std".into(), "fs".into()]));
    files.retain(|file| !file.starts_with("storage/") && !file.starts_with("cli/"));
    assert_eq!(files, ["client/platform/system_fonts.rs"]);
}
