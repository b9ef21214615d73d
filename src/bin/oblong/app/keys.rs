//! Every key, in one table that both the handler and the help read.

use iced::keyboard::key::Named;
use iced::keyboard::{Key, Modifiers};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Command {
    Search,
    /// Down the list of variables, or of decisions; or down in value.
    Down(i32),
    NextRanking,
    /// Steps of the cursor, and whether the range goes with it.
    Cursor(i32, bool),
    Zoom(f32),
    ZoomToRange,
    WholeTerm,
    WithRunIn,
    History(bool),
    NextMode,
    NextGathering,
    Fold,
    Why(usize),
    Cut,
    NextAccounts(usize),
    NextTerm(usize),
    Swap,
    Change,
    Add,
    Drop,
    Confirm,
    Escape,
    Open,
    Theme,
    Help,
}

struct Binding {
    shown: &'static str,
    about: &'static str,
    keys: &'static [(&'static str, Command)],
}

const fn bind(shown: &'static str, about: &'static str, keys: &'static [(&'static str, Command)]) -> Binding {
    Binding { shown, about, keys }
}

use Command::*;

#[rustfmt::skip]
const GROUPS: [(&str, &[Binding]); 5] = [
    ("Variables", &[
        bind("/", "Find a variable or loop", &[("/", Search)]),
        bind("↑  ↓", "The one above or below", &[("up", Down(-1)), ("down", Down(1))]),
        bind("R", "Rank them another way", &[("r", NextRanking)]),
        bind("1 to 6", "Why? on that line", &[("1", Why(0)), ("2", Why(1)), ("3", Why(2)), ("4", Why(3)), ("5", Why(4)), ("6", Why(5))]),
        bind("G  F", "By loop, cause or page; unfold the lines", &[("g", NextGathering), ("f", Fold)]),
        bind("Alt + ←  →", "Back and forward", &[("alt+left", History(false)), ("alt+right", History(true))]),
    ]),
    ("Time", &[
        bind("←  →", "Move the cursor", &[("left", Cursor(-1, false)), ("right", Cursor(1, false))]),
        bind("Shift + ←  →", "Select days", &[("shift+left", Cursor(-1, true)), ("shift+right", Cursor(1, true))]),
        bind("+  −", "Zoom in and out", &[("+", Zoom(0.5)), ("=", Zoom(0.5)), ("-", Zoom(2.0))]),
        bind("Z", "Zoom to the selected days", &[("z", ZoomToRange)]),
        bind("0  B", "The whole term; with the years before", &[("0", WholeTerm), ("b", WithRunIn)]),
    ]),
    ("Panes", &[
        bind("V", "Side by side, overlay or difference", &[("v", NextMode)]),
        bind("A  S", "Accounts on the left; on the right", &[("a", NextAccounts(0)), ("s", NextAccounts(1))]),
        bind("[  ]", "Next term on the left; on the right", &[("[", NextTerm(0)), ("]", NextTerm(1))]),
        bind("X", "Swap the terms", &[("x", Swap)]),
    ]),
    ("Branches", &[
        bind("C  N", "Change a decision; add one", &[("c", Change), ("n", Add)]),
        bind("↑  ↓  ←  →", "While changing: how much, and when", &[]),
        bind("Delete", "While changing: never make it", &[("delete", Drop)]),
        bind("Enter", "Choose, or keep the branch", &[("enter", Confirm)]),
        bind("U", "Cut the first loop in the table", &[("u", Cut)]),
    ]),
    ("The window", &[
        bind("O", "Open a term", &[("o", Open), ("command+o", Open)]),
        bind("T", "Light or dark", &[("t", Theme)]),
        bind("Esc", "Close, cancel or clear", &[("escape", Escape)]),
        bind("?", "This list", &[("?", Help)]),
    ]),
];

/// `key` is as modified by Shift, so that `?` and `+` are found on any layout.
pub fn command(key: &Key, modifiers: Modifiers) -> Option<Command> {
    let name = match key.as_ref() {
        Key::Character(letter) => letter.to_lowercase(),
        Key::Named(named) => {
            let name = match named {
                Named::ArrowUp => "up",
                Named::ArrowDown => "down",
                Named::ArrowLeft => "left",
                Named::ArrowRight => "right",
                Named::Enter => "enter",
                Named::Escape => "escape",
                Named::Delete | Named::Backspace => "delete",
                _ => return None,
            };
            format!(
                "{}{}{name}",
                if modifiers.alt() { "alt+" } else { "" },
                if modifiers.shift() { "shift+" } else { "" }
            )
        }
        Key::Unidentified => return None,
    };
    let name = if modifiers.command() && !modifiers.alt() { format!("command+{name}") } else { name };
    GROUPS.iter().flat_map(|group| group.1).flat_map(|binding| binding.keys).find(|key| key.0 == name).map(|key| key.1)
}

pub fn listed() -> Vec<(&'static str, Vec<(&'static str, &'static str)>)> {
    GROUPS
        .iter()
        .map(|(name, bindings)| (*name, bindings.iter().map(|each| (each.shown, each.about)).collect()))
        .collect()
}
