//! The built-in city and the samples are embedded by folder, which Cargo does not watch unless it is told to.

fn main() {
    for folder in ["config", "diagrams", "saves"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
