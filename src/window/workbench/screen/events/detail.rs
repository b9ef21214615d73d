//! One occurrence or near miss: whether it was luck, what made its odds, and what came of it.

use iced::widget::{column, container, row, text};
use iced::{Element, Fill};
use oblong::analysis::Roll;
use oblong::model::words::{capitalised, figure, signed};
use oblong::model::{Span, VariableId};
use oblong::present::sentences::{
    Evidence, aftermath_in_words, blame_in_words, closeness_in_words, history_in_words, odds_in_words,
};
use oblong::sim::Term;

use crate::window::widget::{across, bold, caption, heading, link, muted, scrolled, small};
use crate::window::workbench::screen::Action;

pub struct Detail {
    pub listed: Roll,
    pushes: Vec<(VariableId, f64)>,
}

impl Detail {
    pub fn new(term: &Term, listed: &Roll) -> Detail {
        Detail { listed: *listed, pushes: listed.pushes(term) }
    }

    pub fn view<'a>(&'a self, term: &'a Term) -> Element<'a, Action> {
        let (city, roll, occurrence) = (term.city(), &self.listed, self.listed.occurrence);
        let verdict = occurrence.map_or("It nearly happened.".to_owned(), |each| blame_in_words(city, &each));
        let amount = |label: Element<'a, Action>, amount: iced::widget::Text<'a>| {
            row![container(label).width(Fill), amount].into()
        };
        let that_day = Some(Span::new(roll.hour, roll.hour + 1));
        let pushes = self.pushes.iter().map(|&(cause, push)| {
            let name =
                link(capitalised(city.box_name(cause))).on_press(Action::Go(Evidence::Variable(cause, that_day)));
            amount(name.into(), text(signed(push)))
        });
        let odds = column![caption("What made the odds"), amount(muted("In a normal city").into(), text(figure(1.0)))]
            .extend(pushes)
            .extend([across(), amount(bold("Times the normal").into(), bold(figure(roll.odds / roll.normal)))]);
        let afterwards = occurrence.map(|each| {
            let told = [history_in_words(&each)].into_iter().chain(aftermath_in_words(city, &each));
            column![caption("What came of it"), text(told.collect::<Vec<_>>().join(" "))].spacing(3)
        });
        let lasted = Span::new(roll.hour, occurrence.and_then(|each| each.mended).unwrap_or(roll.hour) + 1);
        let heard = occurrence.and_then(|each| each.noticed).unwrap_or(roll.hour);
        let links = row![
            link("Its timeline").on_press(Action::Go(Evidence::Variable(roll.variable, Some(lasted)))),
            (heard.0 >= 0).then(|| link("That week’s Times").on_press(Action::Go(Evidence::Paper(heard)))),
        ];
        let content = column![
            column![
                heading(city.label(roll.variable), 21.0),
                small(format!("{}, {}", roll.hour.date(), roll.hour.time_of_day()))
            ],
            (!verdict.is_empty()).then(|| bold(verdict)),
            text(format!("{} {}", odds_in_words(roll), closeness_in_words(roll))),
            odds.spacing(3),
            afterwards,
            links.spacing(16),
        ];
        scrolled(content.spacing(10).padding([10, 14])).height(Fill).into()
    }
}
