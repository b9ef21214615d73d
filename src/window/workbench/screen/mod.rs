//! One module a screen, and the parts that several share. Each screen owns its state and messages, reads the workspace,
//! and asks the app to change it.

pub mod charts;
pub mod class;
mod cuts;
pub mod editor;
pub mod events;
pub mod loops;
mod parts;
pub mod sidebar;
pub mod start;
pub mod studies;
pub mod summary;
mod terms;
mod time_strip;
pub mod timelines;
pub mod times;
pub mod tuning;
pub mod what_if;

use iced::Task;
use oblong::analysis::Evidence;
use oblong::model::{Hour, Number, Span, VariableId};
use oblong::present::chart::Accounts;
use oblong::sim::{Change, Save};

use super::workspace::{Location, TermId, Workspace, library};
use crate::window::jobs::Progress;
use crate::window::widget::Gesture;

pub const SIDE_WIDTH: f32 = 284.0;

/// What the app asks of whichever screen is up.
pub trait Refresh {
    /// Brings it up to date with the workspace. The task wakes the window when work in the background has got on.
    fn refresh(&mut self, workspace: &Workspace) -> Task<()>;

    /// Another screen is up: stops its work, and lets go of the terms.
    fn suspend(&mut self);

    fn progress(&self) -> Option<Progress> {
        None
    }
}

/// What a screen can ask of the app.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Time(Gesture),
    LookAt(Span),
    /// Moves the cursor with no figures beside it.
    RestCursor(Hour),
    Select(VariableId),
    /// Follows a link.
    Go(Evidence),
    /// Another screen, or another choice on this one.
    Visit(Location),
    /// Each in turn.
    Several(Vec<Action>),
    /// *Why?*: a cause, and how many hours its arrow waits.
    StepToCause(VariableId, i32),
    ReturnToCrumb(usize),
    TogglePin(VariableId),
    /// A diagram, a box, and where it is put; with no box, all go back.
    Drag(String, Option<(String, [f32; 2])>),
    PutInPane(usize, TermId),
    Compare(TermId, TermId),
    SetAccounts(usize, Accounts),
    /// A term, beside its parent.
    Show(TermId),
    /// What its replay had to skip.
    ShowNotes(TermId),
    /// Opens the editor on the left pane's term: at its list, or at one decision, perhaps moved.
    Edit(Option<usize>, Option<Hour>),
    AddDecision,
    /// Shows a branch in the right pane without saving it.
    Preview(TermId, Change),
    /// Saves a branch beside its parent, and shows it.
    Keep(TermId, Change),
    Open(library::SaveSource),
    /// One save on its Summary, or two side by side on What if.
    OpenTogether(Vec<library::SaveSource>),
    /// Presents a lesson, from one of its steps.
    Teach(crate::window::workbench::workspace::lessons::LessonSource, usize),
    FillTheScreen,
    AskToAddStep,
    AskToExport,
    Report,
    /// Exports the left pane's term with its city inside.
    Pack,
    /// Lives a term with a save's seed, settings and policy, and opens it.
    Live(Box<Save>),
    /// Moves a number's slider.
    Try(Number, f64),
    PutSlidersBack,
    WriteBack,
    /// Has Studies compare the city before and after its latest change.
    StudyTheChange,
    /// Writes a file to be taken away: what it is of, its ending and its bytes.
    Export(String, &'static str, std::sync::Arc<[u8]>),
    OpenBuiltInCity,
    AskForTheChair,
    AskToOpen,
    AskToFind,
    AskToRename(TermId),
    Rename(TermId, String),
    /// Takes a term and its branches off the list. Their files stay.
    CloseTerm(TermId),
    Delete(TermId),
    /// Closes the dialog, the lesson or the editor.
    Close,
}

/// The option after `current`, going round.
pub fn next<T: Copy + PartialEq>(options: &[T], current: T) -> T {
    options[options.iter().position(|&option| option == current).map_or(0, |at| (at + 1) % options.len())]
}
