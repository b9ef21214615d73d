//! Arrows as lines of text, such as `sleep -> mistakes - 2d`.

use crate::model::input::{Name, an_hour_or_more, key, whole_hours};

const ARROWS: [&str; 6] = ["-->", "->", "→", "–>", "—>", "=>"];
const QUOTES: [char; 3] = ['"', '“', '”'];
const EXAMPLE: &str = "Write it like: sleep -> mistakes - 2d";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TypedLine {
    pub cause: String,
    /// None for a box that stands alone.
    pub effect: Option<String>,
    /// None if no sign is given.
    pub is_opposite: Option<bool>,
    pub wait: Option<TypedWait>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TypedWait {
    /// As it was typed. It is blank for the city's default.
    pub length: String,
    pub is_all_at_once: bool,
}

pub fn has_an_arrow(text: &str) -> bool {
    (text.lines().map(content)).any(|line| split_at_arrow(line).is_some())
}

/// Each line that is not blank or a comment, with its number from 1.
pub fn read_lines(text: &str) -> impl Iterator<Item = (usize, Result<TypedLine, String>)> {
    let lines = (1..).zip(text.lines().map(content));
    (lines.filter(|(_, line)| !line.is_empty())).map(|(number, line)| (number, read_line(line)))
}

/// With no bullet, and blank for a comment or the fence round pasted text.
fn content(line: &str) -> &str {
    let line = line.trim();
    match line.split_once(char::is_whitespace) {
        _ if line.starts_with(['#', '`']) => "",
        Some(("-" | "*" | "•", rest)) => rest.trim_start(),
        _ => line,
    }
}

/// A name in quotation marks, and what follows it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    text.trim_start().strip_prefix(QUOTES)?.split_once(QUOTES)
}

fn split_at_arrow(line: &str) -> Option<(&str, &str)> {
    let from = quoted(line).map_or(0, |(_, rest)| line.len() - rest.len());
    let found = ARROWS.map(|arrow| Some((from + line[from..].find(arrow)?, arrow.len())));
    let (at, length) = found.into_iter().flatten().min()?;
    Some((&line[..at], &line[at + length..]))
}

fn sign(word: &str) -> Option<bool> {
    match word.trim_matches(['(', ')', '[', ']', ',']) {
        "+" => Some(false),
        "-" | "−" | "–" | "—" => Some(true),
        _ => None,
    }
}

fn name(text: &str) -> Result<String, String> {
    let whole = quoted(text).filter(|(_, rest)| rest.trim().is_empty());
    let name = Name::new(whole.map_or(text, |(name, _)| name)).to_string();
    match name.split(' ').find(|word| sign(word).is_some()) {
        _ if name.is_empty() => Err(format!("an arrow needs a name at each end. {EXAMPLE}")),
        Some(_) if whole.is_none() => Err(format!(
            "\"{name}\" has a sign in it. After the sign, write only a length such as 36h, 2d or 3w. If it is all one name, put it in quotation marks."
        )),
        _ => Ok(name),
    }
}

fn read_line(line: &str) -> Result<TypedLine, String> {
    let Some((cause, rest)) = split_at_arrow(line) else {
        if line.contains(['>', '<']) && quoted(line).is_none() {
            return Err(format!("there is no -> here. {EXAMPLE}"));
        }
        let cause = name(line)?;
        return Ok(TypedLine {
            cause,
            ..TypedLine::default()
        });
    };
    if split_at_arrow(rest).is_some() {
        return Err("there are two arrows here. Give each a line of its own.".into());
    }
    let mut typed = TypedLine {
        cause: name(cause)?,
        ..TypedLine::default()
    };
    let (effect, tail) = quoted(rest).map_or((None, rest), |(name, tail)| (Some(name), tail));
    let mut words = Vec::from_iter(tail.split_whitespace());
    take_marks(&mut words, usize::from(effect.is_none()), &mut typed)?;
    typed.effect = Some(match effect {
        Some(_) if !words.is_empty() => {
            return Err(format!("\"{}\" is no sign or length. {EXAMPLE}", words[0]));
        }
        Some(effect) => name(&format!("\"{effect}\""))?,
        None => name(&words.join(" "))?,
    });
    Ok(typed)
}

/// Takes a sign and a wait from the end of some words, in either order, and leaves at least `kept`.
fn take_marks(words: &mut Vec<&str>, kept: usize, typed: &mut TypedLine) -> Result<(), String> {
    while let Some(&last) = words.last().filter(|_| words.len() > kept) {
        let length_in = |count: usize| {
            let tail = words.get(words.len().checked_sub(count).filter(|&it| it >= kept)?..)?;
            let length = tail.join(" ");
            let is_one = length.starts_with(|it: char| it.is_ascii_digit());
            Some((
                count,
                an_hour_or_more(&length).ok().filter(|_| is_one)?,
                length,
            ))
        };
        let (has_length, kind) = match &typed.wait {
            Some(wait) => (!wait.length.is_empty(), Some(wait.is_all_at_once)),
            None => (false, None),
        };
        // "delay" by itself is more likely the end of a name.
        let follows_a_mark = words.len() > kept + 1 && {
            let before = words[words.len() - 2];
            sign(before).is_some() || words[kept..].iter().any(|it| is_a_length(it))
        };
        let taken = match (
            sign(last),
            key(last).as_str(),
            length_in(1).or(length_in(2)),
        ) {
            (Some(is_opposite), ..) if typed.is_opposite.is_none() => {
                typed.is_opposite = Some(is_opposite);
                1
            }
            (_, word @ ("delay" | "gradual"), _) if kind.is_none() && follows_a_mark => {
                typed.wait = Some(TypedWait {
                    length: String::new(),
                    is_all_at_once: word == "delay",
                });
                1
            }
            (.., Some((count, hours, length))) if !has_length => {
                let is_all_at_once = kind == Some(true);
                whole_hours(hours)
                    .map(drop)
                    .or_else(|fault| match is_all_at_once {
                        true => Err(fault),
                        false => Ok(()),
                    })?;
                typed.wait = Some(TypedWait {
                    length,
                    is_all_at_once,
                });
                count
            }
            _ => break,
        };
        words.truncate(words.len() - taken);
    }
    // A sign may be typed against the name.
    if let Some(last) = words.last_mut().filter(|_| typed.is_opposite.is_none())
        && let Some(rest) = last.strip_suffix(['+', '-', '−'])
        && rest.ends_with(char::is_alphanumeric)
    {
        (typed.is_opposite, *last) = (Some(!last.ends_with('+')), rest);
    }
    Ok(())
}

fn is_a_length(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_digit())
}

impl std::fmt::Display for TypedLine {
    /// Names are put in quotation marks only where they would be misread without.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let written = |quote: &str| {
            let mut line = format!("{quote}{}{quote}", self.cause);
            line.extend((self.effect.iter()).map(|name| format!(" -> {quote}{name}{quote}")));
            line.extend(self.is_opposite.map(|it| if it { " -" } else { " +" }));
            if let Some(wait) = &self.wait {
                line.extend((!wait.length.is_empty()).then(|| format!(" {}", wait.length)));
                line += match wait.is_all_at_once {
                    true => " delay",
                    false if wait.length.is_empty() => " gradual",
                    false => "",
                };
            }
            line
        };
        let plain = written("");
        match read_line(content(&plain)).as_ref() == Ok(self) {
            true => f.write_str(&plain),
            false => f.write_str(&written("\"")),
        }
    }
}
