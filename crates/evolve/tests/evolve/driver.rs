//! The driver and the paced annealer.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use gridsmith_evolve::run::{Budget, Control, Progress, Random, StopReason};
use gridsmith_evolve::*;

/// Breeds large numbers. Its referee accepts only the even ones, and it keeps the best two.
struct Evens;

#[derive(Clone, Debug, PartialEq)]
struct Number(u64);

impl Genome<Evens> for Number {
    type Fitness = u64;
    type Scratch = ();

    fn scratch(_: &Evens) {}

    fn random(cx: &mut Context<Evens>) -> Self {
        Self(cx.random.below(100) as u64)
    }

    fn cross(&mut self, mate: &Self, _: &mut Context<Evens>) {
        self.0 = self.0.max(mate.0);
    }

    fn mutate(&mut self, cx: &mut Context<Evens>) {
        self.0 += 10 + cx.random.below(10) as u64;
    }

    fn fitness(&self, _: &mut Context<Evens>) -> u64 {
        self.0
    }
}

impl Task for Evens {
    type Genome = Number;
    type Answer = u64;

    fn is_contender(&self, member: &Member<Number, u64>, answers: &[u64]) -> bool {
        Some(&member.fitness) > answers.get(1)
    }

    fn judge(&self, member: &Member<Number, u64>, _: &dyn Control) -> Option<u64> {
        Some(member.genome.0).filter(|it| it % 2 == 0)
    }

    fn offer(&self, answers: &mut Vec<u64>, answer: u64) -> bool {
        let place = answers.partition_point(|&other| other > answer);
        let is_placed = place < 2 && !answers.contains(&answer);
        if is_placed {
            answers.insert(place, answer);
            answers.truncate(2);
        }
        is_placed
    }

    fn most_contenders(&self) -> usize {
        20
    }
}

/// Asks to stop after so many questions.
struct StopsAfter(AtomicU32);

impl Control for StopsAfter {
    fn should_stop(&self) -> bool {
        let count_down = |left: u32| left.checked_sub(1);
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, count_down).is_err()
    }

    fn spent(&self, _: u64) -> f64 {
        0.0
    }
}

fn finish(driver: &mut Driver<Evens>, generations: u64) {
    while driver.stop_reason(&Budget::work(generations)).is_none() {
        driver.step(&Budget::work(generations));
    }
}

#[test]
fn a_broken_off_step_shows_its_answers_and_the_resumed_search_ends_as_an_unbroken_one() {
    for islands in [1, 2] {
        let settings =
            Settings::default().with_population(20).with_islands(islands).with_migration(1, 3);
        let [mut unbroken, mut broken] =
            [(); 2].map(|()| Driver::new(Evens, settings, None).unwrap());
        finish(&mut unbroken, 9);
        finish(&mut broken, 3);
        let settled = broken.settled().to_vec();
        assert!(broken.step(&StopsAfter(15.into())));
        assert_eq!((broken.generations(), broken.settled()), (3, &settled[..]));
        let unsettled: Vec<u64> = broken.unsettled().copied().collect();
        assert!(unsettled[0] > settled[0]);

        let resumed = Driver::new(Evens, settings, Some(broken.evolution().state().clone()));
        let mut resumed = resumed.unwrap().with_answers(settled, unsettled);
        assert_eq!(resumed.answers(), broken.answers());
        finish(&mut resumed, 9);
        assert_eq!(resumed.answers(), unbroken.answers());
        assert!(resumed.answers().iter().all(|it| it % 2 == 0) && resumed.answers().len() == 2);
    }
}

#[test]
fn the_best_valid_member_is_none_while_all_are_invalid() {
    let problem = Objective::new(encodings::BitStrings::new(8), |_| None::<u32>);
    let mut evolution = problem.evolution(Settings::default()).unwrap();
    evolution.run(&problem, &Budget::work(2));
    assert!(evolution.best().is_some() && evolution.best_valid().is_none());
}

/// A walk along a line, whose cost is the distance from 40.
#[derive(Default)]
struct Line {
    at: i64,
    temperatures: Vec<f64>,
}

impl Landscape for Line {
    fn attempt(&mut self, temperature: Temperature, random: &mut Random) -> u64 {
        self.temperatures.push(temperature.0);
        let next = self.at + random.below(3) as i64 - 1;
        if (next - 40).abs() as f64 - self.cost() < temperature.allowance(random) {
            self.at = next;
        }
        1
    }
}

impl Measured for Line {
    type Solution = i64;

    fn cost(&self) -> f64 {
        (self.at - 40).abs() as f64
    }

    fn solution(&self) -> i64 {
        self.at
    }
}

struct Reported(Budget, Mutex<Vec<Progress>>);

impl Control for Reported {
    fn should_stop(&self) -> bool {
        self.0.should_stop()
    }

    fn spent(&self, work: u64) -> f64 {
        self.0.spent(work)
    }

    fn report(&self, progress: Progress) {
        self.1.lock().unwrap().push(progress);
    }
}

#[test]
fn the_paced_annealer_keeps_to_its_work_ends_cold_and_keeps_its_best() {
    for work in [10, 3000, 100_000] {
        let (mut line, control) = (Line::default(), Reported(Budget::work(work), Mutex::default()));
        let end =
            PacedAnnealer::new(9.0, 1.0).unwrap().run(&mut line, &mut Random::new(1), &control);
        assert_eq!((line.temperatures.len() as u64, end.reason), (work, StopReason::Work));
        assert!(line.temperatures[0] == 9.0 && line.temperatures.last() < Some(&1.3));
        assert_eq!(end.best == 40, work > 10);
        let last = *control.1.lock().unwrap().last().unwrap();
        assert_eq!((last.work, last.best), (work, end.cost));
    }
}

#[test]
fn the_paced_annealer_cools_under_a_budget_with_no_end_and_refuses_bad_temperatures() {
    let mut line = Line::default();
    let annealer = PacedAnnealer::new(9.0, 0.1).unwrap();
    let end = annealer.run(&mut line, &mut Random::new(1), &StopsAfter(200.into()));
    assert_eq!((end.cost, end.reason), (0.0, StopReason::Interrupted));
    assert!(line.temperatures.iter().any(|&it| it < 0.11));
    for (hot, cold) in [(1.0, 0.0), (-1.0, -2.0), (1.0, 2.0), (f64::NAN, 1.0)] {
        assert!(PacedAnnealer::new(hot, cold).is_err());
    }
}

#[test]
fn an_annealer_of_great_effort_soon_hears_a_stop() {
    let mut line = Line::default();
    Annealer::new(2.0, 1.0, u64::MAX).run(&mut line, &mut Random::new(1), &StopsAfter(1.into()));
    assert_eq!(line.temperatures.len(), 64);
}
