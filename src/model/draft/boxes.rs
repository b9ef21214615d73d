//! Adding, renaming and filling in a draft's boxes.

use super::files::{Draft, WrittenRow};
use super::names::check_is_free;
use super::references::references;
use super::removing::{Notes, remove_rows};
use super::terms;
use crate::model::equation::constant;
use crate::model::input::Name;
use crate::model::tables::{BOXES, EVENTS};
use crate::model::words::listed;
use crate::model::{Error, Kind, TRAITS, UNDRAWN, name_key};

/// The columns of an arrow that only a push has.
const OF_PUSHES: [&str; 8] = [
    "strength", "wait", "length", "when", "reads", "on", "from", "to",
];

/// In a model, any new box can be set by a decision, as in an imported diagram. In a game that
/// would hand the player a new lever.
pub fn add_box(draft: &mut Draft, name: &str) -> Result<(), Error> {
    check_is_free(draft, name)?;
    let is_the_palaces = |row: &WrittenRow| row.names("decided by", "palace");
    let are_all_set = draft.has_own_time() || draft.boxes().iter().all(is_the_palaces);
    let decided_by = if are_all_set { "Palace" } else { "" };
    let cells = vec![
        ("box", Name::new(name).to_string()),
        ("decided by", decided_by.to_owned()),
    ];
    draft.add(BOXES.path, cells)
}

pub fn rename(draft: &mut Draft, old: &str, new: &str) -> Result<(), Error> {
    let (row, new) = (draft.box_called(old)?, Name::new(new).to_string());
    if name_key(old) == name_key(&new) {
        // Only its spelling changes.
    } else if row.names("level", "district") && TRAITS.iter().any(|it| row.names("box", it)) {
        let problem = format!("\"{old}\" takes its values from the district list by that name");
        return Err(Error::new(format!("{problem}. Leave it as it is.")));
    } else {
        check_is_free(draft, &new)?;
        // Its luck is drawn under its name.
        if row.kind() == Kind::Event && !row.has("id") {
            draft.set(&row, &[("id", row.text("box"))])?;
        }
    }
    let all = references(draft, old, &new);
    (all.iter()).try_for_each(|it| draft.set(&it.row, &[(it.column, &it.renamed)]))
}

pub fn set_kind(draft: &mut Draft, row: &WrittenRow, kind: &str) -> Result<(), Error> {
    let name = row.text("box");
    draft.set(row, &[("kind", kind)])?;
    let (new, event) = (draft.box_called(name)?, draft.event_row(name).cloned());
    match (new.kind(), event) {
        (Kind::Event, None) => {
            draft.set(&new, &[("decided by", ""), ("start", ""), ("pace", "")])?;
            let usual = [("event", name), ("per year", "12"), ("ends after", "3d")];
            draft.add(
                EVENTS.path,
                usual.map(|(it, text)| (it, text.into())).into(),
            )
        }
        (Kind::Event, Some(_)) => Ok(()),
        (kind, event) => {
            draft.remove(event.map(|row| row.origin))?;
            if kind == Kind::Settles {
                draft.set(&new, &[("pace", "")])?;
            }
            clear_what_an_equation_replaces(draft, name)
        }
    }
}

fn clear_what_an_equation_replaces(draft: &mut Draft, name: &str) -> Result<(), Error> {
    let row = draft.box_called(name)?;
    let is_constant = (row.expression("equation")).is_some_and(|it| constant(&it).is_some());
    match row.kind() {
        _ if !row.has("equation") => Ok(()),
        Kind::Settles if !is_constant && row.names("decided by", "palace") => {
            draft.set(&row, &[("start", ""), ("decided by", "")])
        }
        Kind::Settles => draft.set(&row, &[("start", "")]),
        Kind::Pile | Kind::Event => draft.set(&row, &[("pace", "")]),
    }
}

/// The arrows into the box become those of its equation. One that cannot be read removes none.
pub fn set_equation(
    draft: &mut Draft,
    page: &str,
    name: &str,
    equation: &str,
    notes: &mut Notes,
) -> Result<(), Error> {
    let old = draft.box_called(name)?;
    draft.set(&old, &[("equation", equation)])?;
    clear_what_an_equation_replaces(draft, name)?;
    let rows = Vec::from_iter(draft.arrows_into(name).cloned());
    if equation.trim().is_empty() {
        let strength = (80 / rows.len().max(1)).max(1) as f64 / 100.0;
        let mut unweighted = rows.iter().filter(|row| !row.has("strength"));
        return unweighted.try_for_each(|it| draft.set(it, &[("strength", &strength.to_string())]));
    }
    for row in &rows {
        draft.set(row, &OF_PUSHES.map(|column| (column, "")))?;
    }
    let Some(expr) = draft.box_called(name)?.expression("equation") else {
        return Ok(());
    };
    let (mut causes, mut unused) = (Vec::new(), Vec::new());
    for row in rows {
        let cause = row.text("cause");
        if !terms::reads(&expr, cause) || causes.contains(&name_key(cause)) {
            unused.push(row);
            continue;
        }
        causes.push(name_key(cause));
        if terms::is_opposite(&expr, cause) == Some(!row.is_opposite()) {
            draft.set(&row, &[("direction", direction(!row.is_opposite()))])?;
        }
    }
    if !unused.is_empty() && !old.has("equation") {
        let causes = unused.iter().map(|row| format!("“{}”", row.text("cause")));
        let causes = listed(causes, "or");
        notes.push(format!(
            "The equation does not use {causes}, so no arrow comes from there."
        ));
    }
    remove_rows(draft, &unused, notes)?;
    draw_inputs(draft, page, |_, effect| effect.names("box", name))
}

pub fn direction(is_opposite: bool) -> &'static str {
    if is_opposite { "opposite" } else { "same" }
}

/// Gives a row on `page` to each input of an equation that has none, and whose cause and effect are
/// wanted.
pub fn draw_inputs(
    draft: &mut Draft,
    page: &str,
    is_wanted: impl Fn(&WrittenRow, &WrittenRow) -> bool,
) -> Result<(), Error> {
    let (boxes, path) = (draft.boxes().to_vec(), draft.path_of(page));
    for ends in draft.undrawn().into_iter().filter(|_| page != UNDRAWN) {
        let [cause, effect] = ends.map(|at| &boxes[at]);
        if let Some(expr) = (effect.expression("equation")).filter(|_| is_wanted(cause, effect)) {
            let is_opposite = terms::is_opposite(&expr, cause.text("box")) == Some(true);
            let cells = vec![
                ("cause", cause.text("box").to_owned()),
                ("effect", effect.text("box").to_owned()),
                ("direction", direction(is_opposite).to_owned()),
            ];
            draft.add(&path, cells)?;
        }
    }
    Ok(())
}

impl Draft {
    pub fn event_row(&self, name: &str) -> Option<&WrittenRow> {
        (self.rows(EVENTS.path).iter()).find(|row| row.names("event", name))
    }
}
