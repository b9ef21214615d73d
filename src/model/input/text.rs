//! Bytes to text, whichever way an editor or spreadsheet saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file's text was made into bytes.
#[derive(Debug, Clone, Copy)]
pub struct Spelling {
    encoding: &'static Encoding,
    has_mark: bool,
}

/// The text, with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    decode_as_written(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text with its own line ends, and the way back to its bytes.
pub fn decode_as_written(bytes: &[u8]) -> (String, Spelling) {
    let guess: &Encoding = match bytes {
        [first, 0, ..] if *first != 0 => UTF_16LE,
        [0, second, ..] if *second != 0 => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess, and is dropped.
    let (text, encoding, _) = guess.decode(bytes);
    (text.into_owned(), Spelling { encoding, has_mark: Encoding::for_bom(bytes).is_some() })
}

impl Spelling {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }
}

/// A file with more text at its end, in its own encoding where that can spell it.
pub fn appended(bytes: &[u8], more: &str) -> Vec<u8> {
    let (text, spelling) = decode_as_written(bytes);
    let whole = text + more;
    Some(spelling.encode(&whole)).filter(|bytes| decode_as_written(bytes).0 == whole).unwrap_or(whole.into())
}

/// Code with what a word processor or a chat window does to it undone. Its lines stay where they were.
pub(super) fn as_typed(text: &str) -> String {
    let lines = text.split('\n').map(|line| if line.trim_start().starts_with("```") { "" } else { line });
    let text = lines.collect::<Vec<_>>().join("\n").replace(['“', '”', '„'], "\"").replace('−', "-");
    text.replace(|letter: char| !letter.is_ascii() && letter.is_whitespace(), " ")
}
