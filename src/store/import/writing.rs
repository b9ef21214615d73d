//! A drawing as a city's files, and the list of all that was assumed to make it one.

use super::calibration::{Calibration, DELAY_DAYS, NUDGE};
use super::drawing::{Drawing, Edge, tidy};
use super::loops::NamedLoop;
use crate::model::input::key;
use crate::model::words::listed;
use crate::present::tables::table_as_csv;

fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<u8> {
    table_as_csv(std::iter::once(header.map(String::from)).chain(rows))
}

/// A page's name is its file's, so it keeps only letters and digits.
fn page_names(drawing: &Drawing) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for page in 0..drawing.pages.len().max(1) {
        let written = drawing
            .pages
            .get(page)
            .filter(|_| drawing.pages.len() > 1)
            .map_or("", String::as_str);
        let name = key(&written
            .replace(|letter: char| !letter.is_alphanumeric(), " ")
            .chars()
            .take(60)
            .collect::<String>());
        let name = if name.is_empty() {
            "main".to_owned()
        } else {
            name
        };
        names.push(if names.contains(&name) {
            format!("{name}-{}", page + 1)
        } else {
            name
        });
    }
    names
}

pub fn files(
    name: &str,
    drawing: &Drawing,
    loops: &[NamedLoop],
    calibration: &Calibration,
) -> Vec<(String, Vec<u8>)> {
    let (nodes, pages) = (&drawing.nodes, page_names(drawing));
    let name = toml::Value::from(tidy(name));
    let settings = format!(
        "name = {}\nterm = \"1y\"\nrun_in = \"0h\"\n\n[defaults]\npace = \"{}d\"\nchecked = \"always\"\n",
        name, calibration.pace_in_days
    );
    let boxes = nodes.iter().zip(&calibration.piles).map(|(node, &piles)| {
        [
            node.name.as_str(),
            if piles { "piles up" } else { "settles" },
            "Palace",
            &node.about,
        ]
        .map(String::from)
    });
    let boxes = table(["box", "kind", "decided by", "about"], boxes);
    let mut files = vec![
        ("config/city.toml".to_owned(), settings.into()),
        ("config/boxes.csv".to_owned(), boxes),
    ];
    let (mut positions, mut claims) = (Vec::new(), Vec::new());
    let arrow = |(at, edge): (usize, &Edge)| {
        let on: Vec<&str> = loops
            .iter()
            .filter(|each| each.edges.contains(&at))
            .map(|each| &*each.name)
            .collect();
        let (cause, effect) = (&*nodes[edge.cause].name, &*nodes[edge.effect].name);
        let direction = if edge.is_opposite == Some(true) {
            "opposite"
        } else {
            "same"
        };
        let (wait, length) = if edge.is_delayed {
            ("gradual", format!("{DELAY_DAYS}d"))
        } else {
            Default::default()
        };
        let note = if edge.is_opposite.is_none() {
            "The sign is assumed."
        } else {
            ""
        };
        let strength = calibration.strengths[at].to_string();
        [
            cause,
            effect,
            direction,
            wait,
            &length,
            &strength,
            &on.join("|"),
            note,
        ]
        .map(String::from)
    };
    for (page, name) in pages.iter().enumerate() {
        let arrows: Vec<_> = drawing
            .edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.page == page)
            .collect();
        if arrows.is_empty() {
            continue;
        }
        let header = [
            "cause",
            "effect",
            "direction",
            "wait",
            "length",
            "strength",
            "loops",
            "notes",
        ];
        files.push((
            format!("diagrams/{name}.csv"),
            table(header, arrows.into_iter().map(arrow)),
        ));
        for (node, [x, y]) in nodes
            .iter()
            .filter_map(|node| Some((node, node.places.get(&page)?)))
        {
            positions.push([
                name.clone(),
                node.name.clone(),
                format!("{x:.0}"),
                format!("{y:.0}"),
            ]);
        }
        let claim = "An imported diagram: its arrows are as drawn, and its numbers are assumed.";
        claims.push([name, claim].map(String::from));
    }
    files.push((
        "config/pages.csv".to_owned(),
        table(["page", "claim"], claims),
    ));
    if !positions.is_empty() {
        files.push((
            "config/positions.csv".to_owned(),
            table(["page", "box", "across", "down"], positions),
        ));
    }
    files
}

pub fn notes(drawing: &Drawing, calibration: &Calibration) -> Vec<String> {
    let (nodes, edges) = (&drawing.nodes, &drawing.edges);
    let mut notes = vec![format!(
        "The term is a year. Every box starts at normal, and can be set as a decision. A push of 1 adds 1 to a pile in {} days, which is about as quick as lets a nudge of {NUDGE} stay off the limits.",
        calibration.pace_in_days
    )];
    let assumed = nodes
        .iter()
        .zip(&calibration.piles)
        .filter(|(node, piles)| **piles && !node.is_stock);
    notes.extend(assumed.map(|(node, _)| format!("Pile assumed: {}.", node.name)));
    for &edge in edges.iter().filter(|edge| edge.is_opposite.is_none()) {
        notes.push(format!("Sign assumed to be +: {}.", drawing.name_of(edge)));
    }
    for &edge in edges.iter().filter(|edge| edge.is_delayed) {
        notes.push(format!(
            "Wait assumed to be {DELAY_DAYS} days, gradual: {}.",
            drawing.name_of(edge)
        ));
    }
    for (&edge, strength) in edges.iter().zip(&calibration.strengths) {
        notes.push(format!(
            "Strength assumed to be {strength}: {}.",
            drawing.name_of(edge)
        ));
    }
    let alone = (0..nodes.len()).filter(|&node| {
        edges
            .iter()
            .all(|edge| edge.cause != node && edge.effect != node)
    });
    let alone = listed(alone.map(|node| &nodes[node].name), "and");
    if !alone.is_empty() {
        notes.push(format!(
            "In the box list but on no page, for want of an arrow: {alone}."
        ));
    }
    let remarks = drawing
        .remarks
        .iter()
        .map(|words| tidy(words))
        .filter(|words| !words.is_empty());
    notes.extend(remarks.map(|words| format!("Words left off the page: “{words}”")));
    notes.extend(drawing.notes.iter().cloned());
    notes
}
