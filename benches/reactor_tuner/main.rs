//! Tunes the numbers of Reactor Idle's search by simultaneous perturbation (Spall, 1992).
//!
//! ```text
//! cargo bench --bench reactor_tuner -- tune TRIALS GENERATIONS [NAME=VALUE]...
//! cargo bench --bench reactor_tuner -- test TRIALS GENERATIONS [NAME=VALUE]...
//! ```
//!
//! Each trial of `tune` draws a scenario, moves all numbers at random one way and the other, and steps towards the way
//! that made more power. It prints the numbers, to be copied into `reactor/tuned.rs`. `test` draws scenarios that `tune`
//! never does, and prints each one's power as a share of its bound.

mod scenarios;

use std::error::Error;

use gridsmith_puzzles::reactor::{GeneticSearch, Method, Options, Scenario, Search, Tuned, bound};
use gridsmith_run::{Budget, Random};

use self::scenarios::{STAGES, drawn};

/// How far a trial moves each number, in its logarithm, and how far it steps for each percent that this gains.
const PROBE: f32 = 0.35;
const STEP: f32 = 0.01;
/// One lucky run counts for no more than this many percent.
const MOST_GAIN: f32 = 5.0;
/// Weights of value are close to the cost of violation, where a little makes a great difference.
const DELICATE: [&str; 4] = ["value_weight", "push_on", "pull_back", "lead"];
/// Short runs for power say nothing about the schedule of long ones, nor about money.
const FIXED: [&str; 13] = [
    "first_epoch",
    "longest_epoch",
    "growth",
    "probing",
    "period",
    "pattern",
    "temperature_warm",
    "spare_sales",
    "office_tile",
    "part_cost",
    "cheapening",
    "multiplier",
    "revert",
];
/// Scenarios are numbered from 0 for `test`, and from here for `tune`.
const FIRST_TUNING_SCENARIO: u64 = 1_000_000;

fn power(
    scenario: &Scenario,
    tuned: Tuned,
    seed: u64,
    generations: u64,
) -> Result<f64, Box<dyn Error>> {
    let mut search =
        Search::tuned(scenario.clone(), Options::new(Method::Tuned, 2).with_seed(seed), tuned)?;
    search.run(&Budget::work(generations));
    Ok(search.best().map_or(0.0, |best| best.power()))
}

/// Multiplies each number by the exponential of `scale` times its entry in `direction`.
fn moved(mut tuned: Tuned, direction: &[f32], scale: f32) -> Tuned {
    for ((name, number), sign) in tuned.numbers_mut().into_iter().zip(direction) {
        let is_among = |names: &[&str]| names.iter().any(|it| name.starts_with(it));
        let size = if is_among(&DELICATE) { 0.2 } else { f32::from(!is_among(&FIXED)) };
        *number *= (scale * size * sign).exp();
    }
    tuned
}

fn tune(mut tuned: Tuned, trials: u64, generations: u64) -> Result<(), Box<dyn Error>> {
    for trial in 1..=trials {
        // Early stages are on small maps, where both ways mostly find the same. So the later of two is taken.
        let mut random = Random::new(trial);
        let stage = random.below(STAGES.len()).max(random.below(STAGES.len()));
        let (scenario, _) = drawn(stage, FIRST_TUNING_SCENARIO + trial);
        let direction: Vec<f32> =
            tuned.numbers_mut().iter().map(|_| [-1.0, 1.0][random.below(2)]).collect();
        let [ahead, behind] = [PROBE, -PROBE]
            .map(|it| power(&scenario, moved(tuned, &direction, it), trial, generations));
        let gain = 100.0 * (ahead? / behind?).ln() as f32;
        if !gain.is_nan() {
            tuned = moved(tuned, &direction, STEP * gain.clamp(-MOST_GAIN, MOST_GAIN));
        }
        if trial % 20 == 0 || trial == trials {
            let numbers =
                tuned.numbers_mut().into_iter().map(|(name, number)| format!("{name}={number:.4}"));
            println!("{trial}: {}", numbers.collect::<Vec<_>>().join(" "));
        }
    }
    Ok(())
}

fn test(tuned: Tuned, trials: u64, generations: u64) -> Result<(), Box<dyn Error>> {
    let mut sum = 0.0;
    for number in 0..trials {
        let (scenario, name) = drawn(number as usize % STAGES.len(), number);
        let share = power(&scenario, tuned, 1, generations)? / bound(&scenario);
        println!("{number:3} {name:30} {:5.1}%", 100.0 * share);
        sum += share.ln();
    }
    println!("geometric mean: {:.1}%", 100.0 * (sum / trials as f64).exp());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let usage = "usage: tune|test TRIALS GENERATIONS [NAME=VALUE]...";
    let [job, trials, generations, settings @ ..] = &arguments[..] else {
        return Err(usage.into());
    };
    let mut tuned = Tuned::default();
    for setting in settings {
        let (name, value) = setting.split_once('=').ok_or(usage)?;
        let found = tuned.numbers_mut().into_iter().find(|it| it.0 == name);
        *found.ok_or(format!("there is no number called {name}"))?.1 = value.parse()?;
    }
    match job.as_str() {
        "tune" => tune(tuned, trials.parse()?, generations.parse()?),
        "test" => test(tuned, trials.parse()?, generations.parse()?),
        _ => Err(usage.into()),
    }
}
