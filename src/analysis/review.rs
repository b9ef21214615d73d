//! What each decision changed, found by living the term again without it.

use std::collections::BTreeSet;

use super::{Effect, Evidence, Finding, blame_in_words, outcome_in_words, shared_days};
use crate::model::words::{Places, capitalised, figure, listed};
use crate::model::{Checked, City, Error, Kind, LinkId, SEASON, Span, VariableId, Yardstick, length_in_words};
use crate::sim::{Change, Decision, Means, Occurrence, Reading, Term, branch, means};

/// An effect is named if it shows in four places, and is at least this share of its decision's largest.
const WORTH_NAMING: f64 = 0.05;
const MOST_NAMED: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub struct Review {
    pub number: usize,
    /// The days that the term lived both with it and without.
    pub span: Span,
    /// With it, and without.
    means: [Means; 2],
    /// How the term would have gone without it, where that is another ending.
    pub ending_without: Option<String>,
    /// The Palace's view at that hour, beside the truth.
    pub belief: Option<Finding>,
}

/// Reviews one decision, counted from 1. The term's other decisions are repeated.
pub fn review(term: &Term, number: usize) -> Result<Review, Error> {
    let without = branch(term, &Change::Drop(number))?;
    let span = shared_days(term, &without, term.span());
    Ok(Review {
        number,
        span,
        means: [means(term, span), means(&without, span)],
        ending_without: (without.ending() != term.ending()).then(|| outcome_in_words(&without)),
        belief: belief(term, &term.decisions()[number - 1]),
    })
}

/// By the largest change in any one of `yardsticks`. Where there are several, a changed ending comes first.
pub fn rank_reviews(reviews: &mut [&Review], yardsticks: &[Yardstick]) {
    let largest = |review: &Review| review.effects(yardsticks).iter().map(|each| each.gap().abs()).fold(0.0, f64::max);
    let keeps_the_ending = |review: &Review| yardsticks.len() > 1 && review.ending_without.is_none();
    reviews.sort_by(|a, b| {
        keeps_the_ending(a)
            .cmp(&keeps_the_ending(b))
            .then(largest(b).total_cmp(&largest(a)))
            .then(a.number.cmp(&b.number))
    });
}

impl Review {
    /// From the term without it to the term with it.
    pub fn effects(&self, yardsticks: &[Yardstick]) -> Vec<Effect> {
        yardsticks.iter().map(|&yardstick| Effect::between(&self.means[1], &self.means[0], yardstick)).collect()
    }

    /// What it bought, what it cost, and what it merely changed: each a word and a list.
    pub fn in_words(&self, city: &City, yardsticks: &[Yardstick]) -> Vec<(&'static str, String)> {
        let mut effects = self.effects(yardsticks);
        effects.sort_by(|a, b| b.gap().abs().total_cmp(&a.gap().abs()));
        let largest = effects.first().map_or(0.0, |each| each.gap().abs());
        let named = |(word, helps): (&'static str, Option<bool>)| {
            let is_named = |each: &&Effect| each.gap().abs() >= (WORTH_NAMING * largest).max(5e-5);
            let said =
                effects.iter().filter(|each| each.helps() == helps).filter(is_named).take(MOST_NAMED).map(|each| {
                    let size = Places::to_tell_apart(each.from, each.to).figure(each.gap().abs());
                    format!(
                        "{} {} {size}",
                        city.title(each.yardstick.variable),
                        if each.gap() > 0.0 { "up" } else { "down" }
                    )
                });
            Some((word, listed(said, "and"))).filter(|line| !line.1.is_empty())
        };
        [("Bought", Some(true)), ("Cost", Some(false)), ("Changed", None)].into_iter().filter_map(named).collect()
    }
}

fn belief(term: &Term, decision: &Decision) -> Option<Finding> {
    let city = term.city();
    if let Some(about) = &decision.about {
        let event = city.variable(&about.event, about.place.as_deref()).ok()?;
        let identity = |each: &&Occurrence| (each.variable, each.began) == (event, about.began);
        let mut then = *term.occurrences().iter().find(identity)?;
        let known = term.replay_from(decision.hour).knowledge();
        then.belief =
            known.heard().iter().find(|each| (each.variable, Some(each.noticed)) == (event, then.noticed))?.belief;
        let words = format!("About “{}”. {}", city.title(event), blame_in_words(city, &then));
        return Some(Evidence::Roll(event, about.began).shows(words));
    }
    let decided = decision.variables(city).ok()?;
    let replay = term.replay_from(decision.hour);
    let readings = concerns(city, &decided).into_iter().filter_map(|variable| {
        let sample = replay.sample(variable);
        Some((variable, sample.actual, sample.reported?))
    });
    let error = |(_, actual, reading): &(VariableId, f64, Reading)| (actual - reading.value).abs();
    let (variable, actual, reading) = readings.max_by(|a, b| error(a).total_cmp(&error(b)))?;
    let (title, believed, actual) = (city.title(variable), figure(reading.value), figure(actual));
    let words = match replay.hour() - reading.dated {
        _ if believed == actual => format!("{} was {actual}, as the Palace believed.", capitalised(&title)),
        ..=0 => format!("The Palace had {title} at {believed}; it was {actual}."),
        age => format!("The Palace had {title} at {believed}, {} old; it was {actual}.", length_in_words(age)),
    };
    Some(Evidence::Variable(variable, Some(Span::around(decision.hour, SEASON))).shows(words))
}

/// The nearest variables downstream that the Palace has a figure for, leaving out costs.
fn concerns(city: &City, decided: &[VariableId]) -> BTreeSet<VariableId> {
    let mut seen: BTreeSet<VariableId> = decided.iter().copied().collect();
    let mut ring = seen.clone();
    while !ring.is_empty() {
        let reads_ring = |link: &LinkId| city[*link].causes.iter().any(|cause| ring.contains(&cause.0));
        let pushed = city.link_ids().filter(reads_ring).map(|link| city[link].effect);
        let works = ring.iter().flat_map(|&lever| super::path::works_of(city, lever));
        ring = pushed.chain(works).filter(|&each| !city.is_a_cost(city[each].of) && seen.insert(each)).collect();
        let is_read =
            |each: &VariableId| city.box_of(*each).kind != Kind::Event && city.box_of(*each).checked != Checked::Never;
        if ring.iter().any(is_read) {
            return ring.into_iter().filter(is_read).collect();
        }
    }
    ring
}
