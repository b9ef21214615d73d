//! The reported account, one report at a time: what each changed, and how late it was.

use super::Group;
use crate::model::{Checked, DAY, Hour, Kind, Span, VariableId};
use crate::sim::{Term, WordReceived, refreshes};

#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub hour: Hour,
    pub group: Group,
    /// What it added to the Palace's figure.
    pub amount: f64,
    /// For checks, the most by which they can be.
    pub hours_late: i32,
    /// The occurrence that it told of.
    pub about: Option<(VariableId, Hour)>,
}

/// In order of hour, adding up to the change in the Palace's figure over the whole days of `span`.
/// Checks that come daily or oftener are one line, last.
pub fn reports(term: &Term, variable: VariableId, span: Span) -> Vec<Report> {
    let (city, span) = (term.city(), term.recorded(span));
    let Checked::Every(period) = city.box_of(variable).checked else {
        return Vec::new();
    };
    let word = |WordReceived {
                    occurrence: each,
                    is_of_mending: is_mending,
                    amount,
                }| {
        let hour = if is_mending {
            each.mended
        } else {
            each.noticed
        }?;
        let event = city[each.variable].of;
        let (group, hours_late) = if is_mending {
            (Group::Repaired(event), 0)
        } else {
            (Group::Noticed(event), hour - each.began)
        };
        Some(Report {
            hour,
            group,
            amount,
            hours_late,
            about: Some((each.variable, each.began)),
        })
    };
    let mut reports: Vec<Report> = refreshes(term, variable, span).filter_map(word).collect();
    let mut checks: Vec<Report> = Vec::new();
    for days in term
        .daily(variable, span)
        .windows(2)
        .filter(|_| city.box_of(variable).kind != Kind::Event)
    {
        let Some((before, after)) = days[0].reported.zip(days[1].reported) else {
            continue;
        };
        let that_day = reports
            .iter()
            .filter(|each| (days[0].hour..days[1].hour).contains(&each.hour));
        let told: f64 = that_day.map(|each| each.amount).sum();
        let (hour, amount) = (days[1].hour - 1, after.value - before.value - told);

        match checks.last_mut() {
            _ if amount.abs() <= 1e-12 => {}
            Some(all) if period <= DAY => (all.hour, all.amount) = (hour, all.amount + amount),
            _ => checks.push(Report {
                hour,
                group: Group::Checks,
                amount,
                hours_late: period,
                about: None,
            }),
        }
    }
    reports.extend(checks);
    reports.retain(|each| each.amount != 0.0);
    reports.sort_by_key(|each| (period <= DAY && each.group == Group::Checks, each.hour));
    reports
}
