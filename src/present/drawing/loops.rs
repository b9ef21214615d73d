//! The loops that a page's arrows close.

use crate::model::cycles::{Digraph, edges_of};
use crate::model::draft::DraftPage;
use crate::model::{City, Polarity};

/// More marks than this would hide the page, so only the shortest loops have one.
const MOST_MARKED: usize = 12;

#[derive(Debug, Clone)]
pub struct FoundLoop {
    /// By place on the page, in turning order.
    pub boxes: Vec<usize>,
    pub arrows: Vec<usize>,
    /// None if one of its arrows works both ways.
    pub polarity: Option<Polarity>,
    /// Only one that somebody has given it.
    pub name: Option<String>,
}

/// The shortest first, and whether those are all.
pub fn found_loops(page: &DraftPage, city: Option<&City>) -> (Vec<FoundLoop>, bool) {
    let edges = page.arrows.iter().map(|it| (it.cause, it.effect));
    let cycles = Digraph::new(page.boxes.len(), edges).shortest_cycles(MOST_MARKED);
    let found = |boxes: Vec<usize>| {
        let (mut arrows, mut is_balancing) = (Vec::new(), Some(false));
        for step in edges_of(&boxes) {
            let is_it = |&at: &usize| (page.arrows[at].cause, page.arrows[at].effect) == step;
            let parallel = Vec::from_iter((0..page.arrows.len()).filter(is_it));
            let mut signs = parallel.iter().map(|&at| page.arrows[at].is_opposite);
            let sign = signs.next().flatten();
            let sign = sign.filter(|_| signs.all(|other| other == sign));
            is_balancing = is_balancing.zip(sign).map(|(so_far, sign)| so_far ^ sign);
            arrows.extend(parallel);
        }
        FoundLoop {
            name: city.and_then(|city| name_of(page, &boxes, city)),
            polarity: is_balancing.map(|it| Polarity::of_gain(if it { -1.0 } else { 1.0 })),
            boxes,
            arrows,
        }
    };
    (
        cycles.found.into_iter().map(found).collect(),
        cycles.are_all,
    )
}

fn name_of(page: &DraftPage, boxes: &[usize], city: &City) -> Option<String> {
    let ids = boxes
        .iter()
        .map(|&at| city.find_box(&page.boxes[at].name).ok());
    let known = &city[city.loop_with(&ids.collect::<Option<Vec<_>>>()?)?];
    (!known.is_named_by_us).then(|| known.name.to_string())
}

impl FoundLoop {
    pub fn title(&self) -> String {
        let kind = match self.polarity {
            Some(Polarity::Reinforcing) => "A reinforcing loop",
            Some(Polarity::Balancing) => "A balancing loop",
            None => "A loop that works both ways",
        };
        (self.name.iter()).fold(kind.to_owned(), |kind, name| format!("{kind}: {name}"))
    }

    /// "More stress means less sleep, which means more mistakes, which means still more stress."
    pub fn in_words(&self, page: &DraftPage) -> String {
        let name = |at: usize| page.boxes[at].name.as_str();
        let (first, mut is_more) = (name(self.boxes[0]), true);
        if self.polarity.is_none() {
            let round = Vec::from_iter(self.boxes.iter().map(|&at| name(at))).join(" → ");
            return format!("{round} → {first}. One of its arrows has no fixed sign.");
        }
        let step = |(cause, effect): (usize, usize)| {
            let mut arrows = self.arrows.iter().map(|&at| &page.arrows[at]);
            is_more ^= arrows.any(|it| it.cause == cause && it.is_opposite == Some(true));
            let amount = match (is_more, effect == self.boxes[0]) {
                (true, true) => "still more",
                (true, false) => "more",
                (false, _) => "less",
            };
            format!("{amount} {}", name(effect))
        };
        let steps = Vec::from_iter(edges_of(&self.boxes).map(step));
        format!("More {first} means {}.", steps.join(", which means "))
    }
}
