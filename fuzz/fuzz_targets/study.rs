//! A part of a study, and an observed series.
#![no_main]

use oblong::study::Observed;
use oblong::present::results::Results;
use oblong::study::Survey;
use oblong::model::input::decode;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    _ = Observed::from_text("series.csv", &text, &oblong_fuzz::CITY);
    if let Ok(survey) = Survey::from_json("part.json", &text) {
        _ = (survey.headline(), survey.gaps(), Results::of_survey(&survey).csv());
    }
});
