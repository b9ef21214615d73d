//! One week of the Times: each piece as it was printed, and what was so.

use super::finding::{Evidence, Finding, paragraph};
use super::news::{NewsText, news_in_words};
use super::occurrence::{blame_in_words, hearing_in_words};
use super::{Amount, roots_in_words};
use crate::analysis::{Issue, Item, Question, loop_towards_the_line, shares_behind};
use crate::model::words::{capitalised, counted, figure};
use crate::model::{City, Span, WEEK, length_in_words};
use crate::sim::engine::{Headline, Occurrence};
use crate::sim::{News, Term};

pub struct Article {
    pub title: String,
    /// Printed under it.
    pub detail: String,

    pub truth: Finding,
}

pub fn article(city: &City, item: &Item) -> Article {
    let (NewsText { text, detail }, truth) =
        (news_in_words(city, &item.news), truth_behind(city, item));
    // A title has no full stop, and a headline's words are the city's author's, who may have given
    // it one.
    let title = text.trim_end_matches('.').to_owned();
    let detail = if item.news.is_headline() {
        standfirst(city, item)
    } else {
        detail
    };
    Article {
        title,
        detail,
        truth,
    }
}

/// What really lay behind a headline.
#[derive(Debug, Clone)]
pub struct Behind {
    pub roots: Finding,
    /// Of the loop that had the largest part in it, if any had one.
    pub story: Option<Finding>,
}

pub fn behind_in_words(term: &Term, headline: &Headline) -> Option<Behind> {
    let (city, shares) = (term.city(), shares_behind(term, headline)?);
    let roots = roots_in_words(
        &Question::new(term, headline.variable),
        &shares,
        Amount::Mean,
    );
    let story = loop_towards_the_line(city, headline, shares.named_loops()).map(|id| {
        let story = city.story(id, city[headline.variable].place);
        Evidence::Loop(id).shows(paragraph([format!("{}.", city.loops_label(&[id])), story]))
    });
    Some(Behind {
        roots: Evidence::Variable(headline.variable, Some(shares.span)).shows(roots),
        story,
    })
}

/// What the paper had to go on, which is the reported account.
fn standfirst(city: &City, item: &Item) -> String {
    let title = city.label(item.news.variable());
    match (
        item.noticed.map(|noticed| item.hour - noticed),
        item.reading,
    ) {
        (Some(0), _) => format!("{title}, the Palace has just been told."),
        (Some(hours), _) => format!(
            "{title}, as the Palace has known for {}.",
            length_in_words(hours)
        ),
        (None, Some(reading)) => {
            format!(
                "{title} stands at {} by the latest figures, where 1 is normal.",
                figure(reading.value)
            )
        }
        (None, None) => String::new(),
    }
}

fn truth_behind(city: &City, item: &Item) -> Finding {
    let (variable, title) = (item.news.variable(), city.label(item.news.variable()));
    if let Some(each) = &item.occurrence {
        let began = match (item.news, item.hour - each.began) {
            (News::Report(_), 0) => "It had only just begun.".to_owned(),
            (News::Report(_), late) => format!("It had begun {} before.", length_in_words(late)),
            (News::Headline(_), late) => {
                format!("{title} had begun {} before.", length_in_words(late))
            }
            _ => String::new(),
        };
        return Evidence::Roll(variable, each.began)
            .shows(paragraph([began, blame_in_words(city, each)]));
    }
    let Some(sample) = item.sample else {
        return Evidence::Variable(variable, None).shows("So it was.".to_owned());
    };
    let words = match [
        sample.actual,
        sample
            .reported
            .map_or(sample.actual, |reading| reading.value),
    ]
    .map(figure)
    {
        [actual, reported] if actual == reported => {
            format!("{title} was {actual}, just as the paper had it.")
        }
        [actual, reported] => format!("{title} was {actual}; the paper had {reported}."),
    };
    Evidence::Variable(variable, Some(Span::around(item.hour, WEEK))).shows(words)
}

/// A failure that the paper of `week` knew nothing of.
pub fn missed_in_words(city: &City, week: Span, each: &Occurrence) -> Finding {
    let since = if each.began < week.start {
        each.began.date()
    } else {
        each.began.weekday_name().to_owned()
    };
    let (title, heard) = (
        city.label(each.variable),
        capitalised(&hearing_in_words(each)),
    );
    Evidence::Roll(each.variable, each.began).shows(format!("{title}, since {since}. {heard}."))
}

pub fn issue_in_words(issue: &Issue) -> String {
    let misleading = issue
        .items
        .iter()
        .filter(|each| each.is_misleading())
        .count();
    let printed = match (issue.items.len(), misleading) {
        (0, _) => "The paper had no news that week.".to_owned(),
        (count, 0) => format!(
            "The paper ran {} that week, and misled nobody.",
            counted(count, "piece")
        ),
        (1, _) => "The paper ran 1 piece that week, and it was late or wrong.".to_owned(),
        (count, _) => {
            format!("The paper ran {count} pieces that week, {misleading} of them late or wrong.")
        }
    };
    match issue.missed.len() {
        0 => printed,
        count => format!(
            "{printed} It knew nothing of {} then going on.",
            counted(count, "failure")
        ),
    }
}
