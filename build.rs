//! Names this build of the simulation, and rebuilds when a file is added to the embedded folders.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::Path,
};

/// All that decides how a round plays out.
const SIMULATION: [&str; 6] =
    ["src/data", "src/sim", "src/modes", "src/bots", "src/round", "Cargo.lock"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    let mut hasher = DefaultHasher::new();
    for path in SIMULATION {
        println!("cargo::rerun-if-changed={path}");
        hash(Path::new(path), &mut hasher)?;
    }
    println!("cargo::rustc-env=CAROM_SIMULATION={:08x}", hasher.finish() as u32);
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        hasher.write(&fs::read(path)?);
        return Ok(());
    }
    let mut entries =
        path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash(entry, hasher))
}
