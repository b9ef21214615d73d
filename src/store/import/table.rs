//! Any table of cause, effect and sign, which takes in Kumu's sheet of connections.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::drawing::{Delay, Drawing, Edge, check_size, tidy};
use super::lines;
use super::typed::{delay, kumu_sign, sign};
use crate::model::Error;
use crate::model::draft::has_an_arrow;
use crate::model::input::{Origin, Report, Row, Schema, key};

const CAUSES: [&str; 3] = ["cause", "from", "source"];
const EFFECTS: [&str; 3] = ["effect", "to", "target"];
/// The most trusted first.
const SIGNS: [&str; 7] = [
    "sign",
    "polarity",
    "type",
    "connection type",
    "direction",
    "relationship",
    "label",
];
const KUMUS: [&str; 3] = ["type", "connection type", "label"];
const DELAYS: [&str; 4] = ["delay", "delayed", "wait", "length"];
const LOOPS: [&str; 2] = ["loop", "loops"];
static COLUMNS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [&CAUSES[..], &EFFECTS, &SIGNS, &DELAYS, &LOOPS].concat());

pub fn read(text: &str, origin: &Origin, drawing: &mut Drawing) -> Result<(), Error> {
    let report = Report::default();
    let rows = Schema {
        required: &[],
        optional: &COLUMNS,
        newer: &[],
    }
    .rows_and_comments(&origin.file, text, &report);
    let column = |names: [&'static str; 3]| {
        names
            .into_iter()
            .find(|name| rows.iter().any(|row| row.has(name)))
    };
    let Some((cause, effect)) = column(CAUSES).zip(column(EFFECTS)) else {
        // A table's title or notes may have an arrow in them, so it is looked for first.
        if has_an_arrow(text) {
            return lines::read(text, origin, drawing);
        }
        let message = "this is not from Loopy, Kumu, Vensim or XMILE, nor a table of arrows. A table needs rows under cause, effect and sign, and a list needs lines such as sleep -> mistakes - 2d";
        return Err(origin.fault(message).into());
    };
    check_size(
        0,
        rows.iter()
            .map(|row| row.list(cause).count() * row.list(effect).count())
            .sum(),
        origin,
    )?;
    let uncommented = rows.iter().filter(|row| !row.begins_with_hash);
    let names = uncommented.flat_map(|row| row.list(cause).chain(row.list(effect)));
    let names: BTreeSet<String> = names.map(key).collect();
    for row in &rows {
        if !row.begins_with_hash || is_an_arrow(row, [cause, effect], &names) {
            read_row(row, [cause, effect], drawing);
        }
    }
    drawing
        .notes
        .extend(report.finish()?.iter().map(ToString::to_string));
    Ok(())
}

/// A row that begins with # may be a comment, an arrow that was struck out, or the arrow of a box
/// such as "# of visitors". `names` are the boxes of all the other rows.
fn is_an_arrow(row: &Row, [cause, effect]: [&str; 2], names: &BTreeSet<String>) -> bool {
    if !row.has(cause) || !row.has(effect) {
        return false;
    }
    let (cause, effect) = (key(row.text(cause)), key(row.text(effect)));
    let is_struck_out = cause.starts_with('#') && names.contains(&tidy(&cause));
    let looks_like_one = names.contains(&effect) || signs(row).next().is_some();
    let is_an_arrow = names.contains(&cause) || (looks_like_one && !is_struck_out);
    row.warn(if is_an_arrow {
        "this row begins with #, and is read as an arrow. Delete it if it is a comment."
    } else {
        "this row begins with #, and is taken for a comment. Remove the # if it is an arrow."
    });
    is_an_arrow
}

fn signs<'a>(row: &'a Row) -> impl Iterator<Item = bool> + 'a {
    SIGNS.iter().filter_map(|column| {
        let read = if KUMUS.contains(column) {
            kumu_sign
        } else {
            sign
        };
        read(row.text(column))
    })
}

fn sign_of(row: &Row) -> Option<bool> {
    let way = key(row.text("direction"));
    if ["mutual", "undirected"].contains(&way.as_str()) {
        row.warn(format!(
            "this connection is {way}, and is taken to run just one way."
        ));
    }
    let mut signs = signs(row);
    let Some(first) = signs.next() else {
        if let Some(column) = SIGNS.iter().find(|column| row.has(column)) {
            let written = row.text(column);
            row.warn(format!(
                "\"{written}\" is not a sign, so the arrow counts as unsigned."
            ));
        }
        return None;
    };
    if signs.any(|other| other != first) {
        let kept = if first { '−' } else { '+' };
        row.warn(format!(
            "this row has both signs, and is taken to be {kept}. Keep one."
        ));
    }
    Some(first)
}

/// A length counts for more than a mark.
fn delay_of(row: &Row) -> Delay {
    let read = |column: &&str| {
        let written = row.text(column);
        delay(written).unwrap_or_else(|| {
            row.warn(format!(
                "\"{written}\" is taken for a delay mark. Write yes, no, or a length such as 3d."
            ));
            Delay::Marked
        })
    };
    let delays = DELAYS
        .iter()
        .map(read)
        .filter(|&delay| delay != Delay::None);
    delays
        .max_by_key(|&delay| delay != Delay::Marked)
        .unwrap_or_default()
}

fn read_row(row: &Row, [cause, effect]: [&str; 2], drawing: &mut Drawing) {
    if let Some(blank) = [cause, effect]
        .into_iter()
        .find(|column| row.list(column).next().is_none())
    {
        return row.refuse(format!(
            "\"{blank}\" is blank. Fill it in, or delete the row."
        ));
    }
    let (is_opposite, delay) = (sign_of(row), delay_of(row));
    for (from, to) in row
        .list(cause)
        .flat_map(|from| row.list(effect).map(move |to| (from, to)))
    {
        let (cause, effect) = (drawing.node(from), drawing.node(to));
        let edge = drawing.add_edge(Edge {
            cause,
            effect,
            is_opposite,
            delay,
            ..Edge::default()
        });
        for name in LOOPS.iter().flat_map(|column| row.list(column)) {
            match drawing
                .loops
                .iter_mut()
                .find(|each| key(&each.0) == key(name))
            {
                Some((_, edges)) => edges.push(edge),
                None => drawing.loops.push((name.to_owned(), vec![edge])),
            }
        }
    }
}
