//! Which screen is up, and what on it is chosen. Back and forward bring all of this back.

use oblong::model::{BoxId, Hour, LoopId, VariableId};
use oblong::present::diagram::Drawn;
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

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Spot {
    pub screen: Screen,
    /// None for whichever suits the chosen loop or the variable.
    pub drawn: Option<Drawn>,
    pub chosen_loop: Option<LoopId>,
    /// An occurrence or a near miss.
    pub roll: Option<(VariableId, Hour)>,
    /// The one kind of event that is listed; none for all failures.
    pub kind: Option<BoxId>,
    pub sieve: Sieve,
}

/// Which events are listed.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Sieve {
    #[default]
    All,
    Unheard,
    LongShots,
    NearMisses,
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
        ["Start", "Summary", "Timelines", "Loops", "Events", "The Times", "What if", "Studies", "Tuning", "Class"]
            [self as usize]
    }

    pub fn shows_a_variable(self) -> bool {
        matches!(
            self,
            Screen::Timelines | Screen::Loops | Screen::WhatIf | Screen::Studies | Screen::Tuning | Screen::Class
        )
    }

    /// Whether the editor of a decision can stand beside it.
    pub fn has_side_column(self) -> bool {
        matches!(self, Screen::Timelines | Screen::WhatIf)
    }
}

impl Sieve {
    pub const ALL: [Sieve; 4] = [Sieve::All, Sieve::Unheard, Sieve::LongShots, Sieve::NearMisses];
}

impl std::fmt::Display for Sieve {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["All", "Late or never heard", "Long shots", "Near misses"][*self as usize])
    }
}
