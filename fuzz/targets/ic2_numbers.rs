//! Files of IC2's numbers. A pack that is read must be safe to run every part with.
#![no_main]

use gridsmith_puzzles::ic2::{Design, Evaluator, Pack, Part, Rules, read_numbers, whole_run};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(pack) = read_numbers(Pack::ic2(), text) else { return };
    let mut design = Design::default();
    let parts = Part::all().collect::<Vec<_>>().into_iter().cycle().skip(text.len());
    design.layout.0.as_flattened_mut().iter_mut().zip(parts).for_each(|(slot, it)| *slot = it);
    design.max_ticks = 5;
    for rules in [Rules::Planner, Rules::Game] {
        whole_run(&design, &pack, rules);
        Evaluator::new(&pack, rules).evaluate(&design.layout);
    }
});
