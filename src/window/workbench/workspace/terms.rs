//! The open terms, as a tree of parents and branches.

use std::ops::Index;
use std::path::PathBuf;
use std::sync::Arc;

use oblong::sim::{Save, Term};

use super::library::SaveSource;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TermId(usize);

#[derive(Debug, Clone)]
pub struct OpenTerm {
    pub name: String,
    pub term: Arc<Term>,
    pub home: Home,
    pub parent: Option<TermId>,
}

/// Where a term's save is.
#[derive(Debug, Clone, PartialEq)]
pub enum Home {
    File(PathBuf),
    /// It came with the program.
    Sample(String),
    /// It was lived for a city that had no term to open.
    Nowhere,
    /// A branch that is being tried, and has not been kept.
    Draft,
}

impl Home {
    /// What would open it again.
    pub fn source(&self) -> Option<SaveSource> {
        match self {
            Home::File(path) => Some(SaveSource::File(path.clone())),
            Home::Sample(name) => Some(SaveSource::Sample(name.clone())),
            Home::Nowhere | Home::Draft => None,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct OpenTerms {
    /// A closed term leaves a gap, so that no id is ever used twice.
    entries: Vec<Option<OpenTerm>>,
}

impl OpenTerms {
    /// Adds the term that `save` replayed to, unless it is open already. There is only ever one draft.
    pub fn shelve(&mut self, save: &Save, entry: OpenTerm) -> TermId {
        // A game's file moves on as it is played, and the term that it now holds replaces the one that it held.
        let in_that_file = || {
            self.iter()
                .find(|(_, other)| matches!(entry.home, Home::File(_)) && other.home == entry.home)
                .map(|(id, _)| id)
        };
        let known = if entry.home == Home::Draft { self.draft() } else { self.holding(save).or_else(in_that_file) };
        let Some(id) = known else {
            self.entries.push(Some(entry));
            return TermId(self.entries.len() - 1);
        };
        // The file last opened is the one that branches are saved beside. The tree stays as it is, and so has no circles.
        let parent = if entry.home == Home::Draft { entry.parent } else { self[id].parent };
        self.entries[id.0] = Some(OpenTerm { parent, ..entry });
        id
    }

    pub fn discard_draft(&mut self) {
        if let Some(id) = self.draft() {
            self.entries[id.0] = None;
        }
    }

    /// Closes a term and all of its branches, and returns them.
    pub fn take(&mut self, id: TermId) -> Vec<(TermId, OpenTerm)> {
        let mut family = vec![(id, 0)];
        self.walk(Some(id), 1, &mut family);
        family.into_iter().filter_map(|(id, _)| Some((id, self.entries[id.0].take()?))).collect()
    }

    /// Puts a term where it was, or in place of itself. If its parent has been closed since, it has none.
    pub fn put(&mut self, id: TermId, entry: OpenTerm) {
        let parent = entry.parent.filter(|&parent| self.has(parent));
        self.entries[id.0] = Some(OpenTerm { parent, ..entry });
    }

    pub fn has(&self, id: TermId) -> bool {
        self.entries[id.0].is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = (TermId, &OpenTerm)> {
        self.entries.iter().enumerate().filter_map(|(at, entry)| Some((TermId(at), entry.as_ref()?)))
    }

    pub fn draft(&self) -> Option<TermId> {
        self.iter().find(|(_, entry)| entry.home == Home::Draft).map(|(id, _)| id)
    }

    /// The open term that `save` would replay to, wherever it was read from.
    pub fn holding(&self, save: &Save) -> Option<TermId> {
        let is_same = |term: &Term| {
            let plan = term.plan();
            term.shares_luck_with(save)
                && [plan.hour, term.hour()].contains(&save.hour)
                && (&plan.decisions, &plan.cuts, &plan.name) == (&save.decisions, &save.cuts, &save.name)
                && term.bears_out(save)
        };
        self.iter().find(|(_, entry)| entry.home != Home::Draft && is_same(&entry.term)).map(|(id, _)| id)
    }

    /// Every term with its depth, each parent before its branches.
    pub fn tree(&self) -> Vec<(TermId, usize)> {
        let mut tree = Vec::new();
        self.walk(None, 0, &mut tree);
        tree
    }

    fn walk(&self, parent: Option<TermId>, depth: usize, tree: &mut Vec<(TermId, usize)>) {
        for (id, _) in self.iter().filter(|(_, entry)| entry.parent == parent) {
            tree.push((id, depth));
            self.walk(Some(id), depth + 1, tree);
        }
    }
}

impl Index<TermId> for OpenTerms {
    type Output = OpenTerm;

    fn index(&self, id: TermId) -> &OpenTerm {
        self.entries[id.0].as_ref().expect("no pane or screen keeps the id of a closed term")
    }
}
