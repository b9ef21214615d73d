//! The lesson on paper: a worksheet that holds every answer back, and a key that begins on a new
//! sheet. It is also what a viewer shows that runs no scripts.

use maud::{Markup, html};

use super::{Staged, charts, diagrams};
use crate::model::VariableId;
use crate::model::words::listed;
use crate::present::chart::{Board, Sketch};
use crate::present::figure::{LIGHT, Size};
use crate::present::lesson::{Beat, Lesson, Slide, Slider};

const HALF: Size = Size::new(360.0, 150.0);
const TO_DRAW_ON: Size = Size::new(640.0, 220.0);
const THIRD: Size = Size::new(260.0, 130.0);
/// A diagram that is wider than this takes the whole width of the sheet.
const WIDEST_IN_HALF: f32 = 420.0;

/// One line of a chart: its term's place in the lesson, and its variable.
type Line = (usize, VariableId);

pub fn sheets(lesson: &Lesson, steps: &[Staged]) -> Markup {
    let answered: Vec<&Staged> = steps.iter().filter(|it| it.has_an_answer()).collect();
    html! {
        div #paper {
            p.notice { "This is the lesson as a worksheet. To draw on its charts and move its sliders, open the file in a browser that runs scripts." }
            article #worksheet {
                p.blanks { span { "Name" } span { "Date" } }
                h1 { (lesson.title) }
                p.about { (lesson.about) }
                @for (each, is_fresh) in steps.iter().zip(fresh_sheets(steps)) { (question(each, is_fresh)) }
            }
            article #key {
                h1 { "Answer key" }
                p.about { (lesson.title) }
                @for each in &answered { (answer(each)) }
                @if answered.is_empty() { p { "This lesson asks no questions." } }
            }
        }
    }
}

/// By step: whether it begins a sheet, because it shows a line that the sheet so far has asked for.
fn fresh_sheets(steps: &[Staged]) -> Vec<bool> {
    let mut asked: Vec<Line> = Vec::new();
    let is_fresh = |each: &Staged| {
        let step = each.step;
        let slid = step.slider.as_ref().map(|it| it.positions[it.start].term);
        let terms = step.terms.iter().copied().chain(slid);
        let mut shown: Vec<Line> = terms
            .flat_map(|term| step.variables.iter().map(move |&it| (term, it)))
            .collect();
        let hidden = step.sketch.and_then(|_| shown.pop());
        let is_fresh = shown.iter().any(|line| asked.contains(line));
        asked.retain(|_| !is_fresh);
        asked.extend(hidden);
        is_fresh
    };
    steps.iter().map(is_fresh).collect()
}

impl Staged<'_> {
    fn has_an_answer(&self) -> bool {
        self.step.beats().contains(&Beat::Asking)
            || self.step.says_more()
            || self.step.slider.is_some()
    }

    fn heading(&self) -> Markup {
        html! { h2 { span.number { (self.number) } " " (self.first().scene.title) } }
    }

    fn boards(&self, slide: &Slide, beat: Beat) -> Vec<Board> {
        slide.boards(self.step, beat, &Sketch::default(), &LIGHT)
    }

    /// The bands and the dots, which come only with the whole view.
    fn findings(&self) -> Markup {
        html! {
            @if let Some(shares) = &self.first().shares { (charts::bands(shares, HALF, None)) }
            @if let Some((title, pairs)) = self.first().pairs(self.step, &LIGHT) { (charts::dots(&title, &pairs, HALF)) }
        }
    }
}

fn question(staged: &Staged, is_fresh: bool) -> Markup {
    let (step, slide) = (staged.step, staged.first());
    let asks = step.says_more() || step.sketch.is_some();
    let diagram = slide.diagram(step, Beat::Whole, None, None, &LIGHT);
    html! {
        section.fresh[is_fresh] {
            (staged.heading())
            p { (slide.scene.said[0]) }
            @if !step.reveal.is_empty() { ol { @for arrow in &slide.scene.arrows { li { (arrow) } } } }
            div.pictures {
                @if let Some(diagram) = &diagram {
                    div.whole[diagrams::width_of(diagram) > WIDEST_IN_HALF] { (diagrams::on_paper(diagram)) }
                }
                @for board in staged.boards(slide, Beat::Asking) {
                    @let is_hidden = board.hidden_from.is_some();
                    div.whole[is_hidden] { (charts::timeline(&board, if is_hidden { TO_DRAW_ON } else { HALF }, None, false)) }
                }
                @if !asks { (staged.findings()) }
            }
            @if asks { (ruled(if step.sketch.is_some() { "Why do you expect that?" } else { "What do you think?" })) }
            @if let Some(slider) = &step.slider { (ruled(&slider_question(slider))) }
        }
    }
}

fn ruled(question: &str) -> Markup {
    html! { p.question { (question) } div.ruled {} div.ruled {} }
}

fn slider_question(slider: &Slider) -> String {
    let positions = slider.positions.iter().enumerate();
    let others = positions
        .filter(|it| it.0 != slider.start)
        .map(|it| it.1.words.clone());
    format!(
        "{}: what would you expect at {}?",
        slider.name,
        listed(others, "or")
    )
}

fn answer(staged: &Staged) -> Markup {
    let (step, slide) = (staged.step, staged.first());
    let last_chart = |slide: &Slide, size| {
        let board = staged.boards(slide, Beat::Whole).pop();
        html! { @if let Some(board) = board { (charts::timeline(&board, size, None, false)) } }
    };
    html! {
        section {
            (staged.heading())
            div.pictures {
                @if step.says_more() { p { (slide.scene.said[1]) } }
                @if step.sketch.is_some() { (last_chart(slide, HALF)) }
                (staged.findings())
            }
            @if step.slider.is_some() {
                div.pictures.thirds { @for slide in &staged.slides { (last_chart(slide, THIRD)) } }
            }
        }
    }
}
