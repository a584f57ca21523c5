//! `evolve-onemax`: 1,024 bits, a population of 1,000 and one thread, from building the engine to the first
//! string of all ones. Every fitness counts the bits afresh, and no engine searches locally.
//!
//! Each engine has the fastest of the settings that `docs/figures.md` lists as tried.

use criterion::Criterion;

const BITS: usize = 1024;
const POPULATION: usize = 1000;
/// Runs take the seeds in turn.
const SEEDS: u64 = 11;

fn gridsmith(seed: u64) -> usize {
    use gridsmith_evolve::encodings::BitStrings;
    use gridsmith_evolve::run::Budget;
    use gridsmith_evolve::{Objective, Replacement, Selection, Settings};

    let problem = Objective::new(BitStrings::new(BITS), |bits| bits.count_ones());
    let settings = Settings::default()
        .with_seed(seed)
        .with_population(POPULATION)
        .with_selection(Selection::Truncation { size: 30 })
        .with_replacement(Replacement::Generational { elites: 850 });
    let mut evolution = problem.evolution(settings).unwrap().with_target(BITS);
    evolution.run(&problem, &Budget::unlimited());
    evolution.best().unwrap().genome.count_ones()
}

fn radiate(seed: u64) -> usize {
    use radiate::prelude::*;

    let ones = |genotype: &Genotype<BitChromosome>| {
        genotype[0].iter().filter(|gene| *gene.allele()).count()
    };
    random_provider::scoped_seed(seed, || {
        let engine = GeneticEngine::builder()
            .codec(BitCodec::vector(BITS))
            .population_size(POPULATION)
            .offspring_fraction(0.1)
            .offspring_selector(EliteSelector::new())
            .survivor_selector(EliteSelector::new())
            .max_age(usize::MAX)
            .crossover(MultiPointCrossover::new(1.0, 8))
            .mutator(BitFlipMutator::new(1.0 / BITS as f32))
            .raw_fitness_fn(ones)
            .build();
        let last = engine.iter().until_score(BITS as f32).run().unwrap();
        last.value().iter().filter(|&&bit| bit).count()
    })
}

fn genetic_algorithm(seed: u64) -> usize {
    use genetic_algorithm::strategy::evolve::prelude::*;

    #[derive(Clone, Debug)]
    struct Ones;

    impl Fitness for Ones {
        type Genotype = BinaryGenotype;

        fn calculate_for_chromosome(
            &mut self,
            chromosome: &FitnessChromosome<Self>,
            _: &BinaryGenotype,
        ) -> Option<FitnessValue> {
            Some(chromosome.genes.iter().map(|&bit| u16::from(bit)).sum::<u16>() as FitnessValue)
        }
    }

    let genotype = BinaryGenotype::builder().with_genes_size(BITS).with_genes_hashing(false);
    let evolve = Evolve::builder()
        .with_genotype(genotype.build().unwrap())
        .with_select(SelectElite::new(0.5, 0.02))
        .with_crossover(CrossoverMultiPoint::new(0.1, 1.0, 3, true))
        .with_mutate(MutateSingleGene::new(1.0))
        .with_fitness(Ones)
        .with_target_population_size(POPULATION)
        .with_target_fitness_score(BITS as FitnessValue)
        .with_rng_seed_from_u64(seed)
        .call()
        .unwrap();
    evolve.best_genes().unwrap().iter().filter(|&&bit| bit).count()
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("evolve-onemax");
    for (name, solve) in [
        ("gridsmith", gridsmith as fn(u64) -> usize),
        ("radiate", radiate),
        ("genetic_algorithm", genetic_algorithm),
    ] {
        let mut seeds = (0..SEEDS).cycle();
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(seeds.next().map(solve), Some(BITS)));
        });
    }
    group.finish();
    criterion.final_summary();
}
