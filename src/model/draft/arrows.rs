//! Adding a draft's arrows and flows, and changing an arrow's sign or wait.

use std::collections::BTreeMap;

use super::boxes::{add_box, direction, set_equation, set_kind};
use super::files::{Draft, WrittenRow};
use super::page::DraftArrow;
use super::removing::Notes;
use super::terms;
use crate::model::equation::{Expr, Word};
use crate::model::input::{key, number};
use crate::model::{Error, Kind};

const USUAL_LENGTH: &str = "5d";
/// A new push takes the first of these under which the settling boxes cannot run away.
const STRENGTHS: [f64; 6] = [0.8, 0.5, 0.3, 0.2, 0.1, 0.05];

/// Into a box with an equation, it becomes part of the equation.
pub fn add_arrow(
    draft: &mut Draft,
    page: &str,
    [cause, effect]: [&str; 2],
    notes: &mut Notes,
) -> Result<(), Error> {
    let (from, to) = (draft.box_called(cause)?, draft.box_called(effect)?);
    let (cause, effect) = (from.text("box"), to.text("box"));
    let mut cells = vec![("cause", cause.to_owned()), ("effect", effect.to_owned())];
    let known = draft
        .arrows_into(effect)
        .find(|it| it.names("cause", cause));
    if let Some(known) = known.cloned() {
        let mut pages = draft.document().pages();
        let owner = pages.find(|&(_, path)| path == known.origin.file);
        cells.push(("direction", direction(known.is_opposite()).to_owned()));
        cells.push(("borrowed", owner.unwrap_or_default().0.to_owned()));
    } else if to.has("equation") {
        // A new box that an equation reads is one of its numbers.
        if is_untouched(draft, &from) && draft.has_own_time() {
            set_equation(draft, page, cause, "1", notes)?;
        }
        return add_input(draft, page, [cause, effect], false, notes);
    } else if from.has("equation") && is_untouched(draft, &to) && draft.has_own_time() {
        // A push is measured from 1, which means nothing in the cause's own units.
        return set_equation(draft, page, effect, &Word::new(cause).to_string(), notes);
    } else {
        let is_stable = |&strength: &f64| is_stable_with(draft, [cause, effect], strength);
        let strength = STRENGTHS.into_iter().find(is_stable);
        cells.push(("direction", direction(false).to_owned()));
        cells.push(("strength", strength.unwrap_or(0.02).to_string()));
    }
    draft.make_page(page);
    draft.add(&draft.path_of(page), cells)
}

fn is_untouched(draft: &Draft, row: &WrittenRow) -> bool {
    let name = row.text("box");
    let touches = |arrow: &WrittenRow| arrow.names("cause", name) || arrow.names("effect", name);
    row.kind() == Kind::Settles
        && !row.has("equation")
        && !row.has("start")
        && !draft.arrows().any(touches)
}

/// Whether, with one more push, the loops of settling boxes would not magnify a nudge to its effect
/// out of all proportion, even if every sign were the worst.
fn is_stable_with(draft: &Draft, new: [&str; 2], strength: f64) -> bool {
    const STEPS: usize = 100;
    const MOST_MAGNIFIED: f64 = 5.0;
    let settling = draft.boxes().iter().filter(|it| it.kind() == Kind::Settles);
    let index = BTreeMap::from_iter(settling.map(|row| key(row.text("box"))).zip(0..));
    let own = draft.arrows().filter(|row| !row.has("borrowed"));
    let written = own.filter_map(|row| {
        let strength = number(row.text("strength"), false).ok()?;
        Some(([row.text("cause"), row.text("effect")], strength))
    });
    let push = |(ends, strength): ([&str; 2], f64)| {
        let [cause, effect] = ends.map(|name| index.get(&key(name)).copied());
        Some((cause?, effect?, strength))
    };
    let pushes: Vec<(usize, usize, f64)> =
        (written.chain([(new, strength)]).filter_map(push)).collect();
    let mut sizes = vec![0.0; draft.boxes().len()];
    let Some((_, effect, _)) = push((new, strength)) else {
        return true;
    };
    sizes[effect] = 1.0;
    for _ in 0..STEPS {
        let mut next = vec![0.0; sizes.len()];
        next[effect] = 1.0;
        (pushes.iter()).for_each(|&(from, to, strength)| next[to] += strength * sizes[from]);
        sizes = next;
    }
    sizes[effect] < MOST_MAGNIFIED
}

fn add_input(
    draft: &mut Draft,
    page: &str,
    [cause, effect]: [&str; 2],
    is_inverted: bool,
    notes: &mut Notes,
) -> Result<(), Error> {
    let to = draft.box_called(effect)?;
    let expr = match to.has("equation") {
        true => to.expression("equation").ok_or_else(|| unread(&to))?,
        false => Expr::Number(0.0),
    };
    let equation = match terms::reads(&expr, cause) {
        true => to.text("equation").to_owned(),
        false => terms::with_input(&expr, cause, to.kind() == Kind::Pile, is_inverted),
    };
    set_equation(draft, page, effect, &equation, notes)
}

fn unread(row: &WrittenRow) -> Error {
    let name = row.text("box");
    Error::new(format!(
        "the equation of \"{name}\" has a fault. Mend it first."
    ))
}

/// A box that drains one pile, fills another, or both. It takes a tenth of what it drains in each
/// unit of time, so that the pile never goes below nothing.
pub fn add_flow(
    draft: &mut Draft,
    page: &str,
    name: &str,
    piles: [Option<&str>; 2],
    notes: &mut Notes,
) -> Result<(), Error> {
    add_box(draft, name)?;
    let equation = piles[0].map_or("5".to_owned(), |pile| format!("{} / 10", Word::new(pile)));
    set_equation(draft, page, name, &equation, notes)?;
    for (pile, drains) in piles.into_iter().zip([true, false]) {
        let Some(pile) = pile else { continue };
        let row = draft.box_called(pile)?;
        if row.kind() != Kind::Pile {
            draft.set(&row, &[("equation", "")])?;
            set_kind(draft, &draft.box_called(pile)?, Kind::Pile.key())?;
        }
        add_input(draft, page, [name, pile], drains, notes)?;
    }
    Ok(())
}

pub fn flip(
    draft: &mut Draft,
    page: &str,
    arrow: &DraftArrow,
    notes: &mut Notes,
) -> Result<(), Error> {
    if let Some(row) = arrow.row.as_ref().filter(|_| !arrow.in_equation) {
        return draft.set(row, &[("direction", direction(!row.is_opposite()))]);
    }
    let to = draft.box_called(&arrow.key.effect)?;
    let expr = to.expression("equation").ok_or_else(|| unread(&to))?;
    let name = to.text("box");
    match terms::with_input_inverted(&expr, &arrow.key.cause, to.kind() == Kind::Pile) {
        Some(equation) => set_equation(draft, page, name, &equation, notes),
        None => Err(Error::new(format!(
            "this sign comes from the equation of \"{name}\". Change it there."
        ))),
    }
}

/// A wait and its length come and go together.
pub fn set_cell(
    draft: &mut Draft,
    arrow: &DraftArrow,
    column: &'static str,
    text: &str,
) -> Result<(), Error> {
    let is_for_pushes = ["wait", "length", "strength"].contains(&column);
    let Some(row) = (arrow.row.as_ref()).filter(|_| !(arrow.in_equation && is_for_pushes)) else {
        let to = draft.box_called(&arrow.key.effect)?;
        let name = to.text("box");
        let problem =
            format!("\"{name}\" has an equation, so an arrow into it has no wait of its own");
        let remedy = "Write one in the equation, such as SMTH1(input, 3).";
        return Err(Error::new(format!("{problem}. {remedy}")));
    };
    let partner = match column {
        "wait" => Some(("length", USUAL_LENGTH)),
        "length" => Some(("wait", "gradual")),
        _ => None,
    };
    let partner = match partner {
        Some((other, _)) if text.trim().is_empty() => Some((other, "")),
        _ => partner.filter(|(other, _)| !row.has(other)),
    };
    draft.set(
        row,
        &Vec::from_iter([(column, text)].into_iter().chain(partner)),
    )
}
