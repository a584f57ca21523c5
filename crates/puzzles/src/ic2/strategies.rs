//! Random layouts for property tests.

use gridsmith_layout::testing::Strategies;

use super::evaluate::space::{ids_of, keep_to_rod, layout_of, part_of, space};
use super::{Brief, Impossible, Layout};

/// Proptest strategies for the layouts that `brief` [allows](Brief::allows). It needs the feature `testing`.
///
/// This tests an evaluator, here the library's own, against the referee:
///
/// ```
/// use gridsmith_puzzles::ic2::{self, Brief, Design, Estimate, Evaluator, Options, Regime, Rules};
/// use gridsmith_puzzles::run::Budget;
/// use gridsmith_puzzles::testing::Harness;
///
/// let mut brief = Brief::default();
/// brief.columns = 3;
/// let good = ic2::solve(&brief, Options::default(), &Budget::work(1))?[0].design().layout;
/// let layouts = ic2::strategies(&brief)?.near(&[good], 2);
///
/// Harness::default().with_cases(50).compare(layouts, |layout| {
///     let run = ic2::endless(&Design::new(*layout), &brief.pack, Rules::Game, Regime::AlwaysOn);
///     match (run.cycle(), Evaluator::new(&brief.pack, Rules::Game).evaluate(layout)) {
///         (Some(_), Estimate::Reject) => Err("a stable layout is rejected".into()),
///         (cycle, _) => Ok(cycle.is_some_and(|cycle| cycle.rate > 0.0)),
///     }
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn strategies(brief: &Brief) -> Result<Strategies<Layout>, Impossible> {
    brief.check()?;
    let space = space(brief).expect("a brief that has passed its check has a space");
    let [one, other] = [brief.clone(), brief.clone()];
    let limits = space.clone();
    let decode = move |mut ids: Vec<u8>| {
        let mut parts = one.locks.values().copied().chain(ids.iter().map(|&id| part_of(id)));
        if let Some(rod) = parts.find(|it| one.has_one_kind_of_rod && it.fuel().is_some()) {
            keep_to_rod(&limits, &mut ids, rod);
        }
        layout_of(&one, &ids)
    };
    Ok(Strategies::with_type(&space, decode, move |layout| ids_of(&other, layout)))
}
