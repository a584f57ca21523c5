//! IC2's three kinds of code. What is read must be written again, and run.
#![no_main]

use gridsmith_puzzles::ic2::{Evaluator, Pack, Rules, read_code, whole_run, write_code, write_hex};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(reading) = read_code(text) else { return };
    let (mut design, pack) = (reading.design, Pack::ic2());
    if let Ok(code) = write_code(&design) {
        assert_eq!(read_code(&code).unwrap().design.layout, design.layout);
    }
    write_hex(&design);
    design.max_ticks = design.max_ticks.min(5);
    whole_run(&design, &pack, Rules::Planner);
    Evaluator::new(&pack, Rules::Game).evaluate(&design.layout);
});
