//! A box past a line, written `stock < 0.5`. Endings, headlines, assumptions and policies all use
//! it.

use crate::model::city::{BoxId, Checked, City, CityBox, Side};
use crate::model::input::{Row, number};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Condition {
    pub of: BoxId,
    pub side: Side,
    pub line: f64,
}

impl Condition {
    pub fn holds_at(self, value: f64) -> bool {
        if self.side == Side::Above {
            value > self.line
        } else {
            value < self.line
        }
    }

    /// Of the actual account.
    pub fn read(row: &Row, city: &City) -> Option<Condition> {
        row.parse("when", |text| Condition::parse(text, city))
    }

    /// Of the reported account, joined by `&`. A blank cell gives none, which always holds.
    pub fn read_reported(row: &Row, city: &City) -> Vec<Condition> {
        let reported = |text: &str| match Condition::parse(text, city)? {
            Condition { of, .. } if city[of].checked == Checked::Never => Err(format!(
                "the Palace never checks \"{}\", so it cannot go by it. Give it a check.",
                city[of].name
            )),
            condition => Ok(condition),
        };
        row.parse("when", |text| text.split('&').map(reported).collect())
            .unwrap_or_default()
    }

    fn parse(text: &str, city: &City) -> Result<Condition, String> {
        let sign = text
            .rfind(['<', '>'])
            .filter(|&at| !text[at + 1..].starts_with('='));
        let remedy = "Write a box, < or >, and a number.";
        let at =
            sign.ok_or_else(|| format!("\"{}\" is not a line to cross. {remedy}", text.trim()))?;
        let side = if text[at..].starts_with('>') {
            Side::Above
        } else {
            Side::Below
        };
        let of = city.box_index.find(text[..at].trim())?;
        let condition = Condition {
            of,
            side,
            line: number(&text[at + 1..], false)?,
        };
        let CityBox {
            name,
            floor,
            ceiling,
            ..
        } = &city[of];
        let stays = || {
            format!(
                "\"{name}\" stays within {floor} to {ceiling}, so it can never cross that line. Move it."
            )
        };
        if condition.holds_at(*floor) || condition.holds_at(*ceiling) {
            Ok(condition)
        } else {
            Err(stays())
        }
    }
}
