//! One occurrence in words: how it was heard of, how long it lasted and what it was put down to.

use crate::analysis::is_never_heard;
use crate::model::words::capitalised;
use crate::model::{City, length_in_words};
use crate::sim::{Inquiry, Occurrence};

/// "heard of after 5 days".
pub fn hearing_in_words(each: &Occurrence) -> String {
    match each.noticed {
        Some(noticed) if noticed == each.began => "heard of at once".to_owned(),
        Some(noticed) => format!("heard of after {}", length_in_words(noticed - each.began)),
        None if is_never_heard(each) => "never heard of".to_owned(),
        None => "not yet heard of".to_owned(),
    }
}

/// "Heard of after 5 days, over after 8 days."
pub fn history_in_words(each: &Occurrence) -> String {
    let over = each
        .mended
        .map(|mended| format!("over after {}", length_in_words(mended - each.began)));
    format!(
        "{}, {}.",
        capitalised(&hearing_in_words(each)),
        over.as_deref().unwrap_or("and still going on")
    )
}

/// What it was blamed on, beside what an inquiry would find. That is one cause, drawn by lot from
/// all that pushed on its odds, so it is never given as the reason. Nothing, in a city that blames
/// nothing.
pub fn blame_in_words(city: &City, each: &Occurrence) -> String {
    let Some(truth) = each.truth.frame else {
        return String::new();
    };
    let cause = each
        .truth
        .cause
        .map(|id| format!(" ({})", city[id].name))
        .unwrap_or_default();
    let finds = if each.belief.is_settled() {
        "found"
    } else {
        "would find"
    };
    let found = format!("A full inquiry {finds} {}{cause}", city[truth].name);
    match each.belief.frame {
        Some(frame) if frame == truth => format!("{found}, and it was put down to that."),
        Some(frame) => format!("{found}, but it was put down to {}.", city[frame].name),
        None => format!("{found}."),
    }
}

/// Who brought word of it and what they took it for, how it was mended, and what the Palace said
/// and found.
pub fn aftermath_in_words(city: &City, each: &Occurrence) -> Vec<String> {
    let belief = &each.belief;
    let source = belief.source.map(|source| match belief.suspected {
        Some(frame) => format!(
            "Word came from {}, who suspected {}.",
            city[source].name, city[frame].name
        ),
        None => format!("Word came from {}.", city[source].name),
    });
    let botch = each
        .truth
        .is_botched
        .then(|| "It was mended badly.".to_owned());
    let statement = belief
        .statement
        .map(|said| format!("The Palace said that it was {}.", city[said.claims].name));
    let inquiry = belief.inquiry.and_then(|inquiry| match inquiry {
        Inquiry::Open => Some("An inquiry is still sitting."),
        Inquiry::Inconclusive { .. } => Some("The inquiry that sat found nothing."),
        Inquiry::Found { .. } => belief
            .is_contradicted()
            .then_some("The inquiry contradicted it."),
    });
    [source, botch, statement, inquiry.map(str::to_owned)]
        .into_iter()
        .flatten()
        .collect()
}
