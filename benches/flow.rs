//! `flow-small` and `flow-large`: maximum flow on 10×10 and 64×64 grids, beside petgraph.
//!
//! Each solver starts from a list of edges, builds its own graph, allocates its own work space, and
//! finds the value and every edge's flow. Gridsmith finds a minimum cut as well.

mod flow_networks;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use flow_networks::{GridNetwork, Kind};
use gridsmith_flow::MaxFlowProblem;
use petgraph::Graph;
use petgraph::algo::{dinics, ford_fulkerson};

/// A name, and a function that gives a network's value.
type Solver = (&'static str, fn(&GridNetwork) -> u64);

const GRIDSMITH: Solver = ("gridsmith", |network| {
    let edges = network.edges.iter().map(|&(from, to, most)| (from as _, to as _, most.into()));
    let problem = MaxFlowProblem::new(network.nodes(), network.source as _, network.sink as _);
    black_box(problem.with_edges(edges).solve().unwrap()).value() as u64
});

const DINICS: Solver = ("petgraph-dinics", |network| {
    black_box(dinics(&graph(network), network.source.into(), network.sink.into())).0.into()
});

const FORD_FULKERSON: Solver = ("petgraph-ford-fulkerson", |network| {
    black_box(ford_fulkerson(&graph(network), network.source.into(), network.sink.into())).0.into()
});

fn graph(network: &GridNetwork) -> Graph<(), u32> {
    let mut graph = Graph::with_capacity(network.nodes(), network.edges.len());
    for _ in 0..network.nodes() {
        graph.add_node(());
    }
    for &(from, to, capacity) in &network.edges {
        graph.add_edge(from.into(), to.into(), capacity);
    }
    graph
}

/// As many of each kind as `seeds`. One network solved again and again would train the branch predictor.
fn networks(width: u32, seeds: u64) -> Vec<GridNetwork> {
    let of_kind = |kind| (0..seeds).map(move |seed| GridNetwork::new(kind, width, seed));
    [Kind::Scatter, Kind::Across].into_iter().flat_map(of_kind).collect()
}

/// Other programs give these sums for the same seeds, so the networks are the same as theirs.
fn check_networks() {
    for (width, seeds, sums) in [(10, 1000, [1_638_300, 313_677]), (256, 3, [3_720_455, 24_199])] {
        for (networks, sum) in networks(width, seeds).chunks(seeds as usize).zip(sums) {
            assert_eq!(networks.iter().map(GRIDSMITH.1).sum::<u64>(), sum);
        }
    }
}

fn compare(criterion: &mut Criterion, name: &str, networks: &[GridNetwork], solvers: &[Solver]) {
    let values: Vec<_> = networks.iter().map(GRIDSMITH.1).collect();
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(networks.len() as u64));
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for &(name, solve) in solvers {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for (network, &value) in networks.iter().zip(&values) {
                    assert_eq!(solve(black_box(network)), value);
                }
            });
        });
    }
    group.finish();
}

fn main() {
    check_networks();
    let mut criterion = Criterion::default().configure_from_args();
    let solvers = [GRIDSMITH, DINICS, FORD_FULKERSON];
    compare(&mut criterion, "flow-small", &networks(10, 1000), &solvers);
    compare(&mut criterion, "flow-large", &networks(64, 4), &solvers);
    criterion.final_summary();
}
