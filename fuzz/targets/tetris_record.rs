//! Records, in any of their forms. One that is read must be written again, and replayed.
#![no_main]

use std::sync::LazyLock;

use gridsmith_puzzles::tetris::{Pieces, Record, Submission, judge};

static PIECES: LazyLock<Pieces> = LazyLock::new(Pieces::contest);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(record) = Submission::read(text).record else {
        return assert!(text.parse::<Record>().is_err());
    };
    assert!(judge(&PIECES, &record).locked <= record.pieces());
    assert_eq!(record.to_string().parse(), Ok(record));
});
