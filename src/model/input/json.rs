//! JSON as people leave it after editing by hand, made plain enough for a strict reader. No line is moved, so that the
//! reader's faults still point at the right one.

use serde::de::IgnoredAny;

use super::text::as_typed;
use super::{Fault, Origin, key, nearest, number, unknown};

/// The keys that an object may have.
pub struct Shape {
    pub keys: &'static [(&'static str, Holds)],
    /// Whether it may have others too, so long as they do not look like slips.
    pub is_open: bool,
}

/// What a key holds, by itself or in a list.
#[derive(Clone, Copy)]
pub enum Holds {
    Anything,
    Number,
    Object(&'static Shape),
}

/// Without comments and last commas, and if it takes that to read it, without curled quotation marks.
pub fn plain_json(text: &str) -> String {
    let stripped = |text: &str| {
        let mut bytes = text.as_bytes().to_owned();
        if json_strip_comments::strip_slice(&mut bytes).is_err() {
            return text.to_owned();
        }
        bytes.iter_mut().zip(text.bytes()).filter(|each| each.1 == b'\n').for_each(|each| *each.0 = b'\n');
        String::from_utf8_lossy(&bytes).into_owned()
    };
    let reads = |text: &String| serde_json::from_str::<IgnoredAny>(text).is_ok();
    let plain = stripped(text);
    if reads(&plain) { plain } else { Some(stripped(&as_typed(text))).filter(reads).unwrap_or(plain) }
}

/// The same, with each key of `shape` spelt as it is there and each of its numbers out of quotation marks. What is not
/// JSON at all is left for the reader to refuse.
pub fn respelt_json(file: &str, text: &str, shape: &'static Shape) -> Result<String, Fault> {
    let plain = plain_json(text);
    if serde_json::from_str::<IgnoredAny>(&plain).is_err() {
        return Ok(plain);
    }
    let (mut respelt, mut rest) = (String::with_capacity(plain.len()), plain.as_str());
    // What the next value is to be, and the same for each object that is open.
    let (mut holds, mut within) = (Holds::Object(shape), Vec::new());
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        let words = || serde_json::from_str::<String>(token).unwrap_or_else(|_| token.to_owned());
        let mut written = None;
        match (token.as_bytes()[0], within.last()) {
            (b'{', _) => within.push(holds),
            (b'}', _) => holds = within.pop().unwrap_or(Holds::Anything),
            (b'"', Some(&object)) if after.trim_start().starts_with(':') => {
                let fault = |message| Origin::line(file, 1 + respelt.matches('\n').count()).fault(message);
                let known = if let Holds::Object(shape) = object { shape.find(&words()).map_err(fault)? } else { None };
                (written, holds) =
                    (known.map(|known| format!("\"{}\"", known.0)), known.map_or(Holds::Anything, |known| known.1));
            }
            (b'"', _) if matches!(holds, Holds::Number) => {
                written = number(&words(), true).ok().map(|value| value.to_string())
            }
            (b'-' | b'0'..=b'9', _) if matches!(holds, Holds::Number) => {
                written = token.strip_suffix(".0").map(str::to_owned)
            }
            _ => {}
        }
        respelt += written.as_deref().unwrap_or(token);
        rest = after;
    }
    Ok(respelt)
}

impl Shape {
    fn find(&self, written: &str) -> Result<Option<(&'static str, Holds)>, String> {
        let (names, sought) = (|| self.keys.iter().map(|known| known.0), key(written).replace([' ', '-'], "_"));
        match self.keys.iter().find(|known| known.0 == sought) {
            None if !self.is_open || nearest(written, names()).is_some() => Err(unknown("key", written, names())),
            known => Ok(known.copied()),
        }
    }
}

/// Of the string, number or single character that sound JSON begins with.
fn token_length(text: &str) -> usize {
    let mut is_escaped = false;
    let closes = |byte: u8| {
        !std::mem::replace(&mut is_escaped, false) && {
            is_escaped = byte == b'\\';
            byte == b'"'
        }
    };
    match text.chars().next() {
        Some('"') => text.bytes().skip(1).position(closes).map_or(text.len(), |at| at + 2),
        Some('-' | '0'..='9') => {
            text.find(|letter| !matches!(letter, '0'..='9' | '-' | '+' | '.' | 'e' | 'E')).unwrap_or(text.len())
        }
        other => other.map_or(0, char::len_utf8),
    }
}
