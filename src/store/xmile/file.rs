//! A model as the text of an XMILE file.

use super::language::{attribute, identifier, number, written};
use super::model::{Element, Model, Sort};
use super::view;
use super::xml::{Tag, tag};
use crate::model::equation::{Expr, Graph, GraphKind};

/// The width of a jump in a graph, as a part of its distance from 0. PySD keeps eight places.
const JUMP: f64 = 1e-7;

pub fn write(model: &Model, notes: &[String]) -> String {
    let (clock, span) = (&model.time.clock, model.history.span);
    let product = tag("product").with("version", env!("CARGO_PKG_VERSION"));
    let header = tag("header").holding([
        tag("vendor").text("Oblong"),
        product.with("lang", "en").text("Oblong"),
        tag("name").text(model.city.name()),
    ]);
    let times = [
        ("start", clock.exact(span.start)),
        ("stop", clock.exact(span.end.max(span.start + 1))),
        ("dt", clock.step),
    ];
    let specs = tag("sim_specs")
        .with("method", "Euler")
        .with_any("time_units", Some(&clock.unit).filter(|it| !it.is_empty()))
        .holding(times.map(|(name, time)| tag(name).text(number(time))));
    let variables = tag("variables")
        .holding(model.elements.iter().map(|it| variable(model, it)))
        .holding(model.graphs.values().map(|(name, it)| graph(name, it)));
    let views = tag("views").holding([view::of(model, notes)]);
    let root = tag("xmile")
        .with("version", "1.0")
        .with("xmlns", "http://docs.oasis-open.org/xmile/ns/XMILE/v1.0")
        .with("xmlns:isee", "http://iseesystems.com/XMILE")
        .holding([header, specs, tag("model").holding([variables, views])]);
    format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{root}")
}

fn variable(model: &Model, element: &Element) -> Tag {
    let (kind, mut parts) = (model.kind_of(element), Vec::new());
    if !element.about.is_empty() {
        // PySD pastes it into a Python string, which three quotation marks would end.
        parts.push(tag("doc").text(element.about.replace("\"\"", "\" \" ")));
    }
    parts.push(tag("eqn").text(written(&element.equation)));
    if let Sort::Stock { inflows, outflows } = &element.sort {
        parts.extend(inflows.iter().map(|it| tag("inflow").text(identifier(it))));
        parts.extend(
            outflows
                .iter()
                .map(|it| tag("outflow").text(identifier(it))),
        );
    }
    if !element.points.is_empty() {
        parts.push(tag("gf").holding(points(&element.points)));
    }
    // Stella closes a loop through an auxiliary only if it is marked as one that waits.
    let is_a_memory = matches!(&element.equation,
        Expr::Call(name, _) if name.text.starts_with("SMTH") || name.text.starts_with("DELAY"));
    if kind == "aux" && is_a_memory {
        parts.push(tag("isee:delay_aux"));
    }
    let units = &model.city.box_of(element.owner).units;
    if !units.is_empty() && model.is_a_variable(element) {
        parts.push(tag("units").text(units));
    }
    tag(kind)
        .with("name", attribute(&element.name))
        .holding(parts)
}

fn graph(name: &str, graph: &Graph) -> Tag {
    // Each x must be greater than the last, so a jump begins a little early.
    let mut apart = graph.points.clone();
    for at in (1..apart.len()).rev() {
        let next = apart[at][0];
        if apart[at - 1][0] >= next {
            let x = next - JUMP * next.abs().max(1.0);
            apart[at - 1] = [x, graph.at(x)];
        }
    }
    // A graph needs two points, and a discrete one must end level.
    if let Some(&[x, y]) = apart.last()
        && (apart.len() == 1 || graph.kind == GraphKind::Discrete)
    {
        apart.push([x + x.abs().max(1.0), y]);
    }
    let kind = match graph.kind {
        GraphKind::Continuous => "continuous",
        GraphKind::Extrapolate => "extrapolate",
        GraphKind::Discrete => "discrete",
    };
    let named = tag("gf").with("name", attribute(name));
    named.with("type", kind).holding(points(&apart))
}

fn points(points: &[[f64; 2]]) -> [Tag; 3] {
    let list = |axis: usize| Vec::from_iter(points.iter().map(|it| number(it[axis]))).join(",");
    let heights = || points.iter().map(|&[_, y]| y);
    let scale = tag("yscale")
        .with("min", number(heights().fold(f64::INFINITY, f64::min)))
        .with("max", number(heights().fold(f64::NEG_INFINITY, f64::max)));
    [scale, tag("xpts").text(list(0)), tag("ypts").text(list(1))]
}
