//! A causal loop diagram, with each box's level and each arrow's push on one day.

mod fill;
mod geometry;
mod given;
mod graph;
mod legend;
mod placement;
mod routing;
#[cfg(test)]
mod tests;

use std::f32::consts::TAU;
use std::sync::Arc;

pub use fill::{
    Emphasis, drawn_for, filled_in, on_the_day, page_as_svg, path_diagram, variable_of,
    without_levels,
};
use geometry::{along, polar, turned};
use graph::LINE;
pub use graph::{Drawn, Graph, sheet_for};
pub use legend::Legend;
pub use placement::{close_up, place};
pub use routing::Plan;

use super::figure::{Anchor, Figure, Picture, or_blank, table};
use crate::model::LoopId;
use crate::present::figure::{
    Color, Font, Palette, Pen, Point, Rectangle, Size, Vector, distance, expanded,
};

const LARGEST_SCALE: f32 = 1.6;
const LARGEST_CLOSE_UP: f32 = 2.0;
/// An arrow that pushes this hard is drawn at its thickest.
const HARD_PUSH: f64 = 0.8;
const SLIGHT_PUSH: f64 = 0.005;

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
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Node(usize),
    Loop(LoopId),
}

/// From the plan's sheet to the screen.
#[derive(Clone, Copy)]
struct Viewport {
    scale: f32,
    offset: Vector,
}

impl Viewport {
    fn new(diagram: &Diagram, size: Size) -> Viewport {
        let view = diagram
            .view
            .unwrap_or(Rectangle::from_size(diagram.plan.sheet));
        let largest = if diagram.view.is_some() {
            LARGEST_CLOSE_UP
        } else {
            LARGEST_SCALE
        };
        let scale = (size.width / view.width())
            .min(size.height / view.height())
            .clamp(0.05, largest);
        Viewport {
            scale,
            offset: size.to_vector() / 2.0 - view.center().to_vector() * scale,
        }
    }

    fn point(self, at: Point) -> Point {
        at * self.scale + self.offset
    }

    fn sides(self, area: Rectangle) -> ([f32; 2], [f32; 2]) {
        let (corner, size) = (self.point(area.origin), area.size * self.scale);
        (
            [corner.x, corner.x + size.width].map(f32::round),
            [corner.y, corner.y + size.height].map(f32::round),
        )
    }

    /// One line under another from `top`, as close as a name's lines stand.
    fn write<'a>(
        self,
        figure: &mut Figure,
        lines: impl IntoIterator<Item = (&'a str, Pen)>,
        top: Point,
    ) {
        for (row, (words, pen)) in lines.into_iter().enumerate() {
            let at = self.point(top + Vector::new(0.0, (row as f32 + 0.5) * LINE));
            figure.label(
                words,
                at,
                Anchor::Middle,
                Pen {
                    size: (pen.size * self.scale * 2.0).floor() / 2.0,
                    ..pen
                },
            );
        }
    }
}

impl Picture for Diagram {
    fn paint(&self, size: Size) -> Figure {
        let (viewport, mut figure) = (Viewport::new(self, size), Figure::default());
        let edges = &self.plan.graph.edges;
        let seen = || (0..edges.len()).filter(|edge| !self.unseen.contains(edge));

        let (chosen, others): (Vec<usize>, Vec<usize>) =
            seen().partition(|&edge| self.is_loud(edge));
        others
            .into_iter()
            .for_each(|edge| self.paint_arrow(&mut figure, viewport, edge, false));
        chosen
            .into_iter()
            .for_each(|edge| self.paint_arrow(&mut figure, viewport, edge, true));
        let is_seen = |node: &usize| {
            self.unseen.is_empty()
                || seen().any(|edge| [edges[edge].from, edges[edge].to].contains(node))
        };
        (0..self.boxes.len())
            .filter(is_seen)
            .for_each(|node| self.paint_box(&mut figure, viewport, node));
        (0..self.letters.len())
            .filter(|_| self.unseen.is_empty())
            .for_each(|ring| self.paint_badge(&mut figure, viewport, ring));
        figure.labels.retain(|label| {
            self.view.is_none()
                || expanded(Rectangle::from_size(size), 2.0).contains_rect(&label.bounds)
        });
        figure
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
        let legend = Legend {
            palette: self.palette,
            has_pushes: self.pushes.iter().any(Option::is_some),
        };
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
            .zip(&self.pushes)
            .filter(|each| !each.0.sign.is_empty())
            .map(|(edge, &push)| {
                let [cause, effect] = [edge.from, edge.to].map(|node| nodes[node].name.clone());
                let [from, to] = [edge.from, edge.to].map(|node| or_blank(self.boxes[node].level));
                let direction = match edge.sign {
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
        let viewport = Viewport::new(self, size);
        (at - viewport.offset) / viewport.scale
    }

    pub fn part_at(&self, at: Point, size: Size) -> Option<Part> {
        let at = self.on_sheet(at, size);
        let holding = |areas: &[Rectangle]| {
            areas
                .iter()
                .position(|&area| expanded(area, 3.0).contains(at))
        };
        holding(&self.plan.boxes)
            .map(Part::Node)
            .or(holding(&self.plan.badges).map(|ring| Part::Loop(self.plan.graph.rings[ring].id)))
    }

    fn is_loud(&self, edge: usize) -> bool {
        let is_chosen = self
            .chosen
            .is_none_or(|id| self.plan.graph.edges[edge].loops.contains(&id));
        is_chosen && (self.path.is_empty() || self.path.contains(&edge))
    }

    fn paint_arrow(&self, figure: &mut Figure, viewport: Viewport, at: usize, is_loud: bool) {
        let (edge, palette) = (&self.plan.graph.edges[at], self.palette);
        let push = self.pushes[at].filter(|push| push.abs() >= SLIGHT_PUSH && is_loud);
        let color = match push {
            Some(push) => palette.terms[usize::from(push < 0.0)],
            None if is_loud => palette.muted,
            None => palette.rule,
        };
        let width = (1.0 + 2.6 * (push.unwrap_or(0.0).abs() / HARD_PUSH).min(1.0).sqrt() as f32)
            * viewport.scale;
        let mut curve: Vec<Point> = self.plan.curves[at]
            .iter()
            .map(|&point| viewport.point(point))
            .collect();
        let ((tip, way), head) = (along(&curve, 1.0), 6.0 * viewport.scale + width);
        let marks = [
            0.2,
            0.45,
            self.phase.map_or(0.66, |phase| 0.08 + 0.76 * phase),
        ]
        .map(|share| along(&curve, share));
        while curve.len() > 2 && distance(curve[curve.len() - 1], tip) < head {
            curve.pop();
        }
        curve.push(tip - way * (head - 1.0));
        if edge.sign.is_empty() {
            figure.dashed(&curve, [2.0, 3.0], width, color);
        } else {
            figure.line(&curve, width, color);
        }
        let (base, side) = (tip - way * head, turned(way) * (head * 0.45));
        figure.polygon([tip, base + side, base - side], color);

        let ink = if is_loud { palette.ink } else { palette.rule };
        if edge.acts {
            paint_person(figure, marks[0].0, viewport.scale, ink, palette);
        }
        for shift in [-2.0, 2.0].into_iter().filter(|_| edge.waits) {
            let (middle, across) = (
                marks[1].0 + marks[1].1 * (shift * viewport.scale),
                turned(marks[1].1) * (6.0 * viewport.scale),
            );
            figure.line(
                &[middle - across, middle + across],
                1.2 * viewport.scale,
                ink,
            );
        }
        if let Some(push) = push.filter(|_| edge.from != edge.to) {
            paint_marker(
                figure,
                marks[2].0,
                3.0 * viewport.scale + width / 2.0,
                push > 0.0,
                color,
                palette,
            );
        }
        let pen = Pen {
            font: Font::Bold,
            size: 12.5,
            color: if is_loud { palette.ink } else { palette.muted },
        };
        let sign = (!edge.sign.is_empty()).then_some((edge.sign, pen));
        viewport.write(
            figure,
            sign,
            self.plan.signs[at] - Vector::new(0.0, LINE / 2.0),
        );
    }

    fn paint_box(&self, figure: &mut Figure, viewport: Viewport, at: usize) {
        let (node, area, shown, palette) = (
            &self.plan.graph.nodes[at],
            self.plan.boxes[at],
            &self.boxes[at],
            self.palette,
        );
        let edges = self.plan.graph.edges.iter().enumerate();
        let mut touching = edges.filter(|(_, edge)| edge.from == at || edge.to == at);
        let is_loud = (self.chosen.is_none() && self.path.is_empty())
            || touching.any(|(edge, _)| self.is_loud(edge));
        let (ink, (across, down)) = (
            if is_loud { palette.ink } else { palette.muted },
            viewport.sides(area),
        );
        match (shown.is_selected, shown.look) {
            (true, _) => figure.block(across, down, palette.selected),
            (_, Look::Lever) => figure.block(across, down, palette.margin),
            _ => {}
        }
        if node.is_pile {
            figure.outline(across, down, ink);
        }
        match shown.look {
            Look::Lever => {
                figure.diamond(Point::new(across[0], down[0]), 4.5 * viewport.scale, ink)
            }
            Look::Event => across.iter().for_each(|&x| figure.upright(x, down, ink)),
            Look::Plain => {}
        }
        let (level, color) = match (shown.look, shown.level) {
            (_, None) => ("not read".to_owned(), palette.muted),
            (Look::Event, Some(level)) if level > 1.0 => ("now".to_owned(), palette.alarm),
            (Look::Event, _) => ("quiet".to_owned(), palette.muted),
            (_, Some(level)) if (level - 1.0).abs() < 0.005 => ("normal".to_owned(), palette.muted),
            (_, Some(level)) => (crate::model::words::figure(level), ink),
        };
        let level_pen = Pen {
            font: if color == palette.muted {
                Pen::small(ink).font
            } else {
                Font::Bold
            },
            size: 11.0,
            color,
        };
        let name = node
            .lines
            .iter()
            .map(|line| (line.as_str(), Pen::small(ink)));
        let lines = name.chain(self.has_levels.then_some((level.as_str(), level_pen)));
        viewport.write(
            figure,
            lines.clone(),
            area.center() - Vector::new(0.0, lines.count() as f32 * LINE / 2.0),
        );
    }

    /// Its letter in an arrow that turns the way that the loop does, over its name.
    fn paint_badge(&self, figure: &mut Figure, viewport: Viewport, at: usize) {
        let (ring, area, palette) = (
            &self.plan.graph.rings[at],
            self.plan.badges[at],
            self.palette,
        );
        let color = if self.chosen.is_none_or(|id| id == ring.id) {
            palette.link
        } else {
            palette.muted
        };
        let corners = ring
            .nodes
            .iter()
            .map(|&node| self.plan.boxes[node].center() - Point::origin());
        let swept: f32 = corners
            .clone()
            .zip(corners.cycle().skip(1))
            .map(|(a, b)| a.cross(b))
            .sum();
        let (way, centre) = (
            if swept > 1.0 { 1.0 } else { -1.0 },
            Point::new(area.center().x, area.min_y() + 12.0),
        );
        let turn = |step: i32| {
            viewport.point(centre + polar(10.0, (way * (0.08 + step as f32 * 0.05) - 0.25) * TAU))
        };
        let circle: Vec<Point> = (0..=16).map(turn).collect();
        figure.line(&circle, 1.2 * viewport.scale, color);
        let (tip, heading) = along(&circle, 1.0);
        let [ahead, aside] =
            [heading * 5.0, turned(heading) * 3.0].map(|each| each * viewport.scale);
        figure.polygon([tip + ahead, tip + aside, tip - aside], color);
        let letter = (
            self.letters[at],
            Pen {
                font: Font::Bold,
                size: 11.5,
                color,
            },
        );
        viewport.write(figure, [letter], centre - Vector::new(0.0, LINE / 2.0));
        let name = ring
            .lines
            .iter()
            .map(|line| (line.as_str(), Pen::small(color)));
        viewport.write(figure, name, centre + Vector::new(0.0, 12.0));
    }
}

fn paint_person(figure: &mut Figure, at: Point, scale: f32, color: Color, palette: &Palette) {
    figure.disc(at, 7.0 * scale, palette.paper);
    figure.disc(at - Vector::new(0.0, 3.2 * scale), 2.3 * scale, color);
    let shoulders = (0..=6).map(|step| {
        at + (polar(4.2, TAU / 2.0 + step as f32 * TAU / 12.0) + Vector::new(0.0, 4.6)) * scale
    });
    figure.polygon(shoulders, color);
}

fn paint_marker(
    figure: &mut Figure,
    at: Point,
    radius: f32,
    is_up: bool,
    color: Color,
    palette: &Palette,
) {
    let way = if is_up { 1.0 } else { -1.0 };
    figure.disc(at, radius + 1.5, palette.paper);
    figure.polygon(
        [(0.0, -1.1), (1.0, 0.7), (-1.0, 0.7)].map(|(x, y)| at + Vector::new(x, y * way) * radius),
        color,
    );
}
