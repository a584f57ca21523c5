//! Rules files, and layouts for the built-in games. Rules that compile must be safe to judge, to edit and to report.
#![no_main]

use std::sync::LazyLock;

use gridsmith_layout::{Design, Edit, Evaluator, Threshold};
use gridsmith_puzzles::game::{BuiltIn, FaultKind, Problem, ProblemError, Request, Rules};
use gridsmith_puzzles::run::Random;

static BUILT_IN: LazyLock<Vec<Rules>> =
    LazyLock::new(|| BuiltIn::all().map(BuiltIn::rules).collect());

/// Builds at random on a small grid. The evaluator must then agree with itself on a fresh start.
fn build(problem: &Problem) {
    let (space, mut random) = (problem.space(), Random::new(1));
    let (mut design, mut state) = (Design::from(space.blank()), problem.state(space).unwrap());
    let mut score = problem.load(&mut state, &design);
    for tile in space.free_tiles().chain(space.free_tiles()) {
        let edit =
            Edit { tile, old: design.parts[tile.index()], new: random.below(space.parts()) as u8 };
        if edit.new != edit.old && space.most(edit.new) > 0 {
            score = problem.edit(&mut state, &[edit], &Threshold::ANY).unwrap();
            problem.keep(&mut state, &[edit]);
            design.parts[tile.index()] = edit.new;
        }
    }
    assert_eq!(problem.load(&mut state, &design).is_valid(), score.is_valid());
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for rules in &*BUILT_IN {
        if let Ok(layout) = rules.read_layout(text) {
            assert_eq!(rules.read_layout(&layout.to_string()).unwrap().symbols(), layout.symbols());
        }
    }
    let Ok(rules) = Rules::read(text) else { return };
    let (mut request, layout) =
        (Request::default(), rules.read_layout("....\n.#..\n....").unwrap());
    request.map = Some(layout.clone());
    match Problem::new(&rules, &request) {
        Ok(problem) => {
            let mut state = problem.state(problem.space()).unwrap();
            let score = problem.load(&mut state, &problem.space().blank().into());
            let faults = problem.judge(&layout).unwrap().faults;
            assert_eq!(score.is_valid(), faults.iter().all(|it| it.kind != FaultKind::NoValue));
            problem.check(&layout, &[]).unwrap().to_string();
            build(&problem);
        }
        Err(ProblemError::Rules(error)) => assert!(error.line <= text.chars().count() + 1),
        Err(other) => panic!("{other}"),
    }
});
