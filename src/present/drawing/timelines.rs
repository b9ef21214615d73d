//! What each box of a page did in the run, and in the run before the last edit.

use crate::model::draft::DraftPage;
use crate::model::{Hour, Kind, Span, VariableId};
use crate::present::chart::{Axes, Decoration, Scale, Series, Timeline, actual_days};
use crate::present::diagram::variable_of;
use crate::present::figure::Palette;
use crate::sim::Term;

/// A card is narrower than this many pixels.
const MOST_POINTS: i32 = 160;

#[derive(Debug, Clone)]
pub struct BoxTimeline {
    /// How far through the term, from 0 to 1, and the value then.
    pub now: Vec<(f32, f64)>,
    pub before: Vec<(f32, f64)>,
    pub scale: Scale,
    /// At the end of the run.
    pub last: String,
    /// Whether it is a plain number that nothing has moved.
    pub is_constant: bool,
}

fn variable(term: &Term, name: &str, district: Option<&str>) -> Option<VariableId> {
    let city = term.city();
    let district = city
        .districts()
        .find(|&it| Some(city[it].name.as_str()) == district);
    variable_of(city, city.find_box(name).ok()?, district)
}

/// By box. One with several places shows the first in `district`.
pub fn timelines(
    page: &DraftPage,
    [now, before]: [Option<&Term>; 2],
    district: Option<&str>,
) -> Vec<Option<BoxTimeline>> {
    let timeline = |name: &str| {
        let (term, city) = (now?, now?.city());
        let shown = variable(term, name, district)?;
        let in_another = |other: &Term| Some(points(other, variable(other, name, district)?, term));
        let (now, before) = (points(term, shown, term), before.and_then(in_another));
        let before = before.filter(|it| *it != now && !would_flatten(it, &now));
        let before = before.unwrap_or_default();
        let last = now.last()?.1;
        let largest = now.iter().map(|it| it.1.abs()).fold(0.0, f64::max);
        Some(BoxTimeline {
            scale: Axes::of(city, shown).scale(now.iter().chain(&before).map(|it| it.1)),
            last: match city.box_of(shown).kind {
                Kind::Event => format!("×{}", count(term, shown)),
                _ if last != 0.0 && last.abs() < largest / 1000.0 => "≈ 0".to_owned(),
                _ => city.figure(last),
            },
            is_constant: city.box_of(shown).is_constant() && now.iter().all(|it| it.1 == last),
            now,
            before,
        })
    };
    page.boxes.iter().map(|it| timeline(&it.name)).collect()
}

/// A run that has blown up would leave the next one no room.
fn would_flatten<T>(before: &[(T, f64)], now: &[(T, f64)]) -> bool {
    const MOST_TIMES: f64 = 20.0;
    let size = |points: &[(T, f64)]| points.iter().map(|it| it.1.abs()).fold(0.0, f64::max);
    size(now) > 0.0 && size(before) > MOST_TIMES * size(now)
}

fn count(term: &Term, event: VariableId) -> usize {
    let all = term.occurrences().iter();
    all.filter(|it| it.variable == event && it.began >= Hour(0))
        .count()
}

/// On the time axis of `whole`. An event's are all taken, since one day may be all that it lasts.
fn points(term: &Term, variable: VariableId, whole: &Term) -> Vec<(f32, f64)> {
    let (end, period) = (whole.city().whole_span().end, term.city().record_period());
    let (last, is_event) = (
        term.hour().min(end),
        term.city().box_of(variable).kind == Kind::Event,
    );
    let step = period
        * if is_event {
            1
        } else {
            (end.0 / period / MOST_POINTS).max(1)
        };
    let hours = (0..last.0).step_by(step as usize).map(Hour).chain([last]);
    let point = |hour: Hour| {
        let sample = term.sample(variable, hour);
        let value = if is_event {
            sample.range[1]
        } else {
            sample.actual
        };
        (hour.0 as f32 / end.0 as f32, value)
    };
    hours.map(point).collect()
}

/// One box at full size, for the inspector.
pub fn box_chart(
    name: &str,
    [now, before]: [Option<&Term>; 2],
    district: Option<&str>,
    palette: &'static Palette,
) -> Option<Timeline> {
    let (term, city) = (now?, now?.city());
    let (shown, span) = (
        variable(term, name, district)?,
        Span::new(Hour(0), city.whole_span().end),
    );
    let days = |term: &Term| {
        let shown = variable(term, name, district)?;
        Some(actual_days(term, shown, term.span().within(span)))
    };
    let now = days(term)?;
    let before = before.and_then(days).filter(|it| !would_flatten(it, &now));
    let faint = palette.paper.mixed(palette.muted, 0.55);
    let lines = [(before, faint), (Some(now), palette.terms[0])];
    let lines = lines.map(|(days, color)| Some(Series::plain(days?.into_iter(), color, None)));
    let (title, lines) = (city.title(shown), lines.into_iter().flatten().collect());
    let mut chart = Timeline::new(title, lines, span, Axes::of(city, shown), palette);
    chart.decoration = Decoration::Dated;
    Some(chart)
}
