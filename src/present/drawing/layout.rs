//! Given where a page's boxes stand: each card, each arrow's curve, each loop's mark, and which of
//! them is at a point.

use std::sync::Arc;

use super::loops::{FoundLoop, found_loops};
use crate::model::City;
use crate::model::draft::{DraftArrow, DraftPage};
use crate::present::diagram::geometry::{
    along, centred, middle_of, path_meets, polar, turned, unit,
};
use crate::present::diagram::wrapped;
use crate::present::figure::{Point, Rectangle, Size, Vector, distance, expanded};

const NAME_WIDTH: f32 = 116.0;
const LEAST_WIDTH: f32 = 120.0;
const MOST_LINES: usize = 3;
const TIMELINE_HEIGHT: f32 = 38.0;
const NUDGE_BUTTON: Size = Size::new(20.0, 22.0);
const POINTS_IN_A_CURVE: usize = 20;
const BEND: f32 = 0.2;
const BADGE: Size = Size::new(34.0, 34.0);
/// The length of a pipe that ends in a cloud.
const TO_A_CLOUD: f32 = 46.0;
const WITHIN_REACH: f32 = 8.0;

#[derive(Debug, Clone)]
pub struct Layout {
    pub page: Arc<DraftPage>,
    pub cards: Vec<Card>,
    /// By arrow, from the edge of one card to the edge of the other. A pipe's runs with the flow.
    pub curves: Vec<Vec<Point>>,
    /// Each flow's pipe from or to the outside, with the flow, and where its cloud is.
    pub open_pipes: Vec<OpenPipe>,
    pub loops: Arc<Vec<FoundLoop>>,
    pub has_more_loops: bool,
    /// By loop.
    pub badges: Vec<Point>,
}

#[derive(Debug, Clone)]
pub struct Card {
    pub area: Rectangle,
    pub lines: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct OpenPipe {
    pub flow: usize,
    pub path: [Point; 2],
    pub cloud: Point,
    pub is_source: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hit {
    Name(usize),
    /// The rest of a card.
    Body(usize),
    /// A box, and whether it is the button that nudges it up.
    Nudge(usize, bool),
    Arrow(usize),
    Loop(usize),
}

impl Hit {
    pub fn card(self) -> Option<usize> {
        match self {
            Hit::Name(at) | Hit::Body(at) | Hit::Nudge(at, _) => Some(at),
            Hit::Arrow(_) | Hit::Loop(_) => None,
        }
    }
}

impl Card {
    fn new(name: &str, centre: Point) -> Card {
        let (mut lines, mut size) = wrapped(name, NAME_WIDTH);
        if lines.len() > MOST_LINES {
            size.height *= MOST_LINES as f32 / lines.len() as f32;
            lines.truncate(MOST_LINES);
            lines[MOST_LINES - 1].push('…');
        }
        let width = (size.width + 22.0).max(LEAST_WIDTH);
        let area = centred(
            centre,
            Size::new(width, size.height + 8.0 + TIMELINE_HEIGHT),
        );
        Card { area, lines }
    }

    pub fn name_area(&self) -> Rectangle {
        Rectangle::new(
            self.area.origin,
            self.area.size - Size::new(0.0, TIMELINE_HEIGHT),
        )
    }

    pub fn body(&self) -> Rectangle {
        let corner = Point::new(self.area.min_x(), self.name_area().max_y());
        Rectangle::new(corner, Size::new(self.area.width(), TIMELINE_HEIGHT))
    }

    pub fn nudge_button(&self, is_up: bool) -> Rectangle {
        let top = self.area.center().y - if is_up { NUDGE_BUTTON.height } else { 0.0 };
        Rectangle::new(Point::new(self.area.max_x(), top), NUDGE_BUTTON)
    }

    /// Where a line from its centre leaves it.
    pub fn edge(&self, towards: Point) -> Point {
        let (way, half) = (towards - self.area.center(), self.area.size / 2.0);
        let share = (half.width / way.x.abs()).min(half.height / way.y.abs());
        self.area.center() + way * share.min(1e3)
    }
}

impl Layout {
    pub fn new(page: Arc<DraftPage>, centres: &[Point], city: Option<&City>) -> Layout {
        let cards = page.boxes.iter().zip(centres);
        let (loops, are_all) = found_loops(&page, city);
        let mut layout = Layout {
            cards: cards.map(|(it, &at)| Card::new(&it.name, at)).collect(),
            curves: vec![Vec::new(); page.arrows.len()],
            open_pipes: Vec::new(),
            badges: vec![Point::splat(f32::MAX); loops.len()],
            loops: Arc::new(loops),
            has_more_loops: !are_all,
            page,
        };
        layout.route(|_| true);
        layout
    }

    pub fn moved(&self, boxes: &[usize], by: Vector) -> Layout {
        let mut moved = self.clone();
        (boxes.iter()).for_each(|&at| moved.cards[at].area.origin += by);
        moved.route(|at| boxes.contains(&at));
        moved
    }

    /// Lays out again whatever touches a box that has moved.
    fn route(&mut self, has_moved: impl Fn(usize) -> bool) {
        for (at, arrow) in self.page.clone().arrows.iter().enumerate() {
            if has_moved(arrow.cause) || has_moved(arrow.effect) {
                self.curves[at] = self.curve(at);
            }
        }
        let flows = 0..self.cards.len();
        self.open_pipes = flows.filter_map(|at| self.open_pipe(at)).collect();
        for (at, found) in self.loops.clone().iter().enumerate() {
            if found.boxes.iter().any(|&it| has_moved(it)) {
                self.badges[at] = self.badge(found, &self.badges[..at]);
            }
        }
    }

    pub fn centres(&self) -> Vec<Point> {
        self.cards.iter().map(|it| it.area.center()).collect()
    }

    pub fn extent(&self) -> Rectangle {
        let cards = self
            .cards
            .iter()
            .flat_map(|it| [it.area.min(), it.area.max()]);
        let clouds = self.open_pipes.iter().map(|it| it.cloud);
        Rectangle::from_points(cards.chain(clouds).chain(self.curves.concat()))
    }

    pub fn hit(&self, at: Point) -> Option<Hit> {
        let cards = || self.cards.iter().enumerate().rev();
        if let Some((number, card)) = cards().find(|(_, it)| it.area.contains(at)) {
            let is_the_name = card.name_area().contains(at);
            return Some(if is_the_name {
                Hit::Name(number)
            } else {
                Hit::Body(number)
            });
        }
        let button = cards().find_map(|(number, card)| {
            let pressed = [true, false]
                .into_iter()
                .find(|&up| card.nudge_button(up).contains(at));
            Some(Hit::Nudge(number, pressed?))
        });
        let badge = self.badges.iter().position(|&it| distance(it, at) < 14.0);
        let gaps = self
            .curves
            .iter()
            .map(|curve| distance_to(curve, at))
            .enumerate();
        let arrow = gaps
            .filter(|it| it.1 < WITHIN_REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        button
            .or(badge.map(Hit::Loop))
            .or(arrow.map(|it| Hit::Arrow(it.0)))
    }

    fn middle_of(&self, found: &FoundLoop) -> Point {
        middle_of(found.boxes.iter().map(|&at| self.cards[at].area.center()))
    }

    fn curve(&self, at: usize) -> Vec<Point> {
        let arrow = &self.page.arrows[at];
        let [cause, effect] = [arrow.cause, arrow.effect].map(|end| &self.cards[end]);
        let (from, to) = (cause.area.center(), effect.area.center());
        if arrow.is_pipe {
            let ends = vec![cause.edge(to), effect.edge(from)];
            return match arrow.is_opposite {
                Some(true) => ends.into_iter().rev().collect(),
                _ => ends,
            };
        } else if arrow.cause == arrow.effect {
            let (top, radius) = (Point::new(from.x, cause.area.min_y()), 18.0);
            let radius = radius + 8.0 * arrow.key.nth as f32;
            let angle = |step: usize| 2.4 + step as f32 * 4.62 / POINTS_IN_A_CURVE as f32;
            let centre = top - Vector::new(0.0, 0.72 * radius);
            return Vec::from_iter(
                (0..=POINTS_IN_A_CURVE).map(|it| centre + polar(radius, angle(it))),
            );
        }
        let control = from.lerp(to, 0.5) + self.bulge(at, arrow, [from, to]);
        let point = |share: f32| {
            from.lerp(control, share)
                .lerp(control.lerp(to, share), share)
        };
        // Each end is found by halving, from the middle of the curve.
        let leaving = |card: &Card, mut inside: f32| {
            let mut outside = 0.5;
            for _ in 0..10 {
                let share = (inside + outside) / 2.0;
                let is_inside = expanded(card.area, 3.0).contains(point(share));
                *(if is_inside { &mut inside } else { &mut outside }) = share;
            }
            outside
        };
        let (first, last) = (leaving(cause, 0.0), leaving(effect, 1.0));
        let share = |step: usize| first + (last - first) * step as f32 / POINTS_IN_A_CURVE as f32;
        (0..=POINTS_IN_A_CURVE).map(share).map(point).collect()
    }

    /// It bends out of its shortest loop, so that the loop looks round, and clear of any other card.
    fn bulge(&self, at: usize, arrow: &DraftArrow, [from, to]: [Point; 2]) -> Vector {
        let (left, length) = (-turned(unit(to - from)), distance(from, to));
        let is_back = |it: &&DraftArrow| (it.cause, it.effect) == (arrow.effect, arrow.cause);
        let twin = self.page.arrows.iter().find(is_back);
        let shortest = self.loops.iter().find(|it| it.arrows.contains(&at));
        let turns_right = shortest.is_none_or(|it| (self.middle_of(it) - from).dot(left) <= 1.0);
        let (way, size) = match twin {
            Some(twin) if twin.is_pipe => (if left.y > 0.0 { -left } else { left }, 130.0),
            Some(_) => (left, (0.35 * length).clamp(60.0, 110.0)),
            None => (
                if turns_right { left } else { -left },
                (BEND * length).min(90.0),
            ),
        };
        let size = size + 44.0 * arrow.key.nth as f32;
        let is_clear = |&bulge: &Vector| {
            let share = |step: i32| step as f32 / 10.0;
            let point = |share: f32| from.lerp(to, share) + bulge * (2.0 * share * (1.0 - share));
            let others = self.cards.iter().enumerate();
            let mut others = others.filter(|it| it.0 != arrow.cause && it.0 != arrow.effect);
            let points = [2, 3, 4, 5, 6, 7, 8].map(share).map(point);
            !others.any(|(_, card)| points.iter().any(|&it| card.area.contains(it)))
        };
        let tried = [size, size + 70.0, -size, size + 140.0, -size - 70.0].map(|it| way * it);
        let allowed = if twin.is_some() {
            &tried[..2]
        } else {
            &tried[..]
        };
        allowed.iter().copied().find(is_clear).unwrap_or(tried[0])
    }

    fn open_pipe(&self, flow: usize) -> Option<OpenPipe> {
        let pipes = self.page.arrows.iter();
        let mut pipes = pipes.filter(|it| it.is_pipe && it.cause == flow);
        let first = pipes.next()?;
        pipes
            .all(|it| it.is_opposite == first.is_opposite)
            .then_some(())?;
        let (card, pile) = (&self.cards[flow], self.cards[first.effect].area.center());
        let away = unit(card.area.center() - pile);
        let edge = card.edge(card.area.center() + away);
        let (end, is_source) = (edge + away * TO_A_CLOUD, first.is_opposite != Some(true));
        Some(OpenPipe {
            flow,
            path: if is_source { [end, edge] } else { [edge, end] },
            cloud: end + away * 13.0,
            is_source,
        })
    }

    /// As near the middle of its loop as is clear of cards, of other marks, and if possible of arrows.
    fn badge(&self, found: &FoundLoop, others: &[Point]) -> Point {
        let curves = found.arrows.iter().map(|&at| &self.curves[at]);
        if let [_] = found.boxes[..] {
            let ring = curves.take(1).flatten().copied();
            return Rectangle::from_points(ring).center() + Vector::new(0.0, 2.0);
        }
        let wanted = middle_of(curves.map(|curve| along(curve, 0.5).0));
        let name = found.name.as_ref().map(|_| Size::new(50.0, 20.0));
        let area = |spot: Point| {
            let room = name.unwrap_or_default();
            centred(spot + Vector::new(0.0, room.height / 2.0), BADGE + room)
        };
        let is_free = |&spot: &Point| {
            let badges = others
                .iter()
                .map(|&it| centred(it, BADGE + Size::splat(24.0)));
            let mut taken = self.cards.iter().map(|it| it.area).chain(badges);
            !taken.any(|it| it.intersects(&area(spot)))
        };
        let is_clear = |&spot: &Point| {
            let inside = expanded(area(spot), -4.0);
            !self.curves.iter().any(|curve| path_meets(curve, inside))
        };
        let turn = |step: i32| wanted + polar(12.0 * (step as f32).sqrt(), step as f32 * 2.4);
        let mut free = (0..60).map(turn).filter(is_free);
        let clear = free.clone().take(30).find(is_clear);
        clear.or_else(|| free.next()).unwrap_or(wanted)
    }
}

fn distance_to(path: &[Point], at: Point) -> f32 {
    let to_a_side = |side: &[Point]| {
        let along = side[1] - side[0];
        let share = (at - side[0]).dot(along) / along.square_length().max(1e-6);
        distance(side[0] + along * share.clamp(0.0, 1.0), at)
    };
    path.windows(2).map(to_a_side).fold(f32::MAX, f32::min)
}
