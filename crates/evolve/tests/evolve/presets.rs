//! The ready-made searches, on problems whose optima are known.

use gridsmith_evolve::encodings::{Encoding, Permutations, Reals};
use gridsmith_evolve::run::{Budget, Random};
use gridsmith_evolve::{Evolution, Fitness, Genome, Minimise, Objective, Settings};

fn best<P: Sync, G: Genome<P>>(problem: &P, settings: Settings, generations: u64) -> (G, f64) {
    let mut evolution = Evolution::<P, G>::new(settings).unwrap();
    evolution.run(problem, &Budget::work(generations));
    let best = evolution.best().unwrap();
    (best.genome.clone(), best.fitness.score())
}

/// Symmetric, with ties and zeros, and no triangle inequality.
fn random_table(towns: usize, random: &mut Random) -> Vec<Vec<f64>> {
    let half = Vec::from_iter((0..towns * towns).map(|_| random.below(20) as f64));
    let row = |a: usize| Vec::from_iter((0..towns).map(|b| half[a.min(b) * towns + a.max(b)]));
    (0..towns).map(row).collect()
}

fn length(table: &[Vec<f64>], tour: &[usize]) -> f64 {
    (0..tour.len()).map(|at| table[tour[at]][tour[(at + 1) % tour.len()]]).sum()
}

fn least_by_brute_force(genes: &mut [usize], fixed: usize, cost: &dyn Fn(&[usize]) -> f64) -> f64 {
    (fixed..genes.len()).fold(cost(genes), |least, next| {
        genes.swap(fixed, next);
        let below = least_by_brute_force(genes, fixed + 1, cost);
        genes.swap(fixed, next);
        least.min(below)
    })
}

/// The change in `cost` that a move makes, found the slow way.
fn change_by(
    make_move: fn(&mut [usize], usize, usize),
    cost: impl Fn(&[usize]) -> f64,
) -> impl Fn(&[usize], usize, usize) -> f64 {
    move |genes, first, last| {
        let mut moved = genes.to_vec();
        make_move(&mut moved, first, last);
        cost(&moved) - cost(genes)
    }
}

#[test]
fn small_permutations_reach_the_optimum_of_brute_force() {
    let random = &mut Random::new(1);
    for towns in (0..8).cycle().take(32) {
        let table = random_table(towns, random);
        let cost = |tour: &[usize]| length(&table, tour);
        let least = least_by_brute_force(&mut Vec::from_iter(0..towns), 0, &cost);
        let (orders, settings) = (Permutations::new(towns), Settings::memetic());
        let two_opt = orders.with_two_opt(change_by(|it, a, b| it[a..=b].reverse(), cost));
        let swaps = orders.with_swap_search(change_by(<[usize]>::swap, cost));
        let answers: [(Vec<usize>, f64); 3] = [
            best(&Objective::tour(towns, |a, b| table[a][b]).unwrap(), settings, 3),
            best(&Objective::minimising(two_opt, cost), settings, 3),
            best(&Objective::minimising(swaps, cost), settings, 3),
        ];
        for (mut tour, found) in answers {
            assert_eq!((found, cost(&tour)), (least, least));
            tour.sort_unstable();
            assert!(tour.into_iter().eq(0..towns));
        }
    }
}

/// A wrong gain, or a kick wrongly undone, would let a tour grow.
#[test]
fn a_tour_is_never_made_longer() {
    let random = &mut Random::new(2);
    for towns in 4..60 {
        let table = random_table(towns, random);
        let problem = Objective::tour(towns, |a, b| table[a][b]).unwrap();
        let mut tour = Permutations::new(towns).random(random);
        for seed in 0..5 {
            let settings = Settings::memetic().with_population(1).with_seed(seed);
            let mut evolution =
                problem.evolution(settings).unwrap().with_founders([tour.clone()]).unwrap();
            evolution.run(&problem, &Budget::work(1));
            let before = std::mem::replace(&mut tour, evolution.best().unwrap().genome.clone());
            assert!(length(&table, &tour) <= length(&table, &before));
        }
    }
}

#[test]
fn a_lattice_is_toured_in_unit_steps_on_any_number_of_threads() {
    let distance = |a: usize, b: usize| {
        ((a % 14).abs_diff(b % 14) as f64).hypot((a / 14).abs_diff(b / 14) as f64)
    };
    let problem = Objective::tour(14 * 14, distance).unwrap();
    let [one, three]: [(Vec<usize>, f64); 2] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| best(&problem, Settings::memetic(), 4))
    });
    assert_eq!((one.1, &one), (196.0, &three));
}

#[test]
fn bad_distances_are_refused() {
    let error =
        |distance: fn(usize, usize) -> f64| Objective::tour(5, distance).err().unwrap().to_string();
    assert_eq!(error(|_, _| f64::NAN), "a distance is NaN, but must be finite");
    assert_eq!(
        error(|a, _| a as f64),
        "a distance back is 1, but must be the same as the distance there"
    );
}

#[test]
fn negative_distances_and_rounding_do_not_trap_a_descent() {
    let problem = Objective::tour(40, |a, b| 0.1 * (a + b) as f64 - 3.9).unwrap();
    let (_, length): (Vec<usize>, _) = best(&problem, Settings::memetic(), 3);
    assert!(length.abs() < 1e-9);
}

#[test]
fn a_descent_ends_whatever_the_changes_and_a_repair_has_the_last_word() {
    let always_better = Permutations::new(6).with_swap_search(|_, _, _| -1.0);
    let problem = Objective::of_slice(always_better, |genes| genes[0]).with_repair(|genes, _| {
        let place = genes.iter().position(|&gene| gene == 2).unwrap();
        genes.swap(0, place);
    });
    let mut evolution = problem.evolution(Settings::memetic()).unwrap();
    for _ in 0..3 {
        assert!(evolution.step(&problem, &Budget::unlimited(), |it| assert_eq!(it.fitness, 2)));
    }
}

#[test]
fn differential_evolution_finds_a_shifted_pit_a_curved_valley_and_a_corner() {
    let pits = |x: &[f64]| {
        let gaps = (0..).zip(x).map(|(i, x)| x - 0.37 * f64::from(i - 4));
        gaps.map(|x| x * x + 10.0 - 10.0 * (std::f64::consts::TAU * x).cos()).sum()
    };
    let valley = |x: &[f64]| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2);
    let corner = |x: &[f64]| x.iter().map(|x| 5.0 - x).sum();
    for (genes, cost) in [(10, pits as fn(&[f64]) -> f64), (2, valley), (4, corner), (0, corner)] {
        let problem =
            Objective::minimising(Reals::differential(vec![-5.0..=5.0; genes]).unwrap(), cost);
        for seed in 0..3 {
            let (_, found): (Vec<f64>, _) =
                best(&problem, Settings::differential().with_seed(seed), 600);
            assert!((0.0..1e-6).contains(&found), "{genes} genes: {found}");
        }
    }
}

#[test]
fn a_scratch_changes_no_answer() {
    let (orders, settings) = (Permutations::new(12), Settings::default());
    let cost = |genes: &[usize]| genes.windows(2).map(|it| it[0] * it[1]).sum::<usize>();
    let with_scratch = Objective::with_scratch(orders, Vec::new, |genes, copy| {
        genes.clone_into(copy);
        Minimise(cost(copy))
    });
    let plain: (Vec<usize>, _) = best(&Objective::minimising(orders, cost), settings, 20);
    assert_eq!(best(&with_scratch, settings, 20), plain);
}
