//! The promises of the algorithm, on a toy problem: make every gene equal its index modulo 7.

use std::sync::atomic::{AtomicU32, Ordering};

use gridsmith_evolve::run::StopReason;
use gridsmith_evolve::{
    Annealer, Context, Evolution, Genome, Landscape, Minimise, Replacement, Settings, Temperature,
    operators,
};
use gridsmith_run::{Budget, Control, Random};

#[derive(Clone, Debug, PartialEq)]
struct Digits(Vec<usize>);

impl Digits {
    fn errors(&self) -> usize {
        self.0.iter().enumerate().filter(|&(index, &digit)| digit != index % 7).count()
    }
}

impl Genome<usize> for Digits {
    type Fitness = Minimise<usize>;
    type Scratch = ();

    fn scratch(_: &usize) {}

    fn random(cx: &mut Context<usize>) -> Self {
        Self((0..*cx.problem).map(|_| cx.random.below(9)).collect())
    }

    fn cross(&mut self, mate: &Self, cx: &mut Context<usize>) {
        operators::one_point(&mut self.0, &mate.0, cx.random);
    }

    fn mutate(&mut self, cx: &mut Context<usize>) {
        operators::one_gene(&mut self.0, cx.random, |_, _, random| random.below(9));
    }

    fn repair(&mut self, _: &mut Context<usize>) {
        self.0.iter_mut().for_each(|digit| *digit %= 7);
    }

    fn fitness(&self, _: &mut Context<usize>) -> Minimise<usize> {
        assert!(self.0.iter().all(|&digit| digit < 7), "scored before repair");
        Minimise(self.errors())
    }

    fn distance(&self, other: &Self, _: &usize) -> u64 {
        self.0.iter().zip(&other.0).filter(|(a, b)| a != b).count() as u64
    }
}

impl Landscape for Digits {
    fn attempt(&mut self, temperature: Temperature, random: &mut Random) -> u64 {
        let mut next = self.clone();
        operators::one_gene(&mut next.0, random, |_, _, random| random.below(7));
        if (next.errors() as f64 - self.errors() as f64) < temperature.allowance(random) {
            *self = next;
        }
        1
    }
}

const RULES: [Replacement; 4] = [
    Replacement::Generational { elites: 1 },
    Replacement::Best,
    Replacement::NearerParent,
    Replacement::Pareto,
];

fn settings(replacement: Replacement) -> Settings {
    Settings::default()
        .with_population(20)
        .with_islands(3)
        .with_migration(1, 5)
        .with_replacement(replacement)
}

fn run(settings: Settings, generations: u64) -> Evolution<usize, Digits> {
    let mut evolution = Evolution::new(settings).unwrap();
    evolution.run(&30, &Budget::work(generations));
    evolution
}

#[test]
fn every_rule_reaches_the_optimum_and_never_loses_its_best() {
    for rule in RULES {
        let (mut evolution, mut fewest) = (run(settings(rule), 1), usize::MAX);
        for _ in 0..300 {
            assert!(evolution.step(&30, &Budget::unlimited(), |_| {}));
            let errors = evolution.best().unwrap().fitness.0;
            assert!(errors <= fewest, "{rule:?}");
            fewest = errors;
        }
        assert_eq!(fewest, 0, "{rule:?}");
    }
}

#[test]
fn the_seed_fixes_the_run_whatever_the_threads() {
    for rule in RULES {
        let on = |threads, settings| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| run(settings, 12).state().clone())
        };
        let mut other_seed = settings(rule);
        other_seed.seed += 1;
        assert_eq!(on(1, settings(rule)), on(3, settings(rule)));
        assert_ne!(on(1, settings(rule)), on(1, other_seed));
    }
}

/// Says to stop from the given question onward.
struct StopsAfter(AtomicU32);

impl Control for StopsAfter {
    fn should_stop(&self) -> bool {
        self.0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
            .is_err()
    }

    fn spent(&self, _: u64) -> f64 {
        0.0
    }
}

#[test]
fn a_run_interrupted_within_a_generation_resumes_as_if_unbroken() {
    for rule in RULES {
        let mut broken = Evolution::<usize, Digits>::new(settings(rule)).unwrap();
        assert_eq!(broken.run(&30, &StopsAfter(AtomicU32::new(400))), StopReason::Interrupted);
        assert_eq!(broken.state().generations(), 6);
        let mut resumed = Evolution::resume(broken.state().clone()).unwrap();
        resumed.run(&30, &Budget::work(12));
        assert_eq!(resumed.state(), run(settings(rule), 12).state());
    }
}

#[test]
fn the_best_member_reaches_the_next_island() {
    let copies_of_the_best = |interval| {
        let mut settings = settings(Replacement::Best);
        settings.migration_interval = interval;
        let evolution = run(settings, 1);
        evolution.state().members().filter(|&member| Some(member) == evolution.best()).count()
    };
    assert_eq!([copies_of_the_best(1), copies_of_the_best(2)], [2, 1]);
}

#[test]
fn bad_settings_and_foreign_states_are_refused() {
    let error = Evolution::<usize, Digits>::new(settings(Replacement::Generational { elites: 20 }));
    assert_eq!(error.err().unwrap().to_string(), "elites is 20, but must be below the population");
    let error = run(settings(Replacement::Best), 1).set_settings(Settings::default()).unwrap_err();
    assert_eq!(error.to_string(), "the state does not hold 1 islands of 100 members");
    assert!(Evolution::<usize, Digits>::new(Settings::default().with_islands(usize::MAX)).is_err());
}

#[test]
fn annealing_orders_only_as_it_cools() {
    let errors_at = |cold| {
        let mut digits = Digits(vec![0; 30]);
        Annealer::new(2.0, cold, 20_000).run(
            &mut digits,
            &mut Random::new(1),
            &Budget::unlimited(),
        );
        digits.errors()
    };
    assert_eq!(errors_at(0.02), 0);
    assert!(errors_at(2.0) > 15);
}

#[test]
fn a_run_says_why_it_stopped_and_would_say_the_same_if_resumed() {
    for islands in [1, 3] {
        let settings = settings(Replacement::Best).with_islands(islands).with_stagnation(40);
        let start = || Evolution::<usize, Digits>::new(settings).unwrap();
        assert_eq!(start().run(&30, &Budget::work(3)), StopReason::Work);
        assert_eq!(start().run(&30, &Budget::time(std::time::Duration::ZERO)), StopReason::Time);

        let mut reached = start().with_target(Minimise(0));
        assert_eq!(reached.run(&30, &Budget::unlimited()), StopReason::Target);
        let mut stuck = start();
        assert_eq!(stuck.run(&30, &Budget::unlimited()), StopReason::Stagnation);
        let generations = stuck.state().generations();
        assert_eq!(generations, reached.state().generations() + 40);

        let mut pieces = start();
        for work in 1..=generations + 9 {
            pieces = Evolution::resume(pieces.state().clone()).unwrap();
            pieces.run(&30, &Budget::work(work));
        }
        assert_eq!(pieces.state(), stuck.state());
    }
}

#[test]
fn founders_are_repaired_and_dealt_to_the_islands() {
    let perfect = Digits((0..30).collect());
    let start = || Evolution::<usize, Digits>::new(settings(Replacement::Best)).unwrap();
    let mut evolution = start().with_founders(vec![perfect.clone(); 4]).unwrap();
    evolution.run(&30, &Budget::work(1));
    let islands = evolution.state().islands();
    let counts = islands.map(|island| island.iter().filter(|it| it.fitness.0 == 0).count());
    assert_eq!(Vec::from_iter(counts), [2, 1, 1]);
    assert!(start().with_founders(vec![perfect; 61]).is_err());
}

#[test]
fn a_seeded_run_keeps_its_signature() {
    let evolution = run(settings(Replacement::Generational { elites: 1 }), 12);
    assert_eq!(evolution.state().members().map(|it| it.fitness.0).sum::<usize>(), 829);
}
