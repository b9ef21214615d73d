//! The timelines themselves: one a pane, both in one, or their difference. Charts side by side share a scale.

use oblong::Hour;
use oblong::internal::{Checked, event_changes, events_behind};

use super::{Mode, Question};
use crate::widget::axis::Scale;
use crate::widget::controls::fitted_name;
use crate::widget::sheet::Painted;
use crate::widget::timeline::{Dot, Series, Tick, Timeline};
use crate::workspace::{Accounts, Workspace};

pub fn build(question: &Question, workspace: &Workspace) -> Vec<Painted<Timeline>> {
    let [left, right] = [0, 1].map(|pane| series(question, pane, workspace.selection.is_hourly()));
    let named = |pane: usize, series: Series| Series {
        name: question.is_comparing().then(|| fitted_name(&workspace.entry(pane).name, 200.0)),
        ..series
    };
    let charts = match question.mode {
        Mode::SideBySide => vec![vec![left], vec![right]],
        Mode::Overlay => vec![vec![named(0, left), named(1, right)]],
        Mode::Difference => vec![vec![difference(&left, right)]],
    };
    let baseline = if question.mode == Mode::Difference { 0.0 } else { 1.0 };
    let scale = Scale::fitting(charts.iter().flatten().flat_map(Series::values), baseline);
    let is_never_checked = question.term(0).city().box_of(question.variable).checked == Checked::Never;
    let is_shared = charts.len() == 1;
    let chart = |(at, series): (usize, Vec<Series>)| {
        let pane = if is_shared { 1 } else { at };
        let is_reported_only = series.iter().all(|each| !each.shows_actual);
        let excuse = if series.iter().all(|each| each.dots.len() < 2) {
            Some("This term has not come this far.")
        } else {
            (is_never_checked && is_reported_only).then_some("The Palace never checks this, so it has no figure.")
        };
        let (ticks, decisions) = (ticks(question, pane, is_reported_only), decisions(question, pane));
        Painted::new(Timeline {
            series,
            span: question.zoom,
            scale,
            ticks,
            decisions,
            excuse,
            palette: question.palette,
        })
    };
    charts.into_iter().enumerate().map(chart).collect()
}

fn series(question: &Question, pane: usize, is_hourly: bool) -> Series {
    let (term, accounts) = (question.term(pane), question.panes[pane].accounts);
    // Whole days are read from the diary, and a ragged end would need a replay.
    let samples = if is_hourly {
        term.hourly(question.variable, question.zoom)
    } else {
        term.daily(question.variable, question.zoom.whole_days())
    };
    Series {
        dots: samples.into_iter().map(Dot::from).collect(),
        color: question.color(pane),
        name: None,
        shows_actual: accounts != Accounts::Reported,
        shows_reported: accounts != Accounts::Actual,
    }
}

fn difference(left: &Series, right: Series) -> Series {
    let dot = |(ours, theirs): (&Dot, &Dot)| {
        let actual = theirs.actual - ours.actual;
        let reported = ours.reported.zip(theirs.reported).map(|(ours, theirs)| (theirs.0 - ours.0, theirs.1));
        Dot { hour: ours.hour, actual, range: [actual; 2], reported }
    };
    let dots = left.dots.iter().zip(&right.dots).filter(|(ours, theirs)| ours.hour == theirs.hour).map(dot).collect();
    Series { dots, name: None, ..right }
}

fn ticks(question: &Question, pane: usize, is_reported_only: bool) -> Vec<(Hour, Tick)> {
    let (term, other) = (question.term(pane), question.term(1 - pane));
    let behind = events_behind(term.city(), question.variable);
    let own = term.occurrences().iter().filter(|each| behind.contains(&each.variable));
    if is_reported_only {
        return own.filter_map(|each| Some((each.noticed?, Tick::Happened))).collect();
    }
    let mut ticks: Vec<(Hour, Tick)> = own
        .map(|each| {
            (
                each.began,
                if each.noticed.is_none() && each.mended.is_some() { Tick::NeverHeard } else { Tick::Happened },
            )
        })
        .collect();
    if term.shares_luck_with(other.plan()) {
        let spared = event_changes(other, term, question.zoom, |event| behind.contains(&event)).vanished;
        ticks.extend(spared.iter().map(|each| (each.began, Tick::Spared)));
    }
    ticks
}

/// The fork, and any decision on the variable itself. The rest are in the strip.
fn decisions(question: &Question, pane: usize) -> Vec<Hour> {
    let (term, city) = (question.term(pane), question.term(pane).city());
    let sets_it = |decision: &&oblong::Decision| {
        city.select(Some(&decision.box_name), decision.place.as_deref())
            .is_ok_and(|decided| decided.contains(&question.variable))
    };
    let fork =
        term.fork_hour(question.term(1 - pane)).filter(|_| term.shares_luck_with(question.term(1 - pane).plan()));
    term.decisions().iter().filter(sets_it).map(|decision| decision.hour).chain(fork).collect()
}
