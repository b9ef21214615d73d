//! Where files go, what they are called, and how one stands to another.

use std::path::{Component, Path, PathBuf};

use crate::model::words::capitalised;

/// How far a branch's line of parents is followed.
pub const MOST_ANCESTORS: usize = 32;
pub const CITY_NOT_KEPT: &str =
    "No copy of the city is kept, so if it changes this term will not open as it was played.";

/// Where the platform keeps a program's data, unless `OBLONG_DATA` names another folder.
pub fn data_folder() -> Option<PathBuf> {
    let usual = || directories::ProjectDirs::from("", "", "Oblong").map(|folders| folders.data_dir().to_owned());
    std::env::var_os("OBLONG_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from).or_else(usual)
}

pub fn same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// The path to `parent` from the folder of `branch`, so that the two can be moved together.
pub fn as_seen_from(branch: &Path, parent: &Path) -> String {
    let full =
        |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned());
    let folder = full(folder_of(branch));
    let parent = full(parent);
    let shared = folder.components().zip(parent.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return parent.display().to_string();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf = up.chain(parent.components().skip(shared)).collect();
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file's name, as the name of what is in it.
pub fn title_of(file: &Path) -> String {
    capitalised(&file.file_stem().unwrap_or_default().to_string_lossy())
}

/// Paths in `folder` for something called `name`: the plain one, and then numbered ones. Only letters and digits of the
/// name are kept, so that no name leads out of the folder or means anything to any system.
pub fn like(folder: &Path, name: &str, ending: &str) -> impl Iterator<Item = PathBuf> {
    const LONGEST_STEM: usize = 56;
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(LONGEST_STEM).collect();
    // Windows keeps these for devices, whatever their ending.
    let is_reserved = matches!(
        stem.trim_end_matches(|letter: char| letter.is_numeric()),
        "" | "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    let stem = if is_reserved { format!("untitled-{stem}").trim_end_matches('-').to_owned() } else { stem };
    (1..).map(move |number| {
        folder.join(if number == 1 { stem.clone() } else { format!("{stem}-{number}") }).with_extension(ending)
    })
}
