//! The contract, on worked examples, on random networks and on the reference set.

use gridsmith_flow::Node::{Fixed, Sink, Source, Transit};
use gridsmith_flow::{FlowError, Network, Node, Solver, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Edge = (usize, usize, Option<u64>);

fn network(nodes: &[Node], edges: &[Edge], broadcast: &[usize]) -> Network {
    let mut network = Network::new();
    let ids: Vec<_> = (nodes.iter().enumerate())
        .map(|(index, &node)| match broadcast.contains(&index) {
            true => network.add_broadcast_node(node),
            false => network.add_node(node),
        })
        .collect();
    edges.iter().for_each(|&(from, to, capacity)| network.add_edge(ids[from], ids[to], capacity));
    network
}

fn verdict(nodes: &[Node], edges: &[Edge], broadcast: &[usize]) -> Verdict {
    Solver::new().feasibility(&network(nodes, edges, broadcast)).unwrap()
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
    let mut network = network(&[Fixed(5), Fixed(5), Sink(3)], &[(0, 2, None)], &[]);
    for (leeway, expected) in [(6, Verdict::Infeasible), (7, Verdict::Feasible)] {
        network.set_leeway(leeway);
        assert_eq!(Solver::new().feasibility(&network), Ok(expected));
    }
}

#[test]
fn mistakes_and_overflow_are_errors() {
    let solve = |network: &Network| Solver::new().feasibility(network);
    assert_eq!(solve(&network(&[Sink(1)], &[], &[0])), Err(FlowError::BroadcastSink { node: 0 }));

    let (mut first, mut second) = (Network::new(), Network::new());
    let stranger = first.add_node(Transit);
    second.add_edge(stranger, stranger, None);
    assert_eq!(solve(&second), Err(FlowError::NoSuchNode { node: 0, nodes: 0 }));

    let nodes = [vec![Fixed(1)], vec![Transit; 130], vec![Sink(1)]].concat();
    let edges: Vec<_> = (0..131).flat_map(|i| [(i, i + 1, None), (i, 131, None)]).collect();
    let halving: Vec<_> = (0..131).collect();
    assert_eq!(solve(&network(&nodes, &edges, &halving)), Err(FlowError::Overflow));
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
    let node = (0..5_u8, 0..12_u64).prop_map(|(kind, amount)| match kind {
        0 => Transit,
        1 => Source(amount),
        2 => Fixed(amount),
        _ => Sink(amount),
    });
    let edge = (0..8_usize, 0..8_usize, prop::option::weighted(0.8, 0..8_u64));
    let solver = std::cell::RefCell::new(Solver::new());
    let config = ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..Default::default() };
    proptest!(config, |(nodes in prop::collection::vec(node, 8), edges in prop::collection::vec(edge, 0..40))| {
        let expected = if every_cut_holds(&nodes, &edges) { Verdict::Feasible } else { Verdict::Infeasible };
        prop_assert_eq!(solver.borrow_mut().feasibility(&network(&nodes, &edges, &[])), Ok(expected));
    });
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn reference_networks() {
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
    let text = std::fs::read_to_string(format!("{folder}/engines/networks.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 120);
    for line in text.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let list = |key: &str| case[key].as_array().unwrap().iter();
        let index = |value: &serde_json::Value| value.as_u64().unwrap() as usize;
        let nodes: Vec<_> = list("nodes")
            .map(|node| match (node[0].as_str().unwrap(), node[1].as_u64().unwrap()) {
                ("transit", _) => Transit,
                ("fixed", amount) => Fixed(amount),
                ("sink", amount) => Sink(amount),
                (_, amount) => Source(amount),
            })
            .collect();
        let edges: Vec<_> =
            list("edges").map(|e| (index(&e[0]), index(&e[1]), e[2].as_u64())).collect();
        let broadcast: Vec<_> = list("broadcast").map(index).collect();
        match verdict(&nodes, &edges, &broadcast) {
            Verdict::Undecided => {
                assert!(case["class"] != "plain" && case["class"] != "pinned", "{}", case["id"]);
                assert_eq!(case["relaxed_feasible"], true, "{}", case["id"]);
            }
            definite => {
                assert_eq!(case["feasible"], definite == Verdict::Feasible, "{}", case["id"])
            }
        }
    }
}
