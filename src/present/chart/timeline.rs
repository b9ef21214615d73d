//! The chart of a variable over time: as it was, in a solid line, and as reported, dashed and
//! stepped.

use super::axes::Axes;
use super::axis::{Marks, Scale, TimeAxis};
use crate::model::words::capitalised;
use crate::model::{Hour, Span};
use crate::present::figure::{
    Anchor, Color, Figure, PORTRAIT, Palette, Pen, Picture, Point, Size, distance, or_blank, table,
};
use crate::sim::Sample;

const LEGEND: f32 = 24.0;
const TICKS: f32 = 16.0;
const DATES: f32 = 16.0;
const DASH: [f32; 2] = [4.0, 2.5];

/// A variable at one hour, ready to draw.
#[derive(Debug, Clone, Copy)]
pub struct Dot {
    pub hour: Hour,
    pub actual: f64,
    /// Lowest and highest since the dot before.
    pub range: [f64; 2],
    /// The value and its date.
    pub reported: Option<(f64, Hour)>,
}

#[derive(Debug, Clone)]
pub struct Series {
    pub dots: Vec<Dot>,
    pub color: Color,
    /// Said beside its figures, where a chart has more than one.
    pub name: Option<String>,
    pub shows_actual: bool,
    pub shows_reported: bool,
}

/// An occurrence, marked under the chart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tick {
    Happened,
    /// It happened only in the other term.
    Spared,
    NeverHeard,
}

/// How much is drawn round the lines.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Decoration {
    Full,
    /// No legend.
    Dated,
    /// No dates either, for all but the last of a stack.
    Bare,
}

#[derive(Clone)]
pub struct Timeline {
    pub title: String,
    pub decoration: Decoration,
    pub series: Vec<Series>,
    /// Drawn under those, and left out of the legend and the figures at the cursor.
    pub behind: Vec<Series>,
    pub span: Span,
    pub scale: Scale,
    pub axes: Axes,
    pub ticks: Vec<(Hour, Tick)>,
    pub decisions: Vec<Hour>,
    /// Said across the chart when there is nothing to draw.
    pub excuse: Option<&'static str>,
    pub palette: &'static Palette,
}

impl From<Sample> for Dot {
    fn from(sample: Sample) -> Dot {
        let reported = sample
            .reported
            .map(|reading| (reading.value, reading.dated));
        Dot {
            hour: sample.hour,
            actual: sample.actual,
            range: sample.range,
            reported,
        }
    }
}

impl Series {
    /// Of actual values alone.
    pub fn plain(
        points: impl Iterator<Item = (Hour, f64)>,
        color: Color,
        name: Option<String>,
    ) -> Series {
        let dots = points
            .map(|(hour, actual)| Dot {
                hour,
                actual,
                range: [actual; 2],
                reported: None,
            })
            .collect();
        Series {
            dots,
            color,
            name,
            shows_actual: true,
            shows_reported: false,
        }
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        let actual = self
            .dots
            .iter()
            .filter(|_| self.shows_actual)
            .flat_map(|dot| [dot.actual, dot.range[0], dot.range[1]]);
        actual.chain(
            self.dots
                .iter()
                .filter(|_| self.shows_reported)
                .filter_map(|dot| Some(dot.reported?.0)),
        )
    }

    fn nearest(&self, hour: Hour) -> Option<&Dot> {
        let within = self.dots.first()?.hour <= hour && hour <= self.dots.last()?.hour;
        self.dots
            .iter()
            .min_by_key(|dot| (dot.hour - hour).abs())
            .filter(|_| within)
    }

    /// A spike that came and went between two dots is drawn too.
    pub(super) fn actual_points(&self) -> impl Iterator<Item = (Hour, f64)> {
        let first = self.dots.first().map(|dot| (dot.hour, dot.actual));
        first
            .into_iter()
            .chain(self.dots.windows(2).flat_map(|pair| {
                let (before, dot) = (pair[0], pair[1]);
                let beyond = |value: &f64| {
                    *value < before.actual.min(dot.actual) - 1e-6
                        || *value > before.actual.max(dot.actual) + 1e-6
                };
                let middle = before.hour + (dot.hour - before.hour) / 2;
                let spikes = dot
                    .range
                    .map(|value| Some(value).filter(beyond).map(|value| (middle, value)));
                spikes.into_iter().flatten().chain([(dot.hour, dot.actual)])
            }))
    }

    fn reported_points(&self) -> impl Iterator<Item = (Hour, f64)> {
        let steps = self
            .dots
            .windows(2)
            .filter_map(|pair| Some((pair[0].reported?.0, pair[1].reported?.0, pair[1].hour)));
        let steps = steps
            .filter(|step| step.0 != step.1)
            .flat_map(|(from, to, hour)| [(hour, from), (hour, to)]);
        let end = |dot: Option<&Dot>| dot.and_then(|dot| Some((dot.hour, dot.reported?.0)));
        end(self.dots.first())
            .into_iter()
            .chain(steps)
            .chain(end(self.dots.last()))
    }
}

/// Keeps the first, lowest, highest and last point of each column of pixels, which draws the same.
pub fn thinned(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let points: Vec<Point> = points.collect();
    let mut kept: Vec<Point> = Vec::new();
    for column in points.chunk_by(|a, b| a.x.floor() == b.x.floor()) {
        let by_height = |a: &usize, b: &usize| column[*a].y.total_cmp(&column[*b].y);
        let mut chosen = [
            Some(0),
            (0..column.len()).min_by(by_height),
            (0..column.len()).max_by(by_height),
            Some(column.len() - 1),
        ];
        chosen.sort_unstable();
        for point in chosen.into_iter().flatten().map(|at| column[at]) {
            if kept.last().is_none_or(|last| distance(*last, point) > 0.6) {
                kept.push(point);
            }
        }
    }
    kept
}

impl Picture for Timeline {
    fn paint(&self, size: Size) -> Figure {
        let (axis, down, palette) = (
            TimeAxis::new(self.span, size),
            self.plot_area(size),
            self.palette,
        );
        let mut figure = Figure::default();
        axis.paint_ground(&mut figure, &self.axes.calendar, down, palette);
        figure.level([axis.left, axis.right], down[1], palette.rule);
        if self.decoration != Decoration::Bare {
            axis.paint_dates(
                &mut figure,
                &self.axes.calendar,
                [down[1], size.height],
                palette,
            );
        }
        if let Some(excuse) = self.excuse {
            let middle = Point::new((axis.left + axis.right) / 2.0, (down[0] + down[1]) / 2.0);
            figure.label(excuse, middle, Anchor::Middle, Pen::small(palette.muted));
            return figure;
        }
        self.scale
            .paint(&mut figure, [axis.left, axis.right], down, palette);
        for &hour in self.decisions.iter().filter(|&&hour| axis.shows(hour)) {
            figure.upright(axis.x(hour), down, palette.muted.scale_alpha(0.6));
            figure.diamond(
                Point::new(axis.x(hour).floor() + 0.5, down[0] + 2.0),
                5.0,
                palette.ink,
            );
        }
        let place =
            |(hour, value): (Hour, f64)| Point::new(axis.x(hour), self.scale.y(value, down));
        for series in self.behind.iter().chain(&self.series) {
            if series.shows_reported {
                figure.dashed(
                    &thinned(series.reported_points().map(place)),
                    DASH,
                    1.25,
                    self.reported_color(series),
                );
            }
            if series.shows_actual {
                figure.line(
                    &thinned(series.actual_points().map(place)),
                    1.5,
                    series.color,
                );
            }
        }
        for &(hour, tick) in self.ticks.iter().filter(|tick| axis.shows(tick.0)) {
            self.paint_tick(
                &mut figure,
                Point::new(axis.x(hour).round(), down[1] + 9.0),
                tick,
            );
        }
        if self.decoration == Decoration::Full {
            self.paint_legend(&mut figure, axis);
        }
        figure
    }

    fn portrait(&self) -> (Figure, Size) {
        (
            Timeline {
                decoration: Decoration::Full,
                ..self.clone()
            }
            .paint(PORTRAIT),
            PORTRAIT,
        )
    }

    /// An account that is not shown is left blank.
    fn numbers(&self) -> Vec<Vec<String>> {
        let row = |series: &Series, dot: &Dot| {
            let actual = or_blank(series.shows_actual.then_some(dot.actual));
            let reported = or_blank(
                dot.reported
                    .filter(|_| series.shows_reported)
                    .map(|reading| reading.0),
            );
            [
                self.axes.calendar.cell(dot.hour),
                self.axes.calendar.date(dot.hour),
                or_blank(series.name.as_ref()),
                actual,
                reported,
            ]
        };
        let all = self.series.iter().chain(&self.behind);
        let rows = all.flat_map(|series| series.dots.iter().map(move |dot| row(series, dot)));
        table(
            [
                self.axes.calendar.column(),
                "date",
                self.axes.manner.term(),
                "actual",
                "reported",
            ],
            rows,
        )
    }
}

impl Timeline {
    /// Fully dressed, on a scale of its own, and with no marks.
    pub fn new(
        title: String,
        series: Vec<Series>,
        span: Span,
        axes: Axes,
        palette: &'static Palette,
    ) -> Timeline {
        let scale = axes.scale(series.iter().flat_map(Series::values));
        Timeline {
            axes,
            title,
            decoration: Decoration::Full,
            series,
            behind: vec![],
            span,
            scale,
            ticks: vec![],
            decisions: vec![],
            excuse: None,
            palette,
        }
    }

    /// Its top and its bottom.
    pub fn plot_area(&self, size: Size) -> [f32; 2] {
        let top = if self.decoration == Decoration::Full {
            LEGEND
        } else {
            7.0
        };
        [
            top,
            (size.height
                - TICKS
                - if self.decoration == Decoration::Bare {
                    0.0
                } else {
                    DATES
                })
            .max(top + 1.0),
        ]
    }

    /// The cursor, the range, and the figures at the cursor.
    pub fn overlay(&self, marks: Marks, size: Size) -> Figure {
        let (axis, down, palette) = (
            TimeAxis::new(self.span, size),
            self.plot_area(size),
            self.palette,
        );
        let mut figure = Figure::default();
        axis.paint_marks(&mut figure, marks, [down[0], down[1] + TICKS], palette);
        let Some(cursor) = marks
            .cursor
            .filter(|&cursor| marks.is_pointing && axis.shows(cursor))
        else {
            return figure;
        };
        let dots: Vec<(&Series, &Dot)> = self
            .series
            .iter()
            .filter_map(|series| Some((series, series.nearest(cursor)?)))
            .collect();
        let Some(&(series, dot)) = dots.first().filter(|_| self.excuse.is_none()) else {
            return figure;
        };
        let is_hourly = series
            .dots
            .get(..3)
            .is_some_and(|dots| dots[2].hour - dots[0].hour == 2);
        let date = if self.axes.calendar.own().is_some() {
            self.axes.calendar.date(dot.hour)
        } else if self.palette.has_plain_time && is_hourly {
            format!("Hour {}", dot.hour)
        } else if self.palette.has_plain_time {
            format!("Day {}", (dot.hour - 1).max(self.span.start).day().0)
        } else if is_hourly {
            format!("{}, {}", dot.hour.date(), dot.hour.time_of_day())
        } else {
            (dot.hour - 1).max(self.span.start).date()
        };
        let mut lines = Vec::from_iter(
            (self.decoration != Decoration::Bare).then(|| (date, Pen::small(palette.muted))),
        );
        lines.extend(
            dots.iter()
                .flat_map(|(series, dot)| self.readout(series, dot)),
        );
        // Out of the way of the line that it speaks of.
        let is_high = self.scale.y(dot.actual, down) < (down[0] + down[1]) / 2.0;
        let top = if is_high {
            down[1] - 17.0 * lines.len() as f32 - 12.0
        } else {
            down[0] + 4.0
        };
        figure.note(&lines, Point::new(axis.x(cursor), top), size, palette);
        figure
    }

    fn readout(&self, series: &Series, dot: &Dot) -> Vec<(String, Pen)> {
        let (is_difference, said) = (self.axes.is_difference, |value| self.axes.reading(value));
        let name = series
            .name
            .as_ref()
            .map_or_else(String::new, |name| format!(" in {name}"));
        let actual = format!(
            "{} {}{name}",
            if is_difference { "Differed by" } else { "Was" },
            said(dot.actual)
        );
        let reported = match dot.reported {
            Some((value, _)) if is_difference => format!("Reports differed by {}", said(value)),
            Some((value, dated)) if dated >= dot.hour => format!("Reported {}, fresh", said(value)),
            Some((value, dated)) => format!(
                "Reported {}, {} old",
                said(value),
                self.axes.calendar.length(dot.hour - dated)
            ),
            None => "Never reported".to_owned(),
        };
        match (series.shows_actual, series.shows_reported) {
            (true, true) => vec![
                (actual, Pen::bold(self.palette.ink)),
                (reported, Pen::small(self.palette.muted)),
            ],
            (true, false) => vec![(actual, Pen::bold(self.palette.ink))],
            (false, _) => vec![(reported + &name, Pen::bold(self.palette.ink))],
        }
    }

    /// Grey, unless that would leave two terms' reports looking alike.
    fn reported_color(&self, series: &Series) -> Color {
        if self.series.len() > 1 {
            series.color.scale_alpha(0.7)
        } else {
            self.palette.muted
        }
    }

    fn paint_tick(&self, figure: &mut Figure, at: Point, tick: Tick) {
        match tick {
            Tick::Happened => figure.block(
                [at.x - 1.0, at.x + 1.0],
                [at.y - 4.0, at.y + 4.0],
                self.palette.muted,
            ),
            Tick::Spared => figure.outline(
                [at.x - 2.0, at.x + 3.0],
                [at.y - 4.0, at.y + 4.0],
                self.palette.muted,
            ),
            Tick::NeverHeard => figure.triangle(at, 4.0, self.palette.alarm),
        }
    }

    fn paint_legend(&self, figure: &mut Figure, axis: TimeAxis) {
        let (pen, y) = (Pen::small(self.palette.muted), 9.0);
        let mut x = if axis.right < 560.0 { 8.0 } else { axis.left };
        let mut entry =
            |figure: &mut Figure, words: &str, width: f32, sample: &dyn Fn(&mut Figure, f32)| {
                if x + width + 5.0 + pen.measure(words).width <= axis.right + 8.0 {
                    sample(figure, x);
                    let bounds = figure.label(words, (x + width + 5.0, y), Anchor::Start, pen);
                    x = bounds.min_x() + bounds.width() + 12.0;
                }
            };
        let Axes { manner, units, .. } = &self.axes;
        let actual = match self.axes.is_difference {
            true => format!("The right {} less the left", manner.term()),
            // With no report to tell it from, all that there is to say of the line is its units.
            false => manner.pick("As it was".to_owned(), capitalised(units.trim())),
        };
        let stroke = |x: f32| [Point::new(x, y), Point::new(x + 17.0, y)];
        for series in &self.series {
            let name = series.name.as_deref().unwrap_or(&actual);
            if series.shows_actual && !name.is_empty() {
                entry(figure, name, 17.0, &|figure, x| {
                    figure.line(&stroke(x), 2.0, series.color)
                });
            }
            if series.shows_reported && series.dots.iter().any(|dot| dot.reported.is_some()) {
                entry(figure, "As reported", 17.0, &|figure, x| {
                    figure.dashed(&stroke(x), DASH, 1.25, self.reported_color(series))
                });
            }
        }
        for (tick, words) in [
            (Tick::Happened, "Failure"),
            (Tick::Spared, "Spared"),
            (Tick::NeverHeard, "Never heard of"),
        ] {
            if self
                .ticks
                .iter()
                .any(|each| each.1 == tick && axis.shows(each.0))
            {
                entry(figure, words, 7.0, &|figure, x| {
                    self.paint_tick(figure, Point::new(x + 3.0, y), tick)
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_each_columns_extremes_in_order() {
        let points = [
            (0.1, 50.0),
            (0.2, 90.0),
            (0.3, 60.0),
            (0.4, 10.0),
            (0.5, 40.0),
            (1.5, 40.0),
        ]
        .map(Point::from);
        assert_eq!(
            thinned(points.into_iter())
                .iter()
                .map(|point| point.y)
                .collect::<Vec<_>>(),
            [50.0, 90.0, 10.0, 40.0, 40.0]
        );
    }

    #[test]
    fn a_spike_within_a_day_is_drawn() {
        let dot = |hour, range| Dot {
            hour: Hour(hour),
            actual: 1.0,
            range,
            reported: None,
        };
        let dots = vec![dot(0, [1.0, 1.0]), dot(24, [0.0, 1.0])];
        let series = Series {
            dots,
            color: Color::BLACK,
            name: None,
            shows_actual: true,
            shows_reported: false,
        };
        assert_eq!(
            series.actual_points().collect::<Vec<_>>(),
            [(Hour(0), 1.0), (Hour(12), 0.0), (Hour(24), 1.0)]
        );
    }
}
