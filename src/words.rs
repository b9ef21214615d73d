//! Small pieces of English, so that the commands and the window say things alike.

/// With its first letter in capitals.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// "1 day", "3 days", "2 boxes".
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ if noun.ends_with('x') || noun.ends_with("ch") => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}

/// "a, b and c", or with another last word.
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {last_word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A level, to two places.
pub fn figure(value: f64) -> String {
    let digits = format!("{:.2}", value.abs());
    if value < 0.0 && digits != "0.00" { format!("−{digits}") } else { digits }
}

/// A change, to two places and with its sign.
pub fn signed(value: f64) -> String {
    let text = figure(value);
    if value > 0.0 && text != "0.00" { format!("+{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_too_small_to_show_has_no_sign() {
        assert_eq!([0.004, -0.004, 0.5, -1.234].map(signed), ["0.00", "0.00", "+0.50", "−1.23"]);
    }

    #[test]
    fn lists_read_as_prose() {
        assert_eq!(listed(["a"], "and"), "a");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
    }
}
