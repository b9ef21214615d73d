//! Bytes to text, whichever way an editor or spreadsheet saved them.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const LARGEST_FILE: u64 = 16 << 20;

/// A file's bytes, or what to tell the person who named it.
pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    match read {
        Ok(length) if length as u64 > LARGEST_FILE => {
            Err(format!("this file is over {} MB, the most that is read. Is it the right one?", LARGEST_FILE >> 20))
        }
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err("there is no such file. Check the path.".into()),
        Err(_) if path.is_dir() => Err("this is a folder. Name a file in it.".into()),
        Err(error) => Err(format!("this file cannot be read: {error}. Check that you may open it.")),
    }
}

/// The text, with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let guess: &Encoding = match bytes {
        [first, 0, ..] if *first != 0 => UTF_16LE,
        [0, second, ..] if *second != 0 => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess, and is dropped.
    let (text, ..) = guess.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
