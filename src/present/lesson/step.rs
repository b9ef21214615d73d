//! One step of a lesson, as it is written.

use std::sync::{Arc, OnceLock};

use super::Folder;
use super::names::{day, days, titled};
use super::narration::{Narration, Scope};
use super::slider::Slider;
use super::terms::{TermSpec, Terms};
use crate::model::input::{Origin, Section, flag, key, number, unknown, whole_number};
use crate::model::{BoxId, City, Hour, Span, VariableId};
use crate::present::chart::Accounts;
use crate::present::diagram::{Drawn, Plan};
use crate::present::share_list::Parting;
use crate::sim::{Change, Cut, Decision, Save};

pub const KEYS: &[&str] = &[
    "title",
    "say",
    "then",
    "show",
    "days",
    "time",
    "accounts",
    "page",
    "loop",
    "arrows",
    "reveal",
    "play",
    "sketch",
    "save",
    "against",
    "cut",
    "drop",
    "change",
    "add",
    "to",
    "on",
    "names",
    "luck",
    "why",
    "slider",
    "positions",
    "city",
];
pub const MOST_CHARTS: usize = 4;
const MOST_PAIRS: i64 = 400;

pub struct Step {
    pub origin: Origin,
    /// The lesson's, unless it names another.
    pub city: Arc<City>,
    /// With an ellipsis for each figure. A scene has it whole.
    pub title: String,
    /// Each has a chart. The last is the one that is sketched, and that luck is judged by.
    pub variables: Vec<VariableId>,
    pub accounts: Accounts,
    pub drawn: Option<Drawn>,
    /// Whether its diagram is instead of the arrows among the boxes that it charts.
    pub joins: bool,
    /// The loop's arrows in turn.
    pub reveal: Vec<Revealed>,
    /// Whether the diagram runs through the days.
    pub plays: bool,
    /// From when the curve is hidden until the class has drawn its own.
    pub sketch: Option<Hour>,
    /// What the last variable has under it as bands.
    pub why: Option<Bands>,
    /// What its two terms are called.
    pub names: [String; 2],
    pub slider: Option<Slider>,
    pub(super) heading: Narration,
    pub(super) narrations: [Narration; 2],
    /// Its diagram, laid out when it is first wanted.
    pub(super) plan: OnceLock<Option<Arc<Plan>>>,
    pub(super) terms: Vec<usize>,
    pub(super) days: Option<Span>,
    pub(super) luck: u64,
}

pub struct Revealed {
    /// The arrow's cause and effect.
    pub ends: [BoxId; 2],
    pub(super) narration: Narration,
}

/// What one press brings on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Beat {
    /// So many of the loop's arrows.
    Arrows(usize),
    /// The question, with its answer held back.
    Asking,
    Whole,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bands {
    Shares(Parting),
    Dominance,
}

impl Step {
    /// Whether it has something to say once its view is whole.
    pub fn says_more(&self) -> bool {
        self.narrations[1].words() > 0
    }

    pub fn beats(&self) -> Vec<Beat> {
        let reveals = !self.reveal.is_empty();
        let asks = self.sketch.is_some() || (self.says_more() && !reveals);
        let adds = self.says_more() || self.plays || self.why.is_some() || self.has_replays();
        let arrows = (1..=self.reveal.len()).map(Beat::Arrows);
        arrows
            .chain(asks.then_some(Beat::Asking))
            .chain((asks || adds || !reveals).then_some(Beat::Whole))
            .collect()
    }

    /// Whether the curve that is to be sketched is still held back.
    pub fn hides_its_curve(&self, beat: Beat) -> bool {
        self.sketch.is_some() && beat != Beat::Whole
    }

    /// Whether it replays its terms with fresh luck.
    pub fn has_replays(&self) -> bool {
        self.luck > 0
    }

    /// Where its slider stands at first.
    pub fn first_position(&self) -> usize {
        self.slider.as_ref().map_or(0, |slider| slider.start)
    }

    pub(super) fn has_the_diagram_of(&self, other: &Step) -> bool {
        Arc::ptr_eq(&self.city, &other.city)
            && (self.drawn, self.joins) == (other.drawn, other.joins)
            && (!self.joins || self.variables == other.variables)
    }

    pub(super) fn read(
        section: &Section,
        city: &Arc<City>,
        save: &Save,
        folder: &dyn Folder,
        terms: &mut Terms,
    ) -> Step {
        let find = |title| {
            titled(city, title)
                .map_err(|message| section.refuse("show", message))
                .ok()
        };
        let variables: Vec<VariableId> =
            section.list("show").into_iter().filter_map(find).collect();
        let saved = |name| {
            section.parse(name, |file| {
                folder.save(file).map_err(|error| error.to_string())
            })
        };
        let own = saved("save").unwrap_or_else(|| save.clone());
        let change = read_change(section, city, &own, variables.last().copied());
        let slider = Slider::read(section, city, &own, terms);
        let own = terms.place_of(city, TermSpec::Saved(Box::new(own)));
        let other = saved("against").map(|save| TermSpec::Saved(Box::new(save)));
        let other = other
            .or(change.map(|change| TermSpec::Branched(own, change)))
            .map(|spec| terms.place_of(city, spec));
        let drawn = read_drawn(section, city);
        let accounts = |text: &str| {
            let found = Accounts::ALL
                .into_iter()
                .find(|each| each.key() == key(text));
            found.ok_or_else(|| unknown("account", text, Accounts::ALL.map(Accounts::key)))
        };
        let pairs = |text: &str| match whole_number(text)? {
            pairs @ 1..=MOST_PAIRS => Ok(pairs as u64),
            _ => Err(format!(
                "{text} pairs cannot be replayed. Choose from 1 to {MOST_PAIRS}."
            )),
        };
        let parting = |text: &str| match key(text).as_str() {
            "roots" => Ok(Bands::Shares(Parting::Roots)),
            "loops" => Ok(Bands::Shares(Parting::Loops)),
            "leads" => Ok(Bands::Dominance),
            _ => Err(unknown("way to part it", text, ["roots", "loops", "leads"])),
        };
        let names = section.list("names");
        let luck = section.parse("luck", pairs).unwrap_or(0);
        check_keys(section);
        let scope = Scope {
            section,
            city,
            has_branch: other.is_some() || section.has("slider"),
            has_luck: luck > 0,
        };
        let narration = |name| Narration::read(scope, name, section.text(name).unwrap_or_default());
        let heading = narration("title");
        let changed = slider.as_ref().map_or("With the change", |it| &it.noun);
        Step {
            origin: section.origin.clone(),
            city: city.clone(),
            title: heading.without_figures(),
            heading,
            narrations: ["say", "then"].map(narration),
            plan: OnceLock::new(),
            accounts: section
                .parse("accounts", accounts)
                .unwrap_or(Accounts::Actual),
            reveal: read_reveal(scope, drawn, variables.first().map(|&first| city[first].of)),
            why: section.parse("why", parting),
            plays: section.flag("play"),
            joins: section.flag("arrows"),
            sketch: section
                .parse("sketch", |text| day(city, text))
                .map(|day| day.start),
            names: [(0, "As it went"), (1, changed)]
                .map(|(at, usual)| names.get(at).unwrap_or(&usual).to_string()),
            terms: [own].into_iter().chain(other).collect(),
            days: ["days", "time"]
                .into_iter()
                .find_map(|name| section.parse(name, |text| days(city, text))),
            variables,
            drawn,
            slider,
            luck,
        }
    }
}

/// A key that could do nothing is refused, since its author expects something of it.
fn check_keys(section: &Section) {
    const BRANCHES: &[&str] = &["against", "cut", "drop", "change", "add"];
    const SECOND_TERMS: &[&str] = &["against", "cut", "drop", "change", "add", "slider"];
    let needs: [(&str, &[&str]); 17] = [
        ("slider", &["show"]),
        ("slider", &["positions"]),
        ("positions", &["slider"]),
        ("why", &["show"]),
        ("reveal", &["loop"]),
        ("play", &["loop", "page", "arrows"]),
        ("arrows", &["show"]),
        ("sketch", &["show"]),
        ("cut", &["show"]),
        ("luck", &["show"]),
        ("accounts", &["show"]),
        ("luck", BRANCHES),
        ("names", SECOND_TERMS),
        ("add", &["to"]),
        ("change", &["to", "on"]),
        ("to", &["add", "change", "slider"]),
        ("on", &["add", "change", "cut", "slider"]),
    ];
    for (name, any) in needs
        .into_iter()
        .filter(|(name, any)| section.has(name) && !any.iter().any(|key| section.has(key)))
    {
        let wanted = crate::model::words::listed(any.iter().map(|key| format!("\"{key}\"")), "or");
        section.refuse(
            name,
            format!("\"{name}\" needs {wanted} in the same step. Add that, or take this out."),
        );
    }
    for rivals in [
        SECOND_TERMS,
        &["slider", "why"],
        &["loop", "page", "arrows"],
        &["luck", "sketch", "why"],
        &["days", "time"],
    ] {
        if let [first, second, ..] = rivals
            .iter()
            .filter(|name| section.has(name))
            .collect::<Vec<_>>()[..]
        {
            section.refuse(
                second,
                format!("one step cannot have both \"{first}\" and \"{second}\". Make it two."),
            );
        }
    }
    if section.list("show").len() > MOST_CHARTS {
        section.refuse(
            "show",
            format!("a step has room for {MOST_CHARTS} charts. Move the rest to another."),
        );
    }
}

fn read_drawn(section: &Section, city: &City) -> Option<Drawn> {
    let page = |name: &str| {
        let found = city.page_ids().find(|&id| city[id].name.key() == key(name));
        found.ok_or_else(|| {
            unknown(
                "page",
                name,
                city.pages().iter().map(|page| page.name.as_str()),
            )
        })
    };
    let one_loop = section.parse("loop", |name| {
        city.find_loop(name).map_err(|error| error.to_string())
    });
    one_loop
        .map(Drawn::Loop)
        .or(section.parse("page", page).map(Drawn::Page))
}

fn read_change(
    section: &Section,
    city: &City,
    save: &Save,
    asked: Option<VariableId>,
) -> Option<Change> {
    // A slider reads these keys in its own way.
    if section.has("slider") {
        return None;
    }
    let (to, on) = (
        section.parse("to", |text| number(text, false)),
        section
            .parse("on", |text| day(city, text))
            .map(|day| day.start),
    );
    let numbered = |text: &str| {
        let number = usize::try_from(whole_number(text)?).unwrap_or(0);
        let made = save
            .decisions
            .get(number.wrapping_sub(1))
            .map(|made| (number, made.clone()));
        made.ok_or(format!(
            "there is no decision {text}. The save has {}, counted from 1.",
            save.decisions.len()
        ))
    };
    if let Some((number, mut made)) = section.parse("change", numbered) {
        (made.value, made.hour) = (to.unwrap_or(made.value), on.unwrap_or(made.hour));
        return Some(Change::Replace(number, made));
    }
    if let Some(lever) = section.parse("add", |title| titled(city, title)) {
        let decision = Decision::new(
            on.unwrap_or_default(),
            city.box_name(lever),
            city.place_of(lever),
            to?,
        );
        return Some(Change::Add(decision));
    }
    if let Some(id) = section.parse("cut", |name| {
        city.find_loop(name).map_err(|error| error.to_string())
    }) {
        return Some(Change::Cut(Cut::new(
            on.unwrap_or_default(),
            city[id].name.as_str(),
            city.box_name(asked?),
        )));
    }
    section
        .parse("drop", numbered)
        .map(|(number, _)| Change::Drop(number))
}

/// From `first`, if that is on the loop. With no sentences given, each arrow says what its sign and
/// its wait do.
fn read_reveal(scope: Scope, drawn: Option<Drawn>, first: Option<BoxId>) -> Vec<Revealed> {
    let Scope { section, city, .. } = scope;
    let written = section.list("reveal");
    let is_plain = if let [only] = written[..] {
        flag(only)
    } else {
        None
    };
    let Some(Drawn::Loop(id)) = drawn.filter(|_| is_plain != Some(false) && !written.is_empty())
    else {
        return vec![];
    };
    let mut boxes = city[id].boxes.clone();
    boxes.rotate_left(
        city[id]
            .boxes
            .iter()
            .position(|&each| Some(each) == first)
            .unwrap_or(0),
    );
    if is_plain.is_none() && written.len() != boxes.len() {
        let message = format!(
            "this loop has {} arrows. Give a sentence for each, or write reveal = true",
            boxes.len()
        );
        section.refuse("reveal", message);
    }
    let arrow = |at: usize| {
        let arrow = city[id]
            .arrows
            .iter()
            .map(|&each| &city[each])
            .find(|arrow| arrow.cause == boxes[at])?;
        let hours = arrow.wait.hours() as i32;
        let wait = if hours == 0 {
            String::new()
        } else {
            format!(", after a wait of {}", city.calendar().length(hours))
        };
        let more = if arrow.opposite { "less" } else { "more" };
        let plain = format!(
            "More {} means {more} {}{wait}.",
            city[arrow.cause].name, city[arrow.effect].name
        );
        let given = written.get(at).filter(|_| is_plain.is_none());
        Some(Revealed {
            ends: [arrow.cause, arrow.effect],
            narration: match given.filter(|given| !given.is_empty()) {
                Some(given) => Narration::read(scope, "reveal", given),
                None => Narration::plain(plain),
            },
        })
    };
    (0..boxes.len()).filter_map(arrow).collect()
}
