//! Giving a loop another name, wherever the city's files have the old one.

use super::{BoxId, City, check};
use crate::model::input::{Name, Origin, Report, key};
use crate::model::tables::{HEADLINES, LOOPS};
use crate::model::{Edit, Error};

#[doc(hidden)]
impl City {
    /// `boxes` are a loop's, in turning order.
    pub fn with_loop_name(&self, boxes: &[BoxId], name: &str) -> Result<City, Error> {
        let (name, id) = (Name::new(name), self.loop_with(boxes));
        if name.key().is_empty() || name.key().contains('|') || name.key().starts_with('#') {
            return Err(Error::new(
                "a loop's name cannot be blank, hold | or begin with #. Choose another.",
            ));
        } else if self
            .loop_ids()
            .any(|other| Some(other) != id && self[other].name.key() == name.key())
        {
            return Err(Error::new(format!(
                "another loop is called \"{name}\". Choose another name."
            )));
        }
        let (old, report) = (id.map(|id| self[id].name.key()), Report::default());
        let pages = self.document.pages().map(|(_, path)| (path, "loops"));
        let (mut edits, mut is_defined) = (Vec::new(), false);
        let mut own_row: Option<Origin> = None;
        for (path, column) in pages.chain([(LOOPS.path, "loop"), (HEADLINES.path, "loop")]) {
            let is_old = |written: &str| Some(key(written).as_str()) == old;
            let rows = self.document.rows(path, &report);
            for row in rows.iter().filter(|row| row.list(column).any(is_old)) {
                let names = row
                    .list(column)
                    .map(|it| if is_old(it) { name.as_str() } else { it });
                is_defined |= column == "loops" || row.has("boxes");
                own_row = own_row.or((path == LOOPS.path).then(|| row.origin.clone()));
                edits.push(Edit::SetCell {
                    row: row.origin.clone(),
                    column,
                    text: names.collect::<Vec<_>>().join("|"),
                });
            }
        }
        let text = Vec::from_iter(boxes.iter().map(|&id| self[id].name.as_str())).join("|");
        match own_row {
            _ if is_defined => {}
            Some(row) => edits.push(Edit::SetCell {
                row,
                column: "boxes",
                text,
            }),
            None => edits.push(Edit::AddRow {
                file: LOOPS.path.into(),
                cells: vec![("loop", name.to_string()), ("boxes", text)],
            }),
        }
        let renamed = check(self.document.edited(&edits)?, Report::default())?;
        match renamed
            .loop_with(boxes)
            .is_some_and(|id| renamed[id].name == name)
        {
            true => Ok(renamed),
            false => Err(Error::new(
                "this loop cannot be listed by its boxes. Name it on its arrows, under \"loops\".",
            )),
        }
    }
}
