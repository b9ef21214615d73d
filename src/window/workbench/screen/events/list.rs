//! The table of occurrences and near misses: what is in it, in what order, and how a row reads.

use iced::widget::{column, container, row, text};
use iced::{Element, FillPortion};
use oblong::analysis::{Roll, is_heard_late, is_never_heard};
use oblong::model::words::{capitalised, figure};
use oblong::model::{BoxId, Hour, Span, VariableId, length_in_words};
use oblong::present::figure::{BODY, Color, Pen, SMALL};
use oblong::present::sentences::chance_in_words;
use oblong::sim::{Occurrence, Term};

use super::Message;
use crate::window::widget::{link, small, tinted};
use crate::window::workbench::screen::Action;
use crate::window::workbench::workspace::{EventFilter, Location, View, Workspace};

#[derive(Debug, Clone, Copy)]
pub struct Listed {
    pub roll: Roll,
    /// None for a near miss.
    pub occurrence: Option<Occurrence>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Column {
    #[default]
    Began,
    Heard,
    Lasted,
    Blame,
    Odds,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Order {
    column: Column,
    is_reversed: bool,
}

/// Each with its heading and its share of the width.
const COLUMNS: [(Column, &str, u16); 5] = [
    (Column::Began, "What and when", 35),
    (Column::Heard, "Heard of", 22),
    (Column::Lasted, "Lasted", 10),
    (Column::Blame, "Put down to", 18),
    (Column::Odds, "That month", 15),
];

impl Order {
    /// The same column again turns the order round.
    pub fn by(self, column: Column) -> Order {
        Order { column, is_reversed: column == self.column && !self.is_reversed }
    }
}

pub fn build(term: &Term, span: Span, kind: Option<BoxId>, filter: EventFilter, order: Order) -> Vec<Listed> {
    let city = term.city();
    let is_wanted = |roll: &Roll| {
        span.contains(roll.hour) && kind.map_or(city.is_failure(roll.variable), |id| city[roll.variable].of == id)
    };
    let listed = Roll::all(term).into_iter().filter(is_wanted).map(|roll| {
        let from = term.occurrences().partition_point(|each| each.began < roll.hour);
        let same_hour = term.occurrences()[from..].iter().take_while(|each| each.began == roll.hour);
        Listed { roll, occurrence: same_hour.copied().find(|each| each.variable == roll.variable) }
    });
    let passes = |each: &Listed| match filter {
        EventFilter::All => true,
        EventFilter::Unheard => each.occurrence.is_some_and(|each| is_never_heard(&each) || is_heard_late(term, &each)),
        EventFilter::LongShots => each.roll.is_long_shot(),
        EventFilter::NearMisses => each.occurrence.is_none(),
    };
    let mut listed: Vec<Listed> = listed.filter(passes).collect();
    // The most remarkable come first: the earliest, the latest heard, the longest, the wrongly blamed, the least likely.
    let key = |each: &Listed| match (order.column, each.occurrence) {
        (Column::Began, _) => f64::from(each.roll.hour.0),
        (Column::Odds, _) => each.roll.odds,
        (_, None) => f64::INFINITY,
        (Column::Heard, Some(each)) => -each.noticed.map_or(f64::MAX, |hour| f64::from(hour - each.began)),
        (Column::Lasted, Some(each)) => -f64::from(each.mended.unwrap_or(term.hour()) - each.began),
        (Column::Blame, Some(each)) => each
            .belief
            .frame
            .map_or(f64::MAX, |frame| -city[frame].cost - 100.0 * f64::from(Some(frame) != each.truth.frame)),
    };
    listed.sort_by(|a, b| key(a).total_cmp(&key(b)));
    if order.is_reversed {
        listed.reverse();
    }
    listed
}

pub fn headings<'a>(order: Order) -> Element<'a, Message> {
    let heading = |(column, name, share): (Column, &str, u16)| {
        let mark = if order.column != column {
            ""
        } else if order.is_reversed {
            " ↑"
        } else {
            " ↓"
        };
        container(link(format!("{name}{mark}")).on_press(Message::SortBy(column))).width(FillPortion(share)).into()
    };
    row(COLUMNS.map(heading)).padding(iced::Padding::from([4, 8]).right(16)).into()
}

impl Listed {
    pub fn identity(&self) -> (VariableId, Hour) {
        (self.roll.variable, self.roll.hour)
    }

    pub fn choose(&self, workspace: &Workspace) -> Action {
        let location = Location { roll: Some(self.identity()), ..workspace.selection.location };
        Action::Several(vec![Action::Visit(location), Action::View(View::RestCursor(self.roll.hour))])
    }

    /// For each column, its two lines. A line that begins with a mark is exceptional.
    fn cells(&self, term: &Term) -> [[String; 2]; 5] {
        let (city, roll) = (term.city(), &self.roll);
        let what = [capitalised(&city.title(roll.variable)), roll.hour.date()];
        let odds = [
            chance_in_words(roll.chance_that_month()).replace("about ", ""),
            if roll.is_long_shot() {
                "★ Long shot".to_owned()
            } else {
                format!("{} × normal", figure(roll.odds / roll.normal))
            },
        ];
        let Some(each) = &self.occurrence else {
            return [
                what,
                ["○ Near miss".to_owned(), "it never happened".to_owned()],
                Default::default(),
                Default::default(),
                odds,
            ];
        };
        let heard = match each.noticed.map(|hour| hour - each.began) {
            Some(0) => "At once".to_owned(),
            Some(hours) if is_heard_late(term, each) => format!("▲ After {}", length_in_words(hours)),
            Some(hours) => format!("After {}", length_in_words(hours)),
            None if is_never_heard(each) => "▲ Never".to_owned(),
            None => "Not yet".to_owned(),
        };
        let lasted = [
            each.mended.map_or("Going on".to_owned(), |hour| length_in_words(hour - each.began)),
            if each.truth.is_botched { "botched" } else { "" }.to_owned(),
        ];
        let truth = each.truth.frame.map(|frame| {
            if each.belief.frame == Some(frame) { "rightly".to_owned() } else { format!("was {}", city[frame].name) }
        });
        let blame = each.belief.frame.map_or("Nothing".to_owned(), |frame| capitalised(city[frame].name.as_str()));
        let source = each.belief.source.map(|id| city[id].name.to_string());
        [what, [heard, source.unwrap_or_default()], lasted, [blame, truth.unwrap_or_default()], odds]
    }

    pub fn view<'a>(&self, term: &Term, width: f32) -> Element<'a, Message> {
        let cell = |([upper, lower], (_, _, share)): ([String; 2], (Column, &str, u16))| {
            let line = |words: String, size: f32| {
                let room = (width - 40.0) * f32::from(share) / 100.0 - 6.0;
                let fitted = Pen { size, ..Pen::small(Color::BLACK) }.fitted(&words, room);
                let line = match words.starts_with(['▲', '★', '○']) {
                    true => tinted(fitted, |palette| palette.alarm),
                    false if size == SMALL => small(fitted),
                    false => text(fitted),
                };
                line.size(size).wrapping(text::Wrapping::None)
            };
            column![line(upper, BODY), line(lower, SMALL)].width(FillPortion(share)).into()
        };
        row(self.cells(term).into_iter().zip(COLUMNS).map(cell)).into()
    }
}
