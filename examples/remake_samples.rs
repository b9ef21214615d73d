//! Plays the sample terms again and writes them to `saves/`. Run it after any change to the built-in city.

use oblong::{Change, City, Day, Error, Term};

const SEED: u64 = 8571;

/// Day, box, place and value.
const DECISIONS: [(i32, &str, Option<&str>, f64); 7] = [
    (30, "pump maintenance", Some("Nap Hill"), 1.4),
    (150, "pressure on the repair crews", None, 1.6),
    (215, "pressure on the repair crews", None, 1.0),
    (300, "pump maintenance", Some("the Shades"), 0.5),
    (640, "street patrols", Some("the docks"), 1.5),
    (900, "pump maintenance", Some("Small Gods"), 1.3),
    (1190, "street patrols", Some("the Shades"), 1.3),
];

fn main() -> Result<(), Error> {
    let city = City::built_in()?;
    let end = city.whole_span().end;
    let mut term = Term::new(city, SEED);
    for (number, (day, name, place, value)) in DECISIONS.into_iter().enumerate() {
        term.advance_to(Day(day).start() + 9);
        term.decide(name, place, value)?;
        if number == 4 {
            write(&term, "Halfway through", None, "unfinished.json")?;
        }
    }
    term.advance_to(end);
    write(&term, "A thrifty term", None, "finished.json")?;
    write(&term.branch(&Change::Set(4, 1.6))?, "Maintenance raised", Some("finished.json"), "branch.json")
}

fn write(term: &Term, name: &str, parent: Option<&str>, file: &str) -> Result<(), Error> {
    let mut save = term.save();
    save.name = Some(name.into());
    save.parent = parent.map(Into::into);
    save.write(format!("{}/saves/{file}", env!("CARGO_MANIFEST_DIR")))
}
