//! `oblong check`: every fault of a city at once.

use std::io::Write;
use std::sync::Arc;

use oblong::model::words::counted;
use oblong::model::{City, Error};
use oblong::present::lesson::Lesson;

use super::Failure;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// List instead the numbers that can be swept or fitted, each with its value
    #[arg(long)]
    numbers: bool,

    /// Check a lesson instead, and each figure that it states against its run
    #[arg(long, value_name = "FILE", conflicts_with = "numbers")]
    lesson: Option<std::path::PathBuf>,
}

fn check_lesson(lesson: &Lesson, out: &mut impl Write) -> Result<(), Failure> {
    let mut faults = Vec::new();
    for step in 0..lesson.steps.len() {
        faults.extend(
            lesson
                .stage(step)
                .map_or_else(|error| error.faults().to_vec(), |scene| scene.warnings),
        );
    }
    faults
        .iter()
        .try_for_each(|fault| writeln!(out, "{fault}"))?;
    if !faults.is_empty() {
        return Err(Failure::refused(format!(
            "The lesson has {}.",
            counted(faults.len(), "fault")
        )));
    }
    let (steps, minutes) = (
        counted(lesson.steps.len(), "step"),
        counted(lesson.minutes(), "minute"),
    );
    Ok(writeln!(
        out,
        "“{}” is sound: {steps}, about {minutes}.",
        lesson.title
    )?)
}

pub fn run(
    city: Result<Arc<City>, Error>,
    arguments: &Arguments,
    out: &mut impl Write,
) -> Result<(), Failure> {
    if let Some(path) = &arguments.lesson {
        return check_lesson(&Lesson::load(path)?, out);
    }
    let city = match city {
        Ok(city) => city,
        Err(error) => {
            writeln!(out, "{error}")?;
            let faults = counted(error.faults().len(), "fault");
            return Err(Failure::refused(format!(
                "The city is refused, for {faults}."
            )));
        }
    };
    if arguments.numbers {
        let numbers = city.numbers();
        return Ok(numbers
            .iter()
            .try_for_each(|each| writeln!(out, "{} = {}", each.name, each.written(each.value)))?);
    }
    for warning in city.warnings() {
        writeln!(out, "{warning}")?;
    }
    let (boxes, variables) = (
        counted(city.box_ids().len(), "box"),
        counted(city.variables().len(), "variable"),
    );
    let (arrows, pages) = (
        counted(city.arrows().len(), "arrow"),
        counted(city.pages().len(), "page"),
    );
    let (loops, warnings) = (
        counted(city.loop_ids().len(), "loop"),
        counted(city.warnings().len(), "warning"),
    );
    writeln!(
        out,
        "{} is sound: {boxes}, {variables}, {arrows} on {pages}, {loops}; {warnings}.",
        city.name()
    )?;
    Ok(())
}
