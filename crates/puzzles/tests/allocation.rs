//! The one-step evaluator allocates nothing once it is warm.
#![cfg(feature = "reactor")]

use gridsmith_puzzles::reactor::{Estimate, Evaluator, read_layout, read_scenario};

#[test]
fn a_warm_evaluator_allocates_nothing() {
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
