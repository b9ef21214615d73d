//! What is selected, by name so that it outlasts edits, and moving the selection from the keyboard.

use oblong::model::draft::{ArrowKey, DraftPage};
use oblong::present::drawing::{Hit, Layout, Marked};
use oblong::present::figure::{Point, Vector};

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    /// At least one. The last is the one that keys move on from.
    Boxes(Vec<String>),
    Arrow(ArrowKey),
    /// By place among those that are marked.
    Loop(usize),
}

impl Selection {
    pub fn of(hit: Hit, page: &DraftPage) -> Selection {
        match hit {
            Hit::Arrow(at) => Selection::Arrow(page.arrows[at].key.clone()),
            Hit::Loop(at) => Selection::Loop(at),
            Hit::Name(at) | Hit::Body(at) | Hit::Nudge(at, _) => Selection::of_boxes([at], page),
        }
    }

    pub fn of_boxes(boxes: impl IntoIterator<Item = usize>, page: &DraftPage) -> Selection {
        let names = Vec::from_iter(boxes.into_iter().map(|at| page.boxes[at].name.clone()));
        match names.is_empty() {
            true => Selection::Nothing,
            false => Selection::Boxes(names),
        }
    }

    pub fn boxes(&self, page: &DraftPage) -> Vec<usize> {
        match self {
            Selection::Boxes(names) => names.iter().filter_map(|it| page.find_box(it)).collect(),
            _ => Vec::new(),
        }
    }

    pub fn only_box(&self, page: &DraftPage) -> Option<usize> {
        <[usize; 1]>::try_from(self.boxes(page))
            .ok()
            .map(|[only]| only)
    }

    pub fn arrow(&self, page: &DraftPage) -> Option<usize> {
        match self {
            Selection::Arrow(key) => page.find_arrow(key),
            _ => None,
        }
    }

    /// With one more box, or without it if it has it.
    pub fn toggling(&self, at: usize, page: &DraftPage) -> Selection {
        let mut boxes = self.boxes(page);
        match boxes.iter().position(|&it| it == at) {
            Some(known) => _ = boxes.remove(known),
            None => boxes.push(at),
        }
        Selection::of_boxes(boxes, page)
    }

    pub fn marked(&self, layout: &Layout) -> Marked {
        let found = match *self {
            Selection::Loop(at) => layout.loops.get(at),
            _ => None,
        };
        let round = found.iter().flat_map(|it| it.arrows.iter().copied());
        Marked {
            boxes: self.boxes(&layout.page).into_iter().collect(),
            arrows: round.chain(self.arrow(&layout.page)).collect(),
        }
    }

    pub fn place(&self, layout: &Layout) -> Option<Point> {
        let of_a_box = self.boxes(&layout.page).pop().map(Hit::Body);
        let hit = match *self {
            Selection::Loop(at) => (at < layout.loops.len()).then_some(Hit::Loop(at)),
            _ => of_a_box.or(self.arrow(&layout.page).map(Hit::Arrow)),
        };
        hit.map(|hit| place_of(hit, layout))
    }

    /// The next box or arrow, in the order of the page, so that keys can reach every one.
    pub fn stepped(&self, by: i32, layout: &Layout) -> Selection {
        let page = &layout.page;
        let leaving = |at| (0..page.arrows.len()).filter(move |&it| page.arrows[it].cause == at);
        let with_its_arrows = |at| {
            [Hit::Body(at)]
                .into_iter()
                .chain(leaving(at).map(Hit::Arrow))
        };
        let all = (0..page.boxes.len()).flat_map(with_its_arrows);
        let all = Vec::from_iter(all.map(|hit| Selection::of(hit, page)));
        let next = all
            .iter()
            .position(|it| it == self)
            .map_or(0, |at| at as i32 + by);
        let next = next.rem_euclid(all.len().max(1) as i32) as usize;
        all.get(next).cloned().unwrap_or_default()
    }
}

fn place_of(hit: Hit, layout: &Layout) -> Point {
    match hit {
        Hit::Arrow(at) => {
            let curve = &layout.curves[at];
            curve[curve.len() / 2].lerp(curve[(curve.len() - 1) / 2], 0.5)
        }
        Hit::Loop(at) => layout.badges[at],
        Hit::Name(at) | Hit::Body(at) | Hit::Nudge(at, _) => layout.cards[at].area.center(),
    }
}

/// The nearest of some things that lies that way. What is off to one side counts as further.
pub fn nearest(
    among: impl Iterator<Item = Hit>,
    from: Point,
    way: Vector,
    layout: &Layout,
) -> Option<Hit> {
    let cost = |hit: Hit| {
        let gap = place_of(hit, layout) - from;
        let is_that_way = gap.dot(way) > 1.0 || way == Vector::zero();
        is_that_way.then(|| (gap.length() + 2.0 * gap.cross(way).abs(), hit))
    };
    let best = among.filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, hit)| hit)
}
