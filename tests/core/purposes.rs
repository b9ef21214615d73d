//! What each of the built-in city's remedies and presses is meant to do. `examples/city_figures`
//! reads this too.

use oblong::model::{SEASON, WEEK, YEAR};
use oblong::present::sentences::named_save;
use oblong::{By, Change, Decision, Hour, Span, Term};

pub struct Purpose {
    pub remedy: &'static str,
    /// A box, with an arrow for the way in which it should go. For an event, its odds or its time
    /// to mend.
    pub meant_for: &'static str,
    pub place: Option<&'static str>,
    /// Hours after the decision over which the effect is taken.
    pub within: i32,
}

const fn purpose(
    remedy: &'static str,
    meant_for: &'static str,
    place: Option<&'static str>,
    within: i32,
) -> Purpose {
    Purpose {
        remedy,
        meant_for,
        place,
        within,
    }
}

const SHADES: Option<&str> = Some("the Shades");

#[rustfmt::skip]
pub const PURPOSES: [Purpose; 38] = [
    purpose("street patrols", "time to notice ↓", SHADES, SEASON),
    purpose("ward meetings", "trust ↑", SHADES, SEASON),
    purpose("district upgrade", "gap between rich and poor ↓", SHADES, 2 * YEAR),
    purpose("pump maintenance", "pump wear ↓", SHADES, YEAR),
    purpose("quick patch", "pump stopped mending ↓", SHADES, 2 * WEEK),
    purpose("water carts", "hardship ↓", SHADES, 3 * WEEK),
    purpose("pump rebuild", "pump wear ↓", SHADES, YEAR),
    purpose("power rota", "feeder load ↓", SHADES, SEASON),
    purpose("grid reinforcement", "grid capacity ↑", SHADES, 2 * YEAR),
    purpose("new batteries", "battery age ↓", SHADES, SEASON),
    purpose("extra nurses", "staff exhaustion ↓", None, SEASON),
    purpose("fuel reserve", "hospital fuel ↑", None, SEASON),
    purpose("new wing", "free beds ↑", None, 2 * YEAR),
    purpose("bridge inspections", "inspection standard ↑", None, YEAR),
    purpose("weight limit", "bridge decay ↓", SHADES, YEAR),
    purpose("bridge rebuild", "bridge decay ↓", SHADES, 2 * YEAR),
    purpose("stockpile", "spare parts ↑", None, SEASON),
    purpose("second supplier", "warehouse stock ↑", None, YEAR),
    purpose("bank guarantee", "confidence in the bank ↑", None, 6 * WEEK),
    purpose("housing repairs", "cracks ↓", SHADES, YEAR),
    purpose("shoring up", "wall collapsed odds ↓", SHADES, SEASON),
    purpose("bucket chains", "fire broke out mending ↓", SHADES, SEASON),
    purpose("firebreak clearance", "firebreaks ↑", SHADES, YEAR),
    purpose("official alert", "rumours ↓", None, WEEK),
    purpose("reassuring statement", "worry ↓", SHADES, 3 * WEEK),
    purpose("open records", "belief in the Palace ↑", None, YEAR),
    purpose("tax rate", "treasury ↑", None, YEAR),
    purpose("guild banquet", "political capital ↑", None, 4 * WEEK),
    purpose("pressure on the Watch", "watch on the streets ↑", None, WEEK),
    purpose("pressure on the repair crews", "repair effort ↑", None, 2 * WEEK),
    purpose("pressure on the network company", "feeder tripped mending ↓", SHADES, 2 * WEEK),
    purpose("pressure on the clacks company", "mast down mending ↓", SHADES, 2 * WEEK),
    purpose("pressure for the hospital feeder", "hospital fuel ↑", None, 2 * WEEK),
    purpose("pressure on the carters", "bridge traffic ↓", SHADES, 2 * WEEK),
    purpose("pressure on the artificers", "works output ↑", None, 2 * WEEK),
    purpose("pressure on the bankers", "lending ↑", None, 2 * WEEK),
    purpose("pressure on the landlords", "wall repairs ↑", SHADES, 4 * WEEK),
    purpose("pressure on the editor", "press coverage ↓", SHADES, 2 * WEEK),
];

impl Purpose {
    /// How far the remedy, decided in full on day 1, moved its mark. None if the term ended too
    /// soon to tell.
    pub fn effect(&self, term: &Term) -> Option<f64> {
        let city = term.city();
        let find = |name: &str| {
            city.variable(name, self.place)
                .or_else(|_| city.variable(name, None))
                .expect(name)
        };
        let lever = find(self.remedy);
        let place = Some(city.place_name(lever)).filter(|name| !name.is_empty());
        let change = Change::Add(Decision::new(
            Hour(0),
            self.remedy,
            place,
            city.box_of(lever).ceiling,
        ));
        let span = Span::new(Hour(0), Hour(self.within));
        let mut branch = term.fork(&named_save(term, &change).ok()?);
        branch.advance_to(span.end);
        let words = self.meant_for.trim_end_matches([' ', '↑', '↓']);
        let multiplier = ["odds", "noticing", "mending"]
            .iter()
            .position(|name| words.ends_with(name));
        let mark = find(
            multiplier
                .and_then(|_| words.rsplit_once(' '))
                .map_or(words, |(event, _)| event),
        );
        let level = |term: &Term| match multiplier {
            Some(at) => term.explain(mark, span, By::Cause).multipliers[at].1.mean,
            None => {
                term.daily(mark, span)
                    .iter()
                    .map(|sample| sample.actual)
                    .sum::<f64>()
                    / (span.days().count() + 1) as f64
            }
        };
        (term.hour() >= span.end && branch.hour() >= span.end).then(|| level(&branch) - level(term))
    }
}
