//! Which screens the workbench has. Keys and the state file name them too.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Screen {
    Start,
    #[default]
    Summary,
    Timelines,
    Loops,
    Events,
    Times,
    WhatIf,
    Studies,
    Tuning,
    /// It has no tab: opening a folder of saves leads to it.
    Class,
}

impl Screen {
    pub const ALL: [Screen; 9] = [
        Screen::Start,
        Screen::Summary,
        Screen::Timelines,
        Screen::Loops,
        Screen::Events,
        Screen::Times,
        Screen::WhatIf,
        Screen::Studies,
        Screen::Tuning,
    ];

    pub fn name(self) -> &'static str {
        [
            "Start",
            "Summary",
            "Timelines",
            "Loops",
            "Events",
            "The Times",
            "What if",
            "Studies",
            "Tuning",
            "Class",
        ][self as usize]
    }

    pub fn shows_a_variable(self) -> bool {
        matches!(
            self,
            Screen::Timelines
                | Screen::Loops
                | Screen::WhatIf
                | Screen::Studies
                | Screen::Tuning
                | Screen::Class
        )
    }

    /// Whether the editor of a decision can stand beside it.
    pub fn has_side_column(self) -> bool {
        matches!(self, Screen::Timelines | Screen::WhatIf)
    }
}
