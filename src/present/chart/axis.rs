//! The two axes of every chart: game time across, and a level up.

use crate::model::words::{Case, capitalised};
use crate::model::{DAY, Hour, SEASON, Span, WEEK, YEAR};
use crate::present::figure::{Anchor, Figure, Palette, Pen, Point, Size};

/// Room for the labels to the left of a chart.
pub const GUTTER: f32 = 62.0;
const RIGHT_MARGIN: f32 = 8.0;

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
    pub fn paint_ground(self, figure: &mut Figure, down: [f32; 2], palette: &Palette) {
        figure.block(
            self.across(Span::new(self.span.start.min(Hour(0)), Hour(0))),
            down,
            palette.margin,
        );
        for year in (self.span.start.floor_to(YEAR).0..self.span.end.0).step_by(YEAR as usize) {
            figure.block(
                self.across(Span::new(Hour(year + SEASON), Hour(year + 2 * SEASON))),
                down,
                palette.winter,
            );
        }
    }

    /// Names each stretch of time at its start, in the finest unit that has room.
    pub fn paint_dates(self, figure: &mut Figure, down: [f32; 2], palette: &Palette) {
        const NARROWEST: f32 = 56.0;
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
            *unit as f32 * self.pixels_an_hour() >= if *unit == WEEK { 28.0 } else { NARROWEST }
        };
        let unit = units.into_iter().find(roomy).unwrap_or(100 * YEAR);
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
    /// The level that is marked and named: 1 for values, 0 for differences.
    pub baseline: f64,
}

impl Scale {
    /// Takes in every value and the baseline, with a little room to spare.
    pub fn fitting(values: impl IntoIterator<Item = f64>, baseline: f64) -> Scale {
        const LEAST_RANGE: f64 = 0.05;
        let (low, high) = values
            .into_iter()
            .fold((baseline, baseline), |(low, high), value| {
                (low.min(value), high.max(value))
            });
        let spare = ((high - low) * 0.08).max(LEAST_RANGE - (high - low));
        let low = if low >= 0.0 && baseline > 0.0 {
            (low - spare).max(0.0)
        } else {
            low - spare
        };
        Scale {
            low,
            high: high + spare,
            baseline,
        }
    }

    pub fn y(self, value: f64, [top, bottom]: [f32; 2]) -> f32 {
        bottom
            - ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) as f32 * (bottom - top)
    }

    pub fn paint(self, figure: &mut Figure, across: [f32; 2], down: [f32; 2], palette: &Palette) {
        self.paint_named(
            figure,
            across,
            down,
            if self.baseline == 0.0 {
                "same"
            } else {
                "normal"
            },
            palette,
        );
    }

    /// `name` is the baseline's.
    pub fn paint_named(
        self,
        figure: &mut Figure,
        across: [f32; 2],
        down: [f32; 2],
        name: &str,
        palette: &Palette,
    ) {
        const CLOSEST: f32 = 34.0;
        let least = (self.high - self.low) * f64::from(CLOSEST / (down[1] - down[0]).max(CLOSEST));
        let magnitude = 10f64.powf(least.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|times| times * magnitude);
        let step = steps
            .into_iter()
            .find(|&step| step >= least)
            .unwrap_or(10.0 * magnitude);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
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
                label(figure, format!("{value:.decimals$}").replace('-', "−"), y);
            }
        }
        let dots = across.map(|x| Point::new(x, baseline.floor() + 0.5));
        figure.dashed(&dots, [2.0, 3.0], 1.0, palette.muted);
        label(figure, name.into(), baseline);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::figure::LIGHT;

    #[test]
    fn dates_never_overlap_at_any_zoom() {
        for hours in [12, 30, 100, 400, 1500, 5000, 12_000, 34_944, 61_152] {
            for start in [-26_208, -7, 0, 10_001] {
                let mut figure = Figure::default();
                let axis = TimeAxis::new(
                    Span::new(Hour(start), Hour(start + hours)),
                    Size::new(470.0, 200.0),
                );
                axis.paint_dates(&mut figure, [0.0, 20.0], &LIGHT);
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
