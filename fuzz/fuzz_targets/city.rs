//! A city's files, each after a line `@@@ PATH`: every table, `city.toml`, and the rewriting of a
//! cell.
#![no_main]

use oblong::{City, Hour, Term};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let starts: Vec<usize> = (0..bytes.len())
        .filter(|&at| bytes[at..].starts_with(b"@@@ "))
        .chain([bytes.len()])
        .collect();
    let files = starts.windows(2).filter_map(|ends| {
        let file = bytes.get(ends[0] + 4..ends[1])?;
        let (path, contents) = file.split_at(file.iter().position(|&byte| byte == b'\n')? + 1);
        Some((std::str::from_utf8(path).ok()?.trim(), contents))
    });
    let Ok(city) = City::from_files(files) else {
        return;
    };
    if let Some(number) = city.numbers().into_iter().cycle().nth(bytes.len() % 997) {
        _ = city.with_numbers([(&number, 2.0)]);
    }
    if oblong_fuzz::is_quick(&city) {
        Term::new(city, 1).advance_to(Hour(i32::MAX));
    }
});
