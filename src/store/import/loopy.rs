//! Loopy's files and links: `[nodes, edges, labels, last id]`, with each node and edge a list of
//! its own.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::drawing::{Drawing, Edge, check_size, free_name, tidy};
use crate::model::Error;
use crate::model::input::{Origin, plain_json};

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub fn read(text: &str, origin: &Origin, drawing: &mut Drawing) -> Result<(), Error> {
    // A link has been encoded once more than a file.
    let data = match text
        .split_once("data=")
        .filter(|_| !text.trim_start().starts_with('['))
    {
        Some((_, data)) => decoded(data.split(['&', '\n']).next().unwrap_or_default()),
        None if text.contains('"') => text.to_owned(),
        None => decoded(text),
    };
    let data = data
        .trim()
        .strip_suffix("%5D")
        .map_or(data.clone(), |open| format!("{open}]"));
    let parts: Value = serde_json::from_str(&plain_json(&data)).map_err(|error| {
        origin.fault(format!(
            "this is not a whole Loopy diagram ({error}). Save it or copy its link again."
        ))
    })?;
    let rows = |part: usize| parts[part].as_array().into_iter().flatten();
    check_size(rows(0).count(), rows(1).count(), origin)?;
    let mut nodes = BTreeMap::new();
    for node in rows(0) {
        let label = decoded(node[4].as_str().unwrap_or_default());
        let label = if tidy(&label).is_empty() {
            "unnamed"
        } else {
            &label
        };
        let name = free_name(label, |name| drawing.find(name).is_none());
        if name != label {
            let (label, name) = (tidy(label), tidy(&name));
            drawing.notes.push(format!(
                "Another box is called “{label}” too, so this one is “{name}”."
            ));
        }
        let at = drawing.node(&name);
        drawing.place(at, 0, [node[1].as_f64(), node[2].as_f64()]);
        nodes.insert(node[0].to_string(), at);
    }
    for edge in rows(1) {
        match [0, 1].map(|end| nodes.get(&edge[end].to_string()).copied()) {
            [Some(cause), Some(effect)] => {
                let is_opposite = edge[3]
                    .as_f64()
                    .filter(|&sign| sign != 0.0)
                    .map(|sign| sign < 0.0);
                drawing.add_edge(Edge {
                    cause,
                    effect,
                    is_opposite,
                    ..Edge::default()
                });
            }
            _ => drawing.notes.push(format!(
                "The arrow {edge} is left out, since it has no box at one end."
            )),
        }
    }
    drawing
        .remarks
        .extend(rows(2).filter_map(|label| label[2].as_str()).map(decoded));
    drawing.notes.push(
        "Loopy's starting amounts, colours and curves are left out. Every box starts at normal."
            .into(),
    );
    Ok(())
}
