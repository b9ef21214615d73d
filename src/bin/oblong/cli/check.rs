//! `oblong check`: every fault of a city at once.

use std::io::Write;
use std::sync::Arc;

use oblong::City;
use oblong::internal::counted;

use super::Failure;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// List instead the numbers that can be swept or fitted, each with its value
    #[arg(long)]
    numbers: bool,
}

pub fn run(city: Result<Arc<City>, oblong::Error>, arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let city = match city {
        Ok(city) => city,
        Err(error) => {
            writeln!(out, "{error}")?;
            return Err(Failure::refused(format!(
                "The city is refused, for {}.",
                counted(error.faults().len(), "fault")
            )));
        }
    };
    if arguments.numbers {
        return Ok(city
            .numbers()
            .iter()
            .try_for_each(|each| writeln!(out, "{} = {}", each.name, each.written(each.value)))?);
    }
    for warning in city.warnings() {
        writeln!(out, "{warning}")?;
    }
    writeln!(
        out,
        "{} is sound: {}, {}, {} on {}, {}; {}.",
        city.name(),
        counted(city.box_ids().len(), "box"),
        counted(city.variables().len(), "variable"),
        counted(city.arrows().len(), "arrow"),
        counted(city.pages().len(), "page"),
        counted(city.loop_ids().len(), "loop"),
        counted(city.warnings().len(), "warning"),
    )?;
    Ok(())
}
