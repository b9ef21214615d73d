//! A lesson: a city, a save, and steps, each with a few sentences and a view.
//!
//! Nothing here knows how a view is drawn. Every figure that a step states is worked out again from
//! the run.

mod names;
mod narration;
mod page;
mod pictures;
mod script;
mod slider;
mod step;
mod terms;
mod writing;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use page::Page;
pub use pictures::Slide;
use rayon::prelude::*;
pub use script::{Script, StepEdit, Wording};
pub use slider::{Slider, SliderOffer, slider_offers};
pub use step::{Beat, Step};
use terms::Terms;
pub use writing::{View, figure_offers, opening_text, sketch_start, step_text, time_text};

use crate::analysis::{Dominance, dominance};
use crate::model::input::{Origin, Report, Section, decode, whole_number};
use crate::model::{City, Error, Fault, Span};
use crate::sim::{Save, Term};
use crate::study::{Trial, is_a_drop, trial};

pub const LESSON_FILE: &str = "lesson.toml";
/// The formats differ only in the city that a lesson is about if it names none.
const FORMAT: i64 = 2;
const MOST_STEPS: usize = 200;
/// Each is kept in memory for as long as the lesson is open.
const MOST_TERMS: usize = 64;

/// The files beside a lesson, wherever they are kept.
pub trait Folder {
    /// What faults call one of them.
    fn name_of(&self, file: &str) -> String;
    fn bytes(&self, file: &str) -> Result<Vec<u8>, Error>;
    /// The city in `folder`, or else the save's, or else the one that was built in when `format`
    /// was new.
    fn city(&self, folder: Option<&str>, save: Option<&Save>, format: i64) -> Result<City, Error>;

    fn save(&self, file: &str) -> Result<Save, Error> {
        Save::from_json(&self.name_of(file), &decode(&self.bytes(file)?))
    }
}

pub struct Lesson {
    pub title: String,
    pub about: String,
    pub city: Arc<City>,
    pub steps: Vec<Step>,
    /// Those that steps have of their own, by folder.
    pub other_cities: BTreeMap<String, Arc<City>>,
    terms: Terms,
}

impl std::fmt::Debug for Lesson {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Lesson({:?})", self.title)
    }
}

/// A step, with all that it shows worked out.
#[derive(Debug, Clone)]
pub struct Scene {
    /// Its term, and any that it sets against that.
    pub terms: Vec<Arc<Term>>,
    pub span: Span,
    /// Pairs of replays with fresh luck.
    pub trials: Vec<Trial>,
    /// Of the last term, if the step shows which loop leads.
    pub dominance: Option<Arc<Dominance>>,
    /// What the terms are called.
    pub names: [String; 2],
    pub title: String,
    /// What is said of each arrow as it is revealed.
    pub arrows: Vec<String>,
    /// What is said first, and then.
    pub said: [String; 2],
    /// Each figure that the run does not bear out, and whatever a replay had to skip.
    pub warnings: Vec<Fault>,
}

impl Lesson {
    pub(crate) fn read(folder: &dyn Folder, file: &str) -> Result<Lesson, Error> {
        Lesson::from_text(folder, file, &decode(&folder.bytes(file)?), None)
    }

    /// `earlier` is the same lesson before an edit of its steps. Its cities, its terms and its
    /// diagrams are used again, so that the edit shows at once.
    pub(crate) fn from_text(
        folder: &dyn Folder,
        file: &str,
        text: &str,
        earlier: Option<&Lesson>,
    ) -> Result<Lesson, Error> {
        let (file, report) = (folder.name_of(file), Report::default());
        let keys = ["format", "title", "about", "city", "save", "step"];
        let top = Section::of_file(&file, text, &keys, "title = \"Piles\"", &report);
        let lesson = top
            .map(|top| Lesson::read_top(&top, folder, earlier))
            .transpose()?;
        report.finish()?;
        lesson.ok_or_else(|| Origin::file(file).fault("this is not a lesson.").into())
    }

    fn read_top(
        top: &Section,
        folder: &dyn Folder,
        earlier: Option<&Lesson>,
    ) -> Result<Lesson, Error> {
        let format = top.parse("format", whole_number).unwrap_or(FORMAT);
        if format > FORMAT {
            let message = format!("this lesson is in format {format}. Open it in a newer Oblong.");
            return Err(top.origin_of("format").fault(message).into());
        }
        let save = top.text("save").map(|file| folder.save(file)).transpose()?;
        let city = match earlier {
            Some(earlier) => earlier.city.clone(),
            None => Arc::new(folder.city(top.text("city"), save.as_ref(), format)?),
        };
        let save = save.unwrap_or_else(|| Save::new(1, city.whole_span().end));
        let (sections, mut terms) = (top.sections("step", step::KEYS), Terms::default());
        if !(1..=MOST_STEPS).contains(&sections.len()) {
            top.refuse(
                "step",
                format!(
                    "a lesson has from 1 to {MOST_STEPS} steps. Begin each with a line [[step]]"
                ),
            );
        }
        let mut other_cities = earlier
            .map(|it| it.other_cities.clone())
            .unwrap_or_default();
        let mut steps = Vec::new();
        for section in sections.iter().take(MOST_STEPS) {
            let Some(name) = section.text("city") else {
                steps.push(Step::read(section, &city, &save, folder, &mut terms));
                continue;
            };
            if !other_cities.contains_key(name) {
                let own = folder.city(Some(name), None, format)?;
                other_cities.insert(name.to_owned(), Arc::new(own));
            }
            let own = &other_cities[name];
            let save = Save::new(1, own.whole_span().end);
            steps.push(Step::read(section, own, &save, folder, &mut terms));
        }
        if let Some(earlier) = earlier {
            terms.inherit(&earlier.terms);
            for step in &mut steps {
                let mut alike = earlier
                    .steps
                    .iter()
                    .filter(|it| it.has_the_diagram_of(step));
                let laid_out = alike.find(|it| it.plan.get().is_some());
                step.plan = laid_out.map(|it| it.plan.clone()).unwrap_or_default();
            }
        }
        if terms.count() > MOST_TERMS {
            top.refuse(
                "step",
                format!("this lesson has over {MOST_TERMS} terms, branches and slider positions. Split it in two."),
            );
        }
        top.require("title", "Piles");
        let [title, about] =
            ["title", "about"].map(|key| top.text(key).unwrap_or_default().to_owned());
        Ok(Lesson {
            title,
            about,
            city,
            steps,
            other_cities,
            terms,
        })
    }

    /// Lives whatever one step needs, and checks what it says.
    pub fn stage(&self, at: usize) -> Result<Scene, Error> {
        self.stage_at(at, self.steps[at].first_position())
    }

    /// The same, with its slider at some position. Stated figures are those of the first position,
    /// so only there is a difference a fault.
    pub fn stage_at(&self, at: usize, position: usize) -> Result<Scene, Error> {
        let step = &self.steps[at];
        let chosen = step.slider.as_ref().map(|it| &it.positions[position]);
        let mut names = step.names.clone();
        names[1].extend(chosen.map(|it| format!(": {}", it.words)));
        let blame = |error: Error| step.origin.fault(error.to_string());
        let terms = step
            .terms
            .iter()
            .chain(chosen.map(|it| &it.term))
            .map(|&each| self.terms.lived(each).map_err(blame));
        let terms = terms.collect::<Result<Vec<_>, _>>()?;
        let lived = Span::new(
            terms[0].lived().start,
            terms
                .iter()
                .map(|term| term.hour())
                .max()
                .unwrap_or_default(),
        );
        let span = step
            .days
            .unwrap_or(Span::new(terms[0].span().start, lived.end))
            .within(lived);
        if span.hours() == 0 {
            return Err(step
                .origin
                .fault(step.city.manner().pick(
                    "the term has not lived these days. Choose earlier ones.",
                    "the run has not come this far. Choose an earlier time.",
                ))
                .into());
        }
        let warnings = terms[0]
            .notes()
            .into_iter()
            .map(|note| step.origin.fault(note))
            .collect();
        let scored = terms
            .last()
            .filter(|_| step.why == Some(step::Bands::Dominance));
        let mut scene = Scene {
            dominance: scored.map(|term| Arc::new(dominance(term))),
            terms,
            span,
            trials: Vec::new(),
            names,
            title: String::new(),
            arrows: Vec::new(),
            said: Default::default(),
            warnings,
        };
        let trials = (0..step.luck)
            .into_par_iter()
            .map(|number| trial(scene.without_and_with(), number));
        let no_fork = "\"luck\" needs two terms on one seed that differ in a decision or a cut. Name a branch.";
        scene.trials = trials
            .collect::<Option<_>>()
            .ok_or_else(|| step.origin.fault(no_fork))?;
        let mut doubts = Vec::new();
        let mut say = |narration: &narration::Narration| {
            let (said, warnings) = narration.checked(&scene);
            doubts.extend(warnings);
            said
        };
        let (title, said) = (say(&step.heading), step.narrations.each_ref().map(&mut say));
        scene.arrows = step.reveal.iter().map(|it| say(&it.narration)).collect();
        scene.title = if title.is_empty() {
            self.title.clone()
        } else {
            title
        };
        scene.said = said;
        if position == step.first_position() {
            scene.warnings.extend(doubts);
        }
        Ok(scene)
    }

    /// A generous guess at how long it takes to teach: slow speech, a pause at each step, a
    /// minute for a sketch, and half of one for a slider.
    pub fn minutes(&self) -> usize {
        let seconds = |step: &Step| {
            let spoken = step
                .narrations
                .iter()
                .map(narration::Narration::words)
                .sum::<usize>()
                + step
                    .reveal
                    .iter()
                    .map(|arrow| arrow.narration.words())
                    .sum::<usize>();
            spoken / 2
                + 15
                + 60 * usize::from(step.sketch.is_some())
                + 30 * usize::from(step.slider.is_some())
        };
        self.steps.iter().map(seconds).sum::<usize>().div_ceil(60)
    }
}

impl Scene {
    /// The terms in the order that puts what is being judged second.
    pub fn without_and_with(&self) -> [&Term; 2] {
        let [first, last] = [&*self.terms[0], &*self.terms[self.terms.len() - 1]];
        if is_a_drop(first, last) {
            [last, first]
        } else {
            [first, last]
        }
    }
}
