//! A term as CSV, a row at a time, with every digit of every number.

use std::io::{self, Write};

use crate::calendar::{Hour, Span};
use crate::city::VariableId;
use crate::term::{Sample, Term};

/// Which part of a term to write.
pub struct Export<'a> {
    pub term: &'a Term,
    /// In order.
    pub variables: &'a [VariableId],
    pub span: Span,
}

/// `hour,box,place,actual,reported`: at every hour, or at the first, each day's end and the last.
pub fn write_values(export: &Export, hourly: bool, out: impl Write) -> io::Result<()> {
    let Export { term, variables, span } = *export;
    let mut table = Table::new(out, &["hour", "box", "place", "actual", "reported"])?;
    let mut write = |variable: VariableId, sample: Sample| {
        let reported = sample.reported.map(|reading| reading.value);
        let (name, place) = (term.city().box_name(variable), term.city().place_name(variable));
        table.row(&[&sample.hour.to_string(), name, place, &sample.actual.to_string(), &or_blank(reported)])
    };
    if hourly {
        let mut replay = term.replay_from(span.start);
        for hour in (span.start.0..=span.end.0).map(Hour) {
            replay.advance_to(hour);
            variables.iter().try_for_each(|&variable| write(variable, replay.sample(variable)))?;
        }
    } else {
        for hour in term.day_ends(span) {
            variables.iter().try_for_each(|&variable| write(variable, term.sample(variable, hour)))?;
        }
    }
    table.finish()
}

/// `day,box,place,kind,cause,page,amount`, then the cause's place and the occurrence credited.
pub fn write_record(export: &Export, out: impl Write) -> io::Result<()> {
    let Export { term, variables, span } = *export;
    let mut table = Table::new(out, &["day", "box", "place", "kind", "cause", "page", "amount", "from", "occurrence"])?;
    for day in span.days() {
        for &variable in variables {
            let (name, place) = (term.city().box_name(variable), term.city().place_name(variable));
            for line in term.record(variable, day) {
                let began = line.occurrences.iter().map(Hour::to_string).collect::<Vec<_>>().join("|");
                let (day, amount) = (day.0.to_string(), line.amount.to_string());
                table.row(&[&day, name, place, line.kind, line.cause, line.page, &amount, line.from, &began])?;
            }
        }
    }
    table.finish()
}

/// `event,place,began,noticed,mended,odds,roll`, for each occurrence that was going on at any time in the span.
pub fn write_events(export: &Export, out: impl Write) -> io::Result<()> {
    let Export { term, variables, span } = *export;
    let mut table = Table::new(out, &["event", "place", "began", "noticed", "mended", "odds", "roll"])?;
    for each in term.occurrences() {
        if variables.binary_search(&each.variable).is_ok() && each.mended.is_none_or(|hour| hour >= span.start) {
            let (name, place) = (term.city().box_name(each.variable), term.city().place_name(each.variable));
            let [began, noticed, mended] = [Some(each.began), each.noticed, each.mended].map(or_blank);
            table.row(&[name, place, &began, &noticed, &mended, &each.odds.to_string(), &each.roll.to_string()])?;
        }
    }
    table.finish()
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

struct Table<W: Write>(csv::Writer<W>);

impl<W: Write> Table<W> {
    fn new(out: W, header: &[&str]) -> io::Result<Table<W>> {
        let mut table = Table(csv::Writer::from_writer(out));
        table.row(header)?;
        Ok(table)
    }

    /// Keeps the kind of an I/O error, which the crate's own conversion hides, so that a closed pipe is known for one.
    fn row(&mut self, cells: &[&str]) -> io::Result<()> {
        self.0.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
