//! The built-in city, the samples and the lessons are embedded by folder, which Cargo does not watch unless it is told to.

fn main() {
    for folder in ["config", "diagrams", "saves", "assets/lessons"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
