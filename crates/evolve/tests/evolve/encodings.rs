//! Each ready-made genome solves a textbook problem with each of its operators, and stays within its set.

use gridsmith_evolve::encodings::*;
use gridsmith_evolve::run::{Budget, Random, StopReason};
use gridsmith_evolve::{Evolution, Fitness, Minimise, Objective, Replacement, Settings, operators};

#[track_caller]
fn assert_reaches<E: Encoding, T: Fitness>(
    encoding: E,
    target: T,
    fitness: impl Fn(&E::Genome) -> T + Sync,
) {
    let problem = Objective::new(encoding, fitness);
    for settings in [
        Settings::default().with_duplicates_skipped(),
        Settings::default().with_replacement(Replacement::NearerParent),
    ] {
        let mut evolution = problem.evolution(settings).unwrap().with_target(target.clone());
        assert_eq!(evolution.run(&problem, &Budget::work(1500)), StopReason::Target);
    }
}

#[test]
fn bits_reach_all_ones() {
    for crossover in [Crossover::Uniform, Crossover::Points(3)] {
        let strings = BitStrings::new(130).with_crossover(crossover);
        assert_reaches(strings, 130, Bits::count_ones);
        assert_reaches(strings.with_mutation_rate(0.01).unwrap(), 130, Bits::count_ones);
    }
}

#[test]
fn packed_bits_agree_with_a_list_of_bools() {
    let random = &mut Random::new(1);
    for (length, cuts) in (0..200).zip((0..5).cycle()) {
        let strings = BitStrings::new(length).with_crossover(Crossover::Points(cuts));
        let (mut bits, mate) = (strings.random(random), strings.random(random));
        let (mut plain, plain_mate) = (Vec::from_iter(bits.iter()), Vec::from_iter(mate.iter()));
        operators::multi_point(&mut plain, &plain_mate, cuts, &mut random.clone());
        strings.cross(&mut bits, &mate, random);
        operators::one_gene(&mut plain, &mut random.clone(), |_, bit, _| !bit);
        strings.mutate(&mut bits, random);
        bits.set(length, true);
        assert_eq!(bits, Bits::from_iter(plain.clone()));
        assert!(bits.ones().eq((0..length).filter(|&index| plain[index])));
        let differing = plain.iter().zip(&plain_mate).filter(|(a, b)| a != b).count();
        assert_eq!(strings.distance(&bits, &mate), differing as u64);
    }
}

#[test]
fn integers_find_a_list_within_their_ranges() {
    let wanted = [3, -20, 7, 0, 15];
    let ranges = [0..=9, -20..=20, 7..=7, -5..=5, 10..=99];
    let miss = |genes: &Vec<i64>| {
        assert!(genes.iter().zip(&ranges).all(|(gene, range)| range.contains(gene)));
        Minimise(genes.iter().zip(wanted).map(|(gene, it)| gene.abs_diff(it)).sum::<u64>())
    };
    let integers = Integers::new(ranges.clone()).unwrap();
    assert_reaches(integers.clone().with_step(2), Minimise(0), miss);
    assert_reaches(integers.with_crossover(Crossover::Points(1)), Minimise(0), miss);

    let (widest, random) = (Integers::new([i64::MIN..=i64::MAX]).unwrap(), &mut Random::new(1));
    for (start, step) in [(i64::MIN, 1), (i64::MAX, 1), (0, u64::MAX)] {
        let mut genes = vec![start];
        widest.clone().with_step(step).mutate(&mut genes, random);
        assert!((1..=step).contains(&genes[0].abs_diff(start)));
    }
}

#[test]
fn reals_find_the_bottom_of_a_bowl() {
    let height = |genes: &Vec<f64>| {
        assert!(genes.iter().all(|gene| (-5.0..=5.0).contains(gene)));
        Minimise(genes.iter().map(|gene| (gene - 1.0).powi(2)).sum::<f64>())
    };
    let reals = Reals::new(vec![-5.0..=5.0; 4]).unwrap();
    assert_reaches(reals.clone(), Minimise(1e-4), height);
    for crossover in [RealCrossover::Blend(0.5), RealCrossover::Uniform] {
        let reals = reals.clone().with_crossover(crossover).unwrap();
        let reals = reals.with_mutation(RealMutation::Gaussian(0.01)).unwrap();
        assert_reaches(reals, Minimise(1e-4), height);
    }
}

#[test]
fn permutations_find_the_tour_of_a_ring() {
    let length = |tour: &Vec<usize>| {
        let steps = (0..12).map(|at| tour[at].abs_diff(tour[(at + 1) % 12]));
        Minimise(steps.map(|step| step.min(12 - step)).sum::<usize>())
    };
    let tours = Permutations::new(12);
    assert_reaches(tours, Minimise(12), length);
    assert_reaches(tours.with_mutation(PermutationMutation::Shift), Minimise(12), length);
    let assignments = tours
        .with_crossover(PermutationCrossover::PartiallyMapped)
        .with_mutation(PermutationMutation::Swap);
    assert_reaches(assignments, 12, |order| (0..12).filter(|&at| order[at] == at).count());
}

#[test]
fn grids_draw_a_picture_around_their_fixed_tiles() {
    let picture = b"xox#oxxo#xoo";
    let grids = Grids::new(4, 3, *b"xo.").unwrap();
    let grids = grids.with_fixed(|x, y| Some(picture[4 * y + x]).filter(|&it| it == b'#'));
    assert_reaches(grids, 12, |tiles| {
        assert!(tiles.iter().zip(picture).all(|(&a, &b)| (a == b'#') == (b == b'#')));
        tiles.iter().zip(picture).filter(|(a, b)| a == b).count()
    });
}

#[test]
fn nonsense_is_refused() {
    assert!(Integers::new([std::ops::RangeInclusive::new(1, 0)]).is_err());
    for (low, high) in [(1.0, 0.0), (0.0, f64::NAN), (0.0, f64::INFINITY), (f64::MIN, f64::MAX)] {
        assert!(Reals::new([low..=high]).is_err());
    }
    assert!(BitStrings::new(1).with_mutation_rate(1.5).is_err());
    assert!(Grids::new(0, 1, [1]).is_err() && Grids::<u8>::new(1, 1, []).is_err());
}

#[test]
fn a_warm_generation_allocates_nothing_for_its_children() {
    let problem = Objective::new(BitStrings::new(256), Bits::count_ones);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let allocations = pool.install(|| {
        let mut evolution: Evolution<_, Bits> =
            Evolution::new(Settings::default().with_population(2000)).unwrap();
        let budget = Budget::work(3);
        evolution.run(&problem, &budget);
        allocation_counter::measure(|| assert!(evolution.step(&problem, &budget, |_| {})))
    });
    // The one is the sort's.
    assert_eq!(allocations.count_total, 1);
}

#[test]
fn founders_are_brought_into_the_set() {
    fn founded<E: Encoding>(encoding: E, founder: E::Genome) -> E::Genome {
        let problem = Objective::new(encoding, |_| 0);
        let mut evolution =
            problem.evolution(Settings::default()).unwrap().with_founders([founder]).unwrap();
        evolution.run(&problem, &Budget::work(1));
        evolution.best().unwrap().genome.clone()
    }
    assert_eq!(founded(BitStrings::new(2), Bits::from_iter([true; 70])).words(), [3]);
    assert_eq!(founded(Integers::new(vec![1..=5; 3]).unwrap(), vec![9, 2]), [5, 2, 1]);
    assert_eq!(founded(Reals::new(vec![0.0..=1.0; 2]).unwrap(), vec![9.0, 0.5, 9.0]), [1.0, 0.5]);
    assert_eq!(founded(Permutations::new(4), vec![2, 2, 9, 1]), [2, 1, 0, 3]);
    let grids = Grids::new(4, 1, *b"ab").unwrap().with_fixed(|x, _| (x == 0).then_some(b'#'));
    assert_eq!(founded(grids, b"bb?".to_vec()), b"#baa");
}
