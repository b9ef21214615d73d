//! Odds, rolls and counts of events, as people say them.

use super::time::times;
use crate::analysis::{Roll, Tally};
use crate::model::words::{capitalised, figure};

/// "about 1 in 9", or "about 8 in 10" for what is likelier than that can say.
pub fn chance_in_words(chance: f64) -> String {
    match chance {
        ..1e-6 => "next to none".to_owned(),
        ..0.55 => format!("about 1 in {:.0}", 1.0 / chance),
        ..0.95 => format!("about {:.0} in 10", chance * 10.0),
        _ => "nearly certain".to_owned(),
    }
}

pub fn odds_in_words(roll: &Roll) -> String {
    let (chance, times) = (chance_in_words(roll.chance_that_month()), figure(roll.odds / roll.normal));
    format!("The odds were {chance} that month, {times} times the normal.")
}

/// What the odds would have had to be for the same roll to go the other way.
pub fn closeness_in_words(roll: &Roll) -> String {
    let needed = figure(roll.roll / roll.normal);
    match (roll.came_up(), roll.roll < roll.normal) {
        (true, true) => format!(
            "The roll was low enough to strike a normal city too: only odds under {needed} times the normal would have spared it."
        ),
        (true, false) => format!(
            "A normal city would have been spared: the roll struck only because the odds were over {needed} times the normal."
        ),
        (false, true) => {
            format!("It would have struck a normal city, or any with odds over {needed} times the normal.")
        }
        (false, false) => format!("It would have struck at {needed} times the normal."),
    }
}

/// `when` is as in "over the term".
pub fn tally_in_words(tally: &Tally, subject: &str, when: &str) -> String {
    let came = if tally.came == 0 { "never came".to_owned() } else { format!("came {}", times(tally.came)) };
    let nearly =
        if tally.nearly == 0 { String::new() } else { format!(" It nearly happened {} besides.", times(tally.nearly)) };
    let (subject, chance) = (capitalised(subject), chance_in_words(tally.chance_of_one));
    let chance =
        if tally.chance_of_one < 0.95 { format!(" The chance of at least one was {chance}.") } else { String::new() };
    format!("{subject} {came} {when}, against {:.1} expected from the odds.{chance}{nearly}", tally.expected)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_are_said_as_people_say_them() {
        assert_eq!(
            [0.11, 0.5, 0.8, 0.99].map(chance_in_words),
            ["about 1 in 9", "about 1 in 2", "about 8 in 10", "nearly certain"]
        );
    }
}
