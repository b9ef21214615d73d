//! Loopy, Kumu, Vensim, XMILE and tables of arrows. The city that an import writes must never be
//! refused.
#![no_main]

use oblong::store::import::import_bytes;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match import_bytes(bytes, "file", "name") {
        Ok(imported) => _ = imported.summary(),
        Err(error) => assert!(error.to_string().starts_with("file"), "{error}"),
    }
});
