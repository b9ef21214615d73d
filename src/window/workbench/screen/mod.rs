//! One module a screen, and the parts that several share. Each screen owns its state and messages,
//! reads the workspace, and asks the workbench to change it.

pub mod charts;
pub mod class;
mod cuts;
pub mod editor;
pub mod events;
mod failure;
mod leading;
pub mod loops;
pub mod parts;
pub mod review;
pub mod sidebar;
pub mod start;
pub mod studies;
mod terms;
mod time_strip;
pub mod timelines;
pub mod times;
pub mod tuning;
pub mod what_if;
mod why;

use oblong::model::{BoxId, Hour, Number, Policy, VariableId};
use oblong::present::sentences::Evidence;
use oblong::sim::{Change, Save};
use oblong::store::lesson::LessonSource;
use oblong::store::library::SaveSource;

use super::workspace::{Location, TermId, View, Workspace};
use crate::window::dialog::ExportFile;
use crate::window::jobs::Tasks;
use crate::window::subject::Subject;
use crate::window::widget::Gesture;

pub const SIDE_WIDTH: f32 = 284.0;

/// What the workbench asks of whichever screen is up.
pub trait Refresh {
    /// Brings it up to date with the workspace.
    fn refresh(&mut self, workspace: &Workspace, tasks: &mut Tasks);

    /// Another screen is up: stops its work, and lets go of the terms.
    fn suspend(&mut self);
}

/// What a screen or a dialog can ask of the workbench.
#[derive(Debug, Clone)]
pub enum Action {
    Time(Gesture),
    Select(VariableId),
    /// Follows a link.
    Go(Evidence),
    /// Another screen, or another choice on this one.
    Visit(Location),
    View(View),
    Branch(Branch),
    Term(TermId, TermAction),
    Tune(Tune),
    /// The loop through these boxes.
    NameLoop(Vec<BoxId>, Naming),
    Open(Open),
    Play(Begin),
    /// Presents a lesson, from one of its steps.
    Teach(LessonSource, usize),
    Export(ExportFile),
    Draw(Subject),
    AskToFind,
    AskForTheChair,
    AskToSetAnAssignment,
    AskToHandIn,
    /// On the Class screen, and wherever one of its terms is open.
    HideNames(bool),
    /// Closes the dialog, or else the editor.
    Close,
    /// Each in turn.
    Several(Vec<Action>),
}

#[derive(Debug, Clone)]
pub enum Branch {
    /// Opens the editor on the left pane's term: at its list, or at one decision, perhaps moved.
    Edit(Option<usize>, Option<Hour>),
    AddDecision,
    /// Opens the editor on the left pane's term, at a new change of that kind.
    Add(editor::New),
    /// Goes to What if with these changes to a term, on top of any that are being tried on it.
    Try(TermId, Vec<Change>),
    /// Opens the editor on a kept branch's changes to its parent, and tells it something.
    Reopen(TermId, editor::Message),
    /// Shows a branch in the right pane without saving it.
    Preview(TermId, Vec<Change>),
    /// Saves a branch beside its parent, and shows it.
    Keep(TermId, Vec<Change>),
}

#[derive(Debug, Clone)]
pub enum TermAction {
    /// What its replay had to skip.
    ShowNotes,
    AskToRename,
    Rename(String),
    /// Takes it and its branches off the list. Their files stay.
    Close,
    Delete,
}

#[derive(Debug, Clone)]
pub enum Naming {
    /// With the name that it has.
    Ask(String),
    Give(String),
}

#[derive(Debug, Clone)]
pub enum Tune {
    /// Moves a number's slider.
    Try(Number, f64),
    PutSlidersBack,
    WriteBack,
    /// To the city's own files.
    AddPolicy(Policy),
    /// Has Studies compare the city before and after its latest change.
    StudyTheChange,
}

#[derive(Debug, Clone)]
pub enum Open {
    /// Asks what.
    Dialog,
    Save(SaveSource),
    /// One save on its Review, or two side by side on What if.
    Together(Vec<SaveSource>),
    /// Lives a term with a save's seed and settings, and its policy or its decisions.
    Live(Box<Save>),
    /// The run that an assignment on a model starts from.
    ToChange(Box<Save>),
    BuiltInCity,
}

#[derive(Debug, Clone)]
pub enum Begin {
    /// With the seed that was typed.
    New(Box<Save>),
    /// With a seed that nobody chose, and which may be drawn again.
    Fresh(Box<Save>),
    Resume,
    From(TermId, Hour),
    /// The same, with new dice from that hour on.
    Afresh(TermId, Hour),
    Cancel,
}

/// The option after `current`, going round.
pub fn next<T: Copy + PartialEq>(options: &[T], current: T) -> T {
    options[options
        .iter()
        .position(|&option| option == current)
        .map_or(0, |at| (at + 1) % options.len())]
}
