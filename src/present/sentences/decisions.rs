//! What a decision is called, and a branch that changes one.

use crate::model::input::Error;
use crate::model::words::{capitalised, figure};
use crate::model::{City, length_in_words};
use crate::sim::{Change, Decision, Save, Term, amended, changed_save};

/// "upkeep in Low Street": what a decision is about, in the city's own spelling.
pub fn decision_subject(city: &City, decision: &Decision) -> String {
    let Ok(variables) = decision.variables(city) else { return decision.box_name.clone() };
    match (&variables[..], &decision.place) {
        ([only], _) => city.title(*only),
        (_, Some(place)) => format!("{} in {place}", city.box_name(variables[0])),
        (_, None) => format!("{} everywhere", city.box_name(variables[0])),
    }
}

/// "Upkeep in Low Street set to 1.50", or "called off" for a remedy that is put back to where it rests.
pub fn decision_title(city: &City, decision: &Decision) -> String {
    let remedy = city.find_box(&decision.box_name).ok().filter(|id| city.rules().remedies.contains_key(id));
    let how = match remedy.map(|id| &city[id]).filter(|lever| lever.start == decision.value) {
        Some(lever) if lever.floor < lever.start => "put back to normal".to_owned(),
        Some(_) => "called off".to_owned(),
        None => format!("set to {}", figure(decision.value)),
    };
    format!("{} {how}", capitalised(&decision_subject(city, decision)))
}

/// The save of a branch, named for its change and not yet replayed.
pub fn named_save(term: &Term, change: &Change) -> Result<Save, Error> {
    let (city, mut save) = (term.city(), changed_save(term, change)?);
    let name = match (change, amended(term, change)?) {
        (_, Some((number, new))) => amendment(city, &term.decisions()[number - 1], &new),
        (Change::Drop(number), _) => format!("without {}", decision_subject(city, &term.decisions()[number - 1])),
        (Change::Add(new), _) => format!("{} set to {}", decision_subject(city, new), figure(new.value)),
        (Change::Cut(cut), _) => format!("without {}", city.loops_title(&[city.find_loop(&cut.loop_name)?])),
        (Change::Set(..) | Change::Move(..) | Change::Replace(..), None) => return Ok(save),
    };
    save.name = Some(capitalised(&name));
    Ok(save)
}

fn amendment(city: &City, old: &Decision, new: &Decision) -> String {
    let subject = decision_subject(city, new);
    let shift = match new.hour - old.hour {
        0 => String::new(),
        hours => format!(" {} {}", length_in_words(hours), if hours < 0 { "earlier" } else { "later" }),
    };
    if subject != decision_subject(city, old) {
        format!("{subject} instead{shift}")
    } else if new.value != old.value || shift.is_empty() {
        format!("{subject} set to {}{shift}", figure(new.value))
    } else {
        format!("{subject}{shift}")
    }
}
