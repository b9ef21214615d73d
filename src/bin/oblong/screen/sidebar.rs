//! The ranked, searchable list of variables, and under it the tree of open terms.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use iced::widget::{column, container, row, scrollable, space, text};
use iced::{Center, Element, Fill, Padding, Task};
use oblong::internal::{Ranked, Ranking, capitalised, counted, key, rank, signed};
use oblong::{Span, Term, VariableId};

use super::Action;
use crate::widget::controls::{
    across, bold, caption, field, item, muted, named_chooser, scrolled, small, swatch, tinted, wide,
};
use crate::widget::figure::Pen;
use crate::widget::sheet::Painted;
use crate::widget::sparkline::Sparkline;
use crate::widget::theme::{BODY, BOLD, Palette, SMALL};
use crate::workspace::Workspace;
use crate::workspace::shelf::{Home, TermId};

pub const WIDTH: f32 = 284.0;
pub const SEARCH_FIELD: &str = "search";
const LIST: &str = "variables";
const ROW: f32 = 44.0;
const NAME_WIDTH: f32 = 146.0;

#[derive(Default)]
pub struct Sidebar {
    search: String,
    /// Unless the user has chosen, it suits what is in the panes.
    chosen_ranking: Option<Ranking>,
    ranked_for: Option<Subject>,
    ranked: Vec<Ranked>,
    /// Those of `ranked` that the search finds.
    listed: Vec<Ranked>,
    scrolled_by: f32,
    list_height: Option<f32>,
    sparklines: BTreeMap<VariableId, Painted<Sparkline>>,
}

/// All that a ranking and its sparklines depend on.
struct Subject {
    terms: [Arc<Term>; 2],
    span: Span,
    ranking: Ranking,
    palette: &'static Palette,
}

#[derive(Debug, Clone)]
pub enum Message {
    Searched(String),
    ChoseFirst,
    Ranked(Ranking),
    Scrolled(scrollable::Viewport),
    Ask(Action),
}

impl PartialEq for Subject {
    fn eq(&self, other: &Subject) -> bool {
        let same_terms = self.terms.iter().zip(&other.terms).all(|(a, b)| Arc::ptr_eq(a, b));
        same_terms && (self.span, self.ranking, self.palette) == (other.span, other.ranking, other.palette)
    }
}

fn rankings(workspace: &Workspace) -> &'static [Ranking] {
    let all = &[Ranking::DiffersMost, Ranking::MostMisreported, Ranking::ChangedMost];
    if workspace.is_comparing() { all } else { &all[1..] }
}

impl Sidebar {
    pub fn update(&mut self, message: Message, workspace: &Workspace) -> (Option<Action>, Task<Message>) {
        match message {
            Message::Searched(search) => {
                self.search = search;
                self.filter(workspace);
                return (None, self.scroll_to(0.0));
            }
            Message::ChoseFirst => {
                let leave_the_field =
                    iced::advanced::widget::operate(iced::advanced::widget::operation::focusable::unfocus());
                return (self.listed.first().map(|first| Action::Select(first.variable)), leave_the_field);
            }
            Message::Ranked(ranking) => {
                self.chosen_ranking = Some(ranking);
                return (None, self.scroll_to(0.0));
            }
            Message::Scrolled(viewport) => {
                (self.scrolled_by, self.list_height) = (viewport.absolute_offset().y, Some(viewport.bounds().height));
            }
            Message::Ask(action) => return (Some(action), Task::none()),
        }
        (None, Task::none())
    }

    /// The variable so many rows from the selected one, scrolled into view.
    pub fn step(&mut self, rows: isize, workspace: &Workspace) -> (Option<Action>, Task<Message>) {
        let at = self.listed.iter().position(|each| each.variable == workspace.selection.variable);
        let next = at.map_or(0, |at| at.saturating_add_signed(rows).min(self.listed.len() - 1));
        let height = self.list_height.unwrap_or(workspace.window.height / 2.0);
        let top = next as f32 * ROW;
        let scroll = self.scroll_to(self.scrolled_by.min(top).max(top + ROW - height));
        (self.listed.get(next).map(|each| Action::Select(each.variable)), scroll)
    }

    pub fn next_ranking(&self, workspace: &Workspace) -> Message {
        Message::Ranked(crate::app::next(rankings(workspace), self.ranking(workspace)))
    }

    /// Brings the list up to date with the workspace.
    pub fn refresh(&mut self, workspace: &Workspace) {
        let subject = Subject {
            terms: [0, 1].map(|pane| workspace.term(pane).clone()),
            // Not the zoom: a list that shuffled at every turn of the wheel could not be read.
            span: workspace.selection.range.unwrap_or(workspace.whole_term()),
            ranking: self.ranking(workspace),
            palette: workspace.palette,
        };
        if self.ranked_for.as_ref() != Some(&subject) {
            self.ranked = rank(&subject.terms[0], &subject.terms[1], subject.span, subject.ranking);
            self.sparklines.clear();
            self.filter(workspace);
        }
        for each in &self.listed[self.rows_in_view(workspace)] {
            self.sparklines
                .entry(each.variable)
                .or_insert_with(|| sparkline(&subject, each.variable, workspace.is_comparing()));
        }
        self.ranked_for = Some(subject);
    }

    fn ranking(&self, workspace: &Workspace) -> Ranking {
        self.chosen_ranking.filter(|chosen| rankings(workspace).contains(chosen)).unwrap_or(rankings(workspace)[0])
    }

    fn scroll_to(&mut self, y: f32) -> Task<Message> {
        self.scrolled_by = y;
        iced::widget::operation::scroll_to(LIST, scrollable::AbsoluteOffset { x: 0.0, y })
    }

    /// Every word must be part of the variable's name, its place or a loop that it lies on. Names come before loops.
    fn filter(&mut self, workspace: &Workspace) {
        let (city, search) = (workspace.city(), key(&self.search));
        let has_all = |text: &str| search.split(' ').all(|word| text.contains(word));
        let found = self.ranked.iter().filter_map(|each| {
            let place = &city[city[each.variable].place];
            let district = place.district.map_or("", |district| city[district].name.key());
            let name = format!("{} {district}", key(&city.title(each.variable)));
            let loops = city.loop_ids().filter(|&id| city[id].boxes.contains(&city[each.variable].of));
            let by_loop =
                || has_all(&loops.fold(name.clone(), |text, id| format!("{text} {} loop", city[id].name.key())));
            if has_all(&name) { Some((false, *each)) } else { by_loop().then_some((true, *each)) }
        });
        let mut found: Vec<(bool, Ranked)> = found.collect();
        found.sort_by_key(|&(only_by_loop, each)| {
            (only_by_loop, !search.starts_with(city.box_of(each.variable).name.key()))
        });
        self.listed = found.into_iter().map(|each| each.1).collect();
    }

    /// Only these are built, since there may be thousands.
    fn rows_in_view(&self, workspace: &Workspace) -> Range<usize> {
        let fit = (workspace.window.height / ROW) as usize;
        let first = ((self.scrolled_by / ROW) as usize).min(self.listed.len().saturating_sub(fit));
        first..self.listed.len().min(first + fit)
    }

    pub fn view<'a>(&'a self, workspace: &'a Workspace) -> Element<'a, Message> {
        let search = field("Find a variable or loop   /", &self.search)
            .id(SEARCH_FIELD)
            .on_input(Message::Searched)
            .on_submit(Message::ChoseFirst);
        let over = if workspace.selection.range.is_some() { " in the range" } else { "" };
        let names = rankings(workspace).iter().map(|&ranking| {
            let name = match ranking {
                Ranking::DiffersMost => "Differs most",
                Ranking::MostMisreported => "Most misreported",
                Ranking::ChangedMost => "Changed most",
            };
            (ranking, format!("{name}{over}"))
        });
        let ranking = named_chooser(names, &self.ranking(workspace), Message::Ranked).width(Fill);

        let in_view = self.rows_in_view(workspace);
        let gap = |rows: usize| space().height(rows as f32 * ROW);
        let rows = column(self.listed[in_view.clone()].iter().map(|each| self.row(each, workspace)));
        let nothing = self.listed.is_empty().then(|| container(muted("Nothing has that in its name.")).padding(8));
        let list = scrolled(column![
            container(gap(in_view.start)),
            rows,
            container(gap(self.listed.len() - in_view.end)),
            nothing
        ]);
        column![
            column![search, ranking].spacing(8).padding([12, 12]),
            container(list.id(LIST).on_scroll(Message::Scrolled).height(Fill)).padding(Padding::ZERO.left(4).right(2)),
            across(),
            terms(workspace).map(Message::Ask),
        ]
        .into()
    }

    fn row<'a>(&'a self, ranked: &Ranked, workspace: &'a Workspace) -> Element<'a, Message> {
        let (city, variable) = (workspace.city(), ranked.variable);
        let pen = Pen { font: BOLD, size: BODY, color: workspace.palette.ink };
        let name = capitalised(city.box_name(variable));
        let place = if city.place_name(variable).is_empty() {
            "The city".into()
        } else {
            capitalised(city.place_name(variable))
        };
        // The name has the row's whole width, since it matters more than the picture.
        let name = bold(pen.fitted(&name, WIDTH - 72.0)).wrapping(text::Wrapping::None);
        let place = small(Pen::small(pen.color).fitted(&place, NAME_WIDTH)).width(Fill);
        let sparkline = self.sparklines.get(&variable).map(|painted| painted.sheet(104, 18));
        let content =
            column![row![name.width(Fill), muted(signed(ranked.figure))], row![place, sparkline].align_y(Center)];
        item(content, variable == workspace.selection.variable)
            .height(ROW)
            .on_press(Message::Ask(Action::Select(variable)))
            .into()
    }
}

fn sparkline(subject: &Subject, variable: VariableId, is_comparing: bool) -> Painted<Sparkline> {
    let Subject { terms, span, palette, .. } = subject;
    let actual = |pane: usize| {
        (terms[pane].daily(variable, *span).iter().map(|each| (each.hour, each.actual)).collect(), palette.terms[pane])
    };
    let lines = if subject.ranking == Ranking::MostMisreported {
        let reported =
            terms[0].daily(variable, *span).iter().filter_map(|each| Some((each.hour, each.reported?.value))).collect();
        vec![(reported, palette.muted.scale_alpha(0.6)), actual(0)]
    } else {
        (0..=usize::from(is_comparing)).rev().map(actual).collect()
    };
    Painted::new(Sparkline { span: *span, lines })
}

fn terms(workspace: &Workspace) -> Element<'_, Action> {
    let tree = workspace.shelf.tree();
    let one_luck = workspace.shelf.iter().all(|(_, entry)| entry.term.shares_luck_with(workspace.term(0).plan()));
    let title = if tree.len() > 1 && one_luck { "Branches · same luck" } else { "Open terms" };
    let rows = column(tree.into_iter().map(|(id, depth)| term_row(workspace, id, depth)));
    let has_levers = workspace.city().box_ids().any(|id| workspace.city()[id].is_lever());
    column![
        container(caption(title)).padding([0, 8]),
        container(scrolled(rows)).max_height(150),
        has_levers
            .then(|| container(wide("Change a decision…", false).on_press(Action::Edit(None, None))).padding([0, 8])),
    ]
    .spacing(6)
    .padding([10, 4])
    .into()
}

fn term_row(workspace: &Workspace, id: TermId, depth: usize) -> Element<'_, Action> {
    let (entry, palette) = (&workspace.shelf[id], workspace.palette);
    let color =
        workspace.panes.iter().position(|pane| pane.term == id).map_or(palette.rule, |pane| palette.terms[pane]);
    let state = match entry.home {
        Home::Draft => "not kept",
        _ => entry.term.ending().unwrap_or("unfinished"),
    };
    let indent = (depth > 0).then(|| container(small("↳")).align_right(14.0 * depth.min(5) as f32));
    let line = row![indent, swatch(color, 5.0), text(&entry.name).width(Fill), small(state)].spacing(6).align_y(Center);
    let notes = entry.term.notes();
    let skipped = (!notes.is_empty()).then(|| {
        let marker =
            tinted(format!("▲ {} on its replay", counted(notes.len(), "note")), |palette| palette.alarm).size(SMALL);
        row![
            space().width(14.0 * depth.min(5) as f32 + 12.0),
            iced::widget::mouse_area(marker).on_press(Action::ShowNotes(id))
        ]
    });
    item(column![line, skipped], false).on_press(Action::Show(id)).into()
}
