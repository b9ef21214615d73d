//! What a diagram draws: a page's boxes, arrows and loops, or one loop's. Nothing here has a
//! position.

use std::collections::BTreeSet;

use super::excerpt;
use super::flows::{self, Leg};
use crate::model::cycles;
use crate::model::words::capitalised;
use crate::model::{Arrow, ArrowId, BoxId, City, CityBox, Kind, LoopId, Manner, PageId};
use crate::present::figure::{Color, Pen, Size};

pub const LINE: f32 = 13.5;
pub const CLOUD: Size = Size::new(30.0, 22.0);
const NAME_WIDTH: f32 = 84.0;
/// A pile with pipes has room for several on a side.
const SMALLEST_STOCK: Size = Size::new(76.0, 46.0);
/// More names than this would lie over one another, so only the shortest loops get theirs.
const MOST_RINGS: usize = 8;

#[derive(Debug, Clone)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The loops of several arrows that are drawn whole.
    pub rings: Vec<Ring>,
    /// The rest of them, which are too many to mark unless one is chosen.
    pub unmarked: Vec<Ring>,
    pub open_ends: Vec<OpenEnd>,
    /// Says what is not drawn.
    pub note: Option<String>,
    /// Whether any box of the city has an equation.
    pub has_equations: bool,
    pub manner: Manner,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub id: BoxId,
    pub name: String,
    pub is_pile: bool,
    /// Whether it is a flow with a pipe in this diagram.
    pub is_valve: bool,
    pub lines: Vec<String>,
    /// With room for its level under its name.
    pub size: Size,
    /// Where the city draws it, if it says.
    pub given: Option<[f64; 2]>,
    /// Its first value. A ring of piles is drawn from the fullest.
    pub start: f64,
}

/// Every row with one cause and one effect.
#[derive(Debug, Clone)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// Blank where it is no arrow, but leads from a remedy to the event that it sets going.
    pub sign: &'static str,
    pub waits: bool,
    pub acts: bool,
    pub loops: Vec<LoopId>,
    /// Its arrow, if it is an input of an equation.
    pub input: Option<ArrowId>,
    /// Set if it is a pipe, between the valve `from` and the pile `to`.
    pub leg: Option<Leg>,
}

#[derive(Debug, Clone)]
pub struct Ring {
    pub id: LoopId,
    /// In the order in which it turns.
    pub nodes: Vec<usize>,
    pub lines: Vec<String>,
    /// With room for its letter over its name.
    pub size: Size,
}

/// A side of a valve with no pile in this diagram.
#[derive(Debug, Clone)]
pub struct OpenEnd {
    pub valve: usize,
    pub leg: Leg,
    /// The name of the pile that is there, but is drawn elsewhere. With none, it is a cloud.
    pub lines: Vec<String>,
    pub size: Size,
}

/// What a diagram is of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Drawn {
    Page(PageId),
    Loop(LoopId),
}

impl Drawn {
    fn rows(self, city: &City) -> Vec<&Arrow> {
        match self {
            Drawn::Page(id) => city
                .arrows()
                .iter()
                .filter(|arrow| arrow.page == id)
                .chain(&city[id].borrowed)
                .collect(),
            Drawn::Loop(id) => city[id].arrows.iter().map(|&arrow| &city[arrow]).collect(),
        }
    }

    fn position(self, city: &City, id: BoxId) -> Option<[f64; 2]> {
        match self {
            Drawn::Page(page) => city[page].positions.get(&id).copied(),
            Drawn::Loop(_) => None,
        }
    }

    /// Whether only a part of it is drawn.
    pub fn is_too_large(self, city: &City) -> bool {
        excerpt::is_too_large(&self.rows(city), |&id| self.position(city, id).is_some())
    }
}

pub fn sign_of(is_opposite: bool) -> &'static str {
    if is_opposite { "−" } else { "+" }
}

impl Graph {
    /// Those that lead from each of a loop's boxes to the next.
    pub fn edges_round(&self, boxes: &[BoxId]) -> Vec<usize> {
        let ends = |edge: &Edge| (self.nodes[edge.from].id, self.nodes[edge.to].id);
        let is_on_it =
            |&at: &usize| cycles::edges_of(boxes).any(|step| step == ends(&self.edges[at]));
        (0..self.edges.len()).filter(is_on_it).collect()
    }

    pub fn new(city: &City, drawn: Drawn) -> Graph {
        Graph::around(city, drawn, None)
    }

    /// All of it, or if that is too large, the part around `focus`.
    pub fn around(city: &City, drawn: Drawn, focus: Option<BoxId>) -> Graph {
        let rows = drawn.rows(city);
        if !drawn.is_too_large(city) {
            let mut graph = Graph::of_rows(city, &rows, Some(drawn));
            let nothing = "There are no arrows on this page, so there is nothing to draw.";
            graph.note = rows.is_empty().then(|| nothing.to_owned());
            return graph;
        }
        let excerpt = excerpt::around(city, &rows, focus);
        Graph {
            note: Some(excerpt.note),
            ..Graph::of_rows(city, &excerpt.rows, None)
        }
    }

    /// The arrows that join any two of some boxes.
    pub fn among(city: &City, boxes: &[BoxId]) -> Graph {
        let joins = |arrow: &&Arrow| boxes.contains(&arrow.cause) && boxes.contains(&arrow.effect);
        Graph::of_rows(
            city,
            &city.arrows().iter().filter(joins).collect::<Vec<_>>(),
            None,
        )
    }

    fn of_rows(city: &City, rows: &[&Arrow], drawn: Option<Drawn>) -> Graph {
        let boxes = BTreeSet::from_iter(rows.iter().flat_map(|row| [row.cause, row.effect]));
        let boxes = Vec::from_iter(boxes);
        let mut edges = edges_of(city, rows, &boxes);
        add_works(city, &boxes, &mut edges);
        let node = |(at, &id): (usize, &BoxId)| {
            let mut pipes = edges.iter().filter(|edge| edge.leg.is_some());
            Node {
                is_valve: pipes.any(|edge| edge.from == at),
                given: drawn.and_then(|drawn| drawn.position(city, id)),
                ..Node::new(city, id)
            }
        };
        let nodes: Vec<Node> = boxes.iter().enumerate().map(node).collect();
        let mut rings = rings_of(city, &boxes, &edges, drawn);
        Graph {
            unmarked: rings.split_off(rings.len().min(MOST_RINGS)),
            rings,
            open_ends: open_ends(city, &nodes, &edges),
            note: None,
            has_equations: city.box_ids().any(|id| city[id].has_an_equation()),
            manner: city.manner(),
            nodes,
            edges,
        }
    }

    /// For a picture with no levels, so that a model's arrows reach the names.
    pub fn names_only(mut self) -> Graph {
        for node in self
            .nodes
            .iter_mut()
            .filter(|it| self.has_equations && !it.is_pile)
        {
            let (_, name) = wrapped(&node.lines.join(" "), NAME_WIDTH);
            node.size = name + Size::new(8.0, 3.0);
        }
        self
    }

    /// The arrow that runs back the other way, if one does.
    pub fn twin(&self, edge: &Edge) -> Option<&Edge> {
        let is_it = |other: &&Edge| (other.from, other.to) == (edge.to, edge.from);
        let twin = self.edges.iter().find(is_it);
        twin.filter(|_| edge.from != edge.to)
    }

    pub fn has_twin(&self, edge: &Edge) -> bool {
        self.twin(edge).is_some()
    }

    pub fn has_pipes(&self) -> bool {
        self.nodes.iter().any(|node| node.is_valve)
    }
}

impl Node {
    fn new(city: &City, id: BoxId) -> Node {
        let of: &CityBox = &city[id];
        let (lines, size) = wrapped(&capitalised(of.name.as_str()), NAME_WIDTH);
        let is_marked = city.is_marked_as_a_lever(id) && !of.is_constant();
        let padding = if of.kind == Kind::Settles && !is_marked {
            4.0
        } else {
            12.0
        };
        let widest_level = if city.own_time().is_some() {
            50.0
        } else {
            34.0
        };
        let size = Size::new(
            size.width.max(widest_level) + padding,
            size.height + LINE + padding / 2.0,
        );
        let is_pile = of.kind == Kind::Pile;
        let first = city.variables_of(id, None).next();
        Node {
            id,
            name: of.name.to_string(),
            is_pile,
            is_valve: false,
            given: None,
            start: first.map_or(0.0, |variable| city[variable].start),
            lines,
            size: match is_pile && of.has_an_equation() {
                true => (size + Size::splat(4.0)).max(SMALLEST_STOCK),
                false => size,
            },
        }
    }
}

impl Edge {
    fn new(from: usize, to: usize, sign: &'static str) -> Edge {
        Edge {
            from,
            to,
            sign,
            waits: false,
            acts: false,
            loops: Vec::new(),
            input: None,
            leg: None,
        }
    }
}

fn edges_of(city: &City, rows: &[&Arrow], boxes: &[BoxId]) -> Vec<Edge> {
    let node = |id: BoxId| boxes.partition_point(|&other| other < id);
    let mut edges: Vec<Edge> = Vec::new();
    for &row in rows {
        // A borrowed row says no more of an equation than its ends.
        let mut between = city.arrows_between(row.cause, row.effect);
        let input = between.find(|&id| city[id].in_equation);
        let row = input.map_or(row, |id| &city[id]);
        let sign = match input.is_none() || row.is_sign_known {
            true => sign_of(row.opposite),
            false => "±",
        };
        let (from, to) = (node(row.cause), node(row.effect));
        let at = edges
            .iter()
            .position(|edge| (edge.from, edge.to) == (from, to))
            .unwrap_or_else(|| {
                edges.push(Edge::new(from, to, sign));
                edges.len() - 1
            });
        let edge = &mut edges[at];
        edge.sign = if edge.sign == sign { sign } else { "±" };
        edge.waits |= flows::waits(city, row);
        edge.acts |= row.acts;
        edge.loops.extend(&row.loops);
        edge.input = input;
        edge.leg = input.and_then(|_| flows::leg_of(city, row));
    }
    edges
}

/// Leads from each remedy to the events that it sets going.
fn add_works(city: &City, boxes: &[BoxId], edges: &mut Vec<Edge>) {
    let node = |id: BoxId| boxes.binary_search(&id).ok();
    for (&lever, remedy) in &city.rules().remedies {
        let works = remedy.steps.iter().filter_map(|step| step.event);
        for (from, to) in works.filter_map(|works| node(lever).zip(node(works))) {
            if edges.iter().all(|edge| (edge.from, edge.to) != (from, to)) {
                edges.push(Edge::new(from, to, ""));
            }
        }
    }
}

/// With the shortest first, if there are too many.
fn rings_of(city: &City, boxes: &[BoxId], edges: &[Edge], drawn: Option<Drawn>) -> Vec<Ring> {
    let node = |id: &BoxId| boxes.partition_point(|other| other < id);
    let is_whole = |id: &LoopId| {
        let drawn_edges = edges.iter().filter(|edge| edge.loops.contains(id)).count();
        city[*id].boxes.len() > 1
            && drawn_edges == city[*id].boxes.len()
            && !matches!(drawn, Some(Drawn::Loop(other)) if other != *id)
    };
    let ring = |id: LoopId| {
        // A name that we made would only repeat the boxes beside it.
        let name = Some(city[id].name.as_str()).filter(|_| !city[id].is_named_by_us);
        let (lines, size) = wrapped(name.unwrap_or_default(), 64.0);
        Ring {
            id,
            nodes: city[id].boxes.iter().map(node).collect(),
            lines,
            size: Size::new(size.width.max(24.0), size.height + 24.0),
        }
    };
    let mut rings: Vec<Ring> = city.loop_ids().filter(is_whole).map(ring).collect();
    if rings.len() > MOST_RINGS {
        rings.sort_by_key(|ring| ring.nodes.len());
    }
    rings
}

fn open_ends(city: &City, nodes: &[Node], edges: &[Edge]) -> Vec<OpenEnd> {
    let mut ends = Vec::new();
    for valve in (0..nodes.len()).filter(|&node| nodes[node].is_valve) {
        let is_open =
            |leg: &Leg| !(edges.iter()).any(|it| it.from == valve && it.leg == Some(*leg));
        for leg in Leg::BOTH.into_iter().filter(is_open) {
            let name = match flows::piles_of(city, nodes[valve].id, leg)[..] {
                [] => String::new(),
                [only] => city[only].name.to_string(),
                [first, ref rest @ ..] => format!("{} and {} more", city[first].name, rest.len()),
            };
            let (lines, size) = wrapped(&capitalised(&name), NAME_WIDTH);
            ends.push(OpenEnd {
                valve,
                leg,
                size: match lines.is_empty() {
                    true => CLOUD,
                    false => size + Size::splat(12.0),
                },
                lines,
            });
        }
    }
    ends
}

/// In lines no wider than `width`, unless one word is.
pub fn wrapped(name: &str, width: f32) -> (Vec<String>, Size) {
    let measure = |words: &str| Pen::small(Color::BLACK).measure(words).width;
    let mut lines: Vec<String> = Vec::new();
    for word in name.split_whitespace() {
        match lines.last_mut() {
            Some(line) if measure(&format!("{line} {word}")) <= width => {
                *line = format!("{line} {word}")
            }
            _ => lines.push(Pen::small(Color::BLACK).fitted(word, 1.5 * width)),
        }
    }
    let size = Size::new(
        lines.iter().map(|line| measure(line)).fold(0.0, f32::max),
        lines.len() as f32 * LINE,
    );
    (lines, size)
}
