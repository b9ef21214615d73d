//! A page as text, and making a page agree with some text.

use super::arrows::{add_arrow, flip, set_cell};
use super::boxes::add_box;
use super::files::{Draft, WrittenRow};
use super::lines::{TypedLine, TypedWait, read_lines};
use super::page::{ArrowKey, DraftArrow, DraftPage};
use super::references::references;
use super::removing::{Notes, remove_arrows, remove_boxes};
use crate::model::Error;
use crate::model::input::key;
use crate::model::tables::{BOXES, POSITIONS};

pub fn page_as_text(page: &DraftPage) -> String {
    let name = |at: usize| page.boxes[at].name.clone();
    let arrows = page.arrows.iter().map(|arrow| TypedLine {
        cause: name(arrow.cause),
        effect: Some(name(arrow.effect)),
        is_opposite: arrow.is_opposite,
        wait: wait_of(arrow),
    });
    let is_alone = |&at: &usize| (page.arrows.iter()).all(|it| it.cause != at && it.effect != at);
    let alone = (0..page.boxes.len()).filter(is_alone).map(|at| TypedLine {
        cause: name(at),
        ..TypedLine::default()
    });
    arrows
        .chain(alone)
        .map(|line| format!("{line}\n"))
        .collect()
}

fn wait_of(arrow: &DraftArrow) -> Option<TypedWait> {
    (!arrow.text("wait").is_empty()).then(|| TypedWait {
        length: arrow.text("length").to_owned(),
        is_all_at_once: key(arrow.text("wait")) == "delay",
    })
}

/// What the text does not speak of, such as a strength, stays as it is. While any line is faulty,
/// nothing is removed.
pub fn follow_text(
    draft: &mut Draft,
    before: &DraftPage,
    text: &str,
    notes: &mut Notes,
) -> Result<(), Error> {
    let (mut names, mut arrows, mut is_sound) = (Vec::new(), Vec::<ArrowKey>::new(), true);
    let as_it_was = page_as_text(before);
    for (number, line) in read_lines(text) {
        let followed = line.map_err(Error::new).and_then(|line| {
            names.extend(
                [&line.cause]
                    .into_iter()
                    .chain(&line.effect)
                    .map(|it| key(it)),
            );
            let arrow = line.effect.as_ref().map(|effect| {
                let mut arrow = ArrowKey::new(&line.cause, effect);
                while arrows.contains(&arrow) {
                    arrow.nth += 1;
                }
                arrow
            });
            arrows.extend(arrow.clone());
            follow_line(draft, before, &line, arrow, notes)
        });
        // A name that no line can spell is no fault of the typist's.
        let written = text.lines().nth(number - 1);
        if let Err(error) = followed {
            is_sound = false;
            if !as_it_was.lines().any(|old| Some(old) == written) {
                notes.push(format!("Line {number}: {error}"));
            }
        }
    }
    if !is_sound {
        return Ok(());
    }
    let now = draft.page(&before.name);
    let is_gone =
        |it: &&DraftArrow| before.find_arrow(&it.key).is_some() && !arrows.contains(&it.key);
    remove_arrows(
        draft,
        &Vec::from_iter(now.arrows.iter().filter(is_gone)),
        notes,
    )?;
    let unnamed = before
        .boxes
        .iter()
        .filter(|it| !names.contains(&key(&it.name)));
    unnamed
        .into_iter()
        .try_for_each(|it| take_off(draft, &before.name, &it.name, notes))
}

fn follow_line(
    draft: &mut Draft,
    before: &DraftPage,
    line: &TypedLine,
    arrow: Option<ArrowKey>,
    notes: &mut Notes,
) -> Result<(), Error> {
    let page = before.name.as_str();
    for name in [&line.cause].into_iter().chain(&line.effect) {
        if draft.find_box(name).is_none() {
            add_box(draft, name)?;
        }
    }
    let Some(wanted) = arrow else {
        // Only a position keeps a box with no arrow on one page of several.
        let is_there = draft.page(page).find_box(&line.cause).is_some();
        let below = before.boxes.iter().filter_map(|it| Some(it.position?[1]));
        let at = [0.0, below.fold(0.0, f64::max) + 100.0];
        return if is_there {
            Ok(())
        } else {
            draft.place(page, &line.cause, at)
        };
    };
    let known = before.find_arrow(&wanted).map(|at| &before.arrows[at]);
    let has_the_sign = |arrow: &DraftArrow| match line.is_opposite {
        None => arrow.in_equation || arrow.is_opposite == Some(false),
        sign => arrow.is_opposite == sign,
    };
    match known {
        Some(known) if has_the_sign(known) && wait_of(known) == line.wait => return Ok(()),
        Some(_) => {}
        None if wanted.nth > 0 => return Err(Error::new("this arrow is given twice. Keep one.")),
        None => add_arrow(draft, page, [&wanted.cause, &wanted.effect], notes)?,
    }
    let now = draft.page(page);
    let Some(arrow) = now.find_arrow(&wanted).map(|at| &now.arrows[at]) else {
        return Ok(());
    };
    if !has_the_sign(arrow) {
        flip(draft, page, arrow, notes)?;
    }
    let cells = match &line.wait {
        _ if wait_of(arrow) == line.wait => return Ok(()),
        None => vec![("wait", "")],
        Some(wait) => {
            let kind = if wait.is_all_at_once {
                "delay"
            } else {
                "gradual"
            };
            vec![("length", wait.length.as_str()), ("wait", kind)]
        }
    };
    for (column, text) in cells {
        let now = draft.page(page);
        let arrow = now.find_arrow(&wanted).map(|at| &now.arrows[at]);
        (arrow.into_iter()).try_for_each(|it| set_cell(draft, it, column, text))?;
    }
    Ok(())
}

/// A box that anything else speaks of stays in the city.
fn take_off(draft: &mut Draft, page: &str, name: &str, notes: &mut Notes) -> Result<(), Error> {
    let rows = Vec::from_iter(references(draft, name, name).into_iter().map(|it| it.row));
    let is_here = |row: &&WrittenRow| row.origin.file == POSITIONS.path && row.names("page", page);
    let is_its_own = |row: &WrittenRow| row.origin.file == BOXES.path && row.names("box", name);
    match rows.iter().all(|row| is_here(&row) || is_its_own(row)) {
        true => remove_boxes(draft, &[name.to_owned()], notes),
        false => draft.remove(rows.iter().filter(is_here).map(|row| row.origin.clone())),
    }
}
