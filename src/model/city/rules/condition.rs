//! A box past a line, written `stock < 0.5`. Endings, headlines, assumptions and policies all use it.

use crate::model::city::{BoxId, Checked, City, Side};
use crate::model::input::{Row, number};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Condition {
    pub of: BoxId,
    pub side: Side,
    pub line: f64,
}

impl Condition {
    pub fn holds_at(self, value: f64) -> bool {
        if self.side == Side::Above { value > self.line } else { value < self.line }
    }

    /// Of the actual account.
    pub fn read(row: &Row, city: &City) -> Option<Condition> {
        row.parse("when", |text| Condition::parse(text, city))
    }

    /// Of the reported account, joined by `&`. A blank cell gives none, which always holds.
    pub fn read_reported(row: &Row, city: &City) -> Vec<Condition> {
        let reported = |text: &str| match Condition::parse(text, city)? {
            Condition { of, .. } if city[of].checked == Checked::Never => {
                Err(format!("the Palace never checks \"{}\", so it cannot go by it. Give it a check.", city[of].name))
            }
            condition => Ok(condition),
        };
        row.parse("when", |text| text.split('&').map(reported).collect()).unwrap_or_default()
    }

    fn parse(text: &str, city: &City) -> Result<Condition, String> {
        let (at, sign) =
            text.rmatch_indices(['<', '>']).next().filter(|&(at, _)| !text[at + 1..].starts_with('=')).ok_or_else(
                || format!("\"{}\" is not a line to cross. Write a box, < or >, and a number.", text.trim()),
            )?;
        let side = if sign == ">" { Side::Above } else { Side::Below };
        let condition =
            Condition { of: city.box_index.find(text[..at].trim())?, side, line: number(&text[at + 1..], false)? };
        let of = &city[condition.of];
        if !condition.holds_at(of.floor) && !condition.holds_at(of.ceiling) {
            return Err(format!(
                "\"{}\" stays within {} to {}, so it can never cross that line. Move it.",
                of.name, of.floor, of.ceiling
            ));
        }
        Ok(condition)
    }
}
