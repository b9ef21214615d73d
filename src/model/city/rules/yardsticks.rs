//! `config/yardsticks.csv`: what a term's decisions are judged by, besides the boxes behind its endings.

use std::collections::BTreeMap;

use crate::model::city::{BoxId, City, Kind, Reader, Side, VariableId};
use crate::model::input::Row;
use crate::model::tables::YARDSTICKS;

/// For a city that names none.
const MOST_STAND_INS: usize = 6;

/// A variable by which something is judged.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Yardstick {
    pub variable: VariableId,
    /// None where the city does not say which way is better.
    pub is_higher_better: Option<bool>,
}

/// Each box with the side on which it is better.
pub fn read(reader: &Reader, city: &City) -> BTreeMap<BoxId, Side> {
    let rows = reader.unique_rows(YARDSTICKS);
    rows.iter().filter_map(|row| row.find("box", &city.box_index).zip(better(row))).collect()
}

pub fn better(row: &Row) -> Option<Side> {
    row.choice("better", &[(&["higher", "above"], Side::Above), (&["lower", "below"], Side::Below)])
}

#[doc(hidden)]
impl City {
    /// Those behind the endings, and then those that the city names. A city with neither is judged by its first piles.
    pub fn yardsticks(&self) -> Vec<Yardstick> {
        let ways = self.rules.endings.iter().flat_map(|ending| &ending.ways);
        let behind_endings = ways.flat_map(|(when, place, _)| self.variables_of(when.of, *place));
        let named = self.rules.yardsticks.keys().flat_map(|&id| self.variables_of(id, None));
        let mut variables: Vec<VariableId> = Vec::new();
        for variable in behind_endings.filter(|&each| !self.box_of(each).is_lever()).chain(named) {
            if !variables.contains(&variable) {
                variables.push(variable);
            }
        }
        if variables.is_empty() {
            variables.extend(self.variables());
            variables.sort_by_key(|&each| (self.box_of(each).is_lever(), self.box_of(each).kind != Kind::Pile));
            variables.truncate(MOST_STAND_INS);
        }
        variables.into_iter().map(|variable| self.yardstick(variable)).collect()
    }

    /// Any variable as a yardstick.
    pub fn yardstick(&self, variable: VariableId) -> Yardstick {
        let of = self[variable].of;
        let mut ways = self.rules.endings.iter().flat_map(|ending| &ending.ways).filter(|way| way.0.of == of);
        let is_higher_better =
            (self.rules.yardsticks.get(&of).or(self.rules.desk.better.get(&of)).map(|&side| side == Side::Above))
                .or_else(|| ways.next().map(|way| way.0.side == Side::Below))
                .or(self.is_failure(variable).then_some(false));
        Yardstick { variable, is_higher_better }
    }
}
