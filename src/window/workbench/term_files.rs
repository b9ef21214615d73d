//! Renaming, closing and deleting terms, and undoing that.

use std::sync::Arc;

use oblong::model::Error;
use oblong::sim::Save;
use oblong::store::library::SaveSource;
use oblong::store::trash::Deleted;

use super::branching::Branching;
use super::workspace::{Closed, OpenTerm, TermId, Workspace, state};
use crate::window::context::Context;

/// The file is read again, so that nothing but its name changes.
pub fn rename(workspace: &mut Workspace, id: TermId, name: String, context: &mut Context) {
    let open = workspace.terms[id].clone();
    let Some(path) = open.file() else { return };
    let written = Save::load(path).and_then(|mut save| {
        save.name = Some(name.clone());
        save.write(path)
    });
    match written {
        Ok(()) => workspace.terms.put(
            id,
            OpenTerm {
                term: Arc::new(open.term.renamed(&name)),
                name,
                ..open
            },
        ),
        Err(error) => context.notices.failed("The term is not renamed.", &error),
    }
}

pub fn delete(workspace: &mut Workspace, id: TermId, context: &mut Context) {
    let delete = |path: &std::path::Path| match SaveSource::File(path.to_owned()).branches()[..] {
        [] => Deleted::new(path, &context.data),
        _ => Err(Error::new(
            "It has branches of its own, which need it. Delete those first.",
        )),
    };
    match workspace.terms[id].file().map(delete).transpose() {
        Ok(file) => close(workspace, id, file, context),
        Err(error) => context.notices.failed("The branch is not deleted.", &error),
    }
}

/// `file` is its own, if that has been deleted.
pub fn close(workspace: &mut Workspace, id: TermId, file: Option<Deleted>, context: &mut Context) {
    let done = if file.is_some() { "deleted" } else { "closed" };
    context.notices.done = Some(format!("“{}” is {done}.", workspace.terms[id].name));
    workspace.closed = Some(Closed {
        terms: workspace.close(id),
        file,
    });
    state::save(workspace, context);
}

pub fn undo(workspace: &mut Workspace, branching: &mut Branching, context: &mut Context) {
    let Some(closed) = workspace.closed.take() else {
        return;
    };
    if let Some(Err(error)) = closed.file.as_ref().map(Deleted::restore) {
        workspace.closed = Some(closed);
        return context
            .notices
            .failed("The branch is not put back:", &error);
    }
    branching.close_editor(workspace);
    let Some(&(first, OpenTerm { ref name, .. })) = closed.terms.first() else {
        return;
    };
    context.notices.done = Some(format!("“{name}” is back."));
    closed
        .terms
        .into_iter()
        .for_each(|(id, open)| workspace.terms.put(id, open));
    workspace.show(first);
    state::save(workspace, context);
}
