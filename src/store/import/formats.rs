//! Telling the formats apart, by what a file holds, since people rename files.

use serde_json::Value;

use super::drawing::Drawing;
use super::equations::Source;
use super::{kumu, loopy, table, vensim, xmile};
use crate::model::Error;
use crate::model::input::{Origin, check_is_text, is_json, plain_json};

/// `text` is `bytes`, decoded. Returns the equations, if the format has them.
pub fn read<'a>(
    bytes: &[u8],
    text: &'a str,
    origin: &Origin,
    drawing: &mut Drawing,
) -> Result<Option<Source<'a>>, Error> {
    if bytes.starts_with(b"PK\x03\x04") {
        let message = "this is a workbook or an archive. Save its sheet of connections as CSV, and import that.";
        return Err(origin.fault(message).into());
    }
    if let Some(packed) = Some(bytes)
        .filter(|it| it.contains(&0))
        .and_then(loopy::Diagram::from_bytes)
    {
        return packed.draw(origin, drawing).map(|()| None);
    }
    check_is_text(&origin.file, text)?;
    let plain = plain_json(text);
    let start = if is_json(&plain) { &plain } else { text }.trim_start();
    let is_an_object = start
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'));
    match start.chars().next() {
        _ if !is_an_object && vensim::is_a_model(text) => {
            return Ok(Some(vensim::read(text, drawing)));
        }
        Some('<') => return xmile::read(text, origin, drawing).map(Some),
        Some('{') => {
            let whole: Value = serde_json::from_str(&plain).map_err(|error| {
                let message = format!("this JSON cannot be read ({error}). Export it again.");
                Origin::line(&origin.file, error.line()).fault(message)
            })?;
            if whole["nodes"].is_array() && whole["edges"].is_array() {
                loopy::Diagram::from_json(&whole).draw(origin, drawing)?;
            } else {
                kumu::read(&whole, drawing);
            }
        }
        Some('[') => loopy::read(text, origin, drawing)?,
        _ if loopy::is_a_link(start) => loopy::read(text, origin, drawing)?,
        _ => table::read(text, origin, drawing)?,
    }
    Ok(None)
}
