//! Diagrams on a page: still, or with a frame for each stop of the cursor, and always in words too.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};

use crate::model::words::capitalised;
use crate::present::diagram::{Diagram, Leg};
use crate::present::figure::{Picture, Size, svg};

/// It is painted larger than its plan, since boxes and labels are snapped to whole pixels.
const ENLARGED: f32 = 1.5;
/// Room for the line in which a diagram says what it leaves out.
const NOTE: Size = Size::new(520.0, 24.0);

fn size_of(diagram: &Diagram) -> Size {
    let size = (diagram.plan.extent().size * ENLARGED).ceil();
    match diagram.plan.graph.note {
        Some(_) => Size::new(size.width.max(NOTE.width), size.height + NOTE.height),
        None => size,
    }
}

/// At the size for which its lettering was made.
pub fn width_of(diagram: &Diagram) -> f32 {
    size_of(diagram).width / ENLARGED
}

/// A sentence for each arrow that is shown, and for each loop.
fn in_words(diagram: &Diagram) -> Vec<String> {
    let graph = &diagram.plan.graph;
    let edges = graph.edges.iter().enumerate();
    let arrows = edges
        .filter(|(at, _)| !diagram.unseen.contains(at))
        .map(|(at, edge)| {
            let [cause, effect] = [edge.from, edge.to].map(|node| &graph.nodes[node].name);
            let wait = if edge.waits { ", after a wait" } else { "" };
            capitalised(&match (edge.leg, diagram.signs[at]) {
                (Some(Leg::Fills), _) => format!("{cause} flows into {effect}."),
                (Some(Leg::Drains), _) => format!("{cause} flows out of {effect}."),
                (_, "+") => format!("more {cause} means more {effect}{wait}."),
                (_, "−") => format!("more {cause} means less {effect}{wait}."),
                (_, "") => format!("{cause} sets {effect} going."),
                _ => format!("{cause} moves {effect} one way or the other{wait}."),
            })
        });
    let rings = graph.rings.iter().zip(&diagram.letters);
    let loops = rings
        .filter(|_| diagram.unseen.is_empty())
        .map(|(ring, &letter)| {
            let what = match letter {
                "R" => "reinforces",
                "B" => "balances",
                _ => "can reinforce or balance",
            };
            format!("The loop “{}” {what}.", ring.lines.join(" "))
        });
    arrows.chain(loops).collect()
}

fn drawing(diagram: &Diagram, inside: &[String]) -> Markup {
    let (size, graph) = (size_of(diagram), &diagram.plan.graph);
    html! {
        svg role="img" aria-label="A diagram of boxes and arrows" aria-description=[&graph.note]
            viewBox={ "0 0 " (size.width) " " (size.height) }
            style={ "--width: " (width_of(diagram).round()) "px" } {
            @for element in inside { (PreEscaped(element)) }
        }
    }
}

fn elements(diagram: &Diagram) -> Vec<String> {
    svg::elements(&diagram.paint(size_of(diagram)))
}

pub fn on_paper(diagram: &Diagram) -> Markup {
    html! { figure.diagram { (drawing(diagram, &elements(diagram))) } }
}

/// `frames` has one for each stop of the cursor, or none. An element that several frames have is
/// written once, and each frame is a list of the places of its own.
pub fn on_screen(diagram: &Diagram, frames: &[Diagram]) -> Markup {
    let (mut pool, mut places) = (Vec::new(), BTreeMap::new());
    let mut place_of = |element: String| {
        let place = places.entry(element).or_insert_with_key(|element| {
            pool.push(element.clone());
            pool.len() - 1
        });
        place.to_string()
    };
    let lists: Vec<String> = frames
        .iter()
        .map(|frame| Vec::from_iter(elements(frame).into_iter().map(&mut place_of)).join(" "))
        .collect();
    html! {
        figure.diagram {
            div.scroller role="group" aria-label="Diagram" { (drawing(diagram, &elements(diagram))) }
            p.hint.overflowing hidden { "Scroll sideways to see the rest." }
            @if !frames.is_empty() {
                template data-frames=(lists.join("\n")) { svg { (PreEscaped(pool.concat())) } }
            }
            details {
                summary { "The diagram in words" }
                ul { @for sentence in in_words(diagram) { li { (sentence) } } }
            }
        }
    }
}
