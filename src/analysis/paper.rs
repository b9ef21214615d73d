//! One week of the Times as it was printed, beside what was so.

use super::unheard::is_never_heard;
use crate::model::{Hour, Span, WEEK};
use crate::sim::engine::Occurrence;
use crate::sim::{News, Reading, Sample, Term};

/// A figure that is out by less than this misleads nobody.
const OUT_BY: f64 = 0.1;

#[derive(Debug, Clone, PartialEq)]
pub struct Issue {
    pub week: Span,
    /// Headlines first.
    pub items: Vec<Item>,
    /// Failures that were going on that week, and had not reached the Palace by its end.
    pub missed: Vec<Occurrence>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub hour: Hour,
    pub news: News,
    /// For a headline: when the Palace last had word of its event, and its reading of its variable.
    pub noticed: Option<Hour>,
    pub reading: Option<Reading>,
    /// The occurrence that it told of, if it told of one.
    pub occurrence: Option<Occurrence>,
    /// For any other headline: its variable in both accounts.
    pub sample: Option<Sample>,
}

impl Item {
    /// Whether the paper was a week late, or its figure or its suspicion was wrong.
    pub fn is_misleading(&self) -> bool {
        let Some(each) = &self.occurrence else {
            let error = self.sample.and_then(|sample| Some(sample.actual - sample.reported?.value));
            return error.is_some_and(|error| error.abs() >= OUT_BY);
        };
        let is_late = self.hour - each.began >= WEEK;
        match self.news {
            News::Report(_) => is_late || each.belief.suspected.is_some_and(|frame| Some(frame) != each.truth.frame),
            News::Finding(_) => each.belief.frame != each.truth.frame,
            News::Headline(_) | News::Finished(_) => is_late,
        }
    }
}

/// Each week that had news, with its first headline or else its first report.
pub fn weeks_with_news(term: &Term) -> Vec<(Span, News)> {
    let mut news = term.knowledge().news();
    news.sort_by_key(|(hour, news)| (hour.floor_to(WEEK), !news.is_headline()));
    news.dedup_by_key(|(hour, _)| hour.floor_to(WEEK));
    news.into_iter().map(|(hour, news)| (Span::around(hour, WEEK), news)).collect()
}

/// The issue of the week in which `hour` lies.
pub fn issue(term: &Term, hour: Hour) -> Issue {
    let week = Span::around(hour, WEEK);
    let news = term.knowledge().news().into_iter().filter(|(hour, _)| week.contains(*hour));
    let mut items: Vec<Item> = news.map(|(hour, news)| item(term, hour, news)).collect();
    items.sort_by_key(|each| !each.news.is_headline());
    let is_missed = |each: &Occurrence| {
        each.began < week.end
            && each.mended.is_none_or(|hour| hour >= week.start)
            && each.noticed.is_none_or(|hour| hour >= week.end)
    };
    Issue { week, items, missed: term.failures().copied().filter(is_missed).collect() }
}

fn item(term: &Term, hour: Hour, news: News) -> Item {
    let variable = news.variable();
    let mut own = term.occurrences().iter().copied().filter(|each| each.variable == variable);
    let mut item = Item { hour, news, noticed: None, reading: None, occurrence: None, sample: None };
    match news {
        News::Report(heard) | News::Finding(heard) => {
            item.occurrence = own.find(|each| each.noticed == Some(heard.noticed))
        }
        News::Finished(_) => {}
        News::Headline(_) => {
            let known = term.replay_from(hour + 1).knowledge();
            item.noticed = known.heard().iter().rfind(|each| each.variable == variable).map(|heard| heard.noticed);
            item.reading = known.reading(variable);
            item.occurrence = own.rfind(|each| each.began <= hour && !is_never_heard(each));
            item.sample = item.occurrence.is_none().then(|| term.sample(variable, hour + 1));
        }
    }
    item
}
