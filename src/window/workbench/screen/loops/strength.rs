//! Beside the diagram: the selected variable, which loop was strongest for it when, and the chosen loop's story.

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill, Padding};
use oblong::analysis::{LoopCut, cut_to_ask, loops_reaching};
use oblong::model::words::{Case, capitalised, counted, signed};
use oblong::model::{DAY, LoopId, SEASON, Span, WEEK, YEAR};
use oblong::present::chart::{ChartInputs, Decoration, Timeline, overlaid};
use oblong::present::diagram::Drawn;
use oblong::present::sentences::{Evidence, means_in_words, span_in_words, strongest_in_words};
use oblong::sim::Change;

use super::Message;
use crate::window::jobs::{Answers, Tasks};
use crate::window::widget::{Painted, bold, heading, item, link, muted, over, plain, scrolled, small, stepped, voice};
use crate::window::workbench::screen::cuts::{CutQuery, ranked};
use crate::window::workbench::screen::{Action, Branch, charts};
use crate::window::workbench::workspace::Workspace;

const MOST_PERIODS: usize = 7;

#[derive(Default)]
pub struct Strengths {
    cuts: Answers<CutQuery>,
    shown: Option<Shown>,
}

struct Shown {
    inputs: ChartInputs,
    focus: Span,
    chart: Painted<Timeline>,
    /// Those of several arrows that reach the variable, and those of one that restore it.
    groups: [Vec<Vec<LoopId>>; 2],
    /// For each of those: strongest first, and whether all have been cut.
    ranked: [(Vec<LoopCut>, bool); 2],
    /// Each with its strongest loop and the next, once all have been cut.
    periods: Vec<(Span, Option<Vec<LoopId>>)>,
}

/// The years, seasons, weeks or days in view, in the finest unit of which there are few enough to list.
fn periods(zoom: Span) -> Vec<Span> {
    let periods = [DAY, WEEK, SEASON, YEAR].map(|unit| zoom.periods(unit).take(MOST_PERIODS + 1).collect::<Vec<_>>());
    let few = periods.into_iter().find(|periods| periods.len() <= MOST_PERIODS);
    few.filter(|periods| periods.len() > 1).unwrap_or_default()
}

/// Keeps the term without a loop as a branch, cut from the first day explained.
pub fn cut(id: LoopId, workspace: &Workspace) -> Option<Action> {
    let (city, selection) = (workspace.city(), &workspace.selection);
    city.cut_point(id, city[selection.variable].of).ok()?;
    let cut = cut_to_ask(workspace.term(0), id, selection.variable, selection.focus());
    Some(Action::Branch(Branch::Keep(workspace.panes[0].term, Change::Cut(cut))))
}

impl Strengths {
    pub fn refresh(&mut self, workspace: &Workspace, tasks: &mut Tasks) {
        let (inputs, term) = (workspace.left_chart_inputs(), workspace.term(0));
        let (variable, focus) = (inputs.variable, term.recorded(workspace.selection.focus()));
        let kept = self.shown.take().filter(|shown| (&shown.inputs, shown.focus) == (&inputs, focus));
        let is_fresh = kept.is_none();
        let shown = self.shown.insert(kept.unwrap_or_else(|| {
            let city = term.city();
            let (long, mut short): (Vec<_>, Vec<_>) =
                loops_reaching(city, variable).into_iter().partition(|loops| city[loops[0]].boxes.len() > 1);
            short.retain(|loops| city[loops[0]].boxes == [city[variable].of]);
            let periods = periods(term.recorded(inputs.zoom)).into_iter().map(|span| (span, None)).collect();
            let chart = Painted::new(overlaid(&inputs, [""; 2], Decoration::Dated));
            Shown { chart, inputs, focus, groups: [long, short], ranked: Default::default(), periods }
        }));
        let cutting = |span: Span| move |id: LoopId| CutQuery::new(term, variable, span, id);
        let now = shown.groups.iter().flatten().map(|loops| cutting(focus)(loops[0]));
        let when =
            shown.periods.iter().flat_map(|(span, _)| shown.groups[0].iter().map(|loops| cutting(*span)(loops[0])));
        let is_new = self.cuts.want(now.chain(when), tasks);
        if is_new || is_fresh {
            shown.ranked = shown.groups.each_ref().map(|groups| ranked(&self.cuts, groups, cutting(focus)));
            for (span, strongest) in &mut shown.periods {
                let (ranked, is_complete) = ranked(&self.cuts, &shown.groups[0], cutting(*span));
                let visible = ranked.iter().filter(|each| each.effect.is_visible());
                *strongest = is_complete.then(|| visible.take(2).map(|each| each.loops[0]).collect());
            }
        }
    }

    pub fn suspend(&mut self) {
        self.shown = None;
        self.cuts.suspend();
    }

    /// Only once every loop has been cut.
    pub fn strongest(&self) -> Option<LoopId> {
        let (ranked, is_complete) = &self.shown.as_ref()?.ranked[0];
        ranked.first().filter(|first| *is_complete && first.effect.is_visible()).map(|first| first.loops[0])
    }

    pub fn step(&self, chosen: Option<LoopId>, by: i32) -> Option<LoopId> {
        let cuts = self.shown.as_ref()?.ranked.iter().flat_map(|ranked| &ranked.0);
        let all: Vec<LoopId> = cuts.flat_map(|each| each.loops.clone()).collect();
        stepped(all.iter().position(|&id| Some(id) == chosen), by, all.len()).map(|at| all[at])
    }

    pub fn answer(&self, workspace: &Workspace) -> String {
        let Some(Shown { inputs, focus, ranked: [(ranked, is_complete), _], .. }) = &self.shown else {
            return String::new();
        };
        let (term, title) = (inputs.term(0), workspace.city().title(inputs.variable));
        match (ranked.first(), is_complete) {
            (Some(strongest), true) => strongest_in_words(term, inputs.variable, *focus, strongest),
            (None, true) => format!("No loop of more than one arrow reaches {title} in these days."),
            (_, false) => {
                format!("Cutting each loop in turn, to find which ruled {title} {}…", span_in_words(term, *focus))
            }
        }
    }

    pub fn view<'a>(
        &'a self,
        chosen: Option<LoopId>,
        drawn: Option<Drawn>,
        workspace: &'a Workspace,
    ) -> Element<'a, Message> {
        let Some(shown) = &self.shown else { return column![].into() };
        let (city, variable) = (workspace.city(), shown.inputs.variable);
        let name = item(bold(city.label(variable)).size(14), false)
            .on_press(Action::Go(Evidence::Variable(variable, workspace.selection.range)));
        let top = row![name, link("Another").on_press(Action::AskToFind)]
            .align_y(Center)
            .padding(Padding::ZERO.top(6).right(10));
        let chart = container(charts::view(&shown.chart, workspace)).height(104);

        let period_row = |(span, strongest): &(Span, Option<Vec<LoopId>>)| {
            let name = match span.hours() {
                YEAR => span.start.name(YEAR, Case::Upper),
                period => capitalised(&span.start.name_within_year(period)),
            };
            let loops = match strongest.as_deref() {
                None => muted("…"),
                Some([first, second]) => {
                    text(format!("{}, then {}", capitalised(city[*first].name.as_str()), city[*second].name))
                }
                Some([only]) => text(capitalised(city[*only].name.as_str())),
                Some(_) => muted("None that shows"),
            };
            let is_chosen = workspace.selection.range == Some(span.within(workspace.lived()));
            item(row![bold(name), loops].spacing(10), is_chosen).padding([2, 8]).on_press(Message::Period(*span)).into()
        };
        let when = (!shown.periods.is_empty())
            .then(|| column![over("Which loop was strongest when")].extend(shown.periods.iter().map(period_row)));
        let claim = match (chosen, drawn) {
            (None, Some(Drawn::Page(id))) if !city[id].claim.is_empty() => {
                Some(column![over("This page"), container(voice(&city[id].claim)).padding([0, 8])])
            }
            _ => None,
        };
        let story = chosen.map(|id| self.story(id, shown, drawn, workspace));
        let lists = column![when, story, Element::from(ranking(shown, chosen)).map(Message::Ask), claim];
        column![
            Element::from(column![top, chart]).map(Message::Ask),
            scrolled(lists.padding(Padding::ZERO.bottom(10))).height(Fill)
        ]
        .padding([0, 4])
        .into()
    }

    fn story<'a>(
        &self,
        id: LoopId,
        shown: &Shown,
        drawn: Option<Drawn>,
        workspace: &'a Workspace,
    ) -> Element<'a, Message> {
        let (city, variable) = (workspace.city(), shown.inputs.variable);
        let own = shown.ranked.iter().flat_map(|ranked| &ranked.0).find(|each| each.loops.contains(&id));
        let without = own.map(|LoopCut { effect, .. }| {
            let stops = if effect.cut_short.is_some() { ", up to when the term would have ended" } else { "" };
            let [with, without] = means_in_words(*effect);
            format!("Without it, {} would have averaged {without}, not {with}{stops}.", city.title(variable))
        });
        let shared = city.cut_point(id, city[variable].of).ok().filter(|point| !point.shared_with.is_empty());
        let shared =
            shared.map(|point| small(format!("Cutting it breaks {} too.", city.loops_title(&point.shared_with))));
        let alone =
            (drawn != Some(Drawn::Loop(id))).then(|| link("Draw it alone").on_press(Message::Draw(Drawn::Loop(id))));
        let story = city.story(id, city[variable].place);
        let title = heading(city.loops_label(&[id]), 20.0);
        column![
            row![title, small(city.polarity_in_words(&[id], variable))].spacing(8).align_y(Center).wrap(),
            (!story.is_empty()).then(|| voice(story)),
            without.map(text),
            shared,
            row![cut(id, workspace).map(|action| plain("Cut it").on_press(Message::Ask(action))), alone]
                .spacing(14)
                .align_y(Center),
        ]
        .spacing(4)
        .padding(Padding::from([0, 8]).top(10))
        .into()
    }
}

fn ranking<'a>(shown: &'a Shown, chosen: Option<LoopId>) -> iced::widget::Column<'a, Action> {
    let city = shown.inputs.city();
    let line = |LoopCut { loops, effect }: &LoopCut| {
        let without =
            signed(effect.mean_without - effect.mean_with) + if effect.cut_short.is_some() { "*" } else { "" };
        let line = row![text(city.loops_label(loops)).width(Fill), text(without)].spacing(8);
        let is_chosen = chosen.is_some_and(|id| loops.contains(&id));
        item(line, is_chosen).padding([2, 8]).on_press(Action::Go(Evidence::Loop(loops[0]))).into()
    };
    let [(long, is_complete), (short, _)] = &shown.ranked;
    let note = |words: String| container(small(words)).padding([2, 8]);
    let idle = long.iter().filter(|each| !each.effect.is_visible()).count();
    let is_any_cut_short = long.iter().chain(short).any(|each| each.effect.cut_short.is_some());
    column![over(if *is_complete { "What cutting each does to its average" } else { "What cutting each does, so far" })]
        .extend(long.iter().filter(|each| each.effect.is_visible()).map(line))
        .push((idle > 0).then(|| note(format!("{} left it as it was.", counted(idle, "other cut")))))
        .push((!short.is_empty()).then(|| over("Of one arrow, which only restores it")))
        .extend(short.iter().map(line))
        .push(is_any_cut_short.then(|| note("* Up to when the term would then have ended.".to_owned())))
}
