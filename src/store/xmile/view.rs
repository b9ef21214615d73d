//! The diagram: each element in its place, a pipe for each flow, and a connector for each input.

use std::collections::{BTreeMap, BTreeSet};

use super::language::{attribute, identifier, names_in};
use super::model::{Element, Model, Sort};
use super::placing::{Placing, Spot, Tile};
use super::xml::{Tag, tag};
use crate::present::figure::{Point, Vector};

/// From the centre of a stock to its corner, at XMILE's usual size.
const STOCK: Vector = Vector::new(22.5, 17.5);
const TO_A_CLOUD: f32 = 50.0;
/// In degrees, so that two connectors between the same two things do not lie on one line.
const BEND: f32 = 20.0;
const NOTE_HEIGHT: f32 = 45.0;
const NOTE_WIDTH: f32 = 760.0;

struct View<'a> {
    model: &'a Model<'a>,
    placing: Placing,
    /// By name.
    elements: BTreeMap<&'a str, &'a Element>,
    spots: BTreeMap<&'a str, Spot>,
    /// By name: its copies on other tiles, each with its id.
    aliases: BTreeMap<&'a str, Vec<(Spot, usize)>>,
    /// Each that has an id has its place here as that.
    tags: Vec<Tag>,
}

pub fn of(model: &Model, notes: &[String]) -> Tag {
    let height = notes.len() as f32 * NOTE_HEIGHT;
    let mut view = View {
        model,
        placing: Placing::new(model.city, height),
        elements: model.elements.iter().map(|it| (&*it.name, it)).collect(),
        spots: BTreeMap::new(),
        aliases: BTreeMap::new(),
        tags: Vec::new(),
    };
    for variable in model.city.variables() {
        view.spots
            .insert(model.name(variable), view.placing.home(variable));
    }
    for element in model.elements.iter().filter(|it| !model.is_a_variable(it)) {
        view.place_helper(element);
    }
    view.add_elements();
    for element in model
        .elements
        .iter()
        .filter(|it| model.kind_of(it) != "stock")
    {
        let causes = BTreeSet::from_iter(names_in(&element.equation));
        for cause in causes.into_iter().filter(|&cause| cause != element.name) {
            view.add_connector(cause, element);
        }
    }
    if !notes.is_empty() {
        let words = at(
            tag("text_box").with("uid", view.tags.len()),
            Point::splat(10.0),
        );
        let words = words.with("width", NOTE_WIDTH).with("height", height);
        view.tags.push(words.text(notes.join("\n")));
    }
    tag("view").with("type", "stock_flow").holding(view.tags)
}

fn at(tag: Tag, point: Point) -> Tag {
    tag.with("x", point.x.round()).with("y", point.y.round())
}

impl<'a> View<'a> {
    /// A wait goes halfway along its arrow, and anything else beside its variable.
    fn place_helper(&mut self, element: &'a Element) {
        let Spot { tile, at: home } = self.placing.home(element.owner);
        let cause = names_in(&element.equation).next().filter(|_| element.waits);
        let cause = cause.and_then(|cause| self.wanted_on(tile, cause));
        let wanted = cause.map_or(home, |cause| cause.lerp(home, 0.5));
        let at = self.placing.take_near(wanted);
        self.spots.insert(&element.name, Spot { tile, at });
    }

    /// Where an element is on a tile, or else where that tile's page draws its box.
    fn wanted_on(&self, tile: Tile, name: &str) -> Option<Point> {
        let own = self.spots.get(name).filter(|it| it.tile == tile);
        let id = self.model.city[self.elements[name].owner].of;
        own.map(|it| it.at).or(self.placing.on(tile, id))
    }

    fn add_elements(&mut self) {
        let (mut sources, mut targets) = (BTreeMap::new(), BTreeMap::new());
        for element in &self.model.elements {
            if let Sort::Stock { inflows, outflows } = &element.sort {
                let centre = self.spots[&*element.name].at;
                targets.extend(inflows.iter().map(|flow| (flow, centre)));
                sources.extend(outflows.iter().map(|flow| (flow, centre)));
            }
        }
        for element in &self.model.elements {
            let (name, kind) = (&element.name, self.model.kind_of(element));
            let centre = self.spots[&**name].at;
            let pipe = (kind == "flow").then(|| {
                let points = pipe(centre, [&sources, &targets].map(|it| it.get(name).copied()));
                tag("pts").holding(points.into_iter().map(|point| at(tag("pt"), point)))
            });
            let named = tag(kind).with("name", attribute(name));
            self.tags.push(at(named, centre).holding(pipe));
        }
    }

    fn add_connector(&mut self, cause: &'a str, effect: &Element) {
        let (from, to) = (self.spots[cause], self.spots[&*effect.name]);
        let (start, source) = if from.tile == to.tile {
            (from.at, tag("from").text(identifier(cause)))
        } else {
            let (alias, uid) = self.alias(cause, to);
            (
                alias.at,
                tag("from").holding([tag("alias").with("uid", uid)]),
            )
        };
        let way = to.at - start;
        let angle = (libm::atan2f(-way.y, way.x).to_degrees() + BEND).round();
        let ends = [cause, &effect.name].map(str::to_owned);
        let is_opposite = self.model.polarities.get(&ends).copied().flatten();
        let connector = tag("connector")
            .with("uid", self.tags.len())
            .with("angle", angle.rem_euclid(360.0) + 0.0)
            .with_any("polarity", is_opposite.map(|it| if it { "-" } else { "+" }))
            .with_any("delay_mark", effect.waits.then_some(true));
        let target = tag("to").text(identifier(&effect.name));
        self.tags.push(connector.holding([source, target]));
    }

    /// A copy of an element, on the tile of something that reads it.
    fn alias(&mut self, name: &'a str, reader: Spot) -> (Spot, usize) {
        let mut copies = self.aliases.get(name).into_iter().flatten();
        if let Some(&known) = copies.find(|(spot, _)| spot.tile == reader.tile) {
            return known;
        }
        let wanted = self.wanted_on(reader.tile, name).unwrap_or(reader.at);
        let (centre, uid) = (self.placing.take_near(wanted), self.tags.len());
        let alias = at(tag("alias").with("uid", uid), centre);
        self.tags
            .push(alias.holding([tag("of").text(identifier(name))]));
        let copy = (
            Spot {
                at: centre,
                ..reader
            },
            uid,
        );
        self.aliases.entry(name).or_default().push(copy);
        copy
    }
}

/// The corners of a pipe through a valve, from one stock or cloud to the other. Each stretch is
/// level or upright.
fn pipe(valve: Point, [source, target]: [Option<Point>; 2]) -> Vec<Point> {
    // From the valve outwards.
    let leg = |stock: Point| {
        let gap = valve - stock;
        let edge = stock + Vector::new(STOCK.x.copysign(gap.x), STOCK.y.copysign(gap.y));
        if gap.y.abs() < STOCK.y {
            vec![Point::new(edge.x, valve.y)]
        } else if gap.x.abs() < STOCK.x {
            vec![Point::new(valve.x, edge.y)]
        } else {
            vec![Point::new(stock.x, valve.y), Point::new(stock.x, edge.y)]
        }
    };
    let away_from = |other: Option<Point>, usual: f32| {
        let way = other.and_then(|stock| (valve - leg(stock)[0]).try_normalize());
        vec![valve + way.unwrap_or(Vector::new(usual, 0.0)) * TO_A_CLOUD]
    };
    let before = source.map_or_else(|| away_from(target, -1.0), leg);
    let after = target.map_or_else(|| away_from(source, 1.0), leg);
    let is_straight = before[0].x == after[0].x || before[0].y == after[0].y;
    let corner = (!is_straight).then_some(valve);
    before
        .into_iter()
        .rev()
        .chain(corner)
        .chain(after)
        .collect()
}
