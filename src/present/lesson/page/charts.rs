//! Charts on a page: each with a legend that can hold the figures at the cursor, and with words for
//! whoever cannot see it.

use maud::{Markup, PreEscaped, html};

use crate::model::words::{capitalised, counted, listed};
use crate::model::{Calendar, DAY, Hour, Span};
use crate::present::chart::{
    Axes, Board, Decoration, Pairs, Series, ShareChart, Sketch, TimeAxis, Timeline,
};
use crate::present::figure::{Color, Picture, Size, svg};

/// The times at which a step's cursor can stand.
pub struct Stops {
    pub hours: Vec<Hour>,
    span: Span,
    calendar: Calendar,
}

impl Stops {
    /// At round times, and about `most` of them at most.
    pub fn new(calendar: Calendar, span: Span, most: i32) -> Stops {
        let period = match calendar {
            Calendar::Seasons if span.hours() <= 5 * DAY => 1,
            _ => calendar.period_for(span.hours(), 4 * most),
        };
        let period = period * (1 + (span.hours() - 1) / (period * most));
        let within = span.periods(period).map(|it| it.end.min(span.end));
        Stops {
            hours: [span.start].into_iter().chain(within).collect(),
            span,
            calendar,
        }
    }

    pub fn date(&self, hour: Hour) -> String {
        date(&self.calendar, self.span, hour)
    }

    /// How far across the chart it is, from 0 to 1.
    pub fn share(&self, hour: Hour) -> String {
        format!(
            "{:.4}",
            f64::from(hour - self.span.start) / f64::from(self.span.hours())
        )
    }

    /// Something for each stop, a line each, as the script reads a list.
    pub fn lines(&self, line: impl Fn(Hour) -> String) -> String {
        let lines = self
            .hours
            .iter()
            .map(|&hour| line(hour).replace(['\n', '\r'], " "));
        Vec::from_iter(lines).join("\n")
    }
}

fn date(calendar: &Calendar, span: Span, hour: Hour) -> String {
    match calendar {
        Calendar::Seasons if span.hours() <= 5 * DAY => {
            format!("{}, {}", hour.date(), hour.time_of_day())
        }
        _ => calendar.date(calendar.closing(hour).max(span.start)),
    }
}

/// One line of a chart.
struct Curve {
    name: String,
    color: Color,
    /// The class of its sample in the legend.
    look: &'static str,
    points: Vec<(Hour, f64)>,
}

impl Curve {
    fn all_of(chart: &Timeline) -> Vec<Curve> {
        let of_series = |(at, series): (usize, &Series)| {
            let (name, dots) = (series.name.clone().unwrap_or_default(), &series.dots);
            let actual = series.shows_actual.then(|| Curve {
                name: match series.shows_reported && name.is_empty() {
                    true => "As it was".to_owned(),
                    false => name.clone(),
                },
                color: series.color,
                look: if at == 0 { "thin" } else { "thick" },
                points: dots.iter().map(|dot| (dot.hour, dot.actual)).collect(),
            });
            let reports = dots
                .iter()
                .filter_map(|dot| Some((dot.hour, dot.reported?.0)));
            let reported = series.shows_reported.then(|| Curve {
                name: match name.is_empty() {
                    true => "As reported".to_owned(),
                    false => format!("{name}, as reported"),
                },
                color: if chart.series.len() > 1 {
                    series.color
                } else {
                    chart.palette.muted
                },
                look: "dashed",
                points: reports.collect(),
            });
            actual.into_iter().chain(reported)
        };
        chart
            .series
            .iter()
            .enumerate()
            .flat_map(of_series)
            .collect()
    }

    /// None beyond its end.
    fn level(&self, hour: Hour) -> Option<f64> {
        let nearest = self
            .points
            .iter()
            .min_by_key(|(at, _)| (*at - hour).abs())?;
        (hour <= self.points.last()?.0).then_some(nearest.1)
    }

    /// Its ends, and any high or low between them.
    fn in_words(&self, axes: &Axes, span: Span) -> String {
        let (Some(&first), Some(&last)) = (self.points.first(), self.points.last()) else {
            return String::new();
        };
        let by_level = |a: &&(Hour, f64), b: &&(Hour, f64)| a.1.total_cmp(&b.1);
        let turns = [
            ("highest", self.points.iter().rev().max_by(by_level)),
            ("lowest", self.points.iter().min_by(by_level)),
        ];
        let ends = [first, last].map(|(_, level)| axes.reading(level));
        let turns = turns
            .into_iter()
            .filter_map(|(word, turn)| Some((word, *turn?)));
        let mut turns: Vec<_> = turns
            .filter(|(_, it)| !ends.contains(&axes.reading(it.1)))
            .collect();
        turns.sort_by_key(|(_, (hour, _))| *hour);
        let point = |(hour, level)| {
            format!(
                "{} ({})",
                axes.reading(level),
                date(&axes.calendar, span, hour)
            )
        };
        let turns = turns
            .into_iter()
            .map(|(word, turn)| format!("is {word} at {}", point(turn)));
        let parts = [format!("starts at {}", point(first))]
            .into_iter()
            .chain(turns);
        let name = if self.name.is_empty() {
            "It".to_owned()
        } else {
            format!("“{}”", self.name)
        };
        let parts = parts.chain([format!("comes to {}", point(last))]);
        format!("{name} {}.", listed(parts, "and"))
    }
}

fn image(picture: &impl Picture, size: Size, description: &str) -> Markup {
    html! {
        svg role="img" aria-label=(description) viewBox={ "0 0 " (size.width) " " (size.height) } {
            @for element in svg::elements(&picture.paint(size)) { (PreEscaped(element)) }
        }
    }
}

fn entry(look: &str, color: Color, name: &str, readings: Option<String>) -> Markup {
    html! {
        li {
            span class={ "sample " (look) } style={ "color: " (svg::css_color(color)) } {}
            span.name { (name) } " "
            @if let Some(readings) = readings {
                // As wide as its longest figure, so that a moving cursor never moves the chart.
                @let letters = readings.lines().map(|it| it.chars().count()).max().unwrap_or(0);
                b data-readings=(readings) style={ "min-width: " (letters + 1) "ch" } {}
            }
        }
    }
}

/// Its left, right, top and bottom.
fn plot_area(span: Span, size: Size, [top, bottom]: [f32; 2]) -> String {
    let TimeAxis { left, right, .. } = TimeAxis::new(span, size);
    format!("{left} {right} {top} {bottom}")
}

/// With `stops`, it has a cursor. One that `takes_a_guess` has its scale, to draw the guess by.
pub fn timeline(board: &Board, size: Size, stops: Option<&Stops>, takes_a_guess: bool) -> Markup {
    // The legend is the page's own, which can wrap, and which leaves no room for marks.
    let curves = Curve::all_of(&board.chart);
    let board = Board {
        chart: Timeline {
            decoration: Decoration::Dated,
            ticks: Vec::new(),
            // The thin line goes on top, so that both show where they are one.
            series: board.chart.series.iter().rev().cloned().collect(),
            ..board.chart.clone()
        },
        sketch: Sketch::default(),
        hidden_from: board.hidden_from,
    };
    let chart = &board.chart;
    let shapes = curves
        .iter()
        .map(|curve| curve.in_words(&chart.axes, chart.span));
    let description = [format!("A chart of {}.", chart.title)]
        .into_iter()
        .chain(shapes)
        .chain(
            board
                .hidden_from
                .map(|_| "The rest is for you to predict.".to_owned()),
        );
    let readings = |curve: &Curve| {
        let reading = |hour| curve.level(hour).map(|level| chart.axes.reading(level));
        Some(stops?.lines(|hour| reading(hour).unwrap_or("no figure".to_owned())))
    };
    let units = capitalised(chart.axes.units.trim());
    let scale = takes_a_guess.then(|| format!("{} {}", chart.scale.low, chart.scale.high));
    html! {
        figure.chart.lines.sketch[board.hidden_from.is_some()]
            data-plot=(plot_area(chart.span, size, chart.plot_area(size))) data-scale=[scale] {
            figcaption { (chart.title) }
            ul.legend {
                @for curve in &curves {
                    @let name = if curve.name.is_empty() && stops.is_none() { &units } else { &curve.name };
                    @if stops.is_some() || !name.is_empty() { (entry(curve.look, curve.color, name, readings(curve))) }
                }
                // On the chart that is drawn on it is there from the start, or the chart would jump.
                @if takes_a_guess { li.guessed[stops.is_some()] { span.sample.dotted {} "Your guess" } }
            }
            (image(&board, size, &Vec::from_iter(description).join(" ")))
        }
    }
}

/// The last line's level at an hour, as a number and in words.
pub fn last_level(board: &Board, hour: Hour) -> Option<(f64, String)> {
    let level = Curve::all_of(&board.chart).pop()?.level(hour)?;
    Some((level, board.chart.axes.reading(level)))
}

pub fn bands(chart: &ShareChart, size: Size, stops: Option<&Stops>) -> Markup {
    let chart = ShareChart {
        shows_key: false,
        ..chart.clone()
    };
    let mean = |band: usize, span: Span| {
        let Some((named, total)) = chart.bands.means(span) else {
            return "no figure".to_owned();
        };
        let rest = total - named.iter().sum::<f64>();
        chart.axes.reading(if band < chart.key.len() {
            named[band]
        } else {
            rest
        })
    };
    let rest = chart
        .has_a_rest
        .then(|| ("all else".to_owned(), chart.palette.rule));
    let key: Vec<(String, Color)> = chart.key.iter().cloned().chain(rest).collect();
    let means = key
        .iter()
        .enumerate()
        .map(|(band, (name, _))| format!("{name}, {}", mean(band, chart.span)));
    let description = format!(
        "A chart of stacked bands. On average: {}.",
        Vec::from_iter(means).join("; ")
    );
    let just_before = |hour: Hour| {
        let end = hour.max(chart.span.start + 1);
        Span::new(end - 1, end)
    };
    html! {
        figure.chart data-plot=(plot_area(chart.span, size, [4.0, size.height - 16.0])) {
            figcaption { (chart.title) }
            ul.legend {
                @for (band, (name, color)) in key.iter().enumerate() {
                    @let readings = stops.map(|stops| stops.lines(|hour| mean(band, just_before(hour))));
                    (entry("band", color.scale_alpha(0.7), &capitalised(name), readings))
                }
            }
            (image(&chart, size, &description))
        }
    }
}

pub fn dots(title: &str, pairs: &Pairs, size: Size) -> Markup {
    let count = |is_counted: fn(&&f64) -> bool| pairs.gaps.iter().filter(is_counted).count();
    let description = format!(
        "Of {}, it was raised in {} and lowered in {}. With the real luck, it moved by {}.",
        counted(pairs.gaps.len(), "replay"),
        count(|gap| **gap > 0.0),
        count(|gap| **gap < 0.0),
        pairs.places.suiting([pairs.real]).signed(pairs.real),
    );
    html! { figure.chart { figcaption { (title) } (image(pairs, size, &description)) } }
}
