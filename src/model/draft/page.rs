//! One page of a draft: the boxes that are on it, and the arrows between them.

use std::collections::{BTreeMap, BTreeSet};

use super::files::{Draft, Position, WrittenRow};
use super::terms;
use crate::model::equation::{Expr, running_parts};
use crate::model::input::{key, number};
use crate::model::{City, Kind, UNDRAWN, name_key};

#[derive(Debug, Clone, Default)]
pub struct DraftPage {
    pub name: String,
    /// In the order of the box list.
    pub boxes: Vec<DraftBox>,
    pub arrows: Vec<DraftArrow>,
}

#[derive(Debug, Clone)]
pub struct DraftBox {
    pub name: String,
    pub row: WrittenRow,
    pub position: Option<Position>,
}

#[derive(Debug, Clone)]
pub struct DraftArrow {
    pub key: ArrowKey,
    /// By place among the page's boxes.
    pub cause: usize,
    pub effect: usize,
    /// None for an input of an equation that no page draws.
    pub row: Option<WrittenRow>,
    /// None if it works both ways.
    pub is_opposite: Option<bool>,
    pub in_equation: bool,
    /// Whether its cause is a flow that fills or drains its effect.
    pub is_pipe: bool,
}

/// An arrow of a page, by what outlasts edits to the other rows.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ArrowKey {
    pub cause: String,
    pub effect: String,
    /// How many rows before it join the same two boxes.
    pub nth: usize,
}

impl ArrowKey {
    pub fn new(cause: &str, effect: &str) -> ArrowKey {
        ArrowKey {
            cause: key(cause),
            effect: key(effect),
            nth: 0,
        }
    }
}

impl DraftArrow {
    pub fn text(&self, column: &str) -> &str {
        self.row.as_ref().map_or("", |row| row.text(column))
    }
}

impl DraftPage {
    pub fn find_box(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        self.boxes.iter().position(|it| key(&it.name) == wanted)
    }

    pub fn find_arrow(&self, key: &ArrowKey) -> Option<usize> {
        self.arrows.iter().position(|it| it.key == *key)
    }

    pub fn arrow_name(&self, arrow: &DraftArrow) -> String {
        let [cause, effect] = [arrow.cause, arrow.effect].map(|at| &self.boxes[at].name);
        format!("{cause} → {effect}")
    }

    /// A checked city knows the signs in equations better, since it has their values.
    pub fn take_signs_from(&mut self, city: &City) {
        for arrow in self.arrows.iter_mut().filter(|it| it.in_equation) {
            let [cause, effect] = [&arrow.key.cause, &arrow.key.effect].map(|it| city.find_box(it));
            let ends = cause.ok().zip(effect.ok());
            if let Some(id) = ends.and_then(|(from, to)| city.arrows_between(from, to).next()) {
                arrow.is_opposite = city[id].is_sign_known.then_some(city[id].opposite);
            }
        }
    }
}

/// An arrow, with its ends by place in the box list.
type Joined<'a> = ([usize; 2], Option<&'a WrittenRow>);

impl Draft {
    /// The pages, and with several, the one for equations' inputs that none of them draws.
    pub fn pages_to_draw(&self) -> Vec<&str> {
        let mut pages = self.pages();
        let is_wanted = pages.len() > 1 && pages.iter().all(|page| key(page) != UNDRAWN);
        pages.extend((is_wanted && !self.undrawn().is_empty()).then_some(UNDRAWN));
        pages
    }

    pub fn page(&self, name: &str) -> DraftPage {
        let (all, index) = (self.boxes(), self.index(key));
        let mut joined = Vec::from_iter(joined(self.rows(&self.path_of(name)).iter(), &index));
        let is_the_only_page = self.pages() == [name];
        if is_the_only_page || key(name) == UNDRAWN {
            joined.extend(self.undrawn().into_iter().map(|ends| (ends, None)));
        }
        let position = |row: &WrittenRow| {
            let [across, down] = ["across", "down"].map(|it| number(row.text(it), false).ok());
            Some((*index.get(&key(row.text("box")))?, [across?, down?]))
        };
        let positions = BTreeMap::from_iter(self.positions_on(name).filter_map(position));
        let ends = joined.iter().flat_map(|(ends, _)| *ends);
        let mut shown = BTreeSet::from_iter(ends.chain(positions.keys().copied()));
        shown.extend(index.values().filter(|_| is_the_only_page));
        let shown = Vec::from_iter(shown);

        let mut arrows: Vec<DraftArrow> = Vec::new();
        for (ends, row) in joined {
            let [cause, effect] = ends.map(|at| shown.partition_point(|&other| other < at));
            let alike = arrows.iter();
            let nth = (alike.filter(|it| (it.cause, it.effect) == (cause, effect))).count();
            let mut arrow = arrow(ends.map(|at| &all[at]), row);
            (arrow.cause, arrow.effect, arrow.key.nth) = (cause, effect, nth);
            arrows.push(arrow);
        }
        let boxes = shown.iter().map(|&at| DraftBox {
            name: all[at].text("box").to_owned(),
            row: all[at].clone(),
            position: positions.get(&at).copied(),
        });
        DraftPage {
            name: name.to_owned(),
            boxes: boxes.collect(),
            arrows,
        }
    }

    /// Of two rows with one name, it has the first.
    fn index(&self, key: fn(&str) -> String) -> BTreeMap<String, usize> {
        let rows = self.boxes().iter().enumerate().rev();
        rows.map(|(at, row)| (key(row.text("box")), at)).collect()
    }

    /// The ends of the equations' inputs that no page draws, by place in the box list.
    pub(super) fn undrawn(&self) -> Vec<[usize; 2]> {
        let (by_key, in_equations) = (self.index(key), self.index(name_key));
        let own = self.arrows().filter(|row| !row.has("borrowed"));
        let mut known = BTreeSet::from_iter(joined(own, &by_key).map(|(ends, _)| ends));
        let mut undrawn = Vec::new();
        for (effect, row) in self.boxes().iter().enumerate() {
            let expr = row.has("equation").then(|| row.expression("equation"));
            let names = expr.iter().flatten().flat_map(|it| it.names(running_parts));
            let causes = names
                .rev()
                .filter_map(|it| in_equations.get(&name_key(&it.text)));
            undrawn.extend((causes.map(|&cause| [cause, effect])).filter(|&it| known.insert(it)));
        }
        undrawn
    }
}

fn joined<'a>(
    rows: impl Iterator<Item = &'a WrittenRow>,
    index: &BTreeMap<String, usize>,
) -> impl Iterator<Item = Joined<'a>> {
    rows.filter_map(|row| {
        let [cause, effect] = ["cause", "effect"].map(|end| index.get(&key(row.text(end))));
        Some(([*cause?, *effect?], Some(row)))
    })
}

/// Its ends are still to be numbered.
fn arrow([cause, effect]: [&WrittenRow; 2], row: Option<&WrittenRow>) -> DraftArrow {
    let name = cause.text("box");
    let expr = effect
        .has("equation")
        .then(|| effect.expression("equation"));
    let expr: Option<Expr> = expr.flatten().filter(|it| terms::reads(it, name));
    let is_a_flow = effect.is_a_stock() && cause.kind() == Kind::Settles;
    DraftArrow {
        key: ArrowKey::new(name, effect.text("box")),
        cause: 0,
        effect: 0,
        row: row.cloned(),
        is_opposite: match &expr {
            Some(expr) => terms::is_opposite(expr, name),
            None => row.map(WrittenRow::is_opposite),
        },
        in_equation: effect.has("equation") && !row.is_some_and(|it| it.has("borrowed")),
        is_pipe: is_a_flow && expr.is_some_and(|it| terms::is_a_whole_term(&it, name)),
    }
}
