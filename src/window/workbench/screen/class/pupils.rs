//! The saves of one folder that share their luck, and the little that is kept of each one's replay.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use oblong::analysis::{Parting, outcome, partings};
use oblong::model::words::counted;
use oblong::model::{City, DAY, Error, Hour, VariableId};
use oblong::present::sentences::{decision_title, outcome_in_words};
use oblong::sim::{Means, Save, Settings, Term, means};
use oblong::store::library::{LoadedSave, SaveSource};

use crate::window::jobs::{OnProgress, Query};

const MOST_PUPILS: usize = 120;
const MOST_POINTS: i32 = 220;

pub struct ClassList {
    pub folder: PathBuf,
    pub pupils: Vec<Pupil>,
    /// Each file that is not among them, and why.
    pub left_out: Vec<String>,
}

pub struct Pupil {
    pub name: String,
    pub source: SaveSource,
    pub save: Arc<Save>,
    pub parting: Parting,
}

/// A whole term is tens of megabytes, so only this is kept.
pub struct PupilFacts {
    pub outcome: String,
    pub ending: Option<String>,
    pub hour: Hour,
    pub means: Means,
    pub titles: Vec<String>,
    pub notes: usize,
    /// Every variable, at evenly spaced ends of days.
    days: Vec<(Hour, Vec<f64>)>,
}

#[derive(Clone)]
pub struct PupilQuery(pub Arc<City>, pub Arc<Save>);

impl PartialEq for PupilQuery {
    fn eq(&self, other: &PupilQuery) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && Arc::ptr_eq(&self.1, &other.1)
    }
}

impl Query for PupilQuery {
    type Answer = PupilFacts;

    fn answer(&self, _: OnProgress) -> Option<PupilFacts> {
        let (city, term) = (&self.0, Term::open(self.0.clone(), &self.1));
        let apart = (city.whole_span().end.0 / DAY / MOST_POINTS + 1) * DAY;
        let hours = (0..term.hour().0).step_by(apart as usize).map(Hour).chain([term.hour()]);
        Some(PupilFacts {
            outcome: outcome_in_words(&outcome(&term)),
            ending: term.ending().map(str::to_owned),
            hour: term.hour(),
            means: means(&term, term.span()),
            titles: term.decisions().iter().map(|each| decision_title(term.city(), each)).collect(),
            notes: term.notes().len(),
            days: hours
                .map(|hour| (hour, city.variables().map(|each| term.sample(each, hour).actual).collect()))
                .collect(),
        })
    }
}

impl PupilFacts {
    pub fn days(&self, city: &City, variable: VariableId) -> impl Iterator<Item = (Hour, f64)> {
        let at = city.variables().position(|each| each == variable).unwrap_or(0);
        self.days.iter().map(move |day| (day.0, day.1[at]))
    }
}

/// Every save in a folder, and a line on each file that is not one.
pub fn read_folder(folder: &Path) -> (Vec<(SaveSource, LoadedSave)>, Vec<String>) {
    let (mut saves, mut unread) = (Vec::new(), Vec::new());
    for source in SaveSource::in_folder(folder) {
        match source.read() {
            Ok(found) => saves.push((source, found)),
            Err(error) => unread.push(error.to_string()),
        }
    }
    (saves, unread)
}

impl ClassList {
    /// The class is the largest group with one seed and one choice of settings.
    pub fn read(folder: &Path, city: &City) -> Result<ClassList, Error> {
        let (saves, mut left_out) = read_folder(folder);
        let luck = |save: &Save| {
            let stressors: Option<Vec<&str>> =
                save.settings.stressors.as_ref().map(|all| all.iter().map(String::as_str).collect());
            (save.seed, Settings::new(city, save.settings.trigger.as_deref(), stressors.as_deref()).ok())
        };
        let lucks: Vec<_> = saves.iter().map(|each| luck(&each.1.save)).collect();
        let commonest = lucks.iter().rev().max_by_key(|one| lucks.iter().filter(|other| other == one).count());
        let mut class = Vec::new();
        for ((source, found), own) in saves.into_iter().zip(&lucks) {
            let name = source.stem();
            match commonest {
                Some(usual) if usual.0 != own.0 => {
                    left_out.push(format!("{name} is on seed {}, not {}.", own.0, usual.0))
                }
                Some(usual) if usual != own => left_out.push(format!("{name} has another trigger or other stressors.")),
                _ if class.len() == MOST_PUPILS => left_out.push(format!("{name} is past the first {MOST_PUPILS}.")),
                _ => class.push((name, source, Arc::new(found.save))),
            }
        }
        if class.len() < 2 {
            let found = counted(class.len(), "save");
            let rest = left_out.iter().take(5).map(|line| format!("\n{line}")).collect::<String>();
            return Err(Error::new(format!(
                "{}: a class needs two or more saves on one seed, and this folder has {found}. Choose another, or open a save by itself.{rest}",
                folder.display()
            )));
        }
        let partings = partings(city, &class.iter().map(|each| &*each.2).collect::<Vec<_>>());
        let pupils = class.into_iter().zip(partings).map(|((name, source, save), parting)| Pupil {
            name,
            source,
            save,
            parting,
        });
        Ok(ClassList { folder: folder.to_owned(), pupils: pupils.collect(), left_out })
    }
}
