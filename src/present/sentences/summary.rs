//! What happened in a term: one sentence for each of its highlights.

use super::finding::{Evidence, Finding};
use super::occurrence::hearing_in_words;
use super::time::{past_the_line, times};
use super::variable::{course, course_clause, mover};
use crate::analysis::{Highlight, highlights};
use crate::model::words::{capitalised, counted, figure};
use crate::model::{Hour, SEASON, Span, length_in_words};
use crate::sim::Term;

pub fn summary(term: &Term) -> Vec<Finding> {
    highlights(term).into_iter().map(|highlight| sentence(term, highlight)).collect()
}

fn sentence(term: &Term, highlight: Highlight) -> Finding {
    let city = term.city();
    match highlight {
        Highlight::Fatal(danger) => {
            let (title, past) = (city.label(danger.variable), past_the_line(danger));
            Evidence::Variable(danger.variable, None).shows(format!("{title} stayed {past}, and that ended the term."))
        }
        Highlight::ClosestCall { danger, nearest } => {
            let (title, past) = (city.label(danger.variable), past_the_line(danger));
            let (hour, ending) = ((nearest.hour - 1).max(Hour(0)), &city.rules().endings[danger.ending].name);
            let (level, week) = (figure(nearest.actual), hour.week_name());
            let words = format!(
                "{title} came nearest to ending the term, at {level} in {week}; {ending} comes if it stays {past}."
            );
            Evidence::Variable(danger.variable, Some(Span::around(hour, SEASON))).shows(words)
        }
        Highlight::Districts { variables, means, worst } => {
            let [lowest, highest] =
                [0, 1].map(|at| format!("{} in {}", figure(means[at]), city.place_name(variables[at])));
            let name = capitalised(city.box_name(worst));
            Evidence::Variable(worst, None).shows(format!("{name} averaged {highest} and {lowest}, where 1 is normal."))
        }
        Highlight::WorstSeason { variable, breakdown } => {
            let went = course_clause(term, variable, &breakdown, &city.title(variable));
            let words = format!("{went}, the worst season for any yardstick. {}", mover(city, &breakdown));
            Evidence::Variable(variable, Some(breakdown.span)).shows(words)
        }
        Highlight::Failures { count, commonest, times: often } => {
            let (all, title) = (counted(count, "failure"), city.title(commonest));
            Evidence::Failures.shows(format!("The city had {all}; the commonest was “{title}”, {}.", times(often)))
        }
        Highlight::LongestFailure { occurrence, hours } => {
            let (title, week) = (city.title(occurrence.variable), occurrence.began.week_name());
            let (length, heard) = (length_in_words(hours), hearing_in_words(&occurrence));
            let words = format!("The longest was “{title}” in {week}, which lasted {length} and was {heard}.");
            Evidence::Roll(occurrence.variable, occurrence.began).shows(words)
        }
        Highlight::WrongBlame { wrong, blamed } => {
            let all = counted(blamed, "failure");
            Evidence::Failures.shows(format!("Of the {all} that reached the Palace, the blame was wrong for {wrong}."))
        }
        Highlight::Headlines { count, first, times } => {
            let (all, title) = (counted(count, "headline"), city.title(first.variable));
            Evidence::Paper(first.hour).shows(format!("The Times printed {all}, {times} of them about “{title}”."))
        }
        Highlight::Moved { variable, breakdown } => {
            Evidence::Variable(variable, None).shows(course(term, variable, &breakdown, &city.title(variable)))
        }
    }
}
