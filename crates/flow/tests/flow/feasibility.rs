//! The quick decision.

use gridsmith_flow::Node::{Fixed, Sink, Source, Switch, Transit};
use gridsmith_flow::{FlowError, Network, Node, Scratch, Verdict};
use proptest::prelude::*;

use crate::support::{Edge, halving, network, seeded};

fn verdict(nodes: &[Node], edges: &[Edge], broadcast: &[usize]) -> Verdict {
    network(nodes, edges, broadcast).feasibility(&mut Scratch::new()).unwrap()
}

/// Ebert's figure 1: two generators, two distributors, two boilers.
#[test]
fn figure_one() {
    let nodes = [Fixed(10), Fixed(10), Transit, Transit, Sink(10), Sink(10)];
    let mut edges = vec![(0, 2, None), (1, 3, None), (2, 4, None), (2, 5, None), (3, 5, None)];
    assert_eq!(verdict(&nodes, &edges, &[]), Verdict::Feasible);
    assert_eq!(verdict(&nodes, &edges, &[2, 3]), Verdict::Infeasible);
    edges.push((5, 4, None));
    assert_eq!(verdict(&nodes, &edges, &[2, 3]), Verdict::Feasible);
}

#[test]
fn shares_are_exact_fractions() {
    // Node 3 gets 2/3 of the supply, and node 2 the rest.
    let thirds = |supply, room| {
        let edges = [(0, 1, None), (0, 1, None), (0, 2, None), (1, 3, None)];
        verdict(&[Fixed(supply), Transit, Sink(u64::MAX), Sink(room)], &edges, &[0])
    };
    assert_eq!(thirds(10, 7), Verdict::Feasible);
    assert_eq!(thirds(10, 6), Verdict::Infeasible);
    assert_eq!(thirds(u64::MAX - 1, u64::MAX / 3 * 2), Verdict::Feasible);
    assert_eq!(thirds(u64::MAX - 1, u64::MAX / 3 * 2 - 1), Verdict::Infeasible);
}

#[test]
fn a_free_rate_is_relaxed_soundly() {
    let nodes = [Fixed(10), Transit, Sink(1), Sink(8), Sink(1)];
    let edges = |capacity| [(0, 1, None), (0, 4, None), (1, 2, capacity), (1, 3, None)];
    assert_eq!(verdict(&nodes, &edges(None), &[1]), Verdict::Undecided);
    assert_eq!(verdict(&nodes, &edges(Some(1)), &[1]), Verdict::Infeasible);
}

#[test]
fn leeway_is_shared_by_the_whole_network() {
    let network = network(&[Fixed(5), Fixed(5), Sink(3)], &[(0, 2, None)], &[]);
    for (leeway, expected) in [(6, Verdict::Infeasible), (7, Verdict::Feasible)] {
        assert_eq!(network.feasibility_within(leeway, &mut Scratch::new()), Ok(expected));
    }
}

#[test]
fn mistakes_and_overflow_are_errors() {
    let solve = |network: &Network| network.feasibility(&mut Scratch::new());
    assert_eq!(solve(&network(&[Sink(1)], &[], &[0])), Err(FlowError::BroadcastSink { node: 0 }));

    let (mut first, mut second) = (Network::new(), Network::new());
    let stranger = first.add_node(Transit);
    second.add_edge(stranger, stranger, None);
    assert_eq!(solve(&second), Err(FlowError::NoSuchNode { node: 0, nodes: 0 }));

    assert_eq!(solve(&halving(125)), Ok(Verdict::Feasible));
    assert_eq!(solve(&halving(126)), Err(FlowError::Overflow));
}

/// Gale's condition: no set of nodes has more supply than it can absorb or send out.
fn every_cut_holds(nodes: &[Node], edges: &[Edge]) -> bool {
    (0..1_u32 << nodes.len()).all(|set| {
        let inside = |node: usize| set >> node & 1 == 1;
        let net_supply =
            (0..nodes.len()).filter(|&node| inside(node)).map(|node| match nodes[node] {
                Fixed(amount) => amount as i64,
                Sink(amount) => -(amount as i64),
                _ => 0,
            });
        let leaving = edges.iter().filter(|(from, to, _)| inside(*from) && !inside(*to));
        net_supply.sum::<i64>() <= leaving.map(|edge| edge.2.unwrap_or(1000) as i64).sum()
    })
}

#[test]
fn plain_networks_agree_with_every_cut() {
    let node = (0..6_u8, 0..12_u64).prop_map(|(kind, amount)| match kind {
        0 => Transit,
        1 => Source(amount),
        2 => Switch(amount),
        3 => Fixed(amount),
        _ => Sink(amount),
    });
    let edge = (0..8_usize, 0..8_usize, prop::option::weighted(0.8, 0..8_u64));
    let (nodes, edges) = (prop::collection::vec(node, 8), prop::collection::vec(edge, 0..40));
    let scratch = std::cell::RefCell::new(Scratch::new());
    proptest!(seeded(2000), |(nodes in nodes, edges in edges)| {
        let expected = if every_cut_holds(&nodes, &edges) { Verdict::Feasible } else { Verdict::Infeasible };
        // Idle nodes bring in the algorithm for large networks.
        for idle in [0, 130] {
            let network = network(&[nodes.clone(), vec![Transit; idle]].concat(), &edges, &[]);
            prop_assert_eq!(network.feasibility(&mut scratch.borrow_mut()), Ok(expected));
        }
    });
}
