//! `flow-feasibility` and `flow-feasibility-free`: can a 15×15 heat network carry all that its generators make?
//!
//! Generators are fixed supplies that split evenly among their neighbours, pipes pass heat on, and boilers absorb
//! it. In the second group some pipes split evenly too, so their rates are free and a verdict may be undecided.
//! Each solver starts from the tiles and builds its own problem. Gridsmith keeps its memory, as a search would.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use gridsmith_flow::{Network, Node, Scratch, Verdict};
use gridsmith_run::Random;
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use petgraph::Graph;
use petgraph::algo::dinics;

const WIDTH: usize = 15;
const PLANTS: u64 = 200;

struct Plant {
    /// Each tile, and whether it splits evenly.
    nodes: Vec<(Node, bool)>,
    edges: Vec<(usize, usize, u64)>,
}

impl Plant {
    /// The supplies are such that many plants are feasible, and many are not.
    fn new(share_of_even_pipes: f64, random: &mut Random) -> Self {
        let mut tile = |tile: usize| match random.below(10) {
            // No two generators are neighbours.
            0..2 if tile.is_multiple_of(2) => (Node::Fixed(25 + random.below(52) as u64), true),
            2..4 => (Node::Sink(10 + random.below(50) as u64), false),
            _ => (Node::Transit, random.chance(share_of_even_pipes)),
        };
        let (nodes, mut edges) = (Vec::from_iter((0..WIDTH * WIDTH).map(&mut tile)), Vec::new());
        let across = (0..nodes.len()).filter(|it| it % WIDTH > 0).map(|it| (it - 1, it));
        for (a, b) in across.chain((WIDTH..nodes.len()).map(|it| (it - WIDTH, it))) {
            let capacity = 30 + random.below(40) as u64;
            let ways = [(a, b, capacity), (b, a, capacity)].into_iter();
            edges.extend(ways.filter(|edge| !matches!(nodes[edge.1].0, Node::Fixed(_))));
        }
        Self { nodes, edges }
    }
}

fn gridsmith(plant: &Plant, network: &mut Network, scratch: &mut Scratch) -> Verdict {
    network.clear();
    let ids = Vec::from_iter(plant.nodes.iter().map(|&(node, is_even)| match is_even {
        true => network.add_broadcast_node(node),
        false => network.add_node(node),
    }));
    for &(from, to, capacity) in &plant.edges {
        network.add_edge(ids[from], ids[to], Some(capacity));
    }
    network.feasibility(scratch).unwrap()
}

/// The reduction to a maximum flow that one would write for generators alone, in twelfths so that shares are whole.
fn by_dinics(plant: &Plant) -> bool {
    let (mut graph, mut degrees) = (Graph::<(), u64>::new(), vec![0; plant.nodes.len()]);
    let ids = Vec::from_iter(plant.nodes.iter().map(|_| graph.add_node(())));
    let (source, sink, mut supply) = (graph.add_node(()), graph.add_node(()), 0);
    plant.edges.iter().for_each(|edge| degrees[edge.0] += 1);
    for &(from, to, capacity) in &plant.edges {
        if let Node::Fixed(amount) = plant.nodes[from].0 {
            let share = 12 * amount / degrees[from];
            graph.add_edge(source, ids[to], share.min(12 * capacity));
            supply += share;
        } else {
            graph.add_edge(ids[from], ids[to], 12 * capacity);
        }
    }
    for (&id, &(node, _)) in ids.iter().zip(&plant.nodes) {
        if let Node::Sink(amount) = node {
            graph.add_edge(id, sink, 12 * amount);
        }
    }
    dinics(&graph, source, sink).0 == supply
}

/// A variable for each edge, but one for all those of a node that splits evenly, and a row for each node.
fn by_linear_program(plant: &Plant) -> bool {
    let mut program = Problem::new(OptimizationDirection::Maximize);
    let mut outflows = vec![std::collections::BTreeMap::new(); plant.nodes.len()];
    let mut rates = vec![None; plant.nodes.len()];
    for &(from, to, capacity) in &plant.edges {
        let flow = rates[from].unwrap_or_else(|| {
            let shared = plant.edges.iter().filter(|it| plant.nodes[from].1 && it.0 == from);
            program.add_var(0.0, (0.0, shared.fold(capacity, |most, it| most.min(it.2)) as f64))
        });
        rates[from] = plant.nodes[from].1.then_some(flow);
        *outflows[from].entry(flow).or_insert(0.0) += 1.0;
        *outflows[to].entry(flow).or_insert(0.0) -= 1.0;
    }
    for (mut outflow, &(node, _)) in outflows.into_iter().zip(&plant.nodes) {
        if let Node::Sink(amount) = node {
            outflow.insert(program.add_var(0.0, (0.0, amount as f64)), 1.0);
        }
        let supply = if let Node::Fixed(amount) = node { amount as f64 } else { 0.0 };
        program.add_constraint(outflow, ComparisonOp::Eq, supply);
    }
    program.solve().is_ok()
}

type Baseline = (&'static str, fn(&Plant) -> bool);

fn compare(criterion: &mut Criterion, name: &str, share_of_even_pipes: f64, others: &[Baseline]) {
    let plant = |seed| Plant::new(share_of_even_pipes, &mut Random::new(seed));
    let plants = Vec::from_iter((0..PLANTS).map(plant));
    let (mut network, mut scratch) = (Network::new(), Scratch::new());
    let mut decide = |plant: &Plant| gridsmith(black_box(plant), &mut network, &mut scratch);
    let verdicts = Vec::from_iter(plants.iter().map(&mut decide));
    let count = |verdict| verdicts.iter().filter(|&&it| it == verdict).count();
    let counts = [Verdict::Feasible, Verdict::Infeasible, Verdict::Undecided].map(count);
    println!("{name}: feasible, infeasible and undecided are {counts:?}");

    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(PLANTS));
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("gridsmith", |bencher| {
        bencher.iter(|| assert!(plants.iter().map(&mut decide).eq(verdicts.iter().copied())));
    });
    for &(name, is_feasible) in others {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for (plant, &verdict) in plants.iter().zip(&verdicts) {
                    let is_feasible = is_feasible(black_box(plant));
                    assert_ne!(
                        verdict,
                        [Verdict::Feasible, Verdict::Infeasible][is_feasible as usize]
                    );
                }
            });
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let microlp: Baseline = ("microlp", by_linear_program);
    compare(&mut criterion, "flow-feasibility", 0.0, &[("petgraph-dinics", by_dinics), microlp]);
    compare(&mut criterion, "flow-feasibility-free", 0.05, &[microlp]);
    criterion.final_summary();
}
