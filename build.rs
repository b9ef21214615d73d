//! The built-in cities, the samples and the lessons are embedded by folder, which Cargo does not
//! watch unless it is told to.

fn main() {
    for folder in ["config", "diagrams", "saves", "releases", "assets/lessons"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
