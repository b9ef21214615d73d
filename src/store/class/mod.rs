//! A class: the hand-ins or plain saves of one folder that share their city and their luck, and a
//! line on each file that is odd.

mod files;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use files::Work;
use unicode_normalization::UnicodeNormalization;

use super::archive::{Archive, PlayedIn};
use super::library::SaveSource;
use crate::analysis::Class;
use crate::model::City;
use crate::model::input::{Error, key};
use crate::model::words::{counted, listed};
use crate::sim::{Save, Settings};

/// A folder that has been read, and whose city has still to be settled.
pub struct ClassFolder {
    folder: PathBuf,
    works: Vec<Work>,
    left_out: Vec<String>,
    /// That of most of the saves that have one.
    fingerprint: Option<String>,
    /// None for a class of plain saves.
    pub title: Option<String>,
}

pub struct ClassList {
    pub folder: PathBuf,
    /// Of its assignment, if it has one.
    pub title: Option<String>,
    /// In order of name.
    pub class: Class,
    /// By pupil.
    pub sources: Vec<SaveSource>,
    /// By pupil, from the folder.
    pub files: Vec<String>,
    /// Each file that is not among them, and why.
    pub left_out: Vec<String>,
    /// What is odd about some that are.
    pub doubts: Vec<String>,
}

impl ClassFolder {
    /// The class's seed is the commonest. Its assignment, and then its city, are the commonest on
    /// that seed.
    pub fn read(folder: &Path) -> ClassFolder {
        let mut read = ClassFolder {
            folder: std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()),
            works: Vec::new(),
            left_out: Vec::new(),
            fingerprint: None,
            title: None,
        };
        for each in files::read_all(&read.folder) {
            match each {
                Ok(work) => read.works.push(work),
                Err(line) => read.left_out.push(line),
            }
        }
        read.leave_out(|work| match work.student() {
            None if work.save.is_an_assignment() => {
                Some("is the assignment itself, with no work in it".into())
            }
            Some(_) if work.save.parent.is_some() => {
                Some("is a branch that was made from a hand-in".into())
            }
            _ => None,
        });
        let title_of = |work: &Work| Some(work.assignment.as_ref()?.title.clone());
        let seed = commonest(read.works.iter().map(|work| work.save.seed));
        let on_the_seed = |work: &&Work| Some(work.save.seed) == seed;
        let title = commonest(read.works.iter().filter(on_the_seed).filter_map(title_of));
        read.leave_out(|work| {
            let (own, usual) = title_of(work).zip(title.as_ref())?;
            (key(&own) != key(usual)).then(|| format!("is for another assignment, “{own}”"))
        });
        let fingerprints = read.works.iter().filter(on_the_seed);
        let fingerprint = commonest(fingerprints.filter_map(|work| work.save.fingerprint.clone()));
        (read.title, read.fingerprint) = (title, fingerprint);
        read
    }

    /// The one that its saves were played in, if they say and it can be had.
    pub fn city(&self, archive: &Archive) -> Option<PlayedIn> {
        /// One hand-in's copy may be damaged.
        const MOST_TRIED: usize = 8;
        let fingerprint = self.fingerprint.as_deref()?;
        let mut theirs: Vec<_> = (self.works.iter())
            .filter(|work| work.save.fingerprint.as_deref() == Some(fingerprint))
            .collect();
        theirs.sort_by_key(|work| work.student().is_none());
        let found = theirs.iter().take(MOST_TRIED);
        let mut found =
            found.filter_map(|work| archive.city_of(&Save::load(&work.path).ok()?).ok()?);
        found.find(|found| found.city.fingerprint() == fingerprint)
    }

    pub fn was_played_in(&self, city: &City) -> bool {
        self.fingerprint.as_deref() == Some(city.fingerprint())
    }

    /// For saves that do not say where they were played: the city's folder that theirs is in.
    pub fn enclosing_city(&self) -> Option<&Path> {
        let mut above = self.folder.ancestors().skip(1).take(2);
        above.find(|folder| self.fingerprint.is_none() && folder.join("config/city.toml").is_file())
    }

    /// Whether most of the decisions set boxes that `city` has.
    pub fn fits(&self, city: &City) -> bool {
        let decisions = self.works.iter().flat_map(|work| &work.save.decisions);
        let fitting = decisions
            .clone()
            .filter(|each| each.variables(city).is_ok());
        2 * fitting.count() >= decisions.count()
    }

    pub fn into_class(mut self, city: &City) -> Result<ClassList, Error> {
        self.leave_out_other_luck(city);
        self.leave_out_copies();
        let (folder, noun) = (self.folder.display(), city.manner().city());
        if self.works.len() < 2 {
            let found = counted(self.works.len(), "save");
            let rest = self.left_out.iter().take(5).map(|line| format!("\n{line}"));
            return Err(Error::new(format!(
                "{folder}: a class needs two or more saves on one seed, and this folder has {found}. Choose another, or open a save by itself.{}",
                rest.collect::<String>()
            )));
        }
        if !self.was_played_in(city) && !self.fits(city) {
            return Err(Error::new(format!(
                "{folder}: these saves were not made in {}, and their own {noun} cannot be found from them. Open its folder first, and then this one.",
                city.name()
            )));
        }
        self.works
            .sort_by_cached_key(|work| (in_natural_order(&work.name()), work.file.len()));
        let (names, mut doubts) = distinct_names(&self.works);
        if self.fingerprint.is_none() {
            doubts.push(format!(
                "No save says which {noun} it was made in, so all are replayed in {}.",
                city.name()
            ));
        }
        self.left_out.sort();
        let source = |work: &Work| SaveSource::File(work.path.clone());
        Ok(ClassList {
            sources: self.works.iter().map(source).collect(),
            files: self.works.iter().map(|work| work.file.clone()).collect(),
            class: Class::new(
                city,
                names
                    .into_iter()
                    .zip(self.works.into_iter().map(|work| work.save))
                    .collect(),
            ),
            folder: self.folder,
            title: self.title,
            left_out: self.left_out,
            doubts,
        })
    }

    /// `reason` follows the file's name.
    fn leave_out(&mut self, mut reason: impl FnMut(&Work) -> Option<String>) {
        self.works.retain(|work| {
            let Some(reason) = reason(work) else {
                return true;
            };
            let whose = work.student().map(|_| format!(", from {},", work.name()));
            (self.left_out).push(format!(
                "{}{} {reason}.",
                work.file,
                whose.unwrap_or_default()
            ));
            false
        });
    }

    fn leave_out_other_luck(&mut self, city: &City) {
        let (usual, noun) = (self.fingerprint.clone(), city.manner().city());
        self.leave_out(|work| {
            let is_other = work.save.fingerprint.as_ref()? != usual.as_ref()?;
            is_other.then(|| format!("was made in another {noun}, or another version of it"))
        });
        let luck = |work: &Work| {
            let Save {
                seed,
                settings,
                fresh_luck,
                ..
            } = &work.save;
            let stressors = settings.stressors.as_ref();
            let stressors: Option<Vec<&str>> =
                stressors.map(|all| all.iter().map(String::as_str).collect());
            let settings = Settings::new(city, settings.trigger.as_deref(), stressors.as_deref());
            (*seed, settings.ok(), fresh_luck.clone())
        };
        let usual = commonest(self.works.iter().map(luck));
        self.leave_out(|work| {
            let (usual, own) = (usual.as_ref()?, luck(work));
            if own.0 != usual.0 && !city.manner().is_certain {
                Some(format!("is on seed {}, not {}", own.0, usual.0))
            } else if own.2 != usual.2 {
                Some("goes on to other luck part of the way through".into())
            } else {
                (own.1 != usual.1).then(|| "has another trigger or other stressors".into())
            }
        });
    }

    /// Of one student's files that hold the same work, that with the shortest name stays.
    fn leave_out_copies(&mut self) {
        self.works.sort_by_key(|work| work.file.len());
        let mut seen: BTreeMap<String, Vec<(Save, String)>> = BTreeMap::new();
        self.leave_out(|work| {
            let theirs = seen.entry(key(work.student()?)).or_default();
            let own = &work.save;
            let is_same = |(other, _): &&(Save, String)| {
                (
                    other.hour,
                    &other.decisions,
                    &other.cuts,
                    &other.interventions,
                ) == (own.hour, &own.decisions, &own.cuts, &own.interventions)
            };
            let reason = theirs
                .iter()
                .find(is_same)
                .map(|(_, file)| format!("is the same work as {file}"));
            theirs.push((own.clone(), work.file.clone()));
            reason
        });
    }
}

/// Two students may have one name, so all are kept, and numbered. `works` is in order of name.
fn distinct_names(works: &[Work]) -> (Vec<String>, Vec<String>) {
    let (mut names, mut doubts) = (Vec::new(), Vec::new());
    for alike in works.chunk_by(|a, b| key(&a.name()) == key(&b.name())) {
        let name = alike[0].name();
        if alike.len() == 1 {
            names.push(name);
            continue;
        }
        names.extend((1..=alike.len()).map(|number| format!("{name} ({number})")));
        let files = listed(alike.iter().map(|work| &work.file), "and");
        doubts.push(format!(
            "{files} differ, but have one name, {name}. They are numbered in that order."
        ));
    }
    (names, doubts)
}

/// So that "Pupil 9" comes before "Pupil 10", and "Émile" among the other Es.
fn in_natural_order(name: &str) -> (String, usize, String) {
    let name: String = key(name).nfd().collect();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (stem.to_owned(), name.len(), name.clone())
}

/// The first, if several are as common.
fn commonest<T: PartialEq>(all: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for each in all {
        match counts.iter_mut().find(|known| known.0 == each) {
            Some(known) => known.1 += 1,
            None => counts.push((each, 1)),
        }
    }
    Some(counts.into_iter().rev().max_by_key(|each| each.1)?.0)
}
