//! A part of a study, and an observed series.
#![no_main]

use oblong::model::input::decode;
use oblong::present::results::Results;
use oblong::present::sentences::survey_in_words;
use oblong::study::{Observed, Survey};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    _ = Observed::from_text("series.csv", &text, &oblong_fuzz::CITY);
    if let Ok(survey) = Survey::from_json("part.json", &text) {
        _ = (
            survey_in_words(&survey),
            survey.gaps(),
            Results::of_survey(&survey).csv(),
        );
    }
});
