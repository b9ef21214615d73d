//! Kumu's JSON: a backup, with ids and attributes, or a blueprint, which goes by labels. Its sheets
//! are read as tables.

use std::collections::BTreeMap;

use serde_json::Value;

use super::drawing::{Drawing, Edge, sign, tidy};
use crate::model::Error;
use crate::model::input::{Origin, key, plain_json};

fn field<'a>(item: &'a Value, name: &str) -> Option<&'a str> {
    item["attributes"][name].as_str().or(item[name].as_str())
}

pub fn read(text: &str, origin: &Origin, drawing: &mut Drawing) -> Result<(), Error> {
    let map: Value = serde_json::from_str(&plain_json(text)).map_err(|error| {
        Origin::line(&origin.file, error.line()).fault(format!(
            "this JSON cannot be read ({error}). Export it again."
        ))
    })?;
    let all = |list: &str| map[list].as_array().into_iter().flatten();
    let (mut nodes, mut edges) = (BTreeMap::new(), BTreeMap::new());
    for element in all("elements") {
        let (label, count) = (
            field(element, "label").unwrap_or_default(),
            drawing.nodes.len(),
        );
        let at = drawing.node(label);
        if at < count {
            let name = &drawing.nodes[at].name;
            drawing.notes.push(format!(
                "Two elements are labelled “{name}”, and are taken for one box."
            ));
        }
        drawing.nodes[at].about = tidy(field(element, "description").unwrap_or_default());
        nodes.insert(
            element["_id"]
                .as_str()
                .or(element["id"].as_str())
                .unwrap_or(label),
            at,
        );
    }
    for placed in map["maps"][0]["elements"].as_array().into_iter().flatten() {
        if let Some(&at) = placed["element"].as_str().and_then(|id| nodes.get(id)) {
            drawing.place(
                at,
                0,
                ["x", "y"].map(|axis| placed["position"][axis].as_f64()),
            );
        }
    }
    let is_backup = all("elements").any(|element| element["_id"].is_string());
    for connection in all("connections") {
        let mut end = |key: &str| {
            let name = connection[key].as_str()?;
            nodes
                .get(name)
                .copied()
                .or_else(|| (!is_backup).then(|| drawing.node(name)))
        };
        let (Some(from), Some(to)) = (end("from"), end("to")) else {
            let (from, to) = (&connection["from"], &connection["to"]);
            drawing.notes.push(format!(
                "The connection from {from} to {to} is left out, since one is no element."
            ));
            continue;
        };
        let (cause, effect) = if connection["reversed"] == true {
            (to, from)
        } else {
            (from, to)
        };
        let is_opposite = ["connection type", "type", "label"]
            .iter()
            .find_map(|name| sign(field(connection, name)?));
        let edge = Edge {
            cause,
            effect,
            is_opposite,
            is_delayed: connection["delayed"] == true,
            ..Edge::default()
        };
        if let Some(way @ ("mutual" | "undirected")) =
            connection["direction"].as_str().map(key).as_deref()
        {
            let name = drawing.name_of(edge);
            drawing.notes.push(format!(
                "{name} is {way} in Kumu, and is taken to run just that way."
            ));
        }
        edges.insert(connection["_id"].to_string(), drawing.add_edge(edge));
    }
    for each in all("loops") {
        let own = each["connections"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|id| edges.get(&id.to_string()).copied());
        drawing
            .loops
            .extend(field(each, "label").map(|label| (label.to_owned(), own.collect())));
    }
    Ok(())
}
