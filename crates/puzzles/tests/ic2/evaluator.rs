use gridsmith_puzzles::ic2::{
    Brief, Design, Estimate, Evaluator, Options, Pack, Part, Regime, Rules, Verdict, endless,
    heat_over_time, solve,
};
use gridsmith_run::{Budget, Random};

use crate::{build, part};

#[test]
fn no_stable_design_is_rejected() {
    let (mut brief, mut options) = (Brief::default(), Options::default());
    (brief.columns, options.top) = (4, 8);
    let seeds = solve(&brief, options, &Budget::work(3)).unwrap();
    let (pack, mut random) = (Pack::ic2(), Random::new(1));
    for rules in [Rules::Planner, Rules::Game] {
        let mut evaluator = Evaluator::new(&pack, rules);
        let (mut rejected, mut stable) = (0, 0);
        for _ in 0..1500 {
            let mut design = Design::new(random.pick(&seeds).unwrap().design().layout);
            for _ in 0..=random.below(4) {
                design.layout.0[random.below(6)][random.below(5)] =
                    Part::from_id(random.below(29) as u8).unwrap();
            }
            (design.hull_heat, design.is_fluid) =
                (6000 * random.below(2) as u32, random.chance(0.2));
            // A design that is still running after this long is slow to judge either way.
            let is_brief =
                heat_over_time(&design, &pack, rules, Regime::AlwaysOn).nth(3000).is_none();
            if evaluator.evaluate(&design.layout) == Estimate::Accept {
                stable += usize::from(!is_brief);
            } else {
                rejected += 1;
                if !is_brief {
                    let verdict = endless(&design, &pack, rules, Regime::AlwaysOn).verdict;
                    assert!(
                        !matches!(verdict, Verdict::Stable(_)),
                        "{rules:?} {:?}",
                        design.layout
                    );
                }
            }
        }
        assert!(rejected > 500 && stable > 100, "{rejected} {stable}");
    }
}

#[test]
fn vents_draw_greedily_and_exchangers_have_limits() {
    let mut evaluator = Evaluator::new(&Pack::ic2(), Rules::Planner);
    let mut accepts = |rows: &[&str]| evaluator.evaluate(&build(rows).layout) == Estimate::Accept;
    // The two vents could shed 40, but the first takes all 24.
    assert!(!accepts(&["U2 .. OV OV"]) && accepts(&["U2 .. OV CV"]));
    // A plain exchanger passes on 12 of the vent's 24, and an advanced one all of it.
    assert!(!accepts(&["U2 HV HX OV"]) && accepts(&["U2 HV AX OV"]));
    assert_eq!(part("iridium"), part("35"));
}
