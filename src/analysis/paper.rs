//! One week of the Times as it was printed, beside what was so.

use std::collections::BTreeSet;

use super::{Evidence, Finding, blame_in_words, hearing_in_words, is_never_heard, news_in_words};
use crate::model::words::{capitalised, figure};
use crate::model::{Hour, Kind, Span, VariableId, WEEK, length_in_words};
use crate::sim::{Heard, News, Occurrence, Term};

#[derive(Debug, Clone, PartialEq)]
pub struct Issue {
    pub week: Span,
    /// Headlines first.
    pub items: Vec<Item>,
    /// Failures that were going on that week, and had not reached the Palace by its end.
    pub missed: Vec<Finding>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub hour: Hour,
    pub is_headline: bool,
    /// As printed.
    pub text: String,
    /// Printed under it.
    pub detail: String,
    /// Of the loop behind a headline.
    pub story: Option<Finding>,
    pub truth: Finding,
    /// Whether the paper was a week late, or its figure or its suspicion was wrong.
    pub is_misleading: bool,
}

/// Each week that had news, with its first headline or else its first report, and whether that is a headline.
pub fn weeks_with_news(term: &Term) -> Vec<(Span, String, bool)> {
    let mut news = term.knowledge().news();
    news.sort_by_key(|(hour, news)| (hour.floor_to(WEEK), !matches!(news, News::Headline(_))));
    let mut weeks = BTreeSet::new();
    let leads = news.into_iter().filter(|(hour, _)| weeks.insert(hour.floor_to(WEEK)));
    leads
        .map(|(hour, news)| {
            (Span::around(hour, WEEK), news_in_words(term.city(), &news).1, matches!(news, News::Headline(_)))
        })
        .collect()
}

/// The issue of the week in which `hour` lies.
pub fn issue(term: &Term, hour: Hour) -> Issue {
    let week = Span::around(hour, WEEK);
    let news = term.knowledge().news().into_iter().filter(|each| week.contains(each.0));
    let mut items: Vec<Item> = news.map(|(hour, news)| item(term, hour, &news)).collect();
    items.sort_by_key(|each| !each.is_headline);
    let is_missed = |each: &&Occurrence| {
        each.began < week.end
            && each.mended.is_none_or(|hour| hour >= week.start)
            && each.noticed.is_none_or(|hour| hour >= week.end)
    };
    let told = |each: &Occurrence| {
        let since = if each.began < week.start { each.began.date() } else { each.began.weekday_name().to_owned() };
        let title = capitalised(&term.city().title(each.variable));
        Evidence::Roll(each.variable, each.began).shows(format!("{title}, since {since}. {}.", hearing_in_words(each)))
    };
    Issue { week, items, missed: term.failures().filter(is_missed).map(told).collect() }
}

fn item(term: &Term, hour: Hour, news: &News) -> Item {
    let (_, text, detail) = news_in_words(term.city(), news);
    let (truth, is_misleading) = match news {
        News::Report(heard) | News::Finding(heard) => behind_report(term, heard, matches!(news, News::Report(_))),
        News::Finished(variable) => (Evidence::Variable(*variable, None).shows("So it was.".to_owned()), false),
        News::Headline(headline) => behind_headline(term, headline.variable, hour),
    };
    let News::Headline(headline) = news else {
        return Item { hour, is_headline: false, text, detail, story: None, truth, is_misleading };
    };
    let story = headline.story.map(|id| Evidence::Loop(id).shows(detail));
    Item {
        hour,
        is_headline: true,
        text,
        detail: standfirst(term, headline.variable, hour),
        story,
        truth,
        is_misleading,
    }
}

/// What the paper had to go on, which is the reported account.
fn standfirst(term: &Term, variable: VariableId, hour: Hour) -> String {
    let (known, title) = (term.replay_from(hour + 1).knowledge(), capitalised(&term.city().title(variable)));
    match (known.heard().iter().rfind(|each| each.variable == variable), known.reading(variable)) {
        (Some(heard), _) if heard.noticed == hour => format!("{title}, the Palace has just been told."),
        (Some(heard), _) => format!("{title}, as the Palace has known for {}.", length_in_words(hour - heard.noticed)),
        (None, Some(reading)) => {
            format!("{title} stands at {} by the latest figures, where 1 is normal.", figure(reading.value))
        }
        (None, None) => String::new(),
    }
}

fn behind_report(term: &Term, heard: &Heard, is_first_word: bool) -> (Finding, bool) {
    let found =
        term.occurrences().iter().find(|each| (each.variable, each.noticed) == (heard.variable, Some(heard.noticed)));
    let each = found.expect("all that is heard of has happened");
    let late = heard.noticed - each.began;
    let began = match late {
        _ if !is_first_word => String::new(),
        0 => "It had only just begun. ".to_owned(),
        _ => format!("It had begun {} before. ", length_in_words(late)),
    };
    let is_wrong = if is_first_word {
        each.belief.suspected.is_some_and(|frame| Some(frame) != each.truth.frame)
    } else {
        each.belief.frame != each.truth.frame
    };
    let words = format!("{began}{}", blame_in_words(term.city(), each)).trim_end().to_owned();
    (Evidence::Roll(each.variable, each.began).shows(words), is_wrong || (is_first_word && late >= WEEK))
}

fn behind_headline(term: &Term, variable: VariableId, hour: Hour) -> (Finding, bool) {
    /// A figure that is out by less than this misleads nobody.
    const OUT_BY: f64 = 0.1;
    let (city, title) = (term.city(), capitalised(&term.city().title(variable)));
    let latest = term
        .occurrences()
        .iter()
        .rfind(|each| each.variable == variable && each.began <= hour && !is_never_heard(each));
    if let Some(each) = latest.filter(|_| city.box_of(variable).kind == Kind::Event) {
        let words =
            format!("{title} had begun {} before. {}", length_in_words(hour - each.began), blame_in_words(city, each));
        return (Evidence::Roll(variable, each.began).shows(words.trim_end().to_owned()), hour - each.began >= WEEK);
    }
    let sample = term.sample(variable, hour + 1);
    let reported = sample.reported.map_or(sample.actual, |reading| reading.value);
    let words = match [sample.actual, reported].map(figure) {
        [actual, reported] if actual == reported => format!("{title} was {actual}, just as the paper had it."),
        [actual, reported] => format!("{title} was {actual}; the paper had {reported}."),
    };
    (
        Evidence::Variable(variable, Some(Span::around(hour, WEEK))).shows(words),
        (sample.actual - reported).abs() >= OUT_BY,
    )
}
