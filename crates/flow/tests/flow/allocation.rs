//! Warm work space allocates nothing.

use gridsmith_flow::{MaxFlowProblem, Network, Node, Scratch, Verdict};

/// Runs `work` on a large size and a small one to warm up, and then counts on those and others.
fn allocations_when_warm(mut work: impl FnMut(usize)) -> u64 {
    [300, 128].into_iter().for_each(&mut work);
    allocation_counter::measure(|| [10, 300, 128, 200].into_iter().for_each(work)).count_total
}

#[test]
fn max_flow_allocates_nothing() {
    let (mut problem, mut scratch) = (MaxFlowProblem::new(2, 0, 1), Scratch::new());
    let count = allocations_when_warm(|nodes| {
        problem.reset(nodes, 0, nodes - 1);
        for node in 1..nodes {
            problem.add_edge(node - 1, node, if node == 5 { 3 } else { 9 });
        }
        assert_eq!(problem.solve_in(&mut scratch).unwrap().value(), 3);
        assert_eq!(problem.min_cut_in(&mut scratch).unwrap().value(), 3);
    });
    assert_eq!(count, 0);
}

#[test]
fn feasibility_allocates_nothing() {
    let (mut network, mut scratch) = (Network::new(), Scratch::new());
    let count = allocations_when_warm(|nodes| {
        network.clear();
        let (start, mut end) =
            (network.add_broadcast_node(Node::Fixed(7)), network.add_node(Node::Sink(1)));
        network.add_edge(start, end, None);
        network.add_edge(start, end, None);
        for node in 3..=nodes {
            let next = network.add_node(Node::Sink(if node == nodes { 6 } else { 0 }));
            network.add_edge(std::mem::replace(&mut end, next), next, Some(6));
        }
        assert_eq!(network.feasibility(&mut scratch), Ok(Verdict::Feasible));
    });
    assert_eq!(count, 0);
}
