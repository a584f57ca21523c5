//! Scenario files. One that is read must be safe to bound and to evaluate.
#![no_main]

use gridsmith_puzzles::reactor::{Evaluator, bound, read_scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match read_scenario(text) {
        Ok(scenario) => {
            assert!(scenario.check(scenario.kept()).is_ok());
            assert!((0.0..f64::INFINITY).contains(&bound(&scenario)));
            Evaluator::new(&scenario).evaluate(scenario.kept());
        }
        Err(error) => assert!(error.line <= Some(text.split('\n').count())),
    }
});
