//! What each key, tool and gesture does to the draft and to the selection.

use iced::widget::operation::{focus, select_all};
use oblong::model::draft::{ArrowKey, Change, Copied, free_name};
use oblong::model::input::key;
use oblong::model::words::capitalised;
use oblong::model::{Error, Kind};
use oblong::present::drawing::{APART, Camera, Hit, Layout, free_spot};
use oblong::present::figure::{Point, Rectangle, Size, Vector};

use super::keys::Link;
use super::model::Model;
use super::naming::{self, Naming, NewBox, Sort};
use super::selection::{Selection, nearest};
use crate::window::jobs::Tasks;

/// Two piles this far apart have room for a flow between them.
const BETWEEN_PILES: f32 = 370.0;

pub struct Editor {
    pub model: Model,
    pub selection: Selection,
    pub camera: Camera,
    /// Of the sheet on the screen.
    pub size: Size,
    pub naming: Option<Naming>,
    /// An arrow or a flow that has been begun by a key or a tool.
    pub linking: Option<Linking>,
    /// What the last edit did besides, or why it was refused.
    pub notes: Vec<String>,
    copied: Option<Copied>,
}

#[derive(Debug, Clone, Copy)]
pub struct Linking {
    pub link: Link,
    pub from: usize,
    pub to: Option<usize>,
}

impl Editor {
    pub fn new(model: Model) -> Editor {
        Editor {
            model,
            selection: Selection::Nothing,
            camera: Camera::default(),
            size: Size::zero(),
            naming: None,
            linking: None,
            notes: Vec::new(),
            copied: None,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.model.layout
    }

    fn name(&self, at: usize) -> String {
        self.model.page().boxes[at].name.clone()
    }

    fn centre(&self, at: usize) -> Point {
        self.layout().cards[at].area.center()
    }

    /// Returns whether it was made.
    pub fn note(&mut self, outcome: Result<Vec<String>, Error>) -> bool {
        let is_made = outcome.is_ok();
        self.notes = outcome.unwrap_or_else(|error| vec![capitalised(&error.to_string())]);
        is_made
    }

    pub fn change(&mut self, changes: &[Change]) -> bool {
        let outcome = self.model.change(changes);
        self.note(outcome)
    }

    pub fn fit(&mut self) {
        self.camera = Camera::showing(self.layout().extent(), self.size);
    }

    /// Whether some of it is out of sight, though all of it would be legible.
    pub fn has_outgrown_the_sheet(&self) -> bool {
        let (extent, sheet) = (self.layout().extent(), Rectangle::from_size(self.size));
        !sheet.contains_rect(&self.camera.area_on_screen(extent))
            && Camera::showing(extent, self.size).scale > 0.8
    }

    /// The selected box, or else a note of what it is needed for.
    pub fn box_for(&mut self, purpose: &str) -> Option<usize> {
        let found = self.selection.only_box(self.model.page());
        (self.notes).extend(found.is_none().then(|| format!("Select {purpose} first.")));
        found
    }

    /// With no place, it goes beside the selection: a pile far enough from a pile for a flow, and a
    /// box a step round the ring that the last two began.
    pub fn add(&mut self, sort: Sort, at: Option<Point>, cause: Option<usize>, tasks: &mut Tasks) {
        let (layout, middle) = (self.layout(), (self.size / 2.0).to_vector().to_point());
        let (centres, last) = (layout.centres(), self.selection.place(layout));
        let wanted = match (last.or(centres.last().copied()), &sort) {
            (None, Sort::Pile) => {
                self.camera.on_sheet(middle) - Vector::new(0.8 * BETWEEN_PILES, 0.0)
            }
            (None, _) => self.camera.on_sheet(middle) - Vector::new(0.0, APART.height),
            (Some(last), Sort::Pile) => last + Vector::new(BETWEEN_PILES, 0.0),
            (Some(last), _) if centres.len() == 2 => last - Vector::new(2.0 * APART.width, 0.0),
            (Some(last), _) => last + Vector::new(APART.width, 1.6 * APART.height),
        };
        let at = at.map_or_else(|| free_spot(&centres, wanted), Point::round);
        let new = NewBox {
            at: self.model.position(at),
            cause: cause.map(|at| self.name(at)),
            pinning: self.model.pinning(),
            sort,
        };
        let name = free_name(self.model.draft(), new.stem());
        self.model.stop_typing();
        let outcome = self.model.type_over(&new.changes(&name));
        if self.note(outcome) {
            self.begin_naming(name, Some(new), tasks);
        }
    }

    pub fn rename(&mut self, tasks: &mut Tasks) {
        if let Some(at) = self.box_for("the box to rename") {
            self.model.stop_typing();
            self.begin_naming(self.name(at), None, tasks);
        }
    }

    fn begin_naming(&mut self, current: String, new: Option<NewBox>, tasks: &mut Tasks) {
        self.selection = Selection::Boxes(vec![current.clone()]);
        self.naming = Some(Naming {
            typed: new.as_ref().map_or(current.clone(), |_| String::new()),
            current,
            new,
        });
        tasks.push(focus(naming::FIELD).chain(select_all(naming::FIELD)));
    }

    /// A name that is refused leaves the field open if the user is still in it.
    pub fn finish_naming(&mut self, is_still_there: bool) {
        let Some(naming) = self.naming.take() else {
            return;
        };
        let is_on_the_page = self.model.page().find_box(naming.name()).is_some();
        let outcome = (self.model).type_over(&naming.changes(self.model.draft(), is_on_the_page));
        if self.note(outcome) {
            self.selection = Selection::Boxes(vec![naming.name().to_owned()]);
        } else if is_still_there {
            self.naming = Some(naming);
            return;
        }
        self.model.stop_typing();
    }

    pub fn begin_link(&mut self, link: Link) {
        let purpose = match link {
            Link::Arrow => "the box that the arrow comes from",
            Link::Flow => "the pile that the flow drains",
        };
        let Some(from) = self.box_for(purpose) else {
            return;
        };
        let (layout, page) = (self.layout(), self.model.page());
        let is_joined =
            |to: usize| (page.arrows.iter()).any(|it| (it.cause, it.effect) == (from, to));
        let suits = |&to: &usize| match link {
            Link::Arrow => !is_joined(to),
            Link::Flow => page.boxes[to].row.kind() == Kind::Pile,
        };
        // Boxes are mostly drawn in the order in which they are to be joined.
        let count = layout.cards.len();
        let to = (1..count).map(|step| (from + step) % count).find(suits);
        self.linking = Some(Linking { link, from, to });
    }

    /// From one pile with flows to another, an arrow is a flow.
    pub fn link(&mut self, link: Link, [from, to]: [usize; 2], tasks: &mut Tasks) {
        let is_a_stock = |at: usize| self.model.page().boxes[at].row.is_a_stock();
        if from != to && (link == Link::Flow || (is_a_stock(from) && is_a_stock(to))) {
            let between = self.centre(from).lerp(self.centre(to), 0.5);
            let at = free_spot(&self.layout().centres(), between);
            let sort = Sort::Flow([from, to].map(|at| Some(self.name(at))));
            return self.add(sort, Some(at), None, tasks);
        }
        let arrow = ArrowKey::new(&self.name(from), &self.name(to));
        if self.change(&[Change::AddArrow(arrow.clone())]) {
            self.selection = Selection::Arrow(arrow);
        }
    }

    pub fn add_open_flow(&mut self, leads_in: bool, at: Option<Point>, tasks: &mut Tasks) {
        if let Some(pile) = self.box_for("a pile") {
            let beside = Vector::new(if leads_in { -1.05 } else { 1.05 } * APART.width, 0.0);
            let at = at.unwrap_or(free_spot(
                &self.layout().centres(),
                self.centre(pile) + beside,
            ));
            let piles = [!leads_in, leads_in].map(|is_it| is_it.then(|| self.name(pile)));
            self.add(Sort::Flow(piles), Some(at), None, tasks);
        }
    }

    /// The selected arrow, or for a box that has only one coming in, that one.
    fn arrow_for(&mut self, purpose: &str) -> Option<usize> {
        let page = self.model.page();
        let effect = self.selection.only_box(page);
        let coming_in = (0..page.arrows.len()).filter(|&at| Some(page.arrows[at].effect) == effect);
        let only = <[usize; 1]>::try_from(Vec::from_iter(coming_in)).ok();
        let found = self.selection.arrow(page).or(only.map(|[only]| only));
        (self.notes).extend(
            found
                .is_none()
                .then(|| format!("Select the arrow {purpose} first.")),
        );
        found
    }

    pub fn flip(&mut self) {
        if let Some(at) = self.arrow_for("to flip") {
            self.change(&[Change::Flip(self.model.page().arrows[at].key.clone())]);
        }
    }

    pub fn next_wait(&mut self) {
        if let Some(at) = self.arrow_for("that is to wait") {
            let arrow = &self.model.page().arrows[at];
            let next = match key(arrow.text("wait")).as_str() {
                "" => "gradual",
                "gradual" => "delay",
                _ => "",
            };
            self.change(&[Change::SetArrow(arrow.key.clone(), "wait", next.into())]);
        }
    }

    pub fn delete(&mut self) {
        let has_pages = self.model.draft().pages().len() > 1;
        let removal = match &self.selection {
            Selection::Boxes(names) => Change::RemoveBoxes(names.clone()),
            Selection::Arrow(key) => Change::RemoveArrows(vec![key.clone()]),
            Selection::Loop(_) | Selection::Nothing => return,
        };
        // Or a box would leave the page with its last arrow.
        let mut changes = if has_pages {
            self.model.pinning()
        } else {
            Vec::new()
        };
        changes.push(removal);
        self.change(&changes);
    }

    pub fn move_boxes(&mut self, boxes: &[usize], by: Vector) {
        let moved =
            |&at: &usize| Change::Move(self.name(at), self.model.position(self.centre(at) + by));
        let moves = Vec::from_iter(boxes.iter().map(moved));
        if !moves.is_empty() {
            self.change(&[self.model.pinning(), moves].concat());
        }
    }

    pub fn copy(&mut self) {
        let (draft, page) = (self.model.draft(), self.model.page());
        let placed = |at: usize| (at, self.model.position(self.centre(at)));
        let boxes = Vec::from_iter(self.selection.boxes(page).into_iter().map(placed));
        if !boxes.is_empty() {
            self.copied = Some(Copied::of(draft, page, &boxes));
        }
    }

    /// Under all that is on the page.
    pub fn paste(&mut self) {
        let Some(copied) = self.copied.clone() else {
            return;
        };
        let top = copied.positions().map(|at| at[1]).fold(f64::MAX, f64::min);
        let below = Point::new(0.0, self.layout().extent().max_y() + APART.height);
        let by = [0.0, self.model.position(below)[1] - top];
        let count = self.model.draft().boxes().len();
        if self.change(&[self.model.pinning(), vec![Change::Paste(copied, by)]].concat()) {
            let added = self.model.draft().boxes()[count..].iter();
            self.selection = Selection::Boxes(added.map(|row| row.text("box").into()).collect());
        }
    }

    /// It moves the end of a link that has been begun, or else the selection.
    pub fn step(&mut self, way: Vector, keeps_what_it_had: bool) {
        let (layout, page) = (&*self.model.layout, self.model.page());
        let boxes = (0..page.boxes.len()).map(Hit::Body);
        if let Some(linking) = &mut self.linking {
            let from = layout.cards[linking.to.unwrap_or(linking.from)]
                .area
                .center();
            let found = nearest(boxes, from, way, layout).and_then(Hit::card);
            linking.to = found.or(linking.to);
            return;
        }
        let arrows = (0..page.arrows.len())
            .map(Hit::Arrow)
            .filter(|_| !keeps_what_it_had);
        let found = match self.selection.place(layout) {
            Some(from) => nearest(boxes.chain(arrows), from, way, layout),
            None => nearest(boxes, layout.extent().center() - way * 1e4, way, layout),
        };
        self.selection = match found {
            Some(Hit::Body(at)) if keeps_what_it_had => {
                let others = self
                    .selection
                    .boxes(page)
                    .into_iter()
                    .filter(|&it| it != at);
                Selection::of_boxes(others.chain([at]), page)
            }
            Some(hit) => Selection::of(hit, page),
            None => return,
        };
    }
}
