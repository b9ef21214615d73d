//! Names for boxes: which will do, which are free, and what one that is half typed may be.

use super::files::Draft;
use crate::model::equation::{Dialect, Expr, Word, function_names, is_built_in, parse};
use crate::model::{Error, name_key};

const MOST_OFFERED: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub struct Completion {
    pub name: String,
    /// The whole equation, with the name completed.
    pub equation: String,
}

/// An equation cannot tell an underscore from a space, so names that differ only so are one.
fn is_taken(draft: &Draft, name: &str) -> bool {
    let wanted = name_key(name);
    (draft.boxes().iter()).any(|row| name_key(row.text("box")) == wanted)
}

pub(super) fn check_is_free(draft: &Draft, name: &str) -> Result<(), Error> {
    let problem = match name.trim() {
        name if name_key(name).is_empty() => "a box needs a name. Type one.".to_owned(),
        name if name.starts_with(['#', '`', '\'']) || name.contains(['|', '\n', '\r', '\t']) => {
            "a name cannot begin with #, ` or an apostrophe, or hold | or a tab. Choose another."
                .to_owned()
        }
        name if is_taken(draft, name) => {
            format!("another box is called \"{name}\". Choose another name.")
        }
        _ => return Ok(()),
    };
    Err(Error::new(problem))
}

/// `stem`, or else the first of "stem 2", "stem 3" and so on that no box has.
pub fn free_name(draft: &Draft, stem: &str) -> String {
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    let mut names = [stem.to_owned()].into_iter().chain(numbered);
    names.find(|it| !is_taken(draft, it)).unwrap_or_default()
}

/// Those in an equation that no box has, each once.
pub fn unknown_names(draft: &Draft, equation: &str) -> Vec<String> {
    let expr = parse(equation, Dialect::Xmile).unwrap_or(Expr::Number(0.0));
    let mut unknown: Vec<String> = Vec::new();
    for Word { text, .. } in expr.names(Expr::parts).into_iter().rev() {
        let is_listed = unknown.iter().any(|it| name_key(it) == name_key(text));
        if !is_listed && !is_built_in(text) && check_is_free(draft, text).is_ok() {
            unknown.push(text.clone());
        }
    }
    unknown
}

/// For the name at the end of an equation: boxes first, and then functions. A whole name has none,
/// so that Tab can leave the field.
pub fn completions(draft: &Draft, equation: &str) -> Vec<Completion> {
    let tail = equation.rsplit(|it| "+-−*×/÷^(),<>=".contains(it)).next();
    let tail = tail.unwrap_or_default().trim_start();
    // Words such as THEN may come before the name.
    let is_a_keyword = |word: &&str| {
        let keywords = ["if", "then", "else", "and", "or", "not", "mod"];
        word.ends_with(' ') && keywords.contains(&name_key(word).as_str())
    };
    let words = tail.split_inclusive(' ').rev();
    let length: usize = (words.take_while(|it| !is_a_keyword(it)).map(str::len)).sum();
    let typed = tail[tail.len() - length..].trim_start();
    let (before, start) = (&equation[..equation.len() - typed.len()], name_key(typed));
    if !start.starts_with(char::is_alphabetic) || is_taken(draft, typed) || is_built_in(typed) {
        return Vec::new();
    }
    let boxes = draft.boxes().iter().map(|row| row.text("box"));
    let boxes = boxes.map(|name| (name, Word::new(name).to_string()));
    let function = |name| match is_built_in(name) {
        true => (name, name.to_owned()),
        false => (name, format!("{name}(")),
    };
    let all = boxes.chain(function_names().map(function));
    let fitting = all.filter(|(name, _)| name_key(name).starts_with(&start));
    let completion = |(name, written): (&str, String)| Completion {
        name: name.to_owned(),
        equation: format!("{before}{written}"),
    };
    fitting.take(MOST_OFFERED).map(completion).collect()
}
