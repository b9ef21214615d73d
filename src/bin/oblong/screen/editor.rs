//! Changing one decision, or adding one. The branch is previewed as it is shaped, and saved when it is kept.

use iced::widget::{column, container, row, slider, space, text};
use iced::{Center, Element, Fill};
use oblong::internal::{BoxId, DAY, SEASON, WEEK, capitalised, figure};
use oblong::{Change, City, Decision, Hour, Term};

use super::Action;
use crate::widget::controls::{
    across, bold, caption, field, heading, item, link, muted, named_chooser, scrolled, small, tinted, wide,
};
use crate::widget::theme::SMALL;
use crate::workspace::Workspace;
use crate::workspace::shelf::{Home, TermId};

const LIST: &str = "decisions";
const VALUE_STEP: f64 = 0.05;

pub struct Editor {
    pub source: TermId,
    /// The row of the list that the keys are on: 0 adds, and the rest are decisions' numbers.
    highlighted: usize,
    draft: Option<Draft>,
}

struct Draft {
    /// None for an added decision.
    number: Option<usize>,
    decision: Decision,
    /// The value as it is being typed, which may not yet be a number.
    typed: String,
    is_dropped: bool,
}

#[derive(Debug, Clone)]
pub enum Message {
    ChoseTerm(TermId),
    Chose(usize),
    Add,
    BackToList,
    Lever(BoxId),
    Place(Option<String>),
    Value(f64),
    Typed(String),
    When(Hour),
    ShiftBy(i32),
    /// Up or down the list, or up or down in value.
    Step(i32),
    ToggleDrop,
    /// Chooses from the list, or keeps the branch.
    Confirm,
    Cancel,
}

impl Editor {
    pub fn new(source: TermId) -> Editor {
        Editor { source, highlighted: 0, draft: None }
    }

    pub fn number(&self) -> Option<usize> {
        self.draft.as_ref()?.number
    }

    pub fn update(&mut self, message: Message, workspace: &Workspace) -> Option<Action> {
        let term = &workspace.shelf[self.source].term;
        match (message, &mut self.draft) {
            (Message::Cancel, _) => return Some(Action::Close),
            (Message::ChoseTerm(id), _) => {
                *self = Editor::new(id);
                return Some(Action::PutInPane(0, id));
            }
            (Message::Chose(number), _) => {
                self.draft = term.decisions().get(number - 1).map(|made| Draft::new(Some(number), made.clone()))
            }
            (Message::Add, _) => self.draft = first_guess(term, workspace).map(|decision| Draft::new(None, decision)),
            (Message::BackToList, _) => return Some(Action::Edit(None, None)),
            (Message::Step(by), None) => {
                self.highlighted = self.highlighted.saturating_add_signed(-by as isize).min(term.decisions().len())
            }
            (Message::Confirm, None) if self.highlighted == 0 => return self.update(Message::Add, workspace),
            (Message::Confirm, None) => return self.update(Message::Chose(self.highlighted), workspace),
            (Message::Confirm, Some(draft)) => {
                return Some(Action::Keep(self.source, draft.change(term).ok().filter(|_| draft.differs(term))?));
            }
            (message, Some(draft)) => draft.update(message, term),
            (_, None) => {}
        }
        Some(Action::Preview(self.source, self.draft.as_ref()?.change(term).ok()?))
    }

    /// Keeps the row that the keys are on in view.
    pub fn follow_highlight<T>(&self, workspace: &Workspace) -> iced::Task<T> {
        let share = self.highlighted as f32 / workspace.shelf[self.source].term.decisions().len().max(1) as f32;
        iced::widget::operation::snap_to(LIST, iced::widget::scrollable::RelativeOffset { x: 0.0, y: share })
    }

    pub fn view<'a>(&'a self, workspace: &'a Workspace) -> Element<'a, Message> {
        let term = &workspace.shelf[self.source].term;
        let (body, buttons) = match &self.draft {
            None => (self.list(term, workspace), column![]),
            Some(draft) => (draft.view(term), draft.buttons(term, skipped_in_draft(workspace))),
        };
        let buttons = buttons.push(wide("Cancel", false).on_press(Message::Cancel)).spacing(6).padding(12);
        column![container(body).height(Fill), across(), buttons].into()
    }

    fn list<'a>(&'a self, term: &'a Term, workspace: &'a Workspace) -> Element<'a, Message> {
        let kept = workspace.shelf.iter().filter(|(_, entry)| entry.home != Home::Draft);
        let terms = named_chooser(
            kept.map(|(id, entry)| (id, crate::screen::timelines::fitted_name(&entry.name, 220.0))),
            &self.source,
            Message::ChoseTerm,
        );
        let add = item(bold("Add a decision"), self.highlighted == 0).padding(8).on_press(Message::Add);
        let rows = term.decisions().iter().zip(1..).map(|(decision, number)| {
            let what =
                row![text(capitalised(&term.subject(decision))).width(Fill), muted(figure(decision.value))].spacing(8);
            item(column![what, small(decision.hour.week_name())], self.highlighted == number)
                .on_press(Message::Chose(number))
                .into()
        });
        let none = term
            .decisions()
            .is_empty()
            .then(|| container(muted("Nobody has decided anything in this term.")).padding(8));
        column![
            column![heading("Change a decision", 22.0), caption("In"), terms.width(Fill)].spacing(6).padding(12),
            container(scrolled(column![add, none].extend(rows)).id(LIST).height(Fill)).padding([0, 4]),
        ]
        .into()
    }
}

/// What the previewed branch has had to skip that its parent did not.
fn skipped_in_draft(workspace: &Workspace) -> Option<String> {
    let draft = &workspace.shelf[workspace.shelf.draft()?];
    let (notes, known) = (draft.term.notes(), workspace.shelf[draft.parent?].term.notes().len());
    match notes.get(known..)? {
        [] => None,
        [only] => Some(only.clone()),
        [first, rest @ ..] => Some(format!("{first} So are {} more.", rest.len())),
    }
}

/// The lever nearest upstream of the variable on show, in its district, at the cursor.
fn first_guess(term: &Term, workspace: &Workspace) -> Option<Decision> {
    let (city, variable) = (term.city(), workspace.selection.variable);
    let lever =
        city.rings_upstream(city[variable].of).flatten().chain(city.box_ids()).find(|&id| city[id].is_lever())?;
    let district = city[city[variable].place].district;
    let decided = city.variables_of(lever, district).next().filter(|_| district.is_some());
    let hour = workspace.selection.cursor.unwrap_or(workspace.selection.focus().start).clamp(Hour(0), last_hour(term));
    Some(Decision::new(hour, city[lever].name.as_str(), decided.map(|id| city.place_name(id)), a_step_up(city, lever)))
}

/// A remedy that runs out is tried in full, and one that stands by half.
fn a_step_up(city: &City, lever: BoxId) -> f64 {
    let runs_out = city.rules().remedies.get(&lever).is_some_and(|remedy| !remedy.steps.is_empty());
    if runs_out { city[lever].ceiling } else { (city[lever].start + 0.5).min(city[lever].ceiling) }
}

fn last_hour(term: &Term) -> Hour {
    term.hour().min(term.city().whole_span().end - 1)
}

impl Draft {
    fn new(number: Option<usize>, decision: Decision) -> Draft {
        Draft { number, typed: decision.value.to_string(), decision, is_dropped: false }
    }

    fn lever(&self, city: &City) -> Option<BoxId> {
        city.find_box(&self.decision.box_name).ok()
    }

    fn set_value(&mut self, value: f64, city: &City) {
        let (floor, ceiling) = self.lever(city).map_or((value, value), |id| (city[id].floor, city[id].ceiling));
        self.decision.value = ((value * 100.0).round() / 100.0).clamp(floor, ceiling);
        self.typed = self.decision.value.to_string();
    }

    fn update(&mut self, message: Message, term: &Term) {
        let city = term.city();
        self.is_dropped = matches!(message, Message::ToggleDrop) && !self.is_dropped && self.number.is_some();
        match message {
            Message::Lever(id) => {
                (self.decision.box_name, self.decision.about) = (city[id].name.to_string(), None);
                self.decision.place = self
                    .decision
                    .place
                    .take()
                    .filter(|place| city.select(Some(city[id].name.as_str()), Some(place)).is_ok());
                self.set_value(a_step_up(city, id), city);
            }
            Message::Place(place) => self.decision.place = place,
            Message::Value(value) => self.set_value(value, city),
            Message::Step(by) => self.set_value(self.decision.value + f64::from(by) * VALUE_STEP, city),
            Message::Typed(typed) => {
                self.decision.value = self.read(&typed).unwrap_or(self.decision.value);
                self.typed = typed;
            }
            // The time of day is kept, so that a decision can be put back exactly where it was.
            Message::When(hour) => self.move_to(hour.floor_to(DAY) + self.decision.hour.0 % DAY, term),
            Message::ShiftBy(hours) => self.move_to(self.decision.hour + hours, term),
            _ => {}
        }
    }

    fn move_to(&mut self, hour: Hour, term: &Term) {
        self.decision.hour = hour.clamp(Hour(0), last_hour(term));
    }

    fn read(&self, typed: &str) -> Option<f64> {
        typed.trim().replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())
    }

    fn differs(&self, term: &Term) -> bool {
        self.is_dropped || self.number.is_none_or(|number| term.decisions()[number - 1] != self.decision)
    }

    /// The change, or why it cannot be made.
    fn change(&self, term: &Term) -> Result<Change, String> {
        let change = match self.number {
            Some(number) if self.is_dropped => Change::Drop(number),
            _ if self.read(&self.typed).is_none() => return Err("Type a number, such as 1.5.".into()),
            Some(number) => Change::Replace(number, self.decision.clone()),
            None => Change::Add(self.decision.clone()),
        };
        term.changed_save(&change).map(|_| change).map_err(|error| capitalised(&error.to_string()))
    }

    fn view<'a>(&'a self, term: &'a Term) -> Element<'a, Message> {
        let (city, decision) = (term.city(), &self.decision);
        let title = if self.number.is_some() { "Change a decision" } else { "Add a decision" };
        let mut form = column![link("← All decisions").on_press(Message::BackToList), heading(title, 22.0)].spacing(6);
        if let Some(made) = self.number.map(|number| &term.decisions()[number - 1]) {
            form = form.push(small(format!(
                "It was {}, set to {} in {}.",
                term.subject(made),
                figure(made.value),
                made.hour.week_name()
            )));
        }
        let gap = || space().height(4);
        let levers = city.box_ids().filter(|&id| city[id].is_lever());
        let levers = levers
            .map(|id| (Some(id), crate::screen::timelines::fitted_name(&capitalised(city[id].name.as_str()), 222.0)));
        let what = named_chooser(levers, &self.lever(city), |id| id.map_or(Message::BackToList, Message::Lever));
        form = form.extend([gap().into(), caption("What").into(), what.width(Fill).into()]);
        let Some(lever) = self.lever(city) else { return form.padding(12).into() };
        form = form.push(small(&city[lever].about));

        let places: Vec<&str> =
            city.variables_of(lever, None).map(|id| city.place_name(id)).filter(|name| !name.is_empty()).collect();
        if !places.is_empty() {
            let own = decision.place.iter().filter(|place| !places.contains(&place.as_str())).map(String::as_str);
            let named = own.chain(places.iter().copied()).map(|place| (Some(place.to_owned()), capitalised(place)));
            let chooser = named_chooser(
                [(None, "Everywhere".to_owned())].into_iter().chain(named),
                &decision.place,
                Message::Place,
            );
            form = form.extend([gap().into(), caption("Where").into(), chooser.width(Fill).into()]);
        }

        let value = slider(city[lever].floor..=city[lever].ceiling, decision.value, Message::Value).step(VALUE_STEP);
        let typed = field("1", &self.typed).id("value").on_input(Message::Typed).on_submit(Message::Confirm).width(64);
        let when = slider(0..=last_hour(term).0, decision.hour.0, |hour| Message::When(Hour(hour)));
        let shifts = [("− season", -SEASON), ("− week", -WEEK), ("+ week", WEEK), ("+ season", SEASON)];
        let shifts = shifts.map(|(label, hours)| link(label).on_press(Message::ShiftBy(hours)).into());
        let form = form.extend([
            gap().into(),
            caption("How much · 1 is normal").into(),
            row![value, typed].spacing(10).align_y(Center).into(),
            gap().into(),
            caption("When").into(),
            text(decision.hour.date()).into(),
            when.into(),
            row(shifts).spacing(12).into(),
        ]);
        scrolled(form.padding(12)).into()
    }

    fn buttons<'a>(&'a self, term: &'a Term, skipped: Option<String>) -> iced::widget::Column<'a, Message> {
        let change = self.change(term);
        let status = match &change {
            Err(problem) => tinted(problem.clone(), |palette| palette.alarm),
            Ok(_) if self.is_dropped => small("The right pane shows the term without this decision."),
            Ok(_) if self.differs(term) => small("The right pane shows this branch, with the same luck."),
            Ok(_) => small("Change anything above, and the right pane follows."),
        };
        let keep = wide("Keep this branch", true)
            .on_press_maybe((change.is_ok() && self.differs(term)).then_some(Message::Confirm));
        let drop = wide(if self.is_dropped { "Make it after all" } else { "Never make it" }, false)
            .on_press(Message::ToggleDrop);
        column![
            status,
            skipped.map(|note| tinted(note, |palette| palette.alarm).size(SMALL)),
            keep,
            self.number.map(|_| drop)
        ]
    }
}
