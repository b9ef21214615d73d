//! Copying some boxes with the arrows between them, to the same page or another.

use super::boxes::draw_inputs;
use super::files::{Draft, Position, WrittenRow};
use super::names::free_name;
use super::page::DraftPage;
use super::terms;
use crate::model::Error;
use crate::model::tables::{BOXES, EVENTS};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Copied {
    boxes: Vec<(WrittenRow, Position)>,
    events: Vec<WrittenRow>,
    arrows: Vec<WrittenRow>,
}

impl Copied {
    /// `boxes` are by place on the page.
    pub fn of(draft: &Draft, page: &DraftPage, boxes: &[(usize, Position)]) -> Copied {
        let is_copied = |end: usize| boxes.iter().any(|&(at, _)| at == end);
        let between = page.arrows.iter();
        let between = between.filter(|it| is_copied(it.cause) && is_copied(it.effect));
        let event = |&(at, _): &(usize, Position)| draft.event_row(&page.boxes[at].name).cloned();
        let placed = |&(at, position): &(usize, Position)| (page.boxes[at].row.clone(), position);
        Copied {
            boxes: boxes.iter().map(placed).collect(),
            events: boxes.iter().filter_map(event).collect(),
            arrows: between.filter_map(|it| it.row.clone()).collect(),
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.boxes.iter().map(|&(_, position)| position)
    }
}

/// The copies' equations read one another, and otherwise what the originals read.
pub fn paste(draft: &mut Draft, page: &str, copied: &Copied, by: Position) -> Result<(), Error> {
    let mut names: Vec<(&str, String)> = Vec::new();
    for (row, at) in &copied.boxes {
        // Were it another original's, that one's copy would take its place in the equations.
        let is_an_original = |name: &str| copied.boxes.iter().any(|it| it.0.names("box", name));
        let mut name = free_name(draft, row.text("box"));
        while is_an_original(&name) && !row.names("box", &name) {
            name = free_name(draft, &format!("{name} copy"));
        }
        let mut cells = row.cells_but(&["box", "id", "source name"]);
        cells.insert(0, ("box", name.clone()));
        draft.add(BOXES.path, cells)?;
        draft.place(page, &name, [at[0] + by[0], at[1] + by[1]])?;
        names.push((row.text("box"), name));
    }
    for (_, name) in &names {
        for column in ["equation", "start"] {
            let row = draft.box_called(name)?;
            let rename = |text: String, (old, new): &(&str, String)| {
                terms::renamed(&text, old, new).unwrap_or(text)
            };
            let text = names.iter().fold(row.text(column).to_owned(), rename);
            draft.set(&row, &[(column, &text)])?;
        }
    }
    let copy = |row: &WrittenRow, named_in: &[&'static str]| {
        let new_name = |&column: &&'static str| {
            let found = names.iter().find(|(old, _)| row.names(column, old));
            Some((column, found?.1.clone()))
        };
        let kept = row.cells_but(&[named_in, &["id", "loops", "borrowed"]].concat());
        Vec::from_iter(named_in.iter().filter_map(new_name).chain(kept))
    };
    for row in &copied.events {
        draft.add(EVENTS.path, copy(row, &["event"]))?;
    }
    for row in &copied.arrows {
        draft.add(&draft.path_of(page), copy(row, &["cause", "effect"]))?;
    }
    let is_a_copy = |row: &WrittenRow| names.iter().any(|(_, name)| row.names("box", name));
    draw_inputs(draft, page, |_, effect| is_a_copy(effect))
}
