//! The draft that is being edited, with its history, and the page of it that is on the sheet.

use std::collections::BTreeMap;
use std::sync::Arc;

use oblong::model::draft::{Change, Draft, DraftPage, History, Position};
use oblong::model::input::key;
use oblong::model::{City, Error};
use oblong::present::drawing::{Layout, arranged, spreading};
use oblong::present::figure::Point;
use oblong::sim::{Save, with_box_renamed};

/// A page with more is not drawn.
pub const MOST_BOXES: usize = 400;

/// The save goes with the draft, since a renaming changes both.
#[derive(Clone)]
pub struct Version {
    pub draft: Draft,
    pub save: Save,
}

pub struct Model {
    history: History<Version>,
    /// While one thing is being typed or slid: the version that each key starts again from, and
    /// whether the history has a step for it yet.
    typing_from: Option<(Version, bool)>,
    pub layout: Arc<Layout>,
    /// How many boxes the page has, if that is too many to draw.
    pub too_many: Option<usize>,
    /// By key: where boxes with no position of their own are drawn.
    unplaced: BTreeMap<String, Point>,
    /// Pixels to each unit of the page's positions.
    spread: f32,
}

impl Model {
    pub fn new(version: Version, page: Option<&str>) -> Model {
        let pages = version.draft.pages_to_draw();
        let wanted = pages.iter().find(|it| Some(key(it)) == page.map(key));
        let page = wanted.unwrap_or(&pages[0]).to_string();
        let mut model = Model {
            history: History::new(version),
            typing_from: None,
            layout: Arc::new(Layout::new(Arc::default(), &[], None)),
            too_many: None,
            unplaced: BTreeMap::new(),
            spread: 1.0,
        };
        model.turn_to(&page);
        model
    }

    pub fn version(&self) -> &Version {
        self.history.now()
    }

    pub fn draft(&self) -> &Draft {
        &self.version().draft
    }

    pub fn page(&self) -> &DraftPage {
        &self.layout.page
    }

    pub fn history(&self) -> &History<Version> {
        &self.history
    }

    pub fn is_typing(&self) -> bool {
        self.typing_from.is_some()
    }

    pub fn turn_to(&mut self, name: &str) {
        let page = self.draft().page(name);
        let given = page
            .boxes
            .iter()
            .filter_map(|it| it.position)
            .take(MOST_BOXES);
        self.spread = spreading(&Vec::from_iter(given.map(point)));
        self.unplaced.clear();
        self.show(page, None);
    }

    /// After any change to the draft.
    pub fn lay_out(&mut self, city: Option<&City>) {
        let (name, pages) = (self.page().name.clone(), self.draft().pages_to_draw());
        let first = pages[0].to_owned();
        match pages.contains(&name.as_str()) {
            true => self.show(self.draft().page(&name), city),
            false => self.turn_to(&first),
        }
    }

    fn show(&mut self, mut page: DraftPage, city: Option<&City>) {
        self.too_many = Some(page.boxes.len()).filter(|&count| count > MOST_BOXES);
        if self.too_many.is_some() {
            (page.boxes, page.arrows) = (Vec::new(), Vec::new());
        }
        city.into_iter().for_each(|city| page.take_signs_from(city));
        let known = page.boxes.iter().map(|it| match it.position {
            Some(given) => Some(point(given) * self.spread),
            None => self.unplaced.get(&key(&it.name)).copied(),
        });
        let arrows = Vec::from_iter(page.arrows.iter().map(|it| [it.cause, it.effect]));
        let centres = arranged(&Vec::from_iter(known), &arrows);
        for (each, &centre) in page.boxes.iter().zip(&centres) {
            if each.position.is_none() {
                self.unplaced.insert(key(&each.name), centre);
            }
        }
        self.layout = Arc::new(Layout::new(Arc::new(page), &centres, city));
    }

    /// Boxes with no position of their own go to these, and any others wherever is best.
    pub fn place_anew(&mut self, places: impl IntoIterator<Item = (String, Point)>) {
        self.unplaced = (places.into_iter().map(|(name, at)| (key(&name), at))).collect();
    }

    pub fn position(&self, at: Point) -> Position {
        (at / self.spread).to_f64().to_array()
    }

    /// Gives every box the position at which it is drawn. The other screens follow a page's
    /// positions only if it has them all.
    pub fn pinning(&self) -> Vec<Change> {
        let boxes = self.page().boxes.iter().zip(self.layout.centres());
        let unplaced = boxes.filter(|(it, _)| it.position.is_none());
        Vec::from_iter(unplaced.map(|(it, at)| Change::Move(it.name.clone(), self.position(at))))
    }

    /// One step of the history. Returns what else the changes did.
    pub fn change(&mut self, changes: &[Change]) -> Result<Vec<String>, Error> {
        self.stop_typing();
        let notes = self.type_over(changes);
        self.stop_typing();
        notes
    }

    /// In place of whatever has been typed since `stop_typing`, so that nothing is lost to a name or
    /// an equation that is only half there.
    pub fn type_over(&mut self, changes: &[Change]) -> Result<Vec<String>, Error> {
        let now = self.history.now();
        let (from, has_a_step) = self.typing_from.get_or_insert_with(|| (now.clone(), false));
        let (draft, notes) = from.draft.changed(&self.layout.page.name, changes)?;
        let mut save = from.save.clone();
        for change in changes {
            if let Change::Rename { old, new } = change {
                save = with_box_renamed(&save, old, new);
                let place = self.unplaced.get(&key(old)).copied();
                self.unplaced.extend(place.map(|at| (key(new), at)));
            }
        }
        if *has_a_step {
            self.history.amend(Version { draft, save });
        } else if draft.document() != from.draft.document() {
            self.history.push(Version { draft, save });
            *has_a_step = true;
        }
        Ok(notes)
    }

    pub fn stop_typing(&mut self) {
        self.typing_from = None;
    }

    pub fn replace(&mut self, version: Version) {
        self.stop_typing();
        self.history.push(version);
    }

    pub fn go_on_from(&mut self, earlier: History<Version>) {
        let now = std::mem::replace(&mut self.history, earlier).now().clone();
        match now.draft.document() == self.draft().document() {
            true => self.history.amend(now),
            false => self.history.push(now),
        }
    }

    pub fn undo(&mut self, is_redo: bool) {
        self.stop_typing();
        match is_redo {
            true => self.history.redo(),
            false => self.history.undo(),
        }
    }
}

fn point(position: Position) -> Point {
    position.map(|it| it as f32).into()
}
