//! The test kit, on an evaluator with planted bugs.

use gridsmith_layout::grid::Size3;
use gridsmith_layout::run::Control;
use gridsmith_layout::testing::{Case, Failure, Fate, Harness, Strategies};
use gridsmith_layout::{
    Axis, Design, EMPTY, Edit, Evaluator, Game, LayoutError, Part, Patience, Rank, Score, Space,
    Threshold,
};

const PARTS: usize = 6;
/// A part is worth its number, and the sum must not pass this.
const MOST: f64 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    /// A 2 counts for nothing if there is also a 5.
    Load,
    /// An undo does not take out a 4.
    Undo,
    /// An edit that was given up is not all undone.
    EarlyExit,
    /// Its bound forgets that an edit may add value.
    Bound,
    /// A state remembers how often it was loaded.
    Leftover,
    Panic,
}

struct Sum(Space, Bug);

#[derive(Default)]
struct State {
    sum: f64,
    loads: f64,
}

fn sum(bug: Bug) -> Sum {
    Sum(Space::new(Size3::new(6, 6, 1).unwrap(), PARTS).unwrap(), bug)
}

fn score(sum: f64) -> Score {
    Score::new(sum).with_violation(0, (sum - MOST) / 2.0)
}

fn gain(edit: &Edit) -> f64 {
    f64::from(edit.new) - f64::from(edit.old)
}

impl Evaluator for Sum {
    type State = State;
    type Extra = ();

    fn state(&self, _: &Space) -> Result<State, LayoutError> {
        Ok(State::default())
    }

    fn load(&self, state: &mut State, Design { parts, .. }: &Design) -> Score {
        assert!(self.1 != Bug::Panic || !parts.contains(&3), "a three");
        let counts = |part: &&Part| self.1 != Bug::Load || **part != 2 || !parts.contains(&5);
        state.sum = parts.iter().filter(counts).map(|&it| f64::from(it)).sum::<f64>() + state.loads;
        state.loads += f64::from(self.1 == Bug::Leftover);
        score(state.sum)
    }

    fn edit(&self, state: &mut State, edits: &[Edit], threshold: &Threshold) -> Option<Score> {
        let before = state.sum;
        state.sum += edits.iter().map(gain).sum::<f64>();
        let bound = Score::new(if self.1 == Bug::Bound { before } else { state.sum });
        let goes_on = threshold.accepts(&bound);
        state.sum += f64::from(!goes_on && self.1 == Bug::EarlyExit);
        goes_on.then(|| score(state.sum))
    }

    fn undo(&self, state: &mut State, edits: &[Edit]) {
        let is_undone = |edit: &&Edit| self.1 != Bug::Undo || edit.new != 4;
        state.sum -= edits.iter().filter(is_undone).map(gain).sum::<f64>();
    }
}

impl Game for Sum {
    type Answer = ();

    fn space(&self) -> &Space {
        &self.0
    }

    fn referee(&self, design: &Design, _: Patience, _: &dyn Control) -> Option<((), Rank)> {
        let sum: f64 = design.parts.iter().map(|&it| f64::from(it)).sum();
        (sum <= MOST).then(|| ((), sum.into()))
    }
}

/// The parts of a layout, in order.
fn built(layout: &[Part]) -> Vec<Part> {
    let mut parts = Vec::from_iter(layout.iter().copied().filter(|&part| part != EMPTY));
    parts.sort_unstable();
    parts
}

fn caught(bug: Bug, harness: Harness) -> (Case, String) {
    let game = sum(bug);
    match harness.check(&game, Strategies::new(&game.0).small(4)) {
        Err(Failure::Mismatch { case, reason, .. }) => (case, reason),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_wrong_score_shrinks_to_the_parts_that_cause_it() {
    for seed in 1..=10 {
        let (case, reason) = caught(Bug::Load, Harness::default().with_seed(seed).with_moves(0));
        assert_eq!(built(&case.design.parts), [2, 5]);
        assert!(reason.starts_with("the referee gives Rank([7.0"), "{reason}");
    }
}

#[test]
fn a_wrong_undo_shrinks_to_that_move_and_the_next() {
    for seed in 1..=10 {
        let (Case { design, steps, .. }, _) = caught(Bug::Undo, Harness::default().with_seed(seed));
        let [undone, next] = &steps[..] else { panic!("{steps:?}") };
        assert!(undone.fate != Fate::Kept && matches!(undone.changes[..], [(_, 4)]), "{undone:?}");
        // The next may need a part to take out.
        assert!(next.changes.len() == 1 && built(&design.parts).len() <= 1, "{design:?} {next:?}");
    }
}

#[test]
fn each_other_kind_of_bug_is_caught() {
    let caught = |bug| caught(bug, Harness::default());
    assert_eq!(caught(Bug::EarlyExit).0.steps[0].fate, Fate::Refused);
    assert!(caught(Bug::Bound).1.starts_with("move 1 is given up"));
    assert!(caught(Bug::Leftover).1.starts_with("loading the design again"));
    assert_eq!(caught(Bug::Panic).1, "a three");
}

#[test]
fn a_right_evaluator_passes_only_with_enough_feasible_layouts() {
    let game = sum(Bug::None);
    let (any, harness) = (Strategies::new(&game.0), Harness::default());
    let Err(Failure::TooFewFeasible { coverage, .. }) = harness.check(&game, any.uniform()) else {
        panic!("uniform layouts are far over the limit")
    };
    assert!(coverage.judged > 256 && coverage.feasible == 0);

    let good = [&[5, 5, 5][..], &[EMPTY; 33]].concat();
    let coverage = harness.check(&game, any.near(&[good], 3)).unwrap();
    assert!((coverage.judged / 10..coverage.judged).contains(&coverage.feasible));

    // Neither the empty layout nor a run of no cases shows anything.
    let blank = any.near(&[game.0.blank()], 0);
    for harness in [harness.with_moves(0), harness.with_cases(0)] {
        assert!(matches!(harness.check(&game, &blank), Err(Failure::TooFewFeasible { .. })));
    }
    for good in [&[][..], &[vec![1; 35]], &[vec![9; 36]]] {
        assert!(matches!(harness.check(&game, any.near(good, 3)), Err(Failure::NoCases(_))));
    }
}

#[test]
fn every_layout_keeps_to_its_space_even_while_it_shrinks() {
    let mut space = sum(Bug::None).0;
    let [corner, middle] = [[0, 0, 0], [2, 3, 0]].map(|it| space.tile(it).unwrap());
    space.block(corner);
    space.lock(middle, 5).unwrap();
    space.limit(4, 3).unwrap();
    space.confine(3, |tile| tile.index() < 12).unwrap();
    space.mirror(Axis::X);
    let any = Strategies::new(&space);
    for layouts in [any.uniform(), any.small(3), any.near(&[vec![4; 36]], 9)] {
        let failure = Harness::default().compare(layouts, |layout| {
            assert!(space.allows(layout));
            if layout[14] == 1 { Err("planted".into()) } else { Ok(true) }
        });
        let Err(Failure::Mismatch { case, reason, .. }) = failure else { panic!("{failure:?}") };
        // The part, its mirror image and the locked one.
        assert_eq!((built(&case), &*reason), (vec![1, 1, 5], "planted"));
    }
}
