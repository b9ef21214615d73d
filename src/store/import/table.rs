//! Any table of cause, effect and sign, which takes in Kumu's sheet of connections.

use std::sync::LazyLock;

use super::drawing::{Drawing, Edge, check_size, sign};
use crate::model::Error;
use crate::model::input::{Origin, Report, Row, Schema, key};

const CAUSES: [&str; 3] = ["cause", "from", "source"];
const EFFECTS: [&str; 3] = ["effect", "to", "target"];
const SIGNS: [&str; 5] = ["sign", "polarity", "type", "connection type", "direction"];
const DELAYS: [&str; 3] = ["delay", "delayed", "wait"];
const LOOPS: [&str; 2] = ["loop", "loops"];
static COLUMNS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [&CAUSES[..], &EFFECTS, &SIGNS, &DELAYS, &LOOPS].concat());

pub fn read(text: &str, origin: &Origin, drawing: &mut Drawing) -> Result<(), Error> {
    let report = Report::default();
    let rows = Schema {
        required: &[],
        optional: &COLUMNS,
    }
    .rows(&origin.file, text, &report);
    let column = |names: [&'static str; 3]| {
        names
            .into_iter()
            .find(|name| rows.iter().any(|row| row.has(name)))
    };
    let Some((cause, effect)) = column(CAUSES).zip(column(EFFECTS)) else {
        let message = "this is not from Loopy, Kumu, Vensim or XMILE, nor a table of arrows. A table needs rows under cause, effect and sign.";
        return Err(origin.fault(message).into());
    };
    check_size(
        0,
        rows.iter()
            .map(|row| row.list(cause).count() * row.list(effect).count())
            .sum(),
        origin,
    )?;
    rows.iter()
        .for_each(|row| read_row(row, [cause, effect], drawing));
    drawing
        .notes
        .extend(report.finish()?.iter().map(ToString::to_string));
    Ok(())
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
    let is_opposite = SIGNS.iter().find_map(|column| sign(row.text(column)));
    if let Some(column) = SIGNS
        .iter()
        .find(|column| is_opposite.is_none() && row.has(column))
    {
        row.warn(format!(
            "\"{}\" is not a sign, so the arrow counts as unsigned.",
            row.text(column)
        ));
    }
    let is_delayed = DELAYS.iter().any(|column| {
        !["", "no", "n", "false", "0", "none"].contains(&key(row.text(column)).as_str())
    });
    for (from, to) in row
        .list(cause)
        .flat_map(|from| row.list(effect).map(move |to| (from, to)))
    {
        let (cause, effect) = (drawing.node(from), drawing.node(to));
        let edge = drawing.add_edge(Edge {
            cause,
            effect,
            is_opposite,
            is_delayed,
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
