//! DIMACS files. What is read must be written again, and solved with a sound certificate.
#![no_main]

use gridsmith_flow::MaxFlowProblem;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(problem) = MaxFlowProblem::from_dimacs(text) else { return };
    assert_eq!(MaxFlowProblem::from_dimacs(&problem.to_dimacs()).unwrap(), problem);
    if problem.node_count() < 1000 {
        assert_eq!(problem.solve().unwrap().check(&problem), Ok(()));
    }
});
