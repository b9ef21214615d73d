//! As much of a draft as will run, and what is wrong with the rest.

use super::files::{Draft, WrittenRow};
use super::terms;
use crate::model::input::{Origin, Report};
use crate::model::tables::BOXES;
use crate::model::{City, Edit, Error, Fault, Kind, SETTINGS, check};

/// Setting a row aside can leave others at fault, and those others again.
const MOST_ROUNDS: usize = 40;

#[derive(Debug, Default)]
pub struct Runnable {
    /// With every faulty arrow or rule left out, and every faulty box standing still.
    pub city: Option<City>,
    /// By their lines in the draft itself.
    pub faults: Vec<Fault>,
}

pub fn runnable(draft: &Draft) -> Runnable {
    let (mut rest, mut found) = (draft.clone(), Runnable::default());
    for round in 0..MOST_ROUNDS {
        if draft
            .document()
            .text(BOXES.path)
            .is_some_and(|it| it.trim().lines().count() == 1)
        {
            break;
        }
        let error = match check(rest.document().clone(), Report::default()) {
            Ok(city) => {
                found.city = Some(city);
                break;
            }
            Err(error) => error,
        };
        // Equations are looked at only once all else is sound, and the box list keeps its lines.
        let is_its_own = |fault: &&Fault| round == 0 || fault.file() == Some(BOXES.path);
        let is_new = |fault: &&Fault| !found.faults.contains(fault);
        let new = error.faults().iter().filter(is_its_own).filter(is_new);
        found.faults.extend(Vec::from_iter(new.cloned()));
        let before = rest.document().clone();
        if set_aside(&mut rest, error.faults()).is_err() || *rest.document() == before {
            break;
        }
    }
    found
}

impl WrittenRow {
    pub fn is_at(&self, fault: &Fault) -> bool {
        (Some(self.origin.file.as_str()), self.origin.line) == (fault.file(), fault.line())
    }
}

fn set_aside(draft: &mut Draft, faults: &[Fault]) -> Result<(), Error> {
    let mut rows: Vec<Origin> = Vec::new();
    for fault in faults {
        let path = fault.file().unwrap_or_default();
        if path == SETTINGS && draft.setting(None, "name").is_none_or(|it| it.is_empty()) {
            let (section, name, text) = (None, "name", "Unnamed".to_owned());
            draft.edit(
                SETTINGS,
                &[Edit::SetSetting {
                    section,
                    name,
                    text,
                }],
            )?;
        }
        let Some(row) = draft.rows(path).iter().find(|it| it.is_at(fault)).cloned() else {
            continue;
        };
        let is_the_first = |first: &WrittenRow| first.origin == row.origin;
        match path == BOXES.path && draft.find_box(row.text("box")).is_some_and(is_the_first) {
            true => stand_still(draft, &row)?,
            false => rows.push(row.origin),
        }
    }
    draft.remove(rows)
}

/// A flow stops. Any other equation gives 1, which does least to a product.
fn stand_still(draft: &mut Draft, row: &WrittenRow) -> Result<(), Error> {
    let stocks = draft.boxes().iter().filter(|it| it.is_a_stock());
    let mut net_flows = stocks.filter_map(|it| it.expression("equation"));
    let equation = match row.kind() {
        _ if !row.has("equation") => "",
        Kind::Pile => "0",
        _ if net_flows.any(|it| terms::is_a_whole_term(&it, row.text("box"))) => "0",
        _ => "1",
    };
    let plain = ["floor", "ceiling", "pace", "checked", "decided by"].map(|column| (column, ""));
    let before = draft.document().clone();
    draft.set(row, &[&plain[..], &[("equation", equation)]].concat())?;
    if *draft.document() == before {
        draft.set(row, &[("start", ""), ("level", ""), ("kind", "")])?;
    }
    Ok(())
}
