//! The pages in `diagrams/`, taken together: who owns each arrow, and whether what is borrowed
//! exists.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::has_path_connecting;
use petgraph::graphmap::DiGraphMap;

use super::arrows::Arrow;
use super::{BoxId, City, CityBox, PageId, Reader, equations, found_loops, loops};
use crate::model::input::{Index, Name, Origin, Report, Row};
use crate::model::tables::{PAGES, POSITIONS};

/// The page of the arrows that no page draws.
pub const UNDRAWN: &str = "equations";

#[derive(Debug, Clone, Default)]
pub struct Page {
    pub name: Name,
    /// What the page says about the city, in a few lines.
    pub claim: String,
    /// Arrows that it draws for other pages. They are never applied.
    pub borrowed: Vec<Arrow>,
    /// Where its boxes are drawn, in any one unit, if the city says.
    pub positions: BTreeMap<BoxId, [f64; 2]>,
}

/// Fills in the city's pages, arrows and loops.
pub fn read(reader: &Reader, city: &mut City) {
    let Reader { document, report } = reader;
    let mut pages: Vec<(Name, Vec<Row>)> = document
        .pages()
        .map(|(name, path)| (Name::new(name), document.rows(path, report)))
        .collect();
    pages.sort_by(|a, b| a.0.cmp(&b.0));
    if pages.is_empty() && !city.boxes.iter().any(CityBox::has_an_equation) {
        report.refuse(
            &Origin::file("diagrams"),
            "there is no page. Add a .csv file with cause, effect and direction.",
        );
    }
    let index = Index::new(
        "page",
        pages
            .iter()
            .enumerate()
            .map(|(at, (name, _))| (name, PageId::at(at))),
    );
    city.pages = pages
        .iter()
        .map(|(name, _)| Page {
            name: name.clone(),
            ..Page::default()
        })
        .collect();
    loops::name(
        city,
        pages
            .iter()
            .flat_map(|(_, rows)| rows)
            .filter(|row| !row.has("borrowed")),
    );

    let mut borrowed = Vec::new();
    let mut broken_loops = BTreeSet::new();
    for (page, (_, rows)) in pages.iter().enumerate() {
        for row in rows {
            match (
                Arrow::read(row, PageId::at(page), city),
                row.has("borrowed"),
            ) {
                (Some(arrow), false) => city.arrows.push(arrow),
                (Some(arrow), true) => {
                    borrowed.extend(row.find("borrowed", &index).map(|owner| (arrow, owner)))
                }
                (None, _) => broken_loops.extend(
                    row.list("loops")
                        .filter_map(|name| city.loop_index.find(name).ok()),
                ),
            }
        }
    }
    add_undrawn_arrows(city, report);
    city.arrows.sort_by_cached_key(Arrow::order);
    check_ownership(city, report);
    for (arrow, owner) in borrowed {
        check_borrowed(city, &arrow, owner, report);
        city.pages[arrow.page.index()].borrowed.push(arrow);
    }
    loops::close(city, &broken_loops, report);
    found_loops::add(reader, city);
    loops::read_stories(reader, city);
    for row in reader.rows(POSITIONS) {
        let (page, id, at) = (
            row.find("page", &index),
            row.find("box", &city.box_index),
            row.number("across").zip(row.number("down")),
        );
        if let (Some(page), Some(id), Some(at)) = (page, id, at)
            && city.pages[page.index()]
                .positions
                .insert(id, at.into())
                .is_some()
        {
            row.refuse("this box already has a position on this page. Keep one.");
        }
    }
    for row in reader.unique_rows(PAGES) {
        if let Some(page) = row.find("page", &index) {
            city.pages[page.index()].claim = row.text("claim").to_owned();
        }
    }
}

fn add_undrawn_arrows(city: &mut City, report: &Report) {
    let undrawn = equations::undrawn_arrows(city, report);
    if undrawn.is_empty() && !city.pages.is_empty() {
        return;
    }
    let is_it = |page: &Page| page.name.key() == UNDRAWN;
    let page = city.pages.iter().position(is_it).unwrap_or_else(|| {
        city.pages.push(Page {
            name: Name::new(UNDRAWN),
            ..Page::default()
        });
        city.pages.len() - 1
    });
    for [cause, effect] in undrawn {
        let origin = city[effect].origin.clone();
        let arrow = Arrow::implied(cause, effect, PageId::at(page), origin);
        city.arrows.push(arrow);
    }
}

fn check_ownership(city: &City, report: &Report) {
    for pair in city
        .arrows
        .windows(2)
        .filter(|pair| pair[0].identity() == pair[1].identity() && !pair[0].in_equation)
    {
        let (first, second) = if pair[0].origin < pair[1].origin {
            (&pair[0], &pair[1])
        } else {
            (&pair[1], &pair[0])
        };
        let twice = format!("{} is also at {}", city.arrow_name(first), first.origin);
        if first.page != second.page {
            let remedy = format!(
                "Keep one, or write \"{}\" under \"borrowed\" here.",
                city[first.page].name
            );
            report.refuse(
                &second.origin,
                format!("{twice}, and only one page can own it. {remedy}"),
            );
        } else if first.wait == second.wait {
            report.warn(
                &second.origin,
                format!("{twice}, so it pushes twice. Keep one unless that is meant."),
            );
        }
    }
}

fn check_borrowed(city: &City, arrow: &Arrow, owner: PageId, report: &Report) {
    // A node is a box, and whether the path so far pushes it the opposite way.
    let mut paths = DiGraphMap::<_, ()>::new();
    for step in city.arrows.iter().filter(|step| step.page == owner) {
        for opposite in [false, true] {
            paths.add_edge(
                (step.cause, opposite),
                (step.effect, opposite != step.opposite),
                (),
            );
        }
    }
    let first_steps = || paths.neighbors((arrow.cause, false));
    let reaches = |opposite| {
        first_steps().any(|at| has_path_connecting(&paths, at, (arrow.effect, opposite), None))
    };
    if !reaches(arrow.opposite) {
        let (page, name) = (&city[owner].name, city.arrow_name(arrow));
        let message = if reaches(!arrow.opposite) {
            format!("on the {page} page, {name} pushes the other way. Change the direction here.")
        } else {
            format!(
                "the {page} page has no arrow or path {name}. Name the page that has, or delete the row."
            )
        };
        report.refuse(&arrow.origin, message);
    }
}
