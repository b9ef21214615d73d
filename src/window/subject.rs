//! What Draw is opened on. The workbench asks for one, and knows nothing else of Draw.

use std::path::PathBuf;

use oblong::sim::Save;

#[derive(Debug, Clone)]
pub enum Subject {
    NewModel,
    Folder(PathBuf),
    /// The window's own city, with a term to replay in it, at a page.
    OpenCity(Box<Save>, Option<String>),
}
