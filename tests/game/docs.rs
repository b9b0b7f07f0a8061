//! Checks that the example levels and commands in the documentation work.

use std::{fs, path::Path};

use carom::Level;

use crate::process::*;

/// The text of the Rust or Markdown file at `path`, or of each one under it.
fn read_files(path: &Path) -> Vec<String> {
    let files = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().map(Result::unwrap);
    files
        .filter(|file| {
            file.path().extension().is_some_and(|extension| extension == "rs" || extension == "md")
        })
        .map(|file| fs::read_to_string(file.path()).unwrap())
        .collect()
}

#[test]
fn the_levels_in_the_guide_are_valid() {
    let pages = [include_str!("../../docs/levels.md"), include_str!("../../docs/machines.md")];
    let examples = pages
        .iter()
        .flat_map(|page| page.split("```"))
        .filter_map(|part| part.strip_prefix("toml"));
    let complete_levels = examples.filter(|text| text.contains("format = 1"));
    assert_eq!(
        complete_levels.map(|text| Level::from_toml(text).unwrap().name).collect::<Vec<_>>(),
        ["Backyard", "Hook", "Swings", "Vault"]
    );
}

/// The `carom` commands of a page, in order: lines of its shell blocks, and examples in its prose.
fn commands(page: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    for (index, part) in page.split("```").enumerate() {
        if let Some(block) = part.strip_prefix("sh\n") {
            commands.extend(block.lines().filter_map(|line| line.split('#').next()).map(str::trim));
        } else if index % 2 == 0 {
            // Capitals mark a placeholder, and a command with no file or level is a mention.
            let is_example = |code: &&str| {
                !code.contains(char::is_uppercase) && code.contains('.') && !code.contains('\\')
            };
            commands.extend(part.split('`').skip(1).step_by(2).filter(is_example));
        }
    }
    commands.retain(|command| command.starts_with("carom "));
    commands
}

#[test]
fn the_commands_in_the_manual_work_as_written() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = tempfile::tempdir().unwrap();
    let guide = fs::read_to_string(root.join("docs/levels.md")).unwrap();
    let backyard = guide.split("```").find_map(|part| part.strip_prefix("toml")).unwrap();
    fs::write(folder.path().join("backyard.toml"), backyard).unwrap();

    let commands_page = include_str!("../../docs/commands.md");
    let script = commands_page.split("```").find_map(|part| part.strip_prefix("toml")).unwrap();
    fs::write(folder.path().join("steps.toml"), script).unwrap();

    let mut done = Vec::new();
    for page in
        read_files(&root.join("docs")).into_iter().chain(read_files(&root.join("README.md")))
    {
        for line in commands(&page) {
            let (command, output) = line.split_once(" > ").unwrap_or((line, "output.txt"));
            let args: Vec<_> = command.split_whitespace().skip(1).collect();
            let needs_renderer = matches!(args[0], "play" | "shot");
            if done.contains(&line.to_owned())
                || needs_renderer && !cfg!(all(feature = "client", target_os = "linux"))
            {
                continue;
            }

            if args[0] == "play" {
                // With no display, `play` reads all of its input and then fails to open a window.
                let mut play = carom(folder.path(), &args);
                let stderr = refused(play.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"), 2);
                assert!(stderr.starts_with("error: no display"), "{line}: {stderr}");
            } else {
                fs::write(folder.path().join(output), printed(folder.path(), &args)).unwrap();
            }
            done.push(line.to_owned());
        }
    }

    for line in ["carom tuning > mine.toml", "carom check mine.toml", "carom sim backyard.toml"] {
        assert!(done.iter().any(|done| done == line), "{line} is not among {done:?}");
    }
}

#[test]
fn the_walk_through_shows_what_its_commands_print() {
    let folder = tempfile::tempdir().unwrap();
    let blocks: Vec<_> =
        include_str!("../../docs/tuning.md").split("```").skip(1).step_by(2).collect();
    let mut compared = 0;
    for pair in blocks.windows(2) {
        if let (Some(command), Some(shown)) =
            (pair[0].strip_prefix("sh\ncarom "), pair[1].strip_prefix("text\n"))
        {
            assert_eq!(
                printed(folder.path(), &command.split_whitespace().collect::<Vec<_>>()),
                shown
            );
            compared += 1;
        }
    }
    assert_eq!(compared, 2);
}
