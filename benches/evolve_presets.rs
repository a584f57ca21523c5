//! How good the answers of `evolve`'s presets are, beside those of its defaults, on one thread and over several seeds.
//!
//!     cargo bench --bench evolve-presets [-- PROBLEM...]
//!
//! Permutations get one CPU second, and reals 100,000 evaluations. kroA100 and nug30 need the reference sets.

#[expect(dead_code, reason = "only the clock is needed")]
mod cpu;
mod reference;

use std::f64::consts::TAU;

use gridsmith_evolve::encodings::{Encoding, Permutations, Reals};
use gridsmith_evolve::{Evolution, Fitness, Genome, Objective, Settings};
use gridsmith_run::{Budget, Control, Random};

const SEEDS: u64 = 9;
const EVALUATIONS: usize = 100_000;
const DIMENSIONS: usize = 30;

/// One CPU second, from its `start`.
struct CpuSecond {
    start: f64,
}

impl Control for CpuSecond {
    fn should_stop(&self) -> bool {
        self.spent(0) >= 1.0
    }

    fn spent(&self, _: u64) -> f64 {
        (cpu::seconds() - self.start).min(1.0)
    }
}

fn least_cost<P: Sync, G: Genome<P>>(problem: &P, settings: Settings, budget: &dyn Control) -> f64 {
    let mut evolution = Evolution::<P, G>::new(settings).unwrap();
    evolution.run(problem, budget);
    evolution.best().map_or(f64::INFINITY, |best| best.fitness.score())
}

/// The time includes making the problem.
fn in_a_second<P: Sync>(problem: impl Fn() -> P, settings: Settings) -> f64
where
    Vec<usize>: Genome<P>,
{
    let second = CpuSecond { start: cpu::seconds() };
    least_cost::<P, Vec<usize>>(&problem(), settings, &second)
}

/// Prints the best, the median and the worst of the seeds.
fn row(problem: &str, method: &str, unit: &str, error: impl Fn(u64) -> f64) {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    if wanted.is_empty() || wanted.iter().any(|it| format!("{problem} {method}").contains(it)) {
        let mut errors = Vec::from_iter((1..=SEEDS).map(error));
        errors.sort_by(f64::total_cmp);
        let [best, median, worst] = [0, errors.len() / 2, errors.len() - 1].map(|at| match unit {
            "" => format!("{:.1e}", errors[at]),
            _ => format!("{:.2}{unit}", errors[at]),
        });
        println!("{problem:20}{method:14}{best:>10}{median:>10}{worst:>10}");
    }
}

/// Distances are rounded, as TSPLIB's are.
fn tour(name: &str, towns: &[[f64; 2]], optimum: f64) {
    let count = towns.len();
    let from = |a: &[f64; 2]| {
        Vec::from_iter(towns.iter().map(|b| (a[0] - b[0]).hypot(a[1] - b[1]).round()))
    };
    let table = Vec::from_iter(towns.iter().map(from));
    let distance = |a: usize, b: usize| table[a][b];
    let length = |tour: &[usize]| {
        (0..count).map(|at| distance(tour[at], tour[(at + 1) % count])).sum::<f64>()
    };
    let change = |tour: &[usize], first: usize, last: usize| {
        let before = tour[first.checked_sub(1).unwrap_or(count - 1)];
        let after = *tour.get(last + 1).unwrap_or(&tour[0]);
        let removed = distance(before, tour[first]) + distance(tour[last], after);
        let added = distance(before, tour[last]) + distance(tour[first], after);
        if last - first + 1 == count { 0.0 } else { added - removed }
    };
    let compare = |method, cost: &dyn Fn(u64) -> f64| {
        row(name, method, "%", |seed| 100.0 * (cost(seed) / optimum - 1.0));
    };
    let (orders, memetic) = (Permutations::new(count), Settings::memetic());
    compare("tour", &|seed| {
        in_a_second(|| Objective::tour(count, distance).unwrap(), memetic.with_seed(seed))
    });
    compare("2-opt", &|seed| {
        let problem = || Objective::minimising(orders.with_two_opt(change), length);
        in_a_second(problem, memetic.with_seed(seed))
    });
    compare("defaults", &|seed| {
        in_a_second(|| Objective::minimising(orders, length), Settings::default().with_seed(seed))
    });
}

/// A quadratic assignment problem, in QAPLIB's format, with symmetric tables whose diagonals are 0.
fn assignment(name: &str, text: &str, optimum: f64) {
    let numbers = Vec::from_iter(text.split_whitespace().map(|it| it.parse::<i32>().unwrap()));
    let size = numbers[0] as usize;
    let rows = Vec::from_iter(numbers[1..].chunks(size));
    let (distances, flows) = rows.split_at(size);
    let cost = |at: &[usize]| {
        let row = |a: usize| (0..size).map(move |b| distances[a][b] * flows[at[a]][at[b]]);
        (0..size).flat_map(row).sum::<i32>()
    };
    let change = |at: &[usize], a: usize, b: usize| {
        let (flows_a, flows_b) = (flows[at[a]], flows[at[b]]);
        let others = (0..size).filter(|&other| other != a && other != b);
        let term =
            |c: usize| (distances[a][c] - distances[b][c]) * (flows_b[at[c]] - flows_a[at[c]]);
        f64::from(2 * others.map(term).sum::<i32>())
    };
    let (orders, error) = (Permutations::new(size), |cost: f64| 100.0 * (cost / optimum - 1.0));
    row(name, "swaps", "%", |seed| {
        let problem = || Objective::minimising(orders.with_swap_search(change), cost);
        error(in_a_second(problem, Settings::memetic().with_seed(seed)))
    });
    row(name, "defaults", "%", |seed| {
        let problem = || Objective::minimising(orders, cost);
        error(in_a_second(problem, Settings::default().with_seed(seed)))
    });
}

/// The least value of `function` is 0. Each seed shifts it elsewhere.
fn reals(name: &str, bound: f64, function: impl Fn(&[f64; DIMENSIONS]) -> f64 + Sync) {
    let ranges = || vec![-bound..=bound; DIMENSIONS];
    for (method, encoding, settings) in [
        ("differential", Reals::differential(ranges()).unwrap(), Settings::differential()),
        ("defaults", Reals::new(ranges()).unwrap(), Settings::default()),
    ] {
        row(name, method, "", |seed| {
            let shift = encoding.random(&mut Random::new(!seed));
            let shifted = |x: &[f64]| function(&std::array::from_fn(|i| x[i] - 0.6 * shift[i]));
            let budget = Budget::work((EVALUATIONS / settings.population) as u64);
            let problem = Objective::minimising(encoding.clone(), shifted);
            least_cost::<_, Vec<f64>>(&problem, settings.with_seed(seed), &budget)
        });
    }
}

/// Its condition number is a million.
fn ellipsoid(x: &[f64; DIMENSIONS]) -> f64 {
    let ratio = 1e6_f64.powf(1.0 / (DIMENSIONS - 1) as f64);
    x.iter().fold(0.0, |sum, x| ratio * sum + x * x)
}

fn functions() {
    reals("rastrigin", 5.12, |x| x.iter().map(|x| x * x + 10.0 * (1.0 - (TAU * x).cos())).sum());
    reals("ackley", 32.0, |x| {
        let mean = |term: fn(&f64) -> f64| x.iter().map(term).sum::<f64>() / DIMENSIONS as f64;
        let bowl = 20.0 - 20.0 * (-0.2 * mean(|x| x * x).sqrt()).exp();
        bowl + (1_f64.exp() - mean(|x| (TAU * x).cos()).exp())
    });
    reals("griewank", 600.0, |x| {
        let waves = (1..).zip(x).map(|(i, x)| (x / f64::from(i).sqrt()).cos());
        x.iter().map(|x| x * x / 4000.0).sum::<f64>() + (1.0 - waves.product::<f64>())
    });
    reals("rosenbrock", 5.0, |x| {
        let term = |a: f64, b: f64| 100.0 * (b + 1.0 - (a + 1.0).powi(2)).powi(2) + a * a;
        x.windows(2).map(|pair| term(pair[0], pair[1])).sum()
    });
    reals("ellipsoid", 5.0, ellipsoid);
    let random = &mut Random::new(1);
    let turns = Vec::from_iter((0..20 * DIMENSIONS).map(|step| {
        let other = (step + 1 + random.below(DIMENSIONS - 1)) % DIMENSIONS;
        (step % DIMENSIONS, other, (TAU * random.unit()).sin_cos())
    }));
    reals("rotated-ellipsoid", 5.0, |&(mut x)| {
        for &(a, b, (sin, cos)) in &turns {
            (x[a], x[b]) = (cos * x[a] - sin * x[b], sin * x[a] + cos * x[b]);
        }
        ellipsoid(&x)
    });
}

fn permutations() {
    if let Some(text) = reference::read("engines/kroA100.tsp") {
        let town = |line: &str| match *Vec::from_iter(line.split_whitespace().map(str::parse)) {
            [Ok(_), Ok(x), Ok(y)] => Some([x, y]),
            _ => None,
        };
        tour("kroA100", &Vec::from_iter(text.lines().filter_map(town)), 21_282.0);
    }
    // A lattice with an even side has a round trip of unit steps.
    let lattice = (0..1024).map(|town| [town % 32, town / 32].map(|it| 1000.0 * f64::from(it)));
    tour("lattice-1024", &Vec::from_iter(lattice), 1_024_000.0);
    if let Some(text) = reference::read("engines/nug30.txt") {
        assignment("nug30", &text, 6124.0);
    }
}

fn main() {
    println!("error over {SEEDS} seeds                     best    median     worst");
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| {
        permutations();
        functions();
    });
}
