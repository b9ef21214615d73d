//! A step's sentences, whose figures are claims about the run: `{1.50: value of tub, day 30}`.

use super::Scene;
use super::names::{day, days, titled};
use super::names::{is_a_time, traced};
use crate::analysis::{Traced, dominance, hours_unheard, shares};
use crate::model::input::{Origin, Section, key, number, unknown};
use crate::model::words::{Places, power_of};
use crate::model::{City, DAY, Fault, Hour, LoopId, Sort, Span, VariableId};
use crate::sim::{Account, Sample, Term, means};
use crate::study::{Trial, weigh_luck};

#[derive(Debug, Default)]
pub struct Narration {
    origin: Origin,
    pieces: Vec<Piece>,
}

#[derive(Debug)]
enum Piece {
    Words(String),
    Claim(Claim),
}

#[derive(Debug)]
struct Claim {
    /// What stands between the braces.
    text: String,
    /// The figure that is claimed, and to how many places. With none, the run's is filled in.
    written: Option<(f64, Places)>,
    quantity: Quantity,
    days: Option<Span>,
    is_of_the_branch: bool,
}

#[derive(Debug)]
enum Quantity {
    Measured(Measure, VariableId),
    /// One of the city's own numbers.
    Given(f64),
    Pairs,
    /// The mean share of a root or a loop in a variable.
    Share(Traced, VariableId),
    /// When a loop's longest lead began or ended.
    Lead {
        of: LoopId,
        is_its_end: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Measure {
    Value,
    Report,
    Average,
    Highest,
    Lowest,
    PeakDay,
    Count,
    HoursUnheard,
    Gains,
    Difference,
}

const MEASURES: [(&str, Measure); 11] = [
    ("value", Measure::Value),
    ("report", Measure::Report),
    ("average", Measure::Average),
    ("highest", Measure::Highest),
    ("lowest", Measure::Lowest),
    ("peak day", Measure::PeakDay),
    ("peak time", Measure::PeakDay),
    ("count", Measure::Count),
    ("hours unheard", Measure::HoursUnheard),
    ("gains", Measure::Gains),
    ("difference", Measure::Difference),
];

/// What a step's figures may speak of.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub section: &'a Section<'a>,
    pub city: &'a City,
    pub has_branch: bool,
    pub has_luck: bool,
}

impl Narration {
    /// Words that have no figures, whatever braces they hold.
    pub fn plain(words: String) -> Narration {
        Narration {
            origin: Origin::default(),
            pieces: vec![Piece::Words(words)],
        }
    }

    /// `text` is written under the key `name`.
    pub fn read(scope: Scope, name: &str, text: &str) -> Narration {
        let Scope { section, city, .. } = scope;
        // Format 1 gave these no figures, so a brace in them that is clearly not one stays a brace.
        let allows_braces = matches!(name, "title" | "reveal");
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (mut pieces, mut rest) = (Vec::new(), text.as_str());
        while let Some((words, after)) = rest.split_once('{') {
            pieces.push(Piece::Words(words.replace("}}", "}")));
            let closed = after.split_once('}');
            let is_figure =
                closed.is_some_and(|it| it.0.contains(" of ") || it.0.ends_with("pairs"));
            if after.starts_with('{') || (allows_braces && !is_figure) {
                pieces.push(Piece::Words("{".into()));
                rest = after.strip_prefix('{').unwrap_or(after);
            } else if let Some((claim, after)) = closed {
                match Claim::read(claim, city)
                    .and_then(|claim| claim.fitting(scope.has_branch, scope.has_luck))
                {
                    Ok(claim) => pieces.push(Piece::Claim(claim)),
                    Err(message) => section.refuse(name, format!("in {{{claim}}}, {message}")),
                }
                rest = after;
            } else {
                section.refuse(
                    name,
                    "a brace opens here and never closes. Close it, or write {{ for a plain one.",
                );
                rest = "";
            }
        }
        pieces.push(Piece::Words(rest.replace("}}", "}")));
        Narration {
            origin: section.origin_of(name),
            pieces,
        }
    }

    /// For where no run is at hand.
    pub fn without_figures(&self) -> String {
        let pieces = self.pieces.iter().map(|piece| match piece {
            Piece::Words(words) => words,
            Piece::Claim(_) => "…",
        });
        pieces.collect()
    }

    pub fn words(&self) -> usize {
        let count = |piece: &Piece| {
            if let Piece::Words(words) = piece {
                words.split_whitespace().count()
            } else {
                1
            }
        };
        self.pieces.iter().map(count).sum()
    }

    /// With the run's own figures, and a fault for each that is not as it was written.
    pub fn checked(&self, scene: &Scene) -> (String, Vec<Fault>) {
        let (mut said, mut warnings) = (String::new(), Vec::new());
        for piece in &self.pieces {
            match piece {
                Piece::Words(words) => said += words,
                Piece::Claim(claim) => {
                    let places = claim
                        .written
                        .map_or(claim.usual_places(scene.terms[0].city()), |written| {
                            written.1
                        });
                    let found = claim.measured(scene).map(|found| places.figure(found));
                    let is_true = found.is_some()
                        && claim
                            .written
                            .is_none_or(|(is, _)| Some(places.figure(is)) == found);
                    let found = found.unwrap_or_else(|| "no figure".to_owned());
                    if !is_true {
                        let message = format!(
                            "the lesson says {{{}}}, and the run gives {found}. Rewrite it.",
                            claim.text
                        );
                        warnings.push(self.origin.fault(message));
                    }
                    said += &found;
                }
            }
        }
        (said, warnings)
    }
}

impl Claim {
    fn read(text: &str, city: &City) -> Result<Claim, String> {
        const MOST_PLACES: usize = 9;
        let claimed = text.split_once(':').and_then(|(figure, rest)| {
            // In a model a comma parts thousands, as it does in the model's own sentences.
            let has_thousands = city.manner().is_any_size && figure.contains(',');
            let figure = if has_thousands {
                figure.replace(',', "")
            } else {
                figure.to_owned()
            };
            let places = figure
                .trim()
                .rsplit_once(['.', ','])
                .map_or(0, |parts| parts.1.len())
                .min(MOST_PLACES);
            let places = if has_thousands {
                Places::Column(places)
            } else {
                Places::new(places)
            };
            Some(((number(&figure, false).ok()?, places), rest))
        });
        let (written, mut rest) = (
            claimed.map(|each| each.0),
            key(claimed.map_or(text, |each| each.1)),
        );
        let (mut span, mut is_of_the_branch) = (None, false);
        // From the right, since a name may have a comma of its own.
        while let Some((before, last)) = rest.rsplit_once(',') {
            match last.trim().split_once(' ') {
                None if last.trim() == "branch" => is_of_the_branch = true,
                Some((word, run))
                    if is_a_time(city, word) && (run.contains("..") || word == "days") =>
                {
                    span = Some(days(city, run)?)
                }
                Some((word, one)) if is_a_time(city, word) => span = Some(day(city, one)?),
                _ => break,
            }
            rest.truncate(before.len());
        }
        let share = ["'s share of ", "’s share of "]
            .into_iter()
            .find_map(|words| rest.split_once(words));
        fn leader(words: &str) -> Option<&str> {
            words.strip_suffix("'s lead")
        }
        let quantity = match share.or(rest.split_once(" of ")) {
            Some((whose, title)) if share.is_some() => {
                Quantity::Share(traced(city, whose)?, titled(city, title)?)
            }
            Some((edge @ ("start" | "end"), whose)) if leader(whose).is_some() => Quantity::Lead {
                of: city
                    .find_loop(leader(whose).unwrap_or(whose))
                    .map_err(|error| error.to_string())?,
                is_its_end: edge == "end",
            },
            None if rest == "pairs" => Quantity::Pairs,
            None => {
                return Err(
                    "nothing is measured. Write a figure like {highest of BOX}, or {{ for a plain brace.".into(),
                );
            }
            Some(("strength" | "wait" | "odds" | "start", _)) => {
                let given = city.number(&rest).map_err(|error| error.to_string())?;
                Quantity::Given(if given.sort == Sort::Wait {
                    city.own_time()
                        .map_or(given.value / f64::from(DAY), |time| given.value * time.step)
                } else {
                    given.value
                })
            }
            Some((measure, title)) => {
                let found = MEASURES.iter().find(|known| known.0 == measure);
                let found = found
                    .ok_or_else(|| unknown("measure", measure, MEASURES.map(|known| known.0)))?;
                Quantity::Measured(found.1, titled(city, title)?)
            }
        };
        Ok(Claim {
            text: text.to_owned(),
            written,
            quantity,
            days: span,
            is_of_the_branch,
        })
    }

    fn fitting(self, has_branch: bool, has_luck: bool) -> Result<Claim, String> {
        match self.quantity {
            Quantity::Pairs | Quantity::Measured(Measure::Gains, _) if !has_luck => {
                Err("there are no replays to count. Give the step a line such as luck = 40".into())
            }
            _ if !has_branch
                && (self.is_of_the_branch || matches!(self.quantity, Quantity::Measured(Measure::Difference, _))) =>
            {
                Err("this step has no branch. Give it a \"cut\", \"drop\", \"change\", \"add\", \"against\" or \"slider\".".into())
            }
            _ => Ok(self),
        }
    }

    fn usual_places(&self, city: &City) -> Places {
        use Measure::{Count, Gains, HoursUnheard, PeakDay};
        if let (Quantity::Measured(PeakDay, _) | Quantity::Lead { .. }, Some(time)) =
            (&self.quantity, city.own_time())
        {
            return Places::new(power_of(time.step).min(0).unsigned_abs() as usize);
        }
        let is_whole = matches!(
            self.quantity,
            Quantity::Pairs
                | Quantity::Lead { .. }
                | Quantity::Measured(Count | Gains | HoursUnheard | PeakDay, _)
        );
        if is_whole {
            Places::new(0)
        } else {
            city.manner().places()
        }
    }

    /// None if the term has no such figure in those days.
    fn measured(&self, scene: &Scene) -> Option<f64> {
        let term: &Term = scene.terms.get(usize::from(self.is_of_the_branch))?;
        let span = self.days.unwrap_or(scene.span.within(term.lived()));
        let (measure, variable) = match self.quantity {
            Quantity::Lead { of, is_its_end } => {
                let found = dominance(term);
                let own = found
                    .leads
                    .iter()
                    .filter(|lead| found.loops[lead.of].id == Some(of));
                let led = own
                    .map(|lead| lead.span.within(span))
                    .filter(|led| led.hours() > 0);
                let led = led.max_by_key(|led| led.hours())?;
                return Some(time_of(term, if is_its_end { led.end } else { led.start }));
            }
            Quantity::Given(value) => return Some(value),
            Quantity::Pairs => return Some(scene.trials.len() as f64),
            Quantity::Measured(measure, variable) => (measure, variable),
            Quantity::Share(_, variable) => (Measure::Average, variable),
        };
        if span.within(term.lived()) != span
            || (span.hours() == 0 && !matches!(measure, Measure::Value))
        {
            return None;
        }
        if let Quantity::Share(whose, _) = self.quantity {
            let shares = shares(term, variable, span, Account::Actual).ok()?;
            return Some(match whose {
                Traced::Root(root) => shares.root(root),
                Traced::Loop(id) => shares.of_loop(id),
                Traced::Occurrence(_) => return None,
            });
        }
        let by_height = |a: &Sample, b: &Sample| a.actual.total_cmp(&b.actual);
        let highest = || {
            term.daily(variable, span)
                .into_iter()
                .rev()
                .max_by(by_height)
        };
        let occurrences = term
            .occurrences()
            .iter()
            .filter(|each| each.variable == variable && span.contains(each.began));
        let luck = || {
            let trials: Vec<&Trial> = scene.trials.iter().collect();
            weigh_luck(
                scene.without_and_with(),
                &trials,
                &[term.city().yardstick(variable)],
            )
            .pop()
        };
        Some(match measure {
            Measure::Value => term.sample(variable, span.end).actual,
            Measure::Report => term.sample(variable, span.end).reported?.value,
            Measure::Average => means(term, span)[variable],
            Measure::Highest => highest()?.actual,
            Measure::Lowest => {
                term.daily(variable, span)
                    .into_iter()
                    .min_by(by_height)?
                    .actual
            }
            Measure::PeakDay => time_of(term, highest()?.hour),
            Measure::Count => occurrences.count() as f64,
            Measure::HoursUnheard => {
                let hours = occurrences.map(|each| f64::from(hours_unheard(term, each)));
                let (count, sum) =
                    hours.fold((0.0, 0.0), |(count, sum), hours| (count + 1.0, sum + hours));
                (count > 0.0).then_some(sum / count)?
            }
            Measure::Gains => luck()?.gained as f64,
            Measure::Difference => luck()?.real.gap().abs(),
        })
    }
}

/// In a model's own time, or else as the day that had just been lived.
fn time_of(term: &Term, hour: Hour) -> f64 {
    let own_time = term.city().own_time();
    own_time.map_or(f64::from((hour - 1).day().0), |time| time.at(hour))
}
