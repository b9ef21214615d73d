//! What differs between two versions of a city, in words.

use std::collections::{BTreeMap, BTreeSet};

use super::{City, Number, Sort};
use crate::model::input::decode;
use crate::model::words::{capitalised, counted};

#[doc(hidden)]
impl City {
    /// Boxes, arrows and numbers by name, and then the lines of each file that those do not account for.
    pub fn changes_since(&self, before: &City) -> Vec<String> {
        let mut changes = Vec::new();
        let boxes = |city: &City| city.boxes.iter().map(|each| each.name.to_string()).collect();
        let arrows = |city: &City| {
            let sign = |opposite| if opposite { "opposite" } else { "same" };
            city.arrows.iter().map(|each| format!("{} ({})", city.arrow_name(each), sign(each.opposite))).collect()
        };
        let names: [(&str, [BTreeSet<String>; 2]); 2] =
            [("box", [before, self].map(boxes)), ("arrow", [before, self].map(arrows))];
        for (what, [old, new]) in &names {
            changes.extend(new.difference(old).map(|name| format!("New {what}: {name}")));
            changes.extend(old.difference(new).map(|name| format!("{} taken out: {name}", capitalised(what))));
        }
        let old: BTreeMap<String, Number> =
            before.numbers().into_iter().map(|each| (each.name.clone(), each)).collect();
        let mut explained: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for number in self.numbers() {
            if let Some(old) = old.get(&number.name).filter(|old| old.value != number.value) {
                let written = |value| {
                    if number.sort == Sort::Wait && value == 0.0 { "none".into() } else { number.written(value) }
                };
                changes.push(format!(
                    "{}: {}, was {}",
                    capitalised(&number.name),
                    written(number.value),
                    written(old.value)
                ));
                explained.entry(number.file().to_owned()).or_default().insert(number.subject().to_owned());
            }
        }
        let lines = |city: &City, path: &str| -> BTreeSet<String> {
            let bytes = city.files().find(|(known, _)| *known == path).map_or(&[][..], |(_, bytes)| bytes);
            decode(bytes).lines().map(str::to_owned).collect()
        };
        for path in self.files().chain(before.files()).map(|(path, _)| path).collect::<BTreeSet<_>>() {
            let [old, new] = [before, self].map(|city| lines(city, path));
            let count = new.difference(&old).count().max(old.difference(&new).count());
            if count > explained.get(path).map_or(0, BTreeSet::len) {
                changes.push(format!("{path}: {} changed", counted(count, "line")));
            }
        }
        changes
    }
}
