//! Rebuilds when a file is added to the embedded asset folders, which cargo cannot see itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
