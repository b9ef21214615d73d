//! Good, or just lucky?

use crate::model::City;
use crate::study::{Luck, Trial, Verdict, interval};

pub fn verdict_in_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::NoEffect => "no effect",
        Verdict::Raises => "raises it",
        Verdict::Lowers => "lowers it",
        Verdict::Good => "good",
        Verdict::GoodButUnlucky => "good, but unlucky",
        Verdict::JustLucky => "just lucky",
        Verdict::Bad => "bad",
        Verdict::TooClose => "too close to call",
    }
}

/// "31 of 40 replays (62% to 88%)".
pub fn share_in_words(luck: Luck) -> String {
    let [low, high] = interval(luck.gained, luck.pairs()).map(|share| share * 100.0);
    format!(
        "{} of {} replays ({low:.0}% to {high:.0}%)",
        luck.gained,
        luck.pairs()
    )
}

/// `subject` is what the second term has, as in "the change".
pub fn luck_in_words(luck: Luck, city: &City, subject: &str) -> String {
    let title = city.title(luck.real.yardstick.variable);
    let [helped, hurt] = if luck.real.yardstick.is_higher_better.is_some() {
        ["helped", "hurt"]
    } else {
        ["raised", "lowered"]
    };
    let really = match luck.real_gain() {
        0.0 => "made no difference".to_owned(),
        gain => format!("{} it", if gain > 0.0 { helped } else { hurt }),
    };
    let verdict = verdict_in_words(luck.verdict());
    let share = share_in_words(luck);
    format!(
        "For {title}: {verdict}. With fresh luck, {subject} {helped} it in {share}; with the real luck, it {really}."
    )
}

/// How often the pairs ended early, if any did.
pub fn early_endings_in_words(trials: &[&Trial]) -> Option<String> {
    let [without, with] =
        [0, 1].map(|side| trials.iter().filter(|each| each.ended_early[side]).count());
    (with + without > 0)
        .then(|| format!("The term ended early in {with} with it, and {without} without."))
}
