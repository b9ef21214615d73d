//! A document in, a checked `City` out.
//!
//! Everything is put in order of name as it is read, so the order of rows and pages cannot reach the arithmetic.
//! Nothing here knows of time passing.

mod arrows;
mod boxes;
mod changes;
mod config;
mod events;
mod fingerprint;
mod ids;
mod limits;
mod lookup;
mod loops;
mod numbers;
mod pages;
mod places;
mod reader;
mod rules;
mod warnings;
mod wiring;

use std::sync::Arc;

pub use arrows::{Arrow, On, Sets, Side, Wait};
pub use boxes::{CityBox, Kind};
pub use config::Checked;
use config::Config;
pub use events::{Event, Role};
pub use ids::{ArrowId, BoxId, FrameId, LinkId, LoopId, PageId, PlaceId, SourceId, VariableId};
pub use loops::{Loop, Polarity};
pub use numbers::{Number, Sort};
pub use pages::Page;
pub use places::{Level, Place};
use reader::Reader;
pub use rules::{
    Assumption, Condition, Frame, Goal, Measure, Moment, Policy, Purpose, Remedy, Rules, SERVED, Source, Statistic,
    Yardstick,
};
pub use wiring::{Link, Variable};

use crate::model::input::{Index, Origin, Report, key, nearest};
use crate::model::{Document, Error, Fault, Hour, Span, tables};

/// A city that has been read and found sound: its places, boxes, arrows and loops.
#[derive(Debug, Clone)]
pub struct City {
    config: Config,
    places: Vec<Place>,
    boxes: Vec<CityBox>,
    pages: Vec<Page>,
    arrows: Vec<Arrow>,
    loops: Vec<Loop>,
    variables: Vec<Variable>,
    links: Vec<Link>,
    rules: Rules,
    frame_index: Index<FrameId>,
    place_index: Index<PlaceId>,
    box_index: Index<BoxId>,
    loop_index: Index<LoopId>,
    fingerprint: String,
    warnings: Vec<Fault>,
    document: Arc<Document>,
}

impl City {
    /// Reads a city from pairs of a path, such as `config/boxes.csv`, and that file's contents.
    pub fn from_files<P: AsRef<str>, C: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, C)>) -> Result<City, Error> {
        let mut document = Document::default();
        for (path, contents) in files {
            document.insert(path.as_ref(), contents.as_ref());
        }
        City::check(document, Report::default())
    }

    /// What the city calls itself.
    pub fn name(&self) -> &str {
        &self.config.name
    }

    /// SHA-256 of what the city means, in hexadecimal.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// What is doubtful but does not stop the city from running, such as arrows not yet calibrated.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// From the start of the run-in to the end of a full term.
    pub fn whole_span(&self) -> Span {
        Span::new(Hour(-self.config.run_in), Hour(self.config.term))
    }

    /// `report` holds any faults that were met in gathering the document.
    pub(crate) fn check(document: Document, report: Report) -> Result<City, Error> {
        if !document.is_within_limits(&report) || !limits::rows_fit(&document, &report) {
            return Err(report.finish().err().unwrap_or_else(|| Error::new("this city is too large.")));
        }
        let document = Arc::new(document);
        let reader = &Reader { document: &document, report: &report };
        check_file_names(reader);
        let config = Config::read(reader);
        let places = places::read(reader);
        let boxes = boxes::read(reader, &config, &places);
        let box_index = Index::new("box", boxes.iter().enumerate().map(|(at, each)| (&each.name, BoxId::at(at))));
        let mut city = City {
            place_index: places::index("place", &places),
            loop_index: Index::new("loop", []),
            frame_index: Index::new("frame", []),
            rules: Rules::default(),
            config,
            places,
            boxes,
            box_index,
            pages: Vec::new(),
            arrows: Vec::new(),
            loops: Vec::new(),
            variables: Vec::new(),
            links: Vec::new(),
            fingerprint: String::new(),
            warnings: Vec::new(),
            document: document.clone(),
        };
        // With no boxes every arrow would be refused, which would bury the one fault that matters.
        if !city.boxes.is_empty() {
            events::read(reader, &mut city.boxes, &city.box_index);
            pages::read(reader, &mut city);
            rules::read(reader, &mut city);
            events::check(&city.boxes, &report);
        }
        wiring::wire(&mut city, &report);
        // Goals name variables, which a city that is refused already may lack.
        if report.is_clean() {
            city.rules.goals = rules::read_goals(reader, &city);
        }
        warnings::raise(&city, &report);
        city.warnings = report.finish()?;
        city.fingerprint = fingerprint::of(&city);
        Ok(city)
    }
}

fn check_file_names(Reader { document, report }: &Reader) {
    let known = || tables::ALL.iter().map(|table| table.path).chain([config::FILE]);
    let absent = || known().filter(|known| document.text(known).is_none());
    let in_config = document.files().map(|(path, _)| path).filter(|path| path.starts_with("config/"));
    for path in in_config.filter(|path| known().all(|known| known != key(path))) {
        let origin = Origin::file(path);
        let name = |path: &'static str| path.trim_start_matches("config/");
        match nearest(path.trim_start_matches("config/"), absent().map(name)) {
            Some(meant) => {
                report.refuse(&origin, format!("a city has no file of this name. Did you mean \"{meant}\"?"))
            }
            None => report.warn(&origin, "this file is not read. Move it out of config if it is not the city's."),
        }
    }
}
