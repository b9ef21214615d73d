//! A laid-out page as shapes and labels. It is painted on the sheet, and then moved to the screen.

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::sync::Arc;

use super::camera::Camera;
use super::layout::{Card, Layout};
use super::timelines::BoxTimeline;
use crate::model::input::flag;
use crate::model::{Kind, Polarity};
use crate::present::chart::thinned;
use crate::present::diagram::geometry::{along, polar, turned, unit};
use crate::present::diagram::{LINE, cloud, person, tie};
use crate::present::figure::{
    Anchor, Color, Figure, Font, Palette, Pen, Picture, Point, Rectangle, Size, Vector, clipped,
    distance, expanded,
};

const HEAD: f32 = 10.0;
/// Below this scale, figures are too small to read.
const SMALLEST_WITH_FIGURES: f32 = 0.6;

#[derive(Clone)]
pub struct Drawing {
    pub layout: Arc<Layout>,
    /// By box.
    pub timelines: Arc<Vec<Option<BoxTimeline>>>,
    pub selected: Marked,
    pub faulty: Marked,
    /// A box, and whether it is nudged up.
    pub nudged: Option<(usize, bool)>,
    pub part: Part,
    pub camera: Camera,
    pub palette: &'static Palette,
}

/// By place on the page.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Marked {
    pub boxes: BTreeSet<usize>,
    pub arrows: BTreeSet<usize>,
}

/// While some boxes are dragged, only they and their arrows need be painted again.
#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    AllBut(Vec<usize>),
    Only(Vec<usize>),
}

impl Part {
    fn has(&self, touched: &[usize]) -> bool {
        match self {
            Part::AllBut(moving) => !touched.iter().any(|it| moving.contains(it)),
            Part::Only(moving) => touched.iter().any(|it| moving.contains(it)),
        }
    }
}

impl Picture for Drawing {
    fn paint(&self, size: Size) -> Figure {
        clipped(self.on_screen(), size)
    }

    fn portrait(&self) -> (Figure, Size) {
        let area = expanded(self.layout.extent(), 40.0).round_out();
        let whole = Drawing {
            camera: Camera::default().panned(-area.origin.to_vector()),
            selected: Marked::default(),
            ..self.clone()
        };
        (whole.on_screen(), area.size)
    }
}

impl Drawing {
    pub fn on_screen(&self) -> Figure {
        let (mut figure, layout) = (Figure::default(), &self.layout);
        for (at, arrow) in layout.page.arrows.iter().enumerate() {
            if self.part.has(&[arrow.cause, arrow.effect]) {
                self.paint_arrow(&mut figure, at);
            }
        }
        for pipe in layout
            .open_pipes
            .iter()
            .filter(|it| self.part.has(&[it.flow]))
        {
            self.paint_pipe(&mut figure, pipe.path, !pipe.is_source, self.palette.muted);
            cloud(
                &mut figure,
                pipe.cloud,
                1.0,
                self.palette.muted,
                self.palette,
            );
        }
        for at in (0..layout.loops.len()).filter(|&at| self.part.has(&layout.loops[at].boxes)) {
            self.paint_badge(&mut figure, at);
        }
        let mut figure = figure.moved(self.camera.scale, self.camera.offset);
        for at in (0..layout.cards.len()).filter(|&at| self.part.has(&[at])) {
            self.paint_card(&mut figure, at);
        }
        figure
    }

    fn paint_arrow(&self, figure: &mut Figure, at: usize) {
        let (arrow, curve) = (&self.layout.page.arrows[at], &self.layout.curves[at]);
        let (palette, is_selected) = (self.palette, self.selected.arrows.contains(&at));
        let color = match () {
            _ if self.faulty.arrows.contains(&at) => palette.alarm,
            _ if is_selected => palette.link,
            _ => palette.muted,
        };
        if is_selected {
            figure.line(curve, 12.0, palette.selected);
        }
        if arrow.is_pipe {
            let fills = arrow.is_opposite != Some(true);
            return self.paint_pipe(figure, [curve[0], curve[1]], fills, color);
        }
        let (tip, way) = along(curve, 1.0);
        let mut shaft = Vec::from_iter(
            curve
                .iter()
                .copied()
                .take_while(|&it| distance(it, tip) > HEAD),
        );
        shaft.push(tip - way * (HEAD - 1.0));
        let width = if is_selected { 2.2 } else { 1.5 };
        match arrow.text("borrowed").is_empty() {
            true => figure.line(&shaft, width, color),
            false => figure.dashed(&shaft, [6.0, 4.0], width, color),
        }
        head(figure, tip, way, HEAD, color);
        let (middle, heading) = along(curve, 0.5);
        for shift in [-2.5, 2.5]
            .into_iter()
            .filter(|_| !arrow.text("wait").is_empty())
        {
            let (at, across) = (middle + heading * shift, turned(heading) * 8.0);
            figure.line(&[at - across, at + across], 1.5, palette.ink);
        }
        if !arrow.text("length").is_empty() && self.camera.scale >= SMALLEST_WITH_FIGURES {
            let beside = middle + outwards(curve) * 20.0;
            figure.label(
                arrow.text("length"),
                beside,
                Anchor::Middle,
                Pen::small(palette.muted),
            );
        }
        if flag(arrow.text("acts")) == Some(true) {
            person(figure, along(curve, 0.25).0, 1.1, palette.ink, palette);
        }
        let sign = arrow
            .is_opposite
            .map_or("±", |it| if it { "−" } else { "+" });
        let pen = Pen {
            size: 15.0,
            ..Pen::bold(if is_selected { color } else { palette.ink })
        };
        let side = turned(way) * turned(way).dot(outwards(curve)).signum();
        figure.label(sign, tip - way * 17.0 + side * 11.0, Anchor::Middle, pen);
    }

    /// It has the valve and the head if it leads away from its flow.
    fn paint_pipe(
        &self,
        figure: &mut Figure,
        [from, to]: [Point; 2],
        leads_away: bool,
        color: Color,
    ) {
        let way = unit(to - from);
        let end = if leads_away { to - way * 13.0 } else { to };
        for side in [turned(way) * 3.0, turned(way) * -3.0] {
            figure.line(&[from + side, end + side], 1.5, color);
        }
        if leads_away {
            head(figure, to, way, 15.0, color);
            tie(figure, from + way * 11.0, way, color, self.palette.paper);
        }
    }

    /// Its letter, in an arrow that turns the way that the loop does.
    fn paint_badge(&self, figure: &mut Figure, at: usize) {
        let (found, centre) = (&self.layout.loops[at], self.layout.badges[at]);
        let curves = found.arrows.iter().map(|&it| &self.layout.curves[it]);
        let sides = curves.flat_map(|curve| curve.windows(2));
        let swept: f32 = sides.map(|it| (it[0] - centre).cross(it[1] - centre)).sum();
        let angle = |step: i32| (swept.signum() * (0.08 + step as f32 * 0.05) - 0.25) * TAU;
        let circle = Vec::from_iter((0..=16).map(|step| centre + polar(12.0, angle(step))));
        let color = self.palette.link;
        // A box's arrow to itself is its own ring.
        if found.boxes.len() > 1 {
            figure.disc(centre, 13.0, self.palette.paper);
            figure.line(&circle, 1.4, color);
            let (end, way) = along(&circle, 1.0);
            head(figure, end + way * 6.0, way, 7.0, color);
        }
        figure.label(
            Polarity::letter(found.polarity),
            centre,
            Anchor::Middle,
            Pen::bold(color),
        );
        if let Some(name) = found.name.as_ref().filter(|_| found.boxes.len() > 1) {
            let (pen, under) = (Pen::small(color), centre + Vector::new(0.0, 22.0));
            figure.label(pen.fitted(name, 130.0), under, Anchor::Middle, pen);
        }
    }

    /// Straight onto the screen, so that its edges are sharp.
    fn paint_card(&self, figure: &mut Figure, at: usize) {
        let (card, palette, camera) = (&self.layout.cards[at], self.palette, self.camera);
        let (kind, is_faulty) = (
            self.layout.page.boxes[at].row.kind(),
            self.faulty.boxes.contains(&at),
        );
        let is_selected = self.selected.boxes.contains(&at);
        let edge = match kind {
            _ if is_faulty => palette.alarm,
            _ if is_selected => palette.link,
            Kind::Pile => palette.ink,
            _ => palette.paper.mixed(palette.muted, 0.4),
        };
        let area = camera.area_on_screen(card.area).round();
        let thickness = if kind == Kind::Pile || is_selected {
            2.0
        } else {
            1.0
        };
        let inside = expanded(area, -thickness);
        let name_area = camera.area_on_screen(card.name_area());
        let ground = if is_selected {
            palette.selected
        } else {
            palette.margin
        };
        fill(figure, area, edge);
        fill(figure, inside, palette.paper);
        fill(
            figure,
            name_area.intersection(&inside).unwrap_or_default(),
            ground,
        );
        for x in [inside.min_x() + 2.0, inside.max_x() - 3.0]
            .into_iter()
            .filter(|_| kind == Kind::Event)
        {
            figure.upright(x, [inside.min_y(), inside.max_y()], edge);
        }
        let pen = |font, color| Pen {
            font,
            size: (23.5 * camera.scale).round() / 2.0,
            color,
        };
        for (row, line) in card.lines.iter().enumerate() {
            let down = name_area.min_y() + (4.5 + (row as f32 + 0.5) * LINE) * camera.scale;
            let font = if kind == Kind::Pile {
                Font::Bold
            } else {
                Font::Sans
            };
            figure.label(
                line,
                (area.center().x, down),
                Anchor::Middle,
                pen(font, palette.ink),
            );
        }
        let body = camera.area_on_screen(card.body());
        match &self.timelines[at] {
            _ if is_faulty => {
                figure.label(
                    "▲ Needs mending",
                    body.center(),
                    Anchor::Middle,
                    pen(Font::Sans, palette.alarm),
                );
            }
            Some(timeline) if timeline.is_constant => {
                figure.label(
                    &timeline.last,
                    body.center(),
                    Anchor::Middle,
                    pen(Font::Bold, palette.muted),
                );
            }
            Some(timeline) => {
                self.paint_timeline(figure, timeline, body, pen(Font::Sans, palette.muted))
            }
            None => {}
        }
        if let Some((_, is_up)) = self.nudged.filter(|it| it.0 == at) {
            let (corner, way) = (area.origin, if is_up { 1.0 } else { -1.0 });
            figure.disc(corner, 10.0, palette.terms[usize::from(!is_up)]);
            let corners = [(0.0, -6.0), (5.0, 3.5), (-5.0, 3.5)];
            figure.polygon(
                corners.map(|(x, y)| corner + Vector::new(x, y * way)),
                palette.paper,
            );
        }
    }

    fn paint_timeline(
        &self,
        figure: &mut Figure,
        timeline: &BoxTimeline,
        body: Rectangle,
        pen: Pen,
    ) {
        let (palette, margin) = (self.palette, 6.0 * self.camera.scale);
        let (left, mut right) = (body.min_x() + margin, body.max_x() - margin);
        if self.camera.scale >= SMALLEST_WITH_FIGURES {
            let label = figure.label(&timeline.last, (right, body.center().y), Anchor::End, pen);
            right = (label.min_x() - margin / 2.0).min(right - 5.0 * margin);
        }
        let down = [body.min_y() + margin / 2.0, body.max_y() - margin / 1.5];
        let (scale, faint) = (timeline.scale, palette.paper.mixed(palette.muted, 0.55));
        figure.level([left, right], scale.y(scale.baseline, down), palette.rule);
        for (points, width, color) in [
            (&timeline.before, 1.0, faint),
            (&timeline.now, 1.6, palette.terms[0]),
        ] {
            let place = |&(share, value): &(f32, f64)| {
                Point::new(left + (right - left) * share, scale.y(value, down))
            };
            figure.line(
                &straightened(thinned(points.iter().map(place))),
                width,
                color,
            );
        }
    }
}

/// Without the points that a straight line would pass within a fifth of a pixel of. Software draws
/// each join slowly.
fn straightened(points: Vec<Point>) -> Vec<Point> {
    let (mut kept, mut last) = (Vec::from_iter(points.first().copied()), 0);
    for next in 2..points.len() {
        let way = unit(points[next] - points[last]);
        let strays = |&it: &Point| (it - points[last]).cross(way).abs() > 0.2;
        let turns_back =
            (points[next] - points[next - 1]).dot(points[next - 1] - points[last]) < 0.0;
        if turns_back || points[last + 1..next].iter().any(strays) {
            last = next - 1;
            kept.push(points[last]);
        }
    }
    kept.extend(points.last());
    kept
}

fn fill(figure: &mut Figure, area: Rectangle, color: Color) {
    figure.block(
        [area.min_x(), area.max_x()],
        [area.min_y(), area.max_y()],
        color,
    );
}

fn head(figure: &mut Figure, tip: Point, way: Vector, length: f32, color: Color) {
    let (base, side) = (tip - way * length, turned(way) * (length * 0.45));
    figure.polygon([tip, base + side, base - side], color);
}

/// The way that a curve bulges.
fn outwards(curve: &[Point]) -> Vector {
    unit(along(curve, 0.5).0 - curve[0].lerp(curve[curve.len() - 1], 0.5))
}

/// An arrow that is being drawn, on the screen.
pub fn rubber_band(from: &Card, to: Point, camera: Camera, palette: &Palette) -> Figure {
    let (from, to) = (camera.on_screen(from.edge(to)), camera.on_screen(to));
    let (mut figure, way) = (Figure::default(), unit(to - from));
    figure.line(&[from, to - way * HEAD], 2.0, palette.link);
    head(&mut figure, to, way, HEAD + 2.0, palette.link);
    figure
}

/// Beside a card. They are only blocks and labels, so that they can follow the mouse.
pub fn nudge_buttons(figure: &mut Figure, card: &Card, camera: Camera, palette: &Palette) {
    for (is_up, mark) in [(true, "▲"), (false, "▼")] {
        let area = camera.area_on_screen(card.nudge_button(is_up));
        fill(figure, area, palette.rule);
        fill(figure, expanded(area, -1.0), palette.paper);
        let pen = Pen::small(palette.terms[usize::from(!is_up)]);
        figure.label(mark, area.center(), Anchor::Middle, pen);
    }
}
