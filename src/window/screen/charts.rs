//! Timelines of a variable: one a pane, both in one, or their difference. Charts that are compared share a scale.

use iced::{Element, Fill};
use oblong::analysis::{event_changes, events_behind};
use oblong::model::words::capitalised;
use oblong::model::{Checked, City, Hour, VariableId};
use oblong::sim::Decision;

use super::Action;
use super::looking::Looking;
use crate::window::widget::axis::{Scale, TimeAxis};
use crate::window::widget::chooser::fitted_name;
use crate::window::widget::sheet::Painted;
use crate::window::widget::timeline::{Decoration, Dot, Series, Tick, Timeline};
use crate::window::workspace::{Accounts, Workspace};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    SideBySide,
    Overlay,
    Difference,
}

/// Left to right. `names` are those of the terms.
pub fn build(looking: &Looking, mode: Mode, names: [&str; 2], decoration: Decoration) -> Vec<Timeline> {
    let [left, right] = [0, 1].map(|pane| series(looking, pane));
    let named = |pane: usize, series: Series| Series {
        name: looking.is_comparing().then(|| fitted_name(names[pane], 200.0)),
        ..series
    };
    let charts = match mode {
        Mode::SideBySide => vec![vec![left], vec![right]],
        Mode::Overlay if !looking.is_comparing() && looking.panes[0].accounts == looking.panes[1].accounts => {
            vec![vec![left]]
        }
        Mode::Overlay => vec![vec![named(0, left), named(1, right)]],
        Mode::Difference => vec![vec![difference(&left, right)]],
    };
    let baseline = if mode == Mode::Difference { 0.0 } else { 1.0 };
    let scale = Scale::fitting(charts.iter().flatten().flat_map(Series::values), baseline);
    let is_never_checked = looking.city().box_of(looking.variable).checked == Checked::Never;
    let is_shared = charts.len() == 1;
    let chart = |(at, series): (usize, Vec<Series>)| {
        let pane = if is_shared { 1 } else { at };
        let is_reported_only = series.iter().all(|each| !each.shows_actual);
        let excuse = if series.iter().all(|each| each.dots.len() < 2) {
            Some("This term has not come this far.")
        } else {
            (is_never_checked && is_reported_only).then_some("The Palace never checks this, so it has no figure.")
        };
        let (ticks, decisions) = (ticks(looking, pane, is_reported_only), decisions(looking, pane));
        let which = match mode {
            Mode::SideBySide if looking.is_comparing() => format!(", in “{}”", names[pane]),
            Mode::SideBySide => format!(", {}", looking.panes[pane].accounts.to_string().to_lowercase()),
            Mode::Difference => format!(": “{}” less “{}”", names[1], names[0]),
            Mode::Overlay => String::new(),
        };
        let title = capitalised(&looking.city().title(looking.variable)) + &which;
        Timeline {
            decoration,
            scale,
            ticks,
            decisions,
            excuse,
            ..Timeline::new(title, series, looking.zoom, looking.palette)
        }
    };
    charts.into_iter().enumerate().map(chart).collect()
}

/// Puts the charts of one box's places on one scale.
pub fn share_scales<'a>(city: &City, charts: impl Iterator<Item = (VariableId, &'a mut Timeline)>) {
    let mut charts: Vec<_> = charts.map(|(variable, chart)| (city[variable].of, &mut chart.scale)).collect();
    charts.sort_by_key(|chart| chart.0);
    for alike in charts.chunk_by_mut(|a, b| a.0 == b.0) {
        let ends =
            alike.iter().fold((f64::MAX, f64::MIN), |(low, high), each| (low.min(each.1.low), high.max(each.1.high)));
        alike.iter_mut().for_each(|(_, scale)| (scale.low, scale.high) = ends);
    }
}

/// Both panes in one chart.
pub fn overlaid(looking: &Looking, names: [&str; 2], decoration: Decoration) -> Painted<Timeline> {
    Painted::new(build(looking, Mode::Overlay, names, decoration).swap_remove(0))
}

/// A chart, with the cursor and the range that all charts share.
pub fn view<'a>(chart: &'a Painted<Timeline>, workspace: &Workspace) -> Element<'a, Action> {
    let (marks, zoom) = (workspace.selection.marks(), workspace.selection.zoom);
    let sheet = chart
        .sheet(Fill, Fill)
        .titled(|| chart.picture.title.clone())
        .overlay(move |size, _| chart.picture.overlay(marks, size));
    sheet.on_input(move |input, size| TimeAxis::new(zoom, size).gesture(input).map(Action::Time)).into()
}

fn series(looking: &Looking, pane: usize) -> Series {
    let (term, accounts) = (looking.term(pane), looking.panes[pane].accounts);
    // Whole days are read from the history, and a ragged end would need a replay.
    let samples = if looking.is_hourly {
        term.hourly(looking.variable, looking.zoom)
    } else {
        term.daily(looking.variable, looking.zoom.whole_days())
    };
    Series {
        dots: samples.into_iter().map(Dot::from).collect(),
        color: looking.color(pane),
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

fn ticks(looking: &Looking, pane: usize, is_reported_only: bool) -> Vec<(Hour, Tick)> {
    let (term, other) = (looking.term(pane), looking.term(1 - pane));
    let behind = events_behind(term.city(), looking.variable);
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
        let spared = event_changes(other, term, looking.zoom, |event| behind.contains(&event)).vanished;
        ticks.extend(spared.iter().map(|each| (each.began, Tick::Spared)));
    }
    ticks
}

/// The fork, and any decision on the variable itself. The rest are in the strip.
fn decisions(looking: &Looking, pane: usize) -> Vec<Hour> {
    let (term, city) = (looking.term(pane), looking.term(pane).city());
    let sets_it =
        |decision: &&Decision| decision.variables(city).is_ok_and(|decided| decided.contains(&looking.variable));
    let fork = term.fork_hour(looking.term(1 - pane)).filter(|_| term.shares_luck_with(looking.term(1 - pane).plan()));
    term.decisions().iter().filter(sets_it).map(|decision| decision.hour).chain(fork).collect()
}
