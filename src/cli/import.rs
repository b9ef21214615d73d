//! `oblong import`: a city that runs, from another tool's model or diagram.

use std::io::Write;
use std::path::PathBuf;

use oblong::store::cities::check_is_free;
use oblong::store::import::{NOTES, import};

use super::Failure;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// From Loopy (or its link), Kumu, Vensim or XMILE, a table of cause, effect and sign, or lines such as "a -> b - 2d"
    #[arg(value_name = "FILE")]
    source: PathBuf,

    /// A new or an empty folder for the city
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(Arguments { source, output }: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    check_is_free(output)?;
    let imported = import(source)?;
    imported.write(output)?;
    super::saves::keep_city(&imported.city, Some(output));
    writeln!(
        out,
        "{}\n\n{}",
        imported.summary(),
        imported.notes.join("\n")
    )?;
    let (notes, save) = (output.join(NOTES), output.join(imported.first_save()));
    super::note(format!(
        "That list is kept as {}. To see it move: oblong --city {output:?} {save:?}",
        notes.display()
    ));
    Ok(())
}
