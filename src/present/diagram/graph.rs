//! What a diagram draws: a page's boxes, arrows and loops, or one loop's. Nothing here has a
//! position.

use crate::model::words::capitalised;
use crate::model::{Arrow, BoxId, City, Kind, LoopId, PageId};
use crate::present::figure::{Color, Pen, Size};

pub const LINE: f32 = 13.5;
const NAME_WIDTH: f32 = 84.0;
/// More names than this would lie over one another, so only the shortest loops get theirs.
const MOST_RINGS: usize = 8;

#[derive(Debug, Clone)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The loops of several arrows that are drawn whole.
    pub rings: Vec<Ring>,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub id: BoxId,
    pub name: String,
    pub is_pile: bool,
    pub lines: Vec<String>,
    /// With room for its level under its name.
    pub size: Size,
    /// Where the city draws it, if it says.
    pub given: Option<[f64; 2]>,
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

impl Graph {
    /// Whether an arrow runs back the other way too.
    pub fn has_twin(&self, edge: &Edge) -> bool {
        edge.from != edge.to
            && self
                .edges
                .iter()
                .any(|other| (other.from, other.to) == (edge.to, edge.from))
    }

    pub fn new(city: &City, drawn: Drawn) -> Graph {
        let rows: Vec<&Arrow> = match drawn {
            Drawn::Page(id) => city
                .arrows()
                .iter()
                .filter(|arrow| arrow.page == id)
                .chain(&city[id].borrowed)
                .collect(),
            Drawn::Loop(id) => city[id].arrows.iter().map(|&arrow| &city[arrow]).collect(),
        };
        Graph::of_rows(city, &rows, Some(drawn))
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
        let is_drawn = |id: &BoxId| rows.iter().any(|row| row.cause == *id || row.effect == *id);
        let boxes: Vec<BoxId> = city.box_ids().filter(is_drawn).collect();
        let node = |id: BoxId| boxes.partition_point(|&other| other < id);
        let mut edges: Vec<Edge> = Vec::new();
        for row in rows {
            let (from, to, sign) = (
                node(row.cause),
                node(row.effect),
                if row.opposite { "−" } else { "+" },
            );
            let at = edges
                .iter()
                .position(|edge| (edge.from, edge.to) == (from, to))
                .unwrap_or_else(|| {
                    edges.push(Edge {
                        from,
                        to,
                        sign,
                        waits: false,
                        acts: false,
                        loops: Vec::new(),
                    });
                    edges.len() - 1
                });
            let edge = &mut edges[at];
            edge.sign = if edge.sign == sign { sign } else { "±" };
            (edge.waits, edge.acts) = (edge.waits || row.wait.hours() > 0.0, edge.acts || row.acts);
            edge.loops.extend(&row.loops);
        }
        for (&lever, remedy) in city
            .rules()
            .remedies
            .iter()
            .filter(|(lever, _)| is_drawn(lever))
        {
            let works = remedy
                .steps
                .iter()
                .filter_map(|step| step.event)
                .filter(is_drawn);
            for (from, to) in works.map(|works| (node(lever), node(works))) {
                if edges.iter().all(|edge| (edge.from, edge.to) != (from, to)) {
                    edges.push(Edge {
                        from,
                        to,
                        sign: "",
                        waits: false,
                        acts: false,
                        loops: Vec::new(),
                    });
                }
            }
        }
        let is_whole = |id: &LoopId| {
            let drawn_edges = edges.iter().filter(|edge| edge.loops.contains(id)).count();
            city[*id].boxes.len() > 1
                && drawn_edges == city[*id].boxes.len()
                && !matches!(drawn, Some(Drawn::Loop(other)) if other != *id)
        };
        let ring = |id: LoopId| {
            let (lines, size) = wrapped(city[id].name.as_str(), 64.0);
            let nodes = city[id].boxes.iter().map(|&each| node(each)).collect();
            Ring {
                id,
                nodes,
                lines,
                size: Size::new(size.width.max(24.0), size.height + 24.0),
            }
        };
        let named = |&id: &BoxId| {
            let (lines, size) = wrapped(&capitalised(city[id].name.as_str()), NAME_WIDTH);
            let padding = if city[id].kind == Kind::Settles && !city.is_marked_as_a_lever(id) {
                4.0
            } else {
                12.0
            };
            let given = if let Some(Drawn::Page(page)) = drawn {
                city[page].positions.get(&id).copied()
            } else {
                None
            };
            let size = Size::new(
                size.width.max(34.0) + padding,
                size.height + LINE + padding / 2.0,
            );
            Node {
                id,
                name: city[id].name.to_string(),
                is_pile: city[id].kind == Kind::Pile,
                given,
                lines,
                size,
            }
        };
        let mut rings: Vec<Ring> = city.loop_ids().filter(is_whole).map(ring).collect();
        if rings.len() > MOST_RINGS {
            rings.sort_by_key(|ring| ring.nodes.len());
            rings.truncate(MOST_RINGS);
        }
        Graph {
            rings,
            nodes: boxes.iter().map(named).collect(),
            edges,
        }
    }
}

/// In lines no wider than `width`, unless one word is.
fn wrapped(name: &str, width: f32) -> (Vec<String>, Size) {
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

/// What a diagram is of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Drawn {
    Page(PageId),
    Loop(LoopId),
}

/// What the diagram has of the smallest promised window.
const USUAL: Size = Size::new(930.0, 540.0);

const MOST_AT_USUAL_SIZE: f32 = 27.0;

/// The sheet that a graph is laid out on, which grows for more boxes than a page usually has.
pub fn sheet_for(graph: &Graph) -> Size {
    let crowding = (graph.nodes.len() as f32 / MOST_AT_USUAL_SIZE).max(1.0);
    // A large drawing that somebody else laid out is crowded in some parts and empty in others.
    USUAL
        * crowding.powf(if graph.nodes.iter().all(|node| node.given.is_some()) {
            0.75
        } else {
            0.5
        })
}
