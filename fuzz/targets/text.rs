//! Decoding, and the small readers: grids, layouts, pieces, lists of parts and `--lock`.
#![no_main]

use std::sync::LazyLock;

use gridsmith_grid::Layer;
use gridsmith_puzzles::reactor::{self, PartSet, Scenario};
use gridsmith_puzzles::{Lock, ic2, tetris, text};

static SCENARIO: LazyLock<Scenario> = LazyLock::new(|| {
    reactor::read_scenario(include_str!("../../crates/cli/tests/samples/scenario.toml")).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = text::decode(bytes) else { return };
    assert!(!text.contains(['\r', '\u{feff}', '\u{a0}']));
    if let Ok(layer) = text.parse::<Layer<char>>() {
        assert_eq!(layer.size().area(), layer.values().len());
    }
    if let Ok(layout) = reactor::read_layout(&SCENARIO, &text) {
        let rows = reactor::layout_rows(&SCENARIO, &layout).join("\n");
        assert_eq!(reactor::read_layout(&SCENARIO, &rows), Ok(layout));
    }
    if let Ok(pieces) = tetris::read_pieces(&text) {
        assert_eq!(pieces.kinds().len(), text.chars().filter(char::is_ascii_alphabetic).count());
    }
    if let Ok(parts) = text.parse::<PartSet>() {
        assert_eq!(parts.to_string().parse(), Ok(parts));
    }
    if let Ok(lock) = text.parse::<Lock<ic2::Part>>() {
        assert!(lock.area(9, 6).map_or(true, |area| area.len() <= 54), "{:?}", lock.part);
    }
});
