//! A box whose name is being typed on the sheet, and the changes that a name comes to.

use oblong::model::draft::{ArrowKey, Change, Draft, Position};

pub const FIELD: &str = "draw-name";

#[derive(Debug, Clone)]
pub struct Naming {
    /// What it is called in the draft meanwhile.
    pub current: String,
    pub typed: String,
    /// None for one that is only being renamed.
    pub new: Option<NewBox>,
}

#[derive(Debug, Clone)]
pub struct NewBox {
    pub sort: Sort,
    pub at: Position,
    /// The box whose arrow leads to it.
    pub cause: Option<String>,
    /// For the page's other boxes.
    pub pinning: Vec<Change>,
}

#[derive(Debug, Clone)]
pub enum Sort {
    Box,
    Pile,
    /// From the pile that it drains to the one that it fills.
    Flow([Option<String>; 2]),
}

impl NewBox {
    pub fn stem(&self) -> &'static str {
        match self.sort {
            Sort::Box => "new box",
            Sort::Pile => "new pile",
            Sort::Flow(_) => "new flow",
        }
    }

    pub fn changes(&self, name: &str) -> Vec<Change> {
        let added = match &self.sort {
            Sort::Box => Change::AddBox(name.to_owned()),
            Sort::Pile => Change::AddPile(name.to_owned()),
            Sort::Flow(piles) => Change::AddFlow(name.to_owned(), piles.clone()),
        };
        [vec![added], self.placing(name)].concat()
    }

    fn placing(&self, name: &str) -> Vec<Change> {
        let arrow = (self.cause.iter()).map(|cause| Change::AddArrow(ArrowKey::new(cause, name)));
        let placed = Change::Move(name.to_owned(), self.at);
        self.pinning
            .iter()
            .cloned()
            .chain([placed])
            .chain(arrow)
            .collect()
    }
}

impl Naming {
    pub fn name(&self) -> &str {
        Some(self.typed.trim())
            .filter(|it| !it.is_empty())
            .unwrap_or(&self.current)
    }

    /// A new box that is given the name of one on another page is that box.
    pub fn changes(&self, draft: &Draft, is_on_the_page: bool) -> Vec<Change> {
        let name = self.name();
        let is_elsewhere = draft.find_box(name).is_some() && !is_on_the_page;
        match &self.new {
            Some(new) if is_elsewhere && matches!(new.sort, Sort::Box) => new.placing(name),
            Some(new) => new.changes(name),
            None => vec![Change::Rename {
                old: self.current.clone(),
                new: name.to_owned(),
            }],
        }
    }
}
