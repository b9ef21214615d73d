//! News in words. It is written from the Palace's account and the city's texts, and is never handed
//! a term.

use crate::model::City;
use crate::sim::{Heard, Inquiry, News};

/// A piece of news as it reads.
pub struct NewsText {
    pub text: String,
    /// Who brought it, or what lies behind it.
    pub detail: String,
}

pub fn news_in_words(city: &City, news: &News) -> NewsText {
    let title = city.label(news.variable());
    let (text, detail) = match news {
        News::Report(heard) => (format!("{title}."), provenance(city, heard)),
        News::Finding(heard) => (finding(city, heard), contradiction(city, heard)),
        News::Finished(_) => (format!("{title} is finished."), String::new()),
        News::Headline(headline) => {
            let (rule, place) = (
                &city.rules().headlines[headline.rule],
                city[headline.variable].place,
            );
            let story = headline
                .story
                .map(|id| city.story(id, place))
                .unwrap_or_default();
            (
                city.filled_in(&rule.texts[headline.text], place, rule.usual_loop),
                story,
            )
        }
    };
    NewsText { text, detail }
}

fn provenance(city: &City, heard: &Heard) -> String {
    let Some(source) = heard.belief.source.map(|id| &city[id]) else {
        return String::new();
    };
    match heard.belief.suspected {
        Some(frame) => {
            let right = (source.reliability * 10.0).round();
            format!(
                "From {}, who suspects {}, and is right {right} times in 10.",
                source.name, city[frame].name
            )
        }
        None => format!("From {}.", source.name),
    }
}

fn finding(city: &City, heard: &Heard) -> String {
    let subject = format!("The inquiry into “{}”", city.title(heard.variable));
    let frame = heard
        .belief
        .frame
        .map_or("the cause", |frame| city[frame].name.as_str());
    match heard.belief.inquiry {
        Some(Inquiry::Found {
            cause: Some(cause), ..
        }) => format!("{subject} finds {frame}: {}.", city[cause].name),
        Some(Inquiry::Found { cause: None, .. }) => {
            format!("{subject} finds {frame}, and nobody at fault.")
        }
        _ => format!("{subject} finds nothing."),
    }
}

fn contradiction(city: &City, heard: &Heard) -> String {
    let statement = heard
        .belief
        .statement
        .filter(|_| heard.belief.is_contradicted());
    statement
        .map(|said| {
            format!(
                "The Palace had said that it was {}.",
                city[said.claims].name
            )
        })
        .unwrap_or_default()
}
