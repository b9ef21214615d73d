//! A folder of 200 hand-ins on the built-in city, each a whole term, with some odd files among them.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use oblong::analysis::Replayer;
use oblong::store::archive::Archive;
use oblong::store::class::ClassFolder;
use oblong::{City, Save, Term};
use rayon::prelude::*;

use super::{JOB, Outcome, Run, median, run};

const SOUND: usize = 200;
/// Of each kind: cut short, copied, and for another assignment.
const ODD: usize = 5;
const ROUNDS: usize = 3;
/// It names the folder, which is then kept.
const FOLDER: &str = "OBLONG_CLASS";

pub fn measure() -> Outcome<()> {
    let scratch = tempfile::tempdir()?;
    let folder = std::env::var_os(FOLDER).map_or(scratch.path().to_owned(), Into::into);
    if !folder.join("torn-0.json").exists() {
        write(&folder)?;
    }
    println!(
        "{SOUND} whole terms and {} odd files, median of {ROUNDS} processes. The aims are 30 s and 1000 MB:",
        3 * ODD
    );
    for cores in [2, 1] {
        let mut command = Command::new(std::env::current_exe()?);
        command.args([JOB, "class", "0"]).env(FOLDER, &folder);
        command.env("RAYON_NUM_THREADS", cores.to_string());
        let rounds = (0..ROUNDS).map(|_| run(&mut command));
        let Run {
            seconds,
            megabytes,
            answer,
        } = median(rounds.collect::<Outcome<_>>()?);
        println!(
            "  on {cores}: {seconds:.1} s, {megabytes:.0} MB; {answer} served their whole term"
        );
    }
    Ok(())
}

/// All that the window does but draw. Returns how many terms went to their end.
pub fn open() -> Outcome<f64> {
    let read = ClassFolder::read(Path::new(&std::env::var(FOLDER)?));
    let city = read
        .city(&Archive::default())
        .ok_or("the class has no city")?
        .city;
    let list = read.into_class(&city)?;
    let replayer = Replayer::new(Arc::new(city));
    let pupils = list.class.pupils.par_iter();
    let overviews: Vec<_> = pupils.map(|pupil| replayer.overview(&pupil.save)).collect();
    if (overviews.len(), list.left_out.len()) != (SOUND, 3 * ODD)
        || overviews.iter().any(|each| each.is_untrue)
    {
        return Err(format!("the class was misread: {:#?}", list.left_out).into());
    }
    Ok(overviews
        .iter()
        .filter(|each| each.outcome.is_served())
        .count() as f64)
}

/// Each student decides as a sample that serves its term does, but for a decision or two.
fn write(folder: &Path) -> Outcome<()> {
    let city = Arc::new(City::built_in()?);
    let served = Save::load(concat!(env!("CARGO_MANIFEST_DIR"), "/saves/branch.json"))?;
    let model = Term::open(city.clone(), &served);
    let (mut written, mut left_out) = (0, 0);
    while written < SOUND + ODD {
        let title = if written < SOUND {
            "A whole term"
        } else {
            "Last week’s"
        };
        let mut save = model.save().as_assignment(&city, title, "Keep the city.")?;
        (save.hour, save.decisions) = (model.hour(), model.decisions().to_vec());
        // After one each, two each.
        let count = save.decisions.len();
        save.decisions.remove(left_out % count);
        if left_out >= count {
            save.decisions.remove(left_out * 7 / count % (count - 1));
        }
        left_out += 1;
        let term = model.lived_as(&save);
        if term.hour() < model.hour() {
            continue;
        }
        let name = format!(
            "Student {} {written}",
            ["Ash", "Birch", "Cedar"][written % 3]
        );
        let path = term
            .save()
            .as_hand_in(&city, &name)?
            .write_for_class(folder)?;
        if written < ODD {
            let bytes = std::fs::read(&path)?;
            std::fs::write(path.with_extension("copy.json"), &bytes)?;
            std::fs::write(
                folder.join(format!("torn-{written}.json")),
                &bytes[..bytes.len() / 2],
            )?;
        }
        written += 1;
    }
    Ok(())
}
