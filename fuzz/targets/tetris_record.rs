//! Records. One that is read must be written again, and replayed.
#![no_main]

use std::sync::LazyLock;

use gridsmith_puzzles::tetris::{Pieces, Record, judge, unwrap_record};

static PIECES: LazyLock<Pieces> = LazyLock::new(Pieces::contest);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let joined = unwrap_record(text);
    let Ok(record) = joined.as_deref().unwrap_or(text).parse::<Record>() else { return };
    assert!(judge(&PIECES, &record).locked <= record.pieces());
    assert_eq!(record.to_string().parse(), Ok(record));
});
