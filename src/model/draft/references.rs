//! Every cell that can name a box, so that a box can be renamed or removed everywhere.

use super::files::{Draft, WrittenRow};
use super::terms;
use crate::model::input::key;
use crate::model::tables::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The row is about that box.
    Subject,
    /// The row can do without it.
    Mention,
    /// Names parted by `|`.
    List,
    /// Such as `stock < 0.5`, parted by `&`.
    Conditions,
    Equation,
}

const IN_CONFIG: [(TableFile, &str, Form); 24] = [
    (ASSUMPTIONS, "event", Form::Subject),
    (ASSUMPTIONS, "when", Form::Conditions),
    (BOXES, "box", Form::Subject),
    (BOXES, "equation", Form::Equation),
    (BOXES, "start", Form::Equation),
    (CAUSES, "box", Form::Subject),
    (DESK, "box", Form::Subject),
    (ENDINGS, "when", Form::Conditions),
    (EVENTS, "event", Form::Subject),
    (GOALS, "box", Form::Subject),
    (HEADLINES, "when", Form::Conditions),
    (LOOPS, "boxes", Form::List),
    (NEWS, "box", Form::Subject),
    (POLICIES, "box", Form::Subject),
    (POLICIES, "when", Form::Conditions),
    (POSITIONS, "box", Form::Subject),
    (REMEDIES, "remedy", Form::Subject),
    (REMEDIES, "helped by", Form::Mention),
    (SEASONS, "event", Form::Subject),
    (STEPS, "remedy", Form::Subject),
    (STEPS, "event", Form::Mention),
    (STRESSORS, "box", Form::Subject),
    (TRIGGERS, "event", Form::Subject),
    (YARDSTICKS, "box", Form::Subject),
];

pub struct Reference {
    pub row: WrittenRow,
    pub column: &'static str,
    pub form: Form,
    /// The cell, with the new name for the old.
    pub renamed: String,
}

pub fn references(draft: &Draft, old: &str, new: &str) -> Vec<Reference> {
    let in_config = IN_CONFIG.iter().flat_map(|&(ref table, column, form)| {
        (draft.rows(table.path).iter()).map(move |row| (row, column, form))
    });
    let on_pages = draft.arrows();
    let on_pages = on_pages.flat_map(|row| ["cause", "effect"].map(|it| (row, it, Form::Subject)));
    let reference = |(row, column, form): (&WrittenRow, &'static str, Form)| {
        Some(Reference {
            renamed: renamed(row.text(column), form, old, new)?,
            row: row.clone(),
            column,
            form,
        })
    };
    in_config.chain(on_pages).filter_map(reference).collect()
}

fn renamed(text: &str, form: Form, old: &str, new: &str) -> Option<String> {
    let (wanted, mut is_found) = (key(old), false);
    let mut part = |part: &str| {
        let end = part.rfind(['<', '>']).filter(|_| form == Form::Conditions);
        let name = part[..end.unwrap_or(part.len())].trim();
        is_found |= key(name) == wanted;
        match key(name) == wanted {
            true => part.replacen(name, new, 1),
            false => part.to_owned(),
        }
    };
    let renamed = match form {
        Form::Equation => return terms::renamed(text, old, new),
        Form::Subject | Form::Mention => part(text),
        Form::List => Vec::from_iter(text.split('|').map(part)).join("|"),
        Form::Conditions => Vec::from_iter(text.split('&').map(part)).join("&"),
    };
    is_found.then_some(renamed)
}
