//! SHA-256 over what a city means.
//!
//! Saves find their city by this, so the text that is hashed must never change for a city that exists: a new rule
//! adds lines only where a city uses it. Prose, page names, letter case and order have no part in it.

use sha2::{Digest, Sha256};

use super::arrows::{Side, Wait};
use super::boxes::Kind;
use super::charter::Checked;
use super::{City, PlaceId};

pub fn of(city: &City) -> String {
    let mut hash = Sha256::new();
    let mut line = |fields: &[&dyn ToString]| {
        hash.update(fields.iter().map(|field| field.to_string()).collect::<Vec<_>>().join("\t") + "\n");
    };
    let place = |id: Option<PlaceId>| id.map_or("", |id| city[id].name.key());

    line(&[&"city", &city.charter.term, &city.charter.run_in]);
    for each in &city.places {
        let [wealth, people, loudness] = &each.traits;
        line(&[
            &"place",
            &each.name.key(),
            &each.level.key(),
            &place(each.district),
            &each.luck_key,
            wealth,
            people,
            loudness,
        ]);
    }
    for each in &city.boxes {
        let kind = match each.kind {
            Kind::Settles => "settles",
            Kind::Pile => "pile",
            Kind::Event => "event",
        };
        let checked = match each.checked {
            Checked::Never => 0,
            Checked::Every(hours) => hours,
        };
        line(&[&"box", &each.name.key(), &each.level.key(), &kind, &each.is_lever(), &checked]);
        line(&[&each.start, &each.floor, &each.ceiling, &each.pace]);
        if let Some(event) = &each.event {
            line(&[
                &each.luck_key,
                &event.per_year,
                &event.noticed_after,
                &event.mended_after,
                &event.ends_after.unwrap_or(0),
            ]);
        }
    }
    for arrow in &city.arrows {
        let when = arrow.when.map_or("", |side| if side == Side::Above { "above" } else { "below" });
        let sets = arrow.sets.map_or("", |sets| sets.key());
        let weight: Vec<String> = arrow.weight.iter().map(usize::to_string).collect();
        let loops: Vec<&str> = arrow.loops.iter().map(|&id| city[id].name.key()).collect();
        line(&[
            &"arrow",
            &city[arrow.cause].name.key(),
            &city[arrow.effect].name.key(),
            &arrow.opposite,
            &arrow.strength,
        ]);
        line(&[&matches!(arrow.wait, Wait::Gradual(_)), &arrow.wait.hours(), &when, &arrow.reads_reported, &sets]);
        line(&[&place(arrow.from), &place(arrow.to), &weight.join("|"), &loops.join("|")]);
    }
    format!("{:x}", hash.finalize())
}
