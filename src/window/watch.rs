//! Watching a city's folder for edits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use iced::futures::channel::mpsc;
use iced::futures::{Stream, StreamExt, future};
use notify_debouncer_mini::notify::RecursiveMode;
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventKind, new_debouncer};

const STILL_FOR: Duration = Duration::from_millis(200);

/// Each time that a file of the city has changed and then stayed still.
pub fn edits(folder: &Path) -> impl Stream<Item = ()> + use<> {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let parts = ["config", "diagrams"].map(|part| folder.join(part));
    let (sender, batches) = mpsc::unbounded();
    let mut debouncer = new_debouncer(STILL_FOR, move |batch: DebounceEventResult| {
        _ = sender.unbounded_send(batch)
    });
    // Folders and not files, since an editor may save by renaming. A part may be replaced too, so
    // it is watched anew.
    let mut watch = move |parts: &[PathBuf]| -> BTreeMap<PathBuf, _> {
        for folder in parts.iter().chain([&folder]) {
            _ = debouncer.as_mut().map(|debouncer| {
                debouncer
                    .watcher()
                    .watch(folder, RecursiveMode::NonRecursive)
            });
        }
        let files = parts
            .iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten()
            .map(|file| file.path());
        files
            .chain(parts.to_owned())
            .filter_map(|path| Some((path.clone(), stamp(&path)?)))
            .collect()
    };
    let mut stamps = watch(&parts);
    batches.filter_map(move |batch| {
        let still = batch
            .into_iter()
            .flatten()
            .filter(|event| event.kind == DebouncedEventKind::Any);
        let mut ours = still
            .map(|event| event.path)
            .filter(|path| parts.iter().any(|part| path.starts_with(part)));
        let has_changed = ours.any(|path| stamps.get(&path) != stamp(&path).as_ref());
        future::ready(has_changed.then(|| stamps = watch(&parts)))
    })
}

/// The system tells of a file that was only read, too, so each is held against its size and its
/// date.
fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    path.metadata()
        .and_then(|file| Ok((file.len(), file.modified()?)))
        .ok()
}
