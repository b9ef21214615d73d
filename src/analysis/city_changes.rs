//! What differs between two versions of a city.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::input::decode;
use crate::model::{City, Number};

#[derive(Debug, Clone, PartialEq)]
pub enum CityChange {
    Box {
        name: String,
        is_new: bool,
    },
    Arrow {
        name: String,
        opposite: bool,
        is_new: bool,
    },
    Number {
        number: Number,
        was: f64,
    },
    Lines {
        path: String,
        count: usize,
    },
}

/// Boxes, arrows and numbers by name, and then the lines of each file that those do not account
/// for.
pub fn city_changes(before: &City, after: &City) -> Vec<CityChange> {
    let boxes =
        [before, after].map(|city| city.box_ids().map(|id| city[id].name.to_string()).collect());
    let arrows = [before, after].map(|city| {
        city.arrows()
            .iter()
            .map(|each| (city.arrow_name(each), !each.opposite))
            .collect()
    });
    let mut changes: Vec<_> = unshared(&boxes)
        .map(|(name, is_new)| CityChange::Box { name, is_new })
        .collect();
    let arrow = |((name, is_same), is_new): ((String, bool), bool)| CityChange::Arrow {
        name,
        opposite: !is_same,
        is_new,
    };
    changes.extend(unshared(&arrows).map(arrow));
    let old: BTreeMap<String, Number> = before
        .numbers()
        .into_iter()
        .map(|each| (each.name.clone(), each))
        .collect();
    let mut explained: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for number in after.numbers() {
        if let Some(old) = old
            .get(&number.name)
            .filter(|old| old.value != number.value)
        {
            explained
                .entry(number.file().to_owned())
                .or_default()
                .insert(number.subject().to_owned());
            changes.push(CityChange::Number {
                was: old.value,
                number,
            });
        }
    }
    let lines = |city: &City, path: &str| -> BTreeSet<String> {
        let bytes = city
            .files()
            .find(|(known, _)| *known == path)
            .map_or(&[][..], |(_, bytes)| bytes);
        decode(bytes).lines().map(str::to_owned).collect()
    };
    for path in after
        .files()
        .chain(before.files())
        .map(|(path, _)| path)
        .collect::<BTreeSet<_>>()
    {
        let [old, new] = [before, after].map(|city| lines(city, path));
        let count = new
            .difference(&old)
            .count()
            .max(old.difference(&new).count());
        if count > explained.get(path).map_or(0, BTreeSet::len) {
            changes.push(CityChange::Lines {
                path: path.to_owned(),
                count,
            });
        }
    }
    changes
}

/// What only the new has, and then what only the old has, each with whether it is new.
fn unshared<T: Ord + Clone>([old, new]: &[BTreeSet<T>; 2]) -> impl Iterator<Item = (T, bool)> {
    new.difference(old)
        .map(|each| (each.clone(), true))
        .chain(old.difference(new).map(|each| (each.clone(), false)))
}
