//! A save, read, written and read again, and then replayed.
#![no_main]

use oblong::model::input::decode;
use oblong::{Save, Term};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(save) = Save::from_json("term.json", &decode(bytes)) else {
        return;
    };
    assert_eq!(
        Save::from_json("term.json", &save.to_json()).as_ref(),
        Ok(&save)
    );
    _ = save.city();
    let term = Term::open(oblong_fuzz::CITY.clone(), &save);
    _ = term.notes();
    assert!(!Term::open(oblong_fuzz::CITY.clone(), &term.save()).differs_from_its_save());
});
