//! A lesson on a small city, with its claims, read and then staged.
#![no_main]

use oblong::present::lesson::LESSON_FILE;
use oblong::present::lesson::Lesson;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = [b"city = 'city'\n", bytes].concat();
    let Ok(lesson) =
        Lesson::from_files(&[&oblong_fuzz::FILES[..], &[(LESSON_FILE, &text[..])]].concat())
    else {
        return;
    };
    _ = lesson.minutes();
    (0..lesson.steps.len().min(4)).for_each(|step| _ = lesson.stage(step));
});
