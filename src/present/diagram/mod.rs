//! A causal loop diagram, in stock-and-flow notation where a model has piles with flows, and with
//! each box's level and each arrow's push on one day.
//!
//! A `Graph` says what is drawn, `place` says where, a `Plan` adds the lines, and a `Diagram` adds
//! the figures.

mod behaviour;
mod chains;
mod excerpt;
mod fill;
mod flows;
pub(super) mod geometry;
mod given;
mod graph;
mod legend;
mod paint;
mod pipework;
mod placement;
mod routing;
mod sheet;

mod viewport;

use std::sync::Arc;

pub use behaviour::Behaviour;
pub use fill::{
    Emphasis, drawn_for, filled_in, on_the_day, page_as_svg, path_diagram, variable_of,
    without_levels,
};
pub use flows::Leg;
pub use graph::{Drawn, Graph};
pub(super) use graph::{LINE, wrapped};
pub use legend::Legend;
pub(super) use paint::{cloud, person, tie};
pub use pipework::{End, Pipe, Valve};
pub use placement::{close_up, place};
pub use routing::Plan;
pub use sheet::sheet_for;
use viewport::Viewport;

use super::figure::{Figure, Picture, or_blank, table};
use crate::model::LoopId;
use crate::present::figure::{Color, Palette, Point, Rectangle, Size, expanded};

#[derive(Clone)]
pub struct Diagram {
    pub plan: Arc<Plan>,
    /// The part of its sheet that is shown; none for all.
    pub view: Option<Rectangle>,
    /// Edges that have not been revealed yet. Until they are, neither is a box that only they
    /// touch, nor any loop's name.
    pub unseen: Vec<usize>,
    /// By node.
    pub boxes: Vec<Shown>,
    /// By edge. None for an arrow that stands for a path on another page.
    pub pushes: Vec<Option<f64>>,
    /// By edge: what counts as a push of 1, in the model's own units.
    pub scales: Vec<f64>,
    /// By edge, as checked in the run if there has been one.
    pub signs: Vec<&'static str>,
    /// By ring: R, B, or both where that depends on the place.
    pub letters: Vec<&'static str>,
    /// The rest of the diagram is quiet beside it.
    pub chosen: Option<LoopId>,
    /// Edges that are lit as one path. The rest is quiet beside them too.
    pub path: Vec<usize>,
    /// While the term is playing: how far along its arrow each marker is, from 0 to 1.
    pub phase: Option<f32>,
    /// Whether it is of some term, and not only of the city.
    pub has_levels: bool,
    pub palette: &'static Palette,
}

/// One box at the cursor.
#[derive(Clone)]
pub struct Shown {
    pub look: Look,
    pub level: Option<f64>,
    pub is_selected: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    Event,
    Lever,
    /// A number in an equation's place. A model has many, so they are quiet.
    Constant,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Node(usize),
    Loop(LoopId),
}

impl Picture for Diagram {
    fn paint(&self, size: Size) -> Figure {
        paint::whole(self, size)
    }

    fn portrait(&self) -> (Figure, Size) {
        const ENLARGED: f32 = 1.25;
        const LEGEND: Size = Size::new(860.0, 30.0);
        let extent = self.plan.extent();
        let size = Size::new(
            (extent.width() * ENLARGED).max(LEGEND.width),
            extent.height() * ENLARGED,
        );
        let mut figure = Diagram {
            view: Some(extent),
            ..self.clone()
        }
        .paint(size);
        let legend = Legend::of(self);
        figure.add(legend.paint(LEGEND), size.height);
        (
            figure,
            Size::new(size.width.ceil(), (size.height + LEGEND.height).ceil()),
        )
    }

    fn numbers(&self) -> Vec<Vec<String>> {
        let Graph { nodes, edges, .. } = &self.plan.graph;
        let rows = edges
            .iter()
            .zip(self.pushes.iter().zip(&self.signs))
            .filter(|each| !each.0.sign.is_empty())
            .map(|(edge, (&push, &sign))| {
                let [cause, effect] = [edge.from, edge.to].map(|node| nodes[node].name.clone());
                let [from, to] = [edge.from, edge.to].map(|node| or_blank(self.boxes[node].level));
                let direction = match sign {
                    "+" => "same",
                    "−" => "opposite",
                    _ => "",
                };
                [
                    cause,
                    effect,
                    direction.into(),
                    or_blank(edge.waits.then_some("yes")),
                    or_blank(push),
                    from,
                    to,
                ]
            });
        table(
            [
                "cause",
                "effect",
                "direction",
                "delay",
                "push",
                "level of cause",
                "level of effect",
            ],
            rows,
        )
    }
}

impl Diagram {
    /// A point of the screen, on the plan's sheet.
    pub fn on_sheet(&self, at: Point, size: Size) -> Point {
        Viewport::new(self, size).on_sheet(at)
    }

    pub fn part_at(&self, at: Point, size: Size) -> Option<Part> {
        let at = self.on_sheet(at, size);
        let mut badges = self.plan.badges.iter();
        let ring = badges.position(|&area| expanded(area, 3.0).contains(at));
        let on_a_loop = ring.map(|ring| Part::Loop(self.plan.graph.rings[ring].id));
        self.plan.node_at(at).map(Part::Node).or(on_a_loop)
    }

    fn is_all_loud(&self) -> bool {
        self.chosen.is_none() && self.path.is_empty()
    }

    fn is_loud(&self, edge: usize) -> bool {
        let is_chosen = self
            .chosen
            .is_none_or(|id| self.plan.graph.edges[edge].loops.contains(&id));
        is_chosen && (self.path.is_empty() || self.path.contains(&edge))
    }

    fn is_node_loud(&self, node: usize) -> bool {
        let edges = self.plan.graph.edges.iter().enumerate();
        let mut touching = edges.filter(|(_, edge)| edge.from == node || edge.to == node);
        self.is_all_loud() || touching.any(|(edge, _)| self.is_loud(edge))
    }

    /// In a model with equations the rest must stay readable while one loop after another leads, so
    /// the chosen loop is lit from behind, and the rest is less faint.
    fn is_lit(&self, edge: usize) -> bool {
        self.plan.graph.has_equations && !self.is_all_loud() && self.is_loud(edge)
    }

    fn highlight(&self) -> Color {
        let share = if self.palette.is_dark { 0.4 } else { 0.55 };
        self.palette.paper.mixed(self.palette.bands[4], share)
    }

    fn quiet(&self) -> Color {
        match self.plan.graph.has_equations {
            true => self.palette.paper.mixed(self.palette.muted, 0.55),
            false => self.palette.rule,
        }
    }
}
