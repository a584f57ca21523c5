//! Constraints, duplicates, several objectives and stored states.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridsmith_evolve::encodings::{BitStrings, Bits, Reals};
use gridsmith_evolve::run::{Budget, StopReason};
use gridsmith_evolve::{
    Context, Evolution, Genome, Minimise, Objective, Replacement, Selection, Settings,
};

const ITEMS: [(u32, u32); 10] =
    [(9, 4), (11, 7), (3, 1), (14, 9), (6, 6), (8, 3), (2, 2), (13, 8), (5, 5), (7, 2)];

/// The value and the weight.
fn totals(packed: &Bits) -> (u32, u32) {
    packed.ones().fold((0, 0), |sum, item| (sum.0 + ITEMS[item].0, sum.1 + ITEMS[item].1))
}

fn every_pack() -> Vec<(u32, u32)> {
    (0..1024).map(|set| totals(&(0..10).map(|item| set >> item & 1 == 1).collect())).collect()
}

#[test]
fn a_constraint_is_met_by_rejection_or_by_repair() {
    let best = every_pack().into_iter().filter(|it| it.1 <= 20).map(|it| it.0).max();
    let settings = Settings::default().with_selection(Selection::Tournament { size: 3 });
    let value = |packed: &Bits| Some(totals(packed)).filter(|it| it.1 <= 20).map(|it| it.0);

    let rejecting = Objective::new(BitStrings::new(10), value);
    let mut evolution = rejecting.evolution(settings).unwrap();
    evolution.run(&rejecting, &Budget::work(40));
    assert_eq!(evolution.best().unwrap().fitness, best);
    assert!(evolution.progress().mean > 0.0, "invalid members have spoilt the mean");

    let repairing = Objective::new(BitStrings::new(10), |packed| value(packed).unwrap());
    let repairing = repairing.with_repair(|packed, random| {
        while totals(packed).1 > 20 {
            packed.set(random.below(10), false);
        }
    });
    let mut evolution = repairing.evolution(settings).unwrap();
    evolution.run(&repairing, &Budget::work(40));
    assert_eq!(Some(evolution.best().unwrap().fitness), best);
}

#[test]
fn duplicates_are_neither_scored_nor_let_in() {
    let scored = AtomicUsize::new(0);
    let problem = Objective::new(BitStrings::new(24), |bits| {
        scored.fetch_add(1, Ordering::Relaxed);
        bits.count_ones()
    });
    for rule in
        [Replacement::Generational { elites: 5 }, Replacement::Best, Replacement::NearerParent]
    {
        let settings = Settings::default().with_population(30).with_replacement(rule);
        let settings = settings.with_islands(2).with_migration(3, 4).with_duplicates_skipped();
        let mut evolution = problem.evolution(settings).unwrap();
        evolution.run(&problem, &Budget::work(60));
        for island in evolution.state().islands() {
            assert_eq!(island.iter().map(|it| &it.genome).collect::<HashSet<_>>().len(), 30);
        }
        assert_eq!(evolution.best().unwrap().fitness, 24);
    }

    // Once the island holds every genome there is, nothing is left to score.
    let tiny = Objective::new(BitStrings::new(2), |_| scored.fetch_add(1, Ordering::Relaxed));
    let mut evolution = tiny.evolution(Settings::default().with_duplicates_skipped()).unwrap();
    scored.store(0, Ordering::Relaxed);
    evolution.run(&tiny, &Budget::work(9));
    assert_eq!(scored.load(Ordering::Relaxed), 100);
}

#[test]
fn nsga2_finds_the_whole_front_of_a_knapsack() {
    let all = every_pack();
    let is_beaten = |a: &(u32, u32)| all.iter().any(|b| b != a && b.0 >= a.0 && b.1 <= a.1);
    let mut expected: Vec<_> = all.iter().copied().filter(|it| !is_beaten(it)).collect();
    expected.sort_by(|a, b| b.cmp(a));
    expected.dedup();

    let problem = Objective::new(BitStrings::new(10), |packed| {
        let (value, weight) = totals(packed);
        (value, Minimise(weight))
    });
    let mut evolution = problem.evolution(Settings::nsga2()).unwrap();
    evolution.run(&problem, &Budget::work(60));
    assert_eq!(Vec::from_iter(evolution.front().iter().map(|it| totals(&it.genome))), expected);
    assert_eq!(totals(&evolution.best().unwrap().genome), expected[0]);
}

/// Zitzler, Deb and Thiele's first problem, whose front is y = 1 - √x.
#[test]
fn nsga2_spreads_along_the_front_of_zdt1() {
    let problem = Objective::new(Reals::new(vec![0.0..=1.0; 30]).unwrap(), |genes| {
        let g = 1.0 + 9.0 * genes[1..].iter().sum::<f64>() / 29.0;
        Minimise([genes[0], g * (1.0 - (genes[0] / g).sqrt())])
    });
    let mut evolution = problem.evolution(Settings::nsga2()).unwrap();
    evolution.run(&problem, &Budget::work(250));
    let front: Vec<[f64; 2]> = evolution.front().iter().map(|it| it.fitness.0).collect();
    assert!(front.iter().all(|[x, y]| y - (1.0 - x.sqrt()) < 0.03), "{front:?}");
    assert!(front[0][0] < 0.01 && front[front.len() - 1][0] > 0.99);
    assert!(front.windows(2).all(|pair| pair[1][0] - pair[0][0] < 0.05));
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_state_resumes_as_if_unbroken_and_a_damaged_one_is_refused() {
    use gridsmith_evolve::State;

    let problem = Objective::new(BitStrings::new(70), Bits::count_ones);
    let settings = Settings::default().with_seed(5).with_islands(2).with_duplicates_skipped();
    let mut unbroken = problem.evolution(settings).unwrap();
    unbroken.run(&problem, &Budget::work(7));
    let text = serde_json::to_string(unbroken.state()).unwrap();
    let mut resumed = Evolution::resume(serde_json::from_str(&text).unwrap()).unwrap();
    unbroken.run(&problem, &Budget::work(45));
    resumed.run(&problem, &Budget::work(45));
    assert_eq!(resumed.state(), unbroken.state());

    let read = |from, to| serde_json::from_str::<State<Bits, usize>>(&text.replacen(from, to, 1));
    assert!(read("\"length\":70", "\"length\":700").is_err());
    let resized = read("\"population\":100", "\"population\":99").unwrap();
    assert!(Evolution::resume(resized).map(|it| resumed = it).is_err());
}

#[test]
fn public_types_cross_threads() {
    fn assert_shareable(_: &(impl Send + Sync + std::fmt::Debug)) {}
    let problem = Objective::new(BitStrings::new(1), Bits::count_ones);
    assert_shareable(&problem);
    assert_shareable(&problem.evolution(Settings::default()));
}

#[test]
fn a_target_is_met_by_a_member_that_is_there() {
    let pair = Objective::new(BitStrings::new(20), |bits| {
        (bits.count_ones(), Minimise(bits.count_ones()))
    });
    let reason = |target| {
        pair.evolution(Settings::nsga2()).unwrap().with_target(target).run(&pair, &Budget::work(5))
    };
    assert_eq!(
        [reason((10, Minimise(0))), reason((10, Minimise(11)))],
        [StopReason::Work, StopReason::Target]
    );

    let ones = Objective::new(BitStrings::new(20), Bits::count_ones);
    let islands = Settings::default().with_islands(2).with_migration(1, 50);
    assert_eq!(
        ones.evolution(islands).unwrap().with_target(20).run(&ones, &Budget::work(49)),
        StopReason::Target
    );

    let forgetful = Settings::default()
        .with_population(5)
        .with_replacement(Replacement::Generational { elites: 0 });
    let mut evolution = ones.evolution(forgetful).unwrap();
    let mut record = 0;
    while evolution.best().is_none_or(|best| best.fitness >= record) {
        record = evolution.best().map_or(0, |best| best.fitness);
        evolution.step(&ones, &Budget::unlimited(), |_| {});
    }
    assert_eq!(evolution.with_target(record).stop_reason(&Budget::unlimited()), None);
}

#[test]
fn rescoring_makes_scratches_for_the_new_problem() {
    #[derive(Clone)]
    struct Reader;

    impl Genome<u32> for Reader {
        type Fitness = u32;
        type Scratch = u32;

        fn scratch(problem: &u32) -> u32 {
            *problem
        }
        fn random(_: &mut Context<u32, u32>) -> Self {
            Self
        }
        fn cross(&mut self, _: &Self, _: &mut Context<u32, u32>) {}
        fn mutate(&mut self, _: &mut Context<u32, u32>) {}
        fn fitness(&self, cx: &mut Context<u32, u32>) -> u32 {
            *cx.scratch
        }
    }

    let mut evolution = Evolution::<u32, Reader>::new(Settings::default()).unwrap();
    evolution.run(&1, &Budget::work(1));
    evolution.rescore(&2, &Budget::unlimited());
    assert_eq!(evolution.progress().mean, 2.0);
}
