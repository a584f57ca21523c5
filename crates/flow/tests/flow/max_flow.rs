//! Source-to-sink problems.

use gridsmith_flow::{FlowError, MaxFlowProblem, Scratch, Violation};
use petgraph::Graph;
use proptest::prelude::*;

use crate::support::seeded;

fn petgraph_value(problem: &MaxFlowProblem) -> u128 {
    let mut graph = Graph::<(), u128>::new();
    let nodes: Vec<_> = (0..problem.node_count()).map(|_| graph.add_node(())).collect();
    for &(from, to, capacity) in problem.edges() {
        graph.add_edge(nodes[from], nodes[to], capacity.into());
    }
    petgraph::algo::ford_fulkerson(&graph, nodes[problem.source()], nodes[problem.sink()]).0
}

/// Sizes on both sides of 128 nodes, where the algorithm changes, and capacities up to the greatest.
fn problems() -> impl Strategy<Value = MaxFlowProblem> {
    let nodes =
        prop_oneof![4 => 2..12_usize, 1 => 12..126_usize, 1 => 126..131_usize, 1 => 131..200_usize];
    (nodes, 0..4_usize).prop_flat_map(|(nodes, size)| {
        let huge = prop_oneof![0..9_u64, Just(u64::MAX), any::<u64>(), (1_u64 << 60)..(1 << 62)];
        let narrow = prop_oneof![0..1_u64 << 26, 0..1_u64 << 31];
        let capacities = [(0..3_u64).boxed(), (0..100_u64).boxed(), narrow.boxed(), huge.boxed()];
        let capacity = capacities[size].clone();
        let node = prop_oneof![1 => Just(0), 1 => Just(nodes - 1), 20 => 0..nodes];
        let edge = (node.clone(), node, capacity.clone(), prop::option::of(capacity));
        prop::collection::vec(edge, 0..4 * nodes).prop_map(move |edges| {
            let mut problem = MaxFlowProblem::new(nodes, 0, nodes - 1);
            for (from, to, along, against) in edges {
                problem.add_edge(from, to, along);
                against.map(|against| problem.add_edge(to, from, against));
            }
            problem
        })
    })
}

#[test]
fn values_agree_with_petgraph_and_certificates_hold() {
    let scratch = std::cell::RefCell::new(Scratch::new());
    proptest!(seeded(300), |(problem in problems())| {
        let flow = problem.solve().unwrap();
        prop_assert_eq!(flow.value(), petgraph_value(&problem));
        prop_assert_eq!(flow.check(&problem), Ok(()));
        let mut scratch = scratch.borrow_mut();
        prop_assert_eq!(problem.solve_in(&mut scratch), Ok(&flow));
        let cut = problem.min_cut_in(&mut scratch).unwrap();
        prop_assert_eq!((cut.value(), cut.source_side()), (flow.value(), flow.source_side()));
        prop_assert!(cut.cut_edges(&problem).eq(flow.cut_edges(&problem)));
    });
}

#[test]
fn a_value_may_pass_64_bits() {
    let edges = [(0, 1, u64::MAX), (1, 2, u64::MAX), (0, 2, u64::MAX)];
    let problem = MaxFlowProblem::new(3, 0, 2).with_edges(edges);
    assert_eq!(problem.solve().unwrap().value(), 2 * u128::from(u64::MAX));
}

/// Numbered against the flow, it would take flat labels minutes.
#[test]
fn a_long_path_gathers_many_small_supplies_in_either_direction() {
    let length = 200_000;
    for is_reversed in [false, true] {
        let node = |step: usize| if is_reversed { length + 1 - step } else { step };
        let edges = (1..length)
            .flat_map(|step| [(0, node(step), 2), (node(step), node(step + 1), length as u64)]);
        let problem = MaxFlowProblem::new(length + 1, 0, node(length)).with_edges(edges);
        let flow = problem.solve().unwrap();
        assert_eq!((flow.value(), flow.check(&problem)), (length as u128, Ok(())));
    }
}

/// Bands of every length and breadth, whose edges run both ways, make long trees, cycles of flow and much to give back.
#[test]
fn certificates_hold_on_long_networks() {
    proptest!(seeded(150), |(nodes in 130..3000_usize, reach in 1..40_usize, seed: u64)| {
        let mut random = proptest::test_runner::TestRng::from_seed(
            proptest::test_runner::RngAlgorithm::XorShift,
            &(u128::from(seed) | 1 << 64).to_le_bytes(),
        );
        let mut below = |limit: usize| random.next_u32() as usize % limit;
        let mut problem = MaxFlowProblem::new(nodes + 2, nodes, nodes + 1);
        let (most, one_fed_in, one_feeds_in) = (2 << below(10), 1 << below(9), 1 << below(12));
        for node in 0..nodes {
            for _ in 0..3 {
                let other = node.saturating_sub(1 + below(reach));
                problem.add_edge(node, other, below(8 * most) as u64);
                problem.add_edge(other, node, below(8 * most) as u64);
            }
            if below(one_fed_in) == 0 {
                problem.add_edge(nodes, node, below(most) as u64);
            }
            if node == 0 || below(one_feeds_in) == 0 {
                problem.add_edge(node, nodes + 1, below(100 * most) as u64);
            }
        }
        prop_assert_eq!(problem.solve().unwrap().check(&problem), Ok(()));
    });
}

/// Nearly every deficit is filled, and the search must then show that the last few are out of reach.
#[test]
fn certificates_hold_on_matchings() {
    let partners = prop::collection::vec(0..1000_usize, 4000..7000);
    proptest!(seeded(40), |(partners in partners)| {
        let pairs = partners.iter().enumerate().map(|(edge, to)| (edge % 1000, 1000 + to, 1));
        let ends = (0..1000).flat_map(|node| [(2000, node, 1), (1000 + node, 2001, 1)]);
        let problem = MaxFlowProblem::new(2002, 2000, 2001).with_edges(pairs.chain(ends));
        prop_assert_eq!(problem.solve().unwrap().check(&problem), Ok(()));
    });
}

#[test]
fn mistakes_are_errors() {
    let error = |problem: MaxFlowProblem| {
        assert_eq!(problem.min_cut().err(), problem.solve().err());
        problem.solve().unwrap_err()
    };
    assert_eq!(error(MaxFlowProblem::new(2, 1, 1)), FlowError::SourceIsSink { node: 1 });
    assert_eq!(error(MaxFlowProblem::new(0, 0, 1)), FlowError::NoSuchNode { node: 1, nodes: 0 });
    assert_eq!(
        error(MaxFlowProblem::new(2, 0, 1).with_edges([(usize::MAX, 1, 5)])),
        FlowError::NoSuchNode { node: usize::MAX, nodes: 2 }
    );
    assert_eq!(
        error(MaxFlowProblem::new(usize::MAX, 0, 1)),
        FlowError::TooLarge { given: usize::MAX, limit: 1 << 27 }
    );
}

#[test]
fn the_checker_refuses_the_flow_of_another_problem() {
    let problem = MaxFlowProblem::new(3, 0, 2).with_edges([(0, 1, 5), (1, 2, 3)]);
    let flow = problem.solve().unwrap();
    for (last_edge, violation) in [
        ((1, 2, 2), Violation::Capacity { edge: 1 }),
        ((0, 2, 3), Violation::Balance { node: 1 }),
        ((1, 0, 3), Violation::Value),
        ((1, 2, 4), Violation::Cut),
    ] {
        let mut other = problem.clone();
        other.edges_mut()[1] = last_edge;
        assert_eq!(flow.check(&other), Err(violation.into()));
    }
    assert_eq!(flow.check(&MaxFlowProblem::new(3, 0, 2)), Err(Violation::WrongSize.into()));
}
