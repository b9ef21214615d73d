//! `oblong export`: a term as CSV, or its model as XMILE.

use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oblong::model::City;
use oblong::model::input::marked;
use oblong::present::tables::{
    Export, write_events, write_news, write_record, write_table, write_values,
};
use oblong::sim::Term;
use oblong::store::disk::replace_file_from;
use oblong::store::xmile;

use super::Failure;

/// In bytes.
const MOST_IN_MEMORY: usize = 50_000_000;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The term. XMILE needs none
    #[arg(required_if_eq_any = [("what", "table"), ("what", "values"), ("what", "record"), ("what", "events"), ("what", "news")])]
    pub save: Option<PathBuf>,

    /// Which table to write, or the model itself
    #[arg(long, value_enum)]
    what: What,

    /// Only this box
    #[arg(long = "box", value_name = "B")]
    box_name: Option<String>,

    /// Only this place; a district includes its buildings
    #[arg(long, value_name = "P")]
    place: Option<String>,

    /// Values at every hour, not only at the end of each day
    #[arg(long)]
    hourly: bool,

    /// Begin at the start of the run-in, not at day 1
    #[arg(long)]
    run_in: bool,

    /// A file to write, whose accents a spreadsheet will read rightly [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum What {
    /// The time and a column for each variable, at every step
    Table,
    /// Both accounts of each variable
    Values,
    /// What changed each variable, day by day
    Record,
    /// Each occurrence, with its odds and its roll
    Events,
    /// Reports, findings and headlines, as they reached the Palace
    News,
    /// The model with this term's decisions and luck, for Stella, Vensim or PySD
    Xmile,
}

pub fn run(
    folder: Option<&Path>,
    arguments: &Arguments,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let Some(path) = &arguments.output else {
        return write(folder, arguments, out);
    };
    // It is written aside first, so that Ctrl-C leaves nothing behind.
    let mut aside = BufWriter::new(tempfile::spooled_tempfile(MOST_IN_MEMORY));
    if arguments.what != What::Xmile {
        aside.write_all(&marked(&[]))?;
    }
    write(folder, arguments, &mut aside)?;
    aside.rewind()?;
    Ok(super::progress::uninterrupted(|| {
        replace_file_from(path, aside.get_mut())
    })?)
}

fn write(folder: Option<&Path>, arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let city = match &arguments.save {
        Some(path) => super::saves::city_for(folder, path)?,
        None => super::load_city(folder)?,
    };
    let variables = city.select(arguments.box_name.as_deref(), arguments.place.as_deref())?;
    let term = match &arguments.save {
        Some(path) if arguments.what == What::Record => super::saves::open_recorded(city, path)?,
        Some(path) => super::open(city, path)?,
        None => whole_term(city),
    };
    if arguments.hourly && arguments.what != What::Values {
        super::note("--hourly applies only to values, and changes nothing here.");
    }
    let export = Export {
        term: &term,
        variables: &variables,
        span: if arguments.run_in {
            term.lived()
        } else {
            term.span()
        },
    };
    Ok(match arguments.what {
        What::Table => write_table(&export, out),
        What::Values => write_values(&export, arguments.hourly, out),
        What::Record => write_record(&export, out),
        What::News => write_news(&export, out),
        What::Events => write_events(&export, out),
        What::Xmile => write_xmile(&term, arguments, out),
    }?)
}

/// With nobody deciding anything.
fn whole_term(city: Arc<City>) -> Term {
    const SEED: u64 = 1;
    if city.has_luck() {
        super::note(format!("With no save, the luck is that of seed {SEED}."));
    }
    let mut term = Term::new(city, SEED);
    term.advance_to(term.city().whole_span().end);
    term
}

fn write_xmile(term: &Term, arguments: &Arguments, out: &mut dyn Write) -> io::Result<()> {
    if arguments.box_name.is_some() || arguments.place.is_some() {
        super::note("XMILE is of the whole model, so --box and --place change nothing here.");
    }
    let exported = xmile::export(term);
    // Opening the save has said the city's own notice.
    let is_new = |note: &&String| Some(note.as_str()) != term.city().notice();
    exported.notes.iter().filter(is_new).for_each(super::note);
    out.write_all(exported.text.as_bytes())
}
