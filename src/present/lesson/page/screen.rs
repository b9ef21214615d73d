//! The lesson as a screen shows it. An element with `data-beats` is shown only at those beats of its
//! step, and one with `data-position` only at that position of the slider.

use maud::{Markup, html};

use super::charts::{self, Stops};
use super::{Staged, diagrams};
use crate::model::Hour;
use crate::present::chart::Sketch;
use crate::present::figure::{LIGHT, Size};
use crate::present::lesson::{Beat, Lesson, Scene, Slide, Slider};

/// A chart is painted for a phone, and on a wider screen it is enlarged, as it is for a projector.
const ALONE: Size = Size::new(360.0, 230.0);
const STACKED: Size = Size::new(360.0, 150.0);
const MOST_STOPS: i32 = 120;
/// Each is a whole diagram, so they make up most of a page's bytes.
const MOST_FRAMES: i32 = 42;
/// A diagram that is wider than this has a row to itself.
const WIDEST_BESIDE_CHARTS: f32 = 720.0;
/// The times at which a guess can be set without drawing.
const GUESSES: i32 = 4;

pub fn frame(lesson: &Lesson, steps: &[Staged], sections: &[Markup]) -> Markup {
    html! {
        div #screen hidden {
            header {
                div {
                    h1 { (lesson.title) }
                    @if !lesson.about.is_empty() { p.about { (lesson.about) } }
                }
                nav aria-label="Steps" {
                    @for each in steps {
                        @let title = format!("Step {}: {}", each.number, each.first().scene.title);
                        a href={ "#step-" (each.number) } aria-label=(title) title=(title) { (each.number) }
                    }
                }
            }
            main { @for section in sections { (section) } }
            nav #turn aria-label="Back and next" {
                button #back type="button" { "Back" }
                span #place {}
                button #next .inked type="button" {}
            }
            footer {
                button type="button" data-prints="worksheet" { "Print the worksheet" }
                button type="button" data-prints="key" { "Print the answer key" }
                span { "Made with Oblong" }
            }
        }
    }
}

impl Staged<'_> {
    /// The numbers of some of its beats.
    fn beats(&self, is_kept: impl Fn(Beat) -> bool) -> String {
        let beats = self.step.beats().into_iter().enumerate();
        Vec::from_iter(beats.filter(|it| is_kept(it.1)).map(|it| it.0.to_string())).join(" ")
    }

    /// Those at which the slider and the cursor can be moved.
    fn open_beats(&self) -> String {
        self.beats(|beat| !self.step.hides_its_curve(beat))
    }

    /// Once, unless its figures follow the slider.
    fn words(&self, said: impl Fn(&Scene) -> &str) -> Markup {
        let first = said(&self.first().scene);
        html! {
            @if self.slides.iter().all(|slide| said(&slide.scene) == first) {
                (first)
            } @else {
                @for (at, slide) in self.slides.iter().enumerate() {
                    span data-position=(at) { (said(&slide.scene)) }
                }
            }
        }
    }

    fn chart_size(&self) -> Size {
        let is_alone = self.step.variables.len() == 1 && self.step.why.is_none();
        if is_alone { ALONE } else { STACKED }
    }
}

pub fn section(staged: &Staged) -> Markup {
    let (step, first, beats) = (staged.step, staged.first(), staged.step.beats());
    let most = if step.plays { MOST_FRAMES } else { MOST_STOPS };
    let stops = Stops::new(step.city.calendar(), first.scene.span, most);
    let diagram = first.diagram(step, Beat::Whole, None, None, &LIGHT);
    let is_wide = diagram
        .as_ref()
        .is_some_and(|it| diagrams::width_of(it) > WIDEST_BESIDE_CHARTS);
    let next = |beat: &Beat| match beat {
        Beat::Arrows(_) => "Next arrow",
        Beat::Whole if beats.contains(&Beat::Asking) => "Reveal",
        _ => "Go on",
    };
    let has_charts = !step.variables.is_empty();
    html! {
        section.step.wide[is_wide || !has_charts] id={ "step-" (staged.number) } hidden
            data-next=(Vec::from_iter(beats[1..].iter().map(next)).join("\n"))
            data-start=(step.first_position()) {
            div.story {
                h2 tabindex="-1" { (staged.words(|it| &it.title)) }
                p { (staged.words(|it| &it.said[0])) }
                @if beats.contains(&Beat::Asking) && step.sketch.is_none() {
                    label.answer { "What do you think?" textarea rows="2" {} }
                }
                div aria-live="polite" {
                    @if step.says_more() {
                        p.then data-beats=(staged.beats(|it| it == Beat::Whole)) { (staged.words(|it| &it.said[1])) }
                    }
                }
                @if diagram.is_some() { (diagram_of(staged, &stops)) }
                @if !step.reveal.is_empty() { (arrows(staged)) }
            }
            @if has_charts || step.plays {
                div.stage {
                    // Next to the diagram that it moves.
                    @if step.plays { (cursor(staged, &stops)) }
                    (charts_of(staged, &stops))
                    @if let Some(slider) = &step.slider { (slider_of(staged, slider)) }
                    @if !step.plays { (cursor(staged, &stops)) }
                    @if let Some(from) = step.sketch { (guess(staged, &stops, from)) }
                }
            }
        }
    }
}

fn arrows(staged: &Staged) -> Markup {
    html! {
        ol.arrows aria-live="polite" {
            @for at in 0..staged.step.reveal.len() {
                @let is_shown = |beat| !matches!(beat, Beat::Arrows(count) if count <= at);
                li data-beats=(staged.beats(is_shown)) { (staged.words(|it| &it.arrows[at])) }
            }
        }
    }
}

fn diagram_of(staged: &Staged, stops: &Stops) -> Markup {
    let step = staged.step;
    let still = |beat| staged.first().diagram(step, beat, None, None, &LIGHT);
    let turns =
        |beat| step.plays && !matches!(beat, Beat::Arrows(_)) && !step.hides_its_curve(beat);
    let turning = |slide: &Slide| {
        let frame = |&hour: &Hour| slide.diagram(step, Beat::Whole, Some(hour), None, &LIGHT);
        let frames: Vec<_> = stops.hours.iter().filter_map(frame).collect();
        diagrams::on_screen(&frames[0], &frames)
    };
    html! {
        @for (at, beat) in step.beats().into_iter().enumerate().filter(|it| !turns(it.1)) {
            @if let Some(diagram) = still(beat) { div data-beats=(at) { (diagrams::on_screen(&diagram, &[])) } }
        }
        @for (at, slide) in staged.slides.iter().enumerate().filter(|_| step.plays) {
            div data-beats=(staged.beats(turns)) data-position=(at) { (turning(slide)) }
        }
    }
}

fn charts_of(staged: &Staged, stops: &Stops) -> Markup {
    let (step, size) = (staged.step, staged.chart_size());
    let timelines = |slide: &Slide, beat, stops| {
        let boards = slide.boards(step, beat, &Sketch::default(), &LIGHT);
        html! {
            @for (at, board) in boards.iter().enumerate() {
                (charts::timeline(board, size, stops, step.sketch.is_some() && at + 1 == boards.len()))
            }
        }
    };
    let (whole, pairs) = (
        staged.beats(|it| it == Beat::Whole),
        staged.first().pairs(step, &LIGHT),
    );
    html! {
        @if step.sketch.is_some() {
            div data-beats=(staged.beats(|it| it != Beat::Whole)) { (timelines(staged.first(), Beat::Asking, None)) }
        }
        @if let Some((title, pairs)) = &pairs { div data-beats=(whole) { (charts::dots(title, pairs, ALONE)) } }
        @for (at, slide) in staged.slides.iter().enumerate() {
            div data-beats=(staged.open_beats()) data-position=(at) { (timelines(slide, Beat::Whole, Some(stops))) }
        }
        @if let Some(shares) = &staged.first().shares {
            div data-beats=(whole) { (charts::bands(shares, STACKED, Some(stops))) }
        }
    }
}

fn slider_of(staged: &Staged, slider: &Slider) -> Markup {
    let words = Vec::from_iter(
        slider
            .positions
            .iter()
            .map(|it| it.words.replace(['\n', '\r'], " ")),
    );
    let id = format!("slider-{}", staged.number);
    html! {
        div.control.slider data-beats=(staged.open_beats()) {
            label for=(id) { (slider.name) } " " b aria-hidden="true" {}
            input id=(id) type="range" max=(words.len() - 1) value=(slider.start) autocomplete="off" data-words=(words.join("\n"));
        }
    }
}

fn cursor(staged: &Staged, stops: &Stops) -> Markup {
    let (id, last) = (format!("cursor-{}", staged.number), stops.hours.len() - 1);
    html! {
        div.control.cursor data-beats=(staged.open_beats()) {
            label for=(id) { "Time" } " " b aria-hidden="true" {}
            div {
                @if staged.step.plays { button.play type="button" { "Play" } }
                input id=(id) type="range" max=(last) value=(if staged.step.plays { 0 } else { last }) autocomplete="off"
                    data-words=(stops.lines(|hour| stops.date(hour))) data-shares=(stops.lines(|hour| stops.share(hour)));
            }
        }
    }
}

/// A way to guess without drawing, and the guess beside the truth once that is revealed.
fn guess(staged: &Staged, stops: &Stops, from: Hour) -> Markup {
    let (step, span) = (staged.step, staged.first().scene.span);
    let from = from.clamp(span.start, span.end);
    let boards = staged
        .first()
        .boards(step, Beat::Whole, &Sketch::default(), &LIGHT);
    let level = |hour| charts::last_level(boards.last()?, hour);
    let nearest_stop = |part: i32| {
        let hour = from + (span.end - from) * part / GUESSES;
        stops
            .hours
            .iter()
            .copied()
            .min_by_key(|&stop| (stop - hour).abs())
    };
    let mut hours: Vec<Hour> = (1..=GUESSES)
        .filter_map(nearest_stop)
        .filter(|&it| it > from)
        .collect();
    hours.dedup();
    html! {
        div.guess data-from=(stops.share(from)) data-level=[level(from).map(|it| it.0)]
            data-units=[boards.last().map(|it| &it.chart.axes.units)] {
            div data-beats=(staged.beats(|it| it != Beat::Whole)) {
                p.hint { "Draw on the chart with a finger or the mouse. " button.wipe type="button" { "Wipe it" } }
                details {
                    summary { "Guess without drawing" }
                    @for (at, &hour) in hours.iter().enumerate() {
                        @let id = format!("guess-{}-{at}", staged.number);
                        div.control {
                            label for=(id) { "Your guess for " (stops.date(hour)) } " " b aria-hidden="true" {}
                            input id=(id) type="range" autocomplete="off" data-share=(stops.share(hour));
                        }
                    }
                }
            }
            div data-beats=(staged.beats(|it| it == Beat::Whole)) data-position=(step.first_position()) {
                table.guessed hidden {
                    thead { tr { th scope="col" { "When" } th scope="col" { "Your guess" } th scope="col" { "What happened" } } }
                    tbody {
                        @for &hour in &hours {
                            tr { th scope="row" { (stops.date(hour)) } td.yours {} td { (level(hour).map_or("no figure".to_owned(), |it| it.1)) } }
                        }
                    }
                }
            }
        }
    }
}
