//! What a loop did, as cutting it shows.

use super::time::span_in_words;
use super::variable::mover;
use crate::analysis::{By, CutEffect, LoopCut, explain};
use crate::model::words::{Places, capitalised};
use crate::model::{Kind, LoopId, Span, VariableId};
use crate::sim::Term;

/// Where the strongest loop moves an average by less, the sentence also says what else did.
const WEAK: f64 = 0.02;

/// With the loop and without, to enough places to show a difference that counts.
pub fn means_in_words(effect: CutEffect) -> [String; 2] {
    let places =
        if effect.is_visible() { Places::to_tell_apart(effect.mean_with, effect.mean_without) } else { Places::USUAL };
    [effect.mean_with, effect.mean_without].map(|mean| places.figure(mean))
}

/// Whether cutting a loop bears out the `amount` that came through it.
pub fn loop_verdict(term: &Term, variable: VariableId, id: LoopId, amount: f64, effect: CutEffect) -> String {
    let city = term.city();
    let (title, [with, without]) = (city.loops_title(&[id]), means_in_words(effect));
    let it = if city.box_of(variable).kind == Kind::Event { "its odds" } else { "it" };
    // A settling box's line and its mean are in the same units, so a cut can show a loop to be a small part of its line.
    let is_slight = city.box_of(variable).kind != Kind::Pile
        && (effect.mean_with - effect.mean_without).abs() < amount.abs() / 10.0;
    let cut = format!("with that loop cut and the same luck, {it} would");
    let otherwise = format!("{cut} have averaged {without}, not {with}.");
    let way = if amount < 0.0 { "down" } else { "up" };
    let verdict = match (effect.agrees_with(amount), effect.is_visible()) {
        (true, _) if is_slight => format!("But {title} mostly carried the push: {otherwise}"),
        (true, _) => format!("{} held {it} {way}: {otherwise}", capitalised(&title)),
        (false, true) => format!("Yet {title} is not the reason: {otherwise}"),
        (false, false) => format!("But {title} only carried the push: {cut} still have averaged {without}."),
    };
    let verdict = match effect.cut_short {
        Some(hour) => {
            format!("{verdict} Both figures stop at {}, when the term would have ended.", (hour - 1).week_name())
        }
        None => verdict,
    };
    match city.cut_point(id, city[variable].of) {
        Ok(point) if !point.shared_with.is_empty() => {
            format!("{verdict} That cut breaks {} too.", city.loops_title(&point.shared_with))
        }
        _ => verdict,
    }
}

/// Which of the loops that were cut moves a variable most over a span.
pub fn strongest_in_words(
    term: &Term,
    variable: VariableId,
    span: Span,
    LoopCut { loops, effect }: &LoopCut,
) -> String {
    let (city, when) = (term.city(), span_in_words(term, term.recorded(span)));
    let title = city.title(variable);
    if !effect.is_visible() {
        return format!("No loop ruled {title} {when}: cutting any one leaves its average as it was.");
    }
    let stops =
        effect.cut_short.map(|hour| format!(", up to {}, when the term would have ended", (hour - 1).week_name()));
    let ([with, without], is_weak) = (means_in_words(*effect), effect.strength() < WEAK);
    let way = if effect.mean_with < effect.mean_without { "down" } else { "up" };
    let weakly = if is_weak { ", though weakly" } else { "" };
    let (name, stops) = (city.loops_label(loops), stops.unwrap_or_default());
    let held = format!("held it {way}: it averaged {with}, against {without} without{stops}");
    let ruled = format!("{name} ruled {title} {when}{weakly}, and {held}.");
    if is_weak { format!("{ruled} {}", mover(term.city(), &explain(term, variable, span, By::Cause))) } else { ruled }
}
