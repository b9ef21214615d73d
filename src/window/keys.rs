//! Every key, in one table that both the handler and the help read.

use iced::Element;
use iced::keyboard::{Key, Modifiers};

use super::binding::{Binding, bind, find};
use super::screen::Screen;
use super::widget::{Press, link};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Command {
    Show(Screen),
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
    NextArrangement,
    NextGathering,
    NextStacking,
    /// Several terms on one chart, or back to the panes.
    Overlay,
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
    /// Edits the open city.
    Draw,
    Export,
    AddStep,
    /// A lesson on, or back.
    Turn(i32),
    FullScreen,
    /// The other one.
    Theme,
    /// Whether it is dark. None to follow the system.
    ChooseTheme(Option<bool>),
    /// The choices of how the window looks.
    View,
    /// Larger text, or smaller.
    Enlarge(bool),
    /// In percent.
    TextSize(u16),
    /// An enlarged window, across and down.
    Scroll(i8, i8),
    /// Numbers on the time axis, or the calendar again.
    PlainTime,
    /// The brief of the one in hand; with none, a new one.
    Assignment,
    Help,
    /// Back into the chair. It has a link, but no key.
    Resume,
    /// Stops the work in the background, or lets it go on. It has a link, but no key.
    Stop(bool),
}

use Command::*;

#[rustfmt::skip]
pub const GROUPS: [(&str, &[Binding<Command>]); 8] = [
    ("On every screen but Draw", &[
        bind("F1 to F9", "That screen", &[
            ("f1", Show(Screen::Start)), ("f2", Show(Screen::Review)), ("f3", Show(Screen::Timelines)), ("f4", Show(Screen::Loops)),
            ("f5", Show(Screen::Events)), ("f6", Show(Screen::Times)), ("f7", Show(Screen::WhatIf)), ("f8", Show(Screen::Studies)),
            ("f9", Show(Screen::Tuning)),
        ]),
        bind("F10", "Draw on this city", &[("f10", Draw)]).or("Draw on this model"),
        bind(",  .", "The screen before; the next", &[(",", NextScreen(-1)), (".", NextScreen(1))]),
        bind("Tab", "Next link; with Shift, the last", &[("tab", Tab(true)), ("shift+tab", Tab(false))]),
        bind("Enter", "Follow it, or keep the branch", &[("enter", Confirm)]),
        bind("↑  ↓", "Up and down a list", &[("arrowup", Down(-1)), ("arrowdown", Down(1))]),
        bind("/", "Find anything", &[("/", Search), ("command+f", Search)]),
        bind("Alt + ←  →", "Back and forward", &[("alt+arrowleft", History(false)), ("alt+arrowright", History(true))]),
        bind("O", "Open a file", &[("o", Open), ("command+o", Open)]),
        bind("M", "Export a picture or a report", &[("m", Export), ("command+e", Export)]),
        bind("T  Ctrl + ,", "Light or dark; all of View", &[("t", Theme), ("command+,", View)]),
        bind("Ctrl + +  −  0", "Text larger, smaller, as at first", &[
            ("command++", Enlarge(true)), ("command+=", Enlarge(true)), ("command+-", Enlarge(false)), ("command+0", TextSize(100)),
        ]),
        bind("Ctrl + Shift", "With an arrow: scroll large text", &[
            ("command+shift+arrowleft", Scroll(-1, 0)), ("command+shift+arrowright", Scroll(1, 0)),
            ("command+shift+arrowup", Scroll(0, -1)), ("command+shift+arrowdown", Scroll(0, 1)),
        ]),
        bind("Esc", "Close, stop or clear", &[("escape", Escape)]),
        bind("?", "This list", &[("?", Help)]),
    ]),
    ("Time", &[
        bind("←  →", "Move the cursor, or turn a week", &[("arrowleft", Cursor(-1, false)), ("arrowright", Cursor(1, false))]).or("Move the cursor"),
        bind("Shift + ←  →", "Select days", &[("shift+arrowleft", Cursor(-1, true)), ("shift+arrowright", Cursor(1, true))]).or("Select a stretch"),
        bind("E", "Explain the cursor’s season", &[("e", Season)]).or("Explain the cursor’s stretch"),
        bind("+  −", "Zoom in and out", &[("+", Zoom(0.5)), ("=", Zoom(0.5)), ("-", Zoom(2.0))]),
        bind("Z", "Zoom to the selected days", &[("z", ZoomToRange)]).or("Zoom to the selection"),
        bind("0  B", "Whole term; with the years before", &[("0", WholeTerm), ("b", WithRunIn)]).or_as("0", "The whole run"),
        bind("#", "Plain numbers, or the calendar", &[("#", PlainTime)]).or("Plain numbers on the axis"),
    ]),
    ("Timelines", &[
        bind("1 to 6", "Follow that line", &[("1", Why(0)), ("2", Why(1)), ("3", Why(2)), ("4", Why(3)), ("5", Why(4)), ("6", Why(5))]),
        bind("R", "Rank the list another way", &[("r", NextRanking)]),
        bind("G  F", "By root, loop or last step; unfold", &[("g", NextGathering), ("f", Fold)]),
        bind("V", "Side by side, overlay, difference", &[("v", NextArrangement)]),
        bind("A  S", "Accounts on the left; the right", &[("a", NextAccounts(0)), ("s", NextAccounts(1))]).game_only(),
        bind("P  L", "Pin it; all places or the pins", &[("p", Pin), ("l", NextStacking)]).or("Pin it; stack the pins"),
        bind("W", "Overlay up to six terms", &[("w", Overlay)]).or("Overlay up to six runs"),
        bind("1 to 6  ]  [", "There: baseline; add; take off", &[]),
    ]),
    ("Branches", &[
        bind("[  ]", "Next term on the left; the right", &[("[", NextTerm(0)), ("]", NextTerm(1))]).or("Next run on the left; the right"),
        bind("X", "Swap the terms", &[("x", Swap)]).or("Swap the runs"),
        bind("C  N", "Change a decision; add one", &[("c", Change), ("n", Add)]).or("Edit a change; add one"),
        bind("↑  ↓  ←  →", "While changing: how much, when", &[]),
        bind("Delete", "While changing: never make it", &[("delete", Drop), ("backspace", Drop)]),
        bind("U", "Cut the loop", &[("u", Cut)]),
        bind("K", "Good, or just lucky?", &[("k", Luck)]).game_only(),
        bind("Ctrl + Z", "Undo closing or deleting", &[("command+z", Undo)]),
    ]),
    ("The chair", &[
        bind("H", "Take it, or leave it", &[("h", Chair)]).game_only(),
        bind("1  2  3", "An hour, day or week a second", &[]).game_only(),
        bind("Space  Enter", "Pause; carry on after news", &[]).game_only(),
        bind("F2 to F5", "The city, timelines, loops, news", &[]).game_only(),
        bind("←  →", "From place to place on the map", &[]).game_only(),
        bind("R  L", "Every remedy; the ledger", &[]).game_only(),
        bind("Ctrl + S", "Save", &[("command+s", Save)]).game_only(),
    ]),
    ("Loops", &[
        bind("Space", "Play or pause", &[("space", Play)]),
        bind("Ctrl + arrows", "Move the selected box", &[
            ("command+arrowleft", MoveBox(-1, 0)), ("command+arrowright", MoveBox(1, 0)), ("command+arrowup", MoveBox(0, -1)), ("command+arrowdown", MoveBox(0, 1)),
        ]),
    ]),
    ("Lessons", &[
        bind("D", "Add this view to one", &[("d", AddStep)]),
        bind("→  Page Down", "On; and the others, back", &[("pagedown", Turn(1)), ("pageup", Turn(-1))]),
        bind("I", "Set an assignment, or hand in", &[("i", Assignment)]),
        bind("+  −", "Move a step’s slider", &[]),
        bind("F11", "Full screen", &[("f11", FullScreen)]),
    ]),
    ("The mouse", &[
        bind("Click a chart", "Explain that season, or clear", &[]).or("Explain that stretch, or clear"),
        bind("Drag a chart", "Explain just those days", &[]).or("Explain just that stretch"),
        bind("Wheel", "Zoom a chart or a diagram", &[]),
        bind("Double-click", "The whole term; a box’s timeline", &[]).or("The whole run; a box’s timeline"),
        bind("Drag a ◆", "Try it at another time", &[]),
        bind("Click a box", "Rank the loops for it", &[]),
        bind("Drag a box", "Put it there for good", &[]),
    ]),
];

pub fn command(key: &Key, modifiers: Modifiers) -> Option<Command> {
    find(GROUPS.iter().flat_map(|group| group.1), key, modifiers)
}

/// A link in a top bar, which does what a key does.
pub fn key_link(label: &str, command: Command) -> Press<'_, Command> {
    link(label).keyed().on_press(command)
}

/// The links that the top bars of the workbench and the chair both have.
pub fn shared_links<'a>() -> [Element<'a, Command>; 3] {
    [("Export", Export), ("View", View), ("Keys", Help)]
        .map(|(label, command)| key_link(label, command).into())
}
