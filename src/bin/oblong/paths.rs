//! How one save's file stands to another's.

use std::path::{Component, Path, PathBuf};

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
