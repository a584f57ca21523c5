//! The promises of the algorithm, on a toy problem: make every gene equal its index modulo 7.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU32, Ordering};

use gridsmith_evolve::{
    Annealer, Context, Evolution, Genome, Landscape, Replacement, Settings, Temperature, operators,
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
    type Fitness = Reverse<usize>;
    type Scratch = ();

    fn scratch(_: &usize) {}

    fn random(cx: &mut Context<usize, ()>) -> Self {
        Self((0..*cx.problem).map(|_| cx.random.below(9)).collect())
    }

    fn cross(&mut self, mate: &Self, cx: &mut Context<usize, ()>) {
        operators::one_point(&mut self.0, &mate.0, cx.random);
    }

    fn mutate(&mut self, cx: &mut Context<usize, ()>) {
        operators::one_gene(&mut self.0, cx.random, |_, _, random| random.below(9));
    }

    fn repair(&mut self, _: &mut Context<usize, ()>) {
        self.0.iter_mut().for_each(|digit| *digit %= 7);
    }

    fn fitness(&self, _: &mut Context<usize, ()>) -> Reverse<usize> {
        assert!(self.0.iter().all(|&digit| digit < 7), "scored before repair");
        Reverse(self.errors())
    }

    fn distance(&self, other: &Self) -> u64 {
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

const RULES: [Replacement; 3] =
    [Replacement::Generational { elites: 1 }, Replacement::Best, Replacement::NearerParent];

fn settings(replacement: Replacement) -> Settings {
    let mut settings = Settings::default();
    (settings.population, settings.islands, settings.migration_interval) = (20, 3, 5);
    settings.replacement = replacement;
    settings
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
            assert!(evolution.step(&30, &Budget::default(), |_| {}));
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
        broken.run(&30, &StopsAfter(AtomicU32::new(400)));
        assert_eq!(broken.state().generations(), 6);
        let mut resumed = Evolution::resume(settings(rule), broken.state().clone()).unwrap();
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
    let state = run(settings(Replacement::Best), 1).state().clone();
    assert!(Evolution::<usize, Digits>::resume(Settings::default(), state).is_err());
}

#[test]
fn annealing_orders_only_as_it_cools() {
    let errors_at = |cold| {
        let mut digits = Digits(vec![0; 30]);
        Annealer { hot: 2.0, cold, effort: 20_000 }.run(
            &mut digits,
            &mut Random::new(1),
            &Budget::default(),
        );
        digits.errors()
    };
    assert_eq!(errors_at(0.02), 0);
    assert!(errors_at(2.0) > 15);
}
