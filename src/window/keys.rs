//! Every key, in one table that both the handler and the help read.

use iced::keyboard::key::Named;
use iced::keyboard::{Key, Modifiers};

use crate::window::screen::Screen as To;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Command {
    Screen(To),
    /// To the next screen, or the one before.
    NextScreen(i32),
    /// To the next control, or the one before.
    Tab(bool),
    Search,
    /// Down the list of variables, or of decisions; or down in value.
    Down(i32),
    NextRanking,
    /// Steps of the cursor, and whether the range goes with it.
    Cursor(i32, bool),
    Season,
    Zoom(f32),
    ZoomToRange,
    WholeTerm,
    WithRunIn,
    History(bool),
    NextMode,
    NextGathering,
    NextStacking,
    Pin,
    Play,
    /// Across and down.
    MoveBox(i8, i8),
    Luck,
    Undo,
    /// Into it, or out of it.
    Chair,
    Save,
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
    Export,
    AddStep,
    /// A lesson on, or back.
    Turn(i32),
    FillTheScreen,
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
const GROUPS: [(&str, &[Binding]); 7] = [
    ("Everywhere", &[
        bind("F1 to F9", "That screen", &[
            ("f1", Screen(To::Start)), ("f2", Screen(To::Summary)), ("f3", Screen(To::Timelines)), ("f4", Screen(To::Loops)),
            ("f5", Screen(To::Events)), ("f6", Screen(To::Times)), ("f7", Screen(To::WhatIf)), ("f8", Screen(To::Studies)),
            ("f9", Screen(To::Tuning)),
        ]),
        bind(",  .", "The screen before; the next", &[(",", NextScreen(-1)), (".", NextScreen(1))]),
        bind("Tab", "Next link; with Shift, the last", &[("tab", Tab(true)), ("shift+tab", Tab(false))]),
        bind("Enter", "Follow it, or keep the branch", &[("enter", Confirm)]),
        bind("↑  ↓", "Up and down a list", &[("up", Down(-1)), ("down", Down(1))]),
        bind("/", "Find anything", &[("/", Search), ("command+f", Search)]),
        bind("Alt + ←  →", "Back and forward", &[("alt+left", History(false)), ("alt+right", History(true))]),
        bind("O", "Open a file", &[("o", Open), ("command+o", Open)]),
        bind("M", "Export a picture or a report", &[("m", Export), ("command+e", Export)]),
        bind("T", "Light or dark", &[("t", Theme)]),
        bind("Esc", "Close, stop or clear", &[("escape", Escape)]),
        bind("?", "This list", &[("?", Help)]),
    ]),
    ("Time", &[
        bind("←  →", "Move the cursor, or turn a week", &[("left", Cursor(-1, false)), ("right", Cursor(1, false))]),
        bind("Shift + ←  →", "Select days", &[("shift+left", Cursor(-1, true)), ("shift+right", Cursor(1, true))]),
        bind("E", "Explain the cursor’s season", &[("e", Season)]),
        bind("+  −", "Zoom in and out", &[("+", Zoom(0.5)), ("=", Zoom(0.5)), ("-", Zoom(2.0))]),
        bind("Z", "Zoom to the selected days", &[("z", ZoomToRange)]),
        bind("0  B", "Whole term; with the years before", &[("0", WholeTerm), ("b", WithRunIn)]),
    ]),
    ("Timelines", &[
        bind("1 to 6", "Why? on that line", &[("1", Why(0)), ("2", Why(1)), ("3", Why(2)), ("4", Why(3)), ("5", Why(4)), ("6", Why(5))]),
        bind("R", "Rank the list another way", &[("r", NextRanking)]),
        bind("G  F", "By loop, cause or page; unfold", &[("g", NextGathering), ("f", Fold)]),
        bind("V", "Side by side, overlay, difference", &[("v", NextMode)]),
        bind("A  S", "Accounts on the left; the right", &[("a", NextAccounts(0)), ("s", NextAccounts(1))]),
        bind("P  L", "Pin it; all places or the pins", &[("p", Pin), ("l", NextStacking)]),
    ]),
    ("Branches", &[
        bind("[  ]", "Next term on the left; the right", &[("[", NextTerm(0)), ("]", NextTerm(1))]),
        bind("X", "Swap the terms", &[("x", Swap)]),
        bind("C  N", "Change a decision; add one", &[("c", Change), ("n", Add)]),
        bind("↑  ↓  ←  →", "While changing: how much, when", &[]),
        bind("Delete", "While changing: never make it", &[("delete", Drop)]),
        bind("U", "Cut the loop", &[("u", Cut)]),
        bind("K", "Good, or just lucky?", &[("k", Luck)]),
        bind("Ctrl + Z", "Undo closing or deleting", &[("command+z", Undo)]),
    ]),
    ("The chair", &[
        bind("H", "Take it, or leave it", &[("h", Chair)]),
        bind("1  2  3", "An hour, day or week a second", &[]),
        bind("Space  Enter", "Pause; carry on after news", &[]),
        bind("F2 to F5", "The city, timelines, loops, news", &[]),
        bind("R", "Every remedy", &[]),
        bind("Ctrl + S", "Save", &[("command+s", Save)]),
    ]),
    ("Loops", &[
        bind("Space", "Play or pause", &[("space", Play)]),
        bind("Ctrl + arrows", "Move the selected box", &[
            ("command+left", MoveBox(-1, 0)), ("command+right", MoveBox(1, 0)), ("command+up", MoveBox(0, -1)), ("command+down", MoveBox(0, 1)),
        ]),
    ]),
    ("Lessons", &[
        bind("D", "Add this view to one", &[("d", AddStep)]),
        bind("→  Page Down", "On; and the others, back", &[("pagedown", Turn(1)), ("pageup", Turn(-1))]),
        bind("F11", "Full screen", &[("f11", FillTheScreen)]),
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
                Named::Tab => "tab",
                Named::Space => "space",
                Named::F1 => "f1",
                Named::F2 => "f2",
                Named::F3 => "f3",
                Named::F4 => "f4",
                Named::F5 => "f5",
                Named::F6 => "f6",
                Named::F7 => "f7",
                Named::F8 => "f8",
                Named::F9 => "f9",
                Named::F11 => "f11",
                Named::PageUp => "pageup",
                Named::PageDown => "pagedown",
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
