//! Small pieces of English, so that the commands and the window say things alike.

/// Whether a name opens a sentence or a label, or stands inside one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Case {
    Upper,
    Lower,
}

/// With its first letter in capitals.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| {
        first.to_uppercase().chain(letters).collect()
    })
}

/// "1 day", "3 days", "2 boxes".
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ if noun.ends_with('x') || noun.ends_with("ch") => format!("{count} {noun}es"),
        _ if noun.ends_with("ry") => format!("{count} {}ies", &noun[..noun.len() - 1]),
        _ => format!("{count} {noun}s"),
    }
}

/// "a, b and c", or with another last word.
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last_word: &str) -> String {
    let mut items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {last_word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// How many decimal places figures are given to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Places(usize);

impl Places {
    pub const USUAL: Places = Places(2);

    pub const fn new(places: usize) -> Places {
        Places(places)
    }

    /// Enough for the largest of some amounts to show two digits, as it would not over a few days.
    pub fn for_amounts(amounts: impl IntoIterator<Item = f64>) -> Places {
        let largest = amounts
            .into_iter()
            .fold(0.0, |largest: f64, amount| largest.max(amount.abs()));
        Places(if largest == 0.0 {
            2
        } else {
            2 + [0.1, 0.01, 0.001]
                .iter()
                .filter(|&&limit| largest < limit)
                .count()
        })
    }

    /// Enough for two levels to show their difference.
    pub fn to_tell_apart(one: f64, other: f64) -> Places {
        let gap = (one - other).abs();
        Places(if gap == 0.0 {
            2
        } else {
            2 + [0.01, 0.001].iter().filter(|&&limit| gap < limit).count()
        })
    }

    /// A level.
    pub fn figure(self, value: f64) -> String {
        let digits = format!("{:.*}", self.0, value.abs());
        if value < 0.0 && shows(&digits) {
            format!("−{digits}")
        } else {
            digits
        }
    }

    /// A change, with its sign.
    pub fn signed(self, value: f64) -> String {
        let text = self.figure(value);
        if value > 0.0 && shows(&text) {
            format!("+{text}")
        } else {
            text
        }
    }
}

fn shows(digits: &str) -> bool {
    digits.bytes().any(|digit| matches!(digit, b'1'..=b'9'))
}

pub fn figure(value: f64) -> String {
    Places::USUAL.figure(value)
}

pub fn signed(value: f64) -> String {
    Places::USUAL.signed(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_too_small_to_show_has_no_sign() {
        assert_eq!(
            [0.004, -0.004, 0.5, -1.234].map(signed),
            ["0.00", "0.00", "+0.50", "−1.23"]
        );
    }

    #[test]
    fn small_amounts_get_more_places() {
        assert_eq!(
            Places::for_amounts([0.0001, -0.0042]).signed(-0.0042),
            "−0.0042"
        );
    }

    #[test]
    fn lists_read_as_prose() {
        assert_eq!(listed(["a"], "and"), "a");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
    }
}
