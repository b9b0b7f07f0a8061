//! Build script: hashes the simulation's source into `CAROM_SIMULATION`, which replays record, and
//! rebuilds when a file is added to the embedded assets.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::Path,
};

/// The code that decides how a round plays out.
const SIMULATION_PATHS: [&str; 6] =
    ["src/data", "src/sim", "src/modes", "src/bots", "src/round", "Cargo.lock"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    let mut hasher = DefaultHasher::new();
    for path in SIMULATION_PATHS {
        println!("cargo::rerun-if-changed={path}");
        hash_path(Path::new(path), &mut hasher)?;
    }
    println!("cargo::rustc-env=CAROM_SIMULATION={:08x}", hasher.finish() as u32);
    Ok(())
}

/// Hashes a file, or a folder's files in sorted order.
fn hash_path(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        hasher.write(&fs::read(path)?);
        return Ok(());
    }
    let mut entries =
        path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    for entry in entries {
        hash_path(&entry, hasher)?;
    }
    Ok(())
}
