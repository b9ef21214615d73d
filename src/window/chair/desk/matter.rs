//! The right of the desk: the matter in hand, the loop behind it, and what can be done about it.

use iced::widget::{Column, column, container, row, text};
use iced::{Center, Element, Fill};
use oblong::chair::{Matter, loop_about};
use oblong::model::words::{capitalised, figure};
use oblong::model::{Kind, Sets, VariableId, length_in_words};
use oblong::present::diagram::{drawn_for, variable_of};
use oblong::present::sentences::{
    Wording, bearing_in_words, danger_in_words, figure_and_age, heard_in_words, how_it_is_checked,
    move_in_words, terms_of,
};
use oblong::sim::News;

use super::{Desk, Message, Request};
use crate::window::widget::{
    across, bold, caption, flag, heading, link, muted, plain, scrolled, small, toggle, voice,
};

type Lines<'a> = Column<'a, Message>;

pub fn view(desk: &Desk) -> Element<'_, Message> {
    let body = match desk.matter {
        _ if desk.lists_every_remedy => every_remedy(desk),
        Some(matter) => about(desk, matter),
        None => first_morning(desk),
    };
    let refused = desk
        .refused
        .as_ref()
        .map(|why| container(flag(format!("▲ {}", capitalised(why)))).padding([4, 14]));
    column![
        scrolled(body.spacing(8).padding([10, 14])).height(Fill),
        refused,
        across(),
        footer(desk)
    ]
    .into()
}

fn footer(desk: &Desk) -> Element<'_, Message> {
    let leaving = desk
        .briefing
        .offers
        .iter()
        .find(|offer| desk.city.ends_the_term(offer.lever));
    let every = link(if desk.lists_every_remedy {
        "← Back"
    } else {
        "Every remedy"
    })
    .on_press(Message::ToggleEveryRemedy);
    let footer = match leaving {
        Some(offer) if desk.is_retiring => row![
            text("It cannot be undone.").width(Fill),
            plain("Stay").on_press(Message::Retiring(false)),
            toggle("Retire now", true)
                .on_press(Message::Ask(Request::Decide(offer.lever, offer.value))),
        ],
        _ => row![
            container(every).width(Fill),
            leaving.map(|_| link("Retire…").on_press(Message::Retiring(true)))
        ],
    };
    footer
        .spacing(8)
        .padding([0, 14])
        .height(40)
        .align_y(Center)
        .into()
}

fn first_morning(desk: &Desk) -> Lines<'_> {
    let city = &desk.city;
    let dangers = city
        .variables()
        .filter(|&each| !city.box_of(each).is_lever())
        .filter_map(|each| danger_in_words(city, each));
    let dangers: Vec<Element<'_, Message>> = dangers.map(|words| text(words).into()).collect();
    let step =
        |number: &'static str, words: &'static str| row![bold(number).width(16), text(words)];
    column![
        heading("The chair is yours", 26.0),
        voice(format!(
            "Your term runs for {}. You know only what you are told, and some streets tell you less than others.",
            length_in_words(city.whole_span().end.0)
        )),
        step(
            "1",
            "Start the clock above, or press 1, 2 or 3. It slows by itself when news comes, and Space pauses it."
        ),
        step("2", "Click any report or figure. What you can do about it appears here."),
        step("3", "At the end you will see what really happened."),
        (!dangers.is_empty()).then(|| caption("What would end it sooner")),
    ]
    .extend(dangers)
}

fn about(desk: &Desk, matter: Matter) -> Lines<'_> {
    let (city, variable) = (&desk.city, matter.variable);
    let (value, age) = figure_and_age(&desk.briefing.known, variable, Wording::Full);
    let latest = desk
        .briefing
        .known
        .heard()
        .iter()
        .rfind(|each| each.variable == variable);
    let state = match (
        desk.briefing.report(matter).or(latest),
        city.box_of(variable).kind,
    ) {
        (Some(heard), _) => heard_in_words(&desk.city, desk.briefing.known.hour(), heard),
        (None, Kind::Event) => "There has been no word of it.".to_owned(),
        (None, _) if desk.briefing.known.reading(variable).is_none() => {
            how_it_is_checked(city, variable)
        }
        (None, _) => format!(
            "{} Reported at {value} ({age}). {}",
            city.box_of(variable).about,
            danger_in_words(city, variable).unwrap_or_default()
        ),
    };
    // The story that the Times told of it, if it has told one.
    let news = desk.briefing.known.news().into_iter().rev();
    let headlines = news.filter_map(|(_, news)| {
        if let News::Headline(each) = news {
            Some(each)
        } else {
            None
        }
    });
    let told = headlines
        .into_iter()
        .find(|each| each.variable == variable)
        .and_then(|each| each.story);
    let behind = told.or(loop_about(city, variable)).map(|id| {
        let name = link(format!("{} ›", city.loops_label(&[id])))
            .on_press_maybe(drawn_for(city, Some(id), city[variable].of).map(Message::Draw));
        column![name, voice(city.story(id, city[variable].place))].spacing(2)
    });
    let own = city
        .box_of(variable)
        .is_lever()
        .then(|| remedy(desk, variable, ""));
    // A matter for the whole city may be remedied in any district, so that is the Patrician's
    // choice.
    let district_of = |each: VariableId| city.district_of(each);
    let is_placed_by_choice =
        |lever| district_of(variable).is_none() && district_of(lever) == Some(city[lever].place);
    let placed = |lever: VariableId| {
        variable_of(city, city[lever].of, desk.district).filter(|_| is_placed_by_choice(lever))
    };
    let bearings = desk.bearings.iter().filter(|_| own.is_none());
    let has_choice = bearings
        .clone()
        .any(|bearing| is_placed_by_choice(bearing.lever));
    let remedies = bearings.map(|each| {
        remedy(
            desk,
            placed(each.lever).unwrap_or(each.lever),
            &bearing_in_words(city, *each),
        )
    });
    let remedies: Vec<Element<'_, Message>> = remedies.collect();
    let none = (own.is_none() && remedies.is_empty())
        .then(|| muted("Nothing of yours bears closely on it."));
    let is_down = city.is_failure(variable) && latest.is_some_and(|heard| heard.mended.is_none());
    let waiting = (is_down
        && !desk
            .bearings
            .iter()
            .any(|each| each.way.is_some_and(|way| way.sets == Some(Sets::Mending))))
    .then(|| muted("Nothing of yours will speed this repair."));
    let title = row![
        heading(city.label(variable), 22.0).width(Fill),
        link("×").on_press(Message::Attend(None))
    ];
    let offer = row![
        caption("What you can do").width(Fill),
        desk.district_chooser().filter(|_| has_choice)
    ];
    column![
        title,
        own.is_none().then(|| text(state)),
        behind,
        offer.align_y(Center),
        own,
        none.or(waiting)
    ]
    .extend(remedies)
}

fn every_remedy(desk: &Desk) -> Lines<'_> {
    let city = &desk.city;
    let is_here = |lever: &VariableId| {
        city.district_of(*lever)
            .is_none_or(|district| Some(district) == desk.district)
    };
    let levers = city
        .variables()
        .filter(|&each| city.box_of(each).is_lever() && !city.ends_the_term(each))
        .filter(is_here);
    let title = row![
        heading("Every remedy", 22.0).width(Fill),
        desk.district_chooser()
    ];
    column![title.align_y(Center)].extend(levers.map(|lever| remedy(desk, lever, "")))
}

fn remedy<'a>(desk: &'a Desk, lever: VariableId, bearing: &str) -> Element<'a, Message> {
    let city = &desk.city;
    let buttons = desk.briefing.offers_for(lever).map(|offer| {
        let decide = offer
            .refusal
            .is_none()
            .then_some(Message::Ask(Request::Decide(lever, offer.value)));
        plain(move_in_words(offer.kind))
            .padding([3, 9])
            .on_press_maybe(decide)
            .into()
    });
    let refusal = desk
        .briefing
        .offers_for(lever)
        .find_map(|offer| offer.refusal.as_ref());
    let level = desk
        .briefing
        .known
        .lever(lever)
        .and_then(|set| set.level)
        .filter(|&level| level != city[lever].start);
    let title = match level {
        Some(_) if desk.briefing.is_all_or_nothing(lever) => {
            format!("✓ {}", city.label(lever))
        }
        Some(level) => format!("{}, at {}", city.label(lever), figure(level)),
        None => city.label(lever),
    };
    column![
        across(),
        row![bold(title).width(Fill)]
            .extend(buttons)
            .spacing(4)
            .align_y(Center),
        text(
            format!("{bearing} {}", city.box_of(lever).about)
                .trim_start()
                .to_owned()
        )
        .size(12.5),
        small(terms_of(city, lever)),
        refusal.map(|why| flag(format!("▲ Not now: {why}"))),
    ]
    .spacing(3)
    .into()
}
