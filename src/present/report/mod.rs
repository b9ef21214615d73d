//! A term, and perhaps a branch of it, as one page of HTML that needs no other file and prints well.
//!
//! Every name is escaped by the template, or by `svg` where it is in a picture.

mod sections;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use maud::{DOCTYPE, PreEscaped, html};
use rayon::prelude::*;

use crate::analysis::{CutEffect, Ranking, Review, loops_reaching, outcome_in_words, rank, review, try_cut};
use crate::model::words::counted;
use crate::model::{LoopId, VariableId};
use crate::sim::Term;

pub struct Subject {
    /// One or two, each with its name.
    pub terms: Vec<(Arc<Term>, String)>,
    /// The one whose loops are weighed, and whose difference is traced.
    pub variable: VariableId,
}

/// Loops that are cut at one arrow, with what that cut does.
type Strength = (Vec<LoopId>, CutEffect);

/// Of the yardsticks, the one that differs most between two terms, or that moved most in one. Any that a loop of several
/// arrows runs through comes first.
pub fn most_telling(first: &Term, last: &Term) -> VariableId {
    let city = first.city();
    let ranking = if first.fork_hour(last).is_some() { Ranking::DiffersMost } else { Ranking::ChangedMost };
    let (ranked, yardsticks) = (rank(first, last, first.span(), ranking), city.yardsticks());
    let is_on_a_loop = |of| city.loop_ids().any(|id| city[id].boxes.len() > 1 && city[id].boxes.contains(&of));
    let judged =
        ranked.iter().map(|each| each.variable).filter(|&each| yardsticks.iter().any(|one| one.variable == each));
    judged.min_by_key(|&each| !is_on_a_loop(city[each].of)).unwrap_or(ranked[0].variable)
}

impl Subject {
    /// `report` is told the share that is done, and says whether to go on. None if it was stopped.
    pub fn page(&self, report: &(dyn Fn(f32) -> bool + Sync)) -> Option<String> {
        let (term, name) = &self.terms[0];
        let (reviews, strengths) = self.replays(report)?;
        let (city, plan) = (term.city(), term.plan());
        let settings = plan.settings.trigger.iter().chain(plan.settings.stressors.iter().flatten());
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (name) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { (name) }
                    p.voice { (term.last_line().unwrap_or_default()) }
                    p { "This term in " (city.name()) " " (outcome_in_words(term)) ", with " (counted(term.decisions().len(), "decision")) "." }
                    @for (term, name) in &self.terms {
                        @for note in term.notes() { p.note { "▲ " (name) ": " (note) } }
                    }
                    (sections::what_happened(term))
                    (sections::both_accounts(term))
                    (sections::loops(term, self.variable, &strengths))
                    (sections::decisions(term, &reviews))
                    @if let [first, second] = &self.terms[..] { (sections::comparison([first, second], self.variable)) }
                    footer {
                        "Seed " (plan.seed) @for setting in settings { ", " (setting) }
                        ". In every chart 1 is normal, and the pale bands are winters. Written by Oblong " (env!("CARGO_PKG_VERSION")) "."
                    }
                }
            }
        };
        Some(page.into_string())
    }

    /// The term without each decision, and without each loop, the strongest first.
    fn replays(&self, report: &(dyn Fn(f32) -> bool + Sync)) -> Option<(Vec<Review>, Vec<Strength>)> {
        let (term, done) = (&self.terms[0].0, AtomicUsize::new(0));
        let mut groups = loops_reaching(term.city(), self.variable);
        groups.retain(|loops| term.city()[loops[0]].boxes.len() > 1);
        let all = (groups.len() + term.decisions().len()) as f32;
        let goes_on = || report(done.fetch_add(1, Ordering::Relaxed) as f32 / all);
        let reviews =
            (1..=term.decisions().len()).par_bridge().map(|number| goes_on().then(|| review(term, number).ok()));
        let reviews: Vec<_> = reviews.collect::<Option<_>>()?;
        let cut =
            |loops: Vec<LoopId>| try_cut(term, loops[0], self.variable, term.span()).map(|effect| (loops, effect));
        let cuts: Vec<_> = groups.into_par_iter().map(|loops| goes_on().then(|| cut(loops))).collect::<Option<_>>()?;
        let mut strengths: Vec<Strength> = cuts.into_iter().flatten().collect();
        strengths.sort_by(|a, b| b.1.strength().total_cmp(&a.1.strength()));
        Some((reviews.into_iter().flatten().collect(), strengths))
    }
}
