//! The left of the desk: what is in hand, and the reports and headlines that have come in.

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill, Padding};
use oblong::chair::Matter;
use oblong::model::words::figure;
use oblong::model::{DAY, Hour, VariableId, length_in_words};
use oblong::present::sentences::{NewsText, news_in_words};
use oblong::sim::News;

use super::{Desk, Message, Request, attend};
use crate::window::widget::{
    across, bold, flag, heading, item, link, muted, over, scrolled, small,
};

const MOST_NEWS: usize = 40;

pub fn view(desk: &Desk) -> Element<'_, Message> {
    let (known, city) = (&desk.briefing.known, &desk.city);
    let is_set = |variable: &VariableId| {
        known.lever(*variable).is_some_and(|lever| {
            lever
                .level
                .is_some_and(|level| level != city[*variable].start)
        })
    };
    // In the order decided, so that a new one moves no other from under the mouse.
    let mut levers: Vec<VariableId> = city.variables().filter(is_set).collect();
    levers.sort_by_key(|&lever| {
        known
            .lever(lever)
            .and_then(|set| set.in_hand.map(|each| each.0).or(set.moved))
    });
    let in_hand: Vec<Element<'_, Message>> = levers
        .into_iter()
        .map(|lever| in_hand(desk, lever))
        .collect();
    let title = match city.attention().is_finite() {
        true => format!(
            "In hand · {} of {} attention free",
            known.free_attention(),
            city.attention()
        ),
        false => "In hand".to_owned(),
    };
    let nothing = |words| container(muted(words)).padding([2, 8]);
    let idle = in_hand.is_empty().then(|| nothing("Nothing."));
    // What the last Patrician left unmended comes before any news of this term.
    let inherited = known
        .heard()
        .iter()
        .filter(|each| each.noticed < Hour(0) && each.mended.is_none());
    let mut news: Vec<(Hour, News)> = inherited
        .map(|&each| (each.noticed, News::Report(each)))
        .chain(known.news())
        .collect();
    // What is still going on does not sink under what has come in since.
    news.sort_by_key(|(hour, news)| {
        matches!(news, News::Report(heard) if heard.mended.is_none()) || known.hour() - *hour <= DAY
    });
    let quiet = news.is_empty().then(|| {
        nothing("Nothing has come in yet, which is not to say that nothing has happened.")
    });
    let pieces = news
        .iter()
        .rev()
        .take(MOST_NEWS)
        .map(|(hour, news)| piece(desk, *hour, news));
    column![
        over(&title),
        container(scrolled(column![idle].extend(in_hand)))
            .max_height(desk.window.height * 0.3)
            .padding(Padding::ZERO.bottom(6)),
        across(),
        over("Reports, and the Times"),
        scrolled(column![quiet].extend(pieces).spacing(2)).height(Fill),
    ]
    .padding([0, 4])
    .into()
}

fn in_hand(desk: &Desk, lever: VariableId) -> Element<'_, Message> {
    let (known, city) = (&desk.briefing.known, &desk.city);
    let set = known.lever(lever);
    let hours = city.hours_in_hand(lever);
    let state = match set.and_then(|set| set.in_hand) {
        Some((since, _)) if hours > 0 => {
            format!("{} to go", length_in_words(since + hours - known.hour()))
        }
        _ if desk.briefing.is_all_or_nothing(lever) => "Until you stop it".to_owned(),
        _ => format!(
            "At {}, until changed",
            figure(set.and_then(|set| set.level).unwrap_or(1.0))
        ),
    };
    let what = item(column![text(city.label(lever)), small(state)], false)
        .padding([1, 8])
        .on_press(attend(lever));
    let stop = link("Stop").on_press(Message::Ask(Request::Decide(lever, city[lever].start)));
    row![what, stop]
        .align_y(Center)
        .padding(Padding::ZERO.right(6))
        .into()
}

fn piece<'a>(desk: &'a Desk, hour: Hour, news: &News) -> Element<'a, Message> {
    let (
        NewsText {
            text: words,
            detail,
        },
        matter,
    ) = (news_in_words(&desk.city, news), Matter::of(news));
    let is_new = desk.briefing.known.hour() - hour <= DAY;
    let when = row![is_new.then(|| flag("● New")), small(hour.date())].spacing(6);
    let content = match news {
        News::Headline(_) => column![when, heading(words, 18.0)],
        News::Report(heard) if heard.mended.is_none() => {
            column![when, bold(words), small(detail), flag("▲ Still going on")]
        }
        _ => column![
            when,
            text(words),
            (!detail.is_empty()).then(|| small(detail))
        ],
    };
    item(content, is_new && desk.matter == Some(matter))
        .on_press(Message::Attend(Some(matter)))
        .into()
}
