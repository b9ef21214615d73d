//! Freezes the built-in city as this version's, in `releases/`, so that every later build still
//! holds it. With `--check`, it only says whether that has been done.

use std::path::Path;

use oblong::store::archive::releases;
use oblong::{City, Error, Settings, Study};

fn main() -> Result<(), Error> {
    let city = City::built_in()?;
    if releases().any(|release| release.fingerprint.as_deref() == Some(city.fingerprint())) {
        println!("This city is frozen already.");
        return Ok(());
    }
    if std::env::args().any(|argument| argument == "--check") {
        return Err(Error::new(
            "the built-in city has changed since it was last frozen. Run this without --check.",
        ));
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(concat!(
        "releases/",
        env!("CARGO_PKG_VERSION"),
        ".json"
    ));
    if file.exists() {
        return Err(Error::new(
            "this version has been released with another city. Raise the version in Cargo.toml.",
        ));
    }
    // A term that decides things, so that its checksum depends on as much of the engine as it can.
    let study = Study::new(city.clone(), Settings::default(), Some("headline-chaser"))?;
    study
        .term_until(1, city.whole_span().end)
        .save()
        .with_city(&city)
        .write(&file)?;
    println!("Wrote {}. Commit it.", file.display());
    Ok(())
}
