//! Making branches: the editor of a decision, its preview as it is shaped, and the branch that is
//! kept.

use std::convert::identity;
use std::path::PathBuf;
use std::sync::Arc;

use oblong::model::words::capitalised;
use oblong::model::{Error, Hour};
use oblong::present::sentences::named_save;
use oblong::sim::{Change, Term, branch_afresh};
use oblong::store::library::{SaveSource, keep_branch};

use super::screen::editor::{Editor, Message};
use super::screen::{Action, Branch};
use super::workspace::{OpenTerm, Pane, TermId, Workspace, state};
use crate::window::context::Context;
use crate::window::jobs::{Job, Progress};
use crate::window::screen::Screen;

/// Gives a parent, and its branch.
type Replay = Job<Result<(TermId, Arc<Term>), Error>>;

#[derive(Default)]
pub struct Branching {
    pub editor: Option<Editor>,
    /// To go back to when the editor is closed.
    panes: Option<[Pane; 2]>,
    preview: Option<Replay>,
    /// What the editor has asked for since the running preview began. Letting that one finish keeps
    /// a drag live.
    next_preview: Option<(TermId, Change)>,
    to_keep: Vec<Replay>,
}

impl Branching {
    /// Returns what the editor asks for in turn.
    pub fn carry_out(
        &mut self,
        action: Branch,
        workspace: &mut Workspace,
        context: &mut Context,
    ) -> Option<Action> {
        match action {
            Branch::Edit(number, hour) => return self.edit(number, hour, workspace),
            Branch::AddDecision => {
                self.edit(None, None, workspace);
                return self.tell_editor(Message::Add, workspace);
            }
            Branch::Preview(parent, change) if self.preview.is_some() => {
                self.next_preview = Some((parent, change))
            }
            Branch::Preview(parent, change) => {
                self.preview = self.replay(parent, &change, workspace, context)
            }
            Branch::Keep(parent, _) if workspace.terms.draft() == Some(parent) => {
                context.notices.problems.push(
                    "Keep this branch first, and then it can have branches of its own.".into(),
                );
            }
            Branch::Keep(parent, change) if Workspace::has_room(Some(workspace), 1, context) => {
                self.cancel_preview();
                let replay = self.replay(parent, &change, workspace, context);
                self.to_keep.extend(replay);
            }
            Branch::Keep(..) => {}
        }
        None
    }

    pub fn tell_editor(&mut self, message: Message, workspace: &Workspace) -> Option<Action> {
        self.editor.as_mut()?.update(message, workspace)
    }

    /// Opens the editor on the left pane's term without one of its decisions, unless that term is
    /// the draft.
    pub fn drop_decision(&mut self, number: usize, workspace: &mut Workspace) -> Option<Action> {
        let left =
            Some(workspace.panes[0].term).filter(|&left| workspace.terms.draft() != Some(left))?;
        self.close_editor(workspace);
        (self.editor, self.panes) = (Some(Editor::new(left)), Some(workspace.panes));
        self.tell_editor(Message::Without(number), workspace)
    }

    fn edit(
        &mut self,
        number: Option<usize>,
        hour: Option<Hour>,
        workspace: &mut Workspace,
    ) -> Option<Action> {
        if !workspace.screen().has_side_column() {
            workspace.go_to_screen(Screen::WhatIf);
        }
        let left = workspace.panes[0].term;
        let is_open_on_it = |editor: &Editor| {
            number.is_some() && editor.number() == number && editor.source == left
        };
        let mut preview = None;
        if !self.editor.as_ref().is_some_and(is_open_on_it) {
            self.close_editor(workspace);
            // A draft on the left has just been closed, and its decisions with it.
            let (source, number) = if workspace.terms.has(left) {
                (left, number)
            } else {
                (workspace.panes[0].term, None)
            };
            (self.editor, self.panes) = (Some(Editor::new(source)), Some(workspace.panes));
            preview = number.and_then(|number| self.tell_editor(Message::Chose(number), workspace));
        }
        hour.and_then(|hour| self.tell_editor(Message::When(hour), workspace))
            .or(preview)
    }

    /// Throws away the draft, and puts the panes back as they were.
    pub fn close_editor(&mut self, workspace: &mut Workspace) {
        self.cancel_preview();
        self.editor = None;
        if let Some(panes) = self.panes.take() {
            workspace.keeping_the_view(|workspace| {
                workspace.panes = panes;
                workspace.terms.discard_draft();
            });
        }
    }

    /// Returns whether any branch was on its way to being kept.
    pub fn cancel(&mut self) -> bool {
        self.cancel_preview();
        !std::mem::take(&mut self.to_keep).is_empty()
    }

    fn cancel_preview(&mut self) {
        (self.preview, self.next_preview) = (None, None);
    }

    pub fn progress(&self) -> Option<Progress> {
        self.to_keep
            .iter()
            .chain(&self.preview)
            .find_map(|job| job.progress("Replaying the branch"))
    }

    fn replay(
        &self,
        parent: TermId,
        change: &Change,
        workspace: &Workspace,
        context: &mut Context,
    ) -> Option<Replay> {
        let term = workspace.terms[parent].term.clone();
        let save = named_save(&term, change)
            .map_err(|error| refuse(&error, context))
            .ok()?;
        // A branch that was just previewed need not be lived again.
        let draft = workspace
            .terms
            .draft()
            .map(|id| &workspace.terms[id].term)
            .filter(|draft| *draft.plan() == save);
        let kin = draft.unwrap_or(&term).clone();
        let is_afresh = !matches!(change, Change::Cut(_))
            && self.editor.as_ref().is_some_and(|editor| editor.is_afresh);
        Some(context.tasks.spawn(move |worker| {
            let branch = if is_afresh {
                branch_afresh(&term, &save)
            } else {
                Ok(worker.replay(kin.fork(&save), identity)?)
            };
            Some(branch.map(|branch| (parent, Arc::new(branch))))
        }))
    }

    pub fn finish_jobs(&mut self, workspace: &mut Workspace, context: &mut Context) {
        if let Some(previewed) = self.preview.as_ref().and_then(Job::take) {
            let next = self.next_preview.take().filter(|_| previewed.is_ok());
            match previewed {
                Ok((parent, term)) => show(workspace, parent, term, None),
                Err(error) => refuse(&error, context),
            }
            self.preview =
                next.and_then(|(parent, change)| self.replay(parent, &change, workspace, context));
        }
        for job in std::mem::take(&mut self.to_keep) {
            match job.take() {
                None => self.to_keep.push(job),
                Some(Ok((parent, term))) => self.keep(parent, term, workspace, context),
                Some(Err(error)) => refuse(&error, context),
            }
        }
    }

    fn keep(
        &mut self,
        parent: TermId,
        term: Arc<Term>,
        workspace: &mut Workspace,
        context: &mut Context,
    ) {
        let beside = workspace.terms[parent].file_for_branches(&context.data);
        let path = match beside.and_then(|parent| keep_branch(term.save(), &parent)) {
            Ok(path) => path,
            // The editor stays open on it, so that nothing is lost and Keep can be tried again.
            Err(error) => {
                return context
                    .notices
                    .problems
                    .push(format!("The branch is not saved. {error}"));
            }
        };
        workspace.closed = None;
        context.keep_a_copy_of(term.city());
        context.notices.done = Some(format!("The branch is saved as {}", path.display()));
        context.state.note_opened(&path);
        self.close_editor(workspace);
        show(workspace, parent, term.clone(), Some(path));
        match workspace.screen() {
            Screen::Timelines => context.notices.problems.extend(term.notes()),
            // What if lists the skipped decisions itself.
            _ => workspace.go_to_screen(Screen::WhatIf),
        }
        state::save(workspace, context);
    }
}

fn refuse(error: &Error, context: &mut Context) {
    context
        .notices
        .problems
        .push(capitalised(&error.to_string()));
}

/// Beside its parent. With no file, it is the draft.
fn show(workspace: &mut Workspace, parent: TermId, term: Arc<Term>, file: Option<PathBuf>) {
    let save = term.plan().clone();
    let (name, is_draft) = (save.name.clone().unwrap_or_default(), file.is_none());
    let open = OpenTerm {
        name,
        term,
        source: file.map(SaveSource::File),
        is_draft,
        parent: Some(parent),
    };
    workspace.keeping_the_view(|workspace| {
        let id = workspace.terms.insert(&save, open);
        workspace.compare(parent, id);
    });
}
