//! Boxes and arrows spread over places: the variables, and the links that join them.

use super::arrows::{Arrow, Wait};
use super::boxes::Kind;
use super::places::Level;
use super::{ArrowId, BoxId, City, LinkId, PlaceId, VariableId, charter};
use crate::calendar::DAY;
use crate::reading::{Origin, Report};

/// Of the record, in numbers: about 4 GB.
const LARGEST_RECORD: f64 = 5e8;
/// Of all delays together, in hours, each of which every keyframe holds.
const LONGEST_DELAYS: f64 = 5e6;

/// One box at one place.
#[derive(Debug, Clone)]
pub struct Variable {
    pub of: BoxId,
    pub place: PlaceId,
    pub start: f64,
    pub incoming: Vec<LinkId>,
}

/// One arrow at one place of its effect.
#[derive(Debug, Clone)]
pub struct Link {
    pub arrow: ArrowId,
    /// Each cause with its share of the gap that the link reads.
    pub causes: Vec<(VariableId, f64)>,
    pub effect: VariableId,
}

pub fn wire(city: &mut City, report: &Report) {
    if !fits_in_memory(city, report) {
        return;
    }
    for id in city.box_ids() {
        let variables = city.places_of(id, None).map(|place| Variable {
            of: id,
            place,
            start: city[id].start_at(&city[place]),
            incoming: Vec::new(),
        });
        let variables: Vec<Variable> = variables.collect();
        city.variables.extend(variables);
    }
    for id in (0..city.arrows.len()).map(ArrowId::at) {
        let links = links_of(city, id, report);
        if links.is_empty() {
            let message = "this arrow joins no places, so it never pushes. Check \"from\" and \"to\".";
            report.warn(&city[id].origin, message);
        }
        for link in links {
            city.variables[link.effect.index()].incoming.push(LinkId::at(city.links.len()));
            city.links.push(link);
        }
    }
}

fn fits_in_memory(city: &City, report: &Report) -> bool {
    let places = |id: BoxId| city.places_of(id, None).count() as f64;
    let links = |arrow: &Arrow| places(arrow.effect).max(places(arrow.cause));
    let numbers = 3.0 * city.box_ids().map(places).sum::<f64>() + 2.0 * city.arrows.iter().map(links).sum::<f64>();
    let days = f64::from(city.whole_span().hours() / DAY + 1);
    let delayed = city.arrows.iter().filter(|arrow| matches!(arrow.wait, Wait::Delay(_)));
    let delays: f64 = delayed.map(|arrow| arrow.wait.hours() * links(arrow)).sum();
    let problem = if numbers * days > LARGEST_RECORD {
        "the record of one term would be over 4 GB. Shorten the term or the run-in, or use fewer boxes and places."
    } else if delays > LONGEST_DELAYS {
        "the delays, over all places, come to more than five million hours. Make the longest ones gradual."
    } else {
        return true;
    };
    report.refuse(&Origin::line(charter::FILE, 1), problem);
    false
}

fn links_of(city: &City, id: ArrowId, report: &Report) -> Vec<Link> {
    let arrow = &city[id];
    let crosses = arrow.from.is_some() && arrow.to.is_some() && arrow.from != arrow.to;
    let is_weighted = city[arrow.cause].level == Level::District && city[arrow.effect].level == Level::City;
    let weight = |cause: VariableId| {
        let traits = city[city[cause].place].traits;
        if is_weighted { arrow.weight.iter().map(|&column| traits[column]).product() } else { 1.0 }
    };
    let mut links = Vec::new();
    for effect in city.variables_of(arrow.effect, arrow.to) {
        let causes = city.variables_of(arrow.cause, arrow.from);
        let causes: Vec<VariableId> =
            causes.filter(|&cause| crosses || city.joins(city[cause].place, city[effect].place)).collect();
        let total: f64 = causes.iter().map(|&cause| weight(cause)).sum();
        if causes.is_empty() {
            continue;
        } else if total == 0.0 {
            report.refuse(&arrow.origin, "every district weighs nothing in this mean. Choose another \"weight\".");
        }
        let shares = causes.into_iter().map(|cause| (cause, weight(cause) / total));
        if city[arrow.cause].kind == Kind::Event || arrow.on.is_some() {
            // An event is never below normal, so its mean can be parted exactly, and each place credited with its own.
            links.extend(shares.map(|share| Link { arrow: id, causes: vec![share], effect }));
        } else {
            links.push(Link { arrow: id, causes: shares.collect(), effect });
        }
    }
    links
}
