//! One module a screen. Each owns its state and messages, reads the workspace, and asks the app to change it.

pub mod editor;
pub mod help;
pub mod open;
pub mod sidebar;
pub mod timelines;

use oblong::{Change, Hour, Span, VariableId};

use crate::widget::axis::Gesture;
use crate::workspace::shelf::TermId;
use crate::workspace::{Accounts, library};

/// What a screen can ask of the app.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Time(Gesture),
    LookAt(Span),
    Select(VariableId),
    /// A variable, with the cursor on one hour.
    SelectAt(VariableId, Hour),
    /// *Why?*: a cause, and how many hours its arrow waits.
    StepToCause(VariableId, i32),
    ReturnToCrumb(usize),
    PutInPane(usize, TermId),
    Compare(TermId, TermId),
    SetAccounts(usize, Accounts),
    /// A term, beside its parent.
    Show(TermId),
    /// What its replay had to skip.
    ShowNotes(TermId),
    /// Opens the editor on the left pane's term: at its list, or at one decision, perhaps moved.
    Edit(Option<usize>, Option<Hour>),
    /// Shows a branch in the right pane without saving it.
    Preview(TermId, Change),
    /// Saves a branch beside its parent, and shows it.
    Keep(TermId, Change),
    Open(library::Source),
    /// Closes the editor or the dialog.
    Close,
}
