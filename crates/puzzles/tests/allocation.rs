//! The one-step evaluators allocate nothing once they are warm.

#[cfg(feature = "ic2")]
#[test]
fn a_warm_ic2_evaluator_allocates_nothing() {
    use gridsmith_puzzles::ic2::{Estimate, Evaluator, Layout, Pack, Rules};

    // Heat that goes through the hull to an exchanger needs the flow engine.
    let mut layout = Layout::default();
    (0..).zip(["U1", "..", "HX", "HV"]).for_each(|(slot, tag)| layout[slot] = tag.parse().unwrap());
    let mut evaluator = Evaluator::new(&Pack::ic2(), Rules::Planner);
    let mut judge = || assert_eq!(evaluator.evaluate(&layout), Estimate::Accept);
    assert!(allocation_counter::measure(&mut judge).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut judge).count_total, 0);
}

#[cfg(feature = "reactor")]
#[test]
fn a_warm_reactor_evaluator_allocates_nothing() {
    use gridsmith_puzzles::reactor::{Estimate, Evaluator, read_layout, read_scenario};

    let scenario = read_scenario("terrain = ['~....', '.....']\nparts = 'gs2+IOSBPC='").unwrap();
    let layouts = ["~P2g.\n.=2+2", "~sI.S\nO+2+B", "~P2g2\n.C+.."]
        .map(|rows| read_layout(&scenario, rows).unwrap());
    let mut evaluator = Evaluator::new(&scenario);
    let mut judge_all = || {
        layouts.each_ref().map(|layout| matches!(evaluator.evaluate(layout), Estimate::Accept(_)))
    };
    let cold = allocation_counter::measure(|| assert_eq!(judge_all(), [true, true, false]));
    let warm = allocation_counter::measure(|| assert_eq!(judge_all(), [true, true, false]));
    assert!(cold.count_total > 0);
    assert_eq!(warm.count_total, 0);
}

#[cfg(feature = "game")]
#[test]
fn a_warm_evaluator_of_a_rules_file_allocates_nothing() {
    use gridsmith_layout::{Design, Edit, Evaluator, Threshold};
    use gridsmith_puzzles::game::{BuiltIn, Problem, Request};

    for game in BuiltIn::all() {
        let problem = Problem::new(&game.rules(), &Request::default()).unwrap();
        let (space, mut parts) = (problem.space(), problem.space().blank());
        let part = |number: usize| (number * number / 3 % space.parts().min(5)) as u8;
        space.free_tiles().for_each(|tile| parts[tile.index()] = part(tile.index()));
        let mut state = problem.state(space).unwrap();
        problem.load(&mut state, &Design::from(parts.clone()));
        let mut clear_each = || {
            for tile in space.free_tiles().filter(|it| parts[it.index()] != 0) {
                let edit = [Edit { tile, old: parts[tile.index()], new: 0 }];
                assert!(problem.edit(&mut state, &edit, &Threshold::ANY).is_some());
                problem.undo(&mut state, &edit);
            }
        };
        clear_each();
        assert_eq!(allocation_counter::measure(clear_each).count_total, 0, "{}", game.name());
    }
}
