//! XMILE, as Stella and others save it: variables in each model, and connectors in its views.

use std::collections::BTreeMap;

use quick_xml::events::Event;
use roxmltree::{Document, Node};

use super::drawing::{Drawing, Edge, sign, tidy};
use crate::model::Error;
use crate::model::input::Origin;

const DEEPEST: usize = 128;
const KINDS: [&str; 4] = ["stock", "flow", "aux", "module"];

fn within<'a>(node: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children()
        .filter(move |child| child.tag_name().name() == name)
}

fn is_a_variable(node: &Node) -> bool {
    KINDS.contains(&node.tag_name().name()) && node.has_attribute("name")
}

fn position(node: Node) -> [Option<f64>; 2] {
    let number = |name: &str| node.attribute(name)?.parse::<f64>().ok();
    // With a size, the position is of its corner.
    [("x", "width"), ("y", "height")]
        .map(|(axis, size)| Some(number(axis)? + number(size).unwrap_or(0.0) / 2.0))
}

/// The parser calls itself for each level, so this is counted first, by one that does not.
fn depth_of(text: &str) -> usize {
    let (mut reader, mut depth, mut deepest) = (quick_xml::Reader::from_str(text), 0, 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            // What this reader stops at, the parser stops at too.
            Ok(Event::Eof) | Err(_) => return deepest,
            Ok(_) => {}
        }
        deepest = deepest.max(depth);
    }
}

pub fn read(text: &str, origin: &Origin, drawing: &mut Drawing) -> Result<(), Error> {
    if depth_of(text) > DEEPEST {
        let message = format!(
            "this XML is nested over {DEEPEST} deep, which no model is. Is it the right file?"
        );
        return Err(origin.fault(message).into());
    }
    let document = Document::parse(text.trim_start()).map_err(|error| {
        let message = format!("this XML cannot be read ({error}). Save the model again.");
        Origin::line(&origin.file, error.pos().row as usize).fault(message)
    })?;
    let models: Vec<Node> = within(document.root_element(), "model").collect();
    if models.len() > 1 {
        let pages = "Each module is a page, with its name before each of its boxes'.";
        drawing
            .notes
            .push(format!("{pages} What passes between modules is left out."));
    }
    for model in models {
        let module = model
            .attribute("name")
            .filter(|_| !drawing.pages.is_empty());
        drawing.pages.push(module.unwrap_or("diagram").to_owned());
        read_model(model, module, drawing);
    }
    Ok(())
}

fn read_model(model: Node, module: Option<&str>, drawing: &mut Drawing) {
    let page = drawing.pages.len() - 1;
    let named = |written: &str| {
        let name = written
            .trim()
            .trim_matches('"')
            .replace("\\n", " ")
            .replace('_', " ");
        module.map_or(name.clone(), |module| format!("{module}: {name}"))
    };
    let variables = || {
        within(model, "variables")
            .flat_map(|list| list.children())
            .filter(is_a_variable)
    };
    // Each is first met where it is declared, which is where its name is spelt as it is shown.
    variables()
        .filter_map(|variable| variable.attribute("name"))
        .for_each(|name| _ = drawing.node(&named(name)));
    for variable in variables() {
        let at = drawing.node(&named(variable.attribute("name").unwrap_or_default()));
        drawing.nodes[at].is_stock = variable.tag_name().name() == "stock";
        drawing.nodes[at].about = tidy(
            within(variable, "doc")
                .find_map(|doc| doc.text())
                .unwrap_or_default(),
        );
        for (way, is_opposite) in [("inflow", false), ("outflow", true)] {
            for flow in within(variable, way).filter_map(|flow| flow.text()) {
                let (cause, is_opposite) = (drawing.node(&named(flow)), Some(is_opposite));
                drawing.add_edge(Edge {
                    cause,
                    effect: at,
                    is_opposite,
                    is_delayed: false,
                    is_flow: true,
                    page,
                });
            }
        }
    }
    let drawn = || {
        within(model, "views")
            .flat_map(|views| within(views, "view"))
            .flat_map(|view| view.children())
    };
    let of_alias = |alias: Node| {
        Some((
            alias.attribute("uid")?.to_owned(),
            within(alias, "of").next()?.text()?.to_owned(),
        ))
    };
    let aliases: BTreeMap<String, String> = drawn()
        .filter(|thing| thing.tag_name().name() == "alias")
        .filter_map(of_alias)
        .collect();
    for thing in drawn() {
        let end = |name: &'static str, drawing: &Drawing| {
            let end = within(thing, name).next()?;
            let alias = within(end, "alias").find_map(|alias| aliases.get(alias.attribute("uid")?));
            drawing.find(&named(alias.map(String::as_str).or(end.text())?))
        };
        match (thing.tag_name().name(), position(thing)) {
            ("connector", _) => match (end("from", drawing), end("to", drawing)) {
                (Some(cause), Some(effect)) => {
                    let (is_opposite, is_delayed) = (
                        thing.attribute("polarity").and_then(sign),
                        thing.attribute("delay_mark") == Some("true"),
                    );
                    drawing.add_edge(Edge {
                        cause,
                        effect,
                        is_opposite,
                        is_delayed,
                        is_flow: false,
                        page,
                    });
                }
                _ => {
                    let line = thing.document().text_pos_at(thing.range().start).row;
                    let connector = format!("The connector on line {line}");
                    drawing.notes.push(format!(
                        "{connector} is left out, since it has no variable at one end."
                    ));
                }
            },
            ("loop_indicator", [Some(x), Some(y)]) => {
                drawing.loop_marks.extend(
                    thing
                        .attribute("label")
                        .map(|label| (label.to_owned(), page, [x, y])),
                );
            }
            ("text_box", _) => drawing.remarks.extend(thing.text().map(str::to_owned)),
            (_, at) if is_a_variable(&thing) => {
                if let Some(node) = thing
                    .attribute("name")
                    .and_then(|name| drawing.find(&named(name)))
                {
                    drawing.place(node, page, at);
                }
            }
            _ => {}
        }
    }
}
