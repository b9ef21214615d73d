//! The two axes of every chart: game time across, and a level up.

use crate::model::words::{Case, Places, capitalised, power_of, trimmed};
use crate::model::{Calendar, DAY, Hour, OwnTime, SEASON, Span, WEEK, YEAR};
use crate::present::figure::{Anchor, Figure, Palette, Pen, Point, Size};

/// Room for the labels to the left of a chart.
pub const GUTTER: f32 = 62.0;
const RIGHT_MARGIN: f32 = 8.0;
const TICK: f32 = 4.0;

#[derive(Debug, Clone, Copy)]
pub struct TimeAxis {
    pub span: Span,
    pub left: f32,
    pub right: f32,
}

/// The cursor and the selected range, as every chart draws them.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Marks {
    pub cursor: Option<Hour>,
    /// Whether figures are shown beside the cursor.
    pub is_pointing: bool,
    pub range: Option<Span>,
}

impl TimeAxis {
    pub fn new(span: Span, size: Size) -> TimeAxis {
        TimeAxis {
            span,
            left: GUTTER,
            right: (size.width - RIGHT_MARGIN).max(GUTTER + 1.0),
        }
    }

    fn pixels_an_hour(self) -> f32 {
        (self.right - self.left) / self.span.hours().max(1) as f32
    }

    /// Kept within the chart.
    pub fn x(self, hour: Hour) -> f32 {
        (self.left + (hour - self.span.start) as f32 * self.pixels_an_hour())
            .clamp(self.left, self.right)
    }

    pub fn across(self, span: Span) -> [f32; 2] {
        [self.x(span.start), self.x(span.end)]
    }

    pub fn hour(self, x: f32) -> Hour {
        self.span.start
            + ((x.clamp(self.left, self.right) - self.left) / self.pixels_an_hour()).round() as i32
    }

    pub fn shows(self, hour: Hour) -> bool {
        self.span.start <= hour && hour <= self.span.end
    }

    /// Winters, and the years before the term.
    pub fn paint_ground(
        self,
        figure: &mut Figure,
        calendar: &Calendar,
        down: [f32; 2],
        palette: &Palette,
    ) {
        if calendar.own().is_some() {
            return;
        }
        figure.block(
            self.across(Span::new(self.span.start.min(Hour(0)), Hour(0))),
            down,
            palette.margin,
        );
        if palette.has_plain_time {
            return;
        }
        for year in (self.span.start.floor_to(YEAR).0..self.span.end.0).step_by(YEAR as usize) {
            figure.block(
                self.across(Span::new(Hour(year + SEASON), Hour(year + 2 * SEASON))),
                down,
                palette.winter,
            );
        }
    }

    /// Names each stretch of time at its start, in the finest unit that has room.
    pub fn paint_dates(
        self,
        figure: &mut Figure,
        calendar: &Calendar,
        down: [f32; 2],
        palette: &Palette,
    ) {
        if let Some(time) = calendar.own() {
            return self.paint_round_times(figure, time, down, palette);
        }
        if palette.has_plain_time {
            return self.paint_round_times(figure, &plain_time(self.span), down, palette);
        }
        let units = [
            1,
            3,
            6,
            12,
            DAY,
            WEEK,
            SEASON,
            YEAR,
            2 * YEAR,
            5 * YEAR,
            20 * YEAR,
        ];
        let roomy = |unit: &i32| {
            let narrowest = match *unit {
                DAY => 36.0,
                WEEK => 28.0,
                _ => 56.0,
            };
            *unit as f32 * self.pixels_an_hour() >= narrowest
        };
        let unit = units.into_iter().find(roomy).unwrap_or(100 * YEAR);
        if unit <= WEEK {
            self.paint_day_ticks(figure, down[0], palette);
        }
        let pen = Pen::small(palette.muted);
        let mut free_from = f32::MIN;
        for hour in (self.span.start.floor_to(unit).0..self.span.end.0)
            .step_by(unit as usize)
            .map(Hour)
        {
            let (x, is_first) = (self.x(hour), free_from == f32::MIN);
            if x < free_from {
                figure.upright(x, [down[0], down[1] - 14.0], palette.rule);
                continue;
            }
            let words = date_label(hour, unit, is_first);
            let end = x + 4.0 + pen.measure(&words).width;
            let is_crowded_out =
                hour < self.span.start && unit >= YEAR && end > self.x(hour + unit);
            if self.shows(hour) {
                figure.upright(x, down, palette.rule);
            }
            if end <= self.right + RIGHT_MARGIN && !is_crowded_out {
                figure.label(words, (x + 4.0, down[1] - 7.0), Anchor::Start, pen);
                free_from = end + 4.0;
            }
        }
    }

    /// One for each day, whether or not there is room for its name.
    fn paint_day_ticks(self, figure: &mut Figure, top: f32, palette: &Palette) {
        let days = (self.span.start.floor_to(DAY).0..=self.span.end.0).step_by(DAY as usize);
        for day in days.map(Hour).filter(|&day| self.shows(day)) {
            figure.upright(self.x(day), [top, top + TICK], palette.muted);
        }
    }

    /// The unit's name stands in the gutter, and each figure under its own tick.
    fn paint_round_times(
        self,
        figure: &mut Figure,
        time: &OwnTime,
        down: [f32; 2],
        palette: &Palette,
    ) {
        let (pen, y) = (Pen::small(palette.muted), down[1] - 7.0);
        let widest = pen.measure(&time.figure(self.span.end)).width;
        let least_steps = (widest + 32.0).max(56.0) / self.pixels_an_hour();
        let name = pen.fitted(&capitalised(time.noun()), self.left - 18.0);
        figure.label(name, (self.left - 18.0, y), Anchor::End, pen);
        for each in time.round_times(self.span, least_steps.into()) {
            let x = self.left
                + (each.steps - f64::from(self.span.start.0)) as f32 * self.pixels_an_hour();
            let half = pen.measure(&each.label).width / 2.0;
            figure.upright(x, [down[0], (y - 8.0).max(down[0] + TICK)], palette.rule);
            let middle = x
                .min(self.right + RIGHT_MARGIN - half)
                .max(self.left - 12.0 + half);
            figure.label(each.label, (middle, y), Anchor::Middle, pen);
        }
    }

    pub fn paint_marks(self, figure: &mut Figure, marks: Marks, down: [f32; 2], palette: &Palette) {
        if let Some(range) = marks.range {
            figure.block(self.across(range), down, palette.link.scale_alpha(0.12));
            for edge in [range.start, range.end]
                .into_iter()
                .filter(|&edge| self.shows(edge))
            {
                figure.upright(self.x(edge), down, palette.link);
            }
        }
        if let Some(cursor) = marks.cursor.filter(|&cursor| self.shows(cursor)) {
            let color = if marks.is_pointing {
                palette.ink
            } else {
                palette.muted.scale_alpha(0.6)
            };
            figure.upright(self.x(cursor), down, color);
        }
    }
}

/// A city's time as plain numbers, counted from the start of the term: days, or in a span of a few
/// days, hours.
fn plain_time(span: Span) -> OwnTime {
    let (unit, hours) = match span.hours() <= 3 * DAY {
        true => ("hour", 1),
        false => ("day", DAY),
    };
    let step = 1.0 / f64::from(hours);
    OwnTime {
        unit: unit.to_owned(),
        start: 0.0,
        stop: f64::from(span.end.0) * step,
        step,
    }
}

/// The first label says in full where the chart is; later ones say only what has changed.
fn date_label(hour: Hour, unit: i32, is_first: bool) -> String {
    let year = match hour.0.div_euclid(YEAR) {
        year if year < 0 => format!("{} before", -year),
        _ => hour.name(YEAR, Case::Upper),
    };
    let season = capitalised(hour.season_name());
    match unit {
        YEAR.. => year,
        SEASON.. if hour.is_multiple_of(YEAR) => year,
        SEASON.. if is_first => format!("{year}, {}", hour.season_name()),
        SEASON.. => season,
        _ if is_first && unit >= WEEK => hour.week_name(),
        _ if is_first => hour.date(),
        WEEK.. if hour.is_multiple_of(SEASON) => season,
        WEEK.. => format!("Week {}", hour.week_of_season()),
        DAY.. if hour.is_multiple_of(WEEK) => format!("Week {}", hour.week_of_season()),
        _ if hour.is_multiple_of(DAY) => hour.weekday_name()[..3].to_owned(),
        _ => hour.time_of_day(),
    }
}

/// The levels that a chart has room for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    /// The level that is marked, and its name.
    pub baseline: f64,
    pub name: &'static str,
}

impl Scale {
    pub fn y(self, value: f64, [top, bottom]: [f32; 2]) -> f32 {
        bottom
            - ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) as f32 * (bottom - top)
    }

    pub fn paint(self, figure: &mut Figure, across: [f32; 2], down: [f32; 2], palette: &Palette) {
        const CLOSEST: f32 = 34.0;
        let least = (self.high - self.low) * f64::from(CLOSEST / (down[1] - down[0]).max(CLOSEST));
        let magnitude = 10f64.powf(least.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|times| times * magnitude);
        let step = steps
            .into_iter()
            .find(|&step| step >= least)
            .unwrap_or(10.0 * magnitude);
        let size = self.low.abs().max(self.high.abs());
        let baseline = self.y(self.baseline, down);
        let label = |figure: &mut Figure, words: String, y: f32| {
            figure.label(
                words,
                (across[0] - 8.0, y),
                Anchor::End,
                Pen::small(palette.muted),
            );
        };
        for value in ((self.low / step).ceil() as i64..=(self.high / step).floor() as i64)
            .map(|steps| steps as f64 * step)
        {
            let y = self.y(value, down);
            if (y - baseline).abs() > 14.0 {
                figure.level(across, y, palette.rule.scale_alpha(0.6));
                label(figure, level_label(value, step, size), y);
            }
        }
        let dots = across.map(|x| Point::new(x, baseline.floor() + 0.5));
        figure.dashed(&dots, [2.0, 3.0], 1.0, palette.muted);
        label(figure, self.name.into(), baseline);
    }
}

/// Short enough for the gutter. `step` is from one label to the next, and `size` the largest.
fn level_label(value: f64, step: f64, size: f64) -> String {
    let decimals = |step: f64| (-power_of(step * 1.01)).max(0) as usize;
    let in_units = |unit: f64, mark: &str| trimmed(value / unit, decimals(step / unit)) + mark;
    match power_of(size) {
        -4..6 => Places::Column(decimals(step)).figure(value),
        _ if value == 0.0 => "0".to_owned(),
        6..9 => in_units(1e6, "M"),
        9..12 => in_units(1e9, "B"),
        power => in_units(10f64.powi(power), &format!("e{}", trimmed(power.into(), 0))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::figure::{LIGHT, Shape};

    #[test]
    fn a_level_of_any_size_has_a_short_label() {
        let label = |(value, step, size)| level_label(value, step, size);
        assert_eq!(
            [
                (0.5, 0.5, 4.0),
                (-20_000.0, 1e4, 5e4),
                (2.5e6, 5e5, 3e6),
                (2e-5, 1e-5, 3e-5)
            ]
            .map(label),
            ["0.5", "−20,000", "2.5M", "2e−5"]
        );
    }

    #[test]
    fn a_models_axis_has_round_times_that_never_overlap() {
        let time = OwnTime {
            unit: "year".into(),
            start: 1990.0,
            stop: 2100.0,
            step: 0.125,
        };
        let labels = |start, end| {
            let mut figure = Figure::default();
            let axis = TimeAxis::new(Span::new(Hour(start), Hour(end)), Size::new(470.0, 200.0));
            axis.paint_dates(
                &mut figure,
                &Calendar::Own(time.clone()),
                [0.0, 20.0],
                &LIGHT,
            );
            figure.labels
        };
        for labels in [labels(0, 880), labels(3, 15), labels(101, 333)] {
            assert!(labels.len() >= 3);
            assert!(
                labels
                    .windows(2)
                    .all(|pair| !pair[0].bounds.intersects(&pair[1].bounds))
            );
        }
    }

    fn painted(hours: i32, palette: &Palette) -> Figure {
        let mut figure = Figure::default();
        let axis = TimeAxis::new(Span::new(Hour(0), Hour(hours)), Size::new(470.0, 200.0));
        axis.paint_dates(&mut figure, &Calendar::Seasons, [0.0, 20.0], palette);
        figure
    }

    #[test]
    fn a_short_span_has_a_tick_for_every_day() {
        let ticks = |days: i32| {
            let is_tick =
                |shape: &&Shape| matches!(shape, Shape::Block(_, color) if *color == LIGHT.muted);
            let figure = painted(days * DAY, &LIGHT);
            figure.shapes.iter().filter(is_tick).count()
        };
        assert_eq!([5, 20, 60, 1456].map(ticks), [6, 21, 61, 0]);
    }

    #[test]
    fn plain_time_is_counted_in_days_or_in_hours() {
        let labels = |hours| {
            let labels = painted(hours, LIGHT.with_plain_time(true)).labels;
            labels.into_iter().map(|it| it.text).collect::<Vec<_>>()
        };
        assert_eq!(labels(20 * DAY), ["Day", "0", "5", "10", "15", "20"]);
        assert_eq!(labels(40), ["Hour", "0", "10", "20", "30", "40"]);
    }

    #[test]
    fn dates_never_overlap_at_any_zoom() {
        for hours in [12, 30, 100, 400, 1500, 5000, 12_000, 34_944, 61_152] {
            for start in [-26_208, -7, 0, 10_001] {
                let mut figure = Figure::default();
                let axis = TimeAxis::new(
                    Span::new(Hour(start), Hour(start + hours)),
                    Size::new(470.0, 200.0),
                );
                axis.paint_dates(&mut figure, &Calendar::Seasons, [0.0, 20.0], &LIGHT);
                assert!(figure.labels.len() >= 2, "{hours} hours from {start}");
                assert!(
                    figure
                        .labels
                        .windows(2)
                        .all(|pair| !pair[0].bounds.intersects(&pair[1].bounds))
                );
            }
        }
    }
}
