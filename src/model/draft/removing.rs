//! Taking arrows and boxes out of a draft, with whatever cannot stand without them.

use super::files::{Draft, WrittenRow};
use super::page::DraftArrow;
use super::references::{Form, references};
use super::terms;
use crate::model::input::key;
use crate::model::tables::{BOXES, HEADLINES, LOOPS, POSITIONS};
use crate::model::words::{counted, listed};
use crate::model::{Error, Kind};

/// What else an edit did, in sentences.
pub type Notes = Vec<String>;

/// A named loop that loses its only arrow between two boxes loses its name.
pub fn remove_rows(draft: &mut Draft, rows: &[WrittenRow], notes: &mut Notes) -> Result<(), Error> {
    draft.remove(rows.iter().map(|row| row.origin.clone()))?;
    for row in rows.iter().filter(|row| !row.has("borrowed")) {
        for name in row.list("loops") {
            let is_on_it = |other: &&WrittenRow| other.list("loops").any(|it| key(it) == key(name));
            let on_it = Vec::from_iter(draft.arrows().filter(is_on_it).cloned());
            if !on_it.iter().any(|it| it.names("cause", row.text("cause"))) {
                forget_loop(draft, name, &on_it)?;
                notes.push(format!(
                    "The loop “{name}” is broken, so its name has gone."
                ));
            }
        }
    }
    Ok(())
}

fn forget_loop(draft: &mut Draft, name: &str, arrows: &[WrittenRow]) -> Result<(), Error> {
    for row in arrows {
        let others = Vec::from_iter(row.list("loops").filter(|it| key(it) != key(name)));
        draft.set(row, &[("loops", &others.join("|"))])?;
    }
    let naming = |draft: &Draft, path| {
        let rows = draft.rows(path).iter();
        Vec::from_iter(rows.filter(|row| row.names("loop", name)).cloned())
    };
    for row in naming(draft, HEADLINES.path) {
        draft.set(&row, &[("loop", "")])?;
    }
    draft.remove(naming(draft, LOOPS.path).into_iter().map(|row| row.origin))
}

/// Takes an input out of an equation. False if that cannot be done without guessing.
fn drop_input(draft: &mut Draft, effect: &WrittenRow, cause: &str) -> Result<bool, Error> {
    let expr = effect.expression("equation");
    let Some(expr) = expr.filter(|it| terms::reads(it, cause)) else {
        return Ok(true);
    };
    match terms::without_input(&expr, cause, effect.kind() == Kind::Pile) {
        Some(equation) => draft.set(effect, &[("equation", &equation)]).map(|()| true),
        None => Ok(false),
    }
}

pub fn remove_arrows(
    draft: &mut Draft,
    arrows: &[&DraftArrow],
    notes: &mut Notes,
) -> Result<(), Error> {
    let mut rows = Vec::new();
    for arrow in arrows {
        let effect = draft.box_called(&arrow.key.effect)?;
        if !arrow.in_equation || drop_input(draft, &effect, &arrow.key.cause)? {
            rows.extend(arrow.row.clone());
            let now = draft.box_called(&arrow.key.effect)?;
            let [name, equation] = ["box", "equation"].map(|column| now.text(column));
            notes.extend((now != effect).then(|| format!("“{name}” is now {equation}.")));
        } else {
            let cause = draft.box_called(&arrow.key.cause)?;
            let [cause, effect] = [&cause, &effect].map(|row| row.text("box"));
            notes.push(format!(
                "The arrow stays while the equation of “{effect}” uses “{cause}”. Edit the equation."
            ));
        }
    }
    remove_rows(draft, &rows, notes)
}

fn is_a_flow_of(pile: &WrittenRow, name: &str) -> bool {
    let net_flow = pile.expression("equation").filter(|_| pile.is_a_stock());
    net_flow.is_some_and(|it| terms::is_a_whole_term(&it, name))
}

pub fn remove_boxes(draft: &mut Draft, names: &[String], notes: &mut Notes) -> Result<(), Error> {
    let (mut elsewhere, mut still_using) = (0, Vec::new());
    for name in names {
        let touches = |row: &&WrittenRow| row.names("cause", name) || row.names("effect", name);
        let arrows = Vec::from_iter(draft.arrows().filter(touches).cloned());
        remove_rows(draft, &arrows, notes)?;
        let mut rows = Vec::new();
        for used in references(draft, name, name) {
            let user = used.row.text("box");
            match used.form {
                Form::Mention => draft.set(&used.row, &[(used.column, "")])?,
                Form::Equation if names.iter().any(|it| key(it) == key(user)) => {}
                // A pile can do without a flow. What any other equation should be is not ours to guess.
                Form::Equation if used.column == "equation" && is_a_flow_of(&used.row, name) => {
                    drop_input(draft, &used.row, name)?;
                }
                Form::Equation => still_using.push(format!("“{user}”")),
                Form::Subject | Form::List | Form::Conditions => rows.push(used.row.origin),
            }
        }
        let own = [BOXES.path, POSITIONS.path];
        elsewhere += rows.iter().filter(|it| !own.contains(&&*it.file)).count();
        draft.remove(rows)?;
    }
    if elsewhere > 0 {
        let rows = counted(elsewhere, "row");
        notes.push(format!("That took {rows} out of the other tables too."));
    }
    if !still_using.is_empty() {
        still_using.dedup();
        notes.push(format!(
            "Mend the equation of {}.",
            listed(still_using, "and")
        ));
    }
    Ok(())
}
