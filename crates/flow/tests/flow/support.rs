//! Short ways to write networks and property tests.

use gridsmith_flow::{Network, Node};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

pub type Edge = (usize, usize, Option<u64>);

pub fn network(nodes: &[Node], edges: &[Edge], broadcast: &[usize]) -> Network {
    let mut network = Network::new();
    let ids: Vec<_> = (nodes.iter().enumerate())
        .map(|(index, &node)| match broadcast.contains(&index) {
            true => network.add_broadcast_node(node),
            false => network.add_node(node),
        })
        .collect();
    for &(from, to, capacity) in edges {
        network.add_edge(ids[from], ids[to], capacity);
    }
    network
}

/// One unit, of which half goes to the sink at each of `steps` broadcast nodes.
pub fn halving(steps: usize) -> Network {
    let nodes =
        [vec![Node::Fixed(1)], vec![Node::Transit; steps - 1], vec![Node::Sink(1)]].concat();
    let edges: Vec<_> = (0..steps).flat_map(|i| [(i, i + 1, None), (i, steps, None)]).collect();
    network(&nodes, &edges, &Vec::from_iter(0..steps))
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
