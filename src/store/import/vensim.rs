//! The sketch at the end of a Vensim `.mdl` file: a line for each thing in each view, its fields
//! parted by commas.

use std::collections::BTreeMap;

use super::drawing::{Drawing, Edge, sign};
use crate::model::Error;
use crate::model::input::Origin;

pub const SKETCH: &str = r"\\\---///";
const END: &str = r"///---\\\";
/// The shape of the pipe that ends in an arrowhead. The other one comes from where the flow drains.
const PIPE_INTO: &str = "4";
const PIPE_OUT_OF: &str = "100";
const LOOP_SHAPES: [&str; 2] = ["4", "5"];

pub fn read(text: &str, origin: &Origin, drawing: &mut Drawing) -> Result<(), Error> {
    let no_sketch =
        || origin.fault("this model has no sketch. Draw it in Vensim, and save it again.");
    let (_, sketch) = text.split_once(SKETCH).ok_or_else(no_sketch)?;
    let lines: Vec<&str> = sketch
        .split(END)
        .next()
        .unwrap_or_default()
        .lines()
        .map(str::trim)
        .collect();
    let mut heads = lines.iter().filter_map(|line| line.get(..4));
    if let Some(version) = heads.find(|head| head.starts_with("V1") || head.starts_with("V2")) {
        let remedy = "Open it in a recent Vensim, and save it again.";
        return Err(origin
            .fault(format!(
                "this sketch is in the old {version} layout. {remedy}"
            ))
            .into());
    }
    for view in lines
        .chunk_by(|_, next| !next.starts_with('*'))
        .filter(|view| view[0].starts_with('*'))
    {
        drawing.pages.push(view[0][1..].to_owned());
        read_view(view, drawing);
    }
    Ok(())
}

fn fields(line: &str) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .escape(Some(b'\\'))
        .from_reader(line.as_bytes());
    reader
        .records()
        .flatten()
        .next()
        .map(|record| record.iter().map(str::to_owned).collect())
        .unwrap_or_default()
}

fn read_view(lines: &[&str], drawing: &mut Drawing) {
    let (page, things): (_, Vec<Vec<String>>) = (
        drawing.pages.len() - 1,
        lines.iter().map(|line| fields(line)).collect(),
    );
    let field = |line: usize, at: usize| {
        things
            .get(line)
            .and_then(|thing| thing.get(at))
            .map_or("", String::as_str)
    };
    let is_odd = |text: &str| text.parse::<i64>().is_ok_and(|bits| bits % 2 == 1);
    let (mut nodes, mut valves): (BTreeMap<&str, usize>, Vec<&str>) = Default::default();
    for line in 0..things.len() {
        let at = [3, 4].map(|axis| field(line, axis).parse::<f64>().ok());
        match field(line, 0) {
            "10" => {
                let node = drawing.node(field(line, 2));
                // A shadow has an even number here, and is not where the variable lives.
                if is_odd(field(line, 8)) || field(line - 1, 0) == "11" {
                    drawing.nodes[node].places.remove(&page);
                }
                drawing.place(node, page, at);
                nodes.insert(field(line, 1), node);
                // A flow follows its valve, and an arrow to either means the flow.
                if field(line - 1, 0) == "11" {
                    nodes.insert(field(line - 1, 1), node);
                    valves.push(field(line - 1, 1));
                }
            }
            // A comment's words are on the next line. One with a number here is a cloud or a
            // picture.
            "12" if field(line, 2) == "0"
                && field(line, 8)
                    .parse::<i64>()
                    .is_ok_and(|bits| bits & 4 != 0) =>
            {
                let words = lines.get(line + 1).copied().unwrap_or_default().to_owned();
                match at {
                    [Some(x), Some(y)] if LOOP_SHAPES.contains(&field(line, 7)) => {
                        drawing.loop_marks.push((words, page, [x, y]))
                    }
                    _ => drawing.remarks.push(words),
                }
            }
            _ => {}
        }
    }
    for line in (0..things.len()).filter(|&line| field(line, 0) == "1") {
        let is_flow =
            valves.contains(&field(line, 2)) && [PIPE_INTO, PIPE_OUT_OF].contains(&field(line, 4));
        let [Some(cause), Some(effect)] = [2, 3].map(|end| nodes.get(field(line, end)).copied())
        else {
            if !is_flow {
                let arrow = format!("Arrow {} of “{}”", field(line, 1), drawing.pages[page]);
                drawing.notes.push(format!(
                    "{arrow} is left out, since it has no variable at one end."
                ));
            }
            continue;
        };
        let marked = field(line, 6)
            .parse()
            .ok()
            .and_then(char::from_u32)
            .and_then(|mark| sign(&mark.to_string()));
        let is_opposite = if is_flow {
            Some(field(line, 4) == PIPE_OUT_OF)
        } else {
            marked
        };
        drawing.nodes[effect].is_stock |= is_flow;
        let is_delayed = !is_flow && is_odd(field(line, 9));
        drawing.add_edge(Edge {
            cause,
            effect,
            is_opposite,
            is_delayed,
            is_flow,
            page,
        });
    }
}
