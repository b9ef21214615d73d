//! Where each variable is drawn. Stella opens one view, so all pages are in one, each under the
//! last, and a page is repeated across it for each place.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{BoxId, City, PageId, VariableId};
use crate::present::diagram::{Drawn, Graph, place};
use crate::present::figure::{Point, Size, Vector};

/// A model with no more boxes, and with no positions, is drawn as one whatever its pages.
const MOST_AS_ONE: usize = 40;
/// Our own layout leaves no room for helpers.
const ENLARGED: f32 = 1.4;
const MARGIN: f32 = 160.0;
/// What one thing and its name take.
const ROOM: Size = Size::new(80.0, 60.0);
const LOOSE_IN_A_ROW: usize = 8;

/// One page at one place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tile {
    sheet: usize,
    /// Among its box's variables.
    column: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub tile: Tile,
    pub at: Point,
}

struct Sheet {
    centres: BTreeMap<BoxId, Point>,
    /// The boxes that had best be drawn here: those with positions, or else those that it pushes.
    own: BTreeSet<BoxId>,
}

pub struct Placing {
    sheets: Vec<Sheet>,
    width: f32,
    /// By the cell of a grid.
    taken: BTreeMap<[i32; 2], Vec<Point>>,
    /// By variable.
    pub homes: Vec<Spot>,
}

impl Sheet {
    fn of(graph: &Graph) -> Sheet {
        let centres = if graph.nodes.is_empty() {
            Vec::new()
        } else {
            place(graph)
        };
        let ids = graph.nodes.iter().map(|node| node.id);
        let given = graph.nodes.iter().filter(|it| it.given.is_some());
        let pushed = graph.edges.iter().map(|edge| &graph.nodes[edge.to]);
        Sheet {
            centres: ids
                .zip(centres.into_iter().map(|it| it * ENLARGED))
                .collect(),
            own: given.chain(pushed).map(|node| node.id).collect(),
        }
    }

    /// The boxes that no page draws, in rows.
    fn of_the_rest(city: &City, sheets: &[Sheet]) -> Sheet {
        let is_loose = |id: &BoxId| sheets.iter().all(|it| !it.centres.contains_key(id));
        let in_rows = |(at, id): (usize, BoxId)| {
            let [across, down] =
                [at % LOOSE_IN_A_ROW, at / LOOSE_IN_A_ROW].map(|it| 2.0 * it as f32);
            (id, Point::new(across * ROOM.width, down * ROOM.height))
        };
        Sheet {
            centres: city
                .box_ids()
                .filter(is_loose)
                .enumerate()
                .map(in_rows)
                .collect(),
            own: BTreeSet::new(),
        }
    }
}

/// A page can place a box whose only arrows are those of equations, which no page draws.
fn graph_of(city: &City, page: PageId) -> Graph {
    let (drawn, positions) = (Graph::new(city, Drawn::Page(page)), &city[page].positions);
    if drawn.nodes.iter().any(|node| node.given.is_none()) || positions.is_empty() {
        return drawn;
    }
    let mut placed = Graph::among(city, &Vec::from_iter(positions.keys().copied()));
    for node in &mut placed.nodes {
        node.given = positions.get(&node.id).copied();
    }
    placed
}

fn sheets(city: &City) -> Vec<Sheet> {
    let has_positions = |page: &PageId| !city[*page].positions.is_empty();
    let mut sheets =
        if city.box_ids().len() <= MOST_AS_ONE && !city.page_ids().any(|it| has_positions(&it)) {
            vec![Sheet::of(&Graph::among(
                city,
                &Vec::from_iter(city.box_ids()),
            ))]
        } else {
            let has_arrows = |page: &PageId| city.arrows().iter().any(|it| it.page == *page);
            let mut pages = Vec::from_iter(city.page_ids().filter(|it| {
                has_arrows(it) || (has_positions(it) && city[*it].borrowed.is_empty())
            }));
            pages.sort_by_key(|page| !has_positions(page));
            let sheet = |page| Sheet::of(&graph_of(city, page));
            pages.into_iter().map(sheet).collect()
        };
    sheets.push(Sheet::of_the_rest(city, &sheets));
    sheets
}

impl Placing {
    /// Leaves the view free down to `top`.
    pub fn new(city: &City, mut top: f32) -> Placing {
        let (mut sheets, mut width) = (sheets(city), 0.0_f32);
        let home = |id: BoxId| {
            let own = sheets.iter().position(|it| it.own.contains(&id));
            own.or(sheets.iter().position(|it| it.centres.contains_key(&id)))
        };
        let home_sheets: Vec<usize> = city.box_ids().map(|id| home(id).unwrap_or(0)).collect();
        for at in BTreeSet::from_iter(home_sheets.iter().copied()) {
            let centres = &mut sheets[at].centres;
            let least = centres
                .values()
                .copied()
                .reduce(Point::min)
                .unwrap_or_default();
            let shift = Point::new(MARGIN, top + MARGIN) - least;
            centres.values_mut().for_each(|centre| *centre += shift);
            let most = centres
                .values()
                .copied()
                .reduce(Point::max)
                .unwrap_or_default();
            (width, top) = (width.max(most.x + MARGIN), most.y + MARGIN);
        }
        let mut placing = Placing {
            sheets,
            width,
            taken: BTreeMap::new(),
            homes: Vec::new(),
        };
        for id in city.box_ids() {
            for column in 0..city.variables_of(id, None).count() {
                let sheet = home_sheets[id.index()];
                let tile = Tile { sheet, column };
                let at = placing.on(tile, id).unwrap_or_default();
                placing.take(at);
                placing.homes.push(Spot { tile, at });
            }
        }
        placing
    }

    pub fn home(&self, variable: VariableId) -> Spot {
        self.homes[variable.index()]
    }

    /// Where a tile's page draws a box.
    pub fn on(&self, tile: Tile, id: BoxId) -> Option<Point> {
        let centre = *self.sheets[tile.sheet].centres.get(&id)?;
        Some(centre + Vector::new(tile.column as f32 * self.width, 0.0))
    }

    /// Takes the free point that is nearest to this one.
    pub fn take_near(&mut self, wanted: Point) -> Point {
        let ring = |reach: i32| {
            let around = (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| [x, y]));
            let mut ring = Vec::from_iter(around.filter(|[x, y]| x.abs().max(y.abs()) == reach));
            ring.sort_by_key(|&[x, y]| (x * x + y * y, y.abs()));
            ring
        };
        let moved =
            |[x, y]: [i32; 2]| wanted + Vector::new(x as f32 * ROOM.width, y as f32 * ROOM.height);
        let mut tries = (0..).flat_map(ring).map(moved);
        let free = tries.find(|&at| at.x > ROOM.width && at.y > ROOM.height && self.is_free(at));
        let free = free.unwrap_or(wanted);
        self.take(free);
        free
    }

    fn take(&mut self, at: Point) {
        self.taken.entry(cell(at)).or_default().push(at);
    }

    fn is_free(&self, at: Point) -> bool {
        let [x, y] = cell(at);
        let cells = (-1..=1).flat_map(|across| (-1..=1).map(move |down| [x + across, y + down]));
        let mut near = cells.filter_map(|it| self.taken.get(&it)).flatten();
        near.all(|it| {
            (it.x - at.x).abs() > ROOM.width - 1.0 || (it.y - at.y).abs() > ROOM.height - 1.0
        })
    }
}

fn cell(at: Point) -> [i32; 2] {
    [at.x / ROOM.width, at.y / ROOM.height].map(|it| it.floor() as i32)
}
