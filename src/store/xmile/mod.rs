//! A run as an XMILE 1.0 model, which gives the same numbers in other tools.
//!
//! `history` replays the run for what XMILE cannot work out. `model` holds the stocks, flows and
//! auxiliaries, which `pushes` and `equations` add. `view` places them, and `file` writes them.

mod authored;
mod equations;
mod file;
mod functions;
mod history;
mod language;
mod model;
mod names;
mod notes;
mod placing;
mod pushes;
mod time;
mod unfolded;
mod view;
mod xml;

use std::borrow::Cow;

use crate::sim::Term;
use history::History;
use model::Model;

#[derive(Debug, Clone)]
pub struct Exported {
    /// The whole file.
    pub text: String,
    /// Sentences that name what XMILE could not carry. The file has them too.
    pub notes: Vec<String>,
}

/// The term's city as XMILE, with its decisions as steps in time and its luck as it fell.
///
/// An unfinished term is taken on to its end, unless that would turn up luck not yet seen.
pub fn export(term: &Term) -> Exported {
    let (city, mut term) = (term.city(), Cow::Borrowed(term));
    if !term.is_finished() && (!city.has_luck() || term.lived().hours() == 0) {
        term.to_mut().advance_to(city.whole_span().end);
    }
    let history = History::of(&term);
    let mut model = Model::new(&term, &history);
    for variable in city.variables() {
        match city.box_of(variable).equation {
            Some(_) => equations::add(&mut model, variable),
            None => pushes::add(&mut model, variable),
        }
    }
    pushes::add_set_variables(&mut model);
    let notes = notes::of(&model);
    Exported {
        text: file::write(&model, &notes),
        notes,
    }
}
